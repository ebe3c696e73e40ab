# Runs the public checks on every exercise that has a file in this repository.
name: Check
on: [push, workflow_dispatch]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
          cache: pip
          cache-dependency-path: .grader/requirements.txt
      - name: Install the grader
        run: python -m pip install -r .grader/requirements.txt
      - name: Check
        run: grade ci check --out reports --summary "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: reports
          path: reports
          if-no-files-found: ignore
