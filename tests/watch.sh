#!/usr/bin/env bash
# watch.sh TABARD: `--watch` survives a save by rename, half-saved files, and a new file.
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

# `build --watch` keeps the last good bundle through a fault, and follows an embedded file.
kill $!
echo 'tables: {items: {from: "*.xml", fields: {level: u8, icon: optional<asset>}}}' >tabard.yaml
echo '<items><item level="3" icon="icon.txt"/></items>' >b.xml
printf 'small' >icon.txt
"$1" build --watch --embed-assets -o game.tbd >.log/out 2>&1 &
expect "Wrote game.tbd"
echo '<items><item level="300"/></items>' >a.xml
expect "nothing was written"
"$1" dump game.tbd | grep -q '"level": 2'
echo '<items><item level="7"/></items>' >a.xml
expect "Wrote game.tbd"
printf 'LARGE' >icon.txt
for _ in $(seq 300); do
  grep -q LARGE game.tbd && break
  sleep 0.1
done
grep -q LARGE game.tbd
"$1" dump game.tbd | grep -q '"level": 7'
