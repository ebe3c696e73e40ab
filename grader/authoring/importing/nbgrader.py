"""Reads a notebook from nbgrader's `source` folder."""

import re
from pathlib import Path

from grader.authoring.importing.master import Json, Master, points_of, source_of, without_block
from grader.homework.source_text import without_hidden_tests
from grader.support.errors import InputError

_CODE_STUB, _TEXT_STUB = "# YOUR CODE HERE\nraise NotImplementedError()", "YOUR ANSWER HERE"
_BY_HAND = "your notebook says so"


def _marks(cell: Json) -> Json:
    return (cell.get("metadata") or {}).get("nbgrader") or {}


def is_master(notebook: Json) -> bool:
    return any(
        _marks(cell).get("grade") or _marks(cell).get("task") or "BEGIN HIDDEN TESTS" in source_of(cell)
        for cell in notebook["cells"]
    )


def read(notebook: Json, folder: Path) -> Master:
    master, prompt = Master(notebook, folder), ""
    for number, cell in enumerate(notebook["cells"], 1):
        marks, source, is_code = _marks(cell), source_of(cell), cell["cell_type"] == "code"
        is_test = is_code and marks.get("grade") and not marks.get("solution")
        _refuse_leaks(source, number, bool(is_test))
        solved = without_hidden_tests(without_block(source, "BEGIN MARK SCHEME", "END MARK SCHEME"))
        stub = _CODE_STUB if is_code else _TEXT_STUB
        blank = without_block(solved, "BEGIN SOLUTION", "END SOLUTION", stub)
        place = master.add(cell, stub if marks.get("solution") and blank == solved else blank, solved)
        if not (is_code or marks.get("solution")):
            prompt = blank
        if not (marks.get("grade") or marks.get("task")):
            continue
        name = str(marks.get("grade_id") or f"cell_{place}")
        keys: Json = {"points": points_of(marks.get("points"), f"cell {number}")}
        if is_test:
            keys |= {"replaces_cell": True, "tests": [{"code": source}]}
            master.add_task(name, place, keys, prompt)
            continue
        if not marks.get("solution"):  # a task: students answer below it
            place = master.add_answer_cell(_TEXT_STUB)
        solution = f"```python\n{source}\n```" if is_code else source
        master.add_task(name, place, keys, prompt, _BY_HAND, solution if source != prompt else "")
    return master


def _refuse_leaks(source: str, number: int, is_test: bool) -> None:
    if re.search(r"(?m)^\s*###\s*(HASHED\s+)?AUTOTEST\b", source):
        raise InputError(
            f"cell {number} has `### AUTOTEST` lines, which nbgrader has to turn into tests first. Run "
            "`nbgrader generate_assignment --source_with_tests`, and import the notebook in `source_with_tests`."
        )
    if is_test and re.search("BEGIN SOLUTION|BEGIN MARK SCHEME", source):
        raise InputError(
            f"cell {number} is a cell of tests, so students would see the solution that it holds."
        )
    if not is_test and without_hidden_tests(source) != source:
        raise InputError(
            f"cell {number} has hidden tests, but it is not marked as a cell of autograder tests, so it has no "
            "points. Mark it in nbgrader's toolbar."
        )
