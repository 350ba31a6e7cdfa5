"""test_views.py TABARD [TEST...]: uses the report as a designer would."""
import csv
import json
import random
import shutil
import time

from selenium import webdriver
from selenium.webdriver.common.keys import Keys

from browser import ROOT, BrowserTest, main

SCHEMA = """params: {cap: {default: 200, doc: The most.}}
enums: {kind: [blade, bow]}
types: {drop: {fields: {item: ref<items>, rate: int}}}
tables:
  items:
    from: items.json
    key: id
    fields:
      id: int
      name: string
      kind: {type: kind, default: blade}
      Attack: {type: optional<int>, tune: true}
      price: {type: u16, default: 1}
      weight: {type: real, default: 1}
      slots: {type: int, default: 7}
  monsters: {from: monsters.json, key: id, fields: {id: string, drops: list<drop>}}
rules:
  gentle: {for: items, when: Attack != null, require: Attack <= cap, at: Attack, help: lower it, severity: warning}
waivers: [{rule: gentle, key: 5, by: the council, reason: a <b>trophy</b>}]
"""
HOSTILE = "</script><img src=x onerror=alert(1)>"
ITEMS = [{"id": 1, "name": "Club", "Attack": 20, "price": 30},
         {"id": 2, "name": "Maul", "Attack": 260, "price": 375000},
         {"id": 3, "name": "Bow", "kind": "bow", "Attack": 160, "weight": 1234567.5}, {"id": 4, "name": "=1+1"},
         {"id": 5, "name": HOSTILE, "Attack": 999, "price": 30}]
MONSTERS = [{"id": "rat & #1", "drops": [{"item": 1, "rate": 5}, {"item": 3, "rate": 500}]}, {"id": "bat", "drops": []}]
POINTS = """tables:
  dots: {from: dots.json, key: id, fields: {id: string, x: real, y: real, group: {type: string, default: a}}}
charts:
"""


