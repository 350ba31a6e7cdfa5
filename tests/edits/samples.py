"""Writes random records in every format, in many styles, and reads them back with parsers that are not tabard's.

A record is a dict. `stats` is a dict inside it, and `junk` is read by no field.
"""
import csv
import io
import json
import re
import xml.etree.ElementTree as ElementTree
from xml.sax.saxutils import escape

import openpyxl
from ruamel.yaml import YAML

AWKWARD = [*"[]{},;|\"'#:&<>\\*!%-?= \t", "\n", "\n", " #", ": ", "//", "/*", "]]>", "-->", "- ", '""']
WORDS = ["axe", "Bow", "of the", "north", "7", "1.5", "no", "true", "null", "~", "2d6", "2024-01-31", "1e3"]
TYPES = {"id": str, "s": str, "t": str, "n": int, "r": float, "b": bool, "deep": str, "junk": str}


class Sample:
    """One file. `comments` are the texts that it must keep."""

    source = ""
    fields = ["s", "t", "n", "b", "r", "deep"]
    most_records = 4
    has_nulls = True
    line_breaks = ["\n", "\r\n", "\r"]

    def __init__(self, random, letters):
        self.random = random
        self.letters = letters
        self.comments = []

    def one_in(self, n):
        return self.random.randrange(n) == 0

    def text(self):
        pool = WORDS + self.letters + ([] if self.one_in(3) else AWKWARD)
        text = "".join(self.random.choice(pool) for _ in range(self.random.randint(1, 5)))
        return text if text.strip() else "x" + text

    def value(self, field):
        kind = TYPES[field]
        if kind is int:
            return self.random.choice([0, 1, -7, 250, 1200, 10**14 + 1])
        if kind is float:
            return self.random.choice([0.5, -2.25, 1.125, 99.5, 3.0, 1e-7, 1234567.891])
        return self.one_in(2) if kind is bool else self.text()

    def comment(self):
        junk = "".join(self.random.choice(["[", "{", '"', "'", ",", ";", ": ", "]", " "]) for _ in range(3))
        self.comments.append(f"c{len(self.comments)}{junk}x")
        return self.comments[-1]

    def maybe(self, pattern, odds=5):
        return pattern.format(self.comment()) if self.one_in(odds) else ""

    def typed(self, field, text):
        if TYPES[field] is bool:
            return {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}[text.lower()]
        return TYPES[field](text)


class Json(Sample):
    name = "t.json"

    def write(self, records):
        self.colon = self.random.choice([":", ": ", " : "])
        self.is_spread = self.one_in(2)
        self.trailing = "," if self.one_in(4) else ""
        return "[" + self.maybe("/* {} */") + ",\n".join(self.map(record, "  ") for record in records) + "]\n"

    def map(self, record, indent):
        entries = [json.dumps(name) + self.colon + self.spell(value, indent) for name, value in record.items()]
        if not self.is_spread or not entries:
            return "{" + ", ".join(entry + self.maybe(" /* {} */", 9) for entry in entries) + "}"
        ends = [","] * (len(entries) - 1) + [self.trailing]
        lines = [indent + entry + end + self.maybe(" // {}") + "\n" for entry, end in zip(entries, ends)]
        return "{\n" + "".join(lines) + indent[2:] + "}"

    def spell(self, value, indent):
        if isinstance(value, dict):
            return self.map(value, indent + "  ")
        return json.dumps(value, ensure_ascii=self.one_in(3))

    def read(self, text):
        string = r'("(?:\\.|[^"\\])*")'
        text = re.sub(string + r"|//[^\r\n]*|/\*.*?\*/", lambda match: match[1] or " ", text, flags=re.S)
        if self.trailing:
            text = re.sub(string + r"|,(?=\s*})", lambda match: match[1] or "", text)
        return json.loads(text)


