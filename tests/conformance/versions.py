"""Random versions of one schema, and what the code of each should make of another's bundle."""
import json

RANGES = {"u8": (0, 255), "i16": (-32768, 32767), "int": (-(2**63), 2**63 - 1), "u64": (0, 2**64 - 1)}
CURRENCIES = {"coins": [{"id": "penny"}, {"id": "both"}], "gems": [{"id": "both"}, {"id": "ruby"}]}


def write_project(folder, schema, content):
    folder.mkdir()
    (folder / "tabard.yaml").write_text(json.dumps(schema, ensure_ascii=False), encoding="utf-8")
    (folder / "data.json").write_text(json.dumps(content))
    return folder


class Version:
    """One random version of a schema, with records that fit it."""

    def __init__(self, rng):
        self.members = rng.sample(["red", "green", "blue", "gold"], rng.randint(2, 4))
        self.has_extra = rng.random() < 0.8
        self.fields = {}
        for name in rng.sample("abcde", rng.choice([4, 5, 5])):
            kinds = {"a": list(RANGES), "b": ["colour"], "c": ["string"] * 9 + ["bool"], "d": ["marks"], "e": ["real"]}[name]
            self.fields[name] = (rng.choice(kinds), rng.choice(["required", "optional", "default", "default"]))
        self.records = [{name: self.value(rng, *field) for name, field in self.fields.items()} for _ in range(3)]
        self.variants = rng.sample(["heal", "harm", "sleep", "summon"], rng.randint(2, 4))
        self.targets = rng.choice([["coins", "gems"]] * 11 + [["gems", "coins"]])
        self.effects = [(rng.choice(self.variants), rng.randint(0, 9), rng.choice(["penny", "ruby", "both"])) for _ in range(4)]

    def value(self, rng, kind, use):
        if use == "optional" and rng.random() < 0.2:
            return None
        if kind in RANGES:
            return rng.choice([1, 2, 3, 200, 7, 9, *RANGES[kind]])
        return rng.choice({"colour": self.members, "string": ["x", "é"], "bool": [True], "real": [0.5, 1 / 3], "marks": [self.members[:1], self.members[1:]]}[kind])

    def default(self, kind):
        return {"colour": self.members[0], "string": "none", "bool": False, "real": 2.5, "marks": self.members[:1]}.get(kind, 4)

    def write(self, folder):
        fields = {
            name: {"type": f"optional<{kind}>" if use == "optional" else kind, **({"default": self.default(kind)} if use == "default" else {})}
            for name, (kind, use) in self.fields.items()
        }
        tables = {"extra": {"from": "data.json", "fields": {"n": "int"}}} if self.has_extra else {}
        tables["things"] = {"from": "data.json", "fields": fields}
        for name in "coins", "gems":
            tables[name] = {"from": "data.json", "key": "id", "fields": {"id": "string"}}
        variants = {name: {"fields": {"power": "u8"}} for name in self.variants}
        tables["effects"] = {"from": "data.json", "by": "type", "variants": variants, "fields": {"cost": f"ref<{'|'.join(self.targets)}>"}}
        schema = {"enums": {"colour": self.members}, "flags": {"marks": self.members}, "tables": tables}
        effects = [{"type": variant, "power": power, "cost": cost} for variant, power, cost in self.effects]
        return write_project(folder, schema, {"things": self.records, "extra": [{"n": 1}], "effects": effects, **CURRENCIES})

    def read(self, other):
        """What this version's code makes of the other's bundle: its content, or the name that binding fails on."""
        if self.has_extra and not other.has_extra:
            return "table extra"
        records = [{} for _ in other.records]
        for name, (kind, use) in self.fields.items():
            fallback = self.default(kind) if use == "default" else [] if kind == "marks" and use == "required" else None
            values = [record.get(name) for record in other.records]
            stored = other.fields.get(name, (kind,))[0]
            is_misfit = kind in RANGES and any(v is not None and not RANGES[kind][0] <= v <= RANGES[kind][1] for v in values)
            if (stored != kind and not (stored in RANGES and kind in RANGES)) or is_misfit or (None in values and use == "required" and fallback is None):
                return f"things.{name} "
            for record, value in zip(records, values):
                known = [m for m in self.members if m in (value or [])] if kind == "marks" else value if kind != "colour" or value in self.members else ""
                record[name] = fallback if value is None else known
        if self.targets != other.targets:
            return "effects.cost "
        effects = [
            {"type": variant, "cost": cost, variant: {"power": power}} if variant in self.variants else {"type": "", "cost": cost}
            for variant, power, cost in other.effects
        ]
        return {**({"extra": [{"n": 1}]} if self.has_extra else {}), "things": records, "effects": effects, **CURRENCIES}
