#!/usr/bin/env python3
"""balance.py FOLDER: writes the projects of the benchmark's duels and recipes, each in a folder of its own."""
import random
import sys
from pathlib import Path

ITEMS, RECIPES = 100_000, 250_000
DUELS = """tables:
  monsters: {from: monsters.csv, key: id, fields: &fighter {id: string, hp: int, armour: int, bonus: int, damage: dice}}
  builds: {from: builds.csv, key: id, fields: *fighter}
functions:
  swing:
    args: {damage: dice, bonus: int, armour: int}
    value: roll r = 1d20; if r == 20 then damage + damage else if r > 1 and r + bonus >= armour then damage else 0
rules:
  duel:
    for: monsters
    each: b in builds
    require: |
      chance(turns(swing(b.damage, b.bonus, armour), hp) <= turns(swing(damage, bonus, b.armour), b.hp)) >= 0
"""
TABLES = """tables:
  items: {from: items.csv, key: id, fields: {id: string, price: optional<int>}}
  recipes:
    from: recipes.csv
    fields: {makes: ref<items>, count: int, needs: {type: list<ref<items>>, split: " "}}
"""
OBTAINABLE = """use: [plain.yaml]
tables:
  items:
    fields:
      obtainable:
        circular: false
        value: price != null or any(all(i.obtainable for i in r.needs) for r in referrers(recipes.makes))
rules:
  unobtainable: {for: items, require: obtainable}
"""
COST = """use: [plain.yaml]
tables:
  items:
    fields:
      cost:
        type: optional<real>
        circular: null
        value: |
          min([p for p in [price] if p != null] +
              [sum(i.cost for i in r.needs) / r.count for r in referrers(recipes.makes)
               if all(i.cost != null for i in r.needs)])
"""


def write(folder: Path, files: dict[str, str]) -> None:
    folder.mkdir(parents=True)
    for name, text in files.items():
        (folder / name).write_text(text)


def fighters(dice: random.Random, count: int) -> str:
    return "id,hp,armour,bonus,damage\n" + "".join(
        f"f{n},{dice.randint(20, 400)},{dice.randint(10, 20)},{dice.randint(2, 10)},"
        f"{dice.randint(1, 4)}d{dice.choice([6, 8, 10, 12])}+{dice.randint(0, 6)}\n" for n in range(count))


def write_recipes(folder: Path, dice: random.Random, is_chain: bool, planted: str = "") -> None:
    """Each item can be made of earlier ones. The other recipes take any, and so close circles."""
    sold = 1 if is_chain else ITEMS // 20
    items = [f"i{n},{dice.randint(1, 500) if n < sold else ''}\n" for n in range(ITEMS)]

    def needs(low: int, high: int) -> str:
        return " ".join(f"i{dice.randrange(low, high)}" for _ in range(dice.randint(1, 3)))

    recipes = [f"i{n},1,{f'i{n - 1}' if is_chain else needs(0, n)}\n" for n in range(sold, ITEMS)]
    for made in dice.choices(range(ITEMS), k=RECIPES - len(recipes)):
        recipes.append(f"i{made},1,{needs(made if is_chain else 0, ITEMS)}\n")
    dice.shuffle(items)
    dice.shuffle(recipes)
    write(folder, {
        "plain.yaml": TABLES, "obtainable.yaml": OBTAINABLE, "cost.yaml": COST,
        "items.csv": "id,price\n" + "".join(items) + ("crate,\n" if planted else ""),
        "recipes.csv": "makes,count,needs\n" + "".join(recipes) + planted})


def main(folder: Path) -> None:
    dice = random.Random(1)
    write(folder / "duels", {"tabard.yaml": DUELS, "monsters.csv": fighters(dice, 300), "builds.csv": fighters(dice, 20)})
    write_recipes(folder / "web", dice, False)
    write_recipes(folder / "chain", dice, True)
    write_recipes(folder / "loop", dice, False, f"crate,1,{' '.join(['i7'] * 9)}\ni7,10,crate\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
