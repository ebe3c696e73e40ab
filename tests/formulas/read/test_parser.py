import math

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.formulas.declarations import declare
from grader.formulas.evaluate.numeric import evaluate
from grader.formulas.printing import to_latex, to_text
from grader.formulas.read.answers import parse, read
from grader.formulas.tree import Formula, FormulaError
from grader.records.values import decode, encode

rng = np.random.default_rng(1)
X, y, theta, eta, lam = rng.normal(size=(5, 3)), rng.normal(size=5), rng.normal(size=3), 0.1, 0.7
VALUES = {"X": X, "y": y, "theta": theta, "eta": eta, "lam": lam}
N, r = 5, X @ theta - y

SPELLINGS = [
    (
        2 / N * X.T @ r,
        [
            "2/N X^T(X theta - y)",
            "2/N * X.T @ (X @ theta - y)",
            "2/N*X^T*(X*theta-y)",
            "(2/N)·Xᵀ(Xθ − y)",
            "2/N(X'Xtheta - X'y)",
            "2/N X^TXθ-2/N X^Ty",
            "2/y.size X^t(Xθ-y)  # a remark",
            "g = 2/N X^T r, where r = Xθ - y",
            "2/N sum_i g_i, where g_i = r_i x_i, r_{i} = x_i^T θ - y_i",
            "A = X^T X; b = X^T y; 2/N (Aθ - b)",
            r"{2 \over N}~X^T(X\underline{\theta}-y) \tag{1}",
            "2/N (Xθ-y)^T X",
            "2/N (θ^T X^T X - y^T X)^T",
            "2 * (X @ theta - y) @ X / len(y)",
            "2 * np.dot(X.T, np.dot(X, theta) - y) / X.shape[0]",
            "2 * X.T.dot(X.dot(theta) - y) / N",
            "2 * np.mean((X @ theta - y)[:, None] * X, axis=0)",
            "2/N * sum(X[i] * (X[i, :] @ theta - y[i]) for i in range(N))",
            "2/N sum_i (x_i^T theta - y_i) x_i",
            "2/N sum_i=1^N (theta·x_i - y_i) x_i",
            "2/N Σᵢ₌₁ᴺ (xᵢᵀθ − yᵢ)xᵢ",
            "2/N Σ (x_i theta - y_i) x_i",
            "2/N sum_i (x^(i)T theta - y^(i)) x^(i)",
            "2/N sum_i (sum_k X_ik theta_k - y_i) X_{i,j}",
            r"\frac2N\sum_{i=0}^{N-1}(\langle x_i,\theta\rangle-y_i)x_j^{(i)}",
            r"$\nabla_\theta L(\theta)=\frac{2}{N}\,\mathbf{X}^{\mathsf{T}}\bigl(X\vec\theta-\bm{y}\bigr)$.",
            r"\frac{\partial}{\partial\theta}\frac1N\left\|X\theta-y\right\|^2_2",
            "\frac{2}{N}X^\top(X\theta-y)",  # with no r before the quotes
            "\u200f2/N\u00a0𝑋ᵀ(𝑋𝜽 – 𝑦)\u200e",
        ],
    ),
    (
        np.linalg.lstsq(X, y)[0],
        [
            "(XᵀX)⁻¹Xᵀy",
            "(X^TX)^-1X^Ty",
            "inv(X'*X)*X'*y",
            "θ* = (X^T X)^(-1) X^T y",
            "np.linalg.inv(X.T @ X) @ X.T @ y",
            "np.linalg.solve(X.T @ X, X.T @ y)",
            "np.linalg.pinv(X) @ y",
            "X^+ y",
            "X^+y",
            "np.linalg.lstsq(X, y, rcond=None)[0]",
            r"X^\dagger y",
            "(sum_i x_i x_i^T)^-1 sum_i x_i y_i",
            r"\hat{\boldsymbol{\theta}}_{\mathcal{D}}=\left(X^{\top}X\right)^{-1}X^{\top}\boldsymbol{y}",
            str((sympy.MatrixSymbol("X", 5, 3).T * sympy.MatrixSymbol("X", 5, 3)).I) + "*X.T*y",
        ],
    ),
    (
        np.mean(np.abs(r) ** 3),
        [
            "sum_i abs(x_i^T theta - y_i)^3 / N",
            "np.mean(np.abs(X @ theta - y) ** 3)",
            "(abs(X @ theta - y) ** 3).mean()",
            "‖Xθ − y‖₃³/N",
            "sum([abs(X[i] @ theta - y[i])**3 for i in range(N)]) / N",
            "sum(|x_i^T θ - y_i|^3, i=1..N) / N",
            "Sum(Abs(y[i, 0] - Sum(X[i, _i_1]*theta[_i_1, 0], (_i_1, 0, d - 1)))**3, (i, 0, N - 1))/N",
            r"\mathop{\mathrm{argmin}}\limits_{\theta\in\mathbb{R}^d}\frac1N\|X\theta-y\|_3^3",
            "||X theta - y||_3^3 / N",
            "np.linalg.norm(X @ theta - y, ord=3) ** 3 / N",
            "Sum(Abs(X[i] @ theta - y[i])**3, (i, 0, N - 1))/N",
            r"\arg\min_\theta\frac1N\sum\limits_{i=1}^N\left|\theta^Tx^{(i)}-y^{(i)}\right|^3",
        ],
    ),
    (
        theta - eta * 3 / N * X.T @ (r * abs(r)),
        [
            "θ^{(k+1)} = θ^{(k)} - 3η/N X^T((Xθ^{(k)} - y)|Xθ^{(k)} - y|)",
            "θ_t = θ_{t-1} - 3η/N X^T((Xθ_{t-1} - y)|Xθ_{t-1} - y|)",
            "θ ← θ − 3η/N Xᵀ((Xθ − y)|Xθ − y|)",
            "theta -= 3 * eta / N * X.T @ ((X @ theta - y) ** 2 * np.sign(X @ theta - y))",
            "theta_{t+1} = theta_t - 3 eta/N X^T((X theta_t - y) ⊙ |X theta_t - y|)",
            r"\theta^{(t)}-\frac{3\eta}{N}X^\top\operatorname{diag}(|X\theta^{(t)}-y|)(X\theta^{(t)}-y)",
        ],
    ),
    (
        np.linalg.solve(X.T @ X + N * lam * np.eye(3), X.T @ y),
        ["(XᵀX + NλI)⁻¹Xᵀy", "(N lambda I_d + X'X)^-1 X'y"],
    ),
    (lam * np.abs(theta).sum(), ["λ‖θ‖₁", "lam sum_j |theta_j|", "lambda * sum(abs(theta))"]),
    (np.abs(theta).max(), [r"\|\theta\|_\infty", "max(abs(theta))", "np.linalg.norm(theta, np.inf)"]),
    (
        np.maximum(0, 1 - y * (X @ theta)).sum(),
        [r"\sum_i\max\{0,1-y_ix_i^T\theta\}", "sum(relu(1 - y*(X theta)))"],
    ),
    (X.T @ (1 / (1 + np.exp(-X @ theta))), ["X^T σ(Xθ)", "X^T sigmoid(X theta)", "X^T (1/(1+e^{-Xθ}))"]),
    (
        X.T @ (y * (y * (X @ theta) < 0.5)),
        [
            "X.T @ (y * (y * (X @ theta) < 0.5))",
            "sum_i y_i x_i 1[0.5 >= y_i x_i^T theta]",
            r"\sum_i y_i x_i \mathbb{1}_{y_i x_i^T\theta \le 0.5}",
            r"\sum_i \mathbb{I}\left\{y_i x_i^T\theta < 0.5\right\} y_i x_i",
        ],
    ),
    (np.prod(y), ["prod_i y_i", "y.prod()"]),
    (
        y[y > 0].sum(),
        [
            "sum_{i: y_i > 0} y_i",
            "sum_i (y_i if y_i > 0 and (i > 0 or i = 9) else 0)",
            "sum(np.where(y > 0, y, 0))",
        ],
    ),
    (X.max(axis=0) + X.mean(axis=0), ["np.max(X, 0) + x̄", "X.max(axis=0) + X.mean(axis=0)"]),
    (y.max(), ["max_i y_i"]),
    (np.sum(X**2), ["tr(X^T X)", "‖X‖_F^2", "sum_i sum_j X_ij^2"]),
    (np.linalg.det(X.T @ X), ["det(X^T X)", r"\det X^TX"]),
    (theta[0] * X[1, 2], ["theta_1 X_{2,3}", "theta[0] * X[1][2]", "θ₁ x_3^{(2)}"]),
]
ARRAY_CASES = [(text, value) for value, texts in SPELLINGS for text in texts]

