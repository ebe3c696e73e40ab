import json
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.formulas.evaluate.numeric import evaluate
from grader.tracing.algebra import are_equal
from grader.tracing.reading import GivenUp, read_trace
from grader.tracing.running import trace

TRACEABLE = [
    "X.T @ r",
    "X.T.dot(np.dot(X, theta) - y)",
    "g = np.zeros(len(theta))\nfor i in range(len(y)):\n    g += r[i] * X[i]\ng",
    "g = zeros(X.shape[1], dtype=float)\nfor j in range(len(g)):\n    g[j] = sum(r * X[:, j])\ng",
    "g = np.zeros_like(theta, dtype=float)\ng -= lam * theta\ng /= 2\ng",
    "g = np.empty((2, 1))\ng[:, 0] = theta\ng",
    "np.asarray(X, dtype=float).T @ np.array(y, float).reshape(-1, 1)",
    "X.astype(np.float64).T @ y.copy()",
    "array([r[0], 2.0, lam])",
    "np.array([[1, t, t**2] for t in y])",
    "[float(t) ** 2 for t in r]",
    "float(np.mean(r**2))",
    "(r @ r).item() / y.size",
    "np.mean([abs(t) ** 3 for t in r])",
    "np.average(r, axis=0) + np.sum(r, dtype=float) + r.prod()",
    "np.var(r) + r.std()",
    "np.linalg.norm(r) + np.linalg.norm(r, 1) + np.linalg.norm(r, ord=3) + np.linalg.norm(r, np.inf)",
    "np.linalg.norm(X, axis=1)",
    "np.einsum('ij,i->j', X, r)",
    "np.outer(r, theta) + np.tile(theta, (3, 1))",
    "np.where(r > 0, 1, -1) * np.sign(r) * np.fabs(r)",
    "np.maximum(0, 1 - r) + np.minimum(r, lam) + np.clip(r, -1, 1) + r.clip(min=0)",
    "X.T @ (r < 1).astype(int) + X.T @ ((r > 0) & ~(y > 0))",
    "max(0, r[0]) + min(r) + r.max() + max([1, 2])",
    "np.linalg.inv(X.T @ X + lam * np.eye(2)) @ X.T @ y",
    "np.linalg.solve(X.T @ X, X.T @ y)",
    "np.linalg.pinv(X) @ y",
    "np.linalg.lstsq(X, y, rcond=None)[0]",
    "np.linalg.inv(np.array([[2.0, 0], [0, 4]])) @ theta",
    "np.column_stack([np.ones(len(y)), y, np.square(y), np.power(y, 3)])",
    "np.c_[np.ones_like(y), y]",
    "np.vander(y, 3, increasing=True)",
    "y[:, None] ** np.arange(3)",
    "np.exp(-((y[:, None] - np.array([-1, 2, 4])) ** 2) / (2 * np.array([1.5, 1, 1]) ** 2))",
    "np.exp([t for t in y]) + np.tanh(y) + np.logaddexp(0, y) + 2**y + np.arctan(y)",
    "exp(r[0]) + math.sqrt(lam) + math.pow(lam, 2) + math.log(8, 2)",
    "r[np.array([2, 0])] + np.cumsum(r)[1:] + np.diag(X) + np.trace(X)",
    "import numpy\nfrom numpy import ones\ng = ones(2) + numpy.zeros(2)\ng *= theta\ng",
    "print(f'{r[0]:.3f}', r)\nassert X.shape == (3, 2) and isinstance(lam, float)\nlam",
    "np.hstack([theta, [0]]) + np.append(theta, lam) + np.full(3, lam)",
]
UNTRACEABLE = [
    "r[0] if r[0] > 0 else -r[0]",
    "r[r > 0]",
    "np.sort(r)",
    "np.round(r, 2)",
    "r.astype(int)",
    "g = np.zeros(2, dtype=int)\ng[0] = lam\ng",
    "np.linalg.svd(X)[1]",
    "try:\n    big = bool(lam > 1)\nexcept Exception:\n    big = False\nlam * big",
    "while True:\n    theta = theta - lam * X.T @ (X @ theta - y)\ntheta",
    "None",
    "r, theta",
    "r + float('nan')",
]


@pytest.mark.parametrize("body", TRACEABLE)
def test_a_trace_has_the_value_of_the_code(body, define, traced, shapes):
    formula = read_trace(traced(body), shapes())
    for seed in range(3):
        rng = np.random.default_rng(seed)
        point = {name: rng.normal(size=shape) for name, shape in shapes().items()} | {"lam": 0.7}
        np.testing.assert_allclose(evaluate(formula, point), np.squeeze(define(body)["f"](**point)), 1e-9)


@pytest.mark.parametrize("body", UNTRACEABLE)
def test_code_that_needs_numbers_has_no_trace(body, traced, shapes):
    with pytest.raises(GivenUp):
        read_trace(traced(body), shapes())


@pytest.mark.parametrize("body", ["zeros(2) + float(lam)", "1 / 0"])
def test_tracing_leaves_everything_as_it_was(body, define, shapes):
    namespace = define(body)
    before = [dict(names) for names in (namespace, vars(np), vars(math))]
    trace(namespace, "f(X, y, theta, lam)", {}, shapes())
    for old, new in zip(before, (namespace, vars(np), vars(math)), strict=True):
        assert all(new[name] is old[name] for name in old)
    assert namespace.keys() == before[0].keys()


X, ONE = ["name", "X", []], ["number", "1", []]


@pytest.mark.parametrize(
    "rows",
    [
        [],
        [["name", "secret", []]],
        [["number", "1e999999", []]],
        [["number", r"\input{x}", []]],
        [["neg", "", [0]]],
        [ONE, ["neg", "", [-1]]],
        [ONE, ["add", "", [0]]],
        [ONE, ["call", "eval", [0]]],
        [ONE, ["sum", "i", [0, 0, 0]]],
        [X, ["neg", "", [0]]],
        [X, ONE, ["index", "", [0, 1]]],
        [X, ["number", "4", []], ["index", "", [0, 1, 1]]],
        [X, ["call", "inv", [0]]],
        [ONE, *(["neg", "", [n]] for n in range(500))],
        [ONE, *(["list", "", [n] * 50] for n in range(4))],
        [ONE, ["list", "", [0] * 100_000]],
    ],
)
def test_a_malformed_trace_is_refused(rows, shapes):
    with pytest.raises(GivenUp):
        read_trace(json.dumps(rows), shapes())


OPS = st.sampled_from(["add", "mul", "div", "pow", "neg", "list", "index", "call", "number", "name"])
TEXTS = st.sampled_from(["", "", "", "0", "2", "abs", "inv", "max", "X", "lam"])


@given(st.text() | st.lists(st.tuples(OPS, TEXTS, st.lists(st.integers(0, 3), max_size=2)), max_size=4))
def test_any_reply_is_a_formula_or_is_refused(shapes, reply):
    text = reply if isinstance(reply, str) else json.dumps([ONE, ["name", "lam", []], *reply])
    try:
        formula = read_trace(text, shapes())
    except GivenUp:
        return
    assert evaluate(formula, {name: np.ones(shape) for name, shape in shapes().items()}).size


def test_a_short_trace_of_a_huge_formula_is_given_up(shapes):
    rows = [ONE, ["name", "lam", []], ["add", "", [0, 1]], *(["mul", "", [n, n]] for n in range(2, 100))]
    formula = read_trace(json.dumps(rows), shapes())
    with pytest.raises(GivenUp):
        are_equal(formula, read_trace(json.dumps([ONE]), shapes()))
