"""Files as students write them keep their marks, and a lost mark is explained."""

import json
from pathlib import Path

import msgspec
import pytest

from grader.engine import grade
from grader.render.starter import starter_source
from grader.submission import analyse, choose_submission, from_source

SOLUTIONS = Path(__file__).parents[2] / "solutions"
CLEAN = (SOLUTIONS / "ex2_2.py").read_text("utf-8")
TAXI = (SOLUTIONS / "ex2_taxi.py").read_text("utf-8")
WITHOUT_IMPORT = CLEAN.removeprefix("import numpy as np")
SOLVE = "return np.linalg.lstsq(X, y)[0]"
PLOTTED_LOOP = """
import matplotlib.pyplot as plt, seaborn as sns
models = {}
for name, phi in dict(a=phi_linear, b=phi_quadratic, c=phi_cubic).items():
    models[name] = fit_lls(phi(x), y)
    %s
theta_linear, theta_quadratic, theta_cubic = models.values()
"""
OPERATOR = """
    def __%s__(self, other):
        other = other if isinstance(other, Node) else Node(other)
        out = Node(self.data + other.data, (self, other))
        def back():
            self.grad += out.grad
        out.back = back
        return out
"""
AUTODIFF = (
    "class Node:\n    def __init__(self, data, parts=()):\n        self.data, self.parts = data, set(parts)"
)
AUTODIFF += "".join(
    OPERATOR % name for name in ["add", "sub", "mul", "truediv", "pow", "radd", "rsub", "rmul"]
)
AUTODIFF += "w = Node(1)\nwhile True:\n    w = w - w * w\n"


def lost(results):
    return {name: each.status for name, each in results.items() if each.status not in ("passed", "manual")}


def keys(result):
    return [note.key for note in result.feedback]


KEEPS_EVERY_MARK = {
    "pylab": "%pylab inline\n" + WITHOUT_IMPORT,
    "pylab's bare names": "%pylab inline\n" + WITHOUT_IMPORT.replace("np.", ""),
    "pylab from Jupyter's export": "get_ipython().run_line_magic('pylab', 'inline')\n" + WITHOUT_IMPORT,
    "an import that fails to replace another": CLEAN + "import absent_package.numpy as np",
    "a loop that draws": CLEAN + PLOTTED_LOOP % "sns.lineplot(x=x, y=y).set(title=name)",
    "a loop that saves its plots": CLEAN + PLOTTED_LOOP % "plt.savefig('/content/drive/plot.png')",
    "a function that draws": "from matplotlib.pyplot import plot\n"
    + CLEAN.replace(SOLVE, f"plot(x, y)\n    {SOLVE}"),
    "entries that are arrays": CLEAN + "risks = [np.array([[risks[0]]]), 0, 0, np.zeros(1), 0]",
    "a minimiser that is cut off": CLEAN + "theta_cubic = [1.397, -0.367, 0.601, -0.133]",
    "a query": CLEAN + "import pandas as pd\nlow = 0\nrows = pd.DataFrame({'x': x}).query('x > @low')\n"
    "cubic_is_unique = len(rows) != 2",
    "symbols from text": CLEAN + "import sympy\nsympy.var('a b')\n"
    "theta_linear = sympy.solve([3*a + 5*b - 5.5, 5*a + 21*b - 5.5], [a, b]).values()",
    "a method called on its class": CLEAN + "theta_linear = np.zeros(2)\n"
    "np.ndarray.put(theta_linear, [0, 1], [88 / 38, -11 / 38])",
    "a change without a copy": CLEAN
    + "from sklearn.preprocessing import binarize\nflag = np.array([[-1.0]])\n"
    "binarize(flag, copy=False)\ncubic_is_unique = bool(flag[0, 0])",
}


@pytest.mark.parametrize("source", KEEPS_EVERY_MARK.values(), ids=KEEPS_EVERY_MARK)
def test_mess_costs_no_marks(grade_source, source):
    assert lost(grade_source("ex2_2", source)) == {}


def test_a_plot_whose_result_is_used_is_drawn():
    source = "import matplotlib.pyplot as plt\ncounts = plt.hist([1, 2])[0]"
    assert analyse(from_source(source), ["counts"]).program.imports == ("matplotlib.pyplot",)


@pytest.mark.parametrize("source", [AUTODIFF + CLEAN, CLEAN + AUTODIFF], ids=["before", "after"])
def test_code_that_cannot_be_followed_is_still_left_out(source):
    program = analyse(from_source(source), ["risks", "fit_lls"]).program
    assert [each.source for each in program.statements if each.source not in CLEAN] == []


@pytest.mark.parametrize(
    "reading",
    [
        "np.genfromtxt('/content/drive/MyDrive/ML/' + 'rides.csv', delimiter=',', names=True)",
        r"np.genfromtxt(open(r'C:\Users\me\rides.csv'), delimiter=',', names=True)",
        "np.genfromtxt(__import__('pathlib').Path('../data/rides.csv').open(), delimiter=',', names=True)",
        "__import__('pandas').read_csv('/content/rides.csv')",
    ],
)
def test_the_data_is_found_under_the_students_own_path(grade_source, reading):
    source = TAXI.replace('np.genfromtxt("rides.csv", delimiter=",", names=True)', reading)
    assert source != TAXI and lost(grade_source("ex2_taxi", source)) == {}


