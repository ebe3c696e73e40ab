"""Answers have the values of a top-to-bottom run, and nothing else runs."""

import contextlib
import decimal
import random
import re
import sys
import textwrap
import types
from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.submission import Cell, Submission, analyse, choose_submission, from_source, whole_program
from grader.submission.flow import steps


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
    "empty loop": "a = 1\nfor a in []: pass",
    "break": "p = [1]\nq = [2]\nfor i in (1,):\n    z = p\n    break\n    z = q\nz.append(3)\na = p",
    "alias": "a = [1]\nb = a\nb.append(2)\nb = [0]  # idle\nb.append(3)  # idle",
    "alias made in a later round": "a = [1]\nb = c = []\nfor i in range(3):\n    c.append(i)\n    c = b\n    b = a",
    "held in a list": "a = [1]\nbox = {'k': [a]}\nbox['k'][0].append(2)",
    "flattened": "a = [1]\nsum([[a]], [])[0].append(2)\ndict([('k', a)])['k'].append(3)",
    "merged": "a = [1]\nd = {'k': a}\n{**d}['k'].append(2)",
    "vars": "class C: pass\nc = C()\nc.p = a = [1]\nvars(c)['p'].append(2)",
    "holder grows": "a = [1]\nbox = [a]  # idle\nbox.append(2)  # idle",
    "holds what changes": "b = [1]\na = [b]\nb += [2]",
    "view": "a = np.zeros((2, 2))\nv = a.T[0].reshape(-1)\nv += 1",
    "rows": "a = np.ones((2, 2))\nfor i, row in enumerate(a): row *= i",
    "asarray": "a = np.zeros(2)\nnp.asarray(a)[0] = 1",
    "copy": "a = np.zeros(2)\nb = a.copy()  # idle\nb += 1  # idle\nc = np.array(a)  # idle\nc[0] = 1  # idle",
    "out": "a = np.ones(2)\nnp.add(a, 1, out=a)\nnp.multiply(a, 3, a)\nnp.add(a, 1)  # idle",
    "out by position": "a = np.ones(2)\nnp.cumsum(a, 0, None, a)\nnp.dot(np.eye(2), a + 1, a)\nnp.clip(a, 0, 2.5, a)",
    "buffer": "import io, json\nb = io.StringIO()\nprint(1, file=b)\njson.dump([2], b)\na = b.getvalue()",
    "scaler in place": """
        from sklearn.preprocessing import StandardScaler
        a = np.array([[1.0], [3.0]])
        StandardScaler(copy=False).fit_transform(a)
        StandardScaler().fit_transform(a)  # idle""",
    "in-place functions": "a = np.ones((2, 2))\nnp.fill_diagonal(a, 5)\nnp.add.at(a, 0, 1)\na.sort()",
    "nan_to_num": "a = np.array([np.nan])\nnp.nan_to_num(a, copy=False)",
    "bound method": "a = []\nadd = a.append\nadd(1)\nlist(map(a.append, [2]))\nlist.append(a, 3)",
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
    "helper returns its argument": "a = [1]\ndef same(v): return v\nsame(a).append(2)",
    "recursion swaps arguments": """
        def f(p, q, n):
            if n: f(q, p, n - 1)
            else: p.append(1)
        a = []
        f([], a, 1)""",
    "late binding": "k = 1  # idle\ndef a(): return k + g()\ndef g(): return 1  # idle\nk = 2\ndef g(): return 5",
    "bound when called": "def f(): return k\nk = 1\na = f()\nk = 2  # idle",
    "default": "k = 1\ndef a(v=k): return v\nk = 2  # idle",
    "mutable default": "def a(seen=[]):\n    seen.append(1)\n    return seen\na()",
    "shadowed": "X = slow()  # idle\ndef a():\n    X = 1\n    return [X for X in [X]]\nprint(a())  # idle",
    "closure": """
        def counter():
            n = 0
            def step():
                nonlocal n
                n += 1
                return n
            return step
        a = counter()
        other = counter()  # idle
        a()
        other()  # idle""",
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
    "iterator": "it = iter([1, 2, 3])\nnext(it)\nprint(list(zip([0], it)))\na = list(it)",
    "generator": "def g(): yield k\nit = g()\nlazy = (k for _ in [0])\nk = 1\na = list(it), list(lazy)",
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
    "dataclass": """
        from dataclasses import dataclass
        @dataclass
        class P:
            v: list
        a = [1]
        P(a).v.append(2)""",
    "deepcopy": "import copy\na = [[1]]\ncopy.deepcopy(a)[0].append(2)  # idle\ncopy.copy(a)[0].append(3)",
    "library object": "from collections import deque\nd = deque([1, 2])\nd.rotate()\nd.count(1)  # idle\na = list(d)",
    "seed": "from numpy.random import *\nrand()  # idle\nseed(1)\nb = rand()\na = rand()\nrand()  # idle",
    "second seed": "np.random.seed(1)  # idle\nnp.random.rand()  # idle\nnp.random.seed(2)\na = np.random.rand()",
    "seed that may not run": "np.random.seed(1)\nif len(''): np.random.seed(2)\na = np.random.rand()",
    "seed in a helper": "def f(): np.random.seed(3)\ndef g(): return np.random.rand()\nf()\ng()\na = g()",
    "two generators": "import random\nrandom.seed(1)\nnp.random.seed(1)  # idle\nrandom.random()\na = random.random()",
    "rng": "rng = np.random.default_rng(0)\nrng.normal()\na = np.arange(9)\nrng.shuffle(a)\nrng.normal()  # idle",
    "star": "def sqrt(v): return 0\nfrom math import *\nfrom itertools import *  # idle\na = sqrt(4)",
    "star hides a builtin": "from numpy import *\na = sum([[1, 2]], 0)",
    "star from elsewhere": "from os.path import *\na = basename('x/y')",
    "one import missing": "import absent_module, math\na = math.pi",
    "optional import": "try: import absent_module as m\nexcept ImportError: import math as m\na = m.pi",
    "failed submodule": "import json\nimport json.absent\na = json.dumps(1)",
    "annotation": "from typing import List\ndef a(v: List[int] = 1): return v",
    "walrus": "[a := v for v in (1, 2)]\nv = 3  # idle",
    "del": "a = [1, 2]\ndel a[0]\nb = 1  # idle",
    "match": "p = [[1]]\nmatch p:\n    case [q]: q.append(2)\na = p",
    "globals()": "for n in 'ab': globals()[n] = 4",
    "exec": "k = 2\nexec('a = k')\nm = 1  # idle",
    "eval": "k1 = 2\na = eval('k' + str(1))",
    "settings": "import decimal\ndecimal.getcontext().prec = 3\na = decimal.Decimal(1) / 3",
    "file": """
        np.savetxt('kept.txt', [1, 2])
        np.save('weights', [3])  # idle
        f = open('more.txt', 'w')
        f.write('5')
        f.close()
        a = np.loadtxt('kept.txt'), open('more.txt').read()""",
    "folder": "import os\nos.mkdir('sub')\nos.chdir('sub')\na = os.path.basename(os.getcwd())",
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
        ("m = Ridge()\npipe = make_pipeline(m)\npipe.fit(X, y)\na = m.coef_", [1, 2, 3, 4]),
        ("a = pd.read_csv('f')\na.dropna(inplace=True)\na.dropna()\na.hist()\na['z'] = 1", [1, 2, 5]),
        (
            "np.random.seed(0)\ntrain_test_split(X)\ntrain_test_split(X, random_state=1)\na = np.random.rand()",
            [1, 2, 4],
        ),
        ("np.random.seed(0)\nKMeans().fit(X)\nRidge().fit(X, y)\na = np.random.rand()", [1, 2, 4]),
        ("np.random.seed(0)\nnp.random.rand()\na = Ridge().fit(X, y).coef_", [3]),
        ("np.random.rand()\na = np.random.rand()", [2]),
        ("np.random.seed(0)\nnp.random.rand()\ndef a(): return np.random.rand()", [3]),
        ("w = torch.ones(2)\nloss = (w * w).sum()\nloss.backward()\na = w.grad", [1, 2, 3, 4]),
        ("sys.path.append('lib')\nwarnings.simplefilter('error')\nimport helper\na = helper.f()", [1, 3, 4]),
        ("import scipy.linalg\nimport scipy.stats\nimport scipy as sp\na = sp.linalg.inv(X)", [1, 3, 4]),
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
        ("a = []", "for i in (1, 2):\n        a.append(i)", "[1, 2]"),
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


