"""The comparers, on the very examples of docs/comparers.md."""

import math
import re
import textwrap
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from grader.compare.comparers.statistical.judge import is_plausible
from grader.course import CourseFolder, find_course
from grader.course.pack import write_pack
from grader.kinds.function.key import Key
from grader.records.theme import Theme
from grader.records.values import Opaque, decode, encode
from grader.render.words.messages import Catalogue
from grader.spec.faults import SpecError

PAGE = (Path(__file__).parents[2] / "docs" / "comparers.md").read_text(encoding="utf-8")
OWN = re.search(r"```python\n(.*?)```", PAGE, re.S)[1] + "\n\ndef for_another_exercise():\n    return 31337\n"
MORE = """\
pair:
  function: pair(X)
  inputs: {X: 'matrix(4, 3)'}
  compare: {by: sign, each: column, parts: 1}
groups:
  function: groups(x)
  inputs: {x: vector(5)}
  compare: order
split:
  function: split(X)
  inputs: {X: 'rng.integers(0, 3, (3, 4))'}
  compare: {by: any_of, results: 'np.argwhere(X == X.max())'}
peak:
  function: peak(c)
  inputs: {c: number()}
  compare: {by: objective, result: t, maximise: 1 - (t - c) ** 2}
"""
SPEC = "title: T\nquestions:\n" + textwrap.indent(
    "".join(re.findall(r"```yaml\n(.*?)```", PAGE, re.S)) + MORE, "  "
)
REFERENCE = """
import itertools
import numpy as np
def components(X, k): return np.linalg.svd(X - X.mean(0))[2][:k]
def positives(x): return np.flatnonzero(x > 0)
def majority(votes): return np.array([np.bincount(row).argmax() for row in votes])
def lowest(errors): return errors.argmin()
def classify(X, y, T): return np.argmin([((T - X[y == c].mean(0)) ** 2).sum(1) for c in (0, 1)], axis=0)
def folds(N, K): return np.array_split(np.arange(N), K)
def separate(X, y):
    A, found = np.column_stack([X, np.ones(len(y))]) * y[:, None], []
    for rows in (A[list(s)] for n in (2, 3) for s in itertools.combinations(range(len(y)), n)):
        system = np.block([[np.diag([1, 1, 0]), rows.T], [rows, np.zeros((len(rows),) * 2)]])
        v = np.linalg.lstsq(system, np.r_[0, 0, 0, np.ones(len(rows))])[0][:3]
        found += [v] if (A @ v >= 1 - 1e-9).all() else []
    best = min(found, key=lambda v: v[:2] @ v[:2])
    return best[:2], best[2]
def resample(N): return np.random.randint(N, size=N)
def direction(x): return x
def pair(X): return X, X.sum()
def groups(x): return [x[:2], x[2:]]
def split(X): return np.unravel_index(X.argmax(), X.shape)
def peak(c): return c
"""
SOLVER = """from scipy.optimize import minimize
margins = {"type": "ineq", "fun": lambda v: y * (X @ v[:2] + v[2]) - 1}
fit = minimize(lambda v: v[:2] @ v[:2], np.zeros(3), constraints=margins)
return list(fit.x[:2]), fit.x[2]"""


def write_course(root, settings, spec=SPEC):
    files = {"course.yaml": settings, "ex.yaml": spec, "comparers.py": OWN, "../solutions/ex.py": REFERENCE}
    for folder in ("exercises", "solutions"):
        (root / folder).mkdir()
    for name, text in files.items():
        (root / "exercises" / name).write_text(text, encoding="utf-8")
    return CourseFolder(root)


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    return write_course(tmp_path_factory.mktemp("private"), "seed: tests")


@pytest.fixture(scope="module")
def plan(private, sandbox):
    return private.plan("ex", sandbox=sandbox)


