tabard: 1
doc: A line of glass weapons of our own invention, and two characters who fight with them.
use: [qud]
