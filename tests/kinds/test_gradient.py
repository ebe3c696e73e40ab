import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.course import CourseFolder
from grader.engine.tasks import task_for
from grader.kinds.gradient.judge import is_within
from grader.spec.faults import SpecError

HEAD = """
title: Gradients
symbols: {X: 'matrix(N, d)', y: vector(N), theta: vector(d), lam: positive}
questions:
"""
SPEC = f"""{HEAD}
  cubic:
    function: cubic(X, y, theta)
    gradient: {{of: 'sum_i abs(x_i^T theta - y_i)^3 / N', wrt: theta}}
  lasso:
    function: lasso(X, y, theta, lam)
    gradient: {{of: '1/N ‖X theta - y‖^2 + lam ‖theta‖_1', wrt: theta}}
    cases: [{{theta: [0, 1, 0], edge: true}}]
  hinge:
    function: hinge(X, y, theta)
    symbols: {{y: 'vector(N) in {{-1, 1}}'}}
    gradient: {{of: 'sum_i max(0, 1 - y_i x_i^T theta)', wrt: theta}}
    cases: [{{X: [[1, 2], [-1, 0.5], [2, 2]], y: [1, -1, -1], theta: [1, 0]}}]
  layer:
    function: layer(W, v)
    symbols: {{W: 'matrix(m, k)', v: vector(k)}}
    gradient: {{of: 'sum(relu(W v))', wrt: W}}
  scalar:
    function: scalar(p)
    symbols: {{p: 0..1}}
    gradient: {{of: '-p log(p)', wrt: p}}
"""
SIGNATURES = {"cubic": "X, y, theta", "lasso": "X, y, theta, lam", "hinge": "X, y, theta"}
SIGNATURES |= {"layer": "W, v", "scalar": "p"}
CUBIC, SQUARES = "X.T @ (r * abs(r))", "2 / N * X.T @ r"


@pytest.fixture(scope="module")
def plans(tmp_path_factory, sandbox):
    """The course's plan and its pack's. There is no reference solution."""
    folder = tmp_path_factory.mktemp("course") / "exercises"
    folder.mkdir()
    (folder / "course.yaml").write_text("seed: only for tests")
    (folder / "ex.yaml").write_text(SPEC, encoding="utf-8")
    return [
        CourseFolder(folder.parent).plan("ex", sandbox=sandbox, public=public) for public in (False, True)
    ]


@pytest.fixture
def answer(plans, grade_source):
    def run(name, result, plan=plans[0]):
        opening = "r, N = X @ theta - y, len(y)" if "X" in SIGNATURES[name] else ""
        source = f"import numpy as np\ndef {name}({SIGNATURES[name]}):\n    {opening}\n    return {result}"
        return grade_source(plan, source, only=[name])[name]

    return run


def keys(result):
    return [note.key for note in result.feedback if note.code not in ("case", "computes")]


@pytest.mark.parametrize(
    ("name", "result"),
    [
        ("cubic", f"3 / N * {CUBIC}"),
        ("cubic", "(3 / N * X.T @ (r**2 * np.sign(r)))[:, None]"),
        ("lasso", f"{SQUARES} + lam * np.sign(theta)"),
        ("lasso", f"{SQUARES} + lam * np.where(theta >= 0, 1, -1)"),
        ("hinge", "-X.T @ (y * (y * (X @ theta) < 1))"),
        ("hinge", "-X.T @ (y * (y * (X @ theta) <= 1))"),
        ("layer", "np.outer(W @ v > 0, v)"),
        ("scalar", "-np.log(p) - 1"),
    ],
)
def test_a_right_gradient_is_proved_whichever_side_of_a_kink_it_takes(answer, name, result):
    judged = answer(name, result)
    assert (judged.status, [note.code for note in judged.feedback]) == ("passed", ["proved"])


@pytest.mark.parametrize(
    ("name", "result", "expected"),
    [
        ("cubic", f"{CUBIC} / N", ["scaled.gradient"]),
        ("cubic", f"3 * {CUBIC}", ["scaled.formula_times_size"]),
        ("cubic", CUBIC, ["scaled.gradient_sum"]),
        ("cubic", f"-3 / N * {CUBIC}", ["negated.gradient"]),
        ("cubic", "3 / N * X.T @ r**2", ["lost_sign.gradient"]),
        ("cubic", "3 * X.T @ r**2", ["lost_sign.gradient", "scaled.formula_times_size"]),
        ("cubic", "3 / N * X.T @ r", ["wrong"]),
        ("lasso", SQUARES, ["lost_term.formula"]),
        ("lasso", f"{SQUARES} + lam", ["lost_sign.gradient"]),
        ("lasso", f"{SQUARES} + np.sign(theta)", ["scaled.formula_over"]),
        ("lasso", f"{SQUARES} - lam * np.sign(theta)", ["negated.formula_term"]),
        ("layer", "-np.outer(W @ v > 0, v)", ["negated.gradient"]),
    ],
)
def test_the_cause_and_the_component_are_named_also_from_a_secret_pack(answer, plans, name, result, expected):
    for plan in plans:
        judged = answer(name, result, plan)
        assert (judged.score, keys(judged)) == (0, [*expected, "component.slope"])


