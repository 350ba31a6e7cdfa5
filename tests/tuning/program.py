"""Runs tabard on a project that a test has made."""
import json
import subprocess
import sys
from pathlib import Path

TABARD = str(Path(sys.argv[1]).resolve())


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(json.dumps(content, indent=1))


def run(folder, *words, statuses=(0, 1)):
    done = subprocess.run([TABARD, *map(str, words), "--format", "json"], cwd=folder, capture_output=True,
                          encoding="utf-8")
    assert done.returncode in statuses, f"{words} in {folder}: {done.returncode}\n{done.stdout}{done.stderr}"
    return json.loads(done.stdout)


def with_sets(settings):
    return [word for setting in settings for word in ("--set", setting)]


def faults(folder, *words):
    """The errors and warnings."""
    return [one for one in run(folder, "check", *words)["findings"] if one["severity"] != "note"]
