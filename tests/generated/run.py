#!/usr/bin/env python3
"""run.py TABARD: generated C++ and C# read every value as `dump` prints it, and bind across random schema changes."""
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
TABARD = str(Path(sys.argv[1]).resolve())
CPP_FLAGS = "-std=c++17 -fno-exceptions -fno-rtti -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror".split()
RANGES = {"u8": (0, 255), "i16": (-32768, 32767), "int": (-(2**63), 2**63 - 1), "u64": (0, 2**64 - 1)}
CURRENCIES = {"coins": [{"id": "penny"}, {"id": "both"}], "gems": [{"id": "both"}, {"id": "ruby"}]}
ODD_NAMES = ["class", "Class", "equip-1hand", "equip_1hand", "1st", "剣", "NULL", "row", "ToString", "OddRecord", 'a"b\\', "??/"]


def run(*command, folder):
    done = subprocess.run([str(word) for word in command], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, f"{command[:6]}\n{done.stdout[-3000:]}{done.stderr[-3000:]}"
    return done.stdout


def write_project(folder, schema, content):
    folder.mkdir()
    (folder / "tabard.yaml").write_text(json.dumps(schema, ensure_ascii=False), encoding="utf-8")
    (folder / "data.json").write_text(json.dumps(content))
    return folder


def agrees(read, dumped, bundle):
    if isinstance(read, dict) and "$row" in read:
        return dumped in bundle[read["$table"]][read["$row"]].values()
    if isinstance(read, dict) and dumped is not None and not isinstance(dumped, dict):
        # A reference to one of several tables is dumped as its key.
        chosen = [part for part in read.values() if part is not None]
        return len(chosen) == 1 and agrees(chosen[0], dumped, bundle)
    if isinstance(read, dict):
        # An absent variant is not dumped.
        read = {name: part for name, part in read.items() if part is not None or name in (dumped or {})}
        return isinstance(dumped, dict) and read.keys() == dumped.keys() and all(agrees(read[k], dumped[k], bundle) for k in read)
    if isinstance(read, list):
        items = [list(entry) for entry in dumped.items()] if isinstance(dumped, dict) else dumped
        return items is not None and len(read) == len(items) and all(agrees(a, b, bundle) for a, b in zip(read, items))
    return read == dumped or (dumped == "blade.txt" and read == "blade.txt=o==[]::::>\n")


class Version:
    """One random version of a schema, with records that fit it."""

    def __init__(self, rng):
        self.members = rng.sample(["red", "green", "blue", "gold"], rng.randint(2, 4))
        self.has_extra = rng.random() < 0.8
        self.fields = {}
        for name in rng.sample("abcde", rng.choice([4, 5, 5])):
            kinds = {"a": list(RANGES), "b": ["colour"], "c": ["string"] * 9 + ["bool"], "d": ["marks"], "e": ["real"]}[name]
            self.fields[name] = (rng.choice(kinds), rng.choice(["required", "optional", "default", "default"]))
        self.records = [{name: self.value(rng, *field) for name, field in self.fields.items()} for _ in range(3)]
        self.variants = rng.sample(["heal", "harm", "sleep", "summon"], rng.randint(2, 4))
        self.targets = rng.choice([["coins", "gems"]] * 11 + [["gems", "coins"]])
        self.effects = [(rng.choice(self.variants), rng.randint(0, 9), rng.choice(["penny", "ruby", "both"])) for _ in range(4)]

    def value(self, rng, kind, use):
        if use == "optional" and rng.random() < 0.2:
            return None
        if kind in RANGES:
            return rng.choice([1, 2, 3, 200, 7, 9, *RANGES[kind]])
        return rng.choice({"colour": self.members, "string": ["x", "é"], "bool": [True], "real": [0.5, 1 / 3], "marks": [self.members[:1], self.members[1:]]}[kind])

    def default(self, kind):
        return {"colour": self.members[0], "string": "none", "bool": False, "real": 2.5, "marks": self.members[:1]}.get(kind, 4)

    def write(self, folder):
        fields = {
            name: {"type": f"optional<{kind}>" if use == "optional" else kind, **({"default": self.default(kind)} if use == "default" else {})}
            for name, (kind, use) in self.fields.items()
        }
        tables = {"extra": {"from": "data.json", "fields": {"n": "int"}}} if self.has_extra else {}
        tables["things"] = {"from": "data.json", "fields": fields}
        for name in "coins", "gems":
            tables[name] = {"from": "data.json", "key": "id", "fields": {"id": "string"}}
        variants = {name: {"fields": {"power": "u8"}} for name in self.variants}
        tables["effects"] = {"from": "data.json", "by": "type", "variants": variants, "fields": {"cost": f"ref<{'|'.join(self.targets)}>"}}
        schema = {"enums": {"colour": self.members}, "flags": {"marks": self.members}, "tables": tables}
        effects = [{"type": variant, "power": power, "cost": cost} for variant, power, cost in self.effects]
        return write_project(folder, schema, {"things": self.records, "extra": [{"n": 1}], "effects": effects, **CURRENCIES})

    def read(self, other):
        """What this version's code makes of the other's bundle: its content, or the name that binding fails on."""
        if self.has_extra and not other.has_extra:
            return "table extra"
        records = [{} for _ in other.records]
        for name, (kind, use) in self.fields.items():
            fallback = self.default(kind) if use == "default" else [] if kind == "marks" and use == "required" else None
            values = [record.get(name) for record in other.records]
            stored = other.fields.get(name, (kind,))[0]
            is_misfit = kind in RANGES and any(v is not None and not RANGES[kind][0] <= v <= RANGES[kind][1] for v in values)
            if (stored != kind and not (stored in RANGES and kind in RANGES)) or is_misfit or (None in values and use == "required" and fallback is None):
                return f"things.{name} "
            for record, value in zip(records, values):
                known = [m for m in self.members if m in (value or [])] if kind == "marks" else value if kind != "colour" or value in self.members else ""
                record[name] = fallback if value is None else known
        if self.targets != other.targets:
            return "effects.cost "
        effects = [
            {"type": variant, "cost": cost, variant: {"power": power}} if variant in self.variants else {"type": "", "cost": cost}
            for variant, power, cost in other.effects
        ]
        return {**({"extra": [{"n": 1}]} if self.has_extra else {}), "things": records, "effects": effects, **CURRENCIES}


def main(work):
    projects = {path.name.replace("-", "_"): path for path in [*sorted((ROOT / "content").iterdir()), ROOT / "tests/every-type", ROOT / "tests/every-shape"]}
    odd = {"enums": {"content": ODD_NAMES[1:] + ["unrecognised"]}, "tables": {"odd": {"from": "data.json", "doc": "ends */ in \\", "fields": {
        name: {"type": "content", "from": "v", "doc": name} for name in ODD_NAMES}}}}
    projects["odd"] = write_project(work / "odd", odd, {"odd": [{"v": "剣"}]})
    projects["armoury"] = ROOT / "samples/armoury"
    (work / "newer").mkdir()
    (work / "newer/items.xml").write_text('<items><scroll id="map" name="Map" price="5" lines="2"/></items>')
    newer = {"use": [str(projects["armoury"] / "tabard.yaml")], "tables": {"items": {"variants": {"scroll": {"fields": {"lines": "u8"}}}}}}
    (work / "newer/tabard.yaml").write_text(json.dumps({**newer, "layers": [str(projects["armoury"]), "."]}))
    run(TABARD, "build", "newer", "-o", "newer_armoury.tbd", folder=work)
    pairs = [(name, name) for name in projects]
    rng = random.Random(5)
    versions = {f"version{i}": Version(rng) for i in range(12)}
    projects.update({name: version.write(work / name) for name, version in versions.items()})
    pairs += [(reader, writer) for reader in versions for writer in versions]
    for name, project in projects.items():
        run(TABARD, "build", project, "-o", f"{name}.tbd", "--embed-assets", folder=work)
        for language in ("cpp", "csharp"):
            run(TABARD, "generate", project, "--language", language, "--namespace", name, "-o", language, folder=work)

    calls = "".join(f'  dump::bundle<{reader}::Content>("{writer}.tbd");\n' for reader, writer in pairs)
    (work / "main.cpp").write_text("".join(f'#include "cpp/{name}.h"\n' for name in projects) + f'#include "{HERE}/dump.h"\nint main() {{\n{calls}' + """
  const auto content = every_type::Content::load("every_type.tbd");
  const auto axe = content->weapons().find("axe");
  const auto shapes = every_shape::Content::load("every_shape.tbd");
  std::string visited;
  for (const every_shape::Effect effect : shapes->items().find("staff")->effects()) {
    visited += effect.visit(tabard::runtime::Overloaded{
        [](every_shape::EffectHeal heal) { return std::string(heal.amount().notation()); },
        [](every_shape::EffectVisit visit) { return " to " + std::to_string(visit.place().chests()->number()); },
        [](tabard::runtime::Other) { return std::string(" other"); }, [](auto) { return std::string(" wrong"); }});
  }
  if (visited != "2d6 to 7 other") return 2;
  const auto old = armoury::Content::load("newer_armoury.tbd");
  const auto is_new = [](auto variant) { return std::is_same_v<decltype(variant), tabard::runtime::Unrecognised>; };
  if (!old->items().find("map")->visit(is_new) || old->items().find("maul")->visit(is_new)) return 3;
  return !(axe->material().hardness() == 7 && content->prices().find(*axe, every_type::Rarity::rare)->gold() == 90 &&
           axe->recipe().find(axe->material()) == 3 && has(axe->traits(), every_type::Trait::heavy) && axe->equip_1hand());
}
""")
    run("clang++-19", *CPP_FLAGS, "-fsyntax-only", "main.cpp", folder=work)
    run("g++", *CPP_FLAGS, "main.cpp", "-o", "main", folder=work)
    run("mcs", "-warnaserror", "-checked", "-out:dump.exe", HERE / "Dump.cs", *(work / "csharp").glob("*.cs"), folder=work)
    outputs = {"C++": run("./main", folder=work), "C#": run("mono", "dump.exe", *(word for r, w in pairs for word in (r, f"{w}.tbd")), folder=work)}
    for language, output in outputs.items():
        refused = 0
        for (reader, writer), line in zip(pairs, output.splitlines(), strict=True):
            read = json.loads(line)
            expected = versions[reader].read(versions[writer]) if reader in versions else json.loads(run(TABARD, "dump", f"{writer}.tbd", folder=work))
            refused += isinstance(expected, str)
            is_right = isinstance(read, str) and expected in read if isinstance(expected, str) else agrees(read, expected, expected)
            assert is_right, f"{language}: {reader} read {writer} as\n{line[:2000]}\nnot\n{str(expected)[:2000]}"
        assert 20 < refused < len(pairs) - 40
        print(f"{language}: {len(pairs) - refused} readings agree, and {refused} are refused by name")

    run(TABARD, "generate", projects["dungeon_master"], "--language", "csharp", "-o", "Generated", folder=work)
    run(TABARD, "generate", projects["armoury"], "--language", "csharp", "--namespace", "Armoury", "-o", "Generated", folder=work)
    run("mcs", "-warnaserror", "-out:game.exe", ROOT / "samples/csharp-game/Program.cs", *(work / "Generated").glob("*.cs"), folder=work)
    assert run("mono", "game.exe", "dungeon_master.tbd", "newer_armoury.tbd", folder=work).splitlines() == [
        "SWORD offers SWING, PARRY, CHOP", "3 items are bows", "Dagger deals 1d4", "Maul deals 2d6+2", "Mail coif guards the Head",
        "Tonic heals 2d4", "Map needs a newer game"]


with tempfile.TemporaryDirectory() as temporary:
    main(Path(temporary))
