#!/usr/bin/env python3
"""variants.py RECORDS VARIANTS FOLDER: writes a project whose records each hold an effect of one of that many variants."""
import json
import random
import sys
from pathlib import Path


def main(records: int, count: int, folder: Path) -> None:
    variants = {f"v{i}": {"fields": {f"amount{i}": "u16", f"label{i}": "string", f"ratio{i}": "real"}} for i in range(count)}
    project = {
        "types": {"effect": {"by": "type", "fields": {"chance": "real"}, "variants": variants}},
        "tables": {"spells": {"from": "data.json", "key": "id", "fields": {"id": "string", "effect": "effect"}}},
        "rules": {
            "likely": {"for": "effect", "require": "chance > 0"},
            "strong": {"for": "effect.v1", "require": "amount1 >= 0"},
        },
    }
    generator = random.Random(1)
    lines = []
    for row in range(records):
        i = generator.randrange(count)
        own = {f"amount{i}": generator.randrange(1000), f"label{i}": f"label {row % 500}", f"ratio{i}": row % 100 / 100}
        lines.append(json.dumps({"id": f"spell{row}", "effect": {"type": f"v{i}", "chance": 0.5, **own}}))
    folder.mkdir()
    (folder / "tabard.yaml").write_text(json.dumps(project))
    (folder / "data.json").write_text("[\n" + ",\n".join(lines) + "\n]\n")


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]))
