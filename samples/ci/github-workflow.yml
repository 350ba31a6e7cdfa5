# Copy to .github/workflows/content.yml, and action/ to .github/actions/tabard. Put the download for Linux at
# tools/tabard.tar.gz, or give its URL and `sha256`.
name: Content
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
  # These two are for code scanning alone.
  actions: read
  security-events: write
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          submodules: recursive
      - uses: ./.github/actions/tabard
        with:
          tarball: tools/tabard.tar.gz
          sarif: tabard.sarif
      # A private repository has code scanning only with GitHub Code Security. If yours has, set its variable CODE_SCANNING to true.
      - name: Upload to code scanning
        if: ${{ !cancelled() && hashFiles('tabard.sarif') != '' && (!github.event.repository.private || vars.CODE_SCANNING == 'true') }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: tabard.sarif
          category: tabard
