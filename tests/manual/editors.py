#!/usr/bin/env python3
"""editors.py TABARD: the editors' JSON Schema takes every project file that we have, and offers just what tabard takes.

tests/unit/manual_test.cpp holds its keys against the compiler's own lists.
"""
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from jsonschema import Draft7Validator
from ruamel.yaml import YAML

ROOT = Path(__file__).resolve().parent.parent.parent
schema = json.loads((ROOT / "schemas/tabard.schema.json").read_text())
Draft7Validator.check_schema(schema)
validator = Draft7Validator(schema)
load = YAML(typ="safe", pure=True).load

files = [*ROOT.glob("schemas/*/*.yaml"), *(path for top in ("content", "samples", "tests") for path in (ROOT / top).rglob("tabard.yaml"))]
assert len(files) > 30
for path in files:
    errors = [f"{'/'.join(map(str, error.path))}: {error.message[:200]}" for error in validator.iter_errors(load(path))]
    assert not errors, f"{path}: {errors}"

TABLE = "tables: {t: {from: t.csv, fields: {n: int}, %s}}"
# For each key with a fixed set of values, a project with a wrong one. tabard's message lists the right ones.
WRONG = {
    ("table", "unknown"): TABLE % "unknown: qqqq",
    ("table", "missing"): TABLE % "missing: qqqq",
    ("table", "duplicates"): TABLE % "duplicates: qqqq",
    ("table", "patch"): TABLE % "patch: qqqq",
    ("table", "ignore_case"): TABLE % "ignore_case: [qqqq]",
    ("table", "other_variants"): TABLE % "by: type, variants: {a: {}}, other_variants: qqqq",
    ("inherit", "wins"): TABLE % "key: n, inherit: {from: parent, wins: qqqq}",
    ("source", "format"): "tables: {t: {from: {files: t, format: qqqq}, fields: {}}}",
    ("source", "decimal"): "tables: {t: {from: {files: t, decimal: qqqq}, fields: {}}}",
    ("field", "merge"): "tables: {t: {from: t, fields: {n: {type: list<int>, merge: qqqq}}}}",
    ("rule", "severity"): "rules: {r: {require: true, severity: qqqq}}",
    ("chart", "kind"): "charts: {c: {kind: qqqq}}",
    ("chart", "log"): "charts: {c: {kind: line, x: 1, y: 1, log: qqqq}}",
}
with tempfile.TemporaryDirectory() as work:
    for (place, key), text in WRONG.items():
        assert not validator.is_valid(load(text)), text
        Path(work, "tabard.yaml").write_text(text)
        report = subprocess.run([sys.argv[1], "check", work, "--format", "json"], capture_output=True, text=True)
        taken = re.findall("`(.*?)`", json.loads(report.stdout)["findings"][0]["help"])
        offered = schema["definitions"][place]["properties"][key]
        assert set(offered.get("anyOf", [offered])[0]["enum"]) == set(taken), (key, taken)
print(f"{len(files)} project files are valid, and {len(WRONG)} lists of choices agree")
