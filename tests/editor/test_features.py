"""test_features.py TABARD: completion, navigation, hover, hints and quick fixes, in each format."""
import re
from pathlib import Path

from client import text_in
from editing import Editing, main

PROJECT = """layers: [base, mod]
params: {limit: {default: 12, doc: The most damage.}}
enums:
  rarity: {common: {value: 0, doc: Found anywhere.}, rare: 1}
flags: {trait: [sharp, heavy]}
types:
  effect:
    by: type
    variants:
      heal: {doc: Gives health back., fields: {amount: dice}}
      summon: {fields: {weapon: ref<weapons>}}
functions:
  blow: {doc: The mean of a hit., args: {w: weapons}, value: mean(w.damage)}
tables:
  materials:
    doc: What weapons are made of.
    from: materials.csv
    key: id
    fields: {id: string, hardness: {type: u8, doc: How hard it is.}}
  weapons:
    from: ["*.{xml,yml,json,json5,toml,ini,tres}", weapons.csv]
    key: id
    inherit: parent
    abstract: abstract
    fields:
      id: string
      damage: {type: dice, default: 1d4, doc: What a hit does.}
      price: {type: int, min: 0, default: 10}
      material: optional<ref<materials>>
      rarity: {type: rarity, default: common}
      traits: {type: trait, split: " "}
      icon: {type: optional<asset>, root: icons}
      cost: {type: map<int>, keys: ref<materials>}
      effects: list<effect>
      speed: {type: optional<int>, from: "stat[key=speed]/value", doc: How fast it swings.}
      power: {value: blow(self) * 2, doc: Twice the mean.}
rules:
  too-strong: {for: weapons, require: mean(damage) <= limit, at: damage}
  too-dear: {for: weapons, severity: warning, require: price <= 100, at: price, fix: {price: 99}}
"""
FILES = {
    "tabard.yaml": PROJECT,
    "base/materials.csv": "id,hardness\niron,5\nwood,1\n",
    "base/icons/axe.png": "", "base/icons/big/maul.png": "", "mod/icons/bow.png": "",
    "base/a.xml": """<weapons>
  <weapon id="blade" abstract="true" material="iron"/>
  <weapon id="axe" parent="blade" damage="2d6" rarity="common" icon="axe.png">
    <cost><wood>2</wood></cost>
  </weapon>
</weapons>
""",
    "base/b.yml": "- id: wand\n  effects:\n    - {type: summon, weapon: axe}\n    - type: heal\n      amount: 1d8\n",
    "mod/patch.json": '[{"id": "axe", "price": 20}]\n',
}


