"""wide_sheets.py DIR: the same table of 800 columns as the projects DIR/{json,csv,xlsx}."""
import csv
import json
import sys
from pathlib import Path

import openpyxl  # type: ignore[import]

NAMES = ["id", *(f"stat_{i}" for i in range(800))]
ROWS: list[list[object]] = [[f"k{row}", *(row * column % 97 for column in range(800))] for row in range(100)]


def folder_for(form: str) -> Path:
    folder = Path(sys.argv[1]) / form
    folder.mkdir(parents=True)
    table = {"from": f"t.{form}", "key": "id", "fields": dict.fromkeys(NAMES, "int") | {"id": "string"}}
    (folder / "tabard.yaml").write_text(json.dumps({"tables": {"t": table}}))
    return folder


(folder_for("json") / "t.json").write_text(json.dumps([dict(zip(NAMES, row)) for row in ROWS]))
with open(folder_for("csv") / "t.csv", "w", newline="") as out:
    csv.writer(out).writerows([NAMES, *ROWS])
book = openpyxl.Workbook(write_only=True)
sheet = book.create_sheet("t")
for cells in [NAMES, *ROWS]:
    sheet.append(cells)
book.save(folder_for("xlsx") / "t.xlsx")
