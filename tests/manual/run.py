#!/usr/bin/env python3
"""run.py BUILD: runs the commands and examples of the README and the manual, as a reader would type them.

They run in a copy of project/, which has the tables that the pages speak of. The tutorial runs in a folder of its own,
step by step. The packs' pages are generated from examples that `tabard test` runs, and whole examples are run by examples.py.
"""
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import examples

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BUILD = Path(sys.argv[1]).resolve()
PLACEHOLDERS = {"COMMAND": "check", "OLD": ".", "NEW": ".", "DIR": "code", "FILE": "file"}
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```\n", re.M | re.S)
counts = {}


def run(kind, command, folder, statuses=(0,)):
    counts[kind] = counts.get(kind, 0) + 1
    done = subprocess.run(["sh", "-ec", command], cwd=folder, capture_output=True, text=True)
    assert done.returncode in statuses, f"exit status {done.returncode}: {command}\n{done.stdout[-3000:]}{done.stderr[-3000:]}"
    return done.stdout


def fresh(work):
    shutil.rmtree(work / "project", ignore_errors=True)
    return shutil.copytree(HERE / "project", work / "project")


def run_command(command, folder):
    if command.startswith("./dev"):
        # These build the project, as has just been done, so they are only looked up.
        usage = run("dev", "./dev 2>&1", ROOT, [2])
        assert all(re.search(rf"(?<![\w-]){word}\b", usage) for word in command.split("#")[0].split()[1:]), command
    elif command == "tabard lsp":
        messages = ['{"id": 1, "method": "initialize"}', '{"id": 2, "method": "shutdown"}']
        (folder / "messages").write_text("".join(f"Content-Length: {len(one)}\r\n\r\n{one}" for one in messages))
        assert "capabilities" in run("command", command + " <messages", folder)
    elif "--watch" in command:
        assert "Checked" in run("command", "timeout 3 " + command, folder, [124])
    else:
        if command.startswith("tabard init"):
            (folder / "tabard.yaml").unlink(missing_ok=True)
        run("command", re.sub("|".join(PLACEHOLDERS), lambda word: PLACEHOLDERS[word[0]], command), folder)


def run_yaml(text, folder):
    """A fragment is laid over the project, and its waivers may be of the MUD's rules."""
    uses = "" if re.search("^(use|tabard):", text, re.M) else "use: [tabard.yaml]\n" if "mud/" not in text else "use: [mud]\n"
    (folder / "example.yaml").write_text(uses + text)
    for command in "check", "test", "report -o report.html":
        run("yaml", f"tabard {command} example.yaml", folder)


def run_game(blocks, folder, prefix):
    includes = [line for block in blocks["cpp"] for line in block.splitlines(True) if line.startswith("#")]
    bodies = "".join("{\n" + re.sub("(?m)^#.*", "", block) + "used += hardness ? 1 : 0;\n}\n" for block in blocks["cpp"])
    (folder / "main.cpp").write_text(
        "".join(includes) + "#include <tabard/runtime.h>\nint complain(const std::string&) { return 1; }\nvoid use(long) {}\n"
        f"int main() {{\nint used = 0;\n{bodies}return used != {len(blocks['cpp'])};\n}}\n"
    )
    shutil.copytree(HERE / "project", folder / "content")
    start = "cmake_minimum_required(VERSION 3.25)\nproject(my_game CXX)\nadd_executable(my_game main.cpp)\n"
    (folder / "CMakeLists.txt").write_text(start + blocks["cmake"][0])
    run("game", f"cmake -B build -DCMAKE_PREFIX_PATH='{prefix}' && cmake --build build && cd build && ./my_game", folder)
    (folder / "main.cs").write_text("using System;\nusing System.IO;\nclass Program { static void Main() {\n" + blocks["csharp"][0] + "} }\n")
    run("game", "tabard generate content --language csharp -o cs && mcs -out:main.exe main.cs cs/*.cs && cd build && mono ../main.exe", folder)
    (folder / "main.lua").write_text('local bytes = io.open("build/game.tbd", "rb"):read("*a")\n' + blocks["lua"][0])
    (folder / "main.mjs").write_text('const bytes = (await import("node:fs")).readFileSync("build/game.tbd");\n' + blocks["js"][0])
    for language, command in ("lua", "lua5.4 main.lua"), ("typescript", "node main.mjs"):
        assert run("game", f"tabard generate content --language {language} -q -o . && {command}", folder).strip().isdigit()


def shape_of(value):
    if isinstance(value, dict):
        return {key: shape_of(part) for key, part in value.items()}
    return [shape_of(part) for part in value[:1]] if isinstance(value, list) else type(value)


def run_page(page, work):
    text = examples.PART.sub("", page.read_text())
    blocks = {}
    for language, block in BLOCK.findall(text):
        blocks.setdefault(language, []).append(block)
    assert blocks.keys() <= {"", "sh", "yaml", "json", "cpp", "csharp", "cmake", "lua", "js"}, f"{page} has a kind of example that is not run"
    for command in re.findall(r"`((?:tabard|\./dev) [^`]*)`", BLOCK.sub("", text)):
        run_command(command.replace("\n", " "), fresh(work))
    for block in blocks.get("sh", []):
        folder = fresh(work)
        run("git", "git init -q && git add . && git -c user.name=test -c user.email= commit -qm first", folder)
        for line in block.splitlines():
            run_command(line, folder)
        run("command", "tabard check", folder)
    for block in blocks.get("yaml", []):
        folder = fresh(work)
        if page.name == "recipes.md":  # Each builds on the first.
            (folder / "tabard.yaml").write_text(blocks["yaml"][0])
        run_yaml(block, folder)
    for block in blocks.get("json", []):
        (fresh(work) / "see.yaml").write_text("use: [tabard.yaml]\nrules: {r: {for: weapons, require: false, at: level, help: h, see: [{at: material}]}}")
        assert shape_of(json.loads(block)) == shape_of(json.loads(run("json", "tabard check see.yaml --format json", work / "project", [1])))
    if "cpp" in blocks:
        (work / "game").mkdir()
        run_game(blocks, work / "game", work / "installed")


def run_tutorial(folder):
    folder.mkdir()
    project, last = folder / "tabard.yaml", ""
    text = (ROOT / "docs/tutorial.md").read_text()
    for step in re.finditer(r"(?:as `([^`]*)`:\n\n)?```(\w*)\n(.*?)```|`(tabard [^`]*)`", text, re.S):
        name, language, block, command = step.groups()
        if command:
            last = run("tutorial", command.replace("\n", " "), folder, [1] if text[step.end() :].startswith(" exits with 1") else [0])
        elif name:
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(block)
        elif language == "yaml":
            project.write_text(block if block.startswith("tabard: 1") else project.read_text() + block)
        else:
            assert block in last, last
    assert (folder / "game.tbd").exists()


def check_links(page):
    prose = re.sub(r"`[^`\n]+`", "code", page.read_text())
    for target, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", prose):
        linked = page.parent / target if target else page
        headings = re.findall("(?m)^#+ (.*)", linked.read_text()) if anchor else []
        assert linked.exists() and (not anchor or anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]), (page, target)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        run("install", f"cmake --install '{BUILD}' --prefix installed", work)
        os.environ["PATH"] = f"{work}/installed/bin:{os.environ['PATH']}"
        for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
            check_links(page)
            run_tutorial(work / "tutorial") if page.name == "tutorial.md" else run_page(page, work)
    print("Ran:", counts)
