import pytest

import grader
from grader.support.errors import InputError
from tests.formulas.marking import outcome, question

PLANE = "w: vector(d); x: vector(d); b: real"
DATA = "X: matrix(N, d); y: vector(N); theta: vector(d)"
SVM = "X: matrix(N, d); y: vector(N) in {-1, 1}; w: vector(d); b: real; xi: vector(N)"
DUAL = "y: vector(N) in {-1, 1}; alpha: vector(N); C: positive"
WRONG = "wrong.relation"

RELATIONS = {
    ("w^T x + b = 0", PLANE): {
        **dict.fromkeys(("0 = b + x·w", "w^T x = -b", "b = -sum_j w_j x_j", "-3 w^T x = 3b"), "right"),
        **dict.fromkeys(("(w^T x + b)/‖w‖ = 0", "σ(w^T x + b) = 1/2", "exp(w^T x) = exp(-b)"), "right"),
        **dict.fromkeys(("(w^T x + b)^2 = 0", "|w^T x + b| = 0", "sign(w^T x + b) = 0"), "right"),
        **dict.fromkeys(("1e-30 (w^T x + b) = 0", "f = 0 where f = w^T x + b"), "right"),
        **dict.fromkeys(("w^T x + b = 0, b < 100", "w^T x + b = 0, b != 3"), WRONG),
        "σ(w^T x + b) = 1/2 ⇔ w^T x = -b": "right",
        "σ(w^T x + b) = 1/3 ⇔ w^T x = -b": "wrong.false_part",
        **dict.fromkeys(
            ("w^T x - 5 b = 0", "w^T x + b = 1e-12", "w^T x = 0", "0 = 0", "1 = 0", "b = b"), WRONG
        ),
        **dict.fromkeys(("b (w^T x + b) = 0", "(b - 7)^2 (w^T x + b) = 0", "(w^T x)^2 = b^2"), WRONG),
        **dict.fromkeys(("w^T x + b >= 0", "w^T x + b != 0", "w^T x + b = 0, b > 0", "w * x + b = 0"), WRONG),
        **dict.fromkeys(("‖x‖ (w^T x + b) = 0", "‖w - x‖^2 (w^T x + b) = 0"), WRONG),
        **dict.fromkeys(("w^T x + b", "0"), "no_relation"),
    },
    ("y = 2x + 1",): {
        **dict.fromkeys(("(y - 2x - 1)(x^2 + y^2 + 1e-9) = 0", "exp(-x^2 - y^2)(y - 2x - 1) = 0"), "right"),
        "(y - 2x - 1)(x^2 + (y - 1)^2) = 0": "right",  # that point is on the line
        "(y - 2x - 1)(x^2 + y^2) = 0": WRONG,
        "y^3 + y x^2 = (2x + 1)(x^2 + y^2)": WRONG,
        "(y - 2x - 1)(|x - 1/3| + |y + 2|) = 0": WRONG,
        "(y - 2x - 1)((x - 2.5)^2 + 9(x + y)^2) = 0": WRONG,
    },
    ("z = x/(x^2 + y^2)",): {"z (x^2 + y^2) = x": "right"},
    ("w^T x + b >= 1", PLANE): {
        **dict.fromkeys(("1 - w^T x - b <= 0", "max(0, 1 - w^T x - b) = 0", "exp(w^T x + b) ≥ e"), "right"),
        "w^T x + b > 1 or w^T x + b = 1": "right",
        "w^T x + b > 1": "wrong.border",
        "-w^T x - b >= -1": "wrong.direction",
        **dict.fromkeys(("|w^T x + b| >= 1", "w^T x + b >= 1.000001", "w^T x / b + 1 >= 1/b"), WRONG),
    },
    ("X^T X theta = X^T y", DATA): {
        **dict.fromkeys(
            ("2/N Xᵀ(Xθ - y) = 0", "θ = (XᵀX)⁻¹Xᵀy", "(y - Xθ)ᵀX = 0", "‖XᵀXθ - Xᵀy‖ = 0"), "right"
        ),
        "sum_i (x_i^T θ - y_i) X_ij = 0 for all j": "right",
        **dict.fromkeys(("Xθ = y", "θᵀXᵀXθ = θᵀXᵀy", "XᵀXθ = 1.00000001 Xᵀy", "sum(Xᵀ(Xθ - y)) = 0"), WRONG),
    },
    ("S u = lam u", "S: matrix(d, d) positive definite; u: vector(d); lam: real"): {
        **dict.fromkeys(("(S - λI)u = 0", "u = λ S^-1 u"), "right"),
        **dict.fromkeys(("uᵀSu = λ uᵀu", "det(S - λI) = 0", "Su = λ²u", "S = λI", "λSu = λ²u"), WRONG),
        "S > 0": "unfit_sum",
    },
    ("y_i (w^T x_i + b) >= 1 - xi_i, xi_i >= 0", SVM): {
        r"\xi_i \geq 0 \quad\forall i \\ 1 - y_i(x_i^T w + b) - \xi_i \le 0,\ i = 1,\dots,N": "right",
        "ξ_i >= max(0, 1 - y_i (w^T x_i + b))": "right",
        "y * (X @ w + b) + xi >= 1 and xi >= 0": "right",
        "y_i (w^T x_i + b) >= 1 - ξ_i": WRONG,
        "y_i (w^T x_i + b) >= 1 - ξ_i, ξ_i > 0": WRONG,
        "y_i (w^T x_i + b) > 1 - ξ_i, ξ_i >= 0": WRONG,
        "y_i (w^T x_i + b) >= 1 - ξ_i, ξ_i >= -0.001": WRONG,
        "y_i (w^T x_i + b) >= 1 - ξ_i, ξ_1 >= 0": WRONG,
        "y_i (w^T x_i + b) >= 1 - ξ_i or ξ_i >= 0": WRONG,
        "y_i (w^T x_i + b) >= 1 - ξ_j, ξ_i >= 0": "free_index",
        "y_i (w^T x_i + b) >= 1 - ξ_i, ξ_i >= 0, i = 2..N": "quantifier",
    },
    ("0 <= alpha_i <= C, sum_i alpha_i y_i = 0", DUAL): {
        "y^T α = 0, α >= 0, C - α >= 0": "right",
        **dict.fromkeys(("y^T α = 0, 0 < α <= C", "y^T α = 1, 0 <= α <= C", "0 <= α <= C"), WRONG),
        "y^T α = 0, 0 <= α <= 2C": WRONG,
    },
    ("y = 2x + 1", "x: real; y: real; z: real"): {
        **dict.fromkeys(("2x + 1", "y = 1 + 2x", "2x - y + 1 = 0", "x = (y - 1)/2", "2x + 1 = y"), "right"),
        **dict.fromkeys(("-y = 2x + 1", "y = 2x + y"), WRONG),
        **dict.fromkeys(("z = 2x + 1", "x = 2x + 1"), "wrong.false_part"),
    },
    ("x^2 < 4",): {
        **dict.fromkeys(("-2 < x < 2", "|x| < 2", "(x > -2) & (x < 2)"), "right"),
        **dict.fromkeys(("x < 2", "-2 <= x < 2", "y^2 < 4", "-2 < x < 2 or 100 < x < 101"), WRONG),
    },
    ("x + y = 3, x - y = 1",): {
        "x = 2, y = 1": "right",
        **dict.fromkeys(("x = 2", "x = 2, y = -1", "x = 2 or y = 1", "x + y = 3", "x^2 = 4, y = 1"), WRONG),
    },
    ("n > 2", "n: integer"): {"n >= 3": "right", "n >= 2": "wrong.border"},
    ("p > a / (a + b)", "p: 0..1; a: positive; b: positive"): {
        **dict.fromkeys(("p b > (1 - p) a", "log(p / (1 - p)) > log(a / b)"), "right"),
        "p a > (1 - p) b": WRONG,
    },
}


@pytest.mark.parametrize(
    ("asked", "text", "said"),
    [
        pytest.param(asked, *row, id=ascii(row[0]))
        for asked, rows in RELATIONS.items()
        for row in rows.items()
    ],
)
def test_relations_are_compared_by_their_sets(asked, text, said):
    assert outcome(question(*asked), text) == said


@pytest.mark.parametrize("key", ["(x + 1)^2 = x^2 + 2x + 1", "x^2 < -1"])
def test_a_key_that_always_or_never_holds_is_refused(key):
    with pytest.raises(InputError, match="at every point that was tried, or at none"):
        question(key)


@pytest.mark.parametrize(
    ("a", "b", "is_same"),
    [
        ("a(x + 1) = 0", "a(x - 1) = 0", False),
        ("x = 0", "y = 0", False),
        ("y = 2x", "x = y/2", True),
        ("y = x^2", "x x", True),
        ("x > 1", "x - 1", False),
    ],
)
def test_relations_in_the_public_function(a, b, is_same):
    assert bool(grader.equivalent(a, b)) == is_same
