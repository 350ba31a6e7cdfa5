#!/usr/bin/env python3
"""workbooks.py TABARD FOLDER: every workbook and CSV file in FOLDER must read as openpyxl and Python read it."""
import csv
import datetime
import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path

ENCODINGS = {"ansi": "gb2312", "gb2312": "gb2312", "utf8": "utf-8-sig", "big5": "utf-16"}


def read_with_tabard(tabard: str, path: Path, options: dict[str, str]) -> list[list[str]]:
    source = {"files": path.name, "header": "false", **options}
    table = {"from": source, "optional": True, "fields": {"cells": {"type": "list<optional<string>>", "from": "*"}}}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "tabard.yaml").write_text(json.dumps({"tables": {"rows": table}}, ensure_ascii=False), encoding="utf-8")
        command = [tabard, "eval", "rows", folder, "--layer", str(path.parent), "--format", "json"]
        return [row["cells"] for row in json.loads(subprocess.run(command, capture_output=True, check=True).stdout)]


def is_same(ours: str | None, theirs: object) -> bool:
    if isinstance(theirs, bool):
        return ours == str(theirs).lower()
    if isinstance(theirs, (int, float)):
        return ours is not None and math.isclose(float(ours), theirs, rel_tol=1e-14)
    if isinstance(theirs, datetime.datetime):
        return ours is not None and datetime.datetime.fromisoformat(ours) == theirs
    # An error cell is a finding, and so unknown.
    return (ours or "") == ("" if theirs is None or theirs in ("#N/A", "#REF!") else str(theirs).strip())


def compare(name: str, ours: list[list[str]], theirs: list[tuple[object, ...]]) -> int:
    filled = [row for row in theirs if any(cell is not None and str(cell).strip() for cell in row)]
    assert len(ours) == len(filled), f"{name}: {len(ours)} rows, not {len(filled)}"
    for our_row, their_row in zip(ours, filled):
        assert len(our_row) <= len(their_row), f"{name}: {our_row} is longer than {their_row}"
        for i, cell in enumerate(their_row):
            assert is_same(our_row[i] if i < len(our_row) else None, cell), f"{name}: {our_row} is not {their_row}"
    return sum(map(len, filled))


def main(tabard: str, folder: Path) -> None:
    if not folder.is_dir():
        print(f"Skipped: {folder} is absent")
        return
    import openpyxl

    cells = 0
    for path in sorted(folder.glob("*.xlsx")):
        for sheet in openpyxl.load_workbook(path, data_only=True):
            cells += compare(f"{path.name} {sheet.title}", read_with_tabard(tabard, path, {"sheet": sheet.title}), list(sheet.values))
    for path in sorted(folder.glob("*.csv")):
        encoding = ENCODINGS[path.stem.split("_")[-1]]
        with open(path, encoding=encoding, newline="") as file:
            rows = [tuple(row) for row in csv.reader(file)]
        cells += compare(path.name, read_with_tabard(tabard, path, {"encoding": encoding} if encoding == "gb2312" else {}), rows)
    assert cells > 0
    print(f"{cells} cells agree")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]).resolve())