def test_other_data_is_not_mistaken_for_it(grade_source):
    results = grade_source("ex2_taxi", TAXI.replace("rides.csv", "/content/other_rides.csv"))
    assert keys(results["theta_dist"]) == ["error.file"]


@pytest.mark.parametrize(
    ("ending", "name", "key", "mention"),
    [
        ("MU = 0", "phi_gauss", "redefined.global", "MU"),
        (
            "def fit_lls(X, y): return len(X) * 0 + np.linalg.pinv(X) @ y\nlen = 3",
            "fit_lls",
            "redefined.global",
            "len",
        ),
        ("fit_lls = fit_lls(phi_linear(x), y)", "fit_lls", "signature.value", "line 53"),
        ("theta_cubic = None", "theta_cubic", "redefined", "line 53"),
        ("theta_cubic = [1, 2, 3, 4]", "theta_cubic", "redefined", "line 53"),
        (
            "theta_cubic = 0\nif __name__ == '__main__':\n    theta_cubic = 1",
            "theta_cubic",
            "redefined",
            "line 55",
        ),
        (
            "def fit_lls(X, y):\n    raise NotImplementedError\n    return y",
            "fit_lls",
            "error.unfinished",
            "54",
        ),
        (
            "del theta_cubic" + PLOTTED_LOOP % "open('absent.txt')",
            "theta_cubic",
            "failed_statement",
            "absent.txt",
        ),
    ],
)
def test_a_lost_mark_is_explained(grade_source, ending, name, key, mention):
    results = grade_source("ex2_2", CLEAN + ending)
    assert list(lost(results)) == [name] and key in keys(results[name])
    assert mention in msgspec.json.encode(results[name].feedback).decode()


def test_a_file_that_declares_windows_hebrew_is_read_so(course, sandbox):
    answers = "lower_risk_generalizes = 'לא'\ntheta_linear = '1/38·[88,-11]'\ndiscussion = 'הישר'"
    files = {"ex2_2.py": f"# -*- coding: cp1255 -*-\n{CLEAN}{answers}".encode("cp1255")}
    result = grade(course.plan("ex2_2", sandbox=sandbox), choose_submission("ex2_2", files), sandbox)
    assert (result.score, result.questions[-1].answer, result.notes) == (21, "הישר", ())


@pytest.mark.parametrize("encoding", ["rot13", "zip", "unknown", "idna", "undefined"])
def test_a_declared_encoding_that_is_none_is_ignored(encoding):
    source = f"# coding: {encoding}\nanswer = 'א'"
    assert choose_submission("ex", {"ex.py": source.encode()}).cells[0].source == source


def test_latex_in_free_text_reaches_the_marker(grade_source, course, sandbox):
    opening = starter_source(course.plan("ex2_2", sandbox=sandbox)).rstrip().removesuffix('"""')
    for source, text in [
        (opening + '%s"""', r"$\xi \underline{a}$"),
        ('discussion = "%s"', r"$\frac{\theta}{2}$"),
    ]:
        assert grade_source("ex2_2", source % text)["discussion"].answer == text


def test_each_case_has_the_whole_time_limit(grade_source, make_course, sandbox):
    spec = "title: T\nquestions:\n  f: {function: f(x), inputs: {x: vector(2)}, seconds: 0.15}"
    plan = make_course(spec, "def f(x): return 2 * x").plan("ex", sandbox=sandbox)
    slow = (
        "from time import process_time as now\ndef f(x):\n    end = now() + 0.06\n    while now() < end: pass"
    )
    assert grade_source(plan, f"{slow}\n    return 2 * x")["f"].status == "passed"


@pytest.mark.parametrize("place", [0, 3, 99], ids=["start", "middle", "end"])
def test_answers_inside_other_homework_run_alone(place):
    cells = [
        "from google.colab import drive\ndrive.mount('/content/drive')\n%cd /content/drive\nx = 3\ny = ...",
        "import numpy as np, pandas as pd, torch\ndata = pd.read_csv('https://example.invalid/a.csv')",
        "x, y = data.values[:, :-1], data['label']\nx -= x.mean(axis=0)\nX = np.c_[x, x**2]",
        "class Net(torch.nn.Module):\n    def forward(self, x): return x\nmodel = Net().cuda()",
        "for epoch in range(10**6):\n    X, y = next(loader)\n    loss = model(X) - y\n    loss.backward()",
        "theta = np.zeros(3)\nrisk = []\nwhile True:\n    theta -= X.T @ y\n    risk.append(theta)",
    ]
    cells.insert(place, CLEAN)
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})
    submission = choose_submission("ex2_2", {"hw.ipynb": notebook.encode()})
    program = analyse(submission, ["risks", "theta_cubic", "phi_gauss"]).program
    assert [each.source for each in program.statements if each.source not in CLEAN] == []
