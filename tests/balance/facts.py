#!/usr/bin/env python3
"""facts.py TABARD: every row of tests/facts/fights, each of which holds its own expressions."""
import csv
import tempfile
from pathlib import Path

from program import evaluate, is_close, write

FACTS = Path(__file__).resolve().parent.parent / "facts/fights"


def rows(name):
    with open(FACTS / f"{name}.csv", newline="") as file:
        return list(csv.DictReader(file))


def turns_to_kill(row, _):
    return {}, f"let n = turns({row['damage']}, {row['hp']});", {
        "mean": "mean(n)", "p_within_k": f"chance(n <= {row['k']})"}


def duel(row, _):
    sides = f"let a = turns({row['a_damage']}, {row['b_hp']}); let b = turns({row['b_damage']}, {row['a_hp']});"
    wins = {"a": "a <= b", "coin": "if coin(0.5) then a <= b else a < b"}.get(row["first"], "a < b")
    draw = "chance(a == b)" if row["first"] == "both" else "0"
    return {}, sides, {"p_a_wins": f"chance({wins})", "p_draw": draw, "mean_rounds": "mean(min(a, b))"}


def chain(row, _):
    names, start = (row[column].strip("[]").split(", ") for column in ("state", "start"))
    own = {"start": dict(zip(names, start)), "step": row["step"], "until": row["until"]}
    figures = {"mean_steps": "c().mean_steps", "p_within_k": f"chance(c(limit = {row['k']}).finished)"}
    if row["outcome"]:
        own["results"], figures["p_outcome"] = {"outcome": row["outcome"]}, "chance(c().outcome)"
    if row["cost"]:
        own["totals"], figures["mean_cost"] = {"cost": row["cost"]}, "c().cost"
    return {"chains": {"c": own}}, "", figures


def wesnoth(row, folder):
    def unit(side):
        names = "hp", "max_hp", "damage", "blows", "hit_percent", "drains", "slows", "first_strike"
        return "{" + ", ".join(f"{name}: {row[f'{side}_{name}']}" for name in names) + "}"

    (folder / "wesnoth.yaml").write_text((FACTS / "wesnoth.yaml").read_text())
    return {"use": ["wesnoth.yaml"]}, f"let f = fight({unit('a')}, {unit('b')}, {row['rounds']});", {
        "p_a_dies": "chance(f.a_left == 0)", "p_b_dies": "chance(f.b_left == 0)",
        "a_mean_hp": "mean(f.a_left)", "b_mean_hp": "mean(f.b_left)"}


def main(folder):
    count = 0
    models = {"turns-to-kill": turns_to_kill, "osrs": turns_to_kill, "duels": duel, "chains": chain, "wesnoth": wesnoth}
    for name, model in models.items():
        for row in rows(name):
            project, names, figures = model(row, folder)
            write(folder, project)
            found = evaluate(folder, names + "{" + ", ".join(f"{key}: {one}" for key, one in figures.items()) + "}")
            for column in figures:
                assert is_close(found[column], row[column]), (row["id"], column, found[column], row[column])
            count += 1
    assert count == 72
    print(f"{count} rows agree")


with tempfile.TemporaryDirectory() as work:
    main(Path(work))
