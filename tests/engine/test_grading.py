import json

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from grader.engine import grade
from grader.engine.tasks import task_for
from grader.kinds.choice import judge as choice
from grader.kinds.judging import Attempt
from grader.records.values import Opaque
from grader.render.formats.json_result import to_json
from grader.sandbox import Sandbox
from grader.sandbox.protocol import Outcome
from grader.submission import from_source, read_submission
from tests.conftest import ROOT

REFERENCE = (ROOT / "solutions/ex2_2.py").read_text()
SPEC = """
title: T
questions:
  half:
    points: 2
    function: half(x)
    inputs: {x: vector(N), N: 2..5}
    cases: [{x: [0], edge: true, hint: Mind the zero.}, {x: [987654.25, 1], hidden: true}]
    seconds: 0.2
  quarter: {function: quarter(x), inputs: {x: vector(3)}, forbid: numpy.divide, seconds: 0.2}
  Mean:
    methods: [fit(x), predict(n)]
    inputs: {x: vector(4), n: 1..3}
    run: |
      model = Mean()
      model.fit(x)
      model.predict(n), model.mean_
  pair: {expect: [1, 2], each_entry: true, hint: Count again.}
  which: {options: {a: A, b: B, c: C}, expect: [a, c]}
"""
SOLUTION = """
import numpy as np
def half(x): return x / 2
def quarter(x): return half(half(x))
class Mean:
    def fit(self, x): self.mean_ = x.mean()
    def predict(self, n): return np.full(n, self.mean_)
pair = (1, 2)
which = "C, a"
"""


@pytest.fixture
def small(make_course):
    return make_course(SPEC, SOLUTION)


@pytest.fixture
def plan(small, sandbox):
    return small.plan("ex", sandbox=sandbox)


def losses(results):
    return {
        n: (r.status, r.score, r.feedback[0].key)
        for n, r in results.items()
        if r.status not in ("passed", "manual")
    }


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("", {}),
        ("def half(x): return x * x / x / 2", {"half": ("partial", 1, "not_finite")}),
        ("def half(x): return x / 2 if x.max() < 99 else x", {"half": ("failed", 0, "hidden_case")}),
        ("def half(x):\n    x /= 2\n    return x", {"half": ("partial", 1, "mutates_input")}),
        ("def half(x): return x / 3", {"half": ("failed", 0, "scaled.constant")}),
        ("def quarter(x):\n    while True: pass", {"quarter": ("timeout", 0, "timeout")}),
        ("def quarter(x):\n    import os; os._exit(0)", {"quarter": ("error", 0, "error.crash")}),
        ("def quarter(x): return quarter(x)", {"quarter": ("error", 0, "error.recursion")}),
        ("def quarter(x): return np.ones(2**40)", {"quarter": ("error", 0, "error.memory")}),
        ("def quarter(x, y): return x", {"quarter": ("error", 0, "signature")}),
        ("def quarter(x): return np.divide(x, 4)", {"quarter": ("failed", 0, "forbidden")}),
        ("z = np.ones(3)\ndef quarter(x): return z / 4", {"quarter": ("failed", 0, "uses_global")}),
        (
            "class Mean(Mean):\n    def fit(self, x): self.mean_ = -x.mean()",
            {"Mean": ("failed", 0, "negated")},
        ),
        ("pair = [1, 3]", {"pair": ("partial", 0.5, "wrong.entries")}),
        ("import absent\ndel pair\npair = absent.pair", {"pair": ("error", 0, "error.module")}),
        ("which = ['a', 'b', 'c']", {"which": ("failed", 0, "wrong.choice")}),
    ],
)
def test_verdicts(grade_source, plan, change, expected):
    assert losses(grade_source(plan, SOLUTION + change)) == expected


def test_hints_of_a_case_and_of_a_question(grade_source, plan):
    results = grade_source(plan, SOLUTION + "def half(x): return x * x / x / 2\npair = [5, 9]")
    hints = [note.hint.en for name in ("half", "pair") for note in results[name].feedback if note.hint]
    assert hints == ["Mind the zero.", "Count again."]


@pytest.mark.parametrize("public", [False, True])
@pytest.mark.parametrize(
    "half", ["return x / 3", "return 0 * x", "return x[99]", "raise NotImplementedError"]
)
def test_right_code_keeps_its_marks_whatever_its_helper_does(grade_source, small, sandbox, public, half):
    plan = small.plan("ex", sandbox=sandbox, public=public)
    results = grade_source(plan, f"{SOLUTION}def half(x): {half}")
    assert (results["half"].score, results["quarter"].score) == (0, 1)
    assert results["quarter"].feedback[0].code == "follow_through"


def test_two_functions_cannot_excuse_each_other(grade_source, plan):
    source = """
def is_own(f): return getattr(f, "mine", False)
def half(x): return x**3 if is_own(quarter) else 2 * quarter(x)
def quarter(x): return x**3 if is_own(half) else half(half(x))
half.mine = quarter.mine = True
"""
    results = grade_source(plan, source)
    assert (results["half"].score, results["quarter"].score) == (0, 0)


