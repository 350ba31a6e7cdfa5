"""Jagged Alliance's item table alone, as a bundle and as a FlatBuffers file with the engine's types."""
import csv
import json
import re
import subprocess
from pathlib import Path

TYPES = {
    "BOOLEAN": "ubyte", "UINT8": "ubyte", "INT8": "byte", "UINT16": "ushort", "INT16": "short",
    "UINT32": "uint", "INT32": "int", "UINT64": "ulong", "FLOAT": "float",
}
PROJECT = "use: [ja2]\nrules: {ja2/class-index: {severity: off}}\n"


def build_bundle(tabard: Path, items: Path, folder: Path) -> Path:
    """Builds a copy of `items` in which each value that the engine cannot hold is 0."""
    copy, bundle = folder / "TableData/Items.xml", folder / "items.tbd"
    copy.parent.mkdir(parents=True)
    copy.write_bytes(items.read_bytes())
    (folder / "tabard.yaml").write_text(PROJECT)
    lines = items.read_bytes().split(b"\n")
    report = subprocess.run([tabard, "check", folder, "--format", "json"], stdout=subprocess.PIPE, check=False)
    for finding in json.loads(report.stdout)["findings"]:
        if finding["severity"] == "error":
            lines[finding["line"] - 1] = re.sub(rb">[^<]+<", b">0<", lines[finding["line"] - 1])
    copy.write_bytes(b"\n".join(lines))
    subprocess.run([tabard, "build", folder, "-o", bundle], stdout=subprocess.DEVNULL, check=True)
    return bundle


def without_defaults(record: dict[str, object]) -> dict[str, object]:
    """FlatBuffers stores nothing for what is left out, so this is its smallest form."""
    values = {name: without_defaults(value) if isinstance(value, dict) else value for name, value in record.items()}
    return {name: value for name, value in values.items() if value}


def build_flatbuffer(tabard: Path, bundle: Path) -> Path:
    with open(Path(__file__).with_name("engine-fields.csv"), newline="") as file:
        types = {row["tag"]: TYPES.get(row["cast"] or row["member_type"], "string") for row in csv.DictReader(file)}
    # The list lacks these and the newer tags. The rest get the narrowest type; flatc refuses what does not fit it.
    types |= {"BR_ROF": "short", "AlcoholContent": "float", "RobotDamageReduction": "float"}
    items = json.loads(subprocess.check_output([tabard, "dump", bundle]))["items"]
    for item in items:
        item["AvailableAttachmentPoint"] = sum(1 << int(name.split("_")[1]) for name in item["AvailableAttachmentPoint"])

    def table(name: str, record: dict[str, object]) -> str:
        def type_of(field: str, value: object) -> str:
            if isinstance(value, (dict, str)):
                return "Stance" if isinstance(value, dict) else "string"
            scalar = types.get(field, "ubyte")
            return f"[{scalar}]" if isinstance(value, list) else scalar

        return f"table {name}{{{''.join(f'{field}:{type_of(field, value)};' for field, value in record.items())}}}\n"

    schema, data = bundle.with_suffix(".fbs"), bundle.with_suffix(".json")
    schema.write_text(
        table("Stance", items[0]["STAND_MODIFIERS"]) + table("Item", items[0]) + "table Items{items:[Item];}\nroot_type Items;\n"
    )
    data.write_text(json.dumps({"items": [without_defaults(item) for item in items]}))
    subprocess.run(["flatc", "--binary", "-o", bundle.parent, schema, data], stderr=subprocess.DEVNULL, check=True)
    return bundle.with_suffix(".bin")