class Tables(BrowserTest):
    def game(self, view, items=ITEMS, *options):
        self.report(self.project(SCHEMA, items=items, monsters=MONSTERS), *options, view=view)

    def keys(self):
        return [int(name.rsplit("(", 1)[1][:-1]) for name in self.rows()]

    def test_a_link_outlasts_other_records(self):
        self.game("#table")
        self.click("Bow (3)", "a")
        link = self.address()
        self.game(link, [one for one in ITEMS if one["id"] != 2])
        self.assertEqual(self.text("h2"), "items / Bow (3)")
        self.game(link, ITEMS[:2])
        self.assertIn("There is no record “3” in items", self.text())
        self.go("#record/0/1")
        self.assertIn("no such view", self.text())

    def test_a_link_to_a_record_without_a_key(self):
        schema = "tables: {loot: {from: loot.json, fields: {n: int}}}"
        self.report(self.project(schema, loot=[{"n": 10}, {"n": 20}, {"n": 30}]), view="#table")
        self.click("record 1", "a")
        link = self.address()
        self.report(self.project(schema, loot=[{"n": 20}, {"n": 30}]), view=link)
        self.assertEqual(self.text(".fields"), "n 20")
        self.report(self.project(schema, loot=[{"n": 30}]), view=link)
        self.assertIn("changed or removed", self.text())

    def test_filters(self):
        self.game("#table")
        for text, keys in {"Attack > 150": [2, 3, 5], "attack>=160 kind = blade": [2, 5], "Attack = null": [4],
                           "club or maul": [1, 2], "not u": [3, 4, 5], "price > Attack": [1, 2], "name : ow": [3],
                           "kind != blade": [3], '"=1+1"': [4], "price > 65535": [2], "a:b": []}.items():
            self.enter("Filter", text)
            self.assertEqual(self.keys(), keys, text)
        for text, words in {"Attack >": "a value after it", "Atack > 1": "“Atack”", "Attack > big": "needs a number",
                            '"club': "not closed", "name > 3": "holds no numbers", "club or": "after it",
                            "Attack = big": "is a number", "(id = 1 or id = 2)": "without brackets",
                            "id > 1 && id < 3": "“&&”", "nmae : x": "“nmae”", "kind = axe": "blade, bow"}.items():
            self.enter("Filter", text)
            self.assertIn(words, self.text("[role=alert]"), text)
        self.choose("Table", "monsters")
        for text in "drops.rate > 100", "drops.item = club", "drops.item.Attack = 160", "Bow":
            self.enter("Filter", text)
            self.assertEqual(self.rows(), ["rat & #1"], text)

    def test_random_filters_agree_with_eval(self):
        chance = random.Random(1)
        items = [{"id": i, "name": "x", "Attack": chance.randrange(9), "price": chance.randrange(9),
                  "weight": chance.randrange(90) / 10} for i in range(1, 50)]
        project = self.project(SCHEMA, items=items, monsters=[MONSTERS[1]])
        self.report(project, view="#table")
        fields = ["Attack", "price", "weight"]
        for _ in range(25):
            terms = [[chance.choice(["", "not "]), chance.choice(fields), chance.choice("< <= > >= == !=".split()),
                      chance.choice([*fields, "3", "4.5", "7"]), chance.choice(["and", "or"])] for _ in range(3)]
            text = " ".join("{}{} {} {} {}".format(*term) for term in terms).rsplit(" ", 1)[0]
            test = " ".join(f"{no}(i.{a} {sign} {'i.' * (b in fields)}{b}) {link}" for no, a, sign, b, link in terms)
            expression = f"[i.id for i in items if {test.rsplit(' ', 1)[0]}]"
            wanted = self.run_tabard("eval", expression, project, "--format", "json")
            self.enter("Filter", text)
            self.assertEqual(self.keys(), json.loads(wanted), text)

    def test_a_view_lasts_in_its_address_and_is_exported(self):
        self.game("#table")
        self.assertIn("every record has their default: slots", self.text())
        self.click("price", "button")
        self.click("price", "button")
        self.assertEqual(self.keys(), [2, 1, 5, 3, 4])
        self.assertIn("375000", self.text(".sheet tbody tr"))
        self.assertIn("1234567.5", self.text(".sheet"))
        attack = self.find(".sheet th:nth-child(5) button")
        actions = webdriver.ActionChains(self.browser, duration=0)
        actions.key_down(Keys.SHIFT).click(attack).click().key_up(Keys.SHIFT).perform()
        self.click("Columns")
        self.click("weight", "label")
        self.enter("Filter", "id != 1")
        self.browser.refresh()
        self.assertEqual(self.keys(), [2, 5, 3, 4])
        self.assertIn("Hidden columns: weight", self.text())
        self.click("Export CSV")
        saved = self.folder / "items.csv"
        for _ in range(600):
            if saved.exists():
                break
            time.sleep(0.1)
        self.assertEqual(list(csv.reader(saved.read_text("utf-8-sig").splitlines())), [
            ["id", "name", "kind", "Attack", "price"], ["2", "Maul", "blade", "260", "375000"],
            ["5", HOSTILE, "blade", "999", "30"], ["3", "Bow", "bow", "160", "1"], ["4", "'=1+1", "blade", "", "1"]])

    def test_scrolling_and_focus(self):
        schema = "tables: {wide: {from: wide.json, key: f0, fields: {%s}}}" % ", ".join(f"f{i}: int" for i in range(60))
        records = [{f"f{i}": row * 100 + i for i in range(60)} for row in range(250)]
        self.report(self.project(schema, wide=records), view="#table")
        self.click("f55", "button")
        self.press(Keys.ENTER)
        self.assertEqual(self.rows()[0], "24900")
        self.assertIn("f55", self.browser.switch_to.active_element.text)
        self.assertGreater(self.script("return document.querySelector('.sheet').scrollLeft"), 1000)
        self.click("Next")
        self.browser.refresh()
        self.assertEqual(self.rows()[0], "19900")
        self.script("document.querySelector('.sheet').scrollTo(0, 9999); scrollTo(0, 9999)")
        self.assertEqual(self.find(".sheet thead th").rect["y"], self.find(".sheet").rect["y"])
        self.click("15000", "a")
        self.assertEqual(self.script("return scrollY"), 0)
        self.browser.back()
        self.settle()
        self.assertGreater(self.script("return document.querySelector('.sheet').scrollTop"), 500)

    def test_records(self):
        self.game("#table?name=monsters")
        self.click("rat & #1", "a")
        self.click("Bow (3)", "a")
        self.assertIn("monsters.drops (1): rat & #1", self.text())
        self.assertIn("slots 7 default", self.text())
        self.assertIn("items.json:4", self.text())
        self.enter("Compare with", "mau")
        self.click("Maul (2)", "a")
        self.assertIn("Attack 160 260 +62.5%", self.text())
        self.assertIn("gentle: ", self.text())
        self.assertIn("Passes with Attack 260 → 200", self.text())
        self.click("differences only", "label")
        self.assertNotIn("slots", self.text())
        self.go("#record?table=items&key=5")
        self.assertIn("Waived by the council: a <b>trophy</b>", self.text())
        self.assertIn(HOSTILE, self.text("h2"))
        self.assertEqual(self.texts("img"), [])

    def test_findings_and_search(self):
        self.game("#findings", [{"id": i, "name": f"n{i}x", "Attack": 300} for i in range(1, 1200)])
        self.enter("Search findings", "n1100x")
        self.assertIn("items.json:1101:", self.text(".finding"))
        self.assertIn("lower it", self.text(".finding"))
        self.assertIn("No passing value was sought for 198 findings", self.text())
        self.browser.refresh()
        self.assertIn("1 of 1,198 findings", self.text())
        self.choose("Table", "items")
        self.game("")
        self.press("/", "bow")
        self.assertEqual(self.texts("h2"), ["items (1)", "monsters (1)"])
        self.enter("Search all tables and findings", "maul")
        self.assertEqual(self.texts("h2"), ["items (1)", "Findings (2)"])

    def test_why_a_circular_field_stayed(self):
        self.report(self.project("""tables:
  goods:
    from: goods.json
    key: id
    fields: {id: string, needs: list<ref<goods>>,
             made: {type: bool, circular: false, value: any(n.made for n in needs)}}
""", goods=[{"id": "sword", "needs": ["ore"]}, {"id": "ore"}]), view="#record?table=goods&key=sword")
        self.assertRegex(self.text(".fields"), r"(?s)note: .*`ore`.*goods\.json:3")

    def test_origin_and_bytes(self):
        project = self.project(SCHEMA, items=ITEMS, monsters=MONSTERS)
        settings = ["--set", "cap=150", "--set", "items[1].price=9"]
        self.report(project, *settings)
        for words in "tabard.yaml", "cap 150", "items[1].price=9":
            self.assertIn(words, self.text("#origin"))
        copy = shutil.copytree(project, self.folder / "elsewhere/game")
        self.run_tabard("report", "-o", "../again.html", "-j1", *settings, cwd=copy)
        self.assertEqual((copy.parent / "again.html").read_bytes(), self.page.read_bytes())

    def test_against(self):
        charts = "charts: {c: {kind: scatter, for: items, when: Attack != null, x: id, y: Attack}}"
        old = self.project(SCHEMA + charts, "old", items=ITEMS, monsters=MONSTERS)
        items = [ITEMS[0] | {"Attack": 300}, *ITEMS[2:], {"id": 6, "name": "Pike", "Attack": 50}]
        new = self.project(SCHEMA + charts, items=items, monsters=MONSTERS)
        self.report(new, "--against", old)
        self.assertIn("Since old: 1 record changed, 1 added and 1 removed; 1 finding gained and 2 lost.", self.text())
        self.assertIn("Gone: 2", self.text())
        self.find(".plane").send_keys(Keys.HOME)
        self.assertIn("was id: 1, Attack: 20", self.text(".readout"))
        self.go("#table?name=items&changed=1&x=id&y=Attack")
        self.assertEqual(self.keys(), [1, 6])
        self.assertEqual(self.texts("td.changed"), ["20 300"])
        self.assertIn("moved from here", self.text())
        self.go("#changes")
        self.assertIn("20 → 300, ×15", self.text())
        self.run_tabard("build", new, "-o", self.folder / "old.tbd", "--set", "items[1].Attack=7")
        self.report(new, "--against", self.folder / "old.tbd", view="#changes")
        self.assertIn("7 → 300", self.text())
        self.assertIn("a bundle has no findings", self.text())

    def test_an_item_that_went_is_not_taken_for_its_neighbour(self):
        chart = "charts: {c: {kind: bar, for: monsters, each: d in drops, x: d.item.name, y: d.rate}}"
        old = self.project(SCHEMA + chart, "old", items=ITEMS, monsters=MONSTERS)
        fewer = [MONSTERS[0] | {"drops": MONSTERS[0]["drops"][1:]}]
        self.report(self.project(SCHEMA + chart, items=ITEMS, monsters=fewer), "--against", old)
        self.assertEqual(self.texts(".bars del, .bars ins"), [])
        self.assertIn("Gone: Club", self.text())

    def test_wide_integers_and_odd_names(self):
        records = [{"a": "x,y", "b": "z", "-n, m": 2**53 + 1}, {"a": "x", "b": "y,z", "-n, m": 2**53}]
        schema = "tables: {t: {from: t.json, key: [a, b], fields: {a: string, b: string, '-n, m': int}}}"
        self.report(self.project(schema, t=records), view="#table")
        self.click("-n, m", "button")
        self.assertEqual(self.texts(".sheet td.numeric"), [str(2**53), str(2**53 + 1)])
        self.enter("Filter", f"`-n, m` <= {2**53}")
        self.click("x,y,z", "a")
        self.assertIn(str(2**53), self.text())


