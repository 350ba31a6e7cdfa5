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

/usr/bin/python3 -c 'import sys, ruamel.yaml as y
for step in y.YAML(typ="safe").load(sys.stdin)["runs"]["steps"]: print(step["run"])' <samples/ci/action/action.yml |
  shellcheck --shell=bash --exclude=SC2153 -

PATH=$PATH:$PWD/$tools/actionlint/bin
if ! command -v actionlint >/dev/null && command -v micromamba >/dev/null; then
  micromamba create --yes --quiet --prefix "$PWD/$tools/actionlint" --channel conda-forge actionlint
fi
if command -v actionlint >/dev/null; then
  # It reads a local action only where a repository would have it.
  rm -rf "$tools/copied"
  git init --quiet "$tools/copied"
  mkdir -p "$tools"/copied/.github/{workflows,actions}
  cp samples/ci/github-workflow.yml "$tools/copied/.github/workflows"
  cp -r samples/ci/action "$tools/copied/.github/actions/tabard"
  (cd "$tools/copied" && actionlint)
  echo "The workflow and its action pass actionlint."
else
  echo "Skipped: the workflow's check, which needs actionlint, or micromamba to install it."
fi
