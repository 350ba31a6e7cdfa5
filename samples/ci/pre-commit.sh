#!/bin/sh
# Copy to .git/hooks/pre-commit, and make it executable. It checks what is staged, not the working files, and all
# of the project, since a change to one file can break a reference in another.
set -eu
project=. # The folder of tabard.yaml, from the top of the repository.
set -- .  # What to copy. In a large repository, name the project's folder and those of its packs and layers.

# copy FOLDER PATH...: writes the index's files there, and each submodule's at the commit that the index has.
copy() (
  to=$1
  shift
  git ls-files -z -- "$@" | git checkout-index -z --stdin --prefix="$to/"
  git -c core.quotePath=false ls-files --stage -- "$@" | sed -n 's/^160000 //p' | while read -r commit _ path; do (
    # shellcheck disable=SC2046 # These are names.
    unset $(git rev-parse --local-env-vars)
    [ -e "$path/.git" ] || { echo "The submodule $path is not checked out, so it is not checked." >&2 && exit; }
    cd "$path"
    export GIT_INDEX_FILE="$to/$path/.index"
    git read-tree "$commit"
    copy "$to/$path" .
  ) done
)

# Beside the repository, so that a path that leaves it leads to the same place.
staged=$(mktemp -d "$(dirname "$PWD")/.tabard-staged.XXXXXX" 2>/dev/null || mktemp -d)
trap 'cd / && rm -rf "$staged"' EXIT
trap 'exit 1' INT TERM
copy "$staged" "$@"
cd "$staged"
tabard check "$project" --quiet
