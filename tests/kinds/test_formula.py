import subprocess
import sys

import pytest

from grader.records.values import encode
from grader.render.words.messages import Catalogue
from grader.support.errors import InputError

SPEC = """
title: Formulas
symbols: {X: 'matrix(N, d)', y: vector(N), theta: vector(d)}
questions:
  objective: {formula: 'argmin_theta 1/N sum_i |x_i^T theta - y_i|^3'}
  gradient: {gradient: {of: objective, wrt: theta}}
  update:
    formula: theta - eta gradient
    symbols: {eta: positive}
    mistakes:
      bare_x: {answer: 'theta - eta sum_i x y_i', hint: Index the sample.}
      halved: {answer: 'theta - eta/N X^T((X theta - y)|X theta - y|)', hint: A hint., credit: 0.5}
  lasso:
    gradient: {of: '1/N ‖X theta - y‖^2 + lam ‖theta‖_1', wrt: theta}
    symbols: {lam: positive}
  theta_star: {formula: (X^T X)^-1 X^T y}
  pair: {formula: '[y_1, theta_1]'}
"""
R = "(X theta - y)"
SIGNED = f"X^T({R}|{R}|)"


@pytest.fixture
def plan(make_course, sandbox):
    return make_course(SPEC).plan("ex", sandbox=sandbox)


def keys(result):
    return [note.key for note in result.feedback]


def answers(**formulas):
    return "\n".join(f"{name} = {text!r}" for name, text in formulas.items())


CASES = [
    ("objective", "mean(abs(X @ theta - y)**3)", 1, ["proved.formula_in_sizes"]),
    ("objective", f"argmin_θ ‖{R}‖_3^3 / N", 1, ["proved.formula_in_sizes"]),
    ("objective", f"argmin ‖{R}‖_3^3", 1, ["agreed.argmin"]),
    ("objective", f"argmin ‖{R}‖_3^3 + 1e-8 ‖θ‖", 0, ["scaled.formula_times_size"]),
    ("objective", f"argmin -‖{R}‖_3^3 / N", 0, ["negated.formula_whole"]),
    ("objective", f"argmin_y ‖{R}‖_3^3 / N", 0, ["wrong.argmin"]),
    ("objective", f"‖{R}‖_3^3", 0, ["scaled.formula_times_size"]),
    ("objective", f"mean({R}^3)", 0, ["lost_sign.formula"]),
    ("objective", f"|{R}|^3", 0, ["shape.formula_with_bars"]),
    ("gradient", f"3/N {SIGNED}", 1, ["proved.formula_in_sizes"]),
    ("gradient", f"3/N X^T({R}²·sign{R}) = 0", 1, ["proved.formula_in_sizes"]),
    ("gradient", "3/N sum_i X_ij (x_i^Tθ - y_i) |x_i^Tθ - y_i|", 1, ["proved.formula_in_sizes"]),
    ("gradient", f"3/N X^T {R}²", 0, ["lost_sign.formula"]),
    ("gradient", f"3 X^T {R}²", 0, ["lost_sign.formula", "scaled.formula_times_size"]),
    ("gradient", f"1/N {SIGNED}", 0, ["scaled.formula_gradient"]),
    ("gradient", f"3.0001/N {SIGNED}", 0, ["scaled.formula_gradient"]),
    ("gradient", f"3 {SIGNED}", 0, ["scaled.formula_times_size"]),
    ("gradient", f"3/N^2 {SIGNED}", 0, ["scaled.formula_over_size"]),
    ("gradient", f"-3/N {SIGNED}", 0, ["negated.formula_gradient"]),
    ("gradient", f"3/5 {SIGNED}", 0, ["scaled.formula_times_size_and_factor"]),
    ("gradient", f"3/N X^T {R}", 0, ["wrong.formula"]),
    ("gradient", f"3/N X^T sign{R}", 0, ["wrong.formula"]),
    ("theta_star", "(X^T X)^-1 X^T y = theta", 1, ["proved.formula"]),
    ("gradient", "X^T y", 0, ["depends.missing"]),
    ("gradient", f"∇ mean(|{R}|^3)", 0, ["unevaluated"]),
    ("gradient", f"3/N X({R}|{R}|)", 0, ["formula.unfit_product"]),
    ("gradient", "objective", 0, ["formula.unknown_name"]),
    ("gradient", ["a"], 0, ["not_a_formula"]),
    ("gradient", 0, 0, ["shape.formula"]),
    ("update", f"θ ← θ − 3η/N {SIGNED}", 1, ["proved.formula_in_sizes"]),
    ("update", f"θ + 3η/N {SIGNED}", 0, ["negated.formula_step"]),
    ("update", f"θ − 3/N {SIGNED}", 0, ["scaled.formula_over"]),
    ("update", f"θ − 3η/N X^T {R}^2", 0, ["lost_sign.formula"]),
    ("update", f"θ − η/N {SIGNED}", 0.5, ["scaled.formula_step", "known_mistake"]),
    ("update", f"−3η/N {SIGNED}", 0, ["lost_term.formula"]),
    ("update", "θ − η/N sum_i 3x (x_i^Tθ - y_i)^2", 0, ["formula.bare_row", "known_mistake"]),
    ("lasso", f"2/N X^T{R} + λ sign(θ)", 1, ["proved.formula_in_sizes"]),
    ("lasso", f"2/N X^T{R} + λ θ/|θ|", 1, ["proved.formula_in_sizes"]),
    ("lasso", f"2/N X^T{R}", 0, ["lost_term.formula"]),
    ("lasso", f"2/N X^T{R} - λ sign(θ)", 0, ["negated.formula_term"]),
    ("lasso", f"2/N X^T{R} + λ", 0, ["lost_sign.formula"]),
    ("theta_star", "(XᵀX)⁻¹Xᵀy", 1, ["proved.formula"]),
    ("theta_star", "(XᵀX)⁻¹Xy", 0, ["formula.unfit_product"]),
    ("theta_star", "X^T (X X^T)^-1 y", 0, ["formula.undefined"]),
    ("theta_star", "(XᵀX)⁻¹Xᵀ(y - Xθ)", 0, ["depends.surplus"]),
    ("theta_star", "sum_{k=1}^{N^5} X^T y", 0, ["formula.too_large"]),
    ("pair", "[y_1, 2 theta_1]", 0, ["component.formula"]),
]


