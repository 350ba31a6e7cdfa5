"""Runs tabard on a project that a test has made."""
import json
import math
import subprocess
import sys

TABARD = sys.argv[1]


def write(folder, project, **tables):
    (folder / "tabard.yaml").write_text(json.dumps(project))
    for name, records in tables.items():
        (folder / f"{name}.json").write_text(json.dumps(records))


def run(folder, *words):
    return subprocess.run([TABARD, *words, "--format", "json"], cwd=folder, capture_output=True, encoding="utf-8")


def evaluate(folder, expression):
    done = run(folder, "eval", expression)
    assert done.returncode == 0, f"{expression}\n{done.stdout}{done.stderr}{(folder / 'tabard.yaml').read_text()}"
    return json.loads(done.stdout)


def findings(folder):
    done = run(folder, "check")
    assert done.returncode in (0, 1), done.stdout + done.stderr
    return json.loads(done.stdout)["findings"]


def is_close(found, wanted):
    return math.isclose(found, float(wanted), rel_tol=1e-9, abs_tol=1e-14)
