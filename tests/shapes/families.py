"""Records with variants, several parents, patches and components, in JSON, YAML or XML, and what they resolve to."""
import json

SORTS = {"weapon": ["damage", "reach"], "armour": ["defence"], "relic": []}
COMPONENTS = {"Health": ["points", "regrowth"], "Price": ["gold"]}
STRANGERS = ["Glow", "Hum"]


def variants(sorts):
    return {name: {"fields": {field: "optional<int>" for field in fields}} for name, fields in sorts.items()}


def some(generator, names):
    return {name: generator.randrange(100) for name in generator.sample(names, generator.randint(0, len(names)))}


def blend(records, strongest_first):
    """`records` are in the order in which their items come. Each tag is a pair, so that equal words stay apart."""
    def strongest(values):
        values = [value for value in (values if strongest_first else values[::-1]) if value is not None]
        return values[0] if values else None

    def merged(maps):
        return {key: strongest([one.get(key) for one in maps]) for each in maps for key in each}

    sort = strongest([record["sort"] for record in records])
    kinds = [kind for record in records for kind in record["components"]]
    return {
        "sort": sort,
        "size": strongest([record["size"] for record in records]),
        "own": merged([record["own"] for record in records]),
        "stats": merged([record["stats"] for record in records]),
        "tags": list(dict.fromkeys(tag for record in records for tag in record["tags"])),
        "components": {kind: merged([record["components"].get(kind, {}) for record in records]) for kind in kinds},
    }


def of_sort(record, sort):
    """A record of another variant gives only its shared fields."""
    return record if record["sort"] in (None, sort) else {**record, "sort": None, "own": {}}


def draw(generator, name, sort, names_sort):
    kinds = generator.sample([*COMPONENTS, *STRANGERS], generator.randint(0, 3))
    return {
        "sort": sort if names_sort else None,
        "size": generator.choice([None, generator.randrange(100)]),
        "own": some(generator, SORTS[sort]),
        "stats": some(generator, list("abcd")),
        "tags": [(name, i, generator.choice("xyz")) for i in range(generator.randint(0, 2))],
        "components": {kind: some(generator, COMPONENTS.get(kind, ["anything"])) for kind in kinds},
    }


def written(name, record, parents, is_abstract):
    plain = {"id": name, "sort": record["sort"], "size": record["size"], **record["own"], "parent": parents,
             "abstract": is_abstract or None, "stats": record["stats"], "tags": [tag[2] for tag in record["tags"]],
             "components": [{"type": kind, **fields} for kind, fields in record["components"].items()]}
    return {key: value for key, value in plain.items() if value not in (None, [], {})}


def as_yaml(record):
    lines = [f"{key}: {json.dumps(value)}" for key, value in record.items() if key != "components"]
    if "components" in record:
        lines.append("components:")
    for component in record.get("components", []):
        fields = {key: value for key, value in component.items() if key != "type"}
        lines.append(f"- !{component['type']} {json.dumps(fields) if fields else ''}")
    return "- " + "\n  ".join(lines) + "\n"


def as_xml(record):
    def attributes(fields):
        return "".join(f' {key}="{value}"' for key, value in fields.items() if not isinstance(value, (list, dict)))

    inside = "".join(f"<{key}>{item}</{key}>" for key in ("parent", "tags") for item in record.get(key, []))
    inside += f"<stats{attributes(record.get('stats', {}))}/><components>"
    for component in record.get("components", []):
        fields = {key: value for key, value in component.items() if key != "type"}
        inside += f"<{component['type']}{attributes(fields)}/>"
    return f"<thing{attributes(record)}>{inside}</components></thing>\n"


def dumped(name, record):
    def fields(names, values):
        return {field: values.get(field) for field in names}

    sort = record["sort"] or "relic"
    components = [{"type": kind, kind: fields(COMPONENTS[kind], values)} if kind in COMPONENTS else {"type": "other"}
                  for kind, values in record["components"].items()]
    return {"sort": sort, "id": name, "size": record["size"], "stats": record["stats"],
            "tags": [tag[2] for tag in record["tags"]], "components": components,
            sort: fields(SORTS[sort], record["own"])}


def write(generator, folder):
    first_wins = generator.random() < 0.5
    resolved, abstract, layers = {}, set(), {"base": [], "mod": []}
    for name in (f"r{i}" for i in range(generator.randint(2, 9))):
        parents = generator.sample(list(resolved), min(len(resolved), generator.randint(0, 3)))
        inherited = blend([resolved[parent] for parent in parents], first_wins)["sort"]
        if resolved and generator.random() < 0.3:
            abstract.add(name)
        names_sort = generator.random() < 0.5
        # A parent that names no variant may hold any one's fields.
        is_free = names_sort or (name in abstract and inherited is None)
        sort = generator.choice(list(SORTS)) if is_free else inherited or "relic"
        own = draw(generator, name, sort, names_sort)
        layers["base"].append(written(name, own, parents, name in abstract))
        if generator.random() < 0.4:
            names_sort = generator.random() < 0.4
            sort = generator.choice(list(SORTS)) if names_sort else sort
            patch = draw(generator, name + " patch", sort, names_sort)
            layers["mod"].append(written(name, patch, [], False))
            own = blend([of_sort(own, sort), patch], False)
        given = [of_sort(resolved[parent], own["sort"] or inherited) for parent in parents]
        resolved[name] = blend([blend(given, first_wins), own], False)
        if resolved[name]["sort"] is not None:
            values = resolved[name]["own"]
            resolved[name]["own"] = {key: values[key] for key in values if key in SORTS[resolved[name]["sort"]]}

    generator.shuffle(layers["base"])
    for layer, records in layers.items():
        (folder / layer).mkdir()
        form = generator.choice(["json", "yaml", "xml"])
        texts = {"json": json.dumps(records), "yaml": "".join(map(as_yaml, records)),
                 "xml": f"<things>\n{''.join(map(as_xml, records))}</things>"}
        (folder / layer / f"data.{form}").write_text(texts[form])
    component = {"by": {"from": ["type", "$tag", "$key"]}, "other_variants": "ignore", "variants": variants(COMPONENTS)}
    things = {
        "from": "data.*", "key": "id", "abstract": "abstract",
        "inherit": {"from": "parent", "wins": "first" if first_wins else "last"},
        "by": {"field": "sort", "default": "relic"}, "variants": variants(SORTS),
        "fields": {"id": "string", "size": "optional<int>", "stats": "map<int>",
                   "tags": {"type": "list<string>", "merge": "append"},
                   "components": {"type": "list<component>", "key": "type"}},
    }
    names = [record["id"] for record in layers["base"] if record["id"] not in abstract]
    project = {"layers": list(layers), "types": {"component": component}, "tables": {"things": things}}
    return project, [dumped(name, resolved[name]) for name in names]
