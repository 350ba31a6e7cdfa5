"""first_project.py TABARD [ROUNDS [SEED]]: whatever format and layout a game has, the project that `init` writes reads
every value back, finds the reference, reads a file that is added, and leaves a lone slip for the check to report."""
import csv
import io
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

WORDS = "amber brisk cinder dusk ember frost gale hollow ivory jade kelp lunar mossy nimble onyx".split()


def pairs(record, pattern):
    return "".join(pattern.format(name, json.dumps(value)) for name, value in record.items())


def as_csv(_, records):
    stream = io.StringIO()
    writer = csv.DictWriter(stream, COLUMNS["weapon" if "metal" in records[0] else "metal"])
    writer.writeheader()
    writer.writerows(records)
    return stream.getvalue()


def as_xml(kind, records):
    elements = ["".join(f"<{name}>{value}</{name}>" for name, value in record.items()) for record in records]
    return "<all>\n" + "".join(f"<{kind}>{inside}</{kind}>\n" for inside in elements) + "</all>\n"


def as_godot(kind, records):
    header = f'[gd_resource type="Resource" script_class="{kind.title()}" format=3]\n\n[resource]\n'
    return header + pairs(records[0], "{} = {}\n")


COLUMNS = {"metal": ["id", "hardness", "shine"], "weapon": ["id", "metal", "price", "weight", "cursed", "note"]}
WRITERS = {
    "csv": as_csv,
    "xml": as_xml,
    "tres": as_godot,
    "json": lambda _, records: json.dumps(records, indent=1),
    "json5": lambda _, records: "[" + "".join("{" + pairs(one, "{}: {}, ") + "},\n" for one in records) + "]",
    "yaml": lambda kind, records: "".join(f"- type: {kind}\n" + pairs(one, "  {}: {}\n") for one in records),
    "toml": lambda kind, records: "".join(f"[[{kind}s]]\n" + pairs(one, "{} = {}\n") for one in records),
    "ini": lambda _, records: "".join(f"[{one['id']}]\n" + pairs(one, "{} = {}\n") for one in records),
}


def make_weapon(generator, name, metals):
    weapon = {"id": name, "metal": generator.choice(metals)["id"], "price": generator.randrange(2, 900)}
    weapon |= {"weight": generator.randrange(80) / 4 + 0.125, "cursed": generator.random() < 0.5}
    return weapon | ({"note": " ".join(generator.sample(WORDS, 3))} if generator.randrange(3) else {})


def write(generator, folder, kind, records, extension):
    size = 1 if extension == "tres" else generator.choice([5, 8, 100])
    for start in range(0, len(records), size):
        stem = "base" if 1 < len(records) <= size else records[start]["id"]
        path = folder / f"{kind}s" / f"{stem}.{extension}"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(WRITERS[extension](kind, records[start:start + size]))


def run_round(tabard, seed, folder):
    def run(*words):
        return subprocess.run([tabard, *words], cwd=folder, capture_output=True, text=True).stdout

    def faults():
        return [(one["rule"], one.get("field")) for one in json.loads(run("check", "--format", "json"))["findings"]]

    generator = random.Random(seed)
    extension = generator.choice(sorted(WRITERS))
    top = folder / generator.choice(["", "data", "game/content"])
    metals = [{"id": f"{word}_ore", "hardness": i + 2, "shine": i / 2 + 0.25} for i, word in enumerate(WORDS[:5])]
    names = generator.sample([f"{one}_{other}" for one in WORDS for other in WORDS], 10 * generator.randint(2, 4))
    weapons = [make_weapon(generator, name, metals) for name in names]
    slip = generator.choice([None, None, "price", "metal"])
    if slip:
        victim = generator.choice(weapons)
        victim[slip] = "1O" if slip == "price" else victim["metal"].replace("_ore", "_oer")
    write(generator, top, "metal", metals, extension)
    write(generator, top, "weapon", weapons, extension)

    run("init")
    story = f"round {seed}, {extension}, slip in {slip}:\n{(folder / 'tabard.yaml').read_text()}"
    expected = {None: [], "price": [("data/bad-value", "price")], "metal": [("data/unknown-reference", "metal")]}[slip]
    assert faults() == expected, story
    if not slip:
        assert "\n  weapons:" in story, story
        read = {one["id"]: one for one in json.loads(run("eval", "weapons", "--format", "json"))}
        for weapon in weapons:
            assert all(read[weapon["id"]].get(name) == weapon.get(name) for name in COLUMNS["weapon"]), story
        write(generator, top, "weapon", [{**weapons[0], "id": "zeal", "metal": "mithril"}], extension)
        assert faults() == [("data/unknown-reference", "metal")], story


def main(tabard, rounds=100, first_seed=0):
    for seed in range(int(first_seed), int(first_seed) + int(rounds)):
        with tempfile.TemporaryDirectory() as work:
            run_round(tabard, seed, Path(work))


if __name__ == "__main__":
    main(*sys.argv[1:])
