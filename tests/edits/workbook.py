"""workbook.py TABARD [SOFFICE]: a fixed workbook has every other cell, style, formula and part as before. With the path
of LibreOffice, that must open it too, and work its formulas out from the new values."""
import datetime
import pathlib
import subprocess
import sys
import tempfile
import zipfile

import openpyxl
from openpyxl.comments import Comment
from openpyxl.styles import Font, PatternFill
from openpyxl.worksheet.datavalidation import DataValidation

PROJECT = """tables:
  items:
    from: {files: book.xlsx, sheet: Items}
    key: id
    ignore: [twice]
    fields:
      id: string
      name: string
      price: {type: real, default: 0}
      rare: bool
      added: string
      tier: {type: int, default: 0}
      %s
rules:
  price: {for: items, require: price > 0 and price <= 100, fix: {price: "99.5"}}
  name: {for: items, require: name != "Axe", fix: {name: '"Adze & <co>"'}}
  rare: {for: items, require: rare or id != "b", fix: {rare: "true"}}
  tier: {for: items, require: tier > 0 or id != "c", fix: {tier: "3"}}
"""
CHANGED = {"B3": "Adze & <co>", "C3": 99.5, "C4": 99.5, "D4": True, "G2": "tier", "G5": 3}


def make(path):
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "Items"
    day = datetime.date(2024, 1, 31)
    sheet.append(["Spring prices"])
    sheet.merge_cells("A1:C1")
    sheet.append(["id", "name", "price", "rare", "added", "twice"])
    sheet.append(["a", "Axe", 500, False, day, "=C3*2"])
    sheet.append(["b", "Bow", None, False, day, "=C4*2"])
    sheet.append(["c", "Axe head", 7.25, True, day, "=C5*2"])
    for cell in sheet[2]:
        cell.font = Font(bold=True)
    sheet["C3"].fill = PatternFill("solid", fgColor="FFFF00")
    sheet["C3"].number_format = "0.00"
    sheet["C3"].comment = Comment("too dear", "designer")
    sheet.column_dimensions["B"].width = 30
    sheet.freeze_panes = "A3"
    sheet.add_data_validation(DataValidation(type="decimal", sqref="C3:C9"))
    book.create_sheet("Totals").append(["sum", "=SUM(Items!C3:C5)", "Axe"])
    book.save(path)


def cells(path, **options):
    book = openpyxl.load_workbook(path, **options)
    return {(sheet.title, cell.coordinate): cell for sheet in book for row in sheet for cell in row}


def style(cell):
    return repr((cell.font, cell.fill, cell.number_format, cell.border, cell.comment and cell.comment.text))


def parts(path):
    with zipfile.ZipFile(path) as archive:
        assert archive.testzip() is None
        return {name: archive.read(name) for name in archive.namelist()}


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        path = folder / "book.xlsx"
        make(path)
        old_bytes, old_cells, old_parts = path.read_bytes(), cells(path), parts(path)

        def check(more_fields, *options):
            (folder / "tabard.yaml").write_text(PROJECT % more_fields)
            return subprocess.run([sys.argv[1], "check", *options], cwd=folder, capture_output=True, encoding="utf-8")

        assert "(Items!F3), whose saved result could go stale" in check("twice: optional<real>", "--fix").stdout
        assert "# book.xlsx:Items!C3: 500 → 99.5\n" in check("", "--diff").stdout
        assert path.read_bytes() == old_bytes

        run = check("", "--fix")
        assert run.returncode == 0 and "(5 fixed)" in run.stdout, run.stdout
        new_cells, new_parts = cells(path), parts(path)
        assert list(new_parts) == list(old_parts)
        assert [name for name in new_parts if new_parts[name] != old_parts[name]] == ["xl/worksheets/sheet1.xml"]
        for (sheet, place), cell in new_cells.items():
            old = old_cells.get((sheet, place))
            expected = CHANGED.get(place) if sheet == "Items" and place in CHANGED else old and old.value
            assert cell.value == expected and type(cell.value) is type(expected), place
            # A new cell looks like another of its column.
            assert old is None or place == "C4" or style(cell) == style(old), place
        assert new_cells["Items", "G2"].font.bold and new_cells["Items", "C4"].number_format == "0.00"
        assert openpyxl.load_workbook(path, read_only=True)["Items"].max_column == 7

        for office in sys.argv[2:]:
            command = [office, "--headless", "--convert-to", "xlsx", "--outdir", "saved", "book.xlsx"]
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
            saved = cells(folder / "saved/book.xlsx", data_only=True)
            assert all(saved["Items", place].value == value for place, value in CHANGED.items())
            assert saved["Totals", "B1"].value == 206.25 and saved["Items", "F4"].value == 199
            assert saved["Items", "C3"].fill.fgColor.rgb.endswith("FFFF00") and saved["Items", "A2"].font.bold


if __name__ == "__main__":
    main()
