#!/usr/bin/env python3
"""what_if.py TABARD [ROUNDS [SEED]]: `try` must say what `diff` does of files that were edited to the same effect.

The content has several parents, abstract ones, a mod that patches it, and rules and charts that read whole tables.
"""
import copy
import random
import shutil
import sys
import tempfile
from pathlib import Path

from program import run, with_sets, write

PROJECT = {
    "layers": ["base", "mod"],
    "types": {
        "stats": {"fields": {"hp": {"type": "int", "default": 10}, "speed": {"type": "real", "default": 1}}},
        "attack": {"fields": {"level": "int", "damage": "dice", "power": {"value": "mean(damage) * level"}}},
    },
    "tables": {
        "materials": {"from": "materials.json", "key": "id", "fields": {"id": "string", "hardness": "u8"}},
        "units": {"from": "units.json", "key": "id", "inherit": "parents", "abstract": "abstract", "fields": {
            "id": "string", "cost": {"type": "int", "default": 5, "max": 15}, "tier": {"type": "int", "default": 1},
            "own": {"type": "int", "default": 0, "inherit": False}, "material": "optional<ref<materials>>",
            "stats": "optional<stats>", "attacks": "list<attack>", "resist": "map<int>", "rare": "optional<bool>",
            "worth": {"value": "cost + own + (material.hardness otherwise 0) + sum(a.power for a in attacks)"},
            "share": {"value": "worth / max(1, sum(u.worth for u in units))"},
            "blow": {"value": "attacks[0].damage otherwise 0"}}},
    },
    "rules": {
        "dear": {"for": "units", "at": "cost", "require": "cost <= 1.2 * mean(u.cost for u in units)"},
        "peers": {"for": "units", "require": "worth <= 1.3 * median(u.worth for u in units if u.tier == tier)"},
        "level": {"for": "units", "each": "a in attacks", "at": "a.level", "require": "a.level <= tier * 3"},
        "frail": {"for": "units", "when": "stats != null", "at": "stats.hp",
                  "require": "stats.hp > sum(values(resist))"},
        "budget": {"require": "sum(u.cost for u in units) < 40", "severity": "warning"},
    },
    "waivers": [{"rule": "dear", "key": "u3", "reason": "It is a boss."}],
    "charts": {
        "shares": {"kind": "bar", "for": "units", "x": "id", "y": "share"},
        "blows": {"kind": "distribution", "for": "units", "each": "a in attacks", "x": "a.damage + tier"},
    },
}


def any_attack(dice):
    return {"level": dice.randint(1, 9), "damage": f"{dice.randint(1, 3)}d{dice.choice([4, 6, 8])}"}


def some_fields(dice):
    fields = {
        "cost": dice.choice([*range(1, 12), 16, "dear"]), "tier": dice.randint(1, 3), "own": dice.randint(0, 5),
        "material": dice.choice(["wood", "iron"]), "stats": {dice.choice(["hp", "speed"]): dice.randint(1, 9)},
        "attacks": [any_attack(dice) for _ in range(dice.randint(1, 3))],
        "resist": {dice.choice(["fire", "ice"]): dice.randint(0, 6)}}
    return {name: value for name, value in fields.items() if dice.random() < 0.45}


def any_content(dice):
    units = []
    for n in range(dice.randint(4, 12)):
        unit = {"id": f"u{n}", **some_fields(dice)}
        if n > 0 and dice.random() < 0.7:
            unit["parents"] = [f"u{parent}" for parent in dice.sample(range(n), min(n, dice.randint(1, 2)))]
        if n < 2 and dice.random() < 0.5:
            unit["abstract"] = True
        units.append(unit)
    return {"base/materials.json": [{"id": "wood", "hardness": 2}, {"id": "iron", "hardness": 7}],
            "base/units.json": units,
            "mod/units.json": [{"id": one["id"], **some_fields(dice)} for one in units if dice.random() < 0.3]}


def statements(content, key):
    return [one for file in ("base/units.json", "mod/units.json") for one in content[file] if one["id"] == key]


def attacks_of(content, key):
    stated = [one["attacks"] for one in statements(content, key) if "attacks" in one]
    inherited = [attacks_of(content, parent) for parent in statements(content, key)[0].get("parents", [])]
    return next((one for one in stated[::-1] + inherited if one), [])


def edit(content, key, dice):
    """Changes one value, where it is written or in the last layer, and returns the same as an argument of `--set`."""
    record = statements(content, key)[-1]
    number = dice.randint(0, 15)
    attacks = copy.deepcopy(attacks_of(content, key))
    kind = dice.choice(["plain", "plain", "link", "nested", "entry", "list", "other"] + ["item"] * 2 * bool(attacks))
    if kind == "other":
        content["base/materials.json"][1]["hardness"] = number
        return f"materials[iron].hardness={number}"
    if kind == "plain":
        path = dice.choice(["cost", "tier", "own"])
        next((one for one in statements(content, key)[::-1] if path in one), record)[path] = value = number
    elif kind == "link":
        path, value = dice.choice([("material", "wood"), ("material", "iron"), ("rare", "yes")])
        record[path] = value
    elif kind == "list":
        record["attacks"] = [{"level": number, "damage": "2d4"}]
        path, value = "attacks", f"[{{level: {number}, damage: 2d4}}]"
    elif kind == "item":
        at = dice.randrange(len(attacks))
        name, value = dice.choice(list(any_attack(dice).items()))
        attacks[at][name] = value
        record["attacks"], path = attacks, f"attacks[{at}].{name}"
    else:
        outer, inner = ("stats", dice.choice(["hp", "speed"])) if kind == "nested" else ("resist", "fire")
        record.setdefault(outer, {})[inner] = value = number
        path = f"{outer}.{inner}"
    return f"units[{key}].{path}={value}"


def without_places(difference):
    found = {name: difference[name] for name in ("tables", "charts")}
    for name in "findings_gained", "findings_lost":
        found[name] = sorted((one["rule"], one["severity"], one["message"]) for one in difference[name])
    return found


def play(folder, dice, counts):
    content = any_content(dice)
    write(folder / "old", {"tabard.yaml": PROJECT, **content})
    keys = [unit["id"] for unit in content["base/units.json"]]
    # Parents come first, as an editor would have to take them.
    chosen = sorted(dice.choices(keys, k=dice.randint(1, 3)), key=keys.index)
    settings = [edit(content, key, dice) for key in chosen]
    write(folder / "new", {"tabard.yaml": PROJECT, **content})
    wanted = without_places(run(folder, "diff", "old", "new", statuses=[0]))
    assert without_places(run(folder, "try", "old", *with_sets(settings), statuses=[0])) == wanted, settings
    counts["with findings gained or lost"] += bool(wanted["findings_gained"] or wanted["findings_lost"])

    shutil.copytree(folder / "old", folder / "written")
    left = [one["set"] for one in run(folder, "try", "written", "--write", *with_sets(settings))["not_written"]]
    assert run(folder, "diff", "written", "new", *with_sets(left))["tables"] == [], settings
    counts["written whole"] += not left


def main(rounds="150", seed="1"):
    counts = {"with findings gained or lost": 0, "written whole": 0}
    for number in range(int(rounds)):
        with tempfile.TemporaryDirectory() as work:
            try:
                play(Path(work), random.Random(f"{seed}/{number}"), counts)
            except AssertionError as error:
                raise AssertionError(f"round {number} of seed {seed}") from error
    print(f"{rounds} rounds agree: {counts}")
    assert min(counts.values()) > int(rounds) / 5


main(*sys.argv[2:])
