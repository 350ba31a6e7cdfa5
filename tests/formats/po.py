"""po.py TABARD [ROUNDS [SEED] | FOLDER]: PO files read entry for entry as gettext's tools read them, and a damaged one
is refused where they refuse it. The files are random, or those in FOLDER."""
import json
import random
import re
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

PROJECT = """tables:
  t:
    from: t.po
    optional: true
    fields:
      context: optional<string>
      id: string
      id_plural: optional<string>
      text: {type: string, default: ""}
      plurals: list<string>
      fuzzy: bool
"""
PIECES = ["axe", " ", "é", "剣", "%d", "#", "msgid", r"\n", r"\t", r"\"", r"\\", r"\101", r"\x61 ", r"\303\251", '"\n"']
HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n"Plural-Forms: nplurals=2; plural=n>1;\\n"\n'


def run(*command, text=None):
    return subprocess.run(command, input=text, capture_output=True)


def compiled(text, *options):
    """By original, the translations in what msgfmt makes of a file."""
    data = run("msgfmt", *options, "-o", "-", "-", text=text).stdout
    count, originals, translations = struct.unpack_from("=3I", data, 8) if data else (0, 0, 0)

    def string(table, number):
        length, start = struct.unpack_from("=2I", data, table + 8 * number)
        return data[start:start + length].decode()

    return {string(originals, i): string(translations, i) for i in range(count) if string(originals, i)}


def compare(tabard, text, folder):
    """Returns how many entries there are."""
    (folder / "t.po").write_bytes(text)
    done = run(tabard, "eval", "t", folder, "--format", "json")
    assert done.returncode == 0 and not done.stderr, (done.stderr, text)
    ours = {}
    for entry in json.loads(done.stdout):
        context = "" if entry["context"] is None else entry["context"] + "\4"
        plural = "" if entry["id_plural"] is None else "\0" + entry["id_plural"]
        ours[context + entry["id"] + plural] = entry
    texts = {key: "\0".join(entry["plurals"] or [entry["text"]]) for key, entry in ours.items() if entry["text"]}
    # msgfmt leaves out what is not translated, so msgen first gives each entry some text.
    filled = run("msgen", "-", text=text).stdout
    assert ours.keys() == compiled(filled, "--use-fuzzy").keys(), text
    assert {key for key, entry in ours.items() if not entry["fuzzy"]} == compiled(filled).keys(), text
    assert texts == compiled(text, "--use-fuzzy"), text
    return len(ours)


def random_file(generator):
    def string(start):
        return f'"{start}{"".join(generator.choices(PIECES, k=generator.randrange(5)))}."\n'

    text = HEADER
    for number in range(generator.randint(1, 5)):
        text += generator.choice(["", "\n", "\n# a note\n", "\n#: a.c:1\n#. why\n"])
        text += generator.choice(["", "", "#, fuzzy\n", "#, no-wrap, fuzzy\n", '#, fuzzy\n#| msgid "old"\n'])
        entry = generator.choice(["", "msgctxt " + string("c")]) + "msgid " + string(number)
        if generator.randrange(3):
            entry += "msgstr " + generator.choice(['""\n', string("t"), '""\n' + string("t")])
        else:
            entry += f'msgid_plural {string("p")}msgstr[0] {string("a")}msgstr[1] {string("b")}'
        is_obsolete = generator.randrange(6) == 0 and "#|" not in text
        text += re.sub("(?m)^(?=.)", "#~ ", entry) if is_obsolete else entry
    return text.replace("\n", generator.choice(["\n", "\r\n"]))


def run_round(tabard, seed, folder):
    generator = random.Random(seed)
    text = random_file(generator)
    compare(tabard, text.encode(), folder)

    # gettext parses obsolete entries and former ids too, which no game reads.
    text = re.sub(r"(?m)^#[~|].*\n", "", text.replace("\r", ""))
    at = generator.randrange(len(HEADER) - 1, len(text))
    damaged = (text[:at] + generator.choice(["", '"', "\n", "\\", "x"]) + text[at + 1:]).encode()
    if b"\\\n" in damaged:  # gettext joins such lines even outside a string, where no tool writes them.
        return
    theirs = run("msgcat", "-", text=damaged)
    (folder / "t.po").write_bytes(damaged)
    findings = json.loads(run(tabard, "check", folder, "--format", "json").stdout)["findings"]
    # Text that is not UTF-8 once its escapes are read passes gettext's parser, and fails later.
    if not any("UTF-8" in finding["message"] for finding in findings) and b"duplicate" not in theirs.stderr:
        assert [finding["rule"] for finding in findings] == ["syntax/po"] * (theirs.returncode != 0), (seed, damaged)


def main(tabard, rounds="60", first_seed="0"):
    with tempfile.TemporaryDirectory() as work:
        folder = Path(work)
        (folder / "tabard.yaml").write_text(PROJECT)
        if rounds.isdigit():
            for seed in range(int(first_seed), int(first_seed) + int(rounds)):
                run_round(tabard, seed, folder)
        elif not Path(rounds).is_dir():
            print(f"Skipped: {rounds} is absent")
        else:
            counts = [compare(tabard, path.read_bytes(), folder) for path in sorted(Path(rounds).glob("*.po"))]
            print("Entries:", counts)
            assert counts


if __name__ == "__main__":
    main(*sys.argv[1:])
