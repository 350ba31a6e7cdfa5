#!/usr/bin/env python3
"""circles.py TABARD [ROUNDS [SEED]]: `circular` fields of random recipes agree with a plain search, in any order."""
import json
import random
import re
import sys
import tempfile
from fractions import Fraction
from pathlib import Path

from program import evaluate, findings, is_close, write

HAS_ALL = "all(i.obtainable for i in r.needs)"
# All say the same, through each thing that the evaluator remembers or indexes.
OBTAINABLE = [
    f"price != null or any({HAS_ALL} for r in referrers(recipes.makes))",
    "price != null or any(r.craftable for r in referrers(recipes.makes))",
    "price != null or any(can_craft(r) for r in referrers(recipes.makes))",
    "price != null or any(r.craftable and r.makes == self for r in recipes)",
    "price != null or count(r for r in recipes if r.makes == self and r.craftable) > 0",
    "price != null or self in [r.makes for r in recipes if r.craftable]",
    "price != null or any(r.output == id for r in recipes)",
    "price != null or any(r.makes == self for r in [r for r in recipes if r.in_rounds])",
    "let made = [r.makes.id for r in recipes if r.craftable]; price != null or (len(made) > 0 and id in made + made)",
    "price != null or any(chance(wait(r, limit = 1).finished) == 1 for r in referrers(recipes.makes))",
]
PARTS = "sum(i.cost for i in r.needs) / r.count"
IS_PRICED = "all(i.cost != null for i in r.needs)"
COST = [
    f"min([p for p in [price] if p != null] + [{PARTS} for r in referrers(recipes.makes) if {IS_PRICED}])",
    "min(p for p in [price] + [r.each for r in referrers(recipes.makes)] if p != null)",
]


def project(obtainable, cost):
    return {
        "tables": {
            "items": {"from": "items.json", "key": "id", "fields": {
                "id": "string", "price": "optional<int>",
                "obtainable": {"circular": False, "value": obtainable},
                "cost": {"type": "optional<real>", "circular": None, "value": cost}}},
            "recipes": {"from": "recipes.json", "key": "id", "fields": {
                "id": "string", "makes": "ref<items>", "count": "int", "needs": "list<ref<items>>",
                "craftable": {"value": "all(i.obtainable for i in needs)"},
                "in_rounds": {"circular": False, "value": "craftable"},
                "output": {"value": "if craftable then makes.id else null"},
                "each": {"value": f"let r = self; if {IS_PRICED} then {PARTS} else null"}}}},
        "functions": {"can_craft": {"args": {"r": "recipes"}, "value": HAS_ALL}},
        "chains": {"wait": {"args": {"r": "recipes"}, "start": {"n": 0}, "step": "n", "until": HAS_ALL}},
        "rules": {"unobtainable": {"for": "items", "require": "obtainable"}}}


def costs_after(rounds, items, recipes):
    costs = {item["id"]: item["price"] for item in items}
    for _ in range(rounds):
        for recipe in recipes:
            if all(costs[need] is not None for need in recipe["needs"]):
                each = Fraction(sum(costs[need] for need in recipe["needs"]), recipe["count"])
                costs[recipe["makes"]] = min(cost for cost in (each, costs[recipe["makes"]]) if cost is not None)
    return costs


