# Copy to .github/workflows/content.yml. It expects the package from `cpack` at tools/tabard.deb.
name: Content
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
  security-events: write
jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - name: Install git
        run: apt-get update && apt-get install -y git ca-certificates
      - uses: actions/checkout@v4
      - name: Install tabard
        run: apt-get install -y ./tools/tabard.deb
      - name: Annotate the pull request
        run: tabard check --format github
      - name: Write SARIF
        if: ${{ !cancelled() }}
        run: tabard check --format sarif --output tabard.sarif --fail-on never
      - name: Upload to code scanning
        if: ${{ !cancelled() }}
        uses: github/codeql-action/upload-sarif@v3
        with:
          sarif_file: tabard.sarif
