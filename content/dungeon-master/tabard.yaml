tabard: 1
doc: The original game's weapons, attacks and combos. Its findings are true of that game.
use: [dungeon-master]
