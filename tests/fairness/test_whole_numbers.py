"""Labels, indices and zeros, which are not like other numbers."""

import pytest

from grader.formulas.evaluate.numeric import evaluate
from grader.formulas.read.answers import parse
from grader.formulas.tree import Symbol
from grader.support.errors import InputError

SPEC = """
title: T
datasets:
  D: {x: [-1, 2, 4], label: [0, 1, 1]}
questions:
  entropy: {function: entropy(p), inputs: {p: 0.1..0.9}, cases: [{p: 1}]}
  split: {function: split(v), inputs: {v: vector(4)}}
  predicted: {expect: [0, 1]}
  share: {expect: 1/3}
  scaled: {from: 300 * share}
"""
SOLUTION = """
import numpy as np
def entropy(p): return -p * np.log2(p)
def split(v): return v.argmax(), v.max()
predicted, share, scaled = [0, 1], 1 / 3, 100
"""


@pytest.fixture
def plan(make_course, sandbox):
    return make_course(SPEC, SOLUTION).plan("ex", sandbox=sandbox)


def test_what_students_are_shown(plan):
    _, split, predicted, share, _ = plan.questions
    assert plan.setup.endswith("x = np.array([-1.0, 2.0, 4.0])\nlabel = np.array([0, 1, 1])")
    assert split.example.splitlines()[-1][:3] in ("(0,", "(1,", "(2,", "(3,")
    assert (predicted.decimals, share.decimals) == (None, 3)


@pytest.mark.parametrize(
    ("change", "name", "score"),
    [
        ("def entropy(p): return -p * np.log2(p + 1e-9)", "entropy", 1),
        ("def entropy(p): return -p * np.log2(p) if p < 1 else 1e-4", "entropy", 0),
        ("def split(v): return np.array([v.argmax(), v.max()])", "split", 1),
        ("def split(v): return v.argmin(), v.max()", "split", 0),
    ],
)
def test_marks(grade_source, plan, change, name, score):
    assert grade_source(plan, SOLUTION + change)[name].score == score


def test_rounding_is_not_called_a_mistake(grade_source, plan):
    scaled = grade_source(plan, "share, scaled = 0.333, 99.9")["scaled"]
    assert (scaled.score, scaled.feedback[0].key) == (1, "follow_through.rounded")


def test_a_question_may_not_take_the_name_of_data(make_course, sandbox):
    with pytest.raises(InputError, match="gives this name to data"):
        make_course(SPEC.replace("predicted", "label"), SOLUTION).plan("ex", sandbox=sandbox)


@pytest.mark.parametrize("text", ["(n + 2*p - 3)//2 + 1", "-(-n//p)", "n - 3*n // p * 2"])
def test_floor_division_reads_as_in_python(text):
    assert evaluate(parse(text), {"n": 7, "p": 2}) == eval(text, {"n": 7, "p": 2})


def test_a_numbered_name_may_lack_its_underscore():
    symbols = [Symbol("mu_1"), Symbol("mu_2")]
    assert parse("mu1 - 2 mu2", symbols) == parse("mu_1 - 2 mu_2", symbols)
