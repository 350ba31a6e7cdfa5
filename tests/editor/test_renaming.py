"""test_renaming.py TABARD [FACTOR]: a rename must give the project that would have been written with the new name."""
import json
import random
from xml.sax.saxutils import escape, quoteattr

import openpyxl
from editing import ROUNDS_FACTOR, Editing, main

PROJECT = """layers: [base, mod]
types:
  effect: {by: type, variants: {drop: {fields: {item: ref<items>}}, none: {}}}
tables:
  items:
    from: "items.*"
    key: id
    inherit: parent
    fields:
      id: string
      note: optional<string>
      level: {type: int, default: 1}
      needs: optional<ref<items>>
      parts: list<ref<items>>
      effect: optional<effect>
  prices: {from: prices.csv, key: item, fields: {item: ref<items>, price: int}}
  shops: {from: shops.yaml, fields: {sells: ref<prices>, stock: {type: map<int>, keys: ref<items>}}}
params: {first: {type: ref<items>, default: FIRST}}
rules:
  low: {for: items, require: level < 5}
  there:
    require: |
      items[SECOND].level > 0 and count(i for i in items if i.id == SECOND or i.needs in [FIRST]) > 0
waivers: WAIVERS
"""
NEW_NAMES = ["maul", "war axe", "a&b", "é𝄞", "it's", "x,y", "#7", "null", 'q"q']


def write_items(items, form):
    if form == "json":
        return json.dumps(items, indent=1, ensure_ascii=False)
    if form == "yaml":
        return "".join(f"- {json.dumps(item, ensure_ascii=False)}\n" for item in items)

    def element(name, value):
        if isinstance(value, dict):
            return f"<{name} {' '.join(f'{key}={quoteattr(one)}' for key, one in value.items())}/>"
        values = value if isinstance(value, list) else [value]
        return "".join(f"<{name}>{escape(str(one))}</{name}>" for one in values)

    return "<all>\n" + "".join(f"<item>{''.join(element(*one) for one in item.items())}</item>\n"
                               for item in items) + "</all>\n"


def make_project(seed, names):
    """The same for a seed, whatever the names. A note has the text of a key, and names nothing."""
    dice = random.Random(seed)
    items, patches = [], []
    for number, name in enumerate(names):
        item = {"id": name, "note": f"key{dice.randrange(len(names))}", "level": dice.choice([1, 2, 9]),
                "needs": dice.choice(names), "parts": dice.sample(names, 2),
                "effect": {"type": "drop", "item": dice.choice(names)}}
        if number > 0 and dice.random() < 0.5:
            item["parent"] = dice.choice(names[:number])
            del item["needs"], item["effect"]["type"]
        items.append(item)
        if dice.random() < 0.4:
            patches.append({"id": name, "needs": dice.choice(names)})
    waivers = [{"rule": "low", "key": item["id"], "reason": "key0"} for item in items if item["level"] == 9]
    shops = [{"sells": dice.choice(names), "stock": {dice.choice(names): 1}} for _ in range(3)]
    forms = [dice.choice(["json", "yaml", "xml"]) for _ in range(2)]
    project = PROJECT.replace("FIRST", json.dumps(names[0], ensure_ascii=False))
    project = project.replace("SECOND", json.dumps(names[1], ensure_ascii=False))
    cells = [name if name.isalnum() else '"' + name.replace('"', '""') + '"' for name in names]
    return {"tabard.yaml": project.replace("WAIVERS", json.dumps(waivers, ensure_ascii=False)),
            f"base/items.{forms[0]}": write_items(items, forms[0]),
            f"mod/items.{forms[1]}": write_items(patches, forms[1]),
            "base/prices.csv": "item,price\n" + "".join(f"{cell},1\n" for cell in cells),
            "base/shops.yaml": write_items(shops, "yaml")}