class Yaml(Sample):
    name = "t.yaml"

    def write(self, records):
        outer = self.random.choice(["", "", "t:\n"])
        indent = self.random.choice(["", "  "]) if outer else ""
        text = self.maybe("# {}\n") + outer
        for record in records:
            body = self.flow(record, indent + "  ") + self.maybe(" # {}") + "\n" if self.one_in(3) else None
            text += indent + "- " + (body or self.block(record, indent + "  ").lstrip(" "))
        return text[:-1] if self.one_in(6) and "|" not in text and ">" not in text else text

    def flow(self, record, indent):
        entries = [f"{name}: {self.spell(value, indent, True)}" for name, value in record.items()]
        if not self.one_in(4) or not entries:
            return "{" + ", ".join(entries) + "}"
        return "{\n" + "".join(f"{indent}  {entry},{self.maybe(' # {}')}\n" for entry in entries) + indent + "}"

    def block(self, record, indent):
        text = ""
        for name, value in record.items():
            body = value.removesuffix("\n") if isinstance(value, str) else ""
            if isinstance(value, dict) and value and self.one_in(2):
                text += f"{indent}{name}:{self.maybe(' # {}')}\n{self.block(value, indent + '    ')}"
            elif body and body == body.strip() and "\t" not in body and self.one_in(5):
                header = ("|" if "\n" in body or self.one_in(2) else ">") + ("" if value.endswith("\n") else "-")
                lines = "".join(f"{indent}  {line}\n" for line in body.split("\n"))
                text += f"{indent}{name}: {header}{self.maybe(' # {}')}\n{lines}"
            else:
                text += f"{indent}{name}: {self.spell(value, indent, False)}{self.maybe('  # {}')}\n"
            text += self.maybe(indent + "# {}\n", 12)
        return text

    def spell(self, value, indent, is_in_flow):
        if isinstance(value, dict):
            return self.flow(value, indent)
        if value is None:
            return self.random.choice(["", "~", "null"])
        if not isinstance(value, str):
            return json.dumps(value).replace("1e", "1.0e")
        marks = "" if is_in_flow else r",\[\]{}"
        if re.fullmatch(rf"[aBok][\w\"'|;&*{marks}]*( \w+)*", value) and not self.one_in(4):
            return value.replace(" ", f"\n{indent}    ", 1) if self.one_in(3) else value
        if "\n" not in value and self.one_in(2):
            return "'" + value.replace("'", "''") + "'"
        return json.dumps(value, ensure_ascii=False)

    def read(self, text):
        content = YAML(typ="safe", pure=True).load(text)
        return content["t"] if isinstance(content, dict) else content


class Xml(Sample):
    name = "t.xml"

    def write(self, records):
        self.attributes = {name for name in TYPES if self.one_in(2)}
        self.gap = self.random.choice(["", "\n    "])
        lines = [f"  {self.element('i', record)}{self.maybe('<!-- {} -->')}\n" for record in records]
        return "<t>\n" + "".join(lines) + "</t>\n"

    def element(self, tag, record):
        attributes = inside = ""
        for name, value in record.items():
            text = json.dumps(value) if isinstance(value, bool) else str(value)
            if isinstance(value, dict):
                inside += self.gap + self.element(name, value)
            elif value is None:
                inside += self.gap + self.random.choice([f"<{name}/>", f"<{name}></{name}>", f"<{name} > </{name}>"])
            elif name in self.attributes:
                mark = self.random.choice("\"\"'")
                text = escape(text, {mark: f"&#{ord(mark)};", "\n": "&#10;", "\t": "&#9;"})
                attributes += self.random.choice([" ", " ", "\n      "]) + f"{name}={mark}{text}{mark}"
            elif "]]>" not in text and (text != text.strip() or self.one_in(6)):
                inside += f"{self.gap}<{name}><![CDATA[{text}]]></{name}>"
            else:
                text = re.sub(r"^\s|\s\Z", lambda match: f"&#{ord(match[0])};", escape(text))
                inside += f"{self.gap}<{name}>{text}</{name}>{self.maybe(' <!-- {} -->')}"
        return f"<{tag}{attributes}>{inside}{self.gap[:-2]}</{tag}>" if inside else f"<{tag}{attributes}/>"

    def read(self, text):
        return [self.record(element) for element in ElementTree.fromstring(text)]

    def record(self, element):
        record = {name: self.typed(name, text) for name, text in element.attrib.items()}
        assert not (element.text or "").strip()
        for child in element:
            assert child.tag not in record and not (child.tail or "").strip()
            if child.tag == "stats":
                record["stats"] = self.record(child)
            elif (child.text or "").strip():
                record[child.tag] = self.typed(child.tag, child.text)
        return record


