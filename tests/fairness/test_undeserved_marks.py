"""What follow-through, tolerance and code rules must refuse, and what they must not."""

from pathlib import Path

import pytest

TAXI = (Path(__file__).parents[2] / "solutions/ex2_taxi.py").read_text("utf-8")
SPEC = """
title: T
questions:
  average: {function: average(x), inputs: {x: vector(4)}, forbid: numpy.mean}
  total: {function: total(x), inputs: {x: vector(4)}, forbid: numpy}
  third: {expect: 1/3}
  whole: {expect: 100, from: 300 * third}
  Scaler: {methods: [scale(x)], inputs: {x: vector(2)}, run: Scaler().scale(x)}
  scaled: {from: Scaler().scale(5)}
"""
SOLUTION = """
def average(x): return sum(x) / len(x)
def total(x): return sum(x.tolist())
third, whole, scaled = 1 / 3, 100, 10
class Scaler:
    def scale(self, x): return 2 * x
"""


@pytest.fixture
def lost(grade_source, make_course, sandbox):
    plan = make_course(SPEC, SOLUTION).plan("ex", sandbox=sandbox)
    return lambda change: [
        name for name, each in grade_source(plan, SOLUTION + change).items() if not each.score
    ]


@pytest.mark.parametrize(
    ("change", "names"),
    [
        ("def average(x): return x.mean()", ["average"]),
        ("def half(v): return (v / 2).mean()\ndef average(x): return 2 * half(x)", ["average"]),
        ("def average(x): return x.sum() / x.size", []),
        ("class S:\n    def mean(self, x): return sum(x) / 4\ndef average(x): return S().mean(x)", []),
        ("third = 0.333\nwhole = 300 * third", []),
        ("third = 0.333\nwhole = 99.8", ["whole"]),
        ("whole = 99.9", ["whole"]),
        ("class Scaler:\n    def scale(self, x): return 3 * x\nscaled = 15", ["Scaler"]),
    ],
)
def test_what_is_lost(lost, change, names):
    assert lost(change) == names


@pytest.mark.parametrize("public", [False, True])
def test_patching_numpy_does_not_make_a_guess_follow(grade_source, course, sandbox, public):
    guesses = "theta_dist, risk_dist = 1, 7\nnp.mean = lambda *_, **__: 7"
    results = grade_source(course.plan("ex2_taxi", sandbox=sandbox, public=public), TAXI + guesses)
    assert (results["theta_dist"].score, results["risk_dist"].score) == (0, 0)


def test_features_that_ignore_the_sample_carry_nothing(grade_source):
    source = "import numpy as np\ndef phi_gauss(x): return np.eye(len(x))\ntheta_gauss = [2.5, 2, 1]"
    assert grade_source("ex2_2", source)["theta_gauss"].score == 0


@pytest.mark.parametrize(
    "theta", ["[2.47, -0.1, -0.07, 0]", "[8e20, 2e20, -5e20, 1e20]", "[1e308] * 4", "[0] * 4"]
)
def test_what_is_no_minimiser(grade_source, theta):
    assert grade_source("ex2_2", f"theta_cubic = {theta}")["theta_cubic"].score == 0


def test_a_wrong_helper_buys_no_second_try_at_a_choice(grade_source):
    hedge = "def phi_linear(x): return 2 * x\ncubic_is_unique = len(phi_linear([1.0])) == 2"
    assert grade_source("ex2_2", hedge)["cubic_is_unique"].score == 0
