"""What the editor's tests share: a project in a folder of its own, with a server for it."""
import json
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

from client import Client, edited, offset_of, path_of, text_in

TABARD = str(Path(sys.argv[1]).resolve())
ROUNDS_FACTOR = int(sys.argv[2]) if len(sys.argv) > 2 else 1


def main():
    unittest.main(argv=sys.argv[:1] + sys.argv[3:])


class Editing(unittest.TestCase):
    maxDiff = None

    def begin(self, files, **options):
        folder = tempfile.TemporaryDirectory(prefix="tabard é#")
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name).resolve()
        self.write(files)
        self.client = Client(TABARD, **options)
        self.addCleanup(self.end, self.client)

    def end(self, client):
        if client.process.poll() is None:
            client.stop()
        client.process.stdin.close()
        client.process.stdout.close()

    def write(self, files):
        for name, text in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_bytes(text if isinstance(text, bytes) else text.encode())

    def text(self, name):
        path = self.root / name
        return self.client.texts[path] if path in self.client.texts else path.read_bytes().decode("utf-8-sig")

    def type(self, name, text):
        """Gives a file this text, in which `|` is the caret, and returns the params of a request there."""
        self.client.put(self.root / name, text.replace("|", "", 1))
        return self.client.at(self.root / name, max(text.find("|"), 0))

    def at(self, name, marked):
        """The same, at the first place in the file that reads as `marked` does."""
        if self.root / name not in self.client.texts:
            self.client.open(self.root / name)
        return self.client.at(self.root / name, self.text(name).index(marked.replace("|", "")) + marked.index("|"))

    def offers(self, name, text):
        place = self.type(name, text)
        while (answer := self.client.ask("textDocument/completion", place))["isIncomplete"] and not answer["items"]:
            time.sleep(0.01)
        return {one["label"]: one for one in answer["items"]}

    def completed(self, name, text, label):
        offers = self.offers(name, text)
        self.assertIn(label, offers, text)
        return edited(self.text(name), [offers[label]["textEdit"]])

    def shown(self, locations):
        """Each as `file:line:text`."""
        names = [path_of(one["uri"]).relative_to(self.root).as_posix() for one in locations]
        return [f"{name}:{one['range']['start']['line'] + 1}:{text_in(self.text(name), one['range'])}"
                for name, one in zip(names, locations)]

    def findings(self):
        """Each as `file:line:rule`."""
        self.client.settle()
        return sorted(f"{path.relative_to(self.root).as_posix()}:{one['range']['start']['line'] + 1}:{one['code']}"
                      for path, some in self.client.diagnostics.items() for one in some)

    def wait_for(self, findings):
        while self.findings() != findings:
            self.client.take()

    def save(self):
        self.write(self.client.texts)

    def run_tabard(self, *arguments):
        return subprocess.run([TABARD, *arguments], cwd=self.root, capture_output=True, text=True, check=False).stdout

    def assert_as_check(self):
        self.client.settle()
        self.save()
        wanted = sorted((one["file"], one["line"], one["column"], one["rule"], one["message"].split("\n")[0])
                        for one in json.loads(self.run_tabard("check", "--format", "json"))["findings"])
        shown = []
        for path, some in self.client.diagnostics.items():
            lines = self.text(path).replace("\r\n", "\n").replace("\r", "\n").split("\n")
            for one in some:
                line, character = one["range"]["start"].values()
                column = offset_of(lines[line], {"line": 0, "character": character}) + 1
                name = path.relative_to(self.root).as_posix()
                shown.append((name, line + 1, column, one["code"], one["message"].split("\n")[0]))
        self.assertEqual(sorted(shown), wanted)
