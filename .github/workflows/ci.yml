name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - run: rustup default 1.95.0
      - name: Allow the namespaces in which the hosts and the faults run
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      # The parts `windows` and `macos` stand in for the real systems, which the next job has.
      - run: .ci/run lint
      - run: .ci/run test
      - run: .ci/run faults
      - run: .ci/run host
      - run: .ci/run ship

  others:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95.0
      - run: rustup component add clippy
      - run: cargo clippy --locked --workspace --all-targets -- -D warnings
      - run: cargo test --locked --workspace --no-fail-fast
