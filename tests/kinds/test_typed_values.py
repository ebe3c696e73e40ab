"""Questions whose inputs or answers are tuples, sets, dicts, text or tables."""

import re
import subprocess
import sys

import pytest

from grader.course import find_course
from grader.course.pack import write_pack
from grader.render.words.messages import Catalogue
from grader.support.errors import InputError
from tests.conftest import ROOT
from tests.in_process import run_here

SPEC = """
title: T
questions:
  city: {mistakes: {south: {answer: Eilat, hint: {en: Too far south., he: דרומי מדי.}}}}
  day: {}
  fields: {}
  seen: {}
  scores: {}
  counts: {}
  ranked: {compare: {row_order: fixed}}
  busiest: {from: counts.idxmax()}
  fit: {}
  error: {compare: {by: property, holds: 0 <= result < 0.05, public: true}}
  guesses: {compare: {by: accuracy, labels: truth, at_least: 0.75}, inputs: {truth: [0, 1, 1, 0]}}
  pets: {compare: {by: accuracy, labels: truth, at_least: 0.6}, inputs: {truth: [cat, dog, cat]}}
  axis: {compare: sign}
  loadings: {compare: sign}
  rows: {compare: order}
  sample: {compare: {by: property, holds: 'result.v.is_unique and result.v.max() < 9'}}
"""
REFERENCE = """
import numpy as np, pandas as pd
city, day, fields, seen = "Haifa", "2020-01-05", ["hour", "wind"], {("a", 1), ("b", 2)}
scores = {1: 1 / 3, (2, 3): [0.25, 0.5]}
counts = ranked = pd.Series({"Acre": 5, "Haifa": 3})
busiest = "Acre"
fit = np.array([1.0, 2.0]), 0.5
error, guesses, axis = 0.0317, [0, 1, 1, 0], np.array([2, 1]) / 5**0.5
sample = rows = pd.DataFrame({"v": [1, 2]})
pets, loadings = ["cat", "dog", "cat"], pd.Series(axis)
"""


def told(result):
    return " ".join(Catalogue("en").say(note) for note in result.feedback)


