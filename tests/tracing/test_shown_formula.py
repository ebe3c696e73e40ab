import numpy as np
import pytest

from grader.formulas.evaluate.numeric import evaluate
from grader.formulas.printing import to_text
from grader.formulas.tree import name
from grader.tracing.matrices import with_arrays
from grader.tracing.products import tidied
from grader.tracing.reading import read_trace
from grader.tracing.rolling import rolled

LOOP = "g = np.zeros(len(theta))\nfor i in range({}):\n    g += 3 * r[i] * r[i] * X[i] / len(y)\ng"
TWO_LOOPS = """
    g = [0] * len(theta)
    for j in range(len(theta)):
        for i in range(len(y)):
            g[j] += (sum(X[i][k] * theta[k] for k in range(len(theta))) - y[i]) * X[i][j]
    g
"""
FORMS = [
    ("2 / len(y) * X.T @ r", "2/N·Xᵀ(Xθ − y)"),
    ("X.T @ X @ theta - X.T @ y", "XᵀXθ − Xᵀy"),
    ("X.T @ r / (2 * len(y)) + lam * theta", "1/(2·N)·Xᵀ(Xθ − y) + λ·θ"),
    (TWO_LOOPS, "Xᵀ(Xθ − y)"),
    ("3 * X.T @ r**2 / len(y)", "3/N·Σ_{i=1}^N (x_iᵀθ − y_i)²·x_i"),
    (LOOP.format("len(y)"), "3/N·Σ_{i=1}^N (x_iᵀθ − y_i)²·x_i"),
    (LOOP.format("1, len(y)"), "3/N·Σ_{i=2}^N (x_iᵀθ − y_i)²·x_i"),
    (LOOP.format("len(y) - 1"), "3/N·Σ_{i=1}^(N − 1) (x_iᵀθ − y_i)²·x_i"),
    ("-X.T @ np.sign(y - X @ theta)", "−Σ_{i=1}^N sign(y_i − x_iᵀθ)·x_i"),
    ("X.T @ np.where(r > 0, 1, -1)", "Σ_{i=1}^N (2·heaviside(x_iᵀθ − y_i) − 1)·x_i"),
    ("X.T @ (y * (y * (X @ theta) < 1))", "Σ_{i=1}^N y_i·heaviside(1 − y_i·x_iᵀθ)·x_i"),
    ("np.mean(abs(r) ** 3)", "1/N·Σ_{i=1}^N |x_iᵀθ − y_i|³"),
    ("np.mean(r) ** 2", "(1/N·Σ_{i=1}^N (x_iᵀθ − y_i))²"),
    ("0.5 * np.linalg.norm(r) ** 2", "0.5·Σ_{i=1}^N (x_iᵀθ − y_i)²"),
    ("np.linalg.norm(r) / len(y)", "1/N·sqrt(Σ_{i=1}^N (x_iᵀθ − y_i)²)"),
    ("np.mean(((X @ theta)[:, None] - y) ** 2)", "1/N²·Σ_{i=1}^N Σ_{j=1}^N (x_iᵀθ − y_j)²"),
    ("np.linalg.inv(X.T @ X) @ X.T @ y", "(XᵀX)⁻¹Xᵀy"),
    ("np.linalg.solve(X.T @ X + lam * np.eye(len(theta)), X.T @ y)", "(XᵀX + λ·I_d)⁻¹(Xᵀy)"),
    ("(1 / (X.T @ X)) @ X.T @ y", "(1/(XᵀX))Xᵀy"),
    ("theta + lam * 3 * X.T @ (r * abs(r)) / len(y)", "θ + 3/N·λ·Σ_{i=1}^N (x_iᵀθ − y_i)·|x_iᵀθ − y_i|·x_i"),
    ("(X.T @ X) ** -1 @ X.T @ y", "(1/(XᵀX))Xᵀy"),
    ("(X**2).T @ y", "(Xᵀ ⊙ Xᵀ)y"),
    ("np.outer(r, theta)", "(Xθ − y)θᵀ"),
    ("np.column_stack([np.ones(len(y)), y, 2 * y])", "[1, y_i, 2·y_i]"),
    (
        "np.exp(-((y[:, None] - np.array([-1, 2])) ** 2) / np.array([4.5, 2]))",
        "[exp(−(y_i + 1)²/4.5), exp(−(y_i − 2)²/2)]",
    ),
    ("r / np.sqrt(2 * np.pi)", "1/2.506628·(Xθ − y)"),
]


@pytest.mark.parametrize(("body", "expected"), FORMS)
def test_a_trace_reads_as_its_formula_and_holds_in_other_sizes(body, expected, traced, shapes, define):
    loops = rolled(read_trace(traced(body, 7, 5), shapes(7, 5)), shapes(7, 5), {"N": 7, "d": 5})
    formula = with_arrays(tidied(loops, [(7, name("N"))]), {*shapes(), "N", "d"})
    assert to_text(formula) == expected
    rng = np.random.default_rng(0)
    point = {label: rng.normal(size=shape) for label, shape in shapes(4, 3).items()}
    np.testing.assert_allclose(evaluate(formula, point | {"N": 4, "d": 3}), define(body)["f"](**point), 1e-6)