@pytest.mark.parametrize("public", [False, True])
@pytest.mark.parametrize(
    ("right", "wrong", "name"),
    [
        ("np.vander(x, 2, increasing=True)", "np.vander(x, 2)", "phi_linear"),
        ("(2 * SIGMA**2)", "(2 * SIGMA)", "phi_gauss"),
        ("np.linalg.lstsq(X, y)[0]", "2 * np.linalg.lstsq(X, y)[0]", "fit_lls"),
        ("np.mean((X @ theta - y) ** 2)", "np.sum((X @ theta - y) ** 2)", "empirical_risk"),
        (
            "return np.mean((X @ theta - y) ** 2)",
            "y -= X @ theta\n    return np.mean(y**2)",
            "empirical_risk",
        ),
        ("theta_linear = fit_lls(phi_linear(x), y)", "theta_linear = np.array([2, -0.2])", "theta_linear"),
    ],
)
def test_one_mistake_costs_once(grade_source, course, sandbox, public, right, wrong, name):
    results = grade_source(
        course.plan("ex2_2", sandbox=sandbox, public=public), REFERENCE.replace(right, wrong)
    )
    assert list(losses(results)) == [name]
    assert any(note.code == "follow_through" for result in results.values() for note in result.feedback)


@pytest.mark.parametrize(
    ("features", "theta", "score"),
    [
        ("np.c_[x, x**0]", [-0.289, 2.316], 2),
        ("np.c_[x, x**0]", [2.316, -0.289], 2),
        ("np.c_[x, x**0]", [1, 2], 0),
        ("np.c_[0 * x, 0 * x]", [1, 2], 0),
        ("np.c_[x, x]", [5.5 / 42] * 2, 0),
    ],
)
def test_a_typed_value_follows_from_the_student_s_own_features(grade_source, features, theta, score):
    source = f"import numpy as np\ndef phi_linear(x): return {features}\ntheta_linear = {theta}"
    assert grade_source("ex2_2", source)["theta_linear"].score == score


def test_nothing_of_a_hidden_case_is_shown(plan, sandbox):
    source = """
seen = []
def half(x):
    seen.append(x.tolist())
    print(seen)
    if x.max() > 99:
        raise ValueError(seen)
    return x / 2
def quarter(x): return seen[-1][0] * half(x)
"""
    assert "987654" not in repr(grade(plan, from_source(source, "ex.py"), sandbox))


def test_a_pack_checks_typed_answers_for_form_only(grade_source, small, sandbox):
    plan = small.plan("ex", sandbox=sandbox, public=True)
    assert (
        grade_source(plan, SOLUTION)["pair"].status
        == grade_source(plan, "pair = 7, 8")["pair"].status
        == "unchecked"
    )
    assert grade_source(plan, "pair = 7")["pair"].status == "failed"


def test_a_fault_of_the_grader_leaves_one_mark_open(grade_source, plan, monkeypatch):
    monkeypatch.setattr(choice, "read_choice", lambda *_: 1 / 0)
    assert losses(grade_source(plan, SOLUTION)) == {"which": ("grader_error", 0, "grader_error")}


def test_a_traceback_has_the_student_s_lines_with_their_cells(plan, sandbox, tmp_path):
    cells = [
        "import numpy as np",
        "def invert(x):\n    return np.linalg.inv(x)",
        "def half(x):\n    return invert(x)",
    ]
    notebook = {"nbformat": 4, "cells": [{"cell_type": "code", "source": cell} for cell in cells]}
    (tmp_path / "ex.ipynb").write_text(json.dumps(notebook))
    lines = (
        grade(plan, read_submission(tmp_path / "ex.ipynb"), sandbox).questions[0].feedback[0].blocks[0].text
    )
    assert lines.splitlines()[:-1] == [
        "cell 3, line 2, in half",
        "    return invert(x)",
        "cell 2, line 2, in invert",
        "    return np.linalg.inv(x)",
    ]


def test_only_one_question_still_follows_through(grade_source, plan):
    results = grade_source(plan, SOLUTION + "def half(x): return x / 3", only=["quarter"])
    assert [(name, result.score) for name, result in results.items()] == [("quarter", 1)]


def test_a_spawned_child_gives_the_same_result(plan, sandbox):
    submission = from_source(SOLUTION + "def half(x): return x / 3\npair = np.random.rand(2)", "ex.py")
    with Sandbox(spawn=True) as spawning:
        assert to_json(grade(plan, submission, spawning)) == to_json(grade(plan, submission, sandbox))


_ARRAYS = arrays.arrays(
    st.sampled_from([float, bool, np.int64, complex]), arrays.array_shapes(min_dims=0, min_side=0)
)
_SCALARS = st.none() | st.booleans() | st.integers(-(2**63), 2**63) | st.floats() | st.text(max_size=5)
_VALUES = st.recursive(
    _SCALARS | _ARRAYS | st.binary(max_size=2) | st.just(Opaque("thing")),
    lambda inner: (
        st.lists(inner, max_size=5) | st.dictionaries(st.text(max_size=2) | st.just(b"a"), inner, max_size=2)
    ),
    max_leaves=8,
)


@pytest.fixture(scope="module")
def tasks(course, sandbox):
    plans = [course.plan(name, sandbox=sandbox) for name in course.names()]
    return [(plan, task_for(question)) for plan in plans for question in plan.questions]


@settings(max_examples=1500)
@given(data=st.data(), first=_VALUES, rest=_VALUES)
def test_no_value_breaks_a_check(tasks, referee, data, first, rest):
    plan, task = tasks[data.draw(st.integers(0, len(tasks) - 1))]
    public = [Outcome(first), *[Outcome(rest)] * (len(task.public) - 1)]
    hidden = [Outcome(first)] * len(task.hidden)

    def ask(probes):
        return [Outcome(rest)] * len(probes)

    attempt = Attempt(plan, task.question, None, public, hidden, None, ask, ask, ask, referee)
    verdict = task.judge.judge(task.key, attempt)
    assert 0 <= verdict.credit <= 1
    assert msgspec.json.encode((verdict.notes, verdict.figure))
