name: Tests
on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # Everything, on the Debian that .ci/run is written for.
  linux:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: .ci/run

  # What a student does: install the grader, and check each exercise.
  student:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        numpy: [pip, conda]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash -leo pipefail {0} # a login shell activates conda's environment
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - if: matrix.numpy == 'pip'
        uses: actions/setup-python@v6
        id: python
        with:
          python-version: "3.13"
      - if: matrix.numpy == 'conda'
        uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: student
          create-args: python=3.13 numpy pip
      - name: Every reference solution earns full marks
        env:
          PYTHON: ${{ steps.python.outputs.python-path || 'python' }}
        run: |
          "$PYTHON" -m pip install .
          "$PYTHON" tests/systems/full_marks.py

  docker:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: docker build -t grader .
      - run: docker run --rm --network none -v .:/private/course grader batch ex2_2 solutions/ex2_2 --out grades --disposable
      - run: sudo cat grades/grades.csv