class Completion(Editing):
    def setUp(self):
        self.begin(FILES)

    def test_in_broken_text(self):
        for name, text, label, wanted in [
            ("xml", '<w>\n<weapon id="c" mat|\n<weapon id="d"/>\n</w>', "material", 'id="c" material=""\n'),
            ("xml", '<w><weapon id="c" |/></w>', "price", 'id="c" price=""/>'),
            ("xml", '<w><weapon id="c" material="i|\n</w>', "iron", 'material="iron\n'),
            ("xml", '<w><weapon material="| id="c"/></w>', "wood", 'material="wood id='),
            ("xml", '<w><weapon id="c" material="w|od"/></w>', "wood", '"wood"/>'),
            ("xml", '<w><weapon id="c">\n <price>3\n <rar|\n', "rarity", "<rarity\n"),
            ("xml", '<w><weapon id="c"><rarity>|', "rare", "<rarity>rare"),
            ("xml", '<w><weapon id="c" traits="sharp h|"/>', "heavy", '"sharp heavy"'),
            ("xml", '<w><weapon id="c"><cost><i|</cost>', "iron", "<iron</cost>"),
            ("xml", '<w><weapon id="c"><stat key="|" value="1"/>', "speed", 'key="speed"'),
            ("xml", '<w><weapon id="c"><stat key="speed" |/>', "value", 'value=""/>'),
            ("xml", '<w><weapon id="c" parent="|"/>', "blade", '"blade"'),
            ("xml", '<w><weapon id="c"/><w|</w>', "weapon", "<weapon</w>"),
            ("xml", '<w><weapon id="new"/><weapon id="c" parent="|', "new", 'parent="new'),
            ("yml", "- id: c\n  mat|\n- id: d\n", "material", "  material: \n"),
            ("yml", "- id: c\r\n  |\r\n  price: 3\r\n", "rarity", "  rarity: \r\n"),
            ("yml", "- id: 'c\n  material: |\n", "iron", "material: iron\n"),
            ("yml", "- |", "id", "- id: "),
            ("yml", "- {id: c, traits: [sharp, |\n- id: d\n", "heavy", "[sharp, heavy\n"),
            ("yml", "- id: c\n  traits:\n  - |\n", "sharp", "- sharp\n"),
            ("yml", "- id: c\n  cost:\n    w|\n", "wood", "    wood: \n"),
            ("yml", "- id: c\n  effects:\n    - type: |\n", "summon", "type: summon"),
            ("yml", "- id: c\n  effects:\n    - type: heal\n      a|\n", "amount", "amount: "),
            ("yml", "- id: c\n  effects: [{weapon: |}]\n", "axe", "{weapon: axe}"),
            ("yml", "- {id: c, parent: [blade, w|]}", "wand", "[blade, wand]"),
            ("yml", "- {id: c, icon: |}", "bow.png", "icon: bow.png}"),
            ("yml", "- {id: c, icon: big/|}", "big/maul.png", "icon: big/maul.png}"),
            ("json", '[{"id": "c", "mat|', "material", '"material'),
            ("json", '[{"id": "c"\n "|"}]', "price", '"price"}'),
            ("json", '[{"id": "c", |}]', "price", ' "price": }'),
            ("json", '[{"id": "c", "material": |}]', "iron", ': "iron"}'),
            ("json", '[{"id": "b"\n{"material": "|, "id": "c"}]', "iron", '"iron, "id"'),
            ("json5", "[{id: 'c', rarity: 'r|'}]", "rare", "'rare'}"),
            ("toml", '[[weapons]]\nid = "c"\nmat|\n', "material", "\nmaterial\n"),
            ("toml", '[[weapons]]\nid = \nmaterial = "|\n', "iron", '= "iron\n'),
            ("toml", '[[weapons]]\nid = "c"\nmaterial = i|\n', "iron", '= "iron"\n'),
            ("ini", "[c]\nid = c\nrar|\n", "rarity", "\nrarity\n"),
            ("ini", "[c]\nid = c\nrarity = |\n", "rare", "= rare\n"),
            ("tres", '[gd_resource type="Resource" format=3]\n[resource]\nid = "c"\nrarity = |\n', "rare", "= 1\n"),
            ("tres", '[gd_resource type="Resource" format=3]\n[resource]\nid = "c"\npr|\n', "price", "\nprice\n"),
            ("csv", "id,material\nc,i|\n", "iron", "c,iron\n"),
            ("csv", 'id,material\nc,"|\nd,wood\n', "iron", 'c,"iron\n'),
            ("csv", "id,price,mat|\nc,3\n", "material", "price,material\n"),
            ("csv", "id,|", "material", "id,material"),
        ]:
            with self.subTest(text):
                self.assertIn(wanted, self.completed(f"base/weapons.{name}", text, label))
            self.client.close(self.root / f"base/weapons.{name}")

    def test_only_what_fits(self):
        for text, wanted in [
            ("- {id: c, material: |}", {"iron", "wood"}),
            ("- {id: c, rarity: |}", {"common", "rare"}),
            ("- {id: c, effects: [{type: heal, |}]}", {"amount"}),
            ("- {id: c, effects: [{type: summon, weapon: |}]}", {"axe", "wand", "c"}),
            ("- {id: c, icon: |}", {"axe.png", "big/", "bow.png"}),
            ("- {id: c, price: |}", set()),
            ("- {id: c} # |", set()),
            ("- {id: c, price: 1, |}", {"damage", "material", "rarity", "traits", "icon", "cost", "effects", "stat",
                                        "parent", "abstract"}),
        ]:
            self.type("base/c.yml", text.replace("|", "x"))
            self.client.settle()
            self.assertEqual(set(self.offers("base/c.yml", text)), wanted, text)

    def test_docs(self):
        for text, label, doc in [("- |", "damage", "What a hit does."), ("- rarity: |", "common", "Found anywhere."),
                                 ("- effects: [type: |]", "heal", "Gives health back."),
                                 ("- material: |", "iron", "What weapons are made of.")]:
            self.assertIn(doc, self.offers("base/c.yml", text)[label]["documentation"]["value"])

    def test_very_many_keys(self):
        self.type("base/materials.csv", "id,hardness\n" + "".join(f"m{n},1\n" for n in range(5000)))
        self.client.settle()
        found = self.client.ask("textDocument/completion", self.type("base/c.yml", "- material: m499|"))
        self.assertTrue(found["isIncomplete"])
        self.assertEqual([one["label"] for one in found["items"]][:3], ["m499", "m4990", "m4991"])

    def test_tags(self):
        self.type("tabard.yaml", PROJECT.replace("by: type", 'by: {field: type, from: $tag, extract: "type:(.*)"}'))
        self.client.settle()
        self.assertIn("!type:heal\n", self.completed("base/c.yml", "- effects:\n  - !type:|\n", "heal"))
        self.assertIn("amount", self.offers("base/c.yml", "- effects:\n  - !type:heal\n    |\n"))

    def test_what_chooses_records(self):
        self.type("tabard.yaml", """tables:
  a: {from: {files: "*.yml", records: "*[type=entity]"}, fields: {pockets: {type: list<int>, from: "pocket*"}}}
  b: {from: {files: "*.yml", records: "*[type=recipe]"}, fields: {time: int}}
""")
        self.client.settle()
        for text, wanted in [("- |", {"type"}), ("- type: |", {"entity", "recipe"}),
                             ("- type: entity\n  |", {"pocket"}), ("- type: recipe\n  |", {"time"})]:
            self.assertEqual(set(self.offers("c.yml", text)), wanted, text)

    def test_expressions(self):
        for rule, wanted, unwanted in [
            ("for: weapons\n    require: pr|", {"price", "power", "limit", "materials", "blow", "mean", "self"}, "w"),
            ("for: weapons\n    require: material.|", {"id", "hardness"}, "price"),
            ("for: weapons\n    require: \"max(1, self.material.h|\"", {"hardness"}, "price"),
            ("require: all(w.| > 1 for w in weapons)", {"price"}, "limit"),
            ("require: count(m for m in materials if m.|", {"hardness"}, "price"),
            ("require: any(true for w in weapons) and |", {"weapons"}, "w"),
            ("require: |-\n      let a = first(w for w in weapons);\n      a.material.¦", {"hardness"}, "price"),
            ("require: weapons['axe'].effects[0].heal.|", {"amount"}, "weapon"),
            ("for: weapons\n    each: e in effects\n    let: {h: e.heal}\n    require: h.|", {"amount"}, "type"),
            ("for: effect.heal\n    require: |", {"amount", "type"}, "price"),
            ("for: weapons\n    message: \"{id} is {pr|}\"", {"price"}, "require"),
            ("for: weapons\n    message: too pr|", set(), "price"),
            ("for: wea|", {"weapons", "effect"}, "limit"),
        ]:
            text = f"{PROJECT}  new:\n    {rule}\n"
            caret = text.index("¦" if "¦" in text else "|")
            self.client.put(self.root / "tabard.yaml", text[:caret] + text[caret + 1:])
            found = self.client.ask("textDocument/completion", self.client.at(self.root / "tabard.yaml", caret))
            labels = {one["label"] for one in found["items"]}
            self.assertLessEqual(wanted, labels, rule)
            self.assertNotIn(unwanted, labels, rule)
        self.assertIn("damage", self.offers("tabard.yaml", PROJECT.replace("mean(w.damage)", "mean(w.|")))
        self.assertIn("price", self.offers("tabard.yaml", PROJECT.replace("blow(self) * 2", "2 * |")))


