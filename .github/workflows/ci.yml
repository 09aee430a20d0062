name: Test and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y xvfb xdotool poppler-utils
      - if: runner.os == 'Linux'
        run: python scripts/run_tests.py
      # With CI set, the tests that read exports with Poppler and Chromium may not be skipped.
      - if: runner.os != 'Linux'
        run: unset CI && python scripts/run_tests.py

  oldest-qt:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: sudo apt-get update && sudo apt-get install -y xvfb xdotool poppler-utils
      - run: python scripts/check_wheels.py
      - run: .venv/bin/python -m pip install PySide6-Essentials==6.10.0
      - run: python scripts/run_tests.py tests/ui tests/slides tests/test_render.py

  build:
    strategy:
      fail-fast: false
      matrix:
        # The app needs the glibc of the Linux that built it, so that one is old.
        os: [ubuntu-22.04, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: runner.os == 'Windows'
        run: choco install nsis
      - run: python scripts/build_app.py
      - name: Install it, and try it
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update && sudo apt-get install -y xvfb desktop-file-utils shared-mime-info
          tar -xf dist/*.tar.xz -C "$RUNNER_TEMP"
          "$RUNNER_TEMP/glmviz/install.sh"
          xvfb-run -a python scripts/smoke_test.py ~/.local/share/glmviz-app/glmviz
      - name: Install it, and try it
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process -Wait (Get-Item dist/*-setup.exe) /S
          python scripts/smoke_test.py "$env:LOCALAPPDATA/Programs/glmviz/glmviz.exe"
      - name: Mount it, and try it
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg
          python scripts/smoke_test.py /Volumes/glmviz/glmviz.app/Contents/MacOS/glmviz
      - uses: actions/upload-artifact@v4
        with:
          name: glmviz-${{ runner.os }}-${{ runner.arch }}
          path: dist/glmviz-*
          if-no-files-found: error
