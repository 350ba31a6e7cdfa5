#!/usr/bin/env python3
"""shapes.py SHAPE TIMES DIR: a project with many of one thing, at so many times its smaller size."""
import json
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

Files = dict[str, object]
FAILS = {"r": {"for": "t", "require": "p < 0"}}


@dataclass
class Shape:
    what: str
    count: int
    files: Callable[[int], Files]
    command: str = "check"


def sheet(header: str, rows: Iterable[str]) -> str:
    return header + "\n" + "".join(row + "\n" for row in rows)


def ones(count: int) -> str:
    return sheet("id,p", (f"k{i},1" for i in range(count)))


def table(kind: object = "int", source: object = "t.csv", **more: object) -> Files:
    return {"from": source, "key": "id", "fields": {"id": "string", "p": kind}, **more}


def project(one: Files, **more: object) -> Files:
    whole: Files = {"tables": {"t": one}}
    return {"tabard.yaml": whole | more}


def merged(kind: object, item: Callable[[int], object]) -> Callable[[int], Files]:
    types = {"item": {"fields": {"name": "string"}}}
    return lambda n: project(table(kind, "t.json", duplicates="merge"), types=types) | {
        "t.json": [{"id": f"k{i % 5}", "p": item(i)} for i in range(n)]}


def wide(columns: int, files: int = 1, rows: int = 40) -> Files:
    names = [f"stat_{i}" for i in range(columns)]
    fields = {"id": "string"} | dict.fromkeys(names, "int")
    return project({"from": "d/*", "key": "id", "fields": fields}) | {
        f"d/{file}.csv": sheet(",".join(["id", *names]), (f"k{file}_{row}" + ",7" * columns for row in range(rows)))
        for file in range(files)}


def weapons(count: int) -> Files:
    names = [f"c{i}" for i in range(10)]
    fields = {"id": "string", "n": "string", "w": "real"} | dict.fromkeys(names, "int")
    rows = (f"k{r},Weapon number {r},{r % 100 / 4}," + ",".join(str(r * (i + 3) % 997) for i in range(10))
            for r in range(count))
    return project({"from": "t.csv", "key": "id", "fields": fields}) | {"t.csv": sheet(",".join(fields), rows)}


def lookups(count: int) -> Files:
    tables = {"t": table(), "s": table("map<string>", "s.json")}
    return {"tabard.yaml": {"tables": tables, "rules": {"r": {"for": "t", "require": "s['en'].p[id] != null"}}},
            "t.csv": ones(count), "s.json": [{"id": "en", "p": {f"k{i}": "x" for i in range(count)}}]}


def dominance(count: int) -> Files:
    """Each is a little dearer and a little stronger than the last, so that none beats another."""
    fields = {"id": "string", "price": "int", "power": "real", "delay": "int"}
    rival = "first(a for a in t if a.price < price and a.power >= power and a.delay <= delay)"
    ranks = (i * 7919 % count for i in range(count))
    rules = {"r": {"for": "t", "require": f"{rival} == null"}}
    return project({"from": "t.csv", "key": "id", "fields": fields}, rules=rules) | {
        "t.csv": sheet(",".join(fields), (f"k{i},{i},{i / 4},{i * 31 % 7}" for i in ranks))}


def variants(count: int) -> Files:
    sorts = {f"sort{i}": {"fields": {f"a{i}": "int"}} for i in range(count)}
    return project(table("effect", "t.json"), types={"effect": {"by": "kind", "variants": sorts}}) | {
        "t.json": [{"id": f"k{i}", "p": {"kind": f"sort{i % count}", f"a{i % count}": i}} for i in range(count * 5)]}


def languages(count: int) -> Files:
    keys = [f"item.name{i}" for i in range(200)]
    names = ["en", *(f"x{chr(97 + i % 26)}_{i}" for i in range(count))]
    source = {"files": "*.json", "records": "*"}
    fields = {"language": {"type": "string", "from": "$stem"}, "id": {"type": "string", "from": "$key"},
              "text": {"type": "string", "from": "."}}
    rule = {"for": "t", "require": "t['en', id] != null and count(o for o in t if o.id == id) > 1"}
    return project({"from": source, "key": ["language", "id"], "fields": fields}, rules={"r": rule}) | {
        f"{name}.json": dict.fromkeys(keys, "text") for name in names}