def test_a_slip_in_one_component_is_placed_there(answer):
    judged = answer("cubic", f"3 / N * {CUBIC} * np.where(np.arange(len(theta)) == 1, 0.5, 1)")
    assert [note.params for note in judged.feedback[:2]] == [{"component": "2"}, {"factor": "1/2"}]


@pytest.mark.parametrize(
    ("at_zero", "status", "expected"),
    [
        ("0.3", "passed", []),
        ("1.01", "partial", ["wrong.subgradient"]),
        ("np.nan", "partial", ["not_finite"]),
    ],
)
def test_at_a_kink_only_a_subgradient_passes(answer, at_zero, status, expected):
    judged = answer("lasso", f"{SQUARES} + lam * np.where(theta == 0, {at_zero}, np.sign(theta))")
    assert (judged.status, keys(judged)) == (status, expected)


def test_drawn_cases_have_unequal_sizes_and_residuals_of_both_signs(plans):
    inputs = [case.inputs for case in task_for(plans[0].questions[0]).key.cases]
    assert len({case["X"].shape for case in inputs}) > 3
    for case in inputs:
        residuals = case["X"] @ case["theta"] - case["y"]
        assert case["N"] != case["d"] and residuals.min() < 0 < residuals.max() and min(abs(residuals)) > 0.01


def test_a_secret_pack_holds_no_formula(plans):
    private, public = (b"".join(bytes(question.key) for question in plan.questions) for plan in plans)
    for word in (b"sign", b"mul", b"log"):
        assert word in private.replace(b"unsigned", b"") and word not in public.replace(b"unsigned", b"")


@given(st.integers(0, 999), st.integers(1, 6))
def test_the_subgradients_are_the_combinations_of_the_leeway(seed, kinks):
    rng = np.random.default_rng(seed)
    leeway, direction = rng.normal(size=(kinks, 3)), rng.normal(size=3)
    corner = np.sign(leeway @ direction) @ leeway
    assert is_within(rng.uniform(-1, 1, kinks) @ leeway, leeway, 1e-6) and is_within(corner, leeway, 1e-6)
    assert not is_within(1.1 * corner, leeway, 1e-6)


@pytest.mark.parametrize(
    ("question", "problem"),
    [
        ("function: 'f(theta)', gradient: {of: 'lam theta^T theta', wrt: theta}", "depends on `lam`"),
        ("function: 'f(X, theta)', gradient: {of: 'X theta', wrt: theta}", "one number"),
        ("function: 'f(theta)', gradient: {of: 'theta^T theta', wrt: thta}", "`thta` is not among"),
        (
            "function: 'f(theta)', gradient: {of: 'sum(log(theta))', wrt: theta}, inputs: {theta: [0, 1]}",
            "no gradient",
        ),
        ("function: 'f(theta)', gradient: {of: 'theta^T theta', wrt: theta}, cases: [{theta: 3}]", "shape"),
    ],
)
def test_a_faulty_question_is_explained(make_course, sandbox, question, problem):
    with pytest.raises(SpecError, match=problem):
        make_course(f"{HEAD}  f: {{{question}}}").plan("ex", sandbox=sandbox)


@pytest.mark.parametrize(
    ("symbols", "loss", "call", "result"),
    [
        (
            "{X: 'matrix(N, d)', Y: 'matrix(N, K) one-hot', W: 'matrix(K, d)'}",
            "-sum(Y ⊙ log(softmax(X W^T)))",
            "f(X, Y, W)",
            "(np.exp(X @ W.T) / np.exp(X @ W.T).sum(1, keepdims=True) - Y).T @ X",
        ),
        ("{W: vector(N)}", "sum_{i<j} W_i W_j", "f(W)", "W.sum() - W"),
    ],
)
def test_losses_with_labels_and_conditions(make_course, sandbox, grade_source, symbols, loss, call, result):
    spec = f"title: T\nsymbols: {symbols}\nquestions:\n  f: {{function: '{call}', gradient: {{of: '{loss}', wrt: W}}}}"
    plan = make_course(spec).plan("ex", sandbox=sandbox)
    sources = (f"import numpy as np\ndef {call}:\n    return {factor} * ({result})" for factor in (1, 1.01))
    assert [grade_source(plan, source)["f"].score for source in sources] == [1, 0]
