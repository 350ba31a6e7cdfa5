tool-axe = Axe