@pytest.fixture(scope="module")
def answer(grade_source):
    def run(plan, name, body):
        signature = next(question.signature for question in plan.questions if question.id == name)
        source = f"{REFERENCE}\nright = {name}\ndef {signature}:\n{textwrap.indent(body, '    ')}\n"
        return grade_source(plan, source, only=[name])[name]

    return run


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("components", "return np.linalg.eigh(np.cov(X.T))[1].T[::-1][:k]"),
        ("components", "return right(X, k) * np.array([[-1], [1]])[:k]"),
        ("pair", "return X * [1, -1, 1], X.sum()"),
        ("positives", "return {i for i, v in enumerate(x) if v > 0}"),
        ("positives", "return right(x)[::-1]"),
        ("groups", "return list(x[2:]), list(x[:2])"),
        ("majority", "return [max(row[::-1], key=list(row).count) for row in votes]"),
        ("lowest", "return len(errors) - 1 - errors[::-1].argmin()"),
        ("split", "return tuple(np.argwhere(X == X.max())[-1])"),
        ("classify", "return y[np.argsort(((T[:, None] - X) ** 2).sum(2))[:, :7]].mean(1) > 0.5"),
        ("folds", "return [list(range(k, N, K)) for k in range(K)][::-1]"),
        ("separate", SOLVER),
        ("separate", "w, b = right(X, y)\nreturn 1.004 * w[:, None], np.array([1.004 * b])"),
        ("peak", "return c + 0.03"),
        ("resample", "import random\nreturn random.choices(range(N), k=N)"),
        ("resample", "return np.sort(np.random.default_rng().integers(0, N, N))"),
        ("direction", "return list(7 * x)"),
    ],
)
def test_another_right_method_passes(plan, answer, name, body):
    assert answer(plan, name, body).status == "passed"


@pytest.mark.parametrize(
    ("name", "body", "key", "hint"),
    [
        ("components", "return np.linalg.svd(X)[2][:k]", "up_to_sign.row", ""),
        ("components", "return right(X, k) * np.r_[-1, np.ones(X.shape[1] - 1)]", "up_to_sign.row", ""),
        ("pair", "return X, -X.sum()", "negated", ""),
        ("pair", "return X * np.array([[1], [-1], [1], [1]]), X.sum()", "wrong.part", ""),
        ("positives", "return np.repeat(right(x)[:1], len(right(x)))", "up_to_order.item", ""),
        ("groups", "return x[:2], x[:2]", "up_to_order.item", ""),
        ("majority", "return votes[:, 0]", "no_tie_break.entry", ""),
        ("lowest", "return errors.argmax()", "no_tie_break", ""),
        ("split", "return X.argmax()", "shape.wrong", ""),
        ("classify", "return T[:, 0] > 0", "accuracy", ""),
        (
            "folds",
            "return [range(k * (N // K), (k + 1) * (N // K)) for k in range(K)]",
            "form.unreadable",
            "",
        ),
        ("folds", "return [fold * 2 for fold in right(N, K)]", "condition", "exactly one fold"),
        ("folds", "return [range(len(fold)) for fold in right(N, K)]", "condition", "exactly one fold"),
        ("folds", "return [[k] for k in range(K - 1)] + [range(K - 1, N)]", "condition", ""),
        ("folds", "return N", "shape.list", ""),
        ("folds", "return [np.zeros(10**5)] * N", "error.too_large", ""),
        ("separate", "w, b = right(X, y)\nreturn w, b + 0.1 * X[0, 0] + 1", "condition", "inside the margin"),
        ("separate", "return np.array([9, 9 + abs(X[0, 0]) / 9]), 0", "not_optimal.minimise", ""),
        ("separate", "return right(X, y)[0]", "shape.wrong", ""),
        ("separate", "return right(X, y)[0] * np.nan, 0", "not_finite", ""),
        ("separate", "return '__import__(\"os\")', 0", "type", ""),
        ("peak", "return c + 0.04 + abs(c) / 100", "not_optimal.near", ""),
        ("resample", "return np.random.permutation(N)", "not_random", "with replacement"),
        ("resample", "return np.random.randint(N - 1, size=N)", "not_random", "with replacement"),
        ("resample", "return np.random.default_rng(0).integers(0, N, N)", "not_random", "with replacement"),
        ("resample", "return np.random.randint(N + 1, size=N)", "condition", ""),
        ("direction", "return -x * abs(x[0])", "wrong", "wrong way"),
        ("direction", "return x + x[::-1] / 2", "wrong", ""),
    ],
)
def test_a_wrong_result_is_told_why(plan, answer, name, body, key, hint):
    result = answer(plan, name, body)
    note = result.feedback[0]
    assert (result.status, result.score, note.key) == ("failed", 0, key)
    assert hint in Catalogue("en", Theme()).say(note)
    assert key in Catalogue("he", Theme())


