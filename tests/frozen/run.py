#!/usr/bin/env python3
"""run.py TABARD [--freeze FOLDER]: what was stored with, or written against, each release still works.

Each numbered folder is a release. It starts with project/ and a program in each language; `--freeze` adds what that
release makes of them, and their checksums. Nothing in it changes after that.
"""
import hashlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from ruamel.yaml import YAML

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
TABARD = Path(sys.argv[1]).resolve()
BUILD = ["build", "project", "--for", "client", "--embed-assets"]
PROGRAMS = {"cpp": "program.cpp", "csharp": "Program.cs", "lua": "program.lua", "typescript": "program.mjs"}
# Commands whose JSON the next release keeps, with their exit statuses.
COMMANDS = [
    (0, "dump content.tbd"),
    (0, "dump compressed.tbd"),
    (0, "check project --format json --fail-on note"),
    (1, "check project --format json --no-baseline"),
    (0, "eval weapons project --format json"),
    (0, "eval upgrade([0.5],limit=3).steps project --format json"),
    (0, "diff content.tbd project --set weapons[axe].price=50 --format json"),
    (0, "try project --set weapons[axe].price=500 --format json"),
    (0, "tune project --set weapons[bow].code=8 --set weapons[axe].damage=1d2 --format json"),
]


def run(*command, folder, status=0):
    done = subprocess.run([str(word) for word in command], cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == status, f"{command}: {done.returncode}\n{done.stdout[-3000:]}{done.stderr[-3000:]}"
    return done.stdout


def names():
    """The names that programs and project files rely on: commands, options, findings, keys, and those of the packs."""
    found = set(re.findall(r"(?m)^\| `(\w+/.*?)`", run(TABARD, "explain", "--format", "markdown", folder="/")))
    for command in re.findall(r"(?m)^  ([a-z]+)  ", run(TABARD, "--help", folder="/")):
        found |= {f"{command} {option}" for option in re.findall(r"(?<![\w-])--?[a-z][a-z-]*", run(TABARD, command, "--help", folder="/"))}
    schema = json.loads((ROOT / "schemas/tabard.schema.json").read_text())
    for place, definition in {"project": schema, **schema["definitions"]}.items():
        found |= {f"{place}: {key}" for key in definition.get("properties", [])}
    for path in ROOT.glob("schemas/*/*.yaml"):
        pack = YAML(typ="safe", pure=True).load(path)
        for section in "enums", "flags", "types", "tables", "params", "functions", "rules":
            for name, entry in pack.get(section, {}).items():
                prefix = f"{path.parent.name}/{section}/{name}"
                parts = entry.get("members", entry) if section in ("enums", "flags") and isinstance(entry, dict) else entry
                parts = parts if section in ("enums", "flags") else entry["fields"] if section in ("types", "tables") else []
                arguments = entry.get("args", []) if section == "functions" else []
                found |= {prefix, *(f"{prefix}/{part}" for part in parts), *(f"{prefix}/{i}={one}" for i, one in enumerate(arguments))}
    return found


def checksums(release):
    files = sorted(path for path in release.rglob("*") if path.is_file() and path.name != "SHA256SUMS")
    return "".join(f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.relative_to(release).as_posix()}\n" for path in files)


def generate(folder, prefix):
    for language, program in PROGRAMS.items():
        if (folder / program).exists():
            run(TABARD, "generate", "project", "--for", "client", "--language", language, "-o", prefix + language, folder=folder)


def programs(folder, prefix):
    run("g++", "-std=c++17", "-I", prefix + "cpp", "program.cpp", "-o", prefix + "program", folder=folder)
    run("mcs", f"-out:{prefix}program.exe", "Program.cs", *(folder / (prefix + "csharp")).glob("*.cs"), folder=folder)
    commands = [[f"./{prefix}program"], ["mono", f"{prefix}program.exe"]]
    if (folder / "program.lua").exists():
        commands += [[lua, "program.lua", prefix + "lua"] for lua in ("lua5.1", "lua5.4", "luajit")]
    if (folder / "program.mjs").exists():
        commands.append(["node", "program.mjs", prefix + "typescript"])
    return commands


def freeze(release, work):
    assert not (release / "SHA256SUMS").exists(), "this release is frozen already"
    run(TABARD, "check", "project", "--write-baseline", "project/tabard-baseline.json", folder=release)
    run(TABARD, *BUILD, "-o", "content.tbd", folder=release)
    run(TABARD, *BUILD, "--compress", "-o", "compressed.tbd", folder=release)
    generate(release, "")
    outputs = [[status, line, json.loads(run(TABARD, *line.split(), folder=release, status=status))] for status, line in COMMANDS]
    (release / "outputs.jsonl").write_text("".join(json.dumps(output) + "\n" for output in outputs))
    (release / "names.txt").write_text("".join(name + "\n" for name in sorted(names())))
    copy = shutil.copytree(release, work / "copy")
    (release / "printed.txt").write_text(run(*programs(copy, "")[0], "content.tbd", folder=copy), encoding="utf-8")
    (release / "SHA256SUMS").write_text(checksums(release))


def holds(now, then):
    """A later version may add keys, and reword what is written for people."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(key in now and (key in ("message", "help", "reason") or holds(now[key], then[key])) for key in then)
    if isinstance(then, list):
        return isinstance(now, list) and len(now) == len(then) and all(map(holds, now, then))
    return now == then


def lines_of(path, value):
    if isinstance(value, (dict, list)):
        parts = value.items() if isinstance(value, dict) else enumerate(value)
        return [line for name, part in parts for line in lines_of(f"{path}.{name}".lstrip("."), part)]
    return [] if value is None else [f"{path}={value:g}" if isinstance(value, float) else f"{path}={value}"]


def check_shapes(folder):
    """The release's runtimes read variants and references to several tables, which it may never have heard of."""
    run(TABARD, "build", ROOT / "tests/every-shape", "-o", "shapes.tbd", folder=folder)
    expected = lines_of("", json.loads(run(TABARD, "dump", "shapes.tbd", folder=folder)))
    assert len(expected) > 40
    run("g++", "-std=c++17", "-I", "cpp", HERE / "by_name.cpp", "-o", "by_name", folder=folder)
    run("mcs", "-out:by_name.exe", HERE / "ByName.cs", *(folder / "csharp").glob("Tabard*.cs"), folder=folder)
    for program in ["./by_name"], ["mono", "by_name.exe"]:
        # They see such a reference as a record, with a field for the table that has it.
        printed = re.sub(r"\.(items|chests)=", "=", run(*program, "shapes.tbd", folder=folder))
        assert printed.splitlines() == expected, (program, printed)


def check(release, work):
    assert checksums(release) == (release / "SHA256SUMS").read_text(), f"{release} has been changed"
    copy = shutil.copytree(release, work / release.name)
    lost = set((copy / "names.txt").read_text().splitlines()) - names()
    assert not lost, f"these names are gone: {sorted(lost)}"
    for status, line, then in map(json.loads, (copy / "outputs.jsonl").read_text().splitlines()):
        now = json.loads(run(TABARD, *line.split(), folder=copy, status=status))
        assert holds(now, then), f"{line} gives\n{now}\nnot\n{then}"
    run(TABARD, "test", "project", folder=copy)
    run(TABARD, "report", "project", "-o", "report.html", folder=copy)
    run(TABARD, *BUILD, "-o", "today.tbd", folder=copy)
    assert run(TABARD, "dump", "today.tbd", folder=copy) == run(TABARD, "dump", "content.tbd", folder=copy)
    generate(copy, "today-")
    for program in programs(copy, "") + programs(copy, "today-"):
        for bundle in "content.tbd", "today.tbd":
            assert run(*program, bundle, folder=copy) == (copy / "printed.txt").read_text(encoding="utf-8"), (program, bundle)
    check_shapes(copy)
    print(f"Release {release.name} holds.")


with tempfile.TemporaryDirectory() as temporary:
    if sys.argv[2:3] == ["--freeze"]:
        freeze(Path(sys.argv[3]).resolve(), Path(temporary))
    releases = sorted(HERE.glob("[0-9]*"))
    assert releases
    for release in releases:
        check(release, Path(temporary))
