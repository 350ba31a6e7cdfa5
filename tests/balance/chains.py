#!/usr/bin/env python3
"""chains.py TABARD [ROUNDS [SEED]]: random chains, `turns` and `fit` give what brute force does in exact fractions."""
import random
import sys
import tempfile
from collections import Counter
from fractions import Fraction
from pathlib import Path

from program import evaluate, is_close, run, write


def solve(matrix, wanted):
    """Gauss and Jordan's method. The matrix has an inverse."""
    rows = [[Fraction(cell) for cell in (*row, last)] for row, last in zip(matrix, wanted)]
    for i in range(len(rows)):
        pivot = next(k for k in range(i, len(rows)) if rows[k][i])
        rows[i], rows[pivot] = rows[pivot], rows[i]
        rows[i] = [cell / rows[i][i] for cell in rows[i]]
        for k, row in enumerate(rows):
            if k != i and row[i]:
                rows[k] = [cell - row[i] * other if other else cell for cell, other in zip(row, rows[i])]
    return [row[-1] for row in rows]


def closure(starts, neighbours):
    seen, pending = set(starts), list(starts)
    while pending:
        fresh = set(neighbours(pending.pop())) - seen
        seen |= fresh
        pending += fresh
    return seen


def random_step(dice, width, height, depth):
    """The text of a step over [x, y], and a function from a state to the chances of the next."""
    if depth == 0:
        dx, dy, sides = dice.randint(0, width), dice.randint(0, height), dice.choice([1, 1, 2, 3])
        text = f"[(x + {dx} + 1d{sides}) mod {width}, (x * y + {dy}) mod {height}]"
        return text, lambda x, y: [(((x + dx + face) % width, (x * y + dy) % height), Fraction(1, sides))
                                   for face in range(1, sides + 1)]
    (yes, of_yes), (no, of_no) = (random_step(dice, width, height, dice.randint(0, depth - 1)) for _ in "ab")
    n = dice.randint(1, 4)
    text, odds = dice.choice([
        (f"if coin({n} / 1000)", lambda x, y: Fraction(n, 1000)),
        (f"if x < {n}", lambda x, y: Fraction(x < n)),
        (f"roll r = 1d6; let s = r + y; if s <= {n + 2}", lambda x, y: Fraction(max(0, min(6, n + 2 - y)), 6)),
        (f"if 1d8 > {n} and coin(0.5)", lambda x, y: Fraction(8 - n, 16))])
    return f"{text} then ({yes}) else ({no})", lambda x, y: [
        (state, chance * share) for way, share in ((of_yes, odds(x, y)), (of_no, 1 - odds(x, y))) if share
        for state, chance in way(x, y)]