VALUES = st.recursive(
    st.none()
    | st.integers(-(2**63), 2**63 - 1)
    | st.floats()
    | st.text(max_size=5)
    | st.builds(Opaque, st.just("T"))
    | arrays(st.sampled_from([float, int, bool, complex]), array_shapes(min_dims=0, min_side=0, max_side=3)),
    lambda items: st.lists(items, max_size=4) | st.dictionaries(st.text(max_size=2), items, max_size=2),
    max_leaves=8,
)


@given(VALUES)
def test_no_value_makes_a_comparer_raise(plan, referee, value):
    for question in plan.questions:
        key = decode(question.key, Key)
        note = key.first_fault([value], key.cases[:1], referee)
        assert note is None or note.key in Catalogue("en", Theme())


@pytest.mark.parametrize(("repeats", "p"), [(20, 0.5), (400, 0.5), (400, 0.02), (1000, 0.63)])
@pytest.mark.parametrize("chance", [1e-3, 1e-9])
def test_the_exact_chance_of_a_false_failure_is_within_the_bound(repeats, p, chance):
    refused = [k for k in range(repeats + 1) if not is_plausible(np.arange(repeats) < k, np.array(p), chance)]
    assert sum(math.comb(repeats, k) * p**k * (1 - p) ** (repeats - k) for k in refused) <= chance
    assert refused or repeats == 20


def test_neither_labels_nor_tie_breaks_reach_the_child(plan):
    keys = {question.id: decode(question.key, Key) for question in plan.questions}
    for name, sent in (("classify", {"X", "y", "T"}), ("majority", {"votes"})):
        assert all(case.probe(keys[name].call).inputs.keys() == sent for case in keys[name].cases)


def test_a_private_pack_holds_no_python_and_leaves_other_results_open(private, sandbox, answer):
    public = private.plan("ex", sandbox=sandbox, public=True)
    assert not re.findall(rb"w @ w|bincount|concatenate|cosine|1 / N", encode(public))
    assert answer(public, "folds", "return right(N, K)").status == "passed"
    assert answer(public, "folds", "return right(N, K)[::-1]").status == "unchecked"
    assert answer(public, "folds", "return N").status == "failed"


def test_own_comparers_travel_in_a_pack_without_the_rest_of_their_file(tmp_path, sandbox, answer):
    spec = "title: T\nquestions: {direction: {function: direction(x), inputs: {x: vector(3)}, compare: %s}}"
    course = write_course(tmp_path, "seed: tests", spec % "{by: parallel, public: true}")
    write_pack(course, ["ex"], tmp_path / "c.gradepack", sandbox)
    (tmp_path / "exercises" / "comparers.py").unlink()
    packed = find_course(tmp_path / "c.gradepack").plan("ex")
    assert b"31337" not in encode(packed)
    assert answer(packed, "direction", "return 2 * x").status == "passed"
    assert answer(packed, "direction", "return x[::-1]").status == "failed"


@pytest.mark.parametrize(
    ("compare", "message"),
    [
        ("paralel", "Did you mean `parallel`?"),
        ("{by: parallel, degree: 1}", "Did you mean `degrees`?"),
        ("{by: objective, minimize: result @ result}", "Did you mean `minimise`?"),
        ("objective", "either `minimise` or `maximise`"),
        ("property", "`holds` is missing"),
        ("{by: property, holds: result.sum()}", "neither true nor false"),
        ("{by: property, holds: direction(x) == result}", "but not the reference"),
        ("{by: property, holds: result > 9}", "the reference fails"),
        ("{by: property, holds: t = 1}", "must be an expression"),
        ("{by: any_of, results: '[-x]'}", "the reference fails"),
        ("{by: any_of, each: '[[1]]'}", "for each entry"),
        ("{by: accuracy, labels: x, within: 1%}", "would hand `x` to the student"),
        ("{by: accuracy, labels: truth, within: 1%}", "`truth` is not an input"),
        ("{by: sign, parts: 2}", "no item 2"),
    ],
)
def test_a_bad_comparison_is_a_fault_of_the_spec(tmp_path, sandbox, compare, message):
    question = "  direction:\n    function: direction(x)\n    inputs: {x: vector(3)}"
    spec = f"title: T\nquestions:\n{question}\n    compare: {compare}"
    with pytest.raises(SpecError, match=rf"ex\.yaml:6: .*{re.escape(message)}"):
        write_course(tmp_path, "seed: tests", spec).plan("ex", sandbox=sandbox)
