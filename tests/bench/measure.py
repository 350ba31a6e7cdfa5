"""Runs commands in turn, and prints their medians side by side as the rows of a Markdown table."""
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

Command = Sequence[str | Path]


@dataclass
class Cost:
    seconds: float
    peak_bytes: float
    processor_seconds: float


def run_once(command: Command, status: int) -> Cost:
    # A bundle that is already there would not be written again.
    if "build" in command:
        Path(command[-1]).unlink(missing_ok=True)
    # A child's peak memory starts from its parent's, so the parent is a small one.
    with tempfile.NamedTemporaryFile("r") as peak:
        start = time.perf_counter()
        process = subprocess.Popen(["time", "-f", "%M", "-o", peak.name, *command], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, result, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        peak_bytes = int(peak.read().split()[-1]) * 1024
    process.returncode = os.waitstatus_to_exitcode(result)
    if process.returncode not in (0, status):
        sys.exit(f"exit status {process.returncode}: {' '.join(map(str, command))[:200]}")
    return Cost(seconds, peak_bytes, usage.ru_utime + usage.ru_stime)


def in_turn(rounds: int, *commands: Command, status: int = 0) -> list[Cost]:
    """Each command's median cost. `status` is an exit status that is expected besides 0."""
    runs = [[run_once(command, status) for command in commands] for _ in range(rounds)]
    return [Cost(*(statistics.median(figures) for figures in zip(*map(astuple, costs)))) for costs in zip(*runs)]


def as_time(seconds: float) -> str:
    if seconds < 1e-5:
        return f"{seconds * 1e9:.0f} ns"
    return f"{seconds * 1e3:,.{1 if seconds < 0.1 else 0}f} ms"


def as_size(size: float) -> str:
    return f"{size / 1e6:,.1f} MB" if size >= 2e6 else f"{size / 1e3:,.0f} kB"


def print_head() -> None:
    print("| Measure | Beside | tabard | Peer | Ratio | Target |\n|---|---|--:|--:|--:|--:|")


def print_row(measure: str, beside: str, unit: Callable[[float], str], ours: float, theirs: float, target: float | None) -> None:
    goal = "" if target is None else f"{target:g}" if ours / theirs <= target else f"{target:g}, missed"
    print(f"| {measure} | {beside} | {unit(ours)} | {unit(theirs)} | {ours / theirs:.2f} | {goal} |", flush=True)
