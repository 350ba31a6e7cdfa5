"""run.py TABARD LANGUAGE [STRIDE]: a language's runtimes pass the corpus, and its sample runs.

Each runtime's program prints a line of JSON for each case, then its lookups, and then a letter for each flipped bit of
two bundles that it opened without the checksum and read whole. It flips every STRIDEth bit.
"""
import functools
import http.server
import json
import shutil
import sys
import tempfile
import threading
from pathlib import Path

from corpus import HERE, ROOT, run, write_corpus

TABARD = Path(sys.argv[1]).resolve()
CPP_FLAGS = "-std=c++17 -fno-exceptions -fno-rtti -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror".split()
SHOP = ["Dagger deals 1d4", "Maul deals 2d6+2", "Mail coif guards the head", "Tonic heals 2d4",
        "Map needs a newer game"]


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
        return isinstance(dumped, dict) and read.keys() == dumped.keys() and all(
            agrees(read[name], dumped[name], bundle) for name in read)
    if isinstance(read, list):
        items = [list(entry) for entry in dumped.items()] if isinstance(dumped, dict) else dumped
        return items is not None and len(read) == len(items) and all(agrees(a, b, bundle) for a, b in zip(read, items))
    # Lua has digits for an integer that its numbers cannot hold, and a map's keys are dumped as text.
    is_spelt = {type(read), type(dumped)} == {int, str} and str(read) == str(dumped)
    is_unfamiliar = (read, dumped) == ("unrecognised", "")
    return read == dumped or is_spelt or is_unfamiliar or (isinstance(read, str) and read.startswith(f"{dumped}="))


