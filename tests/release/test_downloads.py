"""test_downloads.py TABARD PACKAGES SYSROOT: the zip under wine, and the tarball in a root with glibc 2.28 alone."""
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TABARD, PACKAGES, SYSROOT = (Path(one).resolve() for one in sys.argv[1:4])
sys.path.append(str(ROOT / "tests/manual"))
from run import run_tutorial  # noqa: E402

PROJECT = """tables:
  items: {from: {files: "**/*.csv", encoding: %s}, key: id, fields: {id: string, price: int}}
rules:
  cheap: {for: items, require: price <= 100, fix: {price: 100}}
"""


class Download:
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.top = Path(folder.name).resolve()
        self.work = self.top / "jeu é 剣"
        self.work.mkdir()
        (self.top / "tabard").write_text(f'#!/bin/sh\nexec {self.unpack()} "$@"\n')
        (self.top / "tabard").chmod(0o755)
        self.addCleanup(os.environ.update, {"PATH": os.environ["PATH"]})
        os.environ["PATH"] = f"{self.top}:{os.environ['PATH']}"

    def tabard(self, *arguments, status=0, given=b""):
        done = subprocess.run(["tabard", *arguments], cwd=self.work, input=given, capture_output=True)
        self.assertEqual(done.returncode, status, (done.stdout + done.stderr).decode())
        return (done.stdout + done.stderr).decode()

    def write(self, files):
        for name, text in files.items():
            (self.work / name).parent.mkdir(parents=True, exist_ok=True)
            (self.work / name).write_bytes(text if isinstance(text, bytes) else text.encode())

    def test_tutorial(self):
        run_tutorial(self.work / "tutorial")

    def test_fix_keeps_line_ends_and_encoding(self):
        for label, codec, name in [("utf-8", "utf-8", "épée"), ("Shift_JIS", "cp932", "表～①\\"), ("gb2312", "gbk", "剑"),
                                   ("utf-16be", "utf-16-be", "𝄞"), ("windows-1251", "cp1251", "меч"),
                                   ("euc-kr", "cp949", "검"), ("big5", "cp950", "劍"), ("iso-8859-2", "latin2", "łuk")]:
            self.write({"tabard.yaml": PROJECT % label, "items.csv": f"id,price\r\n{name},500\r\n".encode(codec)})
            self.tabard("check", "--fix")
            self.assertEqual((self.work / "items.csv").read_bytes(), f"id,price\r\n{name},100\r\n".encode(codec))
            self.assertEqual(json.loads(self.tabard("eval", "items", "--format", "json"))[0]["id"], name)
        self.write({"tabard.yaml": PROJECT % "Shift_JIS", "items.csv": "id,price\r\n剣".encode("cp932") + b"\x81,1\r\n"})
        self.assertIn("items.csv:2:2", self.tabard("check", status=1))

    def test_language_server(self):
        self.write({"tabard.yaml": PROJECT % "utf-8", "items.csv": "id,price\naxe,1\n"})
        uri = self.uri_of(self.work / "items.csv")
        with subprocess.Popen(["tabard", "lsp"], cwd=self.work, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as lsp:
            def send(**message):
                body = json.dumps(message).encode()
                lsp.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
                lsp.stdin.flush()

            def wait_for(word):
                while True:
                    size = int(lsp.stdout.readline().split()[1])
                    if word in (body := lsp.stdout.read(size + 2)):
                        return json.loads(body)

            send(id=1, method="initialize", params={"rootUri": uri.rpartition("/")[0], "capabilities": {}})
            wait_for(b"capabilities")
            send(method="initialized", params={})
            send(method="textDocument/didOpen",
                 params={"textDocument": {"uri": uri, "version": 1, "text": "id,price\r\naxe,500\r\n"}})
            told = wait_for(b"cheap")["params"]
            self.assertEqual((told["uri"], told["diagnostics"][0]["range"]["start"]["line"]), (uri, 1))
            send(id=2, method="shutdown")
            send(method="exit")
            lsp.communicate()
        self.assertEqual(lsp.returncode, 0)

    def test_bundles_have_the_same_bytes(self):
        shutil.copytree(ROOT / "content", self.work, dirs_exist_ok=True)
        for project in (one.parent.name for one in self.work.glob("*/tabard.yaml")):
            for options in [], ["--compress"]:
                self.tabard("build", project, "-o", "theirs.tbd", *options)
                subprocess.run([TABARD, "build", project, "-o", "ours.tbd", *options], cwd=self.work, check=True,
                               capture_output=True)
                self.assertEqual((self.work / "theirs.tbd").read_bytes(), (self.work / "ours.tbd").read_bytes())
        self.assertTrue((self.work / "ours.tbd").exists())

    def test_letter_case_counts(self):
        self.write({"pack/pack.yaml": PROJECT % "utf-8", "data/items.csv": "id,price\n", "base.json": "{}"})
        for text in "use: [Pack]", "use: [pack]\nlayers: [Data]", "use: [pack]\nbaseline: Base.json":
            self.write({"tabard.yaml": text})
            self.assertRegex(self.tabard("check", status=2), "did you mean `(pack|data)`|spelt `base.json`")
        self.write({"tabard.yaml": PROJECT.replace("**/*.csv", "data/Items.csv") % "utf-8"})
        self.assertIn("Items.csv", self.tabard("check", status=1))
        self.tabard("check", "--layer", "DATA", status=2)


class Linux(Download, unittest.TestCase):
    def unpack(self):
        subprocess.run(["tar", "-xzf", *PACKAGES.glob("*.tar.gz"), "--strip-components=1"], cwd=self.top, check=True)
        (self.top / "lib64").mkdir()
        for name in "ld-linux-x86-64.so.2", "libc.so.6", "libm.so.6", "libpthread.so.0":
            shutil.copy(SYSROOT / "lib64" / name, self.top / "lib64")
        shutil.copytree(SYSROOT / "usr/lib64/gconv", self.top / "usr/lib64/gconv")
        as_root = "--map-root-user" if os.getuid() else ""
        return f'unshare {as_root} --root={self.top} --wd="${{PWD#{self.top}}}" /bin/tabard'

    def uri_of(self, path):
        return ("/" / path.relative_to(self.top)).as_uri()

    def test_checksums(self):
        sums = dict(line.split()[::-1] for line in (PACKAGES / "SHA256SUMS").read_text().splitlines())
        self.assertEqual(sorted(Path(name).suffix for name in sums), [".deb", ".gz", ".txt", ".vsix", ".zip"])
        self.assertEqual(sums, {name: hashlib.sha256((PACKAGES / name).read_bytes()).hexdigest() for name in sums})


class Windows(Download, unittest.TestCase):
    def unpack(self):
        subprocess.run(["unzip", "-q", *PACKAGES.glob("*.zip"), "tabard.exe"], cwd=self.top, check=True)
        return f"wine {self.top}/tabard.exe"

    def uri_of(self, path):
        """As VS Code writes it."""
        return path.as_uri().replace("file://", "file:///z%3A")

    def test_it_needs_only_what_windows_has(self):
        listed = subprocess.check_output(["objdump", "-p", self.top / "tabard.exe"], text=True)
        needed = {name.lower() for name in re.findall("DLL Name: (.*)", listed)}
        self.assertEqual({name for name in needed if not name.startswith("api-ms-win-crt-")},
                         {"kernel32.dll", "shell32.dll"})

    def test_long_paths_drives_and_devices(self):
        deep = "/".join(["d" * 100] * 4)
        self.write({"tabard.yaml": PROJECT % "utf-8", f"{deep}/items.csv": "id,price\naxe,500\n"})
        for project, uri in [("z:" + str(self.work).replace("/", "\\"), deep), ("\\\\?\\Z:" + str(self.work), deep),
                             (str(self.work), deep), ("y:\\", f"file:///Y:/{deep}")]:
            drive = Path(os.environ["WINEPREFIX"]) / "dosdevices/y:"
            if project == "y:\\":
                shutil.copytree(self.work, self.top / "other")
                drive.symlink_to(self.top / "other")
                self.addCleanup(drive.unlink)
            (result,) = json.loads(self.tabard("check", project, "--format", "sarif", status=1))["runs"][0]["results"]
            self.assertEqual(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], f"{uri}/items.csv")
        self.tabard("check", "--fix")
        self.tabard("build", "-o", f"{deep}/new/game.tbd")
        self.assertIn("axe", self.tabard("dump", f"{deep}/new/game.tbd"))
        self.tabard("build", "-o", "NUL")
        self.assertEqual({one.name for one in self.work.iterdir()}, {"tabard.yaml", "d" * 100})
        self.assertIn("own files", self.tabard("build", "-o", "TABARD.yaml", status=2))

    def test_a_link_that_loops_is_read_once(self):
        self.write({"tabard.yaml": PROJECT % "utf-8", "data/items.csv": "id,price\naxe,1\n"})
        (self.work / "data/again").symlink_to(self.work / "data")
        self.assertEqual(self.tabard("check", "--list-files").split(), ["data/items.csv"])


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1] + sys.argv[4:])
