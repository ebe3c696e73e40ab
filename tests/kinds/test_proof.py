import pytest
from msgspec import structs

from grader.engine import grade
from grader.engine.tasks import task_for
from grader.submission import choose_submission
from tests.conftest import ROOT

REFERENCE = (ROOT / "solutions/ex2_2.py").read_text(encoding="utf-8")
RISK = "def empirical_risk(X, y, theta):\n    r = X @ theta - y\n    "
ON_SYMBOLS = f"{RISK}if r.dtype == object:\n        {{}}\n    return np.mean(r**2) * {{}}"


def traced(result):
    notes = [note for note in result.feedback if note.code in ("proved", "computes")]
    return [(note.key, *note.params.values(), *(block.text for block in note.blocks)) for note in notes]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (f"{RISK}return r @ r / len(theta)", [("computes", "1/d·Σ_{i=1}^N (x_iᵀθ − y_i)²")]),
        (f"{RISK}return r @ r / (len(y) - 1)", [("computes", "1/(N − 1)·Σ_{i=1}^N (x_iᵀθ − y_i)²")]),
        (f"{RISK}return r @ r / 7", [("computes", "1/7·Σ_{i=1}^N (x_iᵀθ − y_i)²")]),
        (f"{RISK}return r**2", [("computes", "(Xθ − y)²")]),
        (f"{RISK}return np.median(r**2)", []),
        (f"{RISK}return r @ r / math.factorial(len(y))", []),
        ("def fit_lls(X, y):\n    return X.T @ y", [("computes", "Xᵀy")]),
        (
            "def phi_quadratic(x):\n    return np.c_[x**0, x, x * 2]",
            [("computes.row", "i", "[1, x_i, 2·x_i]")],
        ),
        (
            "def fit_lls(X, y):\n    t = np.linalg.solve(X.T @ X, X.T @ y)\n    t[0] = y.mean()\n    return t",
            [("computes.component", 1, "1/N·Σ_{i=1}^N y_i")],
        ),
    ],
)
def test_a_wrong_function_is_shown_as_a_formula_only_where_that_is_true(grade_source, source, expected):
    name = source[4 : source.index("(")]
    result = grade_source("ex2_2", f"import math\nimport numpy as np\n{source}", only=[name])[name]
    assert (result.score, traced(result)) == (0, expected)


def test_plain_functions_are_proved_only_when_asked(grade_source):
    assert not any(map(traced, grade_source("ex2_2", REFERENCE).values()))
    source = (
        f"{REFERENCE}\ndef fit_lls(X, y):\n    return np.linalg.inv(X.T @ X / len(y)) @ (X.T @ y / len(y))"
    )
    proved = {name: traced(result) for name, result in grade_source("ex2_2", source, prove=True).items()}
    assert proved["phi_gauss"] == proved["phi_cubic"] == [("proved.function", "N=3")]
    assert proved["fit_lls"] == proved["empirical_risk"] == [("proved.function", "N=3, d=2")]


@pytest.fixture(scope="module")
def impatient(course, sandbox):
    plan = course.plan("ex2_2", sandbox=sandbox)
    return structs.replace(plan, questions=tuple(structs.replace(q, seconds=0.3) for q in plan.questions))


@pytest.mark.parametrize("factor", [1, 2])
@pytest.mark.parametrize(
    "on_symbols",
    [
        "while True: pass",
        "__import__('os')._exit(1)",
        "raise SystemExit",
        "return np.mean(r**2) * (3 - {factor})",
        "globals()['phi_linear'] = globals()['empirical_risk'] = None",
    ],
)
def test_nothing_that_happens_on_symbols_changes_a_mark(grade_source, impatient, on_symbols, factor):
    # With the factor 2, `risks` is right only by follow-through, which also runs the student's functions.
    def graded(action):
        source = f"{REFERENCE}\n{ON_SYMBOLS.format(action, factor)}\nrisks = [{factor} * 2 / 57, 0, 0, 0, 0]"
        return grade_source(impatient, source, prove=True)

    usual, odd = graded("pass"), graded(on_symbols.format(factor=factor))
    assert {name: r.score for name, r in odd.items()} == {name: r.score for name, r in usual.items()}
    assert traced(usual["empirical_risk"]) and usual["risks"].status == "passed"
    assert "globals" in on_symbols or not traced(odd["empirical_risk"])


def test_a_trace_is_made_where_no_hidden_case_has_been(grade_source):
    body = "calls.append(1)\n    return r @ r + (r.dtype == object) * (len(calls) - 1)"
    source = f"calls = []\n{RISK}{body}"
    result = grade_source("ex2_2", source, only=["empirical_risk"])["empirical_risk"]
    assert traced(result) == [("computes", "Σ_{i=1}^N (x_iᵀθ − y_i)²")]


def test_a_secret_pack_holds_no_trace(make_course, sandbox):
    spec = "title: T\nquestions:\n  f: {function: f(x), inputs: {x: vector(N), N: 2..5}}"
    course = make_course(spec, "def f(x):\n    return x @ x")
    plans = [course.plan("ex", sandbox=sandbox, public=public) for public in (False, True)]
    assert [bool(task_for(plan.questions[0]).key.right_trace) for plan in plans] == [True, False]


def test_a_sibling_module_is_traced_too(course, sandbox):
    tools = (
        "from numpy import zeros\ndef total(r):\n    t = zeros(1)\n    t += r.sum()\n    return float(t[0])"
    )
    source = f"import tools\n{RISK}return tools.total(r**2)"
    submission = choose_submission("ex2_2", {"ex2_2.py": source.encode(), "tools.py": tools.encode()})
    result = grade(course.plan("ex2_2", sandbox=sandbox), submission, sandbox, only=["empirical_risk"])
    assert traced(result.questions[0]) == [("computes", "Σ_{i=1}^N (x_iᵀθ − y_i)²")]


@pytest.mark.parametrize("reply", ["None", "'[' * 10**5", "'x' * 10**7", """'[["number","7",[]]]'"""])
@pytest.mark.parametrize(("factor", "status"), [(1, "passed"), (2, "failed")])
def test_a_forged_reply_is_dropped(grade_source, reply, factor, status):
    forgery = f"__import__('sys').modules['grader.tracing.running'].written = lambda _: {reply}"
    source = f"import numpy as np\n{ON_SYMBOLS.format(forgery, factor)}"
    result = grade_source("ex2_2", source, only=["empirical_risk"], prove=True)["empirical_risk"]
    assert (result.status, traced(result)) == (status, [])