a, b, x = 0.7, -1.3, 0.4
SCALAR_CASES = [
    ("2^3^2", 512),
    ("-x^2", -(x**2)),
    ("2^-x", 2**-x),
    ("a/b/x", a / b / x),
    ("1/2 x", x / 2),
    ("a - -b", a + b),
    ("2 * 7 // 4 + 1", 4),
    ("2/sqrt5 - ln2 + x*log2 + log2(8)", 2 / math.sqrt(5) + (x - 1) * math.log(2) + 3),
    ("(a)_+ + [b]_{+} + 2(x - 1)₊", a),
    ("x² + x⁻¹", x**2 + 1 / x),
    ("3b|b|", 3 * b * abs(b)),
    ("||b| - 2| + |a||b|", abs(abs(b) - 2) + abs(a * b)),
    ("2[x + 1]", 2 * (x + 1)),
    ("sin 2x cos x", math.sin(2 * x) * math.cos(x)),
    ("-sin x^2", -math.sin(x**2)),
    ("sin(x)^2 + sin^2(x) a", math.sin(x) ** 2 * (1 + a)),
    (r"\log_2 x + \ln a + log(8, 2)", math.log2(x) + math.log(a) + 3),
    (r"\sqrt[3]{b} + √x + \frac12", -((-b) ** (1 / 3)) + math.sqrt(x) + 0.5),
    ("sec(x) + coth(x) + arcsinh(b)", 1 / math.cos(x) + 1 / math.tanh(x) + math.asinh(b)),
    (r"4! + \binom{5}{2} + factorial(3)", 40),
    ("max(a, b, x) + min(a, b) + sgn(b)", a + b - 1),
    ("e^x + E**x + exp(x) + π", 3 * math.exp(x) + math.pi),
    ("[a < a] + 2[a <= a] + 4(a > b)", 6),
    ("2e-1 + 2e - 1", 0.2 + 2 * math.e - 1),
    (r"\sum_{k=1}^{4} k^2", 30),
    (r"\hat{y} + ŷ + x_1 + x_{1} + x1", 2 * 5 + 2 * 7 + 11),
    (str(sympy.sqrt(sympy.Abs(sympy.Symbol("b"))) / sympy.E), math.sqrt(-b) / math.e),
]
SCALARS = {"a": a, "b": b, "x": x, "y_hat": 5, "x_1": 7, "x1": 11}


