tool-axe = Axt
