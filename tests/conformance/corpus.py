"""corpus.py TABARD FOLDER: writes the bundles that every runtime must read or refuse, and cases.json.

A case is a reader's name, a bundle, and either the content or a refusal's kind with words of its message. lookups.txt
has the answers to each runtime's lookups in shop.tbd and reloaded.tbd.
"""
import json
import random
import shutil
import struct
import subprocess
import sys
import zlib
from pathlib import Path

from versions import Version, write_project

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
ODD_NAMES = ["Class", "equip-1hand", "equip_1hand", "1st", "剣", "NULL", "row", "ToString", "OddRecord", 'a"b\\', "??/",
             "__proto__", "constructor", "end", "key", "defined", "check", "verify", "PI", "OPAQUE", "TEXT",
             "near", "n"]


def run(*command, folder):
    done = subprocess.run([str(word) for word in command], cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, f"{command[:6]}: {done.returncode}\n{done.stdout[-3000:]}{done.stderr[-3000:]}"
    return done.stdout


def odd_project(folder):
    fields = {name: {"type": "content", "from": "v", "doc": name} for name in ["class", *ODD_NAMES]}
    tables = {"odd": {"from": "data.json", "doc": "ends */ in \\", "fields": fields},
              "TryOpen": {"from": "data.json", "fields": {}}, "ensure": {"from": "data.json", "fields": {"v": "PI"}}}
    schema = {"enums": {"content": ODD_NAMES + ["unrecognised"], "PI": ["x"]}, "tables": tables}
    return write_project(folder, schema, {"odd": [{"v": "剣"}], "TryOpen": [{}], "ensure": [{"v": "x"}]})


def refusals(good):
    def sealed(at, patch):
        changed = good[:at] + patch + good[at + len(patch):]
        return changed[:8] + struct.pack("<I", zlib.crc32(changed[12:])) + changed[12:]

    return [("foreign", b"GIF89a, or anything else of some length"), ("truncated", b""), ("truncated", good[:-1]),
            ("damaged", good + b"x"), ("damaged", good[:-1] + b"?"), ("newer", sealed(12, b"\2")),
            ("newer", sealed(16, b"\1")), ("damaged", sealed(12, b"\0")), ("damaged", sealed(20, b"\xff\xff"))]


def write_corpus(tabard, work):
    """Returns the readers' projects by name, and the cases."""
    paths = [*sorted((ROOT / "content").iterdir()), ROOT / "tests/every-type", ROOT / "tests/every-shape",
             ROOT / "samples/armoury", HERE / "shop", HERE / "shop/defaults.yaml", odd_project(work / "odd")]
    readers = {path.stem.replace("-", "_"): path for path in paths}
    rng = random.Random(5)
    versions = {f"version{i}": Version(rng) for i in range(12)}
    readers |= {name: version.write(work / name) for name, version in versions.items()}
    (work / "newer").mkdir()
    (work / "newer/items.xml").write_text('<items><scroll id="map" name="Map" price="5" lines="2"/></items>')
    (work / "newer/tabard.yaml").write_text(json.dumps({
        "use": [str(readers["armoury"] / "tabard.yaml")], "layers": [str(readers["armoury"]), "."],
        "tables": {"items": {"variants": {"scroll": {"fields": {"lines": "u8"}}}}}}))
    for name, project in (readers | {"reloaded": HERE / "shop/reloaded.yaml", "newer_armoury": "newer"}).items():
        run(tabard, "build", project, "-o", f"{name}.tbd", "--embed-assets", folder=work)
    run(tabard, "build", readers["shop"], "-o", "compressed.tbd", "--compress", folder=work)
    shutil.copy(ROOT / "tests/frozen/1/content.tbd", work / "released.tbd")

    def dump(name):
        return json.loads(run(tabard, "dump", f"{name}.tbd", folder=work))

    cases = [[name, name, dump(name)] for name in readers if name not in versions]
    cases += [["defaults", "shop", dump("defaults")], ["shop", "defaults", dump("shop")],
              ["defaults", "reloaded", ["incompatible", "monsters.weapon is missing"]],
              ["shop", "compressed", ["compressed", ""]], ["released", "released", dump("released")]]
    for reader, version in versions.items():
        for writer, other in versions.items():
            read = version.read(other)
            cases.append([reader, writer, ["incompatible", read] if isinstance(read, str) else read])
    for i, (kind, damaged) in enumerate(refusals((work / "shop.tbd").read_bytes())):
        (work / f"refused{i}.tbd").write_bytes(damaged)
        cases.append(["shop", f"refused{i}", [kind, ""]])
    (work / "cases.json").write_text(json.dumps(cases))
    (work / "cases.txt").write_text("".join(f"{reader} {bundle}.tbd\n" for reader, bundle, _ in cases))
    shutil.copy(HERE / "lookups.txt", work)
    return readers | {"released": ROOT / "tests/frozen/1/project"}, cases


if __name__ == "__main__":
    Path(sys.argv[2]).mkdir()
    write_corpus(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
