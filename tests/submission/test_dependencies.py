"""In ordinary code, the first run gives the values of a top-to-bottom run, and nothing else runs."""

import contextlib
import decimal
import random
import sys
import textwrap
import types

import numpy as np
import pytest

from grader.submission import (
    Cell,
    Submission,
    analyse,
    dependencies,
    from_source,
    whole_program,
)
from grader.submission.effects import effects
from grader.submission.parsing import parse_module


def run(program, probes):
    """Each probe's value, as text, after the statements have run one by one."""
    random.seed()
    np.random.seed()
    scope = {"__name__": "submission"}
    for name, source in program.modules.items():
        sys.modules[name] = types.ModuleType(name)
        exec(source, vars(sys.modules[name]))
    for statement in program.statements:
        with contextlib.suppress(Exception):
            exec(statement.source, scope)
    for name in program.modules:
        del sys.modules[name]
    values = []
    for probe in probes:
        try:
            values.append(repr(eval(probe, scope)))
        except Exception as error:
            values.append(type(error).__name__)
    return values


def sliced(source, *names):
    return analyse(from_source(textwrap.dedent(source)), names or ["a"]).program


# In each, the lines marked `# idle` must not run, and `a` (or `a()`) must be as after a full run.
PROGRAMS = {
    "rebinding": "a = 1  # idle\nb = 2\na = b\nb = 3  # idle",
    "branch": "a = 1\nif len('') > 0: a = 2",
    "both branches": "a = 1  # idle\nif len(''): a = 2\nelse: a = 3",
    "alias": "a = [1]\nb = a\nb.append(2)\nb = [0]  # idle\nb.append(3)  # idle",
    "held in a list": "a = [1]\nbox = {'k': [a]}\nbox['k'][0].append(2)",
    "merged": "a = [1]\nd = {'k': a}\n{**d}['k'].append(2)",
    "holds what changes": "b = [1]\na = [b]\nb += [2]",
    "view": "a = np.zeros((2, 2))\nv = a.T[0].reshape(-1)\nv += 1",
    "rows": "a = np.ones((2, 2))\nfor i, row in enumerate(a): row *= i",
    "asarray": "a = np.zeros(2)\nnp.asarray(a)[0] = 1",
    "copy": "a = np.zeros(2)\nb = a.copy()  # idle\nb += 1  # idle\nc = np.array(a)  # idle\nc[0] = 1  # idle",
    "in-place functions": "a = np.ones((2, 2))\nnp.fill_diagonal(a, 5)\nnp.add.at(a, 0, 1)\na.sort()",
    "looked at": "a = np.ones(2)\nprint(a.mean(), a.T @ a)  # idle\nplt.plot(a, a)  # idle\nmodel.fit(a)  # idle",
    "helper changes argument": "def f(v): v[0] = 9\na = [1]\nf(a)\nf([2])  # idle\nf(v=a[:]+[]) # idle",
    "helper copies first": """
        def train(X, theta):  # idle
            theta = theta.copy()
            for i in range(3): theta -= X[0]
            return theta
        a = np.ones(2)
        best = train([a], a)  # idle""",
    "helper fills its own array": """
        def phi(x):  # idle
            P = np.ones((len(x), 2))
            P[:, 1] = x
            P[:, 1] **= 2
            return P
        a = np.arange(3.0)
        print(phi(a))  # idle""",
    "helper binds a global": "a = 0\ndef f():\n    global a\n    a += 1\ndef g(): f()\ng()\ng()",
    "helper binds a new global": "def f():\n    global a\n    a = 5\nf()",
    "late binding": "k = 1  # idle\ndef a(): return k + g()\ndef g(): return 1  # idle\nk = 2\ndef g(): return 5",
    "bound when called": "def f(): return k\nk = 1\na = f()\nk = 2  # idle",
    "default": "k = 1\ndef a(v=k): return v\nk = 2  # idle",
    "shadowed": "X = slow()  # idle\ndef a():\n    X = 1\n    return [X for X in [X]]\nprint(a())  # idle",
    "decorator": """
        import functools
        def twice(f):
            @functools.wraps(f)
            def wrapper(*args): return k * f(*args)
            return wrapper
        @twice
        @functools.cache
        def a(): return m
        k = 2
        m = 3
        print(a)  # idle""",
    "decorator registers": "a = []\ndef note(f): a.append(f.__name__)\n@note\ndef g(): pass",
    "callback": "a = []\ndef key(v):\n    a.append(v)\n    return v\nsorted([2, 1], key=key)",
    "partial": "from functools import partial\ndef f(v): return v + k\na = partial(f, 1)\nk = 2",
    "vectorize": "f = np.vectorize(lambda v: v + k)\nk = 2\na = f([1])",
    "table of functions": "fs = {'f': lambda: k}\nk = 1\na = [f() for f in fs.values()]",
    "class keeps the data": """
        class Model:  # idle
            def fit(self, X):
                self.X = X
                self.w = np.zeros(2)
                self.w += X
                return self
        a = np.ones(2)
        model = Model().fit(a)  # idle""",
    "instance": """
        class Base:
            def __init__(self): self.seen = []
            def add(self, v): self.seen.append(v * k)
            @property
            def total(self): return sum(self.seen) + m
        class Box(Base):
            def add(self, v): super().add(v + 1)
            def __len__(self): return n
        k = 2
        box = Box()
        box.add(1)
        m = 1
        n = 7
        a = box.total, len(box)""",
    "class attribute": "class C:\n    k = 1\nC.k = 2\nsetattr(C, 'm', 3)\na = C().k + C.m",
    "library object": "from collections import deque\nd = deque([1, 2])\nd.rotate()\nd.count(1)  # idle\na = list(d)",
    "second seed": "np.random.seed(1)  # idle\nnp.random.rand()  # idle\nnp.random.seed(2)\na = np.random.rand()",
    "seed in a helper": "def f(): np.random.seed(3)\ndef g(): return np.random.rand()\nf()\ng()\na = g()",
    "rng": "rng = np.random.default_rng(0)\nrng.normal()\na = np.arange(9)\nrng.shuffle(a)\nrng.normal()  # idle",
    "star hides a builtin": "from numpy import *\na = sum([[1, 2]], 0)",
    "star from elsewhere": "from os.path import *\na = basename('x/y')",
    "one import missing": "import absent_module, math\na = math.pi",
    "optional import": "try: import absent_module as m\nexcept ImportError: import math as m\na = m.pi",
    "failed submodule": "import json\nimport json.absent\na = json.dumps(1)",
    "annotation": "from typing import List\ndef a(v: List[int] = 1): return v",
    "walrus": "[a := v for v in (1, 2)]\nv = 3  # idle",
    "del": "a = [1, 2]\ndel a[0]\nb = 1  # idle",
    "settings": "import decimal\ndecimal.getcontext().prec = 3\na = decimal.Decimal(1) / 3",
    "waits and exits": "a = 1\ninput()  # idle\nimport sys  # idle\nsys.exit()  # idle",
}


