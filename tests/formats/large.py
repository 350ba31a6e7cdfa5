"""large.py TABARD: a table large enough for every fast path comes back from its bundle whole, from each format.

Its files are read in pieces, its workbook a few rows at a time, its short texts are shared, and its columns are filled
by several tasks.
"""
import csv
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import openpyxl

FIELDS = {"id": "string", "icon": "optional<string>", "count": "optional<int>", "weight": "real", "note": "string"}
rng = random.Random(1)
RECORDS = [{
    "id": f"k{i}",
    "icon": rng.choice([None, f"icon{rng.randrange(30000)}", f"épée{rng.randrange(9)}"]),
    "count": rng.choice([None, rng.randint(-9, 10 ** 9)]),
    "weight": rng.randrange(4000) / 8,
    # A few have what the plain parsers give up on, and what could pass for the end of a row.
    "note": 'say "</row>"\\' if i % 5000 == 4999 else "word " * rng.randrange(9) + "end",
} for i in range(20000)]


def write_json(path):
    path.write_text(json.dumps(RECORDS, ensure_ascii=False), encoding="utf-8")


def write_yaml(path):
    entries = ([f"{name}: {json.dumps(value, ensure_ascii=False)}\n" for name, value in one.items()] for one in RECORDS)
    path.write_text("".join("- " + "  ".join(lines) for lines in entries), encoding="utf-8")


def write_csv(path):
    with open(path, "w", newline="", encoding="utf-8") as out:
        csv.writer(out).writerows([FIELDS, *(one.values() for one in RECORDS)])


def write_xlsx(path):
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("t")
    for cells in [FIELDS, *(one.values() for one in RECORDS)]:
        sheet.append(list(cells))
    book.save(path)


for form, write in ("json", write_json), ("yaml", write_yaml), ("csv", write_csv), ("xlsx", write_xlsx):
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        write(work / f"t.{form}")
        table = {"from": f"t.{form}", "key": "id", "fields": FIELDS}
        (work / "tabard.yaml").write_text(json.dumps({"tables": {"t": table}}))
        for jobs in "1", "3":
            subprocess.run([sys.argv[1], "build", work, "-o", work / "t.tbd", "--jobs", jobs, "--quiet"], check=True)
            dumped = json.loads(subprocess.check_output([sys.argv[1], "dump", work / "t.tbd"]))["t"]
            for read, written in zip(dumped, RECORDS, strict=True):
                assert read == written, (form, jobs, read, written)
