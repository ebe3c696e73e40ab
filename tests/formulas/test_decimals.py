from fractions import Fraction
from itertools import islice

import numpy as np
import pytest

from grader.formulas.declarations import declare
from grader.formulas.evaluate.numeric import evaluate
from grader.formulas.evaluate.precise import Precise
from grader.formulas.evaluate.sampling import points
from grader.formulas.read.answers import parse

SYMBOLS = (declare("A", "matrix(d, d)"), declare("v", "vector(d)"), declare("a", "positive"))
POINTS = list(islice(points(SYMBOLS), 6))


@pytest.mark.parametrize(
    "text",
    [
        "A^-1 v + det(A) v",
        "pinv(A^T A) v",
        "diag(v)^-1 v + sign(diag(v)) v + det(diag(v) - 2 A) v",
        "exp(-a) log(a) + sqrt(a) + a^(2/3) + e^a + cbrt(-a)",
        "sigmoid(A v) + tanh(v) + tanh(1e-30 v)",
        "tanh(1e-30 a) + tanh(1e-200 a)",
        "max(0, 1 - v) + |v| + [v < a] + heaviside(v)",
        "∇_v (‖A v‖^3)",
    ],
)
def test_decimals_agree_with_mpmath_and_with_doubles(text):
    formula, mp = parse(text, SYMBOLS), Precise(80).mp
    for point in POINTS:
        quick, usual = (Precise(80, in_decimals).at(formula, point).ravel() for in_decimals in (True, False))
        np.testing.assert_allclose(quick.astype(float), evaluate(formula, point).ravel(), rtol=1e-5)
        allowed = 1e-45 if "∇" in text or "pinv" in text else 1e-72
        for one, other in zip(map(Fraction, quick), usual, strict=True):
            assert abs(mp.mpf(one.numerator) / one.denominator - other) <= allowed * abs(other)


@pytest.mark.parametrize(
    "text", ["sin(a)", "pi", "sqrt(-a)", "(-a)^0.5", "log(-a)", "exp(-1e9 a)", "1/(0 a)^-1"]
)
def test_decimals_give_no_value_where_mpmath_is_needed(text):
    assert Precise(80, in_decimals=True).at(parse(text, SYMBOLS), POINTS[0]) is None


@pytest.mark.parametrize("in_decimals", [False, True])
@pytest.mark.parametrize("text", ["(v v^T)^-1", "(0 A)^-1"])
def test_a_singular_matrix_has_no_inverse(text, in_decimals):
    assert all(Precise(80, in_decimals).at(parse(text, SYMBOLS), point) is None for point in POINTS)