class Charts(BrowserTest):
    def plot(self, chart, dots, more=""):
        self.report(self.project(POINTS + "  c: {for: dots, %s}\n" % chart + more, dots=dots))

    def test_no_point_or_series_is_dropped(self):
        dots = [{"id": f"d{i}", "x": i, "y": 9000000 if i == 2001 else i % 97, "group": f"g{i % 8}"}
                for i in range(4101)]
        self.plot("kind: scatter, x: x, y: y, series: '{group}'", dots)
        self.assertEqual(len(self.texts(".legend button")), 8)
        self.assertEqual(len(self.texts(".plane .points")), 8)
        self.assertEqual(self.texts(".plane .name"), ["d2001"])
        self.click("g1", "button")
        self.browser.refresh()
        self.assertEqual(len(self.texts(".plane .points")), 7)
        self.assertNotIn("d2001", self.texts(".plane .name"))
        self.click("log y", "label")
        self.assertIn("43 points at 0 or less", self.text())
        plane = self.find(".plane")
        webdriver.ActionChains(self.browser, duration=0).drag_and_drop_by_offset(plane, 100, -80).perform()
        self.browser.refresh()
        self.assertIn("The zoom leaves out", self.text())
        self.click("All")
        self.assertNotIn("The zoom leaves out", self.text())

    def test_a_heatmap_is_whole(self):
        self.plot("kind: heatmap, each: 'n in range(1, 100)', x: n, y: id, value: y * n, percent: true",
                  [{"id": f"d{i}", "x": 0, "y": 0.003} for i in range(50)])
        cells = self.texts(".heat td")
        self.assertEqual((len(cells), cells[:2]), (5000, ["0.3%", "0.6%"]))

    def test_ticks_differ(self):
        self.plot("kind: line, x: x, y: y", [{"id": f"d{i}", "x": 100000 + i, "y": 1 + i / 1e6} for i in range(11)])
        ticks = self.texts(".tick")
        self.assertEqual(len(ticks), len(set(ticks)))
        self.assertIn("100,010", ticks)

    def test_no_line_runs_through_what_cannot_happen(self):
        self.plot("kind: distribution, x: if coin(0.5) then 0 else 1d3 + 5", [{"id": "a", "x": 0, "y": 0}])
        self.assertRegex(self.find(".plane .line").get_attribute("d"), r"^M[^LM]*V[^LM]*M[^LM]*L[^LM]*L[^LM]*$")

    def test_a_stack_and_a_marked_point_by_keyboard(self):
        dots = [{"id": "a", "x": 1, "y": 1}, {"id": "b", "x": 1, "y": 1}, {"id": "c", "x": 5, "y": 9, "group": "z"}]
        self.plot("kind: scatter, x: x, y: y, series: '{group}'", dots, "rules: {low: {for: dots, require: y < 5}}")
        self.assertEqual(self.texts(".plane .count"), ["×2"])
        self.assertEqual(self.find(".plane .points:has(+ .ring)").get_attribute("fill"), "var(--s1)")
        presses = 0
        while "plane" not in self.browser.switch_to.active_element.get_attribute("class"):
            self.press(Keys.TAB)
            presses += 1
            self.assertLess(presses, 12)
        self.assertRegex(self.text(".readout"), "^c · z · x: 5, y: 9 · low: ")
        self.press(Keys.ARROW_LEFT)
        self.assertIn("2 points here", self.text(".readout"))
        self.press("m", Keys.ENTER)
        self.assertEqual(self.text("h2"), "dots / c")

    def test_only_the_faulty_item_is_marked(self):
        self.report(ROOT / "content/dungeon-master")
        self.assertEqual(self.script("return data.charts.find((chart) => chart.name === 'unlocks').marks.length"), 2)
        schema = """types: {hit: {fields: {power: int}}}
tables: {foes: {from: foes.json, key: id, fields: {id: string, hits: list<hit>, rank: int}}}
rules:
  item: {for: foes, each: h in hits, require: h.power < 9, at: h.power}
  nested: {for: hit, require: power < 9}
  index: {for: foes, each: 'i in range(0, len(hits) - 1)', require: 'hits[i].power < 9', at: 'hits[i].power'}
  level: {for: foes, each: 'n in range(1, 5)', require: n != 2 and n != 5}
  bare: {for: foes, each: h in hits, require: h.power < 9}
  bare-index: {for: foes, each: 'i in range(0, len(hits) - 1)', require: 'hits[i].power < 9', at: rank}
  whole: {for: foes, require: rank > 1}
charts:
"""
        items = "for: foes, each: h in hits, y: h.power"
        indexes = "for: foes, each: 'i in range(0, len(hits) - 1)', y: 'hits[i].power'"
        wanted = [(items, "item", [1]), (items, "nested", [1]), (items, "index", [1]), (items, "whole", [0, 1, 2]),
                  (indexes, "item", [1]), (indexes, "index", [1]), ("for: hit, y: power", "item", [1]),
                  ("for: foes, each: 'n in range(1, 3)', y: n", "level", [1]), ("for: foes, y: rank", "item", [0]),
                  (items, "bare", [1]), (items, "bare-index", [1]), (indexes, "bare", [1]), (items, "level", []),
                  ("for: foes, each: 'n in range(1, 3)', y: n", "index", [])]
        for i, (plot, rule, _) in enumerate(wanted):
            schema += f"  c{i}: {{kind: scatter, x: 1, {plot}, marks: [{rule}]}}\n"
        self.report(self.project(schema, foes=[{"id": "orc", "rank": 1, "hits": [{"power": n} for n in (1, 20, 3)]}]))
        self.assertEqual(self.script("return data.charts.map((chart) => chart.marks.map(([point]) => point))"),
                         [points for _, _, points in wanted])

    def test_default_charts_name_what_they_lack(self):
        self.report(self.project(SCHEMA, items=ITEMS, monsters=MONSTERS))
        self.click("1 without Attack", "a")
        self.assertEqual(self.rows(), ["=1+1 (4)"])
        self.click("without Attack", "label")
        self.click("Chart")
        self.choose("Up", "weight")
        self.choose("Colour", "kind")
        self.browser.refresh()
        self.assertEqual(self.text("h2"), "items: weight against Attack")
        self.assertEqual(self.texts(".legend button"), ["blade", "bow"])


if __name__ == "__main__":
    main()
