#!/usr/bin/env python3
"""run.py BUILD OUTSIDE [GROUP...]: measures tabard beside its peers, and prints the table of docs/performance.md."""
import json
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import ja2_items
import shapes
from measure import Command, as_size, as_time, in_turn, print_head, print_row

HERE = Path(__file__).resolve().parent
RECORDS = 100_000
ROUNDS = 9
JOIN_RULES = """use: [tabard.yaml]
rules:
  same-price: {for: weapons, require: "count(w for w in weapons if w.price == price and w.name == name) < 9"}
  near-average: {for: weapons, require: "price < 3 * mean(w.price for w in weapons)"}
"""
ASSETS = """tabard: 1
tables:
  art: {from: art.csv, fields: {file: asset}}
"""
DUEL = """chance(turns(roll r = 1d20; if r == 20 then 4d6 + 5 else if r > 7 then 2d6 + 5 else 0, 2000) <=
                turns(roll r = 1d20; if r == 20 then 4d8 + 4 else if r > 8 then 2d8 + 4 else 0, 2000))"""


class Benchmark:
    def __init__(self, build: Path, outside: Path, work: Path) -> None:
        self.tabard, self.programs, self.outside, self.work = build / "tabard", build / "tests/bench", outside, work
        # The program itself, without the script of Node that would start it.
        self.blaze = build / f"tools/node_modules/@sourcemeta/jsonschema/build/github-releases/jsonschema-linux-{platform.machine()}"

    def project(self, form: str, count: int = RECORDS) -> Path:
        folder = self.work / str(count)
        if not (folder / form).exists():
            subprocess.run([sys.executable, HERE / "generate.py", str(count), folder, form], check=True)
        return folder / form

    def build(self, project: Path) -> Command:
        return [self.tabard, "build", project, "-o", self.work / "weapons.tbd"]

    def flatc(self) -> Command:
        return ["flatc", "--binary", "-o", self.work, HERE / "weapons.fbs", self.project("json") / "data.json"]

    def files_read(self, *arguments: str | Path, extension: str = ".xml") -> list[str]:
        shown = subprocess.run([self.tabard, "check", *arguments, "--list-files"], capture_output=True, text=True, check=True)
        return [path for path in shown.stdout.splitlines() if path.endswith(extension)]

    def formats(self) -> None:
        xml, elements, as_json = (self.project(form) for form in ("xml", "elements", "json"))
        xmllint: Command = ["xmllint", "--noout", "--stream", "--schema", HERE / "weapons.xsd", xml / "data.xml"]
        blaze: Command = [self.blaze, "validate", "--fast", HERE / "weapons.schema.json", as_json / "data.json"]
        builds = [self.build(self.project(form)) for form in ("xml", "json", "csv", "elements", "yaml")]
        from_xml, from_json, from_csv, from_elements, from_yaml, validated, compiled, blazed = in_turn(
            ROUNDS, *builds, xmllint, self.flatc(), blaze
        )
        print_row("`build` from XML", "`xmllint --noout --stream --schema`", as_time, from_xml.seconds, validated.seconds, 0.15)
        print_row("its processor time", "the same", as_time, from_xml.processor_seconds, validated.processor_seconds, None)
        print_row("`build` from JSON", "Blaze's `validate --fast`", as_time, from_json.seconds, blazed.seconds, 0.55)
        print_row("its processor time", "the same", as_time, from_json.processor_seconds, blazed.processor_seconds, 0.9)
        print_row("`build` from JSON", "`flatc --binary`", as_time, from_json.seconds, compiled.seconds, 0.35)
        print_row("`build` from CSV", "`build` from XML", as_time, from_csv.seconds, from_xml.seconds, 1)
        print_row("`build` from YAML", "`build` from XML", as_time, from_yaml.seconds, from_xml.seconds, 3)
        for name, cost, source in [
            ("JSON", from_json, as_json / "data.json"),
            ("XML attributes", from_xml, xml / "data.xml"),
            ("XML elements", from_elements, elements / "data.xml"),
        ]:
            print_row(f"peak memory, {name}", "the input's size", as_size, cost.peak_bytes, source.stat().st_size, 3)

    def yaml(self) -> None:
        project = self.project("yaml")
        ours, theirs = in_turn(3, self.build(project), [self.programs / "bench_yaml_events", project / "data.yaml"])
        print_row("`build` from YAML", "yaml-cpp's event parser alone", as_time, ours.seconds, theirs.seconds, 1.2)

    def runtime(self) -> None:
        in_turn(1, self.build(self.project("json")), self.flatc())
        files = [self.work / "weapons.tbd", self.work / "data.bin"]
        print_row("bundle size", "the FlatBuffers file", as_size, files[0].stat().st_size, files[1].stat().st_size, 0.52)
        rows = {
            "open": ("verified open", "FlatBuffers' `Verifier`", 1.2),
            "lookup": ("lookup by string key", "FlatBuffers' `LookupByKey`", 0.25),
            "record": ("all fields of a random record", "FlatBuffers", 1.25),
        }
        for line in subprocess.check_output([self.programs / "bench_access", *files], text=True).splitlines():
            job, ours, theirs = line.split()
            measure, beside, target = rows[job]
            print_row(measure, beside, as_time, float(ours), float(theirs), target)

    def scripts(self) -> None:
        project = self.project("json")
        in_turn(1, self.build(project))
        for engine, language, script, peer in ("node", "typescript", "open.mjs", "`JSON.parse`"), ("luajit", "lua", "open.lua", "cjson"):
            subprocess.run([self.tabard, "generate", project, "--language", language, "-o", self.work, "--quiet"], check=True)
            files = self.work / "weapons.tbd", project / "data.json"
            rounds = [[json.loads(subprocess.check_output([engine, HERE / script, file], cwd=self.work)) for file in files] for _ in range(ROUNDS)]
            ours, theirs = ([statistics.median(figures) for figures in zip(*runs)] for runs in zip(*rounds))
            print_row(f"verified open and 100 records, in `{engine}`", peer, as_time, ours[0], theirs[0], 0.25)
            print_row("its memory", peer, as_size, ours[1], theirs[1], 0.25)

    def assets(self) -> None:
        project = self.work / "assets"
        project.mkdir()
        (project / "tabard.yaml").write_text(ASSETS)
        (project / "art.csv").write_text("file\n" + "".join(f"{number}.bin\n" for number in range(64)))
        for number in range(64):
            (project / f"{number}.bin").write_bytes(os.urandom(4 << 20))
        (built,) = in_turn(3, [*self.build(project), "--embed-assets"])
        print_row("peak memory, `build` with 256 MiB of assets", "100 MB", as_size, built.peak_bytes, 100e6, 1)
        opens = [float(subprocess.check_output([self.programs / "bench_mapped", self.work / "weapons.tbd"])) for _ in range(ROUNDS)]
        print_row("a mapped open of that, without the checksum", "5 ms", as_time, statistics.median(opens), 0.005, 1)

    def games(self) -> None:
        if not self.outside.exists():
            print(f"Skipped: the real games, since {self.outside} is absent.", file=sys.stderr)
            return
        ja2 = self.outside / "ja2"
        checks: list[tuple[str, list[str | Path], float]] = [
            ("`check --pack ja2` on 1.13's data", [ja2, "--pack", "ja2", "--layer", "Data", "--layer", "Data-1.13"], 1),
            ("`check` on The Forgotten Server", [HERE.parent / "outside/tfs", "--layer", self.outside / "tfs"], 2),
        ]
        for name, arguments, target in checks:
            xmllint = ["xmllint", "--noout", *self.files_read(*arguments)]
            ours, theirs = in_turn(ROUNDS * 3, [self.tabard, "check", *arguments], xmllint, status=1)
            print_row(name, "`xmllint --noout` on the files it reads", as_time, ours.seconds, theirs.seconds, target)
        ss14: list[str | Path] = [HERE.parent / "outside/ss14", "--layer", self.outside / "ss14"]
        events: Command = [self.programs / "bench_yaml_events", *self.files_read(*ss14, extension=".yml")]
        ours, theirs = in_turn(ROUNDS, [self.tabard, "check", *ss14], events, status=1)
        print_row("`check` on Space Station 14", "yaml-cpp's event parser on its YAML", as_time, ours.seconds, theirs.seconds, 0.25)
        bundle = ja2_items.build_bundle(self.tabard, ja2 / "Data-1.13/TableData/Items/Items.xml", self.work / "ja2")
        sizes = bundle.stat().st_size, ja2_items.build_flatbuffer(self.tabard, bundle).stat().st_size
        print_row("bundle size of 1.13's items", "the FlatBuffers file", as_size, *sizes, 0.6)

    def scale(self) -> None:
        small, large = self.project("xml"), self.project("xml", RECORDS * 10)
        for folder in small, large:
            (folder / "joins.yaml").write_text(JOIN_RULES)
        for name, file in ("1,000,000 records", "tabard.yaml"), ("the same with a self-join and an average", "joins.yaml"):
            many, few = in_turn(5, self.build(large / file), self.build(small / file))
            print_row(f"time, {name}", "100,000 records", as_time, many.seconds, few.seconds, 12)
            print_row(f"memory, {name}", "100,000 records", as_size, many.peak_bytes, few.peak_bytes, 12)

    def comparing(self) -> None:
        project = self.project("json")
        changed = shutil.copytree(project, self.work / "changed")
        subprocess.run(["sed", "-i", '0~100s/"price":[0-9]*/"price":7/', changed / "data.json"], check=True)
        ours, built = in_turn(ROUNDS, [self.tabard, "diff", project, changed], self.build(project))
        print_row("`diff` of two projects, in which 1,000 records differ", "`build`", as_time, ours.seconds, built.seconds, 2.5)
        print_row("its memory", "`build`", as_size, ours.peak_bytes, built.peak_bytes, 2.5)

    def shape(self, name: str, times: int) -> Path:
        folder = self.work / f"{name}-{times}"
        subprocess.run([sys.executable, "-B", HERE / "shapes.py", name, str(times), folder], check=True)
        return folder

    def sheets(self) -> None:
        subprocess.run(["/usr/bin/python3", "-B", HERE / "wide_sheets.py", self.work / "wide"], check=True)
        as_json, as_csv, as_workbook = in_turn(ROUNDS, *(self.build(self.work / "wide" / form) for form in ("json", "csv", "xlsx")))
        print_row("`build` from a CSV file of 800 columns and 100 rows", "the same from JSON", as_time, as_csv.seconds, as_json.seconds, 3)
        print_row("from such a workbook", "the same from JSON", as_time, as_workbook.seconds, as_json.seconds, 3)

    def shapes(self) -> None:
        for name, shape in shapes.SHAPES.items():
            commands: list[Command] = [
                self.build(folder) if shape.command == "build" else [self.tabard, shape.command, *[folder] * (2 if shape.command == "diff" else 1)]
                for folder in (self.shape(name, 10), self.shape(name, 1))
            ]
            many, few = in_turn(5, *commands, status=1)
            memory = f"{many.peak_bytes / few.peak_bytes:.1f} times the memory" + (", missed" if many.peak_bytes > 13 * few.peak_bytes else "")
            print_row(f"{shape.count * 10:,} {shape.what}: {memory}", "a tenth as many", as_time, many.seconds, few.seconds, 13)

    def variants(self) -> None:
        folders = [self.work / f"variants-{count}" for count in (200, 2)]
        for folder, count in zip(folders, (200, 2)):
            subprocess.run([sys.executable, HERE / "variants.py", str(RECORDS), str(count), folder], check=True)
        many, few = in_turn(ROUNDS, [self.tabard, "check", folders[0]], [self.tabard, "check", folders[1]])
        print_row("time, `check` with 200 variants", "2 variants", as_time, many.seconds, few.seconds, 2)
        print_row("memory, the same", "2 variants", as_size, many.peak_bytes, few.peak_bytes, 2)
        sizes = []
        for folder in folders:
            in_turn(1, self.build(folder))
            sizes.append((self.work / "weapons.tbd").stat().st_size)
        print_row("what those add to the bundle", "4 MB", as_size, sizes[0] - sizes[1], 4e6, 1)

    def balance(self) -> None:
        subprocess.run([sys.executable, HERE / "balance.py", self.work / "balance"], check=True)
        duel, duels = in_turn(ROUNDS, [self.tabard, "eval", DUEL], [self.tabard, "check", self.work / "balance/duels"])
        print_row("a duel at 2,000 hit points a side", "0.1 s", as_time, duel.seconds, 0.1, 1)
        print_row("a rule of 6,000 duels", "2 s", as_time, duels.seconds, 2, 1)
        dice: Command = [self.tabard, "check", self.shape("dice", 100), "--jobs"]
        two, one = in_turn(5, [*dice, "2"], [*dice, "1"])
        print_row("`check` of 100,000 computed dice fields, on two cores", "one core", as_time, two.seconds, one.seconds, 0.6)
        for name, folder, field, target in [
            ("`obtainable` over 100,000 items and 250,000 recipes", "web", "obtainable", 3),
            ("the same in one long chain", "chain", "obtainable", 3),
            ("`cost` over the first", "web", "cost", None),
            ("`cost`, naming a loop among them", "loop", "cost", None),
        ]:
            checks: list[Command] = [[self.tabard, "check", self.work / "balance" / folder / f"{file}.yaml"] for file in (field, "plain")]
            ours, plain = in_turn(5, *checks, status=1)
            print_row(name, "`check` without it", as_time, ours.seconds, plain.seconds, target)

    def tuning(self) -> None:
        subprocess.run([sys.executable, HERE / "tuning.py", self.work / "tuning"], check=True)
        for name, project, target in [
            ("`tune` of 1,000 prices among 100,000", "own", 1),
            ("the same, where another rule reads the mean of all", "total", 1),
            ("the same, where each is judged by the median of its 50", "peers", None),
        ]:
            (ours,) = in_turn(3, [self.tabard, "tune", self.work / "tuning" / f"{project}.yaml"])
            print_row(name, "5 s", as_time, ours.seconds, 5, target)

    def report(self) -> None:
        def visit(project: list[str | Path], *filters: str) -> tuple[float, float]:
            subprocess.run([self.tabard, "report", *project, "-o", self.work / "report.html"], capture_output=True, check=True)
            command: Command = ["/usr/bin/python3", "-B", HERE / "report_page.py", self.work / "report.html", *filters]
            figures = json.loads(subprocess.check_output(command))
            return figures["open"], max(figures["filters"], default=0)

        opening, filtering = visit([self.project("json")], "weapons", "level > 50", "sword", "12", "material.hardness > 5 price < 900")
        print_row("opening the report in Chromium", "3 s", as_time, opening, 3, 1)
        print_row("its slowest of four filters", "0.3 s", as_time, filtering, 0.3, 1)
        if not self.outside.exists():
            print(f"Skipped: the real games' reports, since {self.outside} is absent.", file=sys.stderr)
            return
        for game in "rathena", "ss14":
            opening, _ = visit([HERE.parent / "outside" / game, "--layer", self.outside / game])
            print_row(f"opening the report on {game}", "1 s", as_time, opening, 1, None)

    def editor(self) -> None:
        def type_in(project: Path, file: str, after: str, edits: int) -> dict[str, float]:
            command: Command = [sys.executable, "-B", HERE.parent / "editor/latency.py", self.tabard, project, file, after, str(edits)]
            figures: dict[str, float] = json.loads(subprocess.check_output(command))
            return figures

        for name, form, file, after in [
            ("keystroke to findings, 30,000 records in one XML file", "xml", "data.xml", 'material="'),
            ("the same in one YAML file", "yaml", "data.yaml", "material: "),
            ("the same in 3,000 files", "files", "weapons/0015000.xml", 'material="'),
        ]:
            figures = type_in(self.project(form, 30_000), file, after, 5000 if form == "xml" else 400)
            print_row(name, "50 ms", as_time, figures["median"], 0.05, 1)
            if form == "xml":
                print_row("memory after 5,000 edits of the XML file", "after 500", as_size, figures["last_bytes"], figures["early_bytes"], 1.1)
        if not self.outside.exists():
            print(f"Skipped: Space Station 14, since {self.outside} is absent.", file=sys.stderr)
            return
        game = shutil.copytree(self.outside / "ss14", self.work / "ss14")
        shutil.copytree(HERE.parent / "outside/ss14", game, dirs_exist_ok=True)
        largest = max((game / "Prototypes/Entities").rglob("*.yml"), key=os.path.getsize)
        figures = type_in(game, str(largest), "parent: ", 400)
        print_row("keystroke to findings in Space Station 14", "150 ms", as_time, figures["median"], 0.15, 1)
        print_row("its first findings", "2 s", as_time, figures["first"], 2, 1)
        print_row("its peak memory", "300 MB", as_size, figures["peak_bytes"], 300e6, 1)

    def files(self) -> None:
        many, few = in_turn(ROUNDS, self.build(self.project("files")), self.build(self.project("files", RECORDS // 10)))
        print_row("`build` from 10,000 XML files", "1,000 such files", as_time, many.seconds, few.seconds, 12)
        for pack in "mud", "ja2":
            ours, start = in_turn(ROUNDS * 3, [self.tabard, "check", HERE.parent.parent / "content" / pack], [self.tabard, "--version"])
            print_row(f"`check content/{pack}`", "`tabard --version`", as_time, ours.seconds, start.seconds, None)


def main(build: str, outside: str, *groups: str) -> None:
    print_head()
    with tempfile.TemporaryDirectory() as work:
        benchmark = Benchmark(Path(build).resolve(), Path(outside).resolve(), Path(work))
        for group in groups or ("formats", "yaml", "runtime", "scripts", "assets", "scale", "comparing", "sheets", "shapes", "variants", "balance", "tuning", "editor", "report", "files", "games"):
            getattr(benchmark, group)()


if __name__ == "__main__":
    main(*sys.argv[1:])
