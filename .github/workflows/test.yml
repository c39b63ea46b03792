name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # What needs no POSIX tools: the rules, and one run from `init` to a push in the system's own shell.
  portable:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        node: [20, 24]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
      - run: npm ci
      - run: npx vitest run test/gate test/config
      - run: npx vitest run smoke
        env:
          SUITE: platforms

  suite:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    # The tests' own scripts were written for Linux. Take this out for a system once they pass on it.
    continue-on-error: ${{ matrix.os != 'ubuntu-latest' }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Install the GNU tools that the tests' scripts use
        if: runner.os == 'macOS'
        run: |
          brew install coreutils gnu-sed
          for formula in coreutils gnu-sed; do
            echo "$(brew --prefix "$formula")/libexec/gnubin" >>"$GITHUB_PATH"
          done
      - run: npm ci
      - run: npm run lint
        if: runner.os == 'Linux'
      - run: npm test
