tabard: 1
doc: The figures of 62 weapons and kinds of ammunition, from kyred808/TribesRPG. Its findings are true of that game.
use: [tribes]
