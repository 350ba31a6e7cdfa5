#!/usr/bin/env python3
"""brute_force.py TABARD [ROUNDS [SEED]]: `tune` against trying every value.

The conditions on numbers are written so that Python reads them too. For rules that read other records, the judge of
each value is `tabard check`, which knows nothing of the search.
"""
import itertools
import random
import statistics
import sys
import tempfile
from pathlib import Path

from program import faults, run, with_sets, write


def in_python(condition, names):
    return eval(f"lambda {', '.join(names)}: {condition.replace(' mod ', ' % ').replace(' div ', ' // ')}")


def condition_on_one(dice, most):
    a, b = sorted(dice.randint(0, most) for _ in range(2))
    small = dice.randint(2, 12)
    return dice.choice([
        f"x <= {b}", f"x >= {a}", f"x >= {a} and x <= {b}", f"x <= {a} or x >= {b}", f"x == {a}", f"x != {a}",
        f"x mod {small} == {dice.randrange(small)}", f"x mod {small} != 0", f"abs(x - {a}) <= {small}",
        f"(x - {a}) * (x - {b}) == 0", f"x in {sorted(dice.sample(range(most), 3))}", f"(x div {small}) mod 3 == 1",
        f"(x * x + {a}) mod {small + 20} < 2", f"min(x, {b}) * 3 > {a}"])


def condition_on_two(dice, most):
    a, b, small = dice.randint(1, most), dice.randint(1, most), dice.randint(2, 7)
    return dice.choice([
        f"x + y >= {a + b}", f"x + {small} * y <= {a + b}", f"x * y == {a * b}", f"abs(x * y - {a * b}) <= {small}",
        f"abs(y - {small} * x) <= 1", f"x <= {a} and y >= {b}", f"x == {a} or y == {b}", f"x - y == {a - b}",
        f"(x + y) mod {small} == 0", f"x >= {a}", f"y <= {b}", f"x == {a} and y == {b}",
        f"(x - {a}) * (x - {a}) + (y - {b}) * (y - {b}) <= {small}", f"max(x, y) <= {a}", f"x mod {small} == y mod 3"])


def tune_numbers(folder, dice, names, most, make_condition):
    """One rule fails and the others hold. Returns the start, all that passes, and what `tune` makes of it."""
    start = tuple(dice.randint(0, most) for _ in names)
    conditions = []
    for must_hold in [False] + [True] * dice.randint(0, 2):
        tries = (make_condition(dice, most) for _ in itertools.count())
        conditions.append(next(one for one in tries if in_python(one, names)(*start) == must_hold))
    fields = {name: {"type": "int", "min": 0, "max": most, "tune": True} for name in names}
    write(folder, {"t.json": [{"id": "a", **dict(zip(names, start))}], "tabard.yaml": {
        "tables": {"t": {"from": "t.json", "key": "id", "fields": {"id": "string", **fields}}},
        "rules": {f"r{n}": {"for": "t", "require": one} for n, one in enumerate(conditions)}}})
    passes = in_python(" and ".join(f"({one})" for one in conditions), names)
    passing = [point for point in itertools.product(range(most + 1), repeat=len(names)) if passes(*point)]
    answer = run(folder, "tune")
    changed = {change["field"]: change["new"] for change in answer["changes"]}
    found = None if answer["unsolved"] else tuple(changed.get(name, old) for name, old in zip(names, start))
    assert found is None or passes(*found), (conditions, start, found)
    return start, passing, found, conditions


def one_field(folder, dice):
    start, passing, found, conditions = tune_numbers(folder, dice, "x", dice.choice([20, 255, 3000]), condition_on_one)
    nearest = min(passing, key=lambda point: (abs(point[0] - start[0]), point), default=None)
    assert found == nearest, (conditions, start, found, nearest)


def two_fields(folder, dice):
    """None if it has no solution, False if that was missed, and else the cost of the answer over that of the best."""
    start, passing, found, _ = tune_numbers(folder, dice, "xy", dice.choice([12, 60, 200]), condition_on_two)

    def cost(point):
        changes = [abs(new - old) / max(old, 1) for old, new in zip(start, point) if new != old]
        return len(changes), sum(changes)

    if not passing or found is None:
        return False if passing else None
    best = min(map(cost, passing))
    assert cost(found)[0] == best[0], (start, found)
    return cost(found)[1] / best[1]


