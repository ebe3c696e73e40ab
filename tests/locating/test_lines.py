"""From a wrong function to its line, with real children."""

import json
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.authoring.mutants import mutants_of
from grader.course import CourseFolder
from grader.engine import grade
from grader.gradebook.store import Gradebook
from grader.records.theme import Theme
from grader.render.formats.json_result import to_data
from grader.render.formats.terminal import to_terminal
from grader.render.report import Reports
from grader.submission import from_source, read_submission
from tests.courses import course_with
from tests.in_process import run_here

SPEC = """
title: Lines
questions:
  centre:
    prompt: Centre the columns.
    function: centre(X)
    inputs: {N: 3..6, d: 2..4, X: 'array(N, d)'}
    seconds: 0.3
    mistakes:
      median: {code: 'X - np.median(X, axis=0)', hint: Use the mean.}
  spread:
    prompt: Sum the squares of the centred columns.
    function: spread(X)
    inputs: {N: 3..6, d: 2..4, X: 'array(N, d)'}
  layer:
    prompt: Return `(outputs, totals)`.
    function: layer(X, w, b)
    inputs: {N: 3..6, d: 2..2, X: 'array(N, d)', w: vector(d), b: 'float(vector(1)[0])'}
    mistakes:
      no_bias: {code: 'X @ w, X.sum(axis=0)', hint: Add the bias.}
  place:
    prompt: Where does x belong?
    function: place(x, items)
    seconds: 0.3
    cases:
      - {x: 9, items: '(1, 2, 4, 5, 6, 8)'}
      - {x: 4, items: '(1, 4, 6)'}
      - {x: 0, items: '(1, 4, 6)'}
      - {x: 5, items: '(1, 2, 4, 6)'}
      - {x: 3, items: '(1, 4)'}
      - {x: 7, items: '(1, 4, 987654)', hidden: true}
      - {x: -2, items: '(-3, -1)', hidden: true}
"""
SOLUTION = """import numpy as np
def centre(X):
    return X - X.mean(axis=0)
def spread(X):
    return np.sum(centre(X) ** 2, axis=0)
def layer(X, w, b):
    return X @ w + b, X.sum(axis=0)
def place(x, items):
    for i in range(len(items)):
        if x <= items[i]:
            return i
    return len(items)
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return course_with(tmp_path_factory.mktemp("lines"), SPEC, SOLUTION).path


@pytest.fixture(scope="module")
def plan(folder, sandbox):
    return CourseFolder(folder).plan("ex", sandbox=sandbox)


@pytest.fixture(scope="module")
def check(plan, sandbox):
    def run(name, code, plan=plan, locate=True):
        source = "import numpy as np\n" + textwrap.dedent(code).strip("\n") + "\n"
        return grade(plan, from_source(source, "ex.py"), sandbox, only=[name], locate=locate)

    return run


def lines(result):
    return [
        (note.params["line"], note.variant) for note in result.questions[0].feedback if note.code == "line"
    ]


def keys(result):
    return [note.key for note in result.questions[0].feedback]


WRONG_AXIS = "def centre(X):\n    mean = X.mean(axis=1, keepdims=True)\n    return X - mean"
SEARCHING = (
    "def place(x, items):\n    for i in range(len(items)):\n        if {}:\n            return i\n    {}"
)


@pytest.mark.parametrize(
    ("name", "code", "expected"),
    [
        ("centre", WRONG_AXIS, (3, "axis")),
        ("centre", "def centre(X):\n    X -= X.mean(axis=0)\n    return X", (3, "copy")),
        ("layer", "def layer(X, w, b):\n    totals = X.sum(0)\n    return X @ w, totals", (4, "missing")),
        ("spread", "def spread(X):\n    C = X - X.mean(0)\n    return C.sum(0) ** 2", (4, "brackets")),
        (
            "spread",
            "def spread(X):\n    k = len('ab')\n    return ((X - X.mean(0)) * k).sum(0)",
            (4, "operator"),
        ),
        ("place", SEARCHING.format("x < items[i]", "return len(items)"), (4, "comparison")),
        ("place", SEARCHING.format("x <= items[i]", "    return len(items)"), (6, "indentation")),
        (
            "place",
            """
            def place(x, items):
                if not items or x <= items[0]:
                    return 0
                return 2 + place(x, items[1:])
            """,
            (5, "constant"),
        ),
        (
            "centre",
            """
            def logged(function):
                return lambda *args: function(*args)
            class Base:
                def mean(self, X): return X.mean(axis=0)
            class Centring(Base):
                @logged
                def apply(self, X):
                    self.__mean = super().mean(X)
                    return X + self.__mean
            centre = Centring().apply
            """,
            (10, "operator"),
        ),
        (
            "place",
            """
            def place(x, items):
                i = 0
                while i < len(items):
                    try:
                        if x <= items[i]:
                            break
                        i += 1
                    except:
                        pass
                return i + 1
            """,
            (11, "constant"),
        ),
        ("centre", "centre = lambda X: X - X.max(axis=0)", (2, "function")),
    ],
)
def test_a_small_edit_gives_the_line_and_the_topic(check, name, code, expected):
    assert lines(check(name, code))[0] == expected


@pytest.mark.parametrize(
    ("name", "code", "expected"),
    [
        ("place", SEARCHING.format("x <= items[i]", "print('none', 'found')"), (6, "ended")),
        ("spread", "def spread(X):\n    return np.ptp(np.sin(X), axis=0)", (3, "only")),
        ("place", "def place(x, items):\n    found = [x, *items].sort()\n    return found", (3, "none")),
        ("place", "def place(x, items):\n    i = 0\n    return items.find(x)", (4, "raised")),
        (
            "place",
            "def place(x, items):\n    for _ in items:\n        while x:\n            y = 1",
            (4, "endless"),
        ),
        ("place", "def place(x, items):\n    if x > 2:\n        return 17\n    return 19", (4, "returned")),
        (
            "centre",
            "def centre(X):\n    Y = np.log(-X * X)\n    Z = Y * Y\n    return Z + 3",
            (3, "not_finite"),
        ),
        (
            "centre",
            "def centre(X):\n    Y = np.zeros((7, 9))\n    Z = Y + 1\n    return Z",
            (3, "wrong_shape"),
        ),
        (
            "centre",
            "def centre(X):\n    Y = X - X.mean(0)\n    X.fill(0), X.fill(1)\n    return Y",
            (4, "changed_input"),
        ),
    ],
)
def test_what_happened_where_no_edit_passes(check, name, code, expected):
    assert lines(check(name, code)) == [expected]


def test_otherwise_the_case_is_shrunk_and_each_line_shows_its_values(check):
    result = check(
        "place", "def place(x, items):\n    half = x * 31\n    rest = half % 17 + 40\n    return rest"
    )
    smaller, expected, table = result.questions[0].feedback[-1].blocks
    assert not lines(result)
    assert smaller.text.count(",") < 5 and expected.text == "1"
    assert table.text == "3 | half = 279\n4 | rest = 47\n5 | return 47"


def test_an_edit_that_fits_only_the_public_cases_is_not_believed(check):
    code = "def place(x, items):\n    table = {9: 6, 4: 1, 0: 0, 5: 3, 3: 2}\n    return table.get(x, 0)"
    assert not lines(check("place", code))


def test_a_hidden_case_gives_a_line_but_none_of_its_values(check, plan):
    code = SEARCHING.format("print(items) or x <= items[i] and items[i] < 900", "return len(items)")
    result = check("place", code)
    assert keys(result)[0] == "hidden_case" and lines(result)[0][0] == 4
    assert "987654" not in to_terminal(result, plan) + json.dumps(to_data(result))


def test_a_pack_gives_the_same_line(check, folder, sandbox):
    public = CourseFolder(folder).plan("ex", sandbox=sandbox, public=True)
    assert lines(check("centre", WRONG_AXIS, public)) == [(3, "axis")]


def test_code_that_touches_files_is_not_edited(check):
    code = "def centre(X):\n    open('log', 'w').close()\n    return X + X.mean(axis=0)"
    assert not lines(check("centre", code))


@settings(max_examples=8)
@given(st.sampled_from(mutants_of(SOLUTION[SOLUTION.index("def place") :])))
def test_the_search_changes_no_mark_and_always_says_the_same(check, mutant):
    plain, first, second = (
        check("place", mutant.source, locate=on).questions[0] for on in (False, True, True)
    )
    assert (plain.status, plain.score, plain.behaviour) == (first.status, first.score, first.behaviour)
    assert first == second and all(note in first.feedback for note in plain.feedback)


def test_each_format_marks_the_line_of_a_cell(plan, sandbox, tmp_path):
    cells = [
        {"cell_type": "code", "source": text}
        for text in ("import numpy as np", f"# <b>\n{WRONG_AXIS}  # <i>")
    ]
    (tmp_path / "ex.ipynb").write_text(json.dumps({"nbformat": 4, "cells": cells}))
    result = grade(plan, read_submission(tmp_path / "ex.ipynb"), sandbox, only=["centre"], locate=True)
    (note,) = (note for note in to_data(result)["questions"][0]["feedback"] if "line" in note)
    assert (note["line"], note["cell"]) == (3, 2)
    assert "> 3 |     mean = X.mean(axis=1" in to_terminal(result, plan)
    page = Reports("both", Theme()).fragment(result, plan)
    assert page.count('class="hll"') == 1 and "<i>" not in page


def test_a_batch_without_feedback_looks_for_no_line_until_feedback_is_wanted(folder, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "101.py").write_text(WRONG_AXIS)
    batch = ("batch", "ex", tmp_path / "in", "--out", tmp_path / "out", "--course", folder, "--jobs", "1")
    found = []
    for options in (["--no-feedback"], []):
        run_here(*batch, *options)
        with Gradebook(tmp_path / "out") as book:
            found.append(lines(book.entry("101", "ex").result))
    assert found == [[], [(2, "axis")]]


@pytest.mark.parametrize(
    ("name", "code", "expected"),
    [
        ("centre", "def centre(X): X - 1", ["no_return"]),
        ("centre", "def centre(X): return X.copy().sort()", ["no_return.value"]),
        ("layer", "def layer(X, w, b): return X @ w + b, None", ["no_return.part", "wrong.named"]),
        ("spread", "def spread(X): return X.var(0) * len(X) * np.log10(2)", ["scaled.logarithm"]),
        ("spread", "def spread(X): return X.var(0) * len(X) * np.pi**0.7", ["scaled.somehow"]),
        (
            "spread",
            "def spread(X): return ((X - np.median(X, 0)) ** 2).sum(0)",
            ["known_mistake", "shared_mistake"],
        ),
        ("centre", "def centre(X): return (X - np.median(X, 0)) / 2", ["known_mistake", "second_mistake"]),
        ("layer", "def layer(X, w, b): return X @ w, X.max(0)", ["known_mistake", "second_mistake"]),
    ],
)
def test_what_is_said_of_the_result(check, name, code, expected):
    result = check(name, code, locate=False)
    assert [key for key in keys(result) if key in expected] == expected and result.score == 0


def test_the_second_mistake_gets_its_line(check):
    result = check("centre", "def centre(X):\n    middle = np.median(X, axis=0)\n    return X * middle")
    assert lines(result) == [(4, "operator")] and "known_mistake" in keys(result)


def test_only_the_wrong_part_is_shown_with_its_wrong_entries_marked(check, plan):
    result = check("layer", "def layer(X, w, b): return X @ w + b, X.sum(0) + [0, 1]", locate=False)
    _, got, right = next(note for note in result.questions[0].feedback if note.code == "case").blocks
    assert "The wrong part of the result is totals." in to_terminal(result, plan).replace("`", "")
    for block in (got, right):
        assert block.text.startswith("# totals\nnp.array([") and block.text.count("*") == 2
        assert block.text.endswith("*])")


def test_a_sum_down_the_columns_is_not_written_like_one_along_a_row(grade_source):
    code = "import numpy as np\ndef softmax(Z):\n    return np.exp(Z) / np.exp(Z).sum(axis=0)"
    feedback = grade_source("ex9_logistic", code, only=["softmax"])["softmax"].feedback
    assert "Z_{k,j}" in next(note for note in feedback if note.code == "computes").blocks[0].text
