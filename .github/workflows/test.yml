# This workflow has not been run: the project has been tested on Linux alone, through .ci/run.
name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm

      # With micromamba the tests run in code-server. It has no Windows build, so there they download VS Code.
      - if: runner.os != 'Windows'
        uses: mamba-org/setup-micromamba@v2

      - run: npm test