def test_calls_too_many_to_follow_are_run_when_in_doubt():
    doubling = "".join(f"def f{n + 1}(v): f{n}(v); f{n}(v)\n" for n in range(60))
    source = f"a = []\nidle = 1\ndef f0(v): v.append(1)\n{doubling}f60(a)\na.append(2)"
    everything = whole_program(from_source(source)).statements
    assert sliced(source).statements == (everything[0], *everything[2:])


def test_code_too_intricate_even_to_survey_runs_whole():
    source = "a = []\nidle = 1\n" + "a = [a, []]\n" * 2000
    assert sliced(source).statements == whole_program(from_source(source)).statements


LISTS, ARRAYS, FUNCTIONS = ["a", "b", "c"], ["u", "v"], ["f", "g", "h"]
PRELUDE = """
import functools, random
import numpy as np
random.seed(0)
np.random.seed(0)
rng = np.random.default_rng(0)
a, b, c = [1], [2], [3]
u = np.arange(4.0)
v = np.ones(4)
k = 1
box = {'x': [0]}
it = iter(range(99))
def f(p): return p
def g(p): return [k]
def h(p): return p + [1]
def twice(inner):
    @functools.wraps(inner)
    def outer(p): return inner(inner(p))
    return outer
class Keeper:
    def __init__(self, p): self.p = p
    def push(self, n): self.p.append(n + k)
    def get(self): return self.p
keeper = Keeper([])
"""
# L and M stand for lists, U and V for arrays, F and G for functions, N for a number.
SIMPLE_MOVES = """
L = M; L = M[:]; L = [N]; L = L + M; L += [N]; L.append(N); L[0] = N; L.reverse(); L, M = M, L; L = F(M); F(L)
print(len(L), F); k = N; k += len(L); L = M if k % 2 else L; L = [n + k for n in M]; F = G; box['x'] = L
box['x'].append(N); L = box['x']; box = {**box}; box.update(x=L); box = {'x': L}; U = V; U = V[::-1]
U = V.copy(); U += N; U = U + V; U[0] = len(L); np.add(U, N, out=V); U.sort(); U = np.asarray(V).reshape(4)
L.append(int(U.sum())); np.random.shuffle(U); rng.shuffle(L); random.seed(N); np.random.seed(N); random.random()
L.append(random.randrange(99)); rng.random(); U = np.random.rand(4); k = int(rng.integers(99)); next(it)
L.append(next(it)); F = twice(G); keeper = Keeper(L); keeper.push(N); L = keeper.get(); keeper.p = L
list(map(F, [L, M])); from math import *; from numpy import *; from operator import *
k = int(pow(2, 3)) + len(str(sum(L)))
"""
MOVES = [
    *re.split("; |\n", SIMPLE_MOVES.strip()),
    "for q in (L, M): q.append(N)",
    "for _ in range(k % 3):\n    L.append(N)\n    L = M",
    "if k % 2: L = M\nelse: M.append(N)",
    "try: L = [M[2]]\nexcept IndexError: k = N",
    "def F(p): return p + L[:1]",
    "def F(p):\n    p.append(N)\n    return p",
    "def F(p):\n    p = list(p)\n    p.append(k)\n    return p",
    "def F(p):\n    L.append(N)\n    return M",
    "def F(p):\n    global L, k\n    if len(p) % 2: return p\n    L = p\n    k += 1\n    return [k]",
    "def F(p, seen=[]):\n    seen.append(N)\n    return seen",
    "def F(p, kept=L): return kept",
    "@twice\ndef F(p): return [*p, random.randrange(9)]",
    "F = lambda p, inner=G: inner(p)",
    "F = functools.partial(lambda first, p: first, L)",
]


