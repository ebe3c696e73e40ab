import re

import numpy as np
import pytest

from grader.course import find_course
from grader.course.pack import write_pack
from grader.engine.tasks import task_for
from grader.reference.typeset import latex
from grader.spec.faults import SpecError
from grader.support.errors import InputError
from tests.conftest import ROOT

F = "def f(x): return x + 1\n"


@pytest.mark.parametrize(
    ("spec", "solution", "words"),
    [
        ("questions:\n  f: {function: f(x)}", F, "ex.yaml:3: questions.f: say how `x` is drawn"),
        ("questions:\n  f: {function: g(x)}", F, "must have the question's name"),
        ("questions:\n  f: {function: f(x), inputs: {x: vectr(3)}}", F, "Did you mean `vector`?"),
        ("questions:\n  f: {function: f(x), inputs: {x: y, y: x}}", F, "depend on each other"),
        ("questions:\n  f: {function: f(x), inputs: {x: 1..3}, where: x > 5}", F, "weaker condition"),
        (
            "questions:\n  f: {function: f(x), inputs: {x: 1..3}}",
            "",
            "`f` is not defined here or in solutions/ex.py",
        ),
        ("questions:\n  f: {function: f(x), inputs: {x: 1..3}}", "def f(x): pass", "gives None"),
        (
            "questions:\n  f: {function: f(x), inputs: {x: 1..3}}",
            "def f(x): return 1 / 0",
            "ZeroDivisionError",
        ),
        ("questions:\n  f: {function: f(x), inputs: {x: 1..3}, compare: spam}", F, "Did you mean `span`?"),
        ("questions:\n  q: {expect: 1}", "a = 1\nb = (", "ex.py:2: "),
        ("questions:\n  q: {expect: 1}", "a = 1\nb = c", "ex.py:2: NameError"),
        ("datasets:\n  D: {x: [1, 2], y: [1]}\nquestions: {q: {expect: 1}}", "", "`x` has 2, `y` has 1"),
        (
            "datasets:\n  D: {csv: gone.csv}\nquestions: {q: {expect: 1}}",
            "",
            "ex.yaml:3: datasets.D: there is no file",
        ),
        (
            "questions:\n  q: {expect: 1, prompt: '$<<nothing>>$'}",
            "",
            "questions.q.prompt: `nothing` is not defined",
        ),
    ],
)
def test_a_fault_that_shows_on_compiling(make_course, sandbox, spec, solution, words):
    with pytest.raises(SpecError, match=re.escape(words)):
        make_course(f"title: T\n{spec}", solution).plan("ex", sandbox=sandbox)


def test_a_course_that_gives_grades_needs_a_seed(make_course, sandbox):
    with pytest.raises(SpecError, match="Add `seed:`"):
        make_course("title: T\nquestions: {q: {expect: 1}}", settings="name: N").plan("ex", sandbox=sandbox)


def test_given_cases_set_sizes_and_public_plans_have_no_hidden_ones(make_course, sandbox):
    spec = """
        title: T
        questions:
          f:
            function: f(X, y)
            inputs: {X: 'matrix(N, d)', y: 'labels(N, 2)', N: 5..9, d: 1..4}
            cases: [{X: [[1, 2], [3, 4], [5, 6]]}, {y: [0, 1], hidden: true}]
    """
    course = make_course(spec, "def f(X, y): return X[y]")
    whole, public = (
        task_for(course.plan("ex", sandbox=sandbox, public=p).questions[0]) for p in (False, True)
    )
    assert whole.public[0].inputs["y"].shape == (3,) and whole.hidden[0].inputs["X"].shape[0] == 2
    assert (len(whole.public), len(whole.hidden), len(public.hidden)) == (5, 7, 0)
    assert repr(public.public) == repr(whole.public)


def test_the_spec_s_example_is_right(make_course, sandbox, grade_source):
    spec = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/spec.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    solution = "def mean(x): return sum(x) / len(x)\nsample_mean = 2.333"
    results = grade_source(make_course(spec, solution).plan("ex", sandbox=sandbox), solution)
    assert [result.status for result in results.values()] == ["passed", "passed"]


@pytest.mark.parametrize(
    ("value", "options", "text"),
    [
        (np.array([88, -11]) / 38, {}, r"\frac{1}{38}\begin{bmatrix}88 \\ -11\end{bmatrix}"),
        (np.array([5.5, 5.5]), {"row": True}, r"[5.5, 5.5]^{\top}"),
        (-2 / 57, {}, r"-\frac{2}{57}"),
        (-2 / 57, {"digits": 3}, "-0.035"),
        (-1e-17, {}, "0"),
        (np.pi, {}, "3.1416"),
    ],
)
def test_computed_numbers_are_typeset(value, options, text):
    assert latex(value, **options) == text


VARIED = """
title: T
variants: 3
datasets: {D: {per_student: true, file: d.csv, draw: {x: '%s', y: 'integers(3, 0, 99)'}}}
features: {line: '[1, x]'}
questions: {theta: {fits: {features: line, data: D}}}
"""
READS_ITS_DATA = """
import numpy as np
x, y = np.loadtxt("d.csv", delimiter=",", skiprows=1).T
theta = np.polyfit(x, y, 1)[::-1]
"""


def test_a_student_s_variant_is_the_same_in_the_course_and_in_its_pack(make_course, sandbox, tmp_path):
    course = make_course(VARIED % "np.arange(3)", READS_ITS_DATA)
    write_pack(course, ["ex"], tmp_path / "a.gradepack", sandbox)
    pack = find_course(tmp_path / "a.gradepack")
    setups = {
        name: course.plan("ex", sandbox=sandbox, student=name).setup for name in map(str, range(100, 112))
    }
    assert setups == {name: pack.plan("ex", student=name).setup for name in setups}
    assert len({setup.partition("\n")[2] for setup in setups.values()}) == 3
    assert pack.plan("ex", student="00105").variant == pack.plan("ex", student="105").variant


@pytest.mark.parametrize(
    ("x", "solution", "words"),
    [
        ("np.arange(3) + 900", READS_ITS_DATA, "badly conditioned"),
        ("np.arange(3) / 7", READS_ITS_DATA, "hard to work with"),
        ("np.arange(3)", "theta = [1, 2]", "the reference loses marks"),
    ],
)
def test_a_bad_variant_is_not_released(make_course, sandbox, tmp_path, x, solution, words):
    with pytest.raises(InputError, match=words):
        write_pack(make_course(VARIED % x, solution), ["ex"], tmp_path / "a.gradepack", sandbox)


def test_a_guessed_call_that_never_ends_keeps_no_other_call_out_of_the_pack(make_course, sandbox):
    spec = """
        title: T
        questions:
          double: {function: double(x), inputs: {x: -3.0..-1.0}}
          root: {function: root(x), inputs: {x: 1.0..3.0}}
    """
    source = "def double(x):\n  return 2 * x\ndef root(x):\n  while x < 0: x -= 1\n  return double(x) ** 0.5"
    recorded = make_course(spec, source).plan("ex", sandbox=sandbox, public=True).recorded
    assert recorded.keys() == {"double"} and all(result > 0 for _, result in recorded["double"])