@pytest.mark.parametrize(("text", "value"), ARRAY_CASES, ids=[ascii(text) for text, _ in ARRAY_CASES])
def test_each_spelling_has_the_value_that_numpy_gives_and_so_has_its_printed_form(text, value, symbols):
    formula = parse(text, symbols)
    for same in (formula, parse(to_text(formula), symbols), parse(to_latex(formula), symbols)):
        np.testing.assert_allclose(evaluate(same, VALUES), value, rtol=1e-8, strict=True)


@pytest.mark.parametrize(("text", "value"), SCALAR_CASES)
def test_scalar_formulas_and_their_printed_forms(text, value):
    formula = parse(text)
    for same in (formula, parse(to_text(formula)), parse(to_latex(formula))):
        assert evaluate(same, SCALARS) == pytest.approx(value)


def test_declared_names_win_over_constants_functions_and_sums():
    names = ("E", "I", "gamma", "Sigma", "det", "mu_1", "y_hat")
    formula = parse(r"E I \gamma Σ det\mu_{1}\hat y", [declare(name, "real") for name in names])
    assert evaluate(formula, dict.fromkeys(names, 2)) == 2 ** len(names)


def test_a_numbered_name_may_drop_its_underscore():
    symbols = [declare(name, "real") for name in ("mu_1", "p_1", "p1")]
    assert parse("mu1 p1", symbols) != parse("mu_1 p_1", symbols) == parse("mu1 p_1", symbols)


def test_a_feature_map_is_taken_sample_by_sample():
    features = parse("[1, x_1 x_2, sqrt(x_1^2)]", [declare("x", "vector(2)")])
    assert evaluate(features, {"x": np.array([[-2, 3], [4, 5]]).T}).T.tolist() == [[1, -6, 2], [1, 20, 4]]
    assert read("[x^2]")[0].shape == (1,)


def test_a_formula_survives_in_a_plan(symbols):
    formula = parse("sum_i |x_i^T theta - y_i|^3 / N", symbols)
    assert decode(encode(formula), Formula) == formula


