#!/usr/bin/env python3
"""run.py TABARD [ROUNDS [SEED]]: random variants, parents and layouts dump as a model of the manual says."""
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import families
import layouts


def main(tabard, rounds=150, first_seed=0):
    for seed in range(int(first_seed), int(first_seed) + int(rounds)):
        for model in families, layouts:
            with tempfile.TemporaryDirectory() as work:
                folder = Path(work)
                project, expected = model.write(random.Random(seed), folder)
                (folder / "tabard.yaml").write_text(json.dumps(project))
                build = [tabard, "build", folder, "-o", folder / "out.tbd", "--format", "concise"]
                built = subprocess.run(build, capture_output=True, text=True)
                dumped = subprocess.run([tabard, "dump", folder / "out.tbd"], capture_output=True, text=True)
                # As text, so that the order of entries counts.
                is_clean = built.returncode == 0 and "no findings" in built.stdout + built.stderr
                if is_clean and json.dumps(json.loads(dumped.stdout)["things"]) == json.dumps(expected):
                    continue
                for path in sorted(folder.rglob("*")):
                    if path.suffix in (".yaml", ".json", ".xml", ".csv"):
                        print(f"--- {path.name}\n{path.read_text()}")
                read = json.loads(dumped.stdout or '{"things": []}')["things"]
                wrong = [f"{one}\nshould be\n{other}" for one, other in zip(read, expected) if str(one) != str(other)]
                print(built.stdout, built.stderr, *wrong, sep="\n")
                sys.exit(f"{model.__name__} differs at seed {seed}")
    print(f"{rounds} families and {rounds} layouts agree")


if __name__ == "__main__":
    main(*sys.argv[1:])