@pytest.mark.parametrize("source", PROGRAMS.values(), ids=PROGRAMS)
def test_only_what_is_needed_runs_and_gives_the_full_run_s_value(source, tmp_path, monkeypatch):
    source = "import numpy as np\n" + textwrap.dedent(source)
    submission, program = from_source(source), sliced(source)
    probe = ["a() if callable(a) else a"]
    values = []
    for name, each in [("sliced", program), ("whole", whole_program(submission))]:
        (tmp_path / name).mkdir()
        monkeypatch.chdir(tmp_path / name)
        monkeypatch.setattr(sys, "exit", lambda: None)
        with decimal.localcontext():
            values.append(run(each, probe))
    assert values[0] == values[1]
    assert not values[0][0].endswith("Error")
    idle = {number for number, line in enumerate(source.split("\n"), 1) if "# idle" in line}
    assert not idle & {statement.line for statement in program.statements}


def test_a_notebook_s_training_and_plots_are_left_out():
    program = sliced(
        """
        import numpy as np, pandas as pd, matplotlib.pyplot as plt
        from sklearn.ensemble import RandomForestRegressor
        from sklearn.model_selection import GridSearchCV, train_test_split
        from google.colab import drive
        drive.mount('/content/drive')
        np.random.seed(0)
        def fit(X, y): return np.linalg.solve(X.T @ X, X.T @ y)
        X, y = np.eye(3), np.ones(3)
        frame = pd.DataFrame(X)
        frame.dropna(inplace=True)
        X_train, X_test = train_test_split(X)
        X_train -= X_train.mean()
        search = GridSearchCV(RandomForestRegressor(), {'n_estimators': [1000]})
        search.fit(X, y)
        losses = []
        for epoch in range(10**9):
            w = fit(X, y)
            w -= 0.1 * X.T @ (X @ w - y)
            losses.append(np.mean(w))
        fig, ax = plt.subplots()
        ax.plot(X, search.predict(X))
        theta = fit(X, y)
        plt.plot(X @ theta); plt.show()
        """,
        "fit",
        "theta",
    )
    assert [statement.binds for statement in program.statements] == [
        ("np",),
        ("fit",),
        ("X", "y"),
        ("theta",),
    ]
    assert program.imports == ("numpy",)


