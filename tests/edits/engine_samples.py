"""As samples.py, for the formats of engines and of settings."""
import configparser
import json
import re
import tomllib

import json5
from ruamel.yaml import YAML

from samples import Json, Sample


class Json5(Json):
    name = "t.json5"

    def map(self, record, indent):
        text = super().map(record, indent)
        return re.sub(r'^(\{\s*)"(\w+)"', r"\1\2", text) if self.one_in(2) else text

    def spell(self, value, indent):
        if isinstance(value, str) and "\\" not in value and self.one_in(2):
            return "'" + value.replace("'", "\\'").replace("\n", "\\n") + "'"
        if type(value) is int and value > 0 and self.one_in(3):
            return self.random.choice([hex(value), f"+{value}"])
        return super().spell(value, indent)

    def read(self, text):
        # Going through JSON joins the surrogates that the library leaves apart.
        return json.loads(json.dumps(json5.loads(text, allow_duplicate_keys=False)))


class Toml(Sample):
    name = "t.toml"
    has_nulls = False
    line_breaks = ["\n", "\r\n"]

    def write(self, records):
        self.equals = self.random.choice([" = ", " = ", "="])
        if self.one_in(4):
            return "t = [\n" + "".join(f"  {self.spell(one)},{self.maybe(' # {}')}\n" for one in records) + "]\n"
        text = self.maybe("# {}\n")
        indent = self.random.choice(["", "", "  "])
        for record in records:
            text += f"[[t]]{self.maybe(' # {}')}\n"
            section = ""
            for name, value in record.items():
                if name == "stats" and self.one_in(3):
                    section = f"[t.stats]\n{indent}deep{self.equals}{self.spell(value['deep'])}\n"
                    continue
                if name == "stats" and self.one_in(2):
                    name, value = "stats.deep", value["deep"]
                name = f'"{name}"' if "." not in name and self.one_in(8) else name
                text += f"{indent}{name}{self.equals}{self.spell(value)}{self.maybe(' # {}')}\n"
            text += section + self.maybe("# {}\n") + self.random.choice(["", "\n"])
        return text.rstrip("\n") if self.one_in(6) else text

    def spell(self, value):
        if isinstance(value, dict):
            return "{" + ", ".join(name + self.equals + self.spell(one) for name, one in value.items()) + "}"
        if isinstance(value, str) and "'" not in value and self.one_in(3):
            return f"'''\n{value}'''" if "\n" in value or self.one_in(3) else f"'{value}'"
        if type(value) is int and value > 0 and self.one_in(3):
            return self.random.choice([hex(value), f"{value:_}"])
        return json.dumps(value, ensure_ascii=False)

    def read(self, text):
        return tomllib.loads(text)["t"]


class Ini(Sample):
    name = "t.ini"
    fields = ["s", "t", "n", "b", "r"]

    def text(self):
        return re.sub(r'[\n"]', "", super().text()) + "x"

    def write(self, records):
        equals = self.random.choice([" = ", "=", ": "])
        text = self.maybe("; {}\n")
        for record in records:
            text += f"[{record['id']}]{self.maybe(' ; {}')}\n"
            for name, value in record.items():
                spelt = "" if value is None else str(value)
                if isinstance(value, str) and (value != value.strip() or ";" in value or self.one_in(5)):
                    spelt = f'"{spelt}"'
                text += f"{name}{equals}{spelt}{self.maybe(' ; {}')}\n{self.maybe('# {}' + chr(10), 12)}"
        return text[:-1] if self.one_in(6) else text

    def read(self, text):
        parser = configparser.ConfigParser(interpolation=None)
        parser.read_string(re.sub(r"\r\n?", "\n", text))
        records = []
        for section in parser.sections():
            texts = {name: re.fullmatch(r'(?:"([^"]*)"|(.*?))(?:(?:^|\s+);.*)?', written)
                     for name, written in parser[section].items()}
            records.append({name: self.typed(name, m[1] or m[2]) for name, m in texts.items() if m[1] or m[2]})
        return records


