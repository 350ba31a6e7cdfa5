"""test_ci.py TABARD [TARBALL]: samples/ci as it is copied, on scratch repositories. Without a tarball, one is made."""
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from ruamel.yaml import YAML

TABARD = Path(sys.argv[1]).resolve()
TARBALL = Path(sys.argv[2]).resolve() if sys.argv[2:] else None
SAMPLES = Path(__file__).resolve().parents[2] / "samples/ci"
PACK = """tables:
  items: {from: "**/*.csv", key: id, fields: {id: string, price: {type: int, max: 100}}}
"""
GOOD, BAD = "id,price\naxe,10\n", "id,price\naxe,1000\n"


class Scratch(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="ci é")
        self.addCleanup(folder.cleanup)
        self.top = Path(folder.name).resolve()
        self.game = self.top / "game"
        (self.top / "config").write_text('[user]\nname = test\nemail = ""\n[protocol "file"]\nallow = always\n')
        self.environment = {**os.environ, "PATH": f"{TABARD.parent}:{os.environ['PATH']}", "HOME": str(self.top),
                            "GIT_CONFIG_GLOBAL": str(self.top / "config")}
        self.shell("git init -qb main game", self.top)

    def write(self, files):
        for name, text in files.items():
            (self.game / name).parent.mkdir(parents=True, exist_ok=True)
            (self.game / name).write_text(text)

    def shell(self, script, folder=None, status=0, **environment):
        done = subprocess.run(["bash", "-eo", "pipefail", "-c", script], cwd=folder or self.game, text=True,
                              env={**self.environment, **environment}, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT)
        self.assertIn(done.returncode, [status] if status is not None else [0, 1, 2], done.stdout)
        self.status = done.returncode
        return done.stdout

    def commit(self, status=0):
        return self.shell("git add -A && git commit -qm change", status=status)


class Hooks(Scratch):
    def install(self, project="."):
        hook = self.game / ".git/hooks/pre-commit"
        hook.write_text((SAMPLES / "pre-commit.sh").read_text().replace("project=.", f"project={project}"))
        hook.chmod(0o755)

    def test_what_is_staged_is_checked_with_packs_inside_and_outside(self):
        self.install("content")
        self.write({"pack/pack.yaml": PACK, "../far/pack.yaml": "params: {a: 1}", "content/items.csv": GOOD,
                    "content/tabard.yaml": "use: [../pack, ../../far]"})
        self.commit()
        self.write({"content/items.csv": BAD})
        self.shell("git commit -qm none --allow-empty")
        self.assertIn("content/items.csv:2:5", self.shell("git commit -qam all", status=1))
        self.assertEqual(list(self.top.glob(".tabard*")), [])

    def test_a_submodule_is_checked_at_its_staged_commit(self):
        self.install()
        self.write({"tabard.yaml": PACK, "own.csv": "id,price\nbow,1\n", "../data/items.csv": GOOD})
        self.shell("git init -q && git add . && git commit -qm first", self.top / "data")
        self.shell("git submodule -q add ../data 'shared data'")
        self.commit()
        self.write({"shared data/items.csv": BAD})
        self.shell("git commit -qam worse", self.game / "shared data")
        self.shell("git commit -qm none --allow-empty")
        self.assertIn("shared data/items.csv:2:5", self.commit(status=1))
        self.assertEqual(self.shell("git status --porcelain", self.game / "shared data"), "")

    def test_the_framework_runs_its_configuration(self):
        configuration = (SAMPLES / "pre-commit-config.yaml").read_text()
        self.write({"tabard.yaml": PACK, "items.csv": GOOD, ".pre-commit-config.yaml": configuration})
        self.shell("pre-commit install")
        self.assertIn("Passed", self.commit())
        self.write({"items.csv": BAD})
        self.assertIn("items.csv:2:5", self.commit(status=1))


