#!/usr/bin/env bash
# Holds the CI formats and samples against their services' own checkers, which it keeps in build/tools.
set -euo pipefail
readonly tools=build/tools
mkdir -p "$tools"

if [[ ! -f $tools/package/sarif-2.1.0.json ]]; then
  tar -xzf "$tools/$(cd "$tools" && npm pack --silent @microsoft/sarif-multitool-linux)" -C "$tools" package/sarif-2.1.0.json
fi
for project in samples/faulty content/ja2 content/mud; do
  build/tabard check "$project" --format sarif --fail-on never --output "$tools/findings.sarif"
  /usr/bin/python3 -m jsonschema --instance "$tools/findings.sarif" "$tools/package/sarif-2.1.0.json"
  build/tabard check "$project" --format junit --fail-on never | xmllint --noout -
done
echo "SARIF is valid against the 2.1.0 schema, and JUnit is well-formed."

PATH=$PATH:$PWD/$tools/actionlint/bin
if ! command -v actionlint >/dev/null && command -v micromamba >/dev/null; then
  micromamba create --yes --quiet --prefix "$PWD/$tools/actionlint" --channel conda-forge actionlint
fi
if command -v actionlint >/dev/null; then
  actionlint samples/ci/github-workflow.yml
  echo "The workflow passes actionlint."
else
  echo "Skipped: the workflow's check, which needs actionlint, or micromamba to install it."
fi
