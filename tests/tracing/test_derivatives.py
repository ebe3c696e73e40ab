import numpy as np
import pytest

from grader.formulas.declarations import declare
from grader.formulas.evaluate.numeric import evaluate, near_kink
from grader.formulas.read.answers import parse
from grader.formulas.tree import Formula
from grader.kinds.gradient.kinks import slope_at
from grader.tracing.arrays import INVERSES, NAMED
from grader.tracing.reading import read_trace
from grader.tracing.stated import small_shapes, trace_of

DECLARED = {"X": "matrix(N, d)", "y": "vector(N)", "theta": "vector(d)", "lam": "positive"}
SYMBOLS = tuple(declare(name, text) for name, text in DECLARED.items())
X, y, theta = np.array([[1, 2], [3, -1], [0.5, 1]]), np.array([1, -1, 2]), np.array([0.6, -0.2])
VALUES = {"X": X, "y": y, "theta": theta, "lam": 0.5}
r, margins = X @ theta - y, y * (X @ theta)


def derived_and_measured(loss):
    gradient = Formula("gradient", (parse(loss, SYMBOLS),), "theta")
    derived = read_trace(trace_of(gradient, SYMBOLS), small_shapes(SYMBOLS))
    return evaluate(derived, VALUES), slope_at(gradient, VALUES)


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
def test_gradients(loss, expected):
    np.testing.assert_allclose(derived_and_measured(loss), [expected, expected], rtol=1e-12)


@pytest.mark.parametrize(
    "loss",
    [
        *(
            f"{name}(θ_1 θ_2 + {1.5 if name == 'acosh' else 0.5}) θ_1"
            for name in (*NAMED, *INVERSES, "sigmoid")
        ),
        "θ_1^(θ_2) + 2^(θ_1) + θ_1/θ_2 + cbrt(θ_2)",
        "max(θ_1, θ_2)^2 + min(θ_1, 3θ_2) + max(Xθ)",
        "θ^T (X^T X + θ θ^T + diag(θ) X^T X)^-1 X^T y",
        "log det(X^T X + θ θ^T)",
        "log(sum(exp(Xθ))) + λ",
    ],
)
def test_finite_differences_confirm_each_rule(loss):
    np.testing.assert_allclose(*derived_and_measured(loss), rtol=1e-11)


@pytest.mark.parametrize(
    ("loss", "is_near"),
    [("‖θ‖_1", False), ("|θ_1 - 0.6001|", True), ("max(θ_2, -0.2)", True), ("‖θ - 0.6‖^2", False)],
)
def test_kinks(loss, is_near):
    assert near_kink(parse(loss, SYMBOLS), VALUES) == is_near
