#!/usr/bin/env python3
"""tuning.py FOLDER: writes 100,000 weapons, of which 1,000 have a price that is far off, and projects that judge them."""
import random
import sys
from pathlib import Path

RECORDS, FAILING = 100_000, 1_000
TABLE = """tables:
  weapons:
    from: weapons.csv
    key: id
    fields:
      id: string
      family: int
      level: u8
      damage: dice
      price: {type: int, min: 0, tune: true}
      fair: {value: 40 * level * mean(damage)}
"""
BAND = """  band: {for: weapons, require: abs(price - fair) <= 0.25 * fair}
"""
RULES = {
    "own": BAND,
    "total": BAND + """  rare: {for: weapons, require: price <= 100 * mean(w.price for w in weapons)}
""",
    "peers": """  peers:
    for: weapons
    let: {usual: median(w.price / w.fair for w in weapons if w.family == family)}
    require: abs(price / fair - usual) <= 0.3
""",
}


def main(folder: Path) -> None:
    dice = random.Random(1)
    failing = set(dice.sample(range(RECORDS), FAILING))
    rows = []
    for n in range(RECORDS):
        level, count, sides = dice.randint(1, 20), dice.randint(1, 4), dice.choice([4, 6, 8, 12])
        factor = dice.choice([0.2, 0.5, 2, 5]) if n in failing else dice.uniform(0.9, 1.1)
        rows.append(f"w{n},{n % 2000},{level},{count}d{sides},{round(20 * level * count * (sides + 1) * factor)}\n")
    folder.mkdir(parents=True)
    (folder / "weapons.csv").write_text("id,family,level,damage,price\n" + "".join(rows))
    for name, rules in RULES.items():
        (folder / f"{name}.yaml").write_text(TABLE + "rules:\n" + rules)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
