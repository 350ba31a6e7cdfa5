#!/usr/bin/env python3
"""Writes forms.xlsx, which holds every form of cell that is read. It is stored, not deflated, so fuzzers can edit it."""
import zipfile
from pathlib import Path

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def inline(name: str, text: str) -> str:
    return f'<c r="{name}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'


def stored(name: str, value: str, more: str = "", formula: str = "") -> str:
    return f'<c r="{name}" {more}>{f"<f>{formula}</f>" if formula else ""}<v>{value}</v></c>'


def sheet(rows: dict[int, str], merges: str = "") -> str:
    data = "".join(f'<row r="{number}">{cells}</row>' for number, cells in rows.items())
    return f"<worksheet {MAIN}><sheetData>{data}</sheetData><mergeCells>{merges}</mergeCells></worksheet>"


def relations(targets: list[tuple[str, str]]) -> str:
    items = (f'<Relationship Id="r{i}" Type="{OFFICE}/{kind}" Target="{to}"/>' for i, (kind, to) in enumerate(targets))
    return f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{"".join(items)}</Relationships>'


def header(row: int) -> str:
    return "".join(inline(f"{column}{row}", name) for column, name in zip("ABCDE", ["ID", "Group", "Price", "Added", "Sold"]))


SHEETS = {
    "Notes": sheet({1: inline("A1", "Ask before changing prices")}),
    "Stock": sheet(
        {
            1: inline("A1", "Price list"),
            3: header(3),
            4: stored("A4", "0", 't="s"') + inline("B4", "blades") + stored("C4", "95040.000000000015")
            + stored("D4", "45322", 's="1"') + stored("E4", "1", 't="b"'),
            5: stored("A5", "1", 't="s"') + stored("C5", "12", formula="3*4"),
            9: stored("A9", "club", 't="str"', '"cl"&amp;"ub"') + inline("C9", " 7 "),
        },
        '<mergeCell ref="A1:E1"/><mergeCell ref="B4:B5"/>',
    ),
    "Broken": sheet({1: header(1), 2: inline("A2", "a") + stored("C2", "#REF!", 't="e"'), 3: inline("A3", "b") + stored("C3", "", formula="1+1")}),
}
PARTS = {
    "_rels/.rels": relations([("officeDocument", "xl/workbook.xml")]),
    "xl/workbook.xml": f'<workbook {MAIN} xmlns:r="{OFFICE}"><sheets>'
    + "".join(f'<sheet name="{name}" sheetId="{i + 1}" r:id="r{i}"/>' for i, name in enumerate(SHEETS))
    + "</sheets></workbook>",
    "xl/_rels/workbook.xml.rels": relations(
        [("worksheet", f"/xl/{name}.xml") for name in SHEETS] + [("sharedStrings", "strings.xml"), ("styles", "styles.xml")]
    ),
    "xl/strings.xml": f"<sst {MAIN}><si><t>axe</t></si><si><r><t>long</t></r><r><t>_x0020_sword</t></r><rPh><t>x</t></rPh></si></sst>",
    "xl/styles.xml": f'<styleSheet {MAIN}><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
    **{f"xl/{name}.xml": text for name, text in SHEETS.items()},
}

with zipfile.ZipFile(Path(__file__).with_name("forms.xlsx"), "w") as archive:
    for part, content in PARTS.items():
        archive.writestr(zipfile.ZipInfo(part), content)