class Properties(Sample):
    name = "t.properties"
    fields = Ini.fields
    most_records = 1

    def write(self, records):
        equals = self.random.choice([" = ", "=", ": ", " "])
        text = self.maybe("! {}\n")
        for name, value in records[0].items():
            spelt = "" if value is None else json.dumps(str(value), ensure_ascii=self.one_in(2))[1:-1]
            spelt = re.sub(r"^[ =:]", r"\\\g<0>", spelt).replace("north", "nor\\\n    th")
            text += f"{name}{equals}{spelt}\n{self.maybe('# {}' + chr(10))}"
        return text[:-1] if self.one_in(6) else text

    def read(self, text):
        def meant(match):
            return chr(int(match[1], 16)) if match[1] else {"n": "\n", "t": "\t"}.get(match[2], match[2])

        record = {}
        text = re.sub(r"\\\n *|(\\.)", lambda match: match[1] or "", re.sub(r"\r\n?", "\n", text))
        for name, written in re.findall(r"(?m)^(\w+) *[=:]? *(.*)$", text):
            assert name not in record
            value = re.sub(r"\\u(....)|\\(.)", meant, written).encode("utf-16", "surrogatepass").decode("utf-16")
            record[name] = self.typed(name, value) if value else None
        return [record]


class Godot(Sample):
    """Each record is a sub-resource or a dictionary."""

    name = "t.tres"
    source = ", records: all/*"
    fields = Ini.fields
    STRING = r'"(?:\\.|[^"\\])*"'

    def write(self, records):
        text = '[gd_resource type="Resource" format=3]\n\n[ext_resource type="Script" path="res://t.gd" id="1_a"]\n\n'
        items = []
        for record in records:
            if self.one_in(3):
                items.append("{\n" + ",\n".join(f'"{name}": {self.spell(v)}' for name, v in record.items()) + "\n}")
                continue
            text += f'[sub_resource type="Resource" id="{record["id"]}"]\nscript = ExtResource("1_a")\n'
            text += "".join(f"{name} = {self.spell(v)}{self.maybe(' ; {}')}\n" for name, v in record.items()) + "\n"
            items.append(f'SubResource("{record["id"]}")')
        return f"{text}[resource]\nall = [{', '.join(items)}]\n"

    def spell(self, value):
        if not isinstance(value, str):
            return json.dumps(value)
        return self.random.choice(["", "", "&"]) + '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'

    def read(self, text):
        text = re.sub(rf"&?({self.STRING})|;[^\n]*", lambda match: match[1] or "", re.sub(r"\r\n?", "\n", text))
        text = re.sub(self.STRING, lambda match: match[0].replace("\n", "\\n").replace("\t", "\\t"), text)
        top, items = text.split("\n[resource]\nall = ")
        subs = {}
        for section in top.split("\n[sub_resource ")[1:]:
            header, script, *lines = section.strip().split("\n")
            assert script.strip() == 'script = ExtResource("1_a")'
            pairs = [line.split(" = ", 1) for line in lines if line.strip()]
            assert len(dict(pairs)) == len(pairs)
            subs[header.split('"')[3]] = {name: json.loads(value) for name, value in pairs}
        items = json.loads(re.sub(rf'({self.STRING})|SubResource\(("\w+")\)', lambda m: m[1] or m[2], items))
        return [subs[item] if isinstance(item, str) else item for item in items]


class Unity(Sample):
    name = "t.prefab"
    has_nulls = False

    def write(self, records):
        text = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
        for number, record in enumerate(records):
            if self.one_in(3):
                text += f"--- !u!114 &-{number}7 stripped\nMonoBehaviour:\n  m_PrefabInstance: {{fileID: 5}}\n"
            text += f"--- !u!114 &{number}1\nMonoBehaviour:\n  m_Script: {{fileID: 11500000, guid: 0e1, type: 3}}\n"
            for name, value in record.items():
                spelt = f"\n    deep: {self.spell(value['deep'])}" if name == "stats" else " " + self.spell(value)
                text += f"  {name}:{spelt}\n"
        return text

    def spell(self, value):
        if isinstance(value, str):
            return value if re.fullmatch(r"[aBk]\w*", value) else json.dumps(value, ensure_ascii=False)
        return str(int(value) if isinstance(value, bool) else value).replace("1e", "1.0e")

    def read(self, text):
        objects = re.split(r"(?m)^--- !u!114 &-?\d+", re.sub(r"\r\n?", "\n", text))[1:]
        records = [YAML(typ="safe", pure=True).load(one)["MonoBehaviour"] for one in objects if one[0] == "\n"]
        for record in records:
            assert record.pop("m_Script")["fileID"] == 11500000
            if "b" in record:
                assert type(record["b"]) is int
                record["b"] = bool(record["b"])
        return records


KINDS = [Json5, Toml, Toml, Ini, Properties, Godot, Unity]
