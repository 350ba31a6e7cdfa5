#!/usr/bin/env bash
# shells.sh FOLDER: each shell completes with the file that the build wrote for it, and the manual page is sound.
set -euo pipefail
cd "$1"

# expect WANTED FOUND
expect() {
  [[ $2 == *"$1"* ]] || { echo "'$1' is not in '$2'" && exit 1; }
}

in_bash() {
  # shellcheck disable=SC2016 # The inner shell expands these.
  bash -c 'source tabard.bash; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _tabard; echo "${COMPREPLY[*]}"' - "$@"
}
expect "inspect init" "$(in_bash tabard in)"
expect "--format --fail-on --fix" "$(in_bash tabard check --f)"
expect "github gitlab" "$(in_bash tabard check --format gi)"
expect "dungeon-master" "$(in_bash tabard build . --pack d)"

expect "sarif" "$(fish --no-config -c 'source tabard.fish; complete -C "tabard check --format s"')"
expect "--embed-assets" "$(fish --no-config -c 'source tabard.fish; complete -C "tabard build --em"')"

if command -v pwsh >/dev/null; then
  # shellcheck disable=SC2016
  expect "inspect init; github gitlab; --format --fail-on --fix; tabard.zsh" "$(pwsh -NoProfile -Command '. ./tabard-completion.ps1
    ("in", "check --format gi", "check . --f", "check tabard.z" | ForEach-Object {
      (TabExpansion2 "tabard $_" "tabard $_".Length).CompletionMatches.ListItemText -join " " }) -join "; "')"
else
  echo "PowerShell is not on the path, so its completion is not tried."
fi

# zsh completes only at a terminal, so it is given one.
in_zsh() {
  # shellcheck disable=SC2016
  timeout 60 zsh -fc 'zmodload zsh/zpty; zpty shell zsh -fi
    zpty -w shell "autoload compinit; compinit -uD; _tabard() { source ./tabard.zsh }; compdef _tabard tabard; tabard() { echo got:\${*}:end }"
    zpty -w shell "$1"$'"'\t'"'; zpty -r shell out "*got:[a-z]*:end*"; print -r -- $out' - "$1"
}
expect "got:generate:end" "$(in_zsh "tabard gen")"
expect "got:generate --language csharp:end" "$(in_zsh "tabard generate --language cs")"

expect "tabard build --output FILE [PROJECT]" "$(groff -man -Tascii -P-cbou tabard.1)"
[[ -z $(groff -man -ww -z tabard.1 2>&1 | tee /dev/stderr) ]]
