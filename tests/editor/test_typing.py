"""test_typing.py TABARD [FACTOR]: after random typing, the findings are those of `tabard check` on the saved files, and
every question, wherever it is asked, gets an answer that lies in the text."""
import json
import random

from client import edited, offset_of
from editing import ROUNDS_FACTOR, Editing, main

PROJECT = """types:
  effect: {by: type, variants: {heal: {fields: {amount: dice}}, call: {fields: {item: ref<items>}}}}
tables:
  items:
    from: "items.*"
    key: id
    inherit: parent
    fields:
      id: string
      note: string
      level: {type: u8, tune: true}
      needs: optional<ref<items>>
      effect: optional<effect>
      twice: {value: level * 2}
  shops: {from: shops.csv, key: id, fields: {id: string, sells: ref<items>}}
rules:
  low: {for: items, require: level < 99, at: level, message: "{id} has {twice}"}
"""
TYPED = ['"', "'", "<", ">", "</item>", "<!--", "-->", "&", "{", "}", "[", "]", ",", ":", ": ", "- ", "-", "#", "\n",
         "\r\n", "\r", "  ", "x", "7", "é", "𝄞", "=", "*", "|", "---\n", "\t", ""]


def make_items(dice, count):
    items = []
    for n in range(count):
        item = {"id": f"i{n}", "note": "é𝄞 " * dice.randint(1, 9) + ".", "level": dice.choice([1] * 200 + [99, 300]),
                "needs": f"i{dice.randrange(count + 3)}",
                "effect": {"type": "call", "item": f"i{dice.randrange(count)}"}}
        if n > 0 and dice.random() < 0.2:
            item["parent"] = f"i{dice.randrange(n)}"
            item["effect"] = {"item": f"i{dice.randrange(count + 30)}"}
        items.append(item)
    return items


def write_items(items, form):
    def lines(item, spell):
        return [spell(name, value) for name, value in item.items() if name != "effect"]

    def attributes(item):
        return " ".join(lines(item, '{}="{}"'.format))

    if form == "json":
        return '{"items": [\n' + ",\n".join(json.dumps(item, ensure_ascii=False) for item in items) + "\n]}\n"
    if form == "xml":
        return "<all>\n" + "".join(f"<item {attributes(item)}><effect {attributes(item['effect'])}/></item>\n"
                                   for item in items) + "</all>\n"
    if form == "yaml":
        return "".join("- " + "\n  ".join(lines(item, "{}: {}".format)) + f"\n  effect: {json.dumps(item['effect'])}\n"
                       for item in items)
    return "".join("[[items]]\n" + "".join(lines(item, '{} = "{}"\n'.format)) for item in items)


class Typing(Editing):
    def start(self, seed, form, count):
        dice = random.Random(seed)
        self.begin({"tabard.yaml": PROJECT, f"items.{form}": write_items(make_items(dice, count), form),
                    "shops.csv": "id,sells\n" + "".join(f"s{n},i{n}\n" for n in range(4))})
        return dice

    def slip(self, dice, path):
        """Makes one, and returns the edit that takes it back."""
        text = self.client.texts[path]
        begin = dice.randrange(len(text) + 1)
        end = min(len(text), begin + dice.choice([0, 0, 0, 1, 1, 5, 300]))
        new = dice.choice(TYPED)
        if dice.random() < 0.3:
            begin = end = text.rfind("\n", 0, begin) + 1
            new = dice.choice(["\n", text[begin:text.find("\n", begin) + 1]])
        # No position lies between the two halves of a line break.
        around = text[max(begin - 1, 0):begin], text[begin:end], text[end:end + 1]
        for middle in around[1], new:
            joined = around[0] + "\0" + middle + "\0" + around[2]
            if "\r\0\n" in joined or "\r\0\0\n" in joined:
                return self.slip(dice, path)
        self.client.edit(path, begin, end, new)
        return begin, begin + len(new), text[begin:end]

    def test_findings_in_large_files(self):
        """They are read in pieces, of which an edit leaves most as they were."""
        for seed in range(3 * ROUNDS_FACTOR):
            with self.subTest(seed):
                form = ["xml", "yaml", "json"][seed % 3]
                dice = self.start(seed, form, 2500)
                path = self.root / f"items.{form}"
                self.client.open(path)
                undoing = []
                for _ in range(25):
                    is_malformed = any(":syntax/" in one for one in self.findings())
                    if undoing and dice.random() < (0.7 if is_malformed else 0.1):
                        self.client.edit(path, *undoing.pop())
                    else:
                        undoing.append(self.slip(dice, path))
                    self.assert_as_check()
                self.client.stop()

    def ask_everything(self, dice, path):
        text = self.client.texts[path]
        caret = dice.randrange(len(text) + 1)
        caret -= text[max(caret - 1, 0):caret + 1] == "\r\n"
        params = self.client.at(path, caret, newName="other", context={})
        for offer in self.client.ask("textDocument/completion", params)["items"]:
            span = offer["textEdit"]["range"]
            self.assertEqual(span["start"]["line"], span["end"]["line"])
            self.assertLessEqual(offset_of(text, span["start"]), caret)
            self.assertLessEqual(caret, offset_of(text, span["end"]))
        for method in "hover", "definition", "references", "documentSymbol":
            self.client.ask(f"textDocument/{method}", params)
        for hint in self.client.ask("textDocument/inlayHint", self.client.over(path, 0, len(text))):
            offset_of(text, hint["position"])
        fixes = self.client.ask("textDocument/codeAction", self.client.over(path, caret, caret))
        edits = [fix["edit"] for fix in fixes]
        renamed = self.client.answer(self.client.start("textDocument/rename", params))
        for edit in edits + ([renamed["result"]] if "result" in renamed else []):
            edited(text, edit["changes"].get(path.as_uri(), []))

    def test_questions_anywhere(self):
        for seed in range(8 * ROUNDS_FACTOR):
            with self.subTest(seed):
                form = ["xml", "yaml", "json", "toml"][seed % 4]
                dice = self.start(seed, form, 5)
                paths = [self.root / name for name in (f"items.{form}", f"items.{form}", "shops.csv", "tabard.yaml")]
                for path in paths[1:]:
                    self.client.open(path)
                for _ in range(15):
                    path = dice.choice(paths)
                    undoing = self.slip(dice, path)
                    for _ in range(4):
                        self.ask_everything(dice, path)
                    self.assert_as_check()
                    if dice.random() < 0.8:
                        self.client.edit(path, *undoing)
                self.client.stop()


if __name__ == "__main__":
    main()
