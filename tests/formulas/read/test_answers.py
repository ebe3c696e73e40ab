"""Each table gives a question, and then what is said of each answer to it. Nothing in an answer is ignored."""

import pytest

from grader.kinds.formula.judge import judge_text
from tests.formulas.marking import outcome, question

DATA = "X: matrix(N, d); y: vector(N); theta: vector(d); eta: positive; lam: positive"
SOLVED, SLOPE = "(X^T X)^-1 X^T y", "2/N X^T (X theta - y)"
NO_NAME, PART = "no_name", "wrong.false_part"

WHOLE_ANSWERS = {
    (SOLVED, DATA): {
        **{f"{name} = {SOLVED}": "right" for name in ("theta", "θ*", "θ̂", "theta_star", "w", "theta_{LS}")},
        **{
            f"{name} = {SOLVED}": "right"
            for name in (r"\hat{\theta}^{\text{OLS}}", "argmin_θ L(θ)", "best fit")
        },
        **{
            f"{side} = {SOLVED}": PART
            for side in ("-theta", "2θ", "θ²", "θ/N", "θ + 1", "Xθ", "y", "Nθ", "1/θ")
        },
        **{f"{side} = {SOLVED}": PART for side in ("log θ", "exp(θ)", "|θ|", "θ_1", "θ^-1", "d", "0", "θ^λ")},
        **{f"{side} = {SOLVED}": NO_NAME for side in ("-w", "2w", "w^2", "ŷ", "Δ θ", "θ_{t+2}", "sqrt(w)")},
        f"{SOLVED} = theta": "right",
        f"{SOLVED} = -theta": "depends.missing",
        f"{SOLVED} = 0": "shape.formula",
        f"θ = X^+ y = {SOLVED}": "right",
        f"θ = X^T y = {SOLVED}": PART,
        f"θ = argmin_θ ‖Xθ - y‖² = {SOLVED}": "right",
        f"θ = argmin_θ ‖Xθ + y‖² = {SOLVED}": PART,
        f"∇L = 0 ⇒ XᵀXθ = Xᵀy ⇒ θ = {SOLVED}": "right",
        f"XᵀXθ = -Xᵀy ⇒ θ = {SOLVED}": PART,
        f"a = X^T y; b = {SOLVED}": PART,
        f"X^T y; {SOLVED}": "several",
        f"X^T y\n{SOLVED}": "several",
        f"X^T y or {SOLVED}": "several",
        rf"X^T y \\ {SOLVED}": "several",
        rf"{SOLVED} \quad \text{{times two}}": "remark",
        rf"{SOLVED} \qquad (2)": "remark",
        f"θ > {SOLVED}": "inequality",
        f"θ *= {SOLVED}": NO_NAME,
        "XᵀXθ = Xᵀy": "wrong.formula",
        "A = X^T X\nθ = A^-1 X^T y": "right",
        "A = X^T X; A = X X^T; A^-1 X^T y": "unknown_name",
        rf"\boxed{{\theta = {SOLVED}}}": "right",
        rf"XᵀXθ = Xᵀy \implies \boxed{{\theta = {SOLVED}}}.": "right",
        r"{\displaystyle {\hat {\boldsymbol {\theta }}}=\left(\mathbf {X} ^{\mathsf {T}}\mathbf {X} \right)^{-1}"
        r"\mathbf {X} ^{\rm {T}}\mathbf {y} ,}": "right",
        r"θ = ( X T X ) − 1 X T y {\displaystyle \theta =(X^{T}X)^{-1}X^{T}y}": "right",
        r"− θ = ( X T X ) − 1 X T y {\displaystyle \theta =(X^{T}X)^{-1}X^{T}y}": "unknown_name",
        "θ ̂=〖(X^T X)〗^(-1) X^T y": "right",
        "```latex\n$$\\theta = (X^\\top X)^{-1}\nX^\\top y$$\n```": "right",
        r"(X'*X) \ (X'*y)": "right",
        r"(X'*X)\(X'*y)": "right",
        "(X.T @ X).I @ X.T @ y": "strange",
        "(X^T X)^-1 X^T y_t": "subscript",
        f"θ^k = {SOLVED}": NO_NAME,
        "(X^* X)^-1 X^* y": "unexpected",
    },
    ("1/N ‖X theta - y‖^2", DATA, "theta"): {
        **{f"{name} = {SLOPE}": "right" for name in ("∇L(θ)", "dL/dθ", "∂R̂/∂θ", "grad", "g", "L'(θ)", "∇")},
        **{f"{name} = {SLOPE}": NO_NAME for name in ("-∇L", "2∇L", "∇_y L", "∇²L", "η∇L", "∂L/∂X", "∇L + 1")},
        rf"\frac{{\partial \mathcal{{L}}}}{{\partial \boldsymbol{{\theta}}}} = {SLOPE}": "right",
        r"\frac{\partial L}{\partial \theta_j} = \frac2N \sum_i (x_i^T\theta - y_i) x_{ij}": "right",
        f"θ = {SLOPE}": PART,
        f"∇(1/N ‖Xθ - y‖²) = {SLOPE}": "right",
        f"∇(‖Xθ - y‖²) = {SLOPE}": PART,
        f"L(θ) = 1/N ‖Xθ - y‖², ∇L(θ) = {SLOPE}": "right",
        f"L = 1/N ‖Xθ + y‖², ∇L = {SLOPE}": PART,
        f"{SLOPE} = 0": "right",
        f"{SLOPE} = 1": "shape.formula",
        "2/N X^T (y_hat - y), where y_hat = X theta": "right",
        "2/N X^T (y_hat - y), where y_hat = 2 X theta": "wrong.formula",
        "X^T y, where y_hat = 2/N X^T (X theta - y)": "depends.missing",
        r"\frac2N\sum_j (\hat y^{(j)} - y_j) x_j \text{ where } \hat{y}_i = x_i^T\theta": "right",
        "2/n X^T err where err = pred - y and pred = Xθ, n = len(y)": "right",
        "2/N X^T f(Xθ), f(z) = z - y": "right",
        "2/N X^T r כאשר r = Xθ - y": "right",
        "2/N X^T r, where r = Xθ - y = y - Xθ": PART,
        f"{SLOPE}, where N = len(y)": "right",
        f"{SLOPE}, where N = d": PART,
        f"{SLOPE}, where y = -y": PART,
        f"{SLOPE}, λ > 0": "right",
        f"{SLOPE}, λ > 1": PART,
        f"{SLOPE}, where r = y": "right",
        f"{SLOPE}, where r = nonsense": "unknown_name",
        "2/N X^T (y_hat - y)": "unknown_name",
    },
    (f"theta - eta {SLOPE}", DATA): {
        f"θ = θ - η {SLOPE}": "right",
        f"theta_new = theta_old - eta {SLOPE}": "right",
        "θ_{k+1} = θ_k - η_t 2/N Xᵀ(Xθ_k - y)": "right",
        "θ_j ← θ_j - 2η/N Σ_i (x_iᵀθ - y_i) X_ij for all j": "right",
        "θ_{t-1} = θ_t - η 2/N Xᵀ(Xθ_t - y)": NO_NAME,
        "θ_{t+1} = θ_t - η 2/N Xᵀ(Xθ_{t+1} - y)": "subscript",
        "θ_{t+1} = θ_t - η 2/N Xᵀ(Xθ_t - y_t)": "subscript",
        f"θ += η {SLOPE}": "negated.formula_step",
        "theta - eta * grad": "unknown_name",
        "θ^{t+1} = θ^t - η 2/N Xᵀ(Xθ^t - y)": "right",
        f"θ ← θ - η∇R(θ), where ∇R(θ) = {SLOPE}": "right",
        "let r = Xθ - y; update: θ - 2η/N X^Tr": "right",
    },
    ("theta - eta ∇_theta(1/N ‖X theta - y‖^2)", DATA): {
        f"θ ← θ - η ∇_θ R(θ) = θ - η {SLOPE}": "right",
        f"θ ← θ + η ∇_θ R(θ) = θ - η {SLOPE}": PART,
    },
    ("(d + 1)(d + 2)/2", "d: integer 1..30"): {
        r"\#\text{features} = {d+2 \choose 2}": "right",
        "C(d + 2, 2)": "right",
        "**n = (d**2 + 3d + 2)/2**.": "right",
        r"(d + 1)(d + 2)/2 \text{ features}": "right",
        "(d + 1)(d + 2)/2 squared": "unknown_name",
        r"\underbrace{1 + d}_{\text{linear}} + int(d(d + 1)/2)": "right",
    },
    ("argmin_theta ‖X theta - y‖^2", DATA): {
        r"\theta^* = \underset{\theta \in \mathbb{R}^d}{\arg\min}\ \|X\theta - y\|^2": "right",
        r"\operatorname*{arg\,min}_\theta \|X\theta - y\|^2": "right",
        r"\arg\min_{\theta \in \mathbb{R}^N} \|X\theta - y\|^2": "which_variable",
        "y = argmin_θ ‖Xθ - y‖²": PART,
        "argmax_θ ‖Xθ - y‖²": "argmax",
    },
    ("q b / (q b + 1)", "q: 0..1; b: 0..1"): {
        **{
            f"{name} = qb/(qb + 1)": "right"
            for name in (r"P(y=1 \mid x=1)", r"\mathrm{Var}[\hat p]", "q_max")
        },
        **{
            f"{name} = qb/(qb + 1)": "right"
            for name in (r"\min_\alpha Z(\alpha)", r"\sigma^2_{\bar f}", "h*(x)")
        },
        "q = qb/(qb + 1)": PART,
        "1 - P(y=1) = qb/(qb + 1)": NO_NAME,
        "log t = qb/(qb + 1)": NO_NAME,
        "argmin_q qb/(qb + 1)": "unevaluated.objective",
        "qb/(qb + 1) ≈ qb": "wrong.formula",
    },
    **{
        (key, "q: 0..1", "", prompt): {
            **{f"{name} = 1 - q": "right" for name in ("P(y=1|x=1)", "p(Y=+1)", "P(y≠0|x)", "f(0)", "r")},
            **{
                f"{name} = 1 - q": "other_name"
                for name in ("P(y=0|x)", r"\Pr[Y=-1 \mid X]", "p(y=1|x=0)", "P(x=1|y=1)")
            },
        }
        for key, prompt in [
            ("P(y=1|x=1) = 1 - q", ""),
            ("1 - q", r"Let $q=p(y=0\mid x=1)$. Write $p(y=1\mid x=1)$."),
            ("1 - q", r"כתבו את $p(y=1\mid x=1)$."),
        ]
    },
    ("1 - q", "q: 0..1", "", "If $P(y=1|x)$ is $q$, how likely is the other class?"): {
        "P(y=0|x) = 1 - q": "right"
    },
    ("x^2 + 1",): {
        "f(x) = x^2 + 1": "right",
        "y = x^2 + 1": "right",
        "x = x^2 + 1": PART,
        "u + 1 where u = x^2": "right",
        "-y = x^2 + 1": PART,
    },
}

