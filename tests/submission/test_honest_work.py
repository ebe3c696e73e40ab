"""Messy but honest files, graded end to end, keep the marks of the clean one."""

import json
from pathlib import Path

import msgspec
import pytest

from grader.engine import grade
from grader.submission import choose_submission

CLEAN = (Path(__file__).parents[2] / "solutions/ex2_2.py").read_text("utf-8")
CELLS = CLEAN.split("\n\n\n")
ENDLESS_TRAINING = """
theta = np.zeros(2)
while True:
    theta -= 0.01 * phi_linear(x).T @ (phi_linear(x) @ theta - y)
    print(empirical_risk(phi_linear(x), y, theta))
"""
DRIVE = """
from google.colab import drive
drive.mount('/content/drive')
import os, absent_package
os.chdir('/content/drive/MyDrive')
table = open('/content/drive/MyDrive/absent.csv').read()
"""


def notebook(*sources, **more):
    cells = [{"cell_type": "code", "source": source, "id": "same", **more} for source in sources]
    return json.dumps({"cells": cells, "nbformat": 4, "nbformat_minor": 5})


@pytest.fixture(scope="module")
def marks(course, sandbox):
    plan = course.plan("ex2_2", sandbox=sandbox)
    hurried = [msgspec.structs.replace(question, seconds=0.3) for question in plan.questions]

    def run(files, *, hurry=False):
        files = {"ex2_2.py": files} if isinstance(files, str) else files
        data = {name: text if isinstance(text, bytes) else text.encode() for name, text in files.items()}
        used = msgspec.structs.replace(plan, questions=tuple(hurried), load_seconds=0.3) if hurry else plan
        return {each.id: each for each in grade(used, choose_submission("ex2_2", data), sandbox).questions}

    return run


def lost(results):
    return {
        name: result.status for name, result in results.items() if result.status not in ("passed", "manual")
    }


def told(result):
    return msgspec.json.encode(result.feedback).decode()


KEEPS_EVERY_MARK = {
    "magics in a file": "%matplotlib inline\n!pip install numpy\nlen?\n" + CLEAN,
    "timed cells": {"ex2_2.ipynb": notebook("!exit 1", *(f"%%time\n{cell}" for cell in CELLS))},
    "captured cells": {"ex2_2.ipynb": notebook(*(f"%%capture\n{cell}" for cell in CELLS))},
    "exported timed cells": "\n".join(
        f"get_ipython().run_cell_magic('time', '', {cell!r})" for cell in CELLS
    ),
    "drive": DRIVE + CLEAN,
    "training, waiting, leaving": CLEAN + ENDLESS_TRAINING + "input()\nimport sys\nsys.exit()",
    "main block": CLEAN + "if __name__ == '__main__':\n    theta_linear = input()\n    fit_lls = None",
    "answers in a main block": "\n".join([*CELLS[:-1], "if __name__ == '__main__':"])
    + CELLS[-1].join("\n\n").replace("\n", "\n    "),
    "future import": "from __future__ import annotations\n" + CLEAN.replace("(X, y):", "(X: Matrix, y):"),
    "display": CLEAN.replace("    return np.mean", "    display(X)\n    return np.mean"),
    "exported magic in a function": CLEAN.replace(
        "    return np.mean", "    get_ipython().system('ls')\n    return np.mean"
    ),
    "defined twice": "def fit_lls(X, y):\n    return 0\n" + CLEAN,
    "a cell of prose": {"ex2_2.ipynb": notebook(*CELLS, "I think that it's right")},
    "noise": CLEAN
    + "import sys, warnings\ndef noisy():\n    print('x\\n' * 100_000)\n    warnings.warn('w')\n"
    "    sys.stdout.buffer.write(b'\\xff')\n    return False\ncubic_is_unique = noisy()",
    "notepad": {"EX2_2.PY.txt": ("# שלום\n" + CLEAN).replace("\n", "\r\n").encode("utf-8-sig")},
    "windows hebrew": {"תרגיל.py": ("# שלום\n" + CLEAN).encode("cp1255")},
    "pasted marks": CLEAN
    + "theta_linear = [2.316,\xa0\u200f\u22120.289]\ntheta_quadratic = '\u200f1/30·[74,\xa0−3, −2]'",
    "nbformat 3": {
        "ex2_2 (1).ipynb": json.dumps({"worksheets": [{"cells": [{"cell_type": "code", "input": CLEAN}]}]})
    },
    "outputs, and functions in another order": {
        "ex2_2.ipynb": notebook(CELLS[0], *CELLS[-2:0:-1], CELLS[-1], outputs=[{"text": "x" * 500_000}])
    },
    "cells upside down": {"ex2_2.ipynb": notebook(*CELLS[::-1])},
    "sibling module": {"ex2_2.py": "from tools import *\n" + CELLS[-1], "tools.py": "\n".join(CELLS[:-1])},
    "package": {
        "ex2_2.py": "from lib import *",
        "lib/__init__.py": "from .work import *",
        "lib/work.py": CLEAN,
    },
    "written module": {"ex2_2.ipynb": notebook("%%writefile tools.py\n" + CLEAN, "from tools import *")},
    "exported sibling": {"ex2_2.py": "from tools import *", "tools.py": "%matplotlib inline\n" + CLEAN},
    "sibling that trains": {"ex2_2.py": "from tools import *", "tools.py": DRIVE + CLEAN + ENDLESS_TRAINING},
}


@pytest.mark.parametrize("files", KEEPS_EVERY_MARK.values(), ids=KEEPS_EVERY_MARK)
def test_mess_costs_no_marks(marks, files):
    assert lost(marks(files)) == {}


@pytest.mark.parametrize(
    ("ending", "name", "status", "mention"),
    [
        ("del theta_cubic\ntheta_cubic = np.loadtxt('absent.txt')", "theta_cubic", "error", "absent.txt"),
        (
            "import absent_package\ndel theta_cubic\ntheta_cubic = absent_package.fit(x)",
            "theta_cubic",
            "error",
            "absent_package",
        ),
        ("def empirical_risk(X, y, theta)\n    return 0", "empirical_risk", "error", "^"),
        ("def empirical_risk(X, y):\n    return 0", "empirical_risk", "error", "empirical_risk(X, y, theta)"),
        ("def empirical_risk(X, y, theta):\n    pass", "empirical_risk", "missing", "untouched"),
        ("def empirical_risk(X, y, theta):\n    while True: pass", "empirical_risk", "timeout", "timeout"),
        ("def fit_lls(X, y):\n    return fit_lls(X, y)", "fit_lls", "error", "RecursionError"),
        ("def fit_lls(X, y):\n    return np.ones(10**12)", "fit_lls", "error", "memory"),
        ("import os\ndef fit_lls(X, y):\n    os.abort()", "fit_lls", "error", "crash"),
        ("def phi_linear(points):\n    return np.vander(x, 2, True)", "phi_linear", "failed", '"x"'),
    ],
)
def test_a_fault_costs_its_own_question_and_is_named(marks, ending, name, status, mention):
    results = marks(CLEAN + ending, hurry=status == "timeout")
    assert lost(results) == {name: status}
    assert mention in told(results[name])


@pytest.mark.parametrize("names", ["*", "fit_lls"])
def test_importing_the_reference_earns_nothing(marks, names):
    assert not any(result.score for result in marks(f"from solutions.ex2_2 import {names}").values())


def test_a_misspelt_name_is_pointed_out(marks):
    results = marks(CLEAN.replace("phi_gauss", "Phi_Gaus"))
    assert lost(results) == {"phi_gauss": "missing"}
    assert "Phi_Gaus" in told(results["phi_gauss"])
