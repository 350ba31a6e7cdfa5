"""The same records in any mixture of a sheet's layouts, as CSV or a workbook."""
import csv
from itertools import zip_longest

import openpyxl

WORDS = ["coin", "gem", "two words", "剣", 'a "b"', "x.y"]


def draw(generator, number):
    sort = generator.choice(["chest", "urn"])
    drops = [{"item": generator.choice(WORDS), "count": generator.randrange(1, 50)}
             for _ in range(generator.randint(0, 3))]
    own = {"lock": generator.randrange(9)} if sort == "chest" else {}
    size = {"width": generator.randrange(9), "height": generator.randrange(9)}
    return {"sort": sort, "id": f"k{number}", "size": size, "drops": drops, sort: own}


def lay_out_drops(layout, drops):
    """The field's options, its columns' paths, and a record's rows."""
    pairs = [[drop["item"], drop["count"]] for drop in drops]
    if layout == "split":
        return {"split": ["|", ":"]}, [["drops"]], [["|".join(f"{item}:{count}" for item, count in pairs)]]
    if layout == "continued":
        return {}, [["drops", "item"], ["drops", "count"]], pairs or [[None, None]]
    # A gap after the first.
    cells = [cell for pair in (pairs[:1] + [[None, None]] + pairs[1:] + [[None, None]] * 3)[:4] for cell in pair]
    if layout == "repeated":
        return {}, [["drops", "item"], ["drops", "count"]] * 4, [cells]
    names = [[f"{name}{number}"] for number in (1, 2, 9, 10) for name in ("Item", "Count ")]
    return {"numbered": {"item": "Item#", "count": "Count#"}}, names, [cells]


def header_rows(paths, is_joined):
    if not is_joined:
        return [[".".join(path) for path in paths]]
    upper = [None if i > 0 and paths[i - 1][0] == path[0] else path[0] for i, path in enumerate(paths)]
    return [upper, [path[1] if len(path) > 1 else None for path in paths]]


def write(generator, folder):
    records = [draw(generator, number) for number in range(generator.randint(1, 5))]
    layout = generator.choice(["split", "continued", "repeated", "numbered"])
    is_joined = layout == "repeated" or generator.random() < 0.5
    options, paths, _ = lay_out_drops(layout, [])
    paths = [["id"], ["sort"], ["size", "width"], ["size", "height"], ["lock"], *paths]
    rows = header_rows(paths, is_joined)
    source = {"files": "data.*", "skip": generator.randint(0, 2), "continued": layout == "continued",
              "transpose": generator.random() < 0.5, **({"header": [1, 2]} if is_joined else {})}
    rows += [["a remark"] * len(paths)] * source["skip"]
    for record in records:
        first = [record["id"], record["sort"], *record["size"].values(), record[record["sort"]].get("lock")]
        for i, cells in enumerate(lay_out_drops(layout, record["drops"])[2]):
            rows.append((first if i == 0 else [None] * len(first)) + cells)
    if source["transpose"]:
        rows = [list(column) for column in zip_longest(*rows)]

    if generator.random() < 0.5:
        with open(folder / "data.csv", "w", newline="", encoding="utf-8") as file:
            csv.writer(file, delimiter=generator.choice(",;\t")).writerows(rows)
    else:
        workbook = openpyxl.Workbook()
        for row in rows:
            workbook.active.append(row)
        workbook.save(folder / "data.xlsx")
    types = {"size": {"fields": {"width": "u8", "height": "u8"}}, "drop": {"fields": {"item": "string", "count": "u8"}}}
    things = {"from": source, "key": "id", "by": "sort", "variants": {"chest": {"fields": {"lock": "u8"}}, "urn": {}},
              "fields": {"id": "string", "size": "size", "drops": {"type": "list<drop>", **options}}}
    return {"types": types, "tables": {"things": things}}, records
