import re

import pytest

from grader.records.values import encode
from grader.render.words.messages import Catalogue
from grader.support.errors import InputError

START, GRADIENT = "∇(1/N ‖Xθ-y‖²) = 0", "2/N Xᵀ(Xθ-y) = 0"
NORMAL, RESULT = "XᵀXθ = Xᵀy", "θ = (XᵀX)⁻¹Xᵀy"

# The steps, what is said of them, and of which step.
LEAST_SQUARES = [
    ([START, GRADIENT, NORMAL, RESULT], "right", None),
    ([START, NORMAL, RESULT], "right", None),
    ([GRADIENT, NORMAL, "(XᵀX)⁻¹Xᵀy = theta_star"], "right", None),
    (["∇ = 0", "sum_i x_i x_i^T θ = sum_i x_i y_i", RESULT], "right", None),
    (["θ* = argmin_θ ‖Xθ-y‖²", r"\nabla_\theta\hat{R}(\theta) = 0", NORMAL, RESULT], "right", None),
    (["∇L(θ) = 2/N Xᵀ(Xθ-y)", "= 0", NORMAL, RESULT, "= pinv(X) y"], "right", None),
    (f"{START}\n\n{NORMAL}\n{RESULT}\n", "right", None),
    (f"{START} ⇔ {NORMAL} <=> {RESULT}", "right", None),
    *(([f"{label} = 0", NORMAL, RESULT], "right", None) for label in ("dR/dθ", "∂R/∂θ", "R'(θ)", "gradient")),
    (["0 = ∇R", f"-> {NORMAL}  # a remark", "(XᵀX)⁻¹XᵀX = I", "∴ (XᵀX)⁻¹Xᵀy = θ*"], "right", None),
    ([f"1. {START}", f"2. {NORMAL}", f"3. {RESULT}"], "right", None),
    (["θ* = argmin_θ R(θ)", "∇R = 0", NORMAL, RESULT], "right", None),
    ([START, "A = XᵀX, b = Xᵀy", "Aθ = b", "θ = A⁻¹b"], "right", None),
    ("\begin{aligned}\nabla R &= 0 \\ X'X\theta &= X'y \\ \theta &= X^+ y\\end{aligned}", "right", None),
    ([START, f"(2) {NORMAL}", RESULT], "bad_step", 2),
    ([START, "A = XᵀX", "b = 2Xᵀy", "Aθ = b", RESULT], "bad_step", 4),
    ([START, NORMAL, "θ = argmin_θ θᵀθ", RESULT], "bad_step", 3),
    ([START, RESULT, NORMAL, RESULT], "jump", None),
    ([START, "XᵀXθ = XᵀX(XᵀX)⁻¹Xᵀy", RESULT], "jump", None),
    ([RESULT], "jump", None),
    ([START, RESULT], "jump", None),
    ([START, START, RESULT, RESULT], "jump", None),
    ([START, "0 = 0", "XᵀXθ = XᵀXθ", RESULT], "jump", None),
    ([START, "∇(‖Xθ-y‖²) = 0", RESULT], "jump", None),
    ([START, "2θ - 2(XᵀX)⁻¹Xᵀy = 0", RESULT], "jump", None),
    ([NORMAL, "2XᵀXθ = 2Xᵀy", RESULT], "start", 1),
    ([START, GRADIENT, NORMAL], "unsolved", None),
    ([START, NORMAL, "θ = θ + XᵀXθ - Xᵀy"], "unsolved", None),
    (["Xθ = y", NORMAL, RESULT], "bad_first_step", 1),
    ([START, GRADIENT, "XᵀXθ = -Xᵀy", NORMAL, RESULT], "bad_step", 3),
    ([START, "XᵀXθ = 2Xᵀy", "θ = ("], "bad_step", 2),
    ([START, NORMAL, "θ = 1.001(XᵀX)⁻¹Xᵀy"], "bad_step", 3),
    ([START, "θᵀXᵀXθ = θᵀXᵀy", NORMAL, RESULT], "bad_step", 3),  # one equation says less than d
    (["∇R = 1/N Xᵀ(Xθ-y) = 0", NORMAL, RESULT], "bad_gradient", 1),
    ([START, NORMAL, "θ = (XᵀX)⁻¹Xy"], "unreadable", 3),
    ([START, "XᵀXθ = y", RESULT], "unreadable", 2),
    ([START, "XᵀXθ - Xᵀy", RESULT], "no_equation", 2),
    ([START, *[NORMAL] * 1000, RESULT], "too_long", None),
    ([START, "∇‖∇‖∇‖∇‖θ‖‖‖‖ = 0"], "too_large", None),
    (["", " "], "empty", None),
]