@pytest.fixture(scope="module")
def variables(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    spec = re.sub(r"(?m)^  \w+: \{", r"\g<0>prompt: $x$, ", SPEC)
    files = {"exercises/course.yaml": "seed: s", "exercises/ex.yaml": spec, "solutions/ex.py": REFERENCE}
    for name, text in files.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(text)
    return find_course(root)


@pytest.mark.parametrize(
    ("name", "answer", "feedback"),
    [
        ("city", "np.array(['Haifa'])[0]", ""),
        ("city", "'haifa'", "not the right value"),
        ("city", "'Eilat'", "Too far south"),
        ("city", "object()", "type `object`"),
        ("day", "'2020-02-04'", "not the right value"),
        ("fields", "pd.Index(['hour', 'wind'])", ""),
        ("fields", "('wind', 'hour')", "Item 1"),
        ("fields", "['hour']", "another number of items"),
        ("seen", "[('b', 2.0), ('a', 1)]", ""),
        ("seen", "{('b', 2), ('a', 3)}", "does not belong"),
        ("scores", "{(2, 3): np.array([0.25, 0.5]), np.int64(1): 0.333}", ""),
        ("scores", "{(2, 3): [0.25, 0.5], 1: 0.3}", "key `1`"),
        ("scores", "{1: 1 / 3}", "other keys"),
        ("counts", "pd.Series({'Haifa': 3.0, 'Acre': 5})", ""),
        ("counts", "{'Haifa': 3, 'Acre': 5}", ""),
        ("counts", "pd.Series({'Haifa': 5, 'Acre': 3})", "label `'Acre'`"),
        ("counts", "[5, 3]", "Expected a Series"),
        ("ranked", "pd.Series({'Haifa': 3, 'Acre': 5})", "wrong order"),
        ("fit", "[[1, 2], 0.5]", ""),
        ("fit", "[[1, 2], 5]", "Item 2"),
        ("error", "0.049", ""),
        ("error", "'1/25'", ""),
        ("error", "0.051", "condition"),
        ("guesses", "np.array([0, 1, 1, 1])", ""),
        ("guesses", "[0, 0, 0, 0]", "50.0%"),
        ("pets", "pd.Series(['cat', 'dog', 'dog'])", ""),
        ("pets", "np.array(['dog', 'dog', 'dog'])", "33.3%"),
        ("loadings", "pd.Series([-0.894, -0.447])", ""),
        ("rows", "pd.DataFrame({'v': [2, 1]})", ""),
        ("rows", "pd.DataFrame({'w': [2, 1]})", "is missing"),
        ("axis", "[-0.894, -0.447]", ""),
        ("axis", "[0.894, -0.447]", "sign"),
        ("sample", "pd.DataFrame({'v': [7, 3]}, index=[4, 9])", ""),
        ("sample", "pd.DataFrame({'v': [7, 7]})", "condition"),
        ("sample", "pd.DataFrame({'w': [7, 3]})", "`'v'` is missing"),
    ],
)
def test_a_variable(variables, sandbox, grade_source, name, answer, feedback):
    source = f"import numpy as np, pandas as pd\n{name} = {answer}"
    result = grade_source(variables.plan("ex", sandbox=sandbox), source, only=[name])[name]
    assert (result.score, feedback.replace("`", "") in told(result).replace("`", "")) == (
        not feedback,
        True,
    ), told(result)


def test_verify_accepts_such_variables(variables):
    ran = run_here("verify", "--no-mutants", cwd=variables.path)
    assert ran.exit_code == 0, ran.output


def test_the_example_in_the_docs(make_course, sandbox, grade_source):
    page = (ROOT / "docs/values.md").read_text("utf-8")
    right = """
import pandas as pd
counts = pd.Series({"Acre": 1})
def summary(rides): return rides.groupby("city").fare.agg(low="min", high="max")
"""
    plan = make_course(page.split("```")[1].removeprefix("yaml"), right).plan("ex", sandbox=sandbox)
    swapped = right.replace('low="min", high="max"', 'high="min", low="max"')
    assert "In the column 'low'" in told(grade_source(plan, swapped)["summary"]).replace("`", "")


def test_text_follows_from_a_table_with_a_known_mistake(make_course, sandbox, grade_source):
    spec = """
    title: T
    questions:
      counts: {mistakes: {swapped: {code: 'counts[::-1].set_axis(counts.index)', hint: Swapped.}}}
      busiest: {from: counts.idxmax()}
    """
    source = "import pandas as pd\ncounts = pd.Series({'Acre': 3, 'Haifa': 5})\nbusiest = 'Haifa'"
    results = grade_source(make_course(spec, REFERENCE).plan("ex", sandbox=sandbox), source)
    assert [result.score for result in results.values()] == [0, 1]


def test_a_pack_keeps_the_answers_and_checks_public_conditions(variables, sandbox, grade_source, tmp_path):
    write_pack(variables, ["ex"], tmp_path / "a.gradepack", sandbox)
    plan = find_course(tmp_path / "a.gradepack").plan("ex")
    keys = b"".join(bytes(question.key) for question in plan.questions)
    assert not [word for word in (b"Haifa", b"Acre", b"wind", b"Eilat", b"truth") if word in keys]
    results = grade_source(plan, REFERENCE + "error = 0.2")
    assert results.pop("error").status == "failed"
    assert {result.status for result in results.values()} == {"unchecked"}


def test_the_grader_itself_imports_neither_pandas_nor_torch(variables):
    program = (
        "import sys\nfrom grader.cli.group import grade\n"
        "try: grade(['ex', 'solutions/ex.py'])\n"
        "finally: print({'pandas', 'torch'} & set(sys.modules))"
    )
    ran = subprocess.run([sys.executable, "-c", program], cwd=variables.path, capture_output=True, text=True)
    assert "16/16" in ran.stdout.replace(" ", ""), ran
    assert ran.stdout.endswith("set()\n")


@pytest.mark.parametrize(
    ("written", "arrives"),
    [
        ("'(1, 2)'", "(1, 2)"),
        ("'[(1, 2), (3, 4)]'", "[(1, 2), (3, 4)]"),
        ("""'[("a", {1}), {(1, 2): []}]'""", "[('a', {1}), {(1, 2): []}]"),
        ("'{1: 0.5}'", "{1: 0.5}"),
        ("'()'", "()"),
        ("'{}'", "{}"),
        ("set()", "set()"),
        ("[]", "[]"),
        ("[[1], [1, 2]]", "[[1], [1, 2]]"),
        ("[ant, bee]", "['ant', 'bee']"),
        ("{a: 1, b: [true, 1/2]}", "{'a': 1, 'b': [True, 0.5]}"),
        ("""'""'""", "''"),
        ("[1, 1/2]", "array([1. , 0.5])"),
        ("'np.array([1], dtype=np.uint8)'", "array([1], dtype=uint8)"),
        ("""'pd.Series({"a": 1})'""", "a    1\ndtype: int64"),
    ],
)
def test_an_input_arrives_as_it_was_written(make_course, sandbox, grade_source, written, arrives):
    spec = f"title: T\nquestions:\n  f: {{function: f(x), cases: [{{x: {written}}}]}}"
    plan = make_course(spec, f"def f(x): return {arrives!r}").plan("ex", sandbox=sandbox)
    assert grade_source(plan, "def f(x): return repr(x)")["f"].status == "passed"


def test_feedback_shows_what_the_reference_returned(make_course, sandbox, grade_source):
    spec = "title: T\nquestions:\n  f: {function: f(x), cases: [{x: '(1, 2)'}]}"
    plan = make_course(spec, "def f(x): return [('a', sum(x)), x, list(x)]").plan("ex", sandbox=sandbox)
    blocks = grade_source(plan, "def f(x): return {1}")["f"].feedback[-1].blocks
    assert [block.text for block in blocks] == ["f((1, 2))", "{1}", "[('a', 3), (1, 2), [1, 2]]"]


@pytest.mark.parametrize(
    ("expect", "answer", "score"),
    [
        ("2^-50", "'1/2^50'", 1),
        ("2^-50", "8.88e-16", 1),
        ("2^-50", "0", 0),
        ("2^-50", "1e-15", 0),
        ("sin(pi)", "0", 1),
    ],
)
def test_a_tiny_value_is_not_zero(make_course, sandbox, grade_source, expect, answer, score):
    plan = make_course(f"title: T\nquestions: {{p: {{expect: {expect}}}}}").plan("ex", sandbox=sandbox)
    assert grade_source(plan, f"p = {answer}")["p"].score == score


def test_a_computed_value_that_may_be_a_rounding_error_is_asked_about(make_course, sandbox):
    with pytest.raises(InputError, match="may be a rounding error"):
        make_course("title: T\nquestions: {p: {from: 0.5**50}}").plan("ex", sandbox=sandbox)


def test_a_function_whose_results_would_all_pass_for_zero_is_refused(make_course, sandbox):
    spec = "title: T\nquestions: {p: {function: p(x), inputs: {x: 20..30}}}"
    with pytest.raises(InputError, match="too close to 0"):
        make_course(spec, "import math\ndef p(x):\n    return 1 / math.factorial(x)").plan(
            "ex", sandbox=sandbox
        )


@pytest.mark.parametrize(
    ("inputs", "reference", "scores"),
    [
        (
            "inputs: {x: -3.0..3.0}, cases: [{x: 34.5}, {x: 500.0}]",
            "1 / (1 + np.exp(x))",
            {"1 - 1 / (1 + np.exp(-x))": 1, "(x < 30) / (1 + np.exp(x))": 0},
        ),
        ("inputs: {x: 1..9}, cases: [{x: 49}]", "0.5**x", {"1 / 2**x": 1, "round(0.5**x, 12)": 0}),
        ("inputs: {x: vector(3)}", "1e-40 * (x @ x)", {"sum(x**2) / 1e40": 1, "0": 0, "2e-40 * (x @ x)": 0}),
        # The reference's result is a rounding error here, so 0 is right.
        ("inputs: {x: 0.1..0.9}, cases: [{x: 9.0}]", "np.sin(np.pi * x)", {"np.sin(np.pi * (x % 1))": 1}),
        (
            "inputs: {x: 1..89}, cases: [{x: 90}]",
            "99.5 * np.cos(np.radians(x))",
            {"99.5 * np.sin(np.radians(90 - x))": 1},
        ),
    ],
)
def test_a_tiny_result_is_told_from_a_rounding_error(
    make_course, sandbox, grade_source, inputs, reference, scores
):
    source = "import numpy as np\ndef p(x):\n    return {}".format
    course = make_course(f"title: T\nquestions: {{p: {{function: p(x), {inputs}}}}}", source(reference))
    plan = course.plan("ex", sandbox=sandbox)
    assert {body: grade_source(plan, source(body))["p"].score for body in scores} == scores
