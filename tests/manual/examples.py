"""examples.py TABARD [--rewrite]: the manual's whole examples give the output that it shows.

A line with only a path in backticks and a colon names the file that the next block is. A `console` block has commands
after `$ `, each followed by its output. Each `##` heading starts in an empty folder.
"""
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PART = re.compile(r"^`([^`\n]+)`:\n\n```\w*\n(.*?)^```\n|^```console\n(.*?)^```\n|^## ", re.M | re.S)


def as_run(page, work):
    folder = Path(tempfile.mkdtemp(dir=work))

    def run_part(part):
        nonlocal folder
        name, text, console = part.groups()
        if name:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)
        elif console:
            shown = ""
            for command in re.findall(r"(?m)^\$ (.*)", console):
                done = subprocess.run(["sh", "-c", command + " 2>&1"], cwd=folder, capture_output=True, text=True)
                assert done.returncode in (0, 1), f"{page.name}: {command}\n{done.stdout}"
                shown += f"$ {command}\n{done.stdout}"
            return f"```console\n{shown}```\n"
        else:
            folder = Path(tempfile.mkdtemp(dir=work))
        return part[0]

    return PART.sub(run_part, page.read_text())


if __name__ == "__main__":
    os.environ["PATH"] = f"{Path(sys.argv[1]).resolve().parent}{os.pathsep}{os.environ['PATH']}"
    pages = [page for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")] if "```console" in page.read_text()]
    assert len(pages) > 8
    with tempfile.TemporaryDirectory() as temporary:
        for one in pages:
            text = as_run(one, temporary)
            if "--rewrite" in sys.argv:
                one.write_text(text)
            assert text == one.read_text(), f"{one} shows other output; `./dev test --rewrite` updates it"