class Trial:
    def __init__(self, work):
        self.work = work
        self.readers, self.cases = write_corpus(TABARD, work)

    def run(self, *command):
        return run(*command, folder=self.work)

    def generate(self, language):
        for name, project in self.readers.items():
            audience = ["--for", "client"] if name == "released" else []
            self.run(TABARD, "generate", project, "--language", language, "--namespace", name, "-o", "code", *audience)

    def judge(self, runtime, *command, stride):
        lines = self.run(*command, *(sys.argv[3:] or [stride])).splitlines()
        for (reader, bundle, expected), line in zip(self.cases, lines):
            read = json.loads(line)
            if isinstance(expected, list):
                is_right = isinstance(read, list) and read[0].lower() == expected[0] and expected[1] in read[1]
            else:
                is_right = agrees(read, expected, expected)
            assert is_right, f"{runtime}: {reader} read {bundle} as\n{line[:2000]}\nnot\n{str(expected)[:2000]}"
        lookups, flips = lines[len(self.cases):-2], "".join(lines[-2:])
        wanted = (HERE / "lookups.txt").read_text().splitlines()
        for answer, line in zip(lookups, wanted, strict=True):
            assert answer == line.split(": ")[1], f"{runtime}: {line}, not {answer}"
        assert flips.count("o") > len(flips) / 5 < len(flips) - flips.count("o"), flips
        refused = sum(isinstance(case[2], list) for case in self.cases)
        assert 20 < refused < len(self.cases) - 40
        print(f"{runtime}: {len(self.cases) - refused} readings, {refused} refusals, {len(wanted)} lookups and "
              f"{len(flips)} flipped bits")

    def cpp(self):
        self.generate("cpp")
        (self.work / "code/readers.h").write_text(
            "".join(f'#include "{name}.h"\n' for name in self.readers) + "#define EACH_READER(DO) "
            + " ".join(f"DO({name})" for name in self.readers) + "\n")
        self.run("g++", *CPP_FLAGS, "-fsanitize=address", "-Icode", HERE / "conform.cpp", "-o", "conform")
        self.judge("C++", "./conform", stride=13)
        self.run("clang++-19", *CPP_FLAGS, "-std=c++20", "-fsyntax-only", "-Icode", HERE / "conform.cpp")
        self.run("clang++-19", *CPP_FLAGS, "-fsyntax-only", "-Icode", HERE / "macros.cpp")
        self.run("x86_64-w64-mingw32-g++-posix", *CPP_FLAGS, "-fsyntax-only", "-Icode", HERE / "macros.cpp")

    def mono(self):
        self.generate("csharp")
        code = sorted((self.work / "code").glob("*.cs"))
        self.run("mcs", "-warnaserror", "-checked", "-out:conform.exe", HERE / "Dump.cs", HERE / "Conform.cs", *code)
        self.judge("Mono", "mono", "conform.exe", stride=11)
        for project, name in ("dungeon_master", "Game"), ("armoury", "Armoury"):
            self.run(TABARD, "generate", self.readers[project], "--language=csharp", "--namespace", name, "-o", "game")
        self.run("mcs", "-warnaserror", "-out:game.exe", ROOT / "samples/csharp-game/Program.cs",
                 *(self.work / "game").glob("*.cs"))
        assert self.run("mono", "game.exe", "dungeon_master.tbd", "newer_armoury.tbd").splitlines() == [
            "SWORD offers SWING, PARRY, CHOP", "3 items are bows", *(line.replace("head", "Head") for line in SHOP)]

    def dotnet(self):
        """Its compiler is called itself, since a project would look for packages."""
        self.generate("csharp")
        dotnet = Path(shutil.which("dotnet")).resolve()
        libraries = max(dotnet.parent.glob("packs/Microsoft.NETCore.App.Ref/*/ref/net*"))
        compiler = [dotnet, max(dotnet.parent.glob("sdk/*/Roslyn/bincore/csc.dll")), "-nologo", "-warnaserror",
                    "-warn:9999", "-define:NETCOREAPP3_0_OR_GREATER", *(f"-r:{one}" for one in libraries.glob("*.dll"))]
        code = sorted((self.work / "code").glob("*.cs"))
        self.run(*compiler, "-optimize", "-out:conform.dll", *HERE.glob("*.cs"), *code)
        for option in "-nullable:enable", "-langversion:7.3":
            self.run(*compiler, option, "-target:library", "-out:alone.dll", "code/defaults.cs", "code/every_type.cs",
                     *(self.work / "code").glob("Tabard*.cs"))
        framework = {"name": "Microsoft.NETCore.App", "version": libraries.name[3:] + ".0"}
        (self.work / "conform.runtimeconfig.json").write_text(json.dumps(
            {"runtimeOptions": {"framework": framework, "configProperties": {"System.Globalization.Invariant": True}}}))
        self.judge(".NET", dotnet, "conform.dll", stride=11)

    def lua(self):
        self.generate("lua")
        for lua, stride in ("lua5.1", 211), ("lua5.4", 53), ("luajit", 29):
            self.judge(lua, lua, HERE / "conform.lua", stride=stride)
        game = self.sample("love-game", "lua")
        assert self.run("love", game, "--headless").splitlines() == SHOP

    def sample(self, name, language):
        game = shutil.copytree(ROOT / "samples" / name, self.work / name)
        self.run(TABARD, "generate", self.readers["armoury"], "--language", language, "-o", game)
        shutil.copy(self.work / "newer_armoury.tbd", game / "game.tbd")
        return game

    def typescript(self):
        self.generate("typescript")
        self.judge("Node", "node", HERE / "conform.mjs", stride=7)
        sys.path.append(str(HERE.parent / "page"))
        from browser import start_chromium
        from selenium.webdriver.support.ui import WebDriverWait
        files = functools.partial(http.server.SimpleHTTPRequestHandler, directory=self.sample("web-game", "typescript"))
        with http.server.ThreadingHTTPServer(("127.0.0.1", 0), files) as server, start_chromium(self.work) as browser:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            browser.get(f"http://127.0.0.1:{server.server_port}/")
            shown = WebDriverWait(browser, 60).until(lambda _: browser.find_element("id", "shop").text)
            assert (shown.splitlines(), browser.get_log("browser")) == (SHOP, [])
            server.shutdown()


if sys.argv[2] == "dotnet" and not shutil.which("dotnet"):
    print("Skipped: .NET's SDK is not on the path.")
else:
    with tempfile.TemporaryDirectory() as temporary:
        getattr(Trial(Path(temporary)), sys.argv[2])()
