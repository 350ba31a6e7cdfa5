#!/bin/sh
# Copy to .git/hooks/pre-commit, and make it executable. It checks what is staged, not the working files, and all
# of the project, since a change to one file can break a reference in another.
set -eu
project=. # The folder of tabard.yaml, from the top of the repository.
staged=$(mktemp -d)
trap 'rm -rf "$staged"' EXIT
git ls-files -z -- "$project" | git checkout-index -z --stdin --prefix="$staged/"
cd "$staged"
tabard check "$project" --quiet
