name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

# The conformance tests are left out: their data is not part of this repository.
jobs:
  check:
    name: ${{ matrix.name }}
    runs-on: ubuntu-latest
    timeout-minutes: 45
    # As root on Debian, the tests install the browsers and servers that they need.
    container:
      image: node:20-bookworm
      options: --init --shm-size=1g
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: Source and manual
            run: >-
              npm run lint && npm run typecheck && node bench/size.js &&
              node scripts/check-samples.js && node scripts/reference.js --check
          - name: Tests
            run: npm test
          - name: Integration tests
            run: npm run test:integration
          - name: Package
            run: node scripts/check-package.js
    steps:
      - uses: actions/checkout@v4
        with:
          # Some tests build the last release from its commit.
          fetch-depth: 0
      - name: Let git read a checkout that another user owns
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - name: Install micromamba, which brings the other runtimes
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: npm ci
      - run: ${{ matrix.run }}
      - name: Fail on the links that this change broke
        if: matrix.name == 'Source and manual'
        uses: ./
