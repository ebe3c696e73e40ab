"""The gradients of the course's summary, and others by a matrix."""

import pytest

from tests.formulas.marking import outcome, question

SQUARE = "A: matrix(d, d); B: matrix(d, d); W: matrix(d, d)"
NORMAL = "Sigma: matrix(d, d) positive definite; x: vector(d); mu: vector(d)"
DENSITY = r"\log\left(\frac{1}{\sqrt{(2\pi)^d|\Sigma|}} e^{-\frac12 (x-\mu)^T\Sigma^{-1}(x-\mu)}\right)"
ONE_HOT = "X: matrix(N, d); Y: matrix(N, K) one-hot; Theta: matrix(K, d)"
LABELS = "X: matrix(N, d); y: vector(N) integer 1..K; Theta: matrix(K, d)"
SVM = "X: matrix(N, d); y: vector(N) in {-1, 1}; w: vector(d); b: real; C: positive"
NETWORK = "W: matrix(h, d); x: vector(d); b: vector(h); v: vector(h); y: real"

# The loss, its symbols and its variable; a right gradient; a wrong one.
GRADIENTS = [
    (("trace(A W) + trace(B W)", SQUARE, "W"), "A^T + B^T", "A + B^T"),
    (("tr(W^T A W B)", SQUARE, "W"), "A W B + A^T W B^T", "2 A W B"),
    (("log(|W|^2)", SQUARE, "W"), "2 W^-T", "2 W^-1"),
    (("log det Sigma", NORMAL, "Sigma"), "Sigma^-1", "2 Sigma^-1 - diag(diag(Sigma^-1))"),
    (("x^T Sigma^-1 x", NORMAL, "Sigma"), "-Sigma^-1 x x^T Sigma^-1", "-Sigma^-2 x x^T"),
    (("x^T Sigma mu", NORMAL, "Sigma"), "(x mu^T + mu x^T)/2", "x mu^T + mu x^T"),
    ((DENSITY, NORMAL, "mu"), "Σ^-1 (x - μ)", "Σ^-1 (μ - x)"),
    ((DENSITY, NORMAL, "Sigma"), "(Σ^-1 (x-μ)(x-μ)^T Σ^-1 - Σ^-1)/2", "Σ^-1 (x-μ)(x-μ)^T Σ^-1 - Σ^-1"),
    (
        ("-sum_i sum_c Y_ic log(exp(theta_c^T x_i) / sum_k exp(theta_k^T x_i))", ONE_HOT, "Theta"),
        "(softmax(X Θ^T) - Y)^T X",
        "(softmax(X Θ^T, axis=0) - Y)^T X",
    ),
    (
        ("-1/N sum_i log(softmax(Theta x_i)_{y_i})", LABELS, "Theta"),
        "1/N sum_i (softmax(Θ x_i) - (I_K)_{y_i}^T) x_i^T",
        "1/N sum_i softmax(Θ x_i) x_i^T",
    ),
    (
        ("C sum_i max(0, 1 - y_i (x_i^T w + b))", SVM, "b"),
        "-C sum_{i: y_i (x_i^T w + b) < 1} y_i",
        "-C sum(y)",
    ),
    (
        ("(v^T relu(W x + b) - y)^2", NETWORK, "W"),
        "2 (v^T relu(W x + b) - y) (v ⊙ [W x + b > 0]) x^T",
        "2 (v^T relu(W x + b) - y) (v ⊙ [W x + b > 0.001]) x^T",
    ),
    (
        ("sum_{i=1}^4 (sum_j w_j x_{i+j-1})^2", "w: vector(2); x: vector(5)", "w"),
        "2 sum_{i=1}^4 (w_1 x_i + w_2 x_{i+1}) [x_i, x_{i+1}]",
        "2 sum_{i=1}^4 (w_2 x_i + w_1 x_{i+1}) [x_i, x_{i+1}]",
    ),
]


@pytest.mark.parametrize(("asked", "right", "wrong"), GRADIENTS, ids=[ascii(row[1]) for row in GRADIENTS])
def test_a_gradient_question_needs_only_its_loss(asked, right, wrong):
    key = question(*asked)
    assert outcome(key, right) == "right"
    assert outcome(key, wrong).partition(".")[0] in ("wrong", "scaled", "negated", "depends", "lost_term")