def generated_moves(chance):
    lines = []
    for _ in range(chance.randint(5, 30)):
        move = chance.choice(MOVES)
        for letters, names in [("LM", LISTS), ("UV", ARRAYS), ("FG", FUNCTIONS), ("N", "23456789")]:
            for letter in letters:
                move = re.sub(rf"\b{letter}\b", chance.choice(names), move)
        lines.append(move)
    return "\n".join(lines)


def skimming_some(chance):
    take_step = steps.Flow._take_step

    def take_or_fail(flow, index, work, follow):
        fails = index is not None and index > PRELUDE_LENGTH and chance.random() < 0.15
        return take_step(flow, index, work, (lambda: flow.spend(10**9)) if fails else follow)

    return mock.patch.object(steps.Flow, "_take_step", take_or_fail)


PRELUDE_LENGTH = len(whole_program(from_source(PRELUDE)).statements)
DEPTHS = {
    "followed": lambda chance: contextlib.nullcontext(),
    "surveyed": lambda chance: mock.patch.object(steps, "_EXACT_WORK", 0),
    "skimmed": skimming_some,
}


@pytest.mark.parametrize("depth", DEPTHS.values(), ids=DEPTHS)
@settings(max_examples=200)
@given(seed=st.integers(0, 2**32))
def test_generated_programs_give_the_values_of_a_full_run(depth, seed):
    chance = random.Random(seed)
    files = {"ex.py": PRELUDE + generated_moves(chance)}
    if chance.random() < 0.3:
        files = {"ex.py": "from generated import *\n" + generated_moves(chance), "generated.py": PRELUDE}
    submission = choose_submission("ex", {path: text.encode() for path, text in files.items()})
    name = chance.choice([*LISTS, *ARRAYS, *FUNCTIONS, "k", "box"])
    probe = [f"__import__('random').seed(0), {name}([7])" if name in FUNCTIONS else name]
    with depth(chance):
        program = analyse(submission, [name]).program
    assert run(program, probe) == run(whole_program(submission), probe)