def test_verdicts_and_causes(plan, grade_source):
    found = []
    for name, text, _, _ in CASES:
        result = grade_source(plan, answers(**{name: text}), only=[name])[name]
        found.append((name, text, result.score, keys(result)))
        for language in ("en", "he"):
            assert all(Catalogue(language).say(note) for note in result.feedback)
    assert found == CASES


def test_feedback_shows_how_the_formula_was_read_and_never_the_right_one(plan, grade_source):
    (note,) = grade_source(plan, answers(theta_star="2*inv(X.T@X)@X.T@y"))["theta_star"].feedback
    assert ([block.text for block in note.blocks], note.params) == (["2·(XᵀX)⁻¹Xᵀy"], {})


@pytest.mark.parametrize(
    ("name", "text", "mistake"),
    [
        ("gradient", "X.T @ (X @ theta - y) / len(y)", "no_two"),
        ("gradient", "2(Xθ - y)/N", "no_inner_derivative"),
        ("theta_star", r"\theta^*=(X^{\top}X)^{-1}X\boldsymbol{y}", "no_transpose"),
        ("theta_star", "X.T @ inv(X @ X.T) @ y", "wrong_gram"),
    ],
)
def test_a_known_mistake_is_recognised_in_another_spelling(grade_source, name, text, mistake):
    assert grade_source("ex2_1", answers(**{name: text}))[name].feedback[-1].params == {"mistake": mistake}


@pytest.mark.parametrize(("prove", "code"), [(False, "agreed"), (True, "proved")])
def test_a_proof_by_sympy_on_request(make_course, sandbox, grade_source, prove, code):
    plan = make_course("title: T\nquestions: {f: {formula: sin(2x)}}").plan("ex", sandbox=sandbox)
    assert grade_source(plan, answers(f="2 sin(x) cos(x)"), prove=prove)["f"].feedback[0].code == code


def test_a_proof_names_its_sizes(plan, grade_source):
    (note,) = grade_source(plan, answers(gradient=f"3/N {SIGNED}"))["gradient"].feedback
    assert (note.key, note.params) == ("proved.formula_in_sizes", {"sizes": "N=3, d=2"})


