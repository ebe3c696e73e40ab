import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from grader.tracing.algebra import are_equal
from grader.tracing.reading import read_trace

EQUAL = [
    ("X.T @ r", "X.T @ X @ theta - X.T @ y"),
    ("np.linalg.norm(r) ** 2 / 3", "np.mean(r * r)"),
    ("3 * r * abs(r)", "3 * r**2 * np.sign(r)"),
    ("r * abs(r)", "np.where(-2 * r < 0, r**2, -(r**2))"),
    ("r * abs(r)", "r**3 / abs(r)"),
    ("abs(r) ** 3", "abs(r**3)"),
    ("np.linalg.norm(r, 3) ** 3", "np.sum(abs(-r) ** 3)"),
    ("np.maximum(r, 0)", "r * (r > 0)"),
    ("1 / (1 + np.exp(-r))", "np.exp(r) / (1 + np.exp(r))"),
    ("1 / (1 + np.exp(-2 * y))", "np.tanh(y) / 2 + 0.5"),
    ("np.exp(-((y + 1) ** 2) / 4.5)", "np.exp(-0.5 * ((y + 1) / 1.5) ** 2)"),
    ("np.linalg.solve(X.T @ X, X.T @ y)", "np.linalg.inv(X.T @ X / 3) @ X.T @ y / 3"),
    ("np.sqrt(r @ r)", "(r @ r) ** 0.5"),
    ("np.eye(2) @ theta", "theta"),
]
UNEQUAL = [
    ("3 * r * abs(r)", "3 * r**2"),
    ("abs(r)", "r"),
    ("np.sqrt(r**2)", "r"),
    ("r / 3", "r * 0.33333333"),
    ("np.sign(np.maximum(r, 0)) ** 2", "np.ones(3)"),
    ("np.maximum(r, 0) > 0", "(1 + np.sign(np.maximum(r, 0))) / 2"),
    ("np.exp(y + r)", "np.exp(y) + np.exp(r)"),
    ("np.linalg.inv(X[:2])", "np.linalg.inv(X[:2]).T"),
    ("r[:2]", "r"),
    ("lam", "abs(lam)"),
]


@pytest.fixture(scope="module")
def proves(traced, shapes):
    return lambda *bodies: are_equal(*(read_trace(traced(body), shapes()) for body in bodies))


@pytest.mark.parametrize(("left", "right"), EQUAL)
def test_proved(left, right, proves):
    assert proves(left, right)


@pytest.mark.parametrize(("left", "right"), UNEQUAL)
def test_not_proved(left, right, proves):
    assert not proves(left, right)


FORMS = ["({}) + ({})", "({}) * ({})", "({}) - ({})", "np.maximum({}, {})", "abs({}) * np.sign({})"]
FORMS += ["({}) / (1 + ({}) ** 2)", "np.exp(({}) / 4) * ({})"]
EXPRESSIONS = st.recursive(
    st.sampled_from(["lam", "y[0]", "-y[0]", "2.0", "0.5"]),
    lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner),
    max_leaves=4,
)


@given(EXPRESSIONS, EXPRESSIONS)
def test_a_rewriting_is_proved_and_a_change_is_not(proves, a, b):
    square = f"(({a}) + ({b})) ** 2"
    assert proves(square, f"({b}) * (({b}) + 2 * ({a})) + ({a}) * ({a}) + 0 * lam")
    assert not proves(square, f"{square} + lam / 1000")


# Each holds in some regions or for some parts only, so a careless rule would prove it.
NEAR_IDENTITIES = [
    ("abs(A)", "A"),
    ("np.sqrt(A**2)", "A"),
    ("np.maximum(A, B)", "np.minimum(A, B)"),
    ("np.sign(np.maximum(A, 0)) ** 2", "1 + 0 * A"),
    ("abs(A + B)", "abs(A) + abs(B)"),
    ("np.sign(-A) * B", "np.sign(A) * B"),
]


@pytest.mark.parametrize("forms", NEAR_IDENTITIES)
@given(a=EXPRESSIONS, b=EXPRESSIONS)
@settings(max_examples=15)
def test_what_differs_for_numbers_is_not_proved(proves, define, forms, a, b):
    bodies = [form.replace("A", f"({a})").replace("B", f"({b})") for form in forms]
    rng = np.random.default_rng(0)
    points = [(np.ones((3, 2)), rng.normal(size=3), np.ones(2), rng.normal()) for _ in range(8)]
    assume(not np.allclose(*([define(body)["f"](*point) for point in points] for body in bodies)))
    assert not proves(*bodies)