class Action(Scratch):
    def run_action(self, **given):
        """In a clone of one commit, as actions/checkout leaves it. Gives whether it passed, its log and its summary."""
        action = YAML(typ="safe").load(SAMPLES / "action/action.yml")
        runner = Path(tempfile.mkdtemp(dir=self.top))
        self.shell(f"git clone -q --depth=1 '{self.game.as_uri()}' game && touch path summary", runner)
        tarball = TARBALL or self.top / "tabard.tar.gz"
        if not tarball.exists():
            with tarfile.open(tarball, "w:gz", compresslevel=1) as archive:
                archive.add(TABARD, "tabard-0/bin/tabard")
        inputs = {name: one.get("default", "") for name, one in action["inputs"].items()}
        inputs |= {"tarball": str(tarball), **given}
        log, outcomes = "", []
        for step in action["runs"]["steps"]:
            needed = re.search(r"inputs\.(\w+) != ''", step.get("if", ""))
            if (not inputs[needed[1]] or not outcomes[0]) if needed else not all(outcomes):
                continue
            own = {name: inputs[re.fullmatch(r"\${{ inputs\.(.*) }}", to)[1]] for name, to in step["env"].items()}
            log += self.shell(step["run"], runner / "game", None, **own, RUNNER_TEMP=str(runner),
                              GITHUB_PATH=str(runner / "path"), GITHUB_STEP_SUMMARY=str(runner / "summary"),
                              PATH=":".join([*(runner / "path").read_text().splitlines(), "/usr/bin:/bin"]))
            outcomes.append(self.status == 0)
        self.checkout = runner / "game"
        return all(outcomes), log, (runner / "summary").read_text()

    def base(self, files):
        self.write(files)
        self.commit()
        return self.shell("git rev-parse HEAD").strip()

    def test_annotations_and_summary(self):
        base = self.base({"content/tabard.yaml": PACK, "content/items.csv": GOOD})
        self.base({"content/items.csv": BAD + "".join(f"gem{i},500\n" for i in range(11))})
        passed, log, summary = self.run_action(project="content", base=base, sarif="tabard.sarif")
        lines = [line for line in log.splitlines() if line.startswith("::")]
        self.assertEqual((passed, len(lines)), (False, 12), log)
        self.assertTrue(lines[0].startswith("::error file=content/items.csv,line=2,col=5,"), log)
        self.assertIn("::content/items.csv:13:7: [data/out-of-range] ", lines[-1])
        self.assertRegex(summary, r"axe.*10.*1000")
        self.assertNotIn("tabard-base", summary)
        self.assertEqual(len(json.loads((self.checkout / "tabard.sarif").read_text())["runs"][0]["results"]), 12)
        self.assertEqual(self.run_action(project="content", base="", **{"fail-on": "never"})[::2], (True, ""))

    def test_a_base_without_the_project_does_not_fail_the_job(self):
        base = self.base({"README": ""})
        self.base({"tabard.yaml": PACK, "items.csv": GOOD})
        passed, _, summary = self.run_action(base=base)
        self.assertTrue(passed)
        self.assertIn("could not be compared", summary)
        self.assertFalse(self.run_action(base=base, sha256="0" * 64)[0])


class Reports(Scratch):
    def names(self):
        report = ElementTree.fromstring(self.shell("tabard check --format junit", status=1))
        return [case.get("name") for case in report.iter("testcase")]

    def test_junit_names_are_unique_and_outlast_moved_lines(self):
        rule = "rules: {r: {for: items, each: 'n in [1, 1, 2]', require: n > 5, message: 'low {n}'}}\n"
        rows = "axe,x\naxe,y\naxe,z\n,1\n"
        self.write({"tabard.yaml": PACK + rule, "items.csv": "id,price\n" + rows})
        names = self.names()
        self.assertEqual(len(set(names)), len(names))
        self.assertGreater(len(names), 6)
        self.write({"items.csv": "id,price\n\n\n" + rows})
        self.assertEqual(self.names(), names)

    def test_sarif_past_githubs_limit_is_whole_and_warned_of(self):
        self.write({"tabard.yaml": PACK, "items.csv": "id,price\n" + "".join(f"{i},999\n" for i in range(25001))})
        self.assertIn("25,001 results", self.shell("tabard check --format sarif -o out.sarif", status=1))
        self.assertEqual(len(json.loads((self.game / "out.sarif").read_text())["runs"][0]["results"]), 25001)

    def test_make_and_ninja_read_the_depfile_whatever_the_names(self):
        names = ["a:b.csv", "c;d.csv", "e|f.csv", "g #$h.csv"]
        command = "tabard build content -o out.tbd --depfile out.d"
        self.write({"content/tabard.yaml": PACK, "Makefile": f"out.tbd:\n\t{command}; touch $@\n-include out.d\n",
                    "build.ninja": f"rule b\n command = {command}\n depfile = out.d\nbuild out.tbd: b\n",
                    **{f"content/{name}": f"id,price\n{name[0]},1\n" for name in names}})
        for tool in "make", "ninja":
            for name in names:
                self.shell(f"{tool} && sleep 0.02")
                if tool == "make":
                    self.assertIn("up to date", self.shell(tool))
                (self.game / "content" / name).touch()
                self.assertIn("Wrote", self.shell(tool))
        for name in names[:-1]:
            (self.game / "content" / name).unlink()
            self.assertIn("Wrote", self.shell("make"))


if __name__ == "__main__":
    assert shutil.which("pre-commit"), "these tests need pre-commit"
    unittest.main(argv=sys.argv[:1])