@pytest.mark.parametrize(
    ("gradient", "update", "follows"),
    [
        (f"3/N X^T {R}^2", f"θ - 3η/N X^T {R}^2", True),
        (f"3/N X^T {R}^2", f"θ + 3η/N X^T {R}^2", False),
        ("0 θ", "θ", False),
        ("θ + 0 X^T y", "θ - η θ", False),
        ("", f"θ - 3η/N X^T {R}^2", False),
    ],
)
def test_one_mistake_costs_once(plan, grade_source, gradient, update, follows):
    results = grade_source(plan, answers(gradient=gradient, update=update))
    assert results["gradient"].score == 0
    assert (results["update"].score, keys(results["update"]) == ["follow_through"]) == (follows, follows)


def test_a_mistake_carries_through_two_questions(plan, grade_source):
    source = answers(objective=f"‖{R}‖_3^3", gradient=f"3 {SIGNED}", update=f"θ - 3η {SIGNED}")
    assert [result.score for result in grade_source(plan, source).values()][:3] == [0, 1, 1]


def test_the_starter_is_unanswered(plan, grade_source):
    results = grade_source(plan, "\n".join(question.starter for question in plan.questions))
    assert {result.status for result in results.values()} == {"missing"}


def test_a_public_plan_holds_no_key_and_checks_the_form(make_course, sandbox, grade_source):
    plan = make_course(SPEC).plan("ex", sandbox=sandbox, public=True)
    assert not any(word in encode(plan) for word in (b"matmul", b"A hint", b"abs"))
    results = grade_source(plan, answers(gradient="theta", theta_star="y", objective="2 +"))
    assert [results[name].status for name in ("gradient", "theta_star", "objective")] == [
        "unchecked",
        "failed",
        "failed",
    ]


def test_scalar_questions_need_no_declarations_and_take_sympy_and_numbers(make_course, sandbox, grade_source):
    spec = "title: T\nquestions:\n  slope: {gradient: {of: x^2 sin(a x), wrt: x}}\n  half: {formula: 1/2}"
    source = (
        "import sympy\nx, a = sympy.symbols('x a')\nslope = (x**2 * sympy.sin(a * x)).diff(x)\nhalf = 0.5"
    )
    results = grade_source(make_course(spec).plan("ex", sandbox=sandbox), source)
    assert [result.status for result in results.values()] == ["passed", "passed"]


def test_a_relation_is_an_answer_in_a_course_and_in_a_public_plan(make_course, sandbox, grade_source):
    course = make_course(
        "title: T\nsymbols: {w: vector(d), x: vector(d), b: real}\nquestions:\n  side:\n    formula: w^T x + b > 0\n"
        "    mistakes: {no_bias: {answer: w^T x > 0, hint: Where is b?, credit: 0.5}}"
    )
    plan, public = (course.plan("ex", sandbox=sandbox, public=is_public) for is_public in (False, True))
    texts = ("-b < x·w", "0 < 2 w^T x", "w^T x + b < 0", "w^T x + b")
    assert [grade_source(plan, answers(side=text))["side"].score for text in texts] == [1, 0.5, 0, 0]
    statuses = [grade_source(public, answers(side=text))["side"].status for text in texts]
    assert statuses == ["unchecked"] * 3 + ["failed"]


def test_checking_a_formula_does_not_load_sympy():
    check = "import sys, grader.kinds.formula.judge, grader.kinds.derivation.judge; sys.exit('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("{formula: X y}", "formula: .*cannot be multiplied"),
        ("{formula: log(-y^T y)}", "no real value"),
        ("{gradient: {of: X theta, wrt: theta}}", "gradient.of: .*one number"),
        ("{gradient: {of: y^T y, wrt: teta}}", "Did you mean `theta`"),
        ("{gradient: {of: y^T y, wrt: theta}}", "does not depend on theta"),
        ("{formula: y, gradient: {of: y^T y, wrt: y}}", "either as `formula` or"),
        ("{formula: y, symbols: {a: vector}}", "not a declaration"),
        ("{formula: 2y, mistakes: {m: {answer: y+y, hint: H}}}", "mistakes.m: .*a right answer"),
        ("{formula: 2y, mistakes: {m: {answer: 2z, hint: H}}}", "mistakes.m: .*`z` is not part"),
    ],
)
def test_a_bad_spec_names_its_cause(make_course, sandbox, question, cause):
    with pytest.raises(InputError, match=cause):
        make_course(SPEC.split("  objective")[0] + f"  q: {question}").plan("ex", sandbox=sandbox)