class Sheet(Sample):
    def grid(self, records):
        rows = [{**record, "stats.deep": record.get("stats", {}).get("deep")} for record in records]
        names = [name for name in [*TYPES, "stats.deep"] if any(row.get(name) is not None for row in rows)]
        self.random.shuffle(names)
        return [names] + [[row.get(name) for name in names] for row in rows]

    def records(self, grid):
        assert len(set(grid[0])) == len(grid[0]) and all(len(row) <= len(grid[0]) for row in grid)
        records = [{name: cell for name, cell in zip(grid[0], row) if cell not in ("", None)} for row in grid[1:]]
        for record in records:
            record["stats"] = {"deep": record.pop("stats.deep", None)}
        return records


class Csv(Sheet):
    name = "t.csv"

    def write(self, records):
        self.delimiter = self.random.choice(",;\t|:")
        self.decimal = "," if self.delimiter == ";" and self.one_in(2) else "."
        self.is_quoted = self.one_in(5)
        self.title = self.random.choice(["", "", "Items, spring update\n"])
        self.source = f", comment: '##', decimal: '{self.decimal}'"
        grid = self.grid(records)
        if self.delimiter == ":" or len(grid[0]) == 1 or self.one_in(4):
            self.source += f", delimiter: {json.dumps(self.delimiter)}"
        text = self.title
        for row in grid:
            while row[-1] is None and self.one_in(2):
                row.pop()
            text += self.delimiter.join(map(self.spell, row)) + "\n" + self.maybe("## {}\n", 8)
        return text[:-1] if self.one_in(6) else text

    def spell(self, value):
        text = "" if value is None else str(value)
        text = text.replace(".", self.decimal) if isinstance(value, float) else text
        needs_quotes = re.search(r'[,;\t|:"\n#]', text) or text != text.strip() or (self.is_quoted and text)
        return '"' + text.replace('"', '""') + '"' if needs_quotes else text

    def read(self, text):
        text = re.sub(r"\r\n?", "\n", text).removeprefix(self.title)
        for comment in self.comments:
            text = re.sub(f"(?m)^## {re.escape(comment)}$\n?", "", text)
        records = self.records(list(csv.reader(io.StringIO(text), delimiter=self.delimiter, strict=True)))
        for record in records:
            for name in record.keys() & TYPES.keys():
                text = record[name]
                assert name != "r" or self.decimal == "." or "." not in text
                record[name] = self.typed(name, text.replace(",", ".") if name == "r" else text)
        return records


class Xlsx(Sheet):
    name = "t.xlsx"

    def text(self):
        return super().text().strip().lstrip("=") or "x"

    def write(self, records):
        book = openpyxl.Workbook()
        for row in self.grid(records):
            book.active.append(row)
        stream = io.BytesIO()
        book.save(stream)
        return stream.getvalue()

    def read(self, content):
        return self.records(list(openpyxl.load_workbook(io.BytesIO(content)).active.values))


class Lpc(Sample):
    name = "t.c"
    source = ", records: weapon"
    fields = ["s", "t", "n", "b"]
    has_nulls = False

    def write(self, records):
        text = "void create() {\n"
        for record in records:
            name = record["id"]
            text += f'  {name} = clone_object("obj/weapon");\n  {name}->set_name("{name}");\n'
            for field, value in record.items():
                if field != "id":
                    spelt = json.dumps(int(value) if isinstance(value, bool) else value, ensure_ascii=False)
                    call = self.random.choice(["{}->set_{}({});", "{}->set_{}( {} );", 'call_other({}, "set_{}", {});'])
                    text += "  " + call.format(name, field, spelt) + self.maybe(" /* {} */") + self.maybe(" // {}", 9)
                    text += "\n" if text.endswith("x") or not self.one_in(6) else ""
            text += "\n"
        return text + "}\n"

    def read(self, text):
        string = r'"(?:\\.|[^"\\])*"'
        text = re.sub(f"({string})|//[^\r\n]*|/\\*.*?\\*/", lambda match: match[1] or "", text, flags=re.S)
        records = {}

        def take(match):
            field, value = match[2] or match[4], json.loads(match[5])
            record = records.setdefault(match[1] or match[3], {})
            assert field not in record
            record["id" if field == "name" else field] = bool(value) if field == "b" else value
            return ""

        rest = re.sub(rf'(?:(\w+)->set_(\w+)\( ?|call_other\((\w+), "set_(\w+)", )({string}|-?\d+) ?\);', take, text)
        assert re.sub(r'\s|k\d+ = clone_object\("obj/weapon"\);', "", rest) == "voidcreate(){}"
        return list(records.values())


KINDS = [Json, Yaml, Yaml, Xml, Csv, Csv, Xlsx, Lpc]
