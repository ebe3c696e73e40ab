"""A library that the machine lacks leaves a mark open, but only for an answer that runs into it."""

import pytest

SPEC = "title: T\nquestions:\n  f: {function: f(x), inputs: {x: vector(2)}}\n  a: {expect: 3}"
SOLUTION = "def f(x): return 2 * x\na = 3\n"


@pytest.mark.parametrize(
    ("source", "f", "a"),
    [
        ("import cvxopt", "passed", "passed"),
        ("import cvxopt\ndef f(x): return cvxopt.f(x)", "grader_error", "passed"),
        ("def f(x):\n    from cvxopt.solvers import qp\n    return qp(x)", "grader_error", "passed"),
        ("del a\nfrom cvxopt import *\nm = matrix(1)\nb = m + 1\na = b", "passed", "grader_error"),
        ("import cvxopt\na = [0]\na[0] = cvxopt.f()", "passed", "grader_error"),
        ("import cvxopt\ndef f(x): return 3 * x if len(x) else cvxopt.f(x)\na = 4", "failed", "failed"),
        ("import numpi\ndef f(x): return numpi.dot(2, x)", "error", "passed"),
        ("from numpy.linalgg import inv\ndef f(x): return inv(x)", "error", "passed"),
        ("import my_tools\ndef f(x): return my_tools.f(x)", "error", "passed"),
        ("def f(x): raise ModuleNotFoundError('', name='pandas')", "error", "passed"),
        (
            "import plotly.express as px\ndef f(x):\n    px.line(x).show()\n    return 2 * x",
            "passed",
            "passed",
        ),
        (
            "import plotly.express as px\ndef f(x):\n    px.line(x).show()\n    return 3 * x",
            "failed",
            "passed",
        ),
    ],
)
def test_what_stays_open(grade_source, make_course, sandbox, source, f, a):
    results = grade_source(make_course(SPEC, SOLUTION).plan("ex", sandbox=sandbox), SOLUTION + source)
    assert (results["f"].status, results["a"].status) == (f, a)
    for result in (each for each in results.values() if each.status == "grader_error"):
        assert [(note.code, note.params["package"]) for note in result.feedback] == [
            ("missing_library", "cvxopt")
        ]
