"""latency.py TABARD PROJECT FILE AFTER EDITS: types in a file, and prints as JSON how long its findings took.

In turn, at places spread over the file, it types a word into the value that follows AFTER and takes it out again; every
fourth word is a lone quote, which leaves the file malformed. It fails unless the last findings are those of `check`.
"""
import json
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

from client import Client, place


def memory(client: Client, name: str) -> int:
    found = re.search(rf"{name}:\s*(\d+) kB", Path(f"/proc/{client.process.pid}/status").read_text())
    return int(found[1]) * 1024 if found else 0


def main(tabard: str, project: Path, path: Path, after: str, edits: int) -> None:
    started = time.perf_counter()
    client = Client(tabard, project)
    client.open(path)
    client.settle()
    figures = {"first": time.perf_counter() - started}

    text = client.texts[path]
    offsets = [found.end() for found in re.finditer(re.escape(after), text)]
    places = [place(text, offsets[n * 7919 % len(offsets)]) for n in range(20)]
    times: list[float] = []
    for turn in range(edits // 4):
        line, character = places[turn % len(places)].values()
        typed = '"x' if turn % 4 == 3 else "xy"
        for begin, end, new in (0, 0, typed[0]), (1, 1, typed[1]), (1, 2, ""), (0, 1, ""):
            span = {"start": {"line": line, "character": character + begin},
                    "end": {"line": line, "character": character + end}}
            started = time.perf_counter()
            client.change(path, {"range": span, "text": new})
            client.settle()
            times.append(time.perf_counter() - started)
        if len(times) <= edits // 10:
            figures["early_bytes"] = max(figures.get("early_bytes", 0), memory(client, "VmRSS"))
    figures |= {"median": statistics.median(times), "slow": statistics.quantiles(times, n=10)[-1],
                "last_bytes": memory(client, "VmRSS"), "peak_bytes": memory(client, "VmHWM")}

    checked = subprocess.run([tabard, "check", "--format", "json"], cwd=project, capture_output=True, check=False)
    wanted = sorted((one["rule"], one["message"]) for one in json.loads(checked.stdout)["findings"])
    shown = [one for some in client.diagnostics.values() for one in some]
    if sorted((one["code"], one["message"].split("\n")[0]) for one in shown) != wanted:
        sys.exit("the findings are not those of `tabard check`")
    client.stop()
    print(json.dumps(figures))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]).resolve(), Path(sys.argv[2], sys.argv[3]).resolve(), sys.argv[4],
         int(sys.argv[5]))
