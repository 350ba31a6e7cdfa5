greeting = Grüß dich, { $name }
