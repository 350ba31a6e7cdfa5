#!/usr/bin/env python3
"""run.py TABARD: uses a report in headless Chromium, with no console error and no request."""
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent

with tempfile.TemporaryDirectory() as folder:
    page = Path(folder, "report.html")
    subprocess.run([sys.argv[1], "report", HERE, "-o", page], check=True)
    page.write_text(page.read_text() + f"<script>{(HERE / 'visit.js').read_text()}</script>")
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync"
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = ["chromium", *flags.split(), *as_root, f"--user-data-dir={folder}/profile", "--enable-logging=stderr", "--virtual-time-budget=20000", "--dump-dom"]
    done = subprocess.run([*command, page.as_uri()], capture_output=True, text=True, timeout=300, check=True)
    assert "CONSOLE" not in done.stderr, done.stderr
    verdict = re.search(r'data-verdict="([^"]*)"', done.stdout)
    assert verdict and verdict[1] == "passed", verdict
