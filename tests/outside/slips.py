"""Makes one slip at a time in real content. Each gives a finding or raises a coverage count, or has a reason not to.

Usage: slips.py TABARD OUTSIDE [SLIPS [SEED]]
"""

import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

HERE = Path(__file__).parent
XCOM_LISTS = "compatibleAmmo|corpseBattle|dependencies|unlocks|getOneFree"
XCOM_FILES = "{items,armors,units,research,manufacture,crafts,facilities}.rul"
XCOM_FIELDS = "costBuy|costSell|weight|power|clipSize|battleType|storeItem|frontArmor|stats|value|cost|points|time"

# For each kind of slip: the files, and a pattern whose group is the word to misspell.
PROJECTS = {
    "tfs": ("tfs", {
        "key": [("items/items.xml", r'<item id="(\d+)"'), ("monster/monsters.xml", r'<monster name="([^"]+)"')],
        "reference": [("monster/monsters/**/*.xml", r'<item (?:name="[^"]*" )?id="(\d+)"|<summon name="([^"]+)"'),
                      ("items/items.xml", r'(?i)key="decayTo" value="([1-9]\d*)"')],
        "field name": [("items/items.xml", r"<item [^>]*?\b(name|article|plural)="),
                       ("monster/monsters/**/*.xml", r"<(?:attack|summon) [^>]*?\b(interval|chance|max)="),
                       ("monster/monsters/**/*.xml", r"<monster [^>]*?\b(race|experience|speed)=")],
        "record element": [("items/items.xml", r"<(item) [^>]*/>"), ("monster/monsters.xml", r"<(monster) "),
                           ("monster/monsters/**/*.xml", r"<(attack|summon|item) [^>]*/>")],
        "selector": [("items/items.xml",
                      r'key="(weight|attack|defense|armor|weaponType|description|decayTo|duration)"')],
    }),
    "openxcom": ("openxcom/xcom1", {
        "key": [(XCOM_FILES, r"(?m)^  - (?:type|name): (\w+)")],
        "reference": [(XCOM_FILES, rf"(?:{XCOM_LISTS}):\s+- (\w+)"),
                      ("{items,manufacture,crafts,facilities}.rul", r"requires:\s+- (\w+)"),
                      ("{units,crafts,armors}.rul", r"(?m)^    (?:armor|refuelItem|storeItem): (?!STR_NONE)(\w+)")],
        "field name": [(XCOM_FILES, rf"(?m)^    ({XCOM_FIELDS}|{XCOM_LISTS}):")],
        "record element": [(XCOM_FILES, r"(?m)^(items|armors|units|research|manufacture|crafts|facilities):")],
    }),
    "rathena": ("rathena", {
        "key": [("db/pre-re/item_db*.yml", r"(?m)^    AegisName: (\w+)")],
        "reference": [("db/pre-re/{mob_db,item_group_db}.yml", r"(?m)^ +(?:- )?Item: (\w+)"),
                      ("db/pre-re/item_combos.yml", r"(?m)^          - (\w+)")],
        "field name": [("db/pre-re/item_db*.yml", r"(?m)^    (Name|Type|Buy|Weight|Attack|Defense|Slots|Jobs|Script):"),
                       ("db/pre-re/mob_db.yml", r"(?m)^    (Level|Hp|Size|Drops):")],
        "record element": [("db/pre-re/{item_db_*,mob_db}.yml", r"(?m)^(Body):"),
                           ("db/pre-re/item_combos.yml", r"(?m)^  - (Combos):")],
    }),
}


def files_of(folder, glob):
    choices = re.search(r"\{(.*)\}", glob)
    globs = [glob.replace(choices[0], one) for one in choices[1].split(",")] if choices else [glob]
    return sorted(path for one in globs for path in folder.glob(one))


def without_comments(text):
    return re.sub(r"(?s)<!--.*?-->|(?m:^ *#[^\n]*)", lambda comment: " " * len(comment[0]), text)


def misspelt(word, dice):
    if word.isdigit():
        return str(60000 + dice.randrange(5000))
    at = dice.randrange(1, len(word))
    slips = [word[:at] + word[at + 1:], word[:at] + word[at] + word[at:], word[:at] + "q" + word[at + 1:]]
    return dice.choice([slip for slip in slips if slip != word and slip == slip.strip()])


