import numpy as np
import pytest

from grader.formulas.compare.calculus import gradient
from grader.formulas.evaluate import symbolic
from grader.formulas.evaluate.numeric import evaluate, near_kink
from grader.formulas.read.answers import parse
from grader.formulas.tree import Formula
from grader.kinds.gradient.kinks import slope_at
from grader.support.errors import InputError

X, y, theta = np.array([[1, 2], [3, -1], [0.5, 1]]), np.array([1, -1, 2]), np.array([0.6, -0.2])
VALUES, SIZES = {"X": X, "y": y, "theta": theta, "lam": 0.5}, {"N": 3, "d": 2}
r, margins = X @ theta - y, y * (X @ theta)


@pytest.mark.parametrize(
    ("loss", "expected"),
    [
        ("1/N ‖Xθ-y‖^2", 2 / 3 * X.T @ r),
        ("sum_i |x_i^T θ - y_i|^3 / N", X.T @ (r * abs(r))),
        ("sum_i (x_i^T θ - y_i)^3 sign(x_i^T θ - y_i) / N", X.T @ (r * abs(r))),
        ("‖Xθ-y‖_1 + λ‖θ‖", X.T @ np.sign(r) + 0.5 * theta / np.linalg.norm(theta)),
        ("sum_i max(0, 1 - y_i x_i^T θ)", -X.T @ (y * (margins < 1))),
        ("sum_i (1 - y_i x_i^T θ) [y_i x_i^T θ < 1]", -X.T @ (y * (margins < 1))),
        ("sum_i log(1 + exp(-y_i x_i^T θ))", -X.T @ (y / (1 + np.exp(margins)))),
    ],
)
def test_gradients(loss, expected, symbols):
    formula = parse(loss, symbols)
    np.testing.assert_allclose(
        evaluate(gradient(formula, "theta", symbols, SIZES), VALUES), expected, rtol=1e-12
    )
    np.testing.assert_allclose(
        slope_at(Formula("gradient", (formula,), "theta"), VALUES), expected, rtol=1e-12
    )


def test_a_derivative_that_finite_differences_do_not_confirm_is_refused(symbols, monkeypatch):
    monkeypatch.setattr(symbolic, "_derivative", lambda expression, variable: expression * 0)
    with pytest.raises(InputError, match="do not confirm"):
        gradient(parse("θ^T θ", symbols), "theta", symbols, SIZES)


@pytest.mark.parametrize(
    ("loss", "is_near"),
    [("‖θ‖_1", False), ("|θ_1 - 0.6001|", True), ("max(θ_2, -0.2)", True), ("‖θ - 0.6‖^2", False)],
)
def test_kinks(loss, is_near, symbols):
    assert near_kink(parse(loss, symbols), VALUES) == is_near