def test_chain(dice, folder):
    width, height = dice.choice([(3, 2), (5, 3), (7, 1), (11, 4), (29, 1)])
    step, moves = random_step(dice, width, height, dice.randint(0, 3))
    goal, limit = dice.randint(0, width + height - 1), dice.randint(0, 12)
    write(folder, {"chains": {"c": {
        "start": {"x": "1d2 - 1", "y": 0}, "step": step, "until": f"x + y == {goal}",
        "results": {"last": "x - y + 1d2"}, "totals": {"paid": "x * 1.5 + y"}}}})
    start = {(0, 0): Fraction(1, 2), (1, 0): Fraction(1, 2)}

    def onward(state):
        return [] if sum(state) == goal else moves(*state)

    def check(call, visits, ends, **more):
        wanted = {"mean_steps": sum(visits.values()),
                  "paid": sum(count * (x * Fraction(3, 2) + y) for (x, y), count in visits.items()),
                  "mean(last)": sum(chance * (x - y + Fraction(3, 2)) for (x, y), chance in ends.items()),
                  "chance(finished)": sum(chance for state, chance in ends.items() if sum(state) == goal), **more}
        names = [name.replace("(", "(r.") if "(" in name else "r." + name for name in wanted]
        found = evaluate(folder, f"let r = {call}; [{', '.join(names)}]")
        assert all(map(is_close, found, wanted.values())), (step, goal, call, found, wanted)

    now, visits, ends = Counter(start), Counter(), Counter()
    for _ in range(limit):
        now, before = Counter(), now
        for state, chance in before.items():
            (visits if onward(state) else ends)[state] += chance
            for target, share in onward(state):
                now[target] += chance * share
    within = sum(chance for state, chance in (ends + now).items() if sum(state) == goal)
    check(f"c(limit = {limit})", visits, ends + now, **{"mean(steps)": sum(visits.values())})

    states = closure(start, lambda state: [target for target, _ in onward(state)])
    finals = {state for state in states if not onward(state)}
    hopeful = closure(finals, lambda state: [one for one in states if state in dict(onward(one))])
    passing = sorted(hopeful - finals)
    matrix = [[(to == source) - sum(share for target, share in onward(source) if target == to) for source in passing]
              for to in passing]
    visits = dict(zip(passing, solve(matrix, [start.get(state, 0) for state in passing])))
    ends = Counter({state: start.get(state, 0) for state in finals})
    for state, count in visits.items():
        for target, share in onward(state):
            if target in finals:
                ends[target] += count * share
    if hopeful != states:
        assert is_close(evaluate(folder, "chance(c().finished)"), sum(ends.values())), step
        assert "it may never end" in run(folder, "eval", "c().mean_steps").stdout, step
    elif sum(visits.values()) < 100 and all(count < 100 for count in visits.values()) and "1000" not in step:
        check("c()", visits, ends, **{"mean(steps)": sum(visits.values()), f"chance(steps <= {limit})": within})
    else:
        check("c()", visits, ends)


def test_turns(dice, folder):
    scale, hp = dice.choice([1, 1, 3, 50]), dice.randint(1, 30)
    faces = {value * scale + dice.choice([0, 0, 1]): dice.randint(1, 9) for value in dice.sample(range(1, 9), 3)}
    if dice.random() < 0.6:
        faces[0] = dice.randint(1, 60)
    hp *= dice.choice([1, scale])
    total, standing, wanted = sum(faces.values()), {0: Fraction(1)}, {}
    for turn in range(1, 41):
        standing, before = Counter(), standing
        for damage, chance in before.items():
            for face, weight in faces.items():
                target = standing if damage + face < hp else wanted
                key = damage + face if damage + face < hp else turn
                target[key] = target.get(key, 0) + chance * Fraction(weight, total)
    found = dict(evaluate(folder, f"turns(weighted({list(faces)}, {list(faces.values())}), {hp})")["outcomes"])
    assert min(found) >= min(wanted, default=41) and is_close(sum(found.values()), 1), (faces, hp)
    assert standing or max(found) == max(wanted), (faces, hp)
    for turn, chance in wanted.items():
        # Short of the cut, even the least chance is right in its own digits.
        is_exact = turn < max(found) and (0 not in faces or turn == min(wanted))
        assert is_close(found.get(turn, 0), chance), (faces, hp, turn)
        assert not is_exact or is_close(found[turn] / chance, 1), (faces, hp, turn)


def test_fit(dice, folder):
    width = dice.randint(1, 4)
    rows = [[dice.randint(-9, 9) * 10 ** j for j in range(width)] for _ in range(dice.randint(0, 6))]
    rows += [[int(i == j) for j in range(width)] for i in range(width)]
    ys = [dice.randint(-99, 99) for _ in rows]
    normal = [[sum(row[i] * row[j] for row in rows) for j in range(width)] for i in range(width)]
    wanted = solve(normal, [sum(row[i] * y for row, y in zip(rows, ys)) for i in range(width)])
    found = evaluate(folder, f"fit({ys}, {[[*row, 2 * row[0] - row[-1]] for row in rows]})")
    assert all(abs(a - b) < 1e-9 for a, b in zip(found, [*wanted, 0], strict=True)), (ys, rows, found)


def main(rounds=100, first_seed=0):
    for seed in range(int(first_seed), int(first_seed) + int(rounds)):
        with tempfile.TemporaryDirectory() as work:
            for test in test_chain, test_turns, test_fit:
                test(random.Random(seed), Path(work))
    print(f"{rounds} chains, fights and fits agree")


main(*sys.argv[2:])