SHAPES = {
    "appended": Shape("rows merged with `append`", 20_000, merged(
        {"type": "list<string>", "merge": "append"}, lambda i: [f"i{i}"])),
    "merged-maps": Shape("rows merged into maps", 10_000, merged("map<int>", lambda i: {f"i{i}": i})),
    "merged-items": Shape("rows merged into keyed lists", 10_000, merged(
        {"type": "list<item>", "key": "name"}, lambda i: [{"name": f"i{i}"}])),
    "compared": Shape("records in `diff`", 20_000, weapons, "diff"),
    "file-waivers": Shape("waivers of files", 200, lambda n: project(
        table(source="d/*.csv"), rules=FAILS,
        waivers=[{"rule": "r", "file": f"d/{i}.csv", "reason": "x"} for i in range(n)]) | {
            f"d/{i}.csv": sheet("id,p", (f"k{i}_{j},1" for j in range(10))) for i in range(n)}),
    "key-waivers": Shape("waivers of keys", 1000, lambda n: project(
        table(), rules=FAILS, waivers=[{"rule": "r", "key": f"k{i}", "reason": "x"} for i in range(n)]) | {
            "t.csv": ones(n)}),
    "comment-waivers": Shape("waivers in comments", 5000, lambda n: project(table(), rules=FAILS) | {
        "t.csv": sheet("id,p", (f"# tabard: allow r -- old\nk{i},1" for i in range(n)))}),
    "missing-assets": Shape("missing assets", 1000, lambda n: project(table("asset")) | {
        "t.csv": sheet("id,p", (f"k{i},d/item_icon_{i}.png" for i in range(n)))} | {
            f"d/item_icon_{i}.dds": "" for i in range(n)}),
    "bad-members": Shape("misspelt members", 5000, lambda n: project(
        table("e"), enums={"e": [f"SOUND_EFFECT_{i}" for i in range(n // 10)]}) | {
            "t.csv": sheet("id,p", (f"k{i},SOUND_EFECT_{i // 10}" for i in range(n)))}),
    "members": Shape("members of an enum", 1000, lambda n: project(
        table("e"), enums={"e": [f"SOUND_{i}" for i in range(n)]}) | {
            "t.csv": sheet("id,p", (f"k{i},SOUND_{i // 10}" for i in range(n * 10)))}, "build"),
    "lookups": Shape("map entries that are looked up", 10_000, lookups),
    "columns": Shape("columns", 400, wide, "build"),
    "dotted-columns": Shape("columns whose names are paths", 300, lambda n: project(table("map<map<int>>")) | {
        "t.csv": sheet("id," + ",".join(f"p.g{i}.a" for i in range(n)), (f"k{i}" + ",1" * n for i in range(30)))}),
    "wide-files": Shape("files of 200 columns", 10, lambda n: wide(200, n)),
    "tables": Shape("tables", 200, lambda n: {
        "tabard.yaml": {"tables": {f"t{i}": table(f"ref<t{i // 2}>", f"t{i}.csv") for i in range(n)}}} | {
            f"t{i}.csv": sheet("id,p", (f"k{j},k0" for j in range(10))) for i in range(n)}, "build"),
    "computed": Shape("computed fields", 200, lambda n: project(table() | {
        "fields": {"id": "string", "p": "int"} | {f"f{i}": {"value": f"p + {i}"} for i in range(n)}}) | {
            "t.csv": ones(100)}, "build"),
    "variants": Shape("variants", 200, variants, "build"),
    "ancestors": Shape("generations of parents", 5000, lambda n: project(table(inherit="parent")) | {
        "t.csv": sheet("id,parent,p", ["k0,,1", *(f"k{i + 1},k{i}," for i in range(n))])}),
    "parents": Shape("parents of one record", 1000, lambda n: project(table("map<int>", "t.json", inherit="of")) | {
        "t.json": [{"id": "child", "of": [f"k{i}" for i in range(n)]},
                   *({"id": f"k{i}", "p": {f"a{i}": 1}} for i in range(n))]}),
    "layers": Shape("layers", 100, lambda n: project(table(), layers=[f"l{i}" for i in range(n)]) | {
        f"l{i}/t.csv": ones(100) for i in range(n)}),
    "folders": Shape("folders", 500, lambda n: project(table(source="**/*.csv")) | {
        f"d{i}/t.csv": f"id,p\nk{i},1\n" for i in range(n)} | {f"d{i}/other.json": "{}" for i in range(n)}),
    "rules": Shape("rules", 300, lambda n: project(
        table(), rules={f"r{i}": {"for": "t", "require": f"p != 1 or id != 'k{i % 100}'"} for i in range(n)}) | {
            "t.csv": ones(100)}),
    "findings": Shape("findings", 10_000, lambda n: project(table(), rules=FAILS) | {"t.csv": ones(n)}),
    "broken-references": Shape("broken references", 5000, lambda n: project(table("ref<t>")) | {
        "t.csv": sheet("id,p", (f"k{i},x{i}" for i in range(n)))}),
    "unknown-names": Shape("unknown names", 2000, lambda n: project(table(source="t.json")) | {
        "t.json": [{"id": f"k{i}", "p": 1, f"name{i}": 1} for i in range(n)]}),
    "dice": Shape("computed dice", 1000, lambda n: project(table("dice") | {
        "fields": {"id": "string", "p": "dice", "odds": {"value": "chance(p + p > 150)"}}}) | {
            "t.csv": sheet("id,p", (f"k{i},{i % 7 + 4}d{i % 19 + 8}+{i // 133}" for i in range(n)))}),
    "languages": Shape("languages", 30, languages),
    "dominance": Shape("records in a rule of dominance", 3000, dominance),
}


def write(files: Files, folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content if isinstance(content, str) else json.dumps(content, indent=1))


if __name__ == "__main__":
    shape = SHAPES[sys.argv[1]]
    write(shape.files(shape.count * int(sys.argv[2])), Path(sys.argv[3]))
