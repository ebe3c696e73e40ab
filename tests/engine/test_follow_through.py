"""One mistake costs once, and no marks come without work."""

import pytest

import grader
from tests.courses import course_with
from tests.in_process import run_here

SPEC = """
title: T
symbols: {a: real, b: real}
questions:
  spread:
    function: spread(x)
    inputs: {x: vector(N), N: 3..8}
    mistakes: {largest: {code: x.max(), hint: Subtract the smallest.}}
  width: {from: 'spread(np.array([1., 2, 7]))'}
  area: {from: 3 * width + 1}
  sides: {expect: '[2, 3, 5, 7]'}
  total: {from: np.sum(sides)}
  stretch: {function: 'stretch(x, k)', inputs: {x: vector(N), N: 3..8, k: number()}}
  gap: {formula: abs(a - b) + a b}
  twice: {formula: 2 gap + 1}
"""
RIGHT = """
import numpy as np
def spread(x): return x.max() - x.min()
width, area, sides, total = 6, 19, [2, 3, 5, 7], 17
def stretch(x, k): return k * (x.max() - x.min())
gap, twice = "abs(a - b) + a b", "2 abs(a - b) + 2 a b + 1"
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return course_with(tmp_path_factory.mktemp("course"), SPEC, RIGHT, "seed: tests\npractice: true").path


@pytest.fixture(scope="module")
def plan(folder, sandbox):
    from grader.course import CourseFolder

    return CourseFolder(folder).plan("ex", sandbox=sandbox)


def formulas(gap):
    return f"gap, twice = '{gap}', '2 ({gap}) + 1'"


@pytest.mark.parametrize(
    ("change", "lost", "shown"),
    [
        # A known mistake, a diagnosed one, and one that is right on some ordinary cases.
        ("def spread(x): return x.max()\nwidth, area = 7, 22", "spread", ""),
        ("def spread(x): return x.min() - x.max()\nwidth, area = -6, -17", "spread", ""),
        ("def spread(x): return np.ptp(x[len(x) % 2:])\nwidth, area = 5, 16", "spread", ""),
        ("width, area = 12, 37", "width", ""),
        ("sides, total = [2, 3, 5, 9], 19", "sides", ""),
        (formulas("abs(a - b) - a b"), "gap", ""),
        (formulas("max(a - b, 0) + a b"), "gap", ""),
        # Anything else.
        ("def spread(x): return x[0]\nwidth, area = 1, 4", "spread width area", "width area"),
        ("def spread(x): return 1\nwidth, area = 1, 19", "spread width", "width"),
        ("width, area = 1, 4", "width area", "area"),
        ("sides, total = [1, 1, 1, 1], 4", "sides total", "total"),
        ("sides, total = [1, 3, 4, 6], 14", "sides total", "total"),
        (formulas("a + 3 b"), "gap twice", "twice"),
        ("width, area = 12, 5", "width area", ""),
        # Code needs no attempt at the earlier answer, but must itself be right.
        (
            "def spread(x): return x[0]\nwidth = spread(np.array([1, 2, 7]))\narea = 3 * width + 1",
            "spread",
            "",
        ),
        ("def spread(x): return x[0]\nwidth = spread(np.array([1, 2, 7]))\narea = 4", "spread area", "area"),
        ("def spread(x): pass\ndef stretch(x, k): return k * spread(x)", "spread", ""),
        ("width = 1\narea = 3 * width + 1", "width", ""),
        ("width = None\narea = 3 * width + 1", "width", ""),
        ("width = 1\narea = width + 3", "width area", "area"),
        ("sides = np.ones(4)\nsides[1] = 8\ntotal = sum(sides)", "sides", ""),
        # A later answer stands in only if it is a real attempt.
        ("def stretch(x, k): pass\ndef spread(x): return stretch(x, 1)", "spread stretch", ""),
        ("def stretch(x, k): return -k * np.ptp(x)\ndef spread(x): return stretch(x, 1)", "stretch", ""),
    ],
)
def test_what_is_lost_and_what_the_staff_are_shown(grade_source, plan, change, lost, shown):
    results = grade_source(plan, RIGHT + change).values()
    assert [each.id for each in results if each.status != "passed"] == lost.split()
    doubtful = [each.id for each in results if any(n.code == "follows_from_wrong" for n in each.feedback)]
    assert doubtful == shown.split()


def test_a_helper_that_was_never_written_costs_only_its_own_marks(grade_source, plan):
    results = grade_source(plan, "def stretch(x, k): return k * spread(x)")
    assert (results["spread"].status, results["stretch"].status) == ("missing", "passed")


def test_a_live_check_applies_the_same_rule(folder):
    names = {}
    exec(RIGHT + "def spread(x): return x[0]\ndef stretch(x, k): return k * spread(x)\nwidth = 1", names)
    scores = {q.id: q.score for q in grader.check("ex", course=folder, namespace=names).questions}
    assert (scores["spread"], scores["width"], scores["stretch"]) == (0, 0, 1)


def test_the_batch_lists_a_typed_value_that_follows_from_no_attempt(folder, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "101.py").write_text(RIGHT + "width, area = 1, 4")
    (tmp_path / "in" / "202.py").write_text(RIGHT + "width, area = 12, 37")
    done = run_here(
        "batch", "ex", tmp_path / "in", "--out", tmp_path / "out", "--course", folder, "--no-feedback"
    )
    assert "Need attention (1)" in done.stdout and "101: In ex, points were lost on area." in done.stdout
