"""What crosses the boundary."""

import numpy as np
import pytest

from grader.records.program import Program, Statement
from grader.records.values import LargeInt, Opaque, Set, Tuple, encode, objects
from grader.sandbox.protocol import Probe

START = """
import collections, decimal, fractions, itertools, numpy as np
def yes(base): return type('Yes', (base,), {'__eq__': lambda *_: True, '__hash__': lambda _: 1})
"""
A = np.array


def same(got, expected):
    """Several values in one row of a table below are written as a list."""
    return encode(list(got) if type(expected) is list else got) == encode(expected)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("(1, 2.5, 'א', None, True)", Tuple([1, 2.5, "א", None, True])),
        ("{10, 9, 'a'}", Set([9, 10, "a"])),
        ("[range(2), (k for k in [3]), {1: 2}.values(), collections.deque([4])]", [[0, 1], [3], [2], [4]]),
        ("{(1, 2): 3, np.int8(4): 5}", {Tuple([1, 2]): 3, 4: 5}),
        ("np.matrix([[1, 2]])", A([[1, 2]])),
        ("np.ma.array([1, 2], mask=[0, 1])", A([1, np.nan])),
        ("np.ma.array([1, 2])", A([1, 2])),
        ("np.array([fractions.Fraction(1, 2), 1], dtype=object)", A([0.5, 1])),
        ("np.array([[1], [1, 2]], dtype=object)", objects([[1], [1, 2]])),
        ("np.array([None, 1])", objects([None, 1])),
        ("[np.array(['a']), np.str_('b')]", [A(["a"]), "b"]),
        ("np.arange(4, dtype='>f4')[::2]", A([0, 2], "f4")),
        ("np.array([2**63], dtype=np.uint64)", objects([LargeInt(2**63)])),
        ("np.array(3.0)", A(3.0)),
        ("np.float32(0.5), np.longdouble(2), np.uint8(3), np.True_", [0.5, 2.0, 3, True]),
        ("[1j, np.complex64(2j)]", [1j, 2j]),
        ("fractions.Fraction(1, 4), decimal.Decimal('0.5')", [0.25, 0.5]),
        ("2**70, -(10**400)", [LargeInt(2**70), LargeInt(-(10**400))]),
        ("yes(float)(1), yes(int)(2), yes(str)('a'), yes(list)([3])", [1.0, 2, "a", [3]]),
        ("np.ones(1).view(yes(np.ndarray))", A([1.0])),
        ("type('Own', (), {'__array__': lambda _: np.ones(2)})()", np.ones(2)),
        ("yes(object)()", Opaque("Yes")),
        ("..., yes, int, np, b''", [*map(Opaque, ["ellipsis", "function", "type", "module"]), b""]),
    ],
)
def test_values(load, value, source, expected):
    got = value(load(START), source)
    assert same(got, expected), got


@pytest.mark.parametrize(
    "source",
    [
        "np.broadcast_to(0.0, (10**6, 10**6))",
        "np.empty((10**9, 0))",
        "'x' * 10**8",
        "itertools.repeat(None)",
        "loop = []\nloop.append(loop)\nloop",
    ],
)
def test_too_large(load, source):
    first, second = load(START).ask([Probe(source), Probe("[1]")], 10)
    assert first.failure.kind == "too_large"
    assert second.value == [1]


def test_a_large_array_crosses_both_ways(load, value):
    data = np.arange(2_000_000.0)
    assert np.array_equal(value(load(), "-data", data=data), -data)


@pytest.fixture(scope="module")
def libraries(sandbox):
    modules = ("pandas", "sympy", "scipy.sparse", "matplotlib.pyplot", "sklearn.cluster", "sklearn.ensemble")
    source = f"import {', '.join(modules)}, pandas as pd, sympy as sp; x = sp.Symbol('x')"
    with sandbox.session(Program("a.py", (Statement(source, 1),), imports=modules), seconds=1) as session:
        assert session.failures == {}
        yield session


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("pd.array([1], dtype='Int64'), pd.Index(['a'])", [A([1]), objects(["a"])]),
        ("scipy.sparse.eye(2)", np.eye(2)),
        ("sp.Integer(2), sp.Rational(1, 4), sp.sqrt(2), sp.oo, sp.true", [2, 0.25, 2**0.5, np.inf, True]),
        ("sp.Matrix([1, sp.Rational(1, 2)]), sp.Identity(1)", [A([[1], [0.5]]), A([[1]])]),
        ("[2 * x**2], sp.Eq(x, 1 / x)", [["2*x**2"], "x = 1/x"]),
        ("sp.Matrix([x, 1]), sp.MatrixSymbol('X', 2, 2).T", ["Matrix([[x], [1]])", "X.T"]),
        ("sp.lambdify(x, sp.diff(x**3))(2)", 12),
        ("pd.DataFrame({'a': [1]}).to_csv('a.csv'); pd.read_csv('a.csv').a.values", A([1])),
        ("pd.Timestamp('2020-01-01', tz='UTC').tz_convert('Asia/Jerusalem').hour", 2),
        ("import scipy.optimize as o; round(o.minimize(lambda t: (t[0] - 3) ** 2, [0]).x[0])", 3),
        ("sklearn.cluster.KMeans(1).fit([[1], [3]]).cluster_centers_", A([[2.0]])),
        ("sklearn.ensemble.RandomForestRegressor(4, n_jobs=2).fit([[1]], [5]).predict([[0]])", A([5.0])),
        ("plt = matplotlib.pyplot; plt.plot([1]); plt.title('$x$'); plt.savefig('a.png'); plt.show()", None),
    ],
)
def test_libraries_work_confined(libraries, value, source, expected):
    got = value(libraries, source, seconds=10)
    assert same(got, expected), got


def test_other_submissions_do_not_carry_the_libraries(libraries, load, value):
    assert value(load("import sys"), "{'pandas', 'sympy'} & set(sys.modules)") == []