CLASSES = "Sigma: matrix(d, d) positive definite; mu_0: vector(d); mu_1: vector(d); A: matrix(d, d)"
SVM = "X: matrix(N, d); y: vector(N) in {-1, 1}; w: vector(d); b: real"
SAMPLE, SCALARS = "x: vector(N) positive; lam: positive", "z: real; a: positive; x: positive"
NOTATION = {
    ("sign(z) max(|z| - a, 0)", SCALARS): {
        r"\begin{cases} z-a & z > a \\ z+a, & \text{if } z < -a \\ 0 & \text{otherwise} \end{cases}": "right",
        r"\left\{\begin{array}{ll} z-a & z>a \\ 0 & -a \le z \le a \\ z+a & z<-a.\end{array}\right.": "right",
        r"\begin{cases} z-a & z > a \\ z+a & z < -a \end{cases}": "wrong.formula",
        r"\begin{cases} z-a & z > a \\ z+a & z < -a \\ 0 & |z| \le 2a \end{cases}": "wrong.formula",
        r"\begin{cases} z-a & z > a \\ z+a & z < -1.001a \\ 0 & \text{else} \end{cases}": "wrong.formula",
        "θ = z - a if z > a, z + a if z < -a, 0 otherwise": "right",
        "z - a if z > a\nz + a if z < -a\n0 otherwise": "right",
        "z - a if z > a else (z + a if z < -a else 0)": "right",
        "z - sign(z) a if z > a or z < -a else 0": "right",
        "np.where(abs(z) > a, z - np.sign(z) * a, 0)": "right",
        "Piecewise((0, Abs(z) < a), (z - a, z > 0), (z + a, True))": "right",
        "{█(z-a&z>a@z+a&z<-a@0&|z|≤a)┤": "right",
        "sgn(z) (|z| - a)^+": "right",
        "(z - a) I(z > a) + (z + a) 1_{z < -a}": "right",
        "np.where(z, z - a, 0)": "no_condition",
        "np.sign(z) * np.max(abs(z) - a, 0)": "unfit_argument",
    },
    ("log(x)^2 / log(2)^2", SCALARS): {
        **dict.fromkeys(
            ("log_2(x)^2", r"\log_{2}\left(x\right)^2", "log_2^2 x", "log2(x)²", "log_2[x]^2"), "right"
        ),
        "log_2 x^2": "wrong.formula",
        r"\log_2{x}^2": "which_argument",
        r"\log{x}^2/\log(2)^2": "which_argument",
    },
    ("x log(2)", SCALARS): {
        **dict.fromkeys(("x ln2", "x*log2", r"\ln 2 \cdot x", "(ln 2) x", "-x ln(1/2)"), "right"),
        **dict.fromkeys(("ln 2 x", "x ln 4/2", "√2x"), "which_argument"),
        **dict.fromkeys(("sinh2(x)", "log3(x)", "sina(x)"), "unknown_function"),
        **dict.fromkeys(("x' log(2)", "log(2x)' x"), "prime"),
        "x log(2!!)": "unexpected",
        "x e^+a": "unexpected",
        "x log(7 % 5)": "strange",
    },
    ("sigmoid(z)^2 + erf(z)", SCALARS): {
        r"\sigma^2(z) + \operatorname{erf}(z)": "right",
        "σ(z)² + 1 - erfc(z)": "right",
        "σ(z)^2 + erf z, where σ(u) = 1/(1 + e^{-u})": "right",
        "σ(z)^2 + erf z, where σ(u) = 1/(1 + e^{u})": "wrong.formula",
    },
    ("sigmoid(z)^2",): {r"\sigma^2(z)": "right"},
    ("atan(z/a)", SCALARS): {"atan2(z, a)": "right", "np.arctan2(a, z)": "wrong.formula"},
    ("N log(lam) - lam sum(x)", SAMPLE): {
        r"\log \prod_{i=1}^N \lambda e^{-\lambda x_i}": "right",
        "ln L(λ) = ln(∏_(i=1)^N▒〖λe^(-λx_i ) 〗)": "right",
        "np.log(np.prod(lam * np.exp(-lam * x)))": "right",
        **{f"N (log λ - λ {mean})": "right" for mean in (r"\bar{x}", "x̄", "xbar", "x_bar", r"\overline x")},
        "N (log λ - λ x̄), where x̄ = 1/N Σ_i x_i": "right",
        "N log λ - λS where S = sum of x_i": "right",
        "N (log λ - λ x̄), where x̄ = Σ_i x_i": "scaled.formula_times_size",
        r"N \log\lambda - \lambda \mathbf{1}^\top x": "right",
        r"N \log\lambda - \lambda \sum_{1 \le i \le N} x_i": "right",
        r"N \log\lambda - \lambda \sum_{0 \le i < N} x_i": "right",
        r"N \log\lambda - \lambda \sum_{i \in \{1, \dots, N\}} x_i": "right",
        r"N \log\lambda - \lambda \sum_{1 \le i < N} x_i": "wrong.formula",
        r"N \log\lambda - \lambda \sum_{1 \le i \le N + 1} x_i": "undefined",
        "N log λ - λ sum(x[i] for i in range(1, N))": "sum_range",
        "log prod_i λ exp(-λ x_i) / N": "which_terms",
        "N log λ - N λ / (1/sum_i x_i * N)": "which_terms",
        "sum(x_i - λ)^2": "which_terms",
    },
    ("(sum(x)^2 - ‖x‖^2)/2", SAMPLE): {
        r"\sum_{i<j} x_i x_j": "right",
        r"\frac12 \sum_{i \ne j} x_i x_j": "right",
        r"\sum_{1 \le i < j \le N} x_i x_j": "right",
        r"\sum_{i=1}^N \sum_{j=i+1}^N x_i x_j": "right",
        r"\frac12 \sum_i x_i \sum_{\substack{j=1 \\ j \neq i}}^N x_j": "right",
        r"\frac12 \sum_{i,j=1}^N x_i x_j - \frac{N}{2}\overline{x^2}": "right",
        "(sum_ij x_i x_j - x·x)/2": "right",
        r"\sum_{i \le j} x_i x_j": "wrong.formula",
        "x × x": "which_product",
    },
    ("sum_i [y_i (x_i^T w + b) < 1] y_i x_i", SVM): {
        r"\sum_{i:\, y_i(w^\top x_i + b) < 1} y_i x_i": "right",
        r"\sum_{i \mid 1 - y_i(w^\top x_i + b) > 0} y_i x_i": "right",
        r"\sum_{y_i(\langle w, x_i\rangle + b) < 1} y_i x_i": "right",
        r"\sum_i \begin{cases} 0 & y_i(w^T x_i + b) \ge 1 \\ y_i x_i & \text{otherwise}\end{cases}": "right",
        r"\sum_i \mathbb{1}_{\{y_i(w^T x_i + b) < 1\}} y_i x_i": "right",
        "sum(y[i] * X[i] for i in range(N) if y[i] * (X[i] @ w + b) < 1)": "right",
        r"\sum_{i \in S} y_i x_i, \quad S = \{i : y_i(w^T x_i + b) < 1\}": "right",
        "X.T @ np.where(y * (X @ w + b) < 1, y, 0)": "right",
        "X.T @ (y * (y * (X @ w + b) < 1).astype(float))": "right",
        "sum_i y_i x_i [y_i (<w, x_i> + b) < 1]": "right",
        "sum_i y_i x_i [y_i (x_i^T w + b) < 1.0001]": "wrong.formula",
    },
    ("(X w)_1 + ‖X w‖_1", SVM): {
        "(X @ w)[0] + np.linalg.norm(X @ w, ord=1)": "right",
        "X[:, 0][0] * 0 + (X w)_1 + sum_j |x_j^T w|": "right",
        "(X @ w)[0] + np.linalg.norm(X @ w, axis=0)": "wrong.formula",
        "(X @ w)[0] + np.sum(abs(X @ w), keepdims=True)": "keyword",
    },
    ("log(det(Sigma)) + mu_1^T Sigma^-1 mu_0", CLASSES): {
        r"\ln|\Sigma| + \mu^T_1 \Sigma^{-1} \mu_0": "right",
        r"-\log\lvert\Sigma^{-1}\rvert + {\boldsymbol {\mu }}_{1}^{\top }\Sigma^{-T}\mu_0": "right",
        r"\log\det(\Sigma I_{d \times d}) + \operatorname{tr}(\Sigma^{-1}\mu_0\mu_1^T)": "right",
        r"\log\det(\Sigma I_{d \times 2}) + 1": "unsized_identity",
    },
    ("w^T w b / ‖w‖", SVM): {
        "b (w . w) / |w|": "right",
        "b |w|": "right",
        "b |2w|/2": "shape.formula_with_bars",
    },
    ("abs(A)", CLASSES): {"|A|": "right"},
    ("sum(abs(A))", CLASSES): {"sum(|A|)": "right", "sum_{i,j} |A_ij|": "right"},
    ("A .* A", CLASSES): {"A ⊙ A": "right", "A.^2": "right", "A^2": "wrong.formula"},
    ("min(n, 100)", "n: positive integer"): {"n": "wrong.formula", "n if n <= 101 else 100": "wrong.formula"},
}


