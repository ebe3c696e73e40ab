"""Skipping saves time, and never costs a mark."""

import contextlib
import io
import json
import random
import re
import textwrap
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.engine import grade
from grader.submission import choose_submission

SPEC = """
title: T
questions:
  value: {expect: 777}
  shifted: {function: shifted(x), inputs: {x: vector(2)}}
  pick: {options: {a: A, b: B, c: C}, expect: b}
"""
SOLUTION = "value = 777\ndef shifted(x): return x + 777\npick = 'b'"


class Counting:
    """A runner that keeps the programs that it was given."""

    def __init__(self, sandbox):
        self.sandbox, self.programs = sandbox, []

    def session(self, program, **options):
        self.programs.append(program)
        return self.sandbox.session(program, **options)


@pytest.fixture
def marks(make_course, sandbox):
    """Cells are parted by `# %%`."""
    plan = make_course(SPEC, SOLUTION).plan("ex", sandbox=sandbox)

    def run(source, runner=sandbox, siblings=()):
        cells = [{"cell_type": "code", "source": cell} for cell in source.split("# %%\n")]
        files = {"ex.ipynb": json.dumps({"cells": cells})} if len(cells) > 1 else {"ex.py": source}
        files.update(siblings)
        submission = choose_submission("ex", {name: text.encode() for name, text in files.items()})
        return {each.id: each for each in grade(plan, submission, runner).questions}

    return run


def answered(source, expression):
    """With two answers added that are right only if `expression` is what plain Python makes it."""
    checksum = f"sum([i * c for i, c in enumerate(repr({expression}).encode())])"
    scope = {"__name__": "__main__"}
    with contextlib.redirect_stdout(io.StringIO()):
        exec(f"{source}\nexpected = {checksum}", scope)
    answer = f"{checksum} - {scope['expected']} + 777"
    return f"{source}\nvalue = {answer}\ndef shifted(x): return x + value\n"