class Renaming(Editing):
    def rename(self, name, marked, new):
        return self.client.answer(self.client.start("textDocument/rename", self.at(name, marked) | {"newName": new}))

    def bundle(self):
        self.assertIn("Wrote", self.run_tabard("build", "-o", "out.tbd"))
        return self.run_tabard("dump", "out.tbd")

    def test_random_projects(self):
        for seed in range(30 * ROUNDS_FACTOR):
            with self.subTest(seed):
                dice = random.Random(seed)
                names = [f"key{n}" for n in range(dice.choice([3, 12]))]
                old, new = dice.choice(names), dice.choice(NEW_NAMES)
                self.begin(make_project(seed, names))
                self.client.apply(self.rename("base/prices.csv", f"\n|{old},", new)["result"])
                self.assertEqual(self.findings(), [])
                self.save()
                renamed = self.bundle()
                wanted = make_project(seed, [new if name == old else name for name in names])
                for name, text in wanted.items():
                    self.assertEqual(self.text(name).count(old), text.count(old), name)
                self.write(wanted)
                self.assertEqual(renamed, self.bundle())
                self.client.stop()

    def test_other_ways_to_name_a_record(self):
        self.begin({"tabard.yaml": """tables:
  things:
    from: a.xml
    key: id
    inherit: {from: ParentName, by: Name}
    ignore_case: [keys]
    fields:
      id: string
      number: {type: optional<int>, unique: true}
      like: optional<ref<things.number>>
      uses: {type: list<ref<things>>, split: ";", extract: "(?:game:)?(.*)"}
      cost: {type: map<int>, keys: ref<things>}
""", "a.xml": """<all><t Name="wood" id="wood" number="16"/>
<t ParentName="wood" id="b" number="2" like="0x10" uses="b;game:WOOD"><cost><wood>1</wood></cost></t></all>"""})
        prepared = self.client.ask("textDocument/prepareRename", self.at("a.xml", "game:W|OOD"))
        self.assertEqual((prepared["placeholder"], prepared["range"]["start"]["character"]), ("WOOD", 64))
        for marked, new in ('id="w|ood"', "oak"), ('ParentName="|wood"', "Base"), ("0x|10", "7"):
            self.client.apply(self.rename("a.xml", marked, new)["result"])
        self.assertEqual(self.text("a.xml"), """<all><t Name="Base" id="oak" number="7"/>
<t ParentName="Base" id="b" number="2" like="7" uses="b;game:oak"><cost><oak>1</oak></cost></t></all>""")

    def test_the_baseline_follows(self):
        project = "tables: {t: {from: a.yaml, key: id, fields: {id: string, level: int}}}\n"
        self.begin({"tabard.yaml": project, "a.yaml": "- {id: axe}\n"})
        self.run_tabard("check", "--write-baseline", "known.json")
        self.write({"tabard.yaml": project + "baseline: known.json\n"})
        self.client.apply(self.rename("a.yaml", "|axe", "maul")["result"])
        self.assertEqual(self.findings(), [])

    def test_refusals(self):
        self.begin({"tabard.yaml": """tables:
  t: {from: a.yaml, key: id, fields: {id: {type: string, pattern: "[a-z,]+"}, file: optional<ref<files>>}}
  uses: {from: [uses.xlsx, uses.yaml], fields: {of: optional<ref<t>>, pair: optional<ref<pairs>>}}
  files: {from: {files: "*.json", records: .}, key: id, fields: {id: {type: string, from: $file}}}
  pairs: {from: pairs.csv, key: [of, level], fields: {of: ref<t>, level: int}}
""", "a.yaml": "- {id: axe, file: one}\n- {id: bow}\n- {id: club}\n- {id: dart}\n", "one.json": "{}",
                    "pairs.csv": "of,level\nclub,1\n", "uses.yaml": '- pair: "club,1"\n'})
        book = openpyxl.Workbook()
        for row in ["of"], ["axe"]:
            book.active.append(row)
        book.save(self.root / "uses.xlsx")
        for name, marked, new, reason in [
            ("a.yaml", "|axe", "maul", "uses.xlsx:Sheet!A2, in a workbook"),
            ("a.yaml", "|one", "two", "one.json:1:1, by the file's name"),
            ("a.yaml", "|bow", "axe", "`t` already has `axe`, at a.yaml:1:3"),
            ("a.yaml", "|bow", "B0W", "`id` is `B0W`"),
            ("a.yaml", "|bow", "", "a name is one line"),
            ("a.yaml", "|club", "maul", "uses.yaml:1:9: `pairs` has no record `club,1`"),
            ("uses.yaml", "|club", "maul", "a key of several fields"),
            ("a.yaml", "fi|le", "maul", "only a record's key"),
        ]:
            self.assertIn(reason, self.rename(name, marked, new)["error"]["message"])
        self.type("uses.yaml", "- of: bow\n- [")
        self.assertIn("`uses.yaml` cannot be read whole", self.rename("a.yaml", "|bow", "maul")["error"]["message"])
        self.assertIn("result", self.rename("a.yaml", "|dart", "maul"))
        self.assertEqual(self.findings(), ["uses.yaml:2:syntax/yaml"])


if __name__ == "__main__":
    main()
