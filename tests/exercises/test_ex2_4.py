import pytest

from tests.conftest import ROOT

SOLUTIONS = [ROOT / "solutions/ex2_4.py", *sorted((ROOT / "solutions/ex2_4").glob("right_*.py"))]
REFERENCE = SOLUTIONS[0].read_text(encoding="utf-8")
NO_SIGN = "def l3_gradient(X, y, theta):\n    return 3 * X.T @ (X @ theta - y) ** 2 / len(y)\n"
DESCENT = "def gradient_descent(X, y, theta, eta, steps):\n    for _ in range(steps):\n        {}\n    return theta\n"


def lost(results):
    return {name: result.score for name, result in results.items() if result.status != "passed"}


def codes(result):
    return [note.params.get("mistake", note.code) for note in result.feedback if note.code != "redefined"]


@pytest.mark.parametrize("path", SOLUTIONS, ids=lambda path: path.stem)
def test_right_solutions_get_every_mark(grade_source, path):
    results = grade_source("ex2_4", path.read_text(encoding="utf-8"))
    assert not lost(results)
    assert codes(results["l3_gradient"]) == ([] if path.stem == "right_branches" else ["proved"])
    assert not codes(results["l3_risk"])


def test_a_lost_sign_is_named_and_shown(grade_source):
    result = grade_source("ex2_4", REFERENCE + NO_SIGN)["l3_gradient"]
    assert codes(result) == ["lost_sign", "component", "computes", "case", "no_sign"]
    assert result.feedback[2].blocks[0].text == "3/N·Σ_{i=1}^N (x_iᵀθ − y_i)²·x_i"


@pytest.mark.parametrize("public", [False, True], ids=["course", "pack"])
@pytest.mark.parametrize(
    "step",
    ["theta = gd_step(X, y, theta, eta)", "theta = theta - eta * l3_gradient(X, y, theta)"],
)
def test_a_wrong_gradient_costs_once(grade_source, course, sandbox, public, step):
    plan = course.plan("ex2_4", sandbox=sandbox, public=public)
    results = grade_source(plan, REFERENCE + NO_SIGN + DESCENT.format(step))
    assert lost(results) == {"l3_gradient": 0}
    assert codes(results["gd_step"]) == codes(results["gradient_descent"]) == ["follow_through"]


def test_a_second_mistake_still_costs(grade_source):
    source = REFERENCE + NO_SIGN + DESCENT.format("theta = theta + eta * l3_gradient(X, y, theta)")
    assert lost(grade_source("ex2_4", source)) == {"l3_gradient": 0, "gradient_descent": 0}


def test_descent_in_place_changes_the_callers_theta(grade_source):
    results = grade_source("ex2_4", REFERENCE + DESCENT.format("theta -= eta * l3_gradient(X, y, theta)"))
    assert lost(results) == {"gradient_descent": 1}
    assert codes(results["gradient_descent"]) == ["mutates_input"]


def test_an_update_with_a_bare_x_gets_its_own_hint(grade_source):
    residual = r"(\boldsymbol{x}^{(i)\top}\boldsymbol{\theta}^{(t)}-y^{(i)})"
    update = rf"\theta^{{(t)}}-\frac{{3\eta}}{{N}}\sum_{{i=0}}^N \boldsymbol{{x}}{residual}|{residual}|"
    assert "bare_x" in codes(grade_source("ex2_4", f"update = {update!r}", only=["update"])["update"])
