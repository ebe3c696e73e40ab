"""An answer uses a forbidden function if its value depends on the student's own call of it."""

import pytest

from grader.engine import grade
from grader.submission import choose_submission

SPEC = """
title: T
questions:
  f:
    function: f(x)
    inputs: {x: vector(4)}
    cases: [{x: [9, 9, 8, 7], hidden: true}]
    forbid: [sklearn, numpy.sort, numpy.cumsum, sorted, scipy.stats, matplotlib.pyplot.hist, jax]
  total: {expect: 6, forbid: numpy.sum}
  Model: {methods: [transform(X)], inputs: {X: 'matrix(3, 2)'}, run: Model().transform(X), forbid: sklearn}
  twice: {function: twice(x), inputs: {x: vector(4)}}
"""
SOLUTION = """
import numpy as np
def f(x): return x[np.argsort(x)]
total = 6
class Model:
    def transform(self, X): return X / np.sqrt((X * X).sum(axis=1, keepdims=True))
def twice(x): return 2 * x
"""
OWN = "x[np.argsort(x)]"
TOOLS = "import numpy as np\ndef bad(x): return np.sort(x)\ndef good(x): return x[np.argsort(x)]\nsorted([])"


@pytest.fixture
def graded(make_course, sandbox):
    plan = make_course(SPEC, SOLUTION).plan("ex", sandbox=sandbox)

    def run(source):
        files = {"ex.py": f"{SOLUTION}{source}".encode(), "tools.py": TOOLS.encode()}
        result = grade(plan, choose_submission("ex", files), sandbox)
        return {each.id: each for each in result.questions if each.status != "passed"}

    return run


@pytest.mark.parametrize(
    ("source", "name", "rule"),
    [
        ("def f(x): return np.sort(x)", "f", "numpy.sort"),
        ("def f(x): return np.sort(x)[::-1]", "f", "numpy.sort"),
        ("from numpy import sort as f", "f", "numpy.sort"),
        ("from numpy import *\ndef f(x): return sort(x)", "f", "numpy.sort"),
        ("def f(x):\n    y = x.copy()\n    y.sort()\n    return y", "f", "numpy.sort"),
        ("def f(x):\n    y = x.copy()\n    np.ndarray.sort(y)\n    return y", "f", "numpy.sort"),
        ("def f(x): return getattr(np, 'so' + 'rt')(x)", "f", "numpy.sort"),
        ("def f(x): return eval('np.sort(x)')", "f", "numpy.sort"),
        ("def f(x): return np.apply_along_axis(np.sort, 0, x)", "f", "numpy.sort"),
        ("from functools import partial\nf = partial(np.sort, axis=0)", "f", "numpy.sort"),
        ("ways = {'a': sorted}\nf = lambda x: ways['a'](x)", "f", "sorted"),
        ("def f(x):\n    try: return sorted(x)\n    except: return x", "f", "sorted"),
        (f"def f(x): return sorted(x) if x[0] == 9 else {OWN}", "f", "sorted"),
        ("def f(x):\n    y = sorted(x)\n    return [v for v in y]", "f", "sorted"),
        ("import tools\ndef f(x): return tools.bad(x)", "f", "numpy.sort"),
        ("from scipy import stats\ndef f(x): return x[np.argsort(stats.rankdata(x))]", "f", "scipy.stats"),
        ("from scipy.stats import norm\ndef f(x): return x[np.argsort(norm.cdf(x / 9))]", "f", "scipy.stats"),
        (
            "import matplotlib.pyplot as plt\ndef f(x):\n    n = plt.gca().hist(x)[0].sum()\n"
            f"    return {OWN} * n / 4",
            "f",
            "matplotlib.pyplot.hist",
        ),
        ("total = np.arange(4).sum()", "total", "numpy.sum"),
        ("parts = [np.sum([1, 2]), 3]\ntotal = parts[0] + parts[1]", "total", "numpy.sum"),
        ("from sklearn.preprocessing import Normalizer as Model", "Model", "sklearn"),
        ("from sklearn.preprocessing import Normalizer\nclass Model(Normalizer): pass", "Model", "sklearn"),
        (
            "from sklearn.preprocessing import Normalizer\nclass Model(Normalizer):\n"
            "    def transform(self, X): return super().transform(X)",
            "Model",
            "sklearn",
        ),
    ],
)
def test_what_an_answer_depends_on_is_found(graded, source, name, rule):
    source = source.replace("total =", "del total\ntotal =")
    ((lost, result),) = graded(source).items()
    assert (lost, result.score, result.feedback[0].code) == (name, 0, "forbidden")
    assert rule in result.feedback[0].params["name"]


@pytest.mark.parametrize(
    "source",
    [
        f"def f(x):\n    'Not sklearn, nor sorted(x).'\n    return {OWN}  # np.sort",
        f"def f(x):\n    mine = {OWN}\n    assert np.allclose(mine, np.sort(x))\n    return mine",
        f"def f(x):\n    theirs = sorted(x)\n    gap = abs(theirs - {OWN}).max()\n"
        f"    if gap > 1e-9: raise ValueError\n    return {OWN}",
        "import matplotlib.pyplot as plt\ndef f(x):\n    n, bins, _ = plt.hist(x)\n    plt.plot(bins[1:], n)\n"
        f"    return {OWN}",
        f"def f(x):\n    print(sorted(x))\n    try: return x[99]\n    except IndexError: return {OWN}",
        f"def f(x, check=False): return np.sort(x) if check else {OWN}",
        f"def sorted(x): return {OWN}\ndef f(x): return sorted(x)",
        "def f(x):\n    y = list(x)\n    y.sort()\n    return y",
        "def twice(x): return 2 * np.sort(x)[np.argsort(np.argsort(x))]",
        "import pandas as pd\ndef f(x): return pd.Series(x).sort_values().to_numpy()  # sort",
        "from tools import *\ndef f(x): return good(x)",
        "check = np.sum([1, 2, 3])\ntotal = 1 + 2 + 3\nassert total == check",
        "from sklearn.base import BaseEstimator, TransformerMixin\nOwn = Model\n"
        "class Model(TransformerMixin, BaseEstimator):\n    def __init__(self): super().__init__()\n"
        "    def transform(self, X):\n        assert isinstance(self, BaseEstimator)\n"
        "        print(self.get_params())\n        return Own().transform(X)",
    ],
)
def test_nothing_else_is_held_against_an_answer(graded, source):
    assert graded(source) == {}


def test_a_forbidden_use_is_shown_where_it_stands(graded):
    (note, *_) = graded("def g(v):\n    return sorted(v)\ndef f(v): return g(v)")["f"].feedback
    assert (note.key, note.params["line"], note.blocks[0].text) == ("forbidden", 9, "return sorted(v)")
    (note, *_) = graded("from tools import bad as f")["f"].feedback
    assert (note.key, note.params["module"], note.params["line"]) == ("forbidden.module", "tools", 2)


def test_a_hidden_case_does_not_choose_the_line_that_is_shown(graded):
    (note, *_) = graded(f"def f(x): return sorted(x) if x[0] == 9 else {OWN}")["f"].feedback
    assert (note.key, note.blocks) == ("forbidden.somewhere", ())


def test_a_right_helper_does_not_excuse_it(graded):
    assert set(graded("def twice(x): return x[99]\ndef f(x): return sorted(twice(x) / 2)")) == {"f", "twice"}


def test_a_forbidden_library_that_is_not_installed_leaves_no_mark_open(graded):
    assert graded("import jax.numpy as jnp\ndef f(x): return jnp.sort(x)")["f"].status == "error"
