#!/usr/bin/env python3
"""packs.py TABARD: tunes copies of the sample and of the packs' projects."""
import itertools
import shutil
import tempfile
from pathlib import Path

from program import faults, run, with_sets

ROOT = Path(__file__).resolve().parent.parent.parent


def replace(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))


def faulty_sample(work):
    folder = shutil.copytree(ROOT / "samples/faulty", work / "faulty")
    replace(folder / "items/swords.xml", "stele", "steel")
    replace(next(folder.glob("items/*.yaml")), "damge", "damage")
    replace(folder / "materials.csv", "12", "10")
    changes = run(folder, "tune", "--write", statuses=[0])["changes"]
    assert {change["key"]: change["new"] for change in changes} == {"great-sword": "3d6-2", "cudgel": "2d6"}, changes
    assert faults(folder) == []


def unopenable_lock(work):
    """Each difficulty alone must come down to the highest that a check lets through."""
    fields = "ubPickDifficulty", "ubSmashDifficulty"
    folder = shutil.copytree(ROOT / "content/ja2", work / "ja2")
    run(folder, "try", "--write", *with_sets(f"locks[9].{field}=128" for field in fields), statuses=[0])
    for field in fields:
        def is_shut(value):
            found = faults(folder, "--set", f"locks[9].{field}={value}", "--rule", "ja2/lock-unopenable")
            return any(one["key"] == "9" for one in found)

        assert is_shut(128)
        highest = next(value for value in itertools.count(127, -1) if not is_shut(value))
        answer = run(folder, "tune", "--vary", f"locks.{field}", "--rule", "ja2/lock-unopenable", statuses=[0])
        assert [(one["key"], one["new"]) for one in answer["changes"]] == [("9", highest)], (answer, highest)


def every_pack(work):
    for name in "dungeon-master", "ja2", "mud", "qud", "tribes":
        folder = shutil.copytree(ROOT / "content" / name, work / "all" / name)
        before = len(faults(folder))
        answer = run(folder, "tune", "--write")
        assert answer["not_written"] == [] and len(faults(folder)) == len(answer["unsolved"]) <= before, (name, answer)
        assert run(folder, "tune")["changes"] == [], name


with tempfile.TemporaryDirectory() as temporary:
    for test in faulty_sample, unopenable_lock, every_pack:
        test(Path(temporary))