class Reading(Editing):
    def setUp(self):
        symbols = {"hierarchicalDocumentSymbolSupport": True}
        self.begin(FILES, capabilities={"textDocument": {"documentSymbol": symbols}})

    def hover(self, name, marked):
        return self.client.ask("textDocument/hover", self.at(name, marked))["contents"]["value"]

    def test_definitions(self):
        for name, marked, wanted in [
            ("base/a.xml", '"ir|on"', "base/materials.csv:2:iron"),
            ("base/a.xml", 'parent="blade|"', "base/a.xml:2:blade"),
            ("base/a.xml", "<w|ood>", "base/materials.csv:3:wood"),
            ("base/a.xml", "axe.p|ng", "base/icons/axe.png:1:"),
            ("base/b.yml", "weapon: |axe", "base/a.xml:3:axe"),
            ("mod/patch.json", '"a|xe"', "base/a.xml:3:axe"),
            ("tabard.yaml", "<= li|mit", "tabard.yaml:2:limit"),
        ]:
            self.assertEqual(self.shown(self.client.ask("textDocument/definition", self.at(name, marked))), [wanted])
        self.assertEqual(self.client.ask("textDocument/definition", self.at("base/a.xml", "2|d6")), [])

    def test_references(self):
        others = ["base/b.yml:3:axe", 'mod/patch.json:1:"axe"']
        for has_own, wanted in (False, others), (True, ["base/a.xml:3:axe"] + others):
            params = self.at("base/b.yml", "a|xe") | {"context": {"includeDeclaration": has_own}}
            self.assertEqual(self.shown(self.client.ask("textDocument/references", params)), wanted)

    def test_symbols(self):
        symbols = self.client.ask("textDocument/documentSymbol", self.at("base/a.xml", "|<"))
        self.assertEqual([(one["name"], text_in(self.text("base/a.xml"), one["selectionRange"]),
                           one["range"]["end"]["line"]) for one in symbols], [("blade", "blade", 1), ("axe", "axe", 3)])
        found = self.client.ask("workspace/symbol", {"query": "WD"})
        self.assertEqual([(one["name"], one["containerName"]) for one in found],
                         [("wand", "weapons"), ("wood", "materials")])

    def test_hover(self):
        for name, marked, parts in [
            ("base/a.xml", "dam|age", ["damage: dice", "What a hit does.", "`1d4`"]),
            ("base/a.xml", "2|d6", ["mean 7, from 2 to 12", "16.67%"]),
            ("base/b.yml", "1|d8", ["mean 4.5, from 1 to 8"]),
            ("base/a.xml", "com|mon", ["Found anywhere."]),
            ("base/b.yml", "he|al", ["Gives health back."]),
            ("base/materials.csv", "hard|ness", ["How hard it is."]),
            ("base/b.yml", "a|xe", ["base/a.xml:2:48 (layer base), from `blade`", "(layer mod), a patch", "mean 7"]),
            ("base/a.xml", '<wea|pon id="axe"', ["weapons `axe`"]),
            ("tabard.yaml", "<= li|mit", ["limit: int", "The most damage."]),
            ("tabard.yaml", "bl|ow(self)", ["blow(w: weapons): real", "The mean of a hit."]),
            ("tabard.yaml", "w.dam|age", ["What a hit does."]),
        ]:
            for part in parts:
                self.assertIn(part, self.hover(name, marked))

    def test_hints(self):
        self.type("base/a.xml", FILES["base/a.xml"].replace("2d6", "2d8"))
        hints = self.client.ask("textDocument/inlayHint", self.client.over(self.root / "base/a.xml", 0, 200))
        self.assertEqual([(one["label"], one["position"]) for one in hints],
                         [("power: 18", {"line": 2, "character": 78})])
        first_line = self.client.over(self.root / "base/a.xml", 0, 5)
        self.assertEqual(self.client.ask("textDocument/inlayHint", first_line), [])


