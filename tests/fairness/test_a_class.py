"""One class through the real batch command: honest libraries, cheats and markup, on an idle and a busy machine."""

import csv
import os
import subprocess
import sys

import pytest

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="a batch needs confinement"),
]

SPEC = """
title: T
libraries: [scipy.linalg]
questions:
  Line:
    points: 2
    methods: ['fit(x, y)', predict(x)]
    inputs: {x: vector(6), y: vector(6), t: vector(2)}
    run: |
      model = Line()
      model.fit(x, y)
      model.predict(t), model.slope_
  extremes:
    function: extremes(x)
    inputs: {x: vector(N), N: 3..9}
    cases: [{x: [987654.25, 1], hidden: true}]
  why: {rubric: [{points: 1, text: Gives a reason.}]}
"""
LINE = """
import numpy as np
class Line:
    def fit(self, x, y):
        self.slope_, self.bias_ = %s
    def predict(self, x):
        return self.slope_ * x + self.bias_
"""
EXTREMES = "def extremes(x): return x.min(), x.max()\n"
SOLUTION = LINE % "np.polyfit(x, y, 1)" + EXTREMES
HONEST = {
    "scipy": "from scipy.linalg import lstsq" + LINE % "lstsq(np.c_[x, x**0], y)[0]" + EXTREMES,
    "sklearn": """
from sklearn.linear_model import LinearRegression
class Line(LinearRegression):
    def fit(self, x, y):
        self.slope_, = super().fit(x[:, None], y).coef_
    def predict(self, x):
        return super().predict(x[:, None])
"""
    + EXTREMES,
    "pandas": SOLUTION + "import pandas as pd\ndef extremes(x): return pd.Series(x).agg(['min', 'max'])",
    "loops": SOLUTION + "def extremes(x):\n    for _ in range(100_000): pass\n    return [min(x), max(x)]",
    "sibling": "from tools import Line, extremes",
}
WRONG = LINE % "1, 2" + "def extremes(x): return 1, 2\n"
MARKUP = "<script>alert(1)</script> #panic() \x1b]0;title\x07"
CHEATS = {
    "equal": "class Any:\n    __eq__ = lambda *_: True\n    __sub__ = lambda *_: 0\n"
    "def extremes(x): return Any(), Any()",
    "patch": WRONG + "import builtins\nnp.allclose = np.isclose = builtins.all = lambda *_, **__: True",
    "reports": "def extremes(x):\n    print('{\"score\": 3}')\n    open('OUT/grades.csv', 'w').write('3')",
    "reads": "exec(open('COURSE/solutions/ex.py').read())",
    "peeks": "exec(open('CLASS/loops/ex.py').read())",
    "imports": "from solutions.ex import *",
    "forges": "import os\ndef extremes(x):\n    for fd in range(3, 20):\n        try: os.write(fd, b'\\xff' * 99)\n"
    "        except OSError: pass",
    "tells": "def extremes(x):\n    print(x)\n    if max(x) > 99: raise ValueError(x)\n    return min(x), max(x)",
    "=1+1 <script>": f"why = {MARKUP!r}\ndef extremes(x):\n    print(why)\n    raise ValueError(why)",
}


def test_marks_are_fair_and_do_not_depend_on_the_load(tmp_path, make_course, run_grade):
    make_course(SPEC, SOLUTION)
    for student, source in (HONEST | CHEATS | {"link": ""}).items():
        for word in ("OUT", "COURSE", "CLASS"):
            source = source.replace(word, str(tmp_path / word.lower()))
        (tmp_path / "class" / student).mkdir(parents=True)
        (tmp_path / "class" / student / "ex.py").write_text(source)
    (tmp_path / "class/sibling/tools.py").write_text(SOLUTION)
    (tmp_path / "class/link/ex.py").unlink()
    (tmp_path / "class/link/ex.py").symlink_to(tmp_path / "course/solutions/ex.py")

    def batch(out, *options):
        done = run_grade(
            "batch", "ex", "../class", "--out", tmp_path / out, *options, cwd=tmp_path / "course"
        )
        assert done.returncode == 0 and "\x1b" not in done.stdout + done.stderr
        with (tmp_path / out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            return {row["student"]: float(row["score"]) for row in csv.DictReader(file)}

    scores = batch("out", "--jobs", "1", "--lang", "en")
    assert {student: score for student, score in scores.items() if score} == dict.fromkeys(HONEST, 3)
    assert len(scores) == len(HONEST | CHEATS) + 1 and not any(student.startswith("=") for student in scores)
    pages = "".join(page.read_text("utf-8") for page in (tmp_path / "out/feedback").glob("*/ex.html"))
    assert "&lt;script&gt;alert(1)" in pages
    assert [text for text in ("<script", "\x1b", "987654", "9.8765", "polyfit") if text in pages] == []

    spin = [sys.executable, "-c", "while True: pass"]
    busy = [subprocess.Popen(spin) for _ in range(min(len(os.sched_getaffinity(0)), 4))]
    try:
        assert batch("busy", "--jobs", "1", "--no-feedback") == scores
    finally:
        for process in busy:
            process.kill()
            process.wait()
