tabard: 1
doc: The 40 stock locks, with doors, items and a roster of our own.
use: [ja2]
tables:
  roster:
    fields:
      pick_odds: {value: "[pick_odds(self, lock) for lock in locks]", doc: "For each lock, in the table's order."}
