import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.compare.diagnosis import diagnose
from grader.compare.literals import literal
from grader.compare.precision import Precision
from grader.compare.values import same, settled
from grader.formulas.compare.scaling import Pair
from grader.records.values import LargeInt, Opaque


@pytest.mark.parametrize(
    ("got", "expected", "verdict"),
    [
        (np.array([[1], [2], [3]]), [1.0, 2.0, 3.0], True),
        ([[1, 2, 3]], [1.0, 2.0, 3.0], True),
        (np.array([[2.0]]), 2.0, True),
        (np.array([1 + 0j]), [1.0], True),
        (1e-17, 3e-31, True),
        ([np.inf], [np.inf], True),
        (np.array([[1, 2], [3, 4]]), [[1.0, 2.0], np.array([3.0, 4.0])], True),
        ([], 1.0, False),
        (1e-9, 5e-9, False),
        (1_000_001, 1_000_000, False),
        (2.0, [2.0, 2.0], False),
        ([1, 2, 3, 4], np.array([[1.0, 2.0], [3.0, 4.0]]), False),
        (np.nan, np.nan, False),
        (np.array([1 + 1j]), [1.0], False),
        ("1", 1.0, False),
        (Opaque("EqualsAll"), 1.0, False),
        ({"a": 1}, {"a": 1, "b": 2}, False),
        ({LargeInt(2**70): 1}, {2.0**70: 1}, True),
        ({2.0**70: 1}, {LargeInt(2**70): 1}, True),
        ({LargeInt(2**70 + 1): 1}, {LargeInt(2**70): 1}, False),
    ],
)
def test_form_is_forgiven_and_nothing_else(got, expected, verdict):
    assert same(got, settled(expected), 1e-5) is verdict


@pytest.mark.parametrize(
    ("got", "expected", "verdict"),
    [
        (0.779, 0.77948, True),
        (0.7794, 0.77948, True),
        (2.315, 2.31579, True),
        (-0.289, -0.28947, True),
        (0.036, 2 / 57, False),
        (2.3, 2.31579, False),
        (2.3149, 2.31579, False),
        (1e-9, 5e-9, False),
        (0, 5e-9, False),
        (0.001, 0, False),
    ],
)
def test_three_decimals(got, expected, verdict):
    assert Precision(3).agrees(np.array(float(got)), np.array(float(expected))) is verdict


def trials(seed, slip, shape=lambda n: (n,)):
    rng = np.random.default_rng(seed)
    rights = {n: rng.normal(size=shape(n)) for n in (4, 7, 12)}
    return [Pair(slip(right, n), right, {"N": n}) for n, right in rights.items()]


@pytest.mark.parametrize(
    ("slip", "key", "params"),
    [
        (lambda e, n: e * n, "scaled.times_samples", {"size": "N"}),
        (lambda e, n: e / n, "scaled.over_samples", {"size": "N"}),
        (lambda e, n: e * n / (n - 1), "scaled.one_less", {"size": "N"}),
        (lambda e, n: e / 2, "scaled.half", {"factor": "1/2"}),
        (lambda e, n: e * n / 2, "scaled.constant", {"factor": "1/2·N"}),
        (lambda e, n: e * -2 / 3, "scaled.constant", {"factor": "-2/3"}),
        (lambda e, n: -e, "negated", {}),
        (lambda e, n: e + 1, "offset", {"offset": "1"}),
        (lambda e, n: e**2, "power.square", {}),
        (lambda e, n: e.round(2), "imprecise.rounded", {}),
    ],
)
@pytest.mark.parametrize("shape", [lambda n: (), lambda n: (n,), lambda n: (n, 3)])
def test_a_slip_is_named(slip, key, params, shape):
    note = diagnose(trials(1, slip, shape), 1e-5)
    assert (note.key, note.params) == (key, params)


@given(st.integers(0, 10**6), st.permutations(range(4)).filter(lambda order: order != [0, 1, 2, 3]))
def test_any_order_of_columns_is_named(seed, order):
    assert diagnose(trials(seed, lambda e, n: e[:, order], lambda n: (n, 4)), 1e-5).code == "order"


@given(st.integers(0, 10**6), st.sampled_from([(), (3,), (3, 2)]))
def test_unrelated_results_get_no_diagnosis(seed, shape):
    rng = np.random.default_rng(seed + 1)
    assert diagnose(trials(seed, lambda e, n: rng.normal(size=shape), lambda n: shape), 1e-5) is None


@given(st.lists(st.lists(st.floats(), min_size=2, max_size=2), min_size=1, max_size=5))
def test_a_shown_input_can_be_pasted(rows):
    np.testing.assert_array_equal(eval(literal(np.array(rows))), rows)
