tabard: 1
doc: Saltmarsh, a small area. Its smithy sells every base weapon, and its keep hides the better ones.
use: [mud]
