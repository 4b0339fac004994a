# Tests and builds every push. A tag such as v0.2.0 also makes a release.
name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: The whole suite, and the linters
        run: .ci/run
        env:
          ESTOC_CHROMIUM: /usr/bin/google-chrome

  program:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, macos-15-intel]
        include:
          # The oldest, since the program needs a C library no older than the one it was built with.
          - os: ubuntu-22.04
            screen: xvfb-run --auto-servernum
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install --constraint constraints.txt --editable ".[dev,package]"
      - name: Test the rules and the launcher
        run: python -m pytest --numprocesses auto tests/rules_core tests/bridge/launcher
      - name: Build
        run: python -m scripts.program.build
      - name: Try what was built
        run: ${{ matrix.screen }} python -m scripts.program.smoke
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.os }}
          path: dist/Estoc-*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [test, program]
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
    env:
      REPOSITORY: ${{ github.server_url }}/${{ github.repository }}
      TAG: ${{ github.ref_name }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - name: Write the module's zip and manifest
        run: python -m scripts.program.release "$REPOSITORY" "$TAG" dist
      - name: Attach them and the programs
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          notes="[How to install]($REPOSITORY/blob/$TAG/docs/install.md), [what changed]($REPOSITORY/blob/$TAG/CHANGELOG.md)."
          if gh release view "$TAG" >/dev/null; then
            gh release upload "$TAG" dist/* --clobber
          else
            gh release create "$TAG" dist/* --verify-tag --title "Estoc ${TAG#v}" --notes "$notes"
          fi