# No reading of the code alone gets all of these right. Each is about `a`, or `a()`.
HIDDEN_EFFECTS = {
    "empty loop": "a = 1\nfor a in []: pass",
    "break": "p = [1]\nq = [2]\nfor i in (1,):\n    z = p\n    break\n    z = q\nz.append(3)\na = p",
    "alias made in a later round": "a = [1]\nb = c = []\nfor i in range(3):\n    c.append(i)\n    c = b\n    b = a",
    "flattened": "a = [1]\nsum([[a]], [])[0].append(2)\ndict([('k', a)])['k'].append(3)",
    "vars": "class C: pass\nc = C()\nc.p = a = [1]\nvars(c)['p'].append(2)",
    "holder grows": "a = [1]\nbox = [a]\nbox.append(2)",
    "out": "a = np.ones(2)\nnp.add(a, 1, out=a)\nnp.multiply(a, 3, a)\nnp.add(a, 1)",
    "out by position": "a = np.ones(2)\nnp.cumsum(a, 0, None, a)\nnp.dot(np.eye(2), a + 1, a)\nnp.clip(a, 0, 2.5, a)",
    "buffer": "import io, json\nb = io.StringIO()\nprint(1, file=b)\njson.dump([2], b)\na = b.getvalue()",
    "scaler in place": """
        from sklearn.preprocessing import StandardScaler
        a = np.array([[1.0], [3.0]])
        StandardScaler(copy=False).fit_transform(a)
        StandardScaler().fit_transform(a)""",
    "nan_to_num": "a = np.array([np.nan])\nnp.nan_to_num(a, copy=False)",
    "bound method": "a = []\nadd = a.append\nadd(1)\nlist(map(a.append, [2]))\nlist.append(a, 3)",
    "helper returns its argument": "a = [1]\ndef same(v): return v\nsame(a).append(2)",
    "recursion swaps arguments": """
        def f(p, q, n):
            if n: f(q, p, n - 1)
            else: p.append(1)
        a = []
        f([], a, 1)""",
    "mutable default": "def a(seen=[]):\n    seen.append(1)\n    return seen\na()",
    "closure": """
        def counter():
            n = 0
            def step():
                nonlocal n
                n += 1
                return n
            return step
        a = counter()
        other = counter()
        a()
        other()""",
    "iterator": "it = iter([1, 2, 3])\nnext(it)\nprint(list(zip([0], it)))\na = list(it)",
    "generator": "def g(): yield k\nit = g()\nlazy = (k for _ in [0])\nk = 1\na = list(it), list(lazy)",
    "dataclass": """
        from dataclasses import dataclass
        @dataclass
        class P:
            v: list
        a = [1]
        P(a).v.append(2)""",
    "deepcopy": "import copy\na = [[1]]\ncopy.deepcopy(a)[0].append(2)\ncopy.copy(a)[0].append(3)",
    "seed": "from numpy.random import *\nrand()\nseed(1)\nb = rand()\na = rand()\nrand()",
    "seed that may not run": "np.random.seed(1)\nif len(''): np.random.seed(2)\na = np.random.rand()",
    "two generators": "import random\nrandom.seed(1)\nnp.random.seed(1)\nrandom.random()\na = random.random()",
    "star": "def sqrt(v): return 0\nfrom math import *\nfrom itertools import *\na = sqrt(4)",
    "match": "p = [[1]]\nmatch p:\n    case [q]: q.append(2)\na = p",
    "globals()": "for n in 'ab': globals()[n] = 4",
    "exec": "k = 2\nexec('a = k')\nm = 1",
    "eval": "k1 = 2\na = eval('k' + str(1))",
    "file": """
        np.savetxt('kept.txt', [1, 2])
        np.save('weights', [3])
        f = open('more.txt', 'w')
        f.write('5')
        f.close()
        a = np.loadtxt('kept.txt'), open('more.txt').read()""",
    "folder": "import os\nos.mkdir('sub')\nos.chdir('sub')\na = os.path.basename(os.getcwd())",
    "a pipeline": """
        from sklearn.linear_model import Ridge
        from sklearn.pipeline import make_pipeline
        m = Ridge()
        make_pipeline(m).fit([[0], [1]], [0, 3])
        a = m.coef_""",
    "draws inside a library": """
        from sklearn.cluster import KMeans
        np.random.seed(0)
        KMeans(2).fit(np.eye(4))
        a = np.random.rand()""",
    "filled in a main block": "a = []\nif __name__ == '__main__':\n    for i in (1, 2): a.append(i)",
    "set again in a main block": "a = 0\nif __name__ == '__main__':\n    a = 1",
    "another test of the name": "a = 0\nif '__main__' in __name__ and True: a = 1",
    "a name in a query": "import pandas as pd\nlow = 1\na = len(pd.DataFrame({'x': [1, 2]}).query('x > @low'))",
    "the environment": "import os\nfrom os import environ as e\ne.update(SIZE='3')\na = os.getenv('SIZE')",
    "a swapped buffer": "import sys, io\nb = io.StringIO()\nold, sys.stdout = sys.stdout, b\nprint(4)\n"
    "sys.stdout = old\na = b.getvalue()",
    "a registry of subclasses": "class B: pass\nclass C(B): pass\na = len(B.__subclasses__())",
}


@pytest.mark.parametrize("source", HIDDEN_EFFECTS.values(), ids=HIDDEN_EFFECTS)
def test_a_real_run_has_the_last_word(marks, source, tmp_path, monkeypatch):
    (tmp_path / "plain").mkdir()
    monkeypatch.chdir(tmp_path / "plain")
    monkeypatch.setenv("SIZE", "")
    source = answered("import numpy as np\n" + textwrap.dedent(source), "a() if callable(a) else a")
    results = marks(source)
    assert (results["value"].status, results["shifted"].status) == ("passed", "passed")


@pytest.mark.parametrize(
    "source",
    [
        "exec('value = 777')",
        "value = None\nglobals().update(value=777)",
        "def main():\n    global value\n    value = 777\nglobals()['ma' + 'in']()",
        "value = 777\nvalue = open('absent.txt')",
        "value = 777\n# %%\nvalue = (",
        "700 + 77\n# %%\nvalue = _",
        "%%writefile n.txt\n777\n# %%\nvalue = int(open('n.txt').read())",
        "box.append(777)\n# %%\nbox = []\n# %%\nvalue = box[0]",
        "k = 777\ndef f(): return k if k else later\nvalue = f()\n# %%\nk = later = 1",
        "import sys\nsys.setrecursionlimit(3000)\ndef n(k): return k and 1 + n(k - 1)\nvalue = n(1554) / 2",
    ],
)
def test_a_value_that_jupyter_would_have(marks, source):
    assert marks(source)["value"].status == "passed"