class Project:
    def __init__(self, name, tabard, outside, work):
        source, self.kinds = PROJECTS[name]
        self.folder = shutil.copytree(outside / source, work / name, copy_function=shutil.copyfile)
        for folder in [self.folder, *filter(Path.is_dir, self.folder.rglob("*"))]:
            folder.chmod(0o755)
        self.command = [tabard, "check", HERE / name, "--layer", self.folder, "--format", "json"]
        self.places = {kind: [self.find(*one) for one in patterns] for kind, patterns in self.kinds.items()}
        self.keys = Counter(word.lower() for some in self.places["key"] for _, _, word in some)
        self.referred = {word.lower() for some in self.places["reference"] for _, _, word in some}
        self.files = sorted({path for kind in self.places.values() for some in kind for path, _, _ in some})
        self.findings, self.summary = self.check()

    def find(self, glob, pattern):
        return [(path, match.start(match.lastindex), match[match.lastindex]) for path in files_of(self.folder, glob)
                for match in re.finditer(pattern, without_comments(path.read_bytes().decode("latin-1")))]

    def check(self):
        report = json.loads(subprocess.run(self.command, capture_output=True).stdout)
        return {(one["rule"], one["message"], one.get("line")) for one in report["findings"]}, report["summary"]

    def is_noticed(self):
        """Also gives how many more files were read."""
        findings, summary = self.check()
        raised = any(count > self.summary["coverage"][kind] for kind, count in summary["coverage"].items())
        return bool(findings - self.findings) or raised, summary["files"] - self.summary["files"]

    def slip_in_word(self, kind, dice):
        """What was done, and why nothing need show: None if something did, and "" if there is no reason."""
        path, at, word = dice.choice(dice.choice(self.places[kind]))
        before, slip = path.read_bytes(), misspelt(word, dice)
        path.write_bytes(before[:at] + slip.encode("latin-1") + before[at + len(word):])
        noticed, _ = self.is_noticed()
        path.write_bytes(before)
        reasons = {
            "nothing refers to the key": kind == "key" and word.lower() not in self.referred,
            "another record has the key too": kind == "key" and self.keys[word.lower()] > 1,
            "the slip is another key": kind == "reference" and slip.lower() in self.keys,
            "`unknown: typos` allows no edit in a name under four letters": kind == "field name" and len(word) < 4,
        }
        reason = next((text for text, holds in reasons.items() if holds), "")
        return f"{path.name}: {word} -> {slip}", None if noticed else reason

    def slip_in_file(self, kind, dice):
        path = dice.choice(self.files)
        other = path.with_stem(misspelt(path.stem, dice))
        if other.exists() or dice.random() < 0.3:
            other = path.parent / "new" / path.name
            other.parent.mkdir(exist_ok=True)
        (shutil.copyfile if kind == "added file" else shutil.move)(path, other)
        noticed, more_files = self.is_noticed()
        shutil.move(other, path)
        is_read = more_files == (1 if kind == "added file" else 0)
        reason = "a glob still takes the file, and it is judged" if is_read else ""
        return f"{path.name} -> {other.relative_to(path.parent)}", None if noticed else reason


def main(tabard, outside, slips=60, seed=1):
    if not Path(outside).is_dir():
        return print(f"Skipped: {outside} is absent")
    dice, outcomes, missed = random.Random(int(seed)), Counter(), []
    with tempfile.TemporaryDirectory() as work:
        projects = [Project(name, tabard, Path(outside), Path(work)) for name in PROJECTS]
        for _ in range(int(slips)):
            project = dice.choice(projects)
            kind = dice.choice([*project.kinds, *project.kinds, "added file", "renamed file"])
            done, reason = (project.slip_in_file if kind.endswith("file") else project.slip_in_word)(kind, dice)
            outcomes[kind, "noticed" if reason is None else reason or "MISSED"] += 1
            if reason == "":
                missed.append(f"{kind} in {done}")
    for (kind, outcome), count in sorted(outcomes.items()):
        print(f"{count:5} {kind}: {outcome}")
    assert not missed, "\n".join(missed)


main(*sys.argv[1:])
