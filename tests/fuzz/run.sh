#!/usr/bin/env bash
# run.sh FOLDER SECONDS [FUZZER...]: seeds the fuzzers in FOLDER from the project's own files, and runs each on a core
# of its own.
set -euo pipefail
readonly folder=$1 seconds=$2
shift 2
readonly targets=(xml yaml json csv xlsx lpc json5 toml ini properties tres asset po ftl init expression project bundle)
readonly corpus=$folder/corpus
for target in "${targets[@]}"; do mkdir -p "$corpus/$target"; done

# Each input file of each case, under its extension.
awk -v corpus="$corpus" '/^--- / { close(file); kind = $2; sub(/.*\./, "", kind)
    if ($2 ~ /tabard.yaml$/) kind = "project"; if (kind == "c") kind = "lpc"; if (kind == "prefab") kind = "asset"
    file = kind ~ /^(xml|yaml|json|csv|lpc|json5|toml|ini|properties|tres|asset|po|ftl|project)$/ ? corpus "/" kind "/case" ++n : ""; next }
  file { print > file }' tests/cases/*/*.txt
cp tests/every-type/tabard.yaml "$corpus/project/"
cp tests/every-type/content.yaml "$corpus/yaml/"
cp "$corpus"/{xml,yaml,json,csv,toml,tres,asset}/case* "$corpus/init/"
cp tests/workbooks/*.xlsx "$corpus/xlsx/"
sed -n 's/^ *{\{0,1\}{"\([^"]*\)", .*/\1/p' tests/unit/expression_test.cpp | split -l 1 - "$corpus/expression/line"
build/tabard build tests/every-type --quiet -o "$corpus/bundle/every-type"

run_one() {
  local status=0
  ulimit -s 262144
  "$1/tests/fuzz/fuzz_$3" "$1/corpus/$3" -max_total_time="$2" -max_len=8192 -timeout=60 -rss_limit_mb=4096 \
    -artifact_prefix="$1/$3-" >"$1/$3.log" 2>&1 || status=1
  echo "$3: $(grep -E '^(Done|SUMMARY)' "$1/$3.log" | tail -1)"
  return "$status"
}
export -f run_one
(($#)) || set -- "${targets[@]}"
printf '%s\n' "$@" | xargs -n 1 -P "$(nproc)" bash -c 'run_one "$@"' run_one "$folder" "$seconds"