@pytest.mark.parametrize(
    ("source", "needed"),
    [
        ("m = LinearRegression()\nm.fit(X, y)\nm.predict(X)\na = m.coef_", [1, 2, 4]),
        ("a = pd.read_csv('f')\na.dropna(inplace=True)\na.describe()\na.hist()\na['z'] = 1", [1, 2, 5]),
        (
            "np.random.seed(0)\ntrain_test_split(X)\ntrain_test_split(X, random_state=1)\na = np.random.rand()",
            [1, 2, 4],
        ),
        ("np.random.seed(0)\nnp.random.rand()\na = Ridge().fit(X, y).coef_", [3]),
        ("np.random.rand()\na = np.random.rand()", [2]),
        ("np.random.seed(0)\nnp.random.rand()\ndef a(): return np.random.rand()", [3]),
    ],
)
def test_what_libraries_are_taken_to_do(source, needed):
    imports = (
        "import numpy as np, pandas as pd, torch, sys, warnings; from sklearn.any import"
        " LinearRegression, Ridge, KMeans, make_pipeline, train_test_split\n"
    )
    assert [s.line - 1 for s in sliced(imports + source).statements if s.line > 1] == needed


@pytest.mark.parametrize(
    ("outside", "inside", "value"),
    [
        ("a = 1", "a = slow()", "1"),
        ("a = [1]", "a.append(slow())", "[1]"),
        ("k = 2", "a = k\n    slow()", "2"),
        ("a = None", "a = '''x\n    y'''", "'x\\n    y'"),
        ("def main():\n    global a\n    a = 3", "main()", "3"),
        ("f = lambda: k\na = 1", "k = slow()\n    f()", "1"),
    ],
)
def test_a_main_block_runs_only_for_what_exists_nowhere_else(outside, inside, value):
    program = sliced(f"{outside}\nif __name__ == '__main__':\n    {inside}\n")
    assert run(program, ["a"]) == [value]
    assert not any("slow" in statement.source for statement in program.statements)


@pytest.mark.parametrize(
    ("cells", "value"),
    [
        (["a = [b]\na.append(2)", "b = c", "c = 0\nc += 1", "c = 5"], "[1, 2]"),
        (["a = b\nb = 1"], "NameError"),
        (["try: a = b\nexcept NameError: a = 0", "b = 1"], "0"),
        (["a = b\nc = a", "a = 2", "b = 1"], "2"),
    ],
)
def test_a_statement_waits_for_a_later_cell_only_where_it_would_fail(cells, value):
    submission = Submission(
        "ex.ipynb", tuple(Cell(number, cell) for number, cell in enumerate(cells, 1)), {}, ""
    )
    assert run(analyse(submission, ["a", "c"]).program, ["a"]) == [value]


def test_a_future_import_always_runs():
    program = sliced("from __future__ import annotations\ndef a(v: Later): return v")
    assert program.statements[0].source == "from __future__ import annotations"


def test_calls_too_many_to_follow_cost_little_and_all_runs(monkeypatch):
    monkeypatch.setattr(dependencies, "_MOST_WORK", 1000)
    chain = "".join(f"def f{n + 1}(v): return f{n}(v)\nf{n + 1}(0)\n" for n in range(60))
    assert "idle = 1" in [
        each.source for each in sliced(f"def f0(v): pass\n{chain}idle = 1\na = f60(0)").statements
    ]


@pytest.mark.parametrize(
    ("source", "reads", "binds", "changes"),
    [
        ("a, b = f(x), [k for k in y]", "f x y", "a b", ""),
        ("X[:, 0] -= np.sort(m)", "X m np", "", "X"),
        ("x.sort()", "x", "", "x"),
        ("np.sort(x)", "np x", "", ""),
        ("df.head()", "df", "", ""),
        ("score = model.fit(X).score(X)", "X model", "score", "model"),
        (
            "for i, row in enumerate(X):\n    row *= i\n    out.append(row)",
            "X enumerate out",
            "i row",
            "X out",
        ),
        ("for i in r:\n    w = np.ones(2)\n    w += i", "np r", "i w", ""),
        ("@wrap\ndef f(v=k): return v + later", "k wrap", "f", ""),
        ("class C(Base):\n    size = n\n    half = size / 2", "Base n", "C", ""),
    ],
)
def test_the_effects_of_one_statement(source, reads, binds, changes):
    found = effects(parse_module(source)[0], modules={"np"})
    assert [" ".join(sorted(each)) for each in (found.reads, found.binds, found.changes)] == [
        reads,
        binds,
        changes,
    ]


def test_what_a_function_does_when_it_is_called():
    source = "def f(v, w):\n    global n\n    n = k\n    v = v.copy()\n    v[0] = w[0] = 1\n    log.append(v)"
    called = effects(parse_module(source)[0]).when_called
    assert (called.reads, called.binds, called.changes) == ({"k", "log"}, {"n"}, {"#1", "log"})