def test(dice, folder):
    names = [f"i{n}" for n in range(dice.randint(2, 14))]
    items = [{"id": name, "price": dice.randint(1, 500) if dice.random() < 0.3 else None} for name in names]
    counts = dice.choice([[1], [1, 1, 1, 2, 3]])
    recipes = [{"id": f"r{n}", "makes": dice.choice(names), "count": dice.choice(counts),
                "needs": dice.choices(names, k=dice.randint(1, 3))} for n in range(dice.randint(1, 2 * len(names)))]
    costs, later = (costs_after(rounds, items, recipes) for rounds in (len(names) + 1, 3 * len(names)))
    feeds = {(need, recipe["makes"]) for recipe in recipes for need in recipe["needs"]}
    chosen = project(dice.choice(OBTAINABLE), dice.choice(COST))
    verdicts = []
    for _ in range(2):
        write(folder, chosen, items=items, recipes=recipes)
        found = findings(folder)
        values = {row[0]["id"]: row[0] for row in evaluate(folder, "[[i] for i in items]")}
        verdicts.append((values, sorted((one["rule"], one["key"], one["message"], [
            note["message"] for note in one.get("notes", [])]) for one in found)))
        dice.shuffle(items)
        dice.shuffle(recipes)
    assert verdicts[0] == verdicts[1], verdicts

    lost = {name for name in names if costs[name] is None}
    assert {name for name in names if not values[name]["obtainable"]} == lost
    assert {one["key"] for one in found if one["rule"] == "unobtainable"} == lost
    loops = [one for one in found if one["rule"] != "unobtainable"]
    assert bool(loops) == (costs != later), loops
    for loop in loops:
        assert loop["rule"] == "data/endless-circle", loop
        way = loop["message"].split(": ")[1].split(" → ")
        assert way[0] == way[-1] and set(zip(way, way[1:])) <= feeds and all(costs[at] != later[at] for at in way), loop
    for name in names:
        is_settled = values[name]["cost"] is not None or not loops
        assert not is_settled or costs[name] == values[name]["cost"] or is_close(values[name]["cost"], costs[name])
    for one in found:
        if one["rule"] == "unobtainable" and "referrers" in chosen["tables"]["items"]["fields"]["obtainable"]["value"]:
            notes = [note["message"] for note in one["notes"]]
            assert set(re.findall(r"\bi\d+", " ".join(notes))) <= lost and re.search("nothing gives|itself", notes[-1])


def check_nodes(folder, nodes, field, start, value):
    """The messages for a table of `nodes`, of which each should leave its start."""
    write(folder, {
        "tables": {"nodes": {"from": "nodes.json", "key": "id", "fields": {
            "id": "int", "next": "list<ref<nodes>>", "x": {"type": field, "circular": start, "value": value}}}},
        "rules": {"moved": {"for": "nodes", "require": f"x != {json.dumps(start)}", "message": "{id} stayed"}}},
        nodes=[{"id": node, "next": targets} for node, targets in nodes.items()])
    return [one["message"] for one in findings(folder)]


def test_large_shapes(folder):
    tree = {n: [child for child in (2 * n, 2 * n + 1) if child <= 14000] for n in range(1, 14001)} | {99999: []}
    reached = "id == 1 or any(n.x for n in referrers(nodes.next))"
    assert check_nodes(folder, tree, "bool", False, reached) == ["99999 stayed"]

    # Gold buys 2,000 wares, and one of them sells for more than it costs. All their costs fall with gold's.
    market = {0: list(range(1, 2001))} | {n: [0] for n in range(1, 2001)}
    cheapest = "min([1.0] + [n.x * (if n.id == 1234 then 0.9 else 1) for n in next if n.x != null])"
    assert check_nodes(folder, market, "optional<real>", None, cheapest) == [
        "`x` keeps changing round a circle: 0 → 1234 → 0"]

    # Bits that spread both ways along a line change every value many times, and yet are no loop.
    line = {n: [other for other in (n - 1, n + 1) if 0 <= other < 40] for n in range(40)}
    bits = "bit_or(2 ^ id, bit_or(next[0].x, next[len(next) - 1].x))"
    assert check_nodes(folder, line, "int", 0, bits) == []

    ring = {n: [(n + 1) % 300] for n in range(300)}
    (message,) = check_nodes(folder, ring, "int", 0, "next[0].x + 1")
    assert message.endswith("0 → 299 → 298 → 297 → 296 → 295 → 294 → 293 → 292 → 291 → 290 → 289 → ... → 0"), message


def main(rounds=150, first_seed=0):
    with tempfile.TemporaryDirectory() as work:
        test_large_shapes(Path(work))
    for seed in range(int(first_seed), int(first_seed) + int(rounds)):
        with tempfile.TemporaryDirectory() as work:
            try:
                test(random.Random(seed), Path(work))
            except AssertionError:
                print(f"Seed {seed}", *(path.read_text() for path in sorted(Path(work).iterdir())), sep="\n")
                raise
    print(f"{rounds} sets of recipes agree")


main(*sys.argv[2:])
