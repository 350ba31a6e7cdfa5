#!/usr/bin/env bash
# files.sh TABARD: what only a real disk shows. Links, permissions, and a diff that `patch` takes.
set -euo pipefail
work=$(mktemp -d)
trap 'chmod -R u+rwx "$work"; rm -rf "$work"' EXIT
cp "$1" "$work/tabard"
mkdir -p "$work/p/d/e"
cd "$work/p"

# Permissions mean nothing to root.
tabard() {
  local as_other=()
  ((EUID != 0)) || as_other=(setpriv --reuid=65534 --regid=65534 --clear-groups)
  "${as_other[@]}" "$work/tabard" "$@" 2>&1 || true
}
# expect TEXT ARGUMENT...
expect() {
  local said
  said=$(tabard "${@:2}")
  [[ $said == *"$1"* ]] || { echo "tabard ${*:2} did not say '$1', but: $said" && exit 1; }
}

cat >tabard.yaml <<'END'
tables: {t: {from: "**/*.{csv,yml}", fields: {id: string, s: {type: string, default: x}}}}
rules: {r: {for: t, require: s != "x", severity: warning, fix: {s: 'text("one\ntwo")'}}}
END
printf 'id,s\r\na,x\r\nb,y\r\nc,x' >"a b.csv"
printf -- '- id: %s\n' {1..12} >c.yml
printf 'id,s\nd,y\n' >d/e/b.csv
chmod -R a+rwX "$work"

chmod 644 d
expect "syntax/unreadable" check
chmod 777 d

ln -s "a b.csv" link.tbd
expect "is one of the project's own files" build -o link.tbd
rm link.tbd

cp -r . ../patched
tabard check --diff --quiet | patch --binary --quiet -p1 -d ../patched
chmod 444 c.yml
expect "not fixed: the file is read-only" check --fix
[[ $(wc -l <c.yml) == 12 ]]
chmod 666 c.yml
expect "no findings (12 fixed)" check --fix
diff -r . ../patched
