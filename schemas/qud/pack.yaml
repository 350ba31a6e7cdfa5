tabard: 1
doc: The melee combat of Caves of Qud, and the weapons in a mod's object blueprints.
use: [combat.yaml, rules.yaml, objects.yaml, fights.yaml]