SPEC = """
title: Derivations
questions:
  solved:
    derivation: {from: 2(x + a) = 6, to: x = 3 - a}
  large:
    derivation: {from: 2(x + 5000000 a) = 60000000, to: x = 30000000 - 5000000 a}
  root:
    symbols: {x: positive, a: positive}
    derivation: {from: x^2 + 1 = a + 1, to: x = sqrt(a)}
  expanded:
    derivation: {from: (x + 1)^2 - 1, to: x^2 + 2x}
    mistakes: {no_cross_term: {answer: x^2 + 1 - 1, hint: A hint.}}
"""
OTHERS = [
    ("solved", ["2(x + a) = 6", "x + a = 3", "x = 3 - a"], "right", None),
    ("solved", ["2(x + a) = 6", "x = 6/2 - a", "x = 3 - a"], "jump", None),
    ("solved", ["2(x + a) = 6", "2x + a = 6", "x = 3 - a"], "bad_step", 2),
    ("solved", ["2(x + a) = 6", "(x + a)^2 = 9", "x = 3 - a"], "bad_step", 3),
    ("solved", ["2(x + a) = 6", "x + b = 3"], "unreadable", 2),
    ("large", ["2(x + 5e6 a) = 6e7", "x + 5e6 a = 3e7", "x = 3e7 - 5e6 a"], "right", None),
    ("large", ["2(x + 5e6 a) = 6e7", "x + 5e6 a = 3e7 + 100", "x = 3e7 - 5e6 a"], "bad_step", 2),
    ("root", ["x^2 + 1 = a + 1", "x^2 = a", "x = a^(1/2)"], "right", None),
    ("expanded", ["(x+1)(x+1) - 1", "= x^2 + 2x + 1 - 1", "= 2x + x^2"], "right", None),
    ("expanded", ["(x+1)^2 - 1 = x^2 + 2x"], "jump", None),
    ("expanded", ["x^2 + 2x + 1 - 1", "x(x + 2)"], "unfinished", None),
    ("expanded", ["(x+1)^2 - 1", "x^2 + 1 - 1", "x^2 + 2x"], "unequal", 2),
]


def said(result):
    note = result.feedback[0]
    assert all(Catalogue(language).say(each) for each in result.feedback for language in ("en", "he"))
    assert result.score == (result.max_score if note.variant == "right" else 0)
    return note.variant, note.params.get("step")


@pytest.mark.parametrize(("steps", "variant", "step"), LEAST_SQUARES)
def test_least_squares(grade_source, steps, variant, step):
    assert said(grade_source("ex2_1", f"derivation = {steps!r}")["derivation"]) == (variant, step)


def test_scalar_equations_and_expressions(make_course, sandbox, grade_source):
    plan = make_course(SPEC).plan("ex", sandbox=sandbox)
    found = [
        (name, steps, *said(grade_source(plan, f"{name} = {steps!r}")[name])) for name, steps, *_ in OTHERS
    ]
    assert found == OTHERS


@pytest.mark.parametrize(
    ("step", "mistake"),
    [
        ("y - Xθ = 0", "cancelled"),
        ("Xᵀ(Xθ + y) = 0", "sign_kept"),
        ("θ = inv(X.T @ X) @ X @ y", "no_transpose"),
    ],
)
def test_a_known_mistake_is_recognised_in_any_form(grade_source, step, mistake):
    result = grade_source("ex2_1", f"derivation = {[START, step, RESULT]!r}")["derivation"]
    assert result.feedback[-1].params == {"mistake": mistake}


def test_the_derivation_of_the_course_notes_as_it_stands(shared, grade_source):
    notes = next((shared / "seeds").glob("000_*")).read_text(encoding="utf-8")
    formulas = re.findall(r"\$\$(.*?)\$\$", notes, re.DOTALL)
    steps = [text for text in formulas if "Leftrightarrow" in text]
    steps += [text for text in formulas if text.startswith(r"\boldsymbol{\theta}=(X")]
    assert said(grade_source("ex2_1", f"derivation = {steps!r}")["derivation"]) == ("right", None)


def test_a_public_plan_holds_no_result_and_checks_that_steps_can_be_read(make_course, sandbox, grade_source):
    plan = make_course(SPEC).plan("ex", sandbox=sandbox, public=True)
    assert not any(word in encode(plan) for word in (b"sqrt", b"A hint"))
    results = grade_source(plan, "solved = ['x = 1']\nlarge = ['x = 1']\nroot = ['x = (']\nexpanded = 3")
    assert [result.status for result in results.values()] == ["unchecked", "unchecked", "failed", "failed"]


@pytest.mark.parametrize(
    ("route", "cause"),
    [
        ("{from: 2x = 6, to: x = 4}", "does not solve"),
        ("{from: x^2 = 4, to: x = 2}", "other solutions"),
        ("{from: 2x = 6, to: 2x = 6}", "unknown = formula"),
        ("{from: 2x, to: x = 3}", "all equations or all expressions"),
        ("{from: 2x = 6, through: x + 1 = 5, to: x = 3}", "through.*does not solve"),
        ("{from: x + x, to: 3x}", "not equal"),
    ],
)
def test_a_bad_spec_names_its_cause(make_course, sandbox, route, cause):
    with pytest.raises(InputError, match=cause):
        make_course(f"title: T\nquestions:\n  q:\n    derivation: {route}").plan("ex", sandbox=sandbox)
