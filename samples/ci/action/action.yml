# Copy this folder to .github/actions/tabard. It is for Linux runners, after actions/checkout.
name: tabard
description: Checks game content, annotates the findings, and sums up what a pull request changes in it.
inputs:
  tarball:
    description: tabard's .tar.gz for Linux, as a path in the repository or a URL.
    required: true
  sha256:
    description: The tarball's checksum, from SHA256SUMS. Give it with a URL.
  project:
    description: The folder of tabard.yaml.
    default: .
  fail-on:
    description: error, warning, note or never.
    default: error
  base:
    description: The commit to compare with in the job summary. Empty for no summary.
    default: ${{ github.event.pull_request.base.sha }}
  sarif:
    description: Where to write the findings as SARIF too, if anywhere.
runs:
  using: composite
  steps:
    - name: Install tabard
      id: install
      shell: bash
      env:
        TARBALL: ${{ inputs.tarball }}
        SHA256: ${{ inputs.sha256 }}
      run: |
        home=$(mktemp -d "$RUNNER_TEMP/tabard.XXXXXX")
        if [[ $TARBALL == *://* ]]; then
          curl --fail --silent --show-error --location --retry 3 --output "$home/download" "$TARBALL"
          TARBALL=$home/download
        fi
        [[ -z $SHA256 ]] || sha256sum --check --quiet <<<"$SHA256  $TARBALL"
        tar -xzf "$TARBALL" -C "$home" --strip-components=1
        echo "$home/bin" >>"$GITHUB_PATH"

    - name: Check the content
      shell: bash
      env:
        PROJECT: ${{ inputs.project }}
        FAIL_ON: ${{ inputs.fail-on }}
      run: tabard check "$PROJECT" --format github --fail-on "$FAIL_ON"

    - name: Write SARIF
      if: ${{ !cancelled() && steps.install.outcome == 'success' && inputs.sarif != '' }}
      shell: bash
      env:
        PROJECT: ${{ inputs.project }}
        SARIF: ${{ inputs.sarif }}
      run: tabard check "$PROJECT" --format sarif --output "$SARIF" --fail-on never

    # The summary informs, and never decides: a pull request may well mend a base that cannot be read.
    - name: Sum up the changes
      if: ${{ !cancelled() && steps.install.outcome == 'success' && inputs.base != '' }}
      shell: bash
      env:
        PROJECT: ${{ inputs.project }}
        BASE: ${{ inputs.base }}
      run: |
        # Beside the checkout, so that a path that leaves the repository leads to the same place.
        old=$(mktemp -d "$PWD/../tabard-base.XXXXXX")
        trap 'rm -rf "$old"; git worktree prune' EXIT
        summary=$RUNNER_TEMP/tabard-summary.md
        if ! git cat-file -e "$BASE^{commit}" 2>/dev/null; then
          git fetch --quiet --no-tags --depth=1 origin "$BASE" && BASE=FETCH_HEAD
        fi
        if ! { git worktree add --quiet --detach "$old" "$BASE" &&
          git -C "$old" submodule update --quiet --init --recursive &&
          tabard diff "$old/$PROJECT" "$PROJECT" --format markdown >"$summary"; }; then
          echo "The content could not be compared with the base; the log says why." >"$summary"
        fi
        # GitHub drops a summary of more than 1 MiB.
        if (($(wc -c <"$summary") > 1000000)); then
          { head -c 1000000 "$summary" | sed '$d'; printf '\nThe rest is left out, since it is too long.\n'; } >>"$GITHUB_STEP_SUMMARY"
        else
          cat "$summary" >>"$GITHUB_STEP_SUMMARY"
        fi
