import pytest
from math_core import LatexToMathML

from grader.formulas.functions import ENTRYWISE, GREEK
from grader.formulas.printing import to_latex, to_text
from grader.formulas.read.answers import parse
from grader.formulas.tree import apply, call, name


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("2/N * X.T @ (X @ theta - y)", "2/N·Xᵀ(Xθ − y)"),
        ("inv(X'X + N lam I) X'y", "(XᵀX + N·λ·I_d)⁻¹Xᵀy"),
        (r"\sum_{i=0}^N|x^{(i)\top}\theta-y^{(i)}|^3", "Σ_{i=1}^N |x_iᵀθ − y_i|³"),
        ("-1/N X^T y + -eta theta", "−1/N·Xᵀy − η·θ"),
        ("y @ y - (eta - lam)", "yᵀy − (η − λ)"),
        ("y * y + norm(theta, 1)", "y ⊙ y + ‖θ‖_1"),
        ("(-eta)^2 (1/2)^eta", "(−η)²·(1/2)^η"),
        ("[[1, 2e-3], [eta!, max(eta, lam)]]", "[[1, 2e-3], [η!, max(η, λ)]]"),
        ("argmin_θ ‖∇_θ(θ'θ)‖_inf", "argmin_θ ‖∇_θ(θᵀθ)‖_{inf}"),
    ],
)
def test_a_formula_is_shown_as_it_was_read(text, shown, symbols):
    formula = parse(text, symbols)
    assert to_text(formula) == shown
    assert "<math" in LatexToMathML().convert_with_local_state(to_latex(formula), displaystyle=True)


def test_every_function_and_letter_renders():
    calls = [call(function, *[name("y_hat_1")] * count) for function, count in ENTRYWISE.items()]
    latex = to_latex(apply("add", *calls, *map(name, GREEK)))
    assert "<math" in LatexToMathML().convert_with_local_state(latex, displaystyle=True)


def test_a_name_cannot_bring_its_own_latex():
    assert to_latex(name(r"\input{a}$")) == r"\mathrm{inputa}"
