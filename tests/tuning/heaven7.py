#!/usr/bin/env python3
"""heaven7.py TABARD FOLDER: tunes a copy of a real MUD's weapons."""
import math
import shutil
import sys
import tempfile
from pathlib import Path

from program import faults, run

ON_THOSE = {f"mud/{name}" for name in
            ("wc-limit", "enchanted", "hit-bonus", "weight", "elder", "price", "rare", "rare-count", "sell-destruct")}


def prices(folder):
    guide = {one["id"]: one["price"] for one in run(
        folder, "eval", "[{id: w.id, price: table_price(w.total_wc, w.weight)} for w in weapons if w.weight != null]",
        "--pack", "mud")}
    failing = {one["key"] for one in faults(folder, "--pack", "mud") if one["rule"] == "mud/price"}
    command = ["tune", "--pack", "mud", "--vary", "weapons.value", "--rule", "mud/price", "--write"]
    changes = run(folder, *command, statuses=[0])["changes"]
    assert {change["key"] for change in changes} == failing and failing
    for change in changes:
        price = guide[change["key"]]
        assert change["new"] == (math.floor(price * 1.25) if change["old"] > price else math.ceil(price * 0.75)), change
    written = (folder / "weapons.csv").read_bytes()
    assert run(folder, *command, statuses=[0])["changes"] == [] and (folder / "weapons.csv").read_bytes() == written
    print(f"{len(changes)} prices moved to the edge of their bands")


def three_fields(folder):
    before = faults(folder, "--pack", "mud")
    command = ["tune", "--pack", "mud", "--write", *(f"--vary=weapons.{name}" for name in ("wc", "weight", "value"))]
    run(folder, *command)
    after = faults(folder, "--pack", "mud")
    assert {(one["key"], one["rule"]) for one in after} < {(one["key"], one["rule"]) for one in before}
    broken = [len({one["key"] for one in found if one["rule"] in ON_THOSE}) for found in (before, after)]
    print(f"weapons that break a rule on those: {broken[0]} before, and {broken[1]} after")
    # What is left comes of hit functions, whose bonus is not varied.
    assert {one["rule"] for one in after} & ON_THOSE == {"mud/rare", "mud/hit-bonus"}
    assert run(folder, *command)["changes"] == []


if not Path(sys.argv[2]).exists():
    print(f"Skipped: {sys.argv[2]} is absent")
    sys.exit()
for test in prices, three_fields:
    with tempfile.TemporaryDirectory() as work:
        shutil.copyfile(Path(sys.argv[2]) / "heaven7/weapons.csv", Path(work) / "weapons.csv")
        test(Path(work))
