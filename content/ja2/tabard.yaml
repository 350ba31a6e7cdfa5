tabard: 1
doc: The 40 stock locks, with doors, items and a roster of our own.
use: [ja2]
