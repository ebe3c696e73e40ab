# Tests the exercises on every push. "Run workflow" grades the class, with the hidden checks.
# Keep this repository private: it holds the solutions, and its runs hold the grades.
name: Course
on:
  push:
  workflow_dispatch:
    inputs:
      exercises:
        description: The exercises to grade, with commas between them
        required: true

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 30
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
      - name: Test the exercises
        run: grade verify

  # The only job with a secret. It runs no student code.
  fetch:
    if: github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Fetch the submissions
        env:
          STUDENT_REPOS_TOKEN: ${{ secrets.STUDENT_REPOS_TOKEN }}
        run: bash .grader/fetch.sh "$GITHUB_SERVER_URL"
      - uses: actions/upload-artifact@v6
        with:
          name: submissions
          path: submissions.tar

  grade:
    needs: [verify, fetch]
    runs-on: ubuntu-latest
    timeout-minutes: 120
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
      - uses: actions/download-artifact@v7
        with:
          name: submissions
      - name: Grade the class
        env:
          EXERCISES: ${{ inputs.exercises }}
        run: |
          tar -xf submissions.tar
          grade batch --out grades -- "$EXERCISES" submissions
      - name: Summarise
        if: ${{ !cancelled() && hashFiles('grades/grades.csv') != '' }}
        run: grade ci summary grades >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: grades
          path: grades