def _cases(table):
    return [
        pytest.param(asked, text, said, id=ascii(text))
        for asked, rows in table.items()
        for text, said in rows.items()
    ]


@pytest.mark.parametrize(("asked", "text", "said"), _cases(WHOLE_ANSWERS))
def test_every_part_of_an_answer_counts(asked, text, said):
    assert outcome(question(*asked), text) == said


@pytest.mark.parametrize(("asked", "text", "said"), _cases(NOTATION))
def test_notation_is_read_rightly_or_asked_about(asked, text, said):
    assert outcome(question(*asked), text) == said


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("theta - eta * grad", "grad"),
        ("theta - eta gradient", "gradient"),
        ("theta - eta X^T residual", "residual"),
        ("theta - eta * cost", "cost"),
        ("theta - eta X^T (y_pred - y)", "y_pred"),
        (r"theta - eta X^T (\hat{y} - y)", "y_hat"),
        (r"theta - \bar{\eta}", "eta_bar"),
        ("theta - learning_rate * y", "learning"),
        ("theta - eta * loss_tr", "loss"),
    ],
)
def test_an_unknown_word_is_named_beside_the_symbols_on_offer(text, word):
    (note,) = judge_text(question("theta - eta X^T y", DATA), text).notes
    assert note.params == {"name": word, "known": "X, y, theta, eta, lam, N, d"}