MOST = 14
COMPUTED = {
    "double": {"value": "x * 2 + group"},
    "depth": {"type": "int", "value": "x + (next.depth otherwise 0)"},
    "share": {"value": "x / max(1, sum(o.x for o in t))"},
    "blow": {"value": "1d6 + x"},
    "reached": {"circular": False, "value": "x < 4 or any(o.reached for o in t if o.group == group and o.x + 2 >= x)"},
}
RULES = [
    "x <= {0}", "double mod 3 != {1}", "depth <= {0} + 9", "share <= 0.{1}5 + 0.1", "x <= mean(o.x for o in t) + {1}",
    "abs(x - median(o.double for o in t if o.group == group) / 2) <= {1} + 2", "count(o for o in t if o.x == x) <= 2",
    "reached", "chance(blow > {0}) < 0.9", "x + 1 in [o.x for o in t] or x < {0}", "load(self) <= {0} + 12",
    "let top = max(o.x for o in t); x < top or top <= {0}", "sum(o.x for o in referrers(t.next)) <= {0} + 6",
    "{0} div (x - {1}) < 9", "not any(o.x > x + {0} for o in t if o.group == group)"]


def whole_tables(folder, dice):
    rows = [{"id": f"r{n:02}", "x": dice.randint(0, MOST), "group": dice.randint(0, 1)}
            for n in range(dice.choice([4, 18]))]
    for n, row in enumerate(rows[1:]):
        if dice.random() < 0.4:
            row["next"] = f"r{dice.randint(0, n):02}"
    rules = {f"rule{n}": {"for": "t", "require": one.format(dice.randint(6, MOST), dice.randint(0, 2))}
             for n, one in enumerate(dice.sample(RULES, dice.randint(1, 3)))}
    fields = {"id": "string", "x": {"type": "u8", "max": MOST, "tune": True}, "group": "int"}
    # Without `referrers` the next is looked up, and not referred to, so its value is not changed in place of one's own.
    is_linked = any("referrers" in rule["require"] for rule in rules.values())
    fields |= {"next": "optional<ref<t>>"} if is_linked else {
        "after": {"type": "optional<string>", "from": "next"}, "next": {"value": "t[after]"}}
    write(folder, {"t.json": rows, "tabard.yaml": {
        "tables": {"t": {"from": "t.json", "key": "id", "fields": fields | COMPUTED}}, "rules": rules,
        "functions": {"load": {"args": {"r": "t"}, "returns": "int",
                               "value": "r.x + (if r.next == null then 0 else load(r.next))"}}}})
    written = {row["id"]: row["x"] for row in rows}

    def judge(values):
        settings = [f"t[{key}].x={value}" for key, value in values.items() if value != written[key]]
        return [(one["key"], one["rule"], one["message"].split(":")[0] * one["rule"].startswith("rule/"))
                for one in faults(folder, *with_sets(settings))]

    answer = run(folder, "tune")
    assert not any("full check" in one["reason"] or "not hold" in one["reason"] for one in answer["unsolved"]), answer
    found = written | {change["key"]: change["new"] for change in answer["changes"]}
    values, standing = dict(written), judge(written)
    if is_linked:
        assert set(judge(found)) <= set(standing)
        return
    goals, is_changed = list(standing), True
    while is_changed:
        is_changed = False
        for goal in goals:
            key = goal[0]
            for value in sorted(range(MOST + 1), key=lambda one: (abs(one - written[key]), one))[1:]:
                if goal not in standing:
                    break
                after = judge(values | {key: value})
                if goal not in after and set(after) <= set(standing):
                    values[key], standing, is_changed = value, after, True
    if len(answer["unsolved"]) < len(standing):  # Some values had to come down together.
        left = judge(found)
        assert set(left) <= set(goals) and len(left) == len(answer["unsolved"])
    else:
        assert found == values and len(answer["unsolved"]) == len(standing), (rules, written, found, values)


def play(game, rounds, seed):
    for number in range(rounds):
        with tempfile.TemporaryDirectory() as work:
            try:
                yield game(Path(work), random.Random(f"{seed}/{number}"))
            except AssertionError as error:
                raise AssertionError(f"round {number} of {game.__name__}, seed {seed}") from error


def main(rounds="200", seed="1"):
    print(len(list(play(one_field, int(rounds), seed))), "problems of one field agree")
    solvable = [one for one in play(two_fields, int(rounds), seed) if one is not None]
    ratios = [one for one in solvable if one]
    print(f"two fields: {len(ratios)} of {len(solvable)} solved, "
          f"{sum(one < 1 + 1e-9 for one in ratios)} as well as can "
          f"be; the change is {statistics.mean(ratios):.4f} times the least on average, and at worst {max(ratios):.2f}")
    assert len(ratios) >= 0.95 * len(solvable)
    print(len(list(play(whole_tables, int(rounds) // 10, seed))), "problems of whole tables agree")


main(*sys.argv[2:])