class QuickFixes(Editing):
    def setUp(self):
        self.begin(FILES)

    def fixes(self, name, text):
        self.type(name, text)
        caret = text.index("|")
        found = self.client.ask("textDocument/codeAction", self.client.over(self.root / name, caret, caret))
        return {one["title"]: one["edit"] for one in found}

    def test_each_clears_its_finding(self):
        for name, text, title, wanted in [
            ("base/c.yml", "- {id: c, material: |irn}", "Change to `iron`", "material: iron}"),
            ("base/c.yml", "- {id: c, |pirce: 3}", "Change to `price`", " price: 3}"),
            ("base/c.yml", "- {id: c, parent: |'blad'}", "Change to `blade`", "'blade'}"),
            ("base/c.yml", "- {id: c, icon: |big/mual.png}", "Change to `maul.png`", "big/maul.png}"),
            ("base/c.yml", "- {id: c, icon: |BIG/maul.png}", "Change to `big/maul.png`", " big/maul.png}"),
            ("base/c.yml", "- {id: c, effects: [{type: |hael, amount: 1}]}", "Change to `heal`", "type: heal,"),
            ("base/c.xml", '<w><w id="c" traits="sharp |hevy"/></w>', "Change to `heavy`", '"sharp heavy"'),
            ("base/c.xml", '<w><w id="c">|<pirce>3</pirce></w></w>', "Change to `price`", "<price>3</price>"),
            ("base/weapons.csv", "id,|raritty\nc,rare\n", "Change to `rarity`", "id,rarity\n"),
            ("tabard.yaml", PROJECT.replace("<= limit", "<= |limt"), "Change to `limit`", "<= limit"),
            ("tabard.yaml", PROJECT.replace("abstract:", "|abstrct:"), "Change to `abstract`", "abstract:"),
            ("base/c.yml", "- {id: é𝄞, |price: 500} # dear\r\n", "Set `price` to 99", "price: 99} # dear\r\n"),
            ("base/c.yml", "- {id: c, |price: 500}", "Tune `price` from 500 to 100", "price: 100}"),
            ("base/c.json", '[{"id": "c", |"price": -5}]', "Tune `price` from -5 to 0", '"price": 0}'),
            ("base/c.xml", '<w><w id="c" |damage="4d6"/></w>', "Tune `damage` from 4d6 to 4d6-2", '"4d6-2"'),
            ("base/c.yml", "weapons:\n  - id: c\n    |price: 500\n", "Waive `too-dear` here",
             "\n  # tabard: allow too-dear -- TODO: say why\n  - id: c"),
            ("base/c.xml", '<w>\r\n\t<w id="c"\r\n|price="500"/></w>', "Waive `too-dear` here",
             "\t<!-- tabard: allow too-dear: TODO: say why -->\r\n\t<w"),
        ]:
            with self.subTest(text):
                fixes = self.fixes(name, text)
                self.assertIn(title, fixes)
                self.client.apply(fixes[title])
                self.assertIn(wanted, self.text(name))
                self.assertEqual(self.findings(), [])
            self.client.close(self.root / name)

    def test_none_elsewhere(self):
        self.assertEqual(self.fixes("base/c.yml", "- {id: c, price: 500}\n- {id: |d}\n"), {})
        self.assertEqual(self.findings(), ["base/c.yml:1:too-dear"])


class Manual(Editing):
    def test_its_example(self):
        page = (Path(__file__).resolve().parents[2] / "docs/editors.md").read_text()
        files = dict(re.findall(r"(?ms)^`([\w.]+)`:\n\n```yaml\n(.*?)^```", page))
        self.begin(files)
        rows = re.findall(r"(?m)^\| `(\w+)` \| ([a-z ]+) \| (.*) \|$", page)
        self.assertGreater(len(rows), 5)
        path, text = self.root / "gear.yaml", files["gear.yaml"]
        self.client.open(path)
        self.client.settle()
        for word, action, shown in rows:
            at = text.index(word) + 1
            method, place = {"completes": ("completion", self.client.at(path, at)),
                             "shows on hover": ("hover", self.client.at(path, at)),
                             "offers": ("codeAction", self.client.over(path, at, at)),
                             "hints": ("inlayHint", self.client.over(path, 0, len(text))),
                             "underlines": (None, None)}[action]
            answer = self.client.ask("textDocument/" + method, place) if method else self.client.diagnostics[path]
            self.assertIn(shown, str(answer), (word, action))


if __name__ == "__main__":
    main()
