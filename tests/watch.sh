#!/usr/bin/env bash
# watch.sh TABARD: `check --watch` survives a save by rename, half-saved files, and a new file.
set -euo pipefail
work=$(mktemp -d)
cd "$work"
project='tables: {items: {from: "*.xml", fields: {level: u8}}}'
echo "$project" >tabard.yaml
echo '<items><item level="1"/></items>' >a.xml
mkdir .log
"$1" check --watch --format concise >.log/out 2>&1 &
trap 'kill $!; rm -rf "$work"' EXIT

# expect TEXT: waits until the latest run has ended, and has printed it.
expect() {
  for _ in $(seq 300); do
    [[ $(tail -n 4 .log/out | tac | sed '2,${/^Watching/,$d}' | tac) == *"$1"*Watching* ]] && return
    sleep 0.1
  done
  echo "never printed: $1" && cat .log/out && exit 1
}
expect "1 record in 1 file: no findings"
echo '<items><item level="300"/></items>' >a.tmp && mv a.tmp a.xml
expect "is 300"
printf '<items><item lev' >a.xml
expect "syntax/xml"
echo 'el="2"/></items>' >>a.xml
expect "no findings"
printf 'tables: {' >tabard.yaml
expect "syntax/yaml"
echo "$project" >tabard.yaml
echo '<items><item level="3"/></items>' >b.xml
expect "2 records in 2 files"
