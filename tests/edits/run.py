"""run.py APPLY [ROUNDS [SEED]]: after any set, insert or remove, a file has exactly the intended values and all of its
comments, or is untouched. APPLY is the program of apply.cpp."""
import collections
import pathlib
import random
import subprocess
import sys
import tempfile

import engine_samples
from samples import KINDS, Xlsx

PROJECT = """tables:
  t:
    from: {{files: {name}{source}}}
    unknown: ignore
    fields:
      id: string
      s: {{type: optional<string>, from: [s, set_s]}}
      t: {{type: optional<string>, from: [t, set_t]}}
      n: {{type: optional<int>, from: [n, set_n]}}
      b: {{type: optional<bool>, from: [b, set_b]}}
      r: optional<real>
      deep: {{type: optional<string>, from: stats/deep}}
"""
# Python's name, the source's, and letters that it has. The second byte of the katakana is a backslash.
ENCODINGS = [
    ("utf-8", "", ["é", "剣", "🗡"]),
    ("utf-8-sig", "", ["é", "剣"]),
    ("utf-16", "", ["é", "🗡"]),
    ("cp1252", "windows-1252", ["é", "€"]),
    ("cp932", "CP932", ["剣", "ソ"]),
]


def holder(record, field):
    return record.setdefault("stats", {}) if field == "deep" else record


def values(records):
    """What is null or empty is as good as absent."""
    flat = [{**record, **record.get("stats", {})} for record in records]
    return [
        {name: (value, isinstance(value, bool)) for name, value in one.items() if value is not None and name != "stats"}
        for one in flat
    ]


def make_records(sample, fields):
    records = []
    for number in range(sample.random.randint(1, sample.most_records)):
        record = {}
        for field in sample.random.sample(["id", "junk", *fields], len(fields) + 2):
            if field == "id":
                record["id"] = f"k{number}"
            elif not sample.one_in(3):
                is_empty = sample.one_in(8) and sample.has_nulls
                holder(record, field)[field] = None if is_empty else sample.value(field)
        records.append(record)
    return records


def run_round(seed, folder, applier, tally):
    generator = random.Random(seed)
    codec, named, letters = generator.choice(ENCODINGS)
    sample = generator.choice(KINDS + engine_samples.KINDS)(generator, letters)
    fields = sample.fields
    records = make_records(sample, fields)
    before = sample.write(records)
    is_text = not isinstance(sample, Xlsx)
    line_break = generator.choice(sample.line_breaks)
    if is_text:
        before = before.replace("\n", line_break).encode(codec)
    source = sample.source + (f", encoding: {named}" if named and is_text else "")
    (folder / "tabard.yaml").write_text(PROJECT.format(name=sample.name, source=source))
    (folder / sample.name).write_bytes(before)

    def read(content):
        return values(sample.read(content.decode(codec) if is_text else content))

    assert read(before) == values(records), f"round {seed}: the sample is not as it was meant"

    edits = []
    for row, field in generator.sample([(r, f) for r in range(len(records)) for f in fields], generator.randint(1, 4)):
        edits.append((row, field, None if sample.one_in(4) else sample.value(field)))
    words = [
        f"{'remove' if value is None else 'set'} {row} {field} x{str(value).encode().hex()}"
        for row, field, value in edits
    ]
    print(folder, *words, file=applier.stdin, flush=True)
    outcomes = [applier.stdout.readline().strip() for _ in edits]
    after = (folder / sample.name).read_bytes()
    story = f"round {seed}: {list(zip(edits, outcomes))}\n{before!r}\nbecame\n{after!r}"
    assert all(outcomes), "the sample was not read; " + story

    for (row, field, value), outcome in zip(edits, outcomes):
        is_written = holder(records[row], field).get(field) is not None
        kind = "remove" if value is None else "set" if is_written else "insert"
        tally[kind][outcome if outcome == "made" else f"{sample.name}: {outcome}"] += 1
        if outcome == "made":
            holder(records[row], field)[field] = value
    try:
        assert "made" in outcomes or after == before
        assert read(after) == values(records)
        if is_text:
            text = after.decode(codec)
            assert all(comment in text for comment in sample.comments)
            assert text.encode(codec) == after
            # Only a cell's own line break is always a line feed, as spreadsheets write it.
            assert sample.name == "t.csv" or not set(text.replace(line_break, "")) & set("\r\n")
    except Exception as error:
        raise AssertionError("damaged; " + story) from error


def main():
    rounds = int(sys.argv[2]) if len(sys.argv) > 2 else 1200
    first = int(sys.argv[3]) if len(sys.argv) > 3 else 0
    tally = collections.defaultdict(collections.Counter)
    applier = subprocess.Popen([sys.argv[1]], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
    with applier, tempfile.TemporaryDirectory() as folder:
        for seed in range(first, first + rounds):
            run_round(seed, pathlib.Path(folder), applier, tally)
    assert applier.returncode == 0
    for kind, outcomes in sorted(tally.items()):
        declined = 1 - outcomes["made"] / outcomes.total()
        print(f"{kind}: {outcomes.total()}, {declined:.2%} declined")
        for reason, count in outcomes.most_common()[1:]:
            print(f"  {count} {reason}")
        assert declined < 0.05


if __name__ == "__main__":
    main()