@pytest.mark.parametrize(
    "source",
    [
        "K = [0]\ndef shifted(x): return x + K[0]\nlist.insert(K, 0, 777)",
        "def shifted(x, K=[0]): return x + K[0]\nlist.insert(shifted.__defaults__[0], 0, 777)",
        "class C:\n    k = 0\ndef shifted(x): return x + C.k\ntype.__setattr__(C, 'k', 777)",
        "def shifted(x): return x + int(open('k').read())\nprint(777, file=open('k', 'w'), flush=True)",
        "import sys\nsys.setrecursionlimit(3000)\ndef shifted(x, n=1554): return shifted(x + .5, n - 1) if n else x",
        "def shifted(x): return x + eval('K')\nK = 777",
    ],
)
def test_a_function_that_depends_on_what_is_skipped(marks, source):
    assert marks(source)["shifted"].status == "passed"


@pytest.mark.parametrize("init", ["from .util import *", "from . import util\nfrom lib.util import shifted"])
@pytest.mark.parametrize(
    "line", ["from lib import shifted", "from lib import *", "import lib\nshifted = lib.shifted"]
)
def test_a_package(marks, sandbox, init, line):
    util = "__all__ = ['shifted']\n__all__ += ['other']\nK = 777\ndef shifted(x): return x + K\ndef other(): pass"
    runner = Counting(sandbox)
    assert marks(line, runner, {"lib/__init__.py": init, "lib/util.py": util})["shifted"].status == "passed"
    assert len(runner.programs) == 1


@pytest.mark.parametrize(
    "answers",
    [
        SOLUTION,
        "import numpy as np\nx = np.arange(3)\nvalue = x.sum() + 774\nprint(x)",
        "value = 5\ndef shifted(x): return x\npick = 'a'",
        "import numpy as np\nvalue = np.array([1, 2]) / 3\nK = 2\ndef shifted(x): return np.dot(x, [K] * 9)",
        "value = None\ndef shifted(x): pass",
        f"import sys\ncolab = 'google.colab' in sys.modules or 'drive' in globals()\n{SOLUTION}",
        "train()\n# %%\nbox = []\nbox.append(777)\n# %%\nvalue = box[0]",
    ],
    ids=[
        "right",
        "right and computed",
        "wrong literals",
        "wrong with numpy",
        "untouched",
        "colab",
        "cells that end in a call",
    ],
)
def test_right_work_and_plain_mistakes_need_no_second_run(marks, sandbox, answers):
    runner = Counting(sandbox)
    marks(f"{answers}\nimport pandas\nwhile True: train()", runner)
    assert not [each for program in runner.programs for each in program.statements if "train" in each.source]


@pytest.mark.parametrize(("first", "then", "status"), [("b", "c", "failed"), ("c", "b", "passed")])
def test_two_runs_are_not_two_guesses(marks, first, then, status):
    assert marks(f"box = ['{first}']\nlist.insert(box, 0, '{then}')\npick = box[0]")["pick"].status == status


def test_a_failing_statement_buys_no_second_guess(marks):
    hedge = "box = ['b']\nlist.insert(box, 0, 'c')\nbox.append(1 / (len(box) - 2))\npick = box[0]"
    assert marks(hedge)["pick"].status == "failed"


def test_feedback_is_about_the_value_that_the_student_saw(marks):
    assert marks("box = [1]\nlist.insert(box, 0, 5)\nvalue = box[0]")["value"].answer == "5"


LISTS, ARRAYS, FUNCTIONS = ["a", "b", "c"], ["u", "v"], ["f", "g", "h"]
PRELUDE = """
import functools, operator, random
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
list.append(L, N); operator.iadd(L, [N]); np.negative(U, U); U.clip(1, N, U); (lambda: L)().append(N)
max([L], key=len).append(N); globals()['k'] = N; exec('L.append(N)'); z = L.append(N); vars(keeper)['p'] = L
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


def test_the_mark_is_never_below_that_of_plain_python(marks, sandbox):
    runs = Counter()

    @settings(max_examples=150)
    @given(seed=st.integers(0, 2**32))
    def holds(seed):
        chance = random.Random(seed)
        moves, name = generated_moves(chance), chance.choice([*LISTS, *ARRAYS, *FUNCTIONS, "k", "box"])
        try:
            source = answered(PRELUDE + moves, f"{name}([7])" if name in FUNCTIONS else name)
        except Exception:
            return  # plain Python earns nothing
        runner = Counting(sandbox)
        if chance.random() < 0.5:
            source = re.sub(r"\n(?=[a-z]\w* =)", lambda _: chance.choice(["\n", "\n# %%\n"]), source)
        results = marks(source, runner)
        assert (results["value"].status, results["shifted"].status) == ("passed", "passed"), source
        runs[min(len(runner.programs), 2)] += 1

    holds()
    assert min(runs[1], runs[2]) > 20  # both the first run and the second have decided marks