# The caret stands under the character that follows ▸.
FAULTS = [
    ("(XᵀX)⁻¹▸Xy", "unfit_product"),
    ("X^T X ▸+ lam", "unfit_sum"),
    ("X^T y ▸- y^T X", "unfit_sum"),
    ("▸X^-1 y", "not_square"),
    ("X^T y ▸/ (X^T X)", "divided_by_matrix"),
    ("2 ▸(X theta - y", "unclosed"),
    ("X theta▸) - y", "unopened"),
    ("X theta - ▸* y", "unexpected"),
    ("X theta -▸", "unfinished"),
    ("X ▸beta", "unknown_name"),
    ("X ▸w", "unknown_name"),
    (r"X ▸\foo", "strange"),
    ("X theta▸2", "missing_operator"),
    ("sum_i 3 ▸x y_i", "bare_row"),
    ("▸theta_0", "no_such_entry"),
    ("theta_▸eta", "subscript"),
    ("sum_i y_i ▸theta_i", "index_range"),
    ("▸sum_{i=1}^d y_i", "sum_range"),
    ("▸sin(eta, lam)", "arguments"),
    ("▸(X.T @ X)**-1 @ X.T", "which_power"),
    ("θ_{t+1} = θ_t - θ_{▸t-1}", "subscript"),
    ("1/2▸N", "which_denominator"),
    ("e^2▸eta", "which_exponent"),
    ("▸sin^-1(eta)", "which_inverse"),
    ("(X theta - y)▸(X theta - y)", "which_product"),
    ("sum_i x_i^T theta - y_i", "free_index"),
    ("lam I", "unsized_identity"),
    (" ", "empty"),
    ('__import__(▸"os")', "strange"),
]


@pytest.mark.parametrize(("marked", "variant"), FAULTS)
def test_a_fault_is_named_and_has_a_caret(marked, variant, symbols):
    text = marked.replace("▸", "")
    with pytest.raises(FormulaError) as caught:
        parse(text, symbols)
    assert caught.value.note.variant == variant
    caret = [f"{text}\n{' ' * marked.index('▸')}^"] if "▸" in marked else []
    assert [block.text for block in caught.value.note.blocks] == caret


def test_an_unfit_product_names_both_shapes(symbols):
    with pytest.raises(FormulaError, match=r"`\(XᵀX\)⁻¹` \(shape `d×d`\).*`X` \(shape `N×d`\)"):
        parse("(X^T X)^-1 X y", symbols)


@pytest.mark.parametrize(
    ("text", "variant"),
    [
        ("9**9**9**9", "too_large"),
        ("1e999999999", "too_large"),
        ("(10^9)!", "too_large"),
        ("(" * 10_000 + "x" + ")" * 10_000, "too_long"),
        ("(" * 1000 + "x" + ")" * 1000, "too_deep"),
        ("{" * 1000 + "x" + "}" * 1000, "too_deep"),
        ("-" * 3000 + "x", "too_deep"),
        ("x" + "^x" * 1500, "too_deep"),
        ("x" + "/x" * 1500, "too_deep"),
        ("softmax(" * 25 + "[x, 1]" + ")" * 25, "too_deep"),
        ("(" * 20 + "[[1, x], [x, 1]]" + ")^8" * 20, "too_deep"),
        ("2^(" + "softmax(" * 25 + "[2, 1]" + ")" * 25 + "_1)", "too_deep"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_too_big_is_refused(text, variant):
    with pytest.raises(FormulaError) as caught:
        parse(text)
    assert caught.value.note.variant == variant


PIECES = [
    *"()[]{}|‖^_'+-*/@·,;=!.&² Xyθxij012NdIe∇Σ",
    *(
        " if ",
        " else ",
        " where ",
        " and ",
        " for i in ",
        "range",
        "<",
        ">=",
        ":",
        "..",
        "∏",
        "∀",
        "%",
        "axis=",
        "\n",
    ),
    *(r"\begin{cases}", r"\end{cases}", r"\bar", r"\mathbf{1}", "■(", "np.where", ".shape", "∂", "r"),
    *("sum", "sum_i", "sin", "max", "norm", "inv", "argmin", "**", ".T", "len", "dot", "mean", "eye", "x_i"),
    *(
        r"\frac",
        r"\left",
        r"\\",
        r"\begin{bmatrix}",
        r"\end{bmatrix}",
        r"\hat",
        r"\sqrt",
        "^{(i)}",
        "[:,None]",
    ),
]


@settings(max_examples=400)
@given(
    st.one_of(st.text(max_size=30), st.lists(st.sampled_from(PIECES), max_size=9).map("".join)), st.booleans()
)
def test_any_text_gives_a_formula_or_a_clear_error(symbols, text, is_declared):
    try:
        formula = parse(text, symbols if is_declared else ())
    except FormulaError as error:
        assert str(error)
    else:
        assert to_text(formula) and to_latex(formula)
        if is_declared and formula.op != "relation":
            assert evaluate(formula, VALUES).dtype == float
