name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          # `cargo install --git` cannot fetch from a shallow clone.
          fetch-depth: 0
      # A fixed version, so that a new lint cannot fail an unchanged tree.
      - run: rustup toolchain install 1.95.0 --no-self-update --component rustfmt,clippy,rust-src && rustup default 1.95.0
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
      - name: Every check, with old compilers, C and the page
        if: runner.os == 'Linux'
        run: bash .ci/run
      - name: The checks that need only Rust
        if: runner.os != 'Linux'
        # Plain `bash` may be WSL's on Windows.
        run: '"$BASH" .ci/check'
