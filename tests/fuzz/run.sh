#!/usr/bin/env bash
# run.sh FOLDER SECONDS: seeds each fuzzer that is built in FOLDER from the project's own files, and runs them together.
set -euo pipefail
readonly folder=$1 seconds=$2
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

pids=()
for target in "${targets[@]}"; do
  (ulimit -s 262144 && exec "$folder/tests/fuzz/fuzz_$target" "$corpus/$target" -max_total_time="$seconds" -max_len=8192 \
    -timeout=300 -rss_limit_mb=4096 -artifact_prefix="$folder/$target-") >"$folder/$target.log" 2>&1 &
  pids+=($!)
done
status=0
for i in "${!targets[@]}"; do
  wait "${pids[i]}" || status=1
  echo "${targets[i]}: $(grep -E '^(Done|SUMMARY)' "$folder/${targets[i]}.log" | tail -1)"
done
exit "$status"
