"""Answers to exercise 2.2 as varied as a real class's. The templates are those of `planted_class.py`."""

import random

from benchmarks.planted_class import MISCONCEPTIONS, honest, written

_SIGNATURES = {
    "phi_linear": "x",
    "phi_quadratic": "x",
    "phi_cubic": "x",
    "phi_gauss": "x",
    "fit_lls": "X, y",
    "empirical_risk": "X, y, theta",
}
_SUM = "$t = 0\nfor $i in range({}):\n    $e = X[$i] @ theta - y[$i]\n    $t {} $e ** 2\nreturn $t / {}"
_COLUMNS = "$m = np.zeros((len(x), {0}))\nfor $k in range({1}):\n    $m[:, $k] = x {2} $k\nreturn $m"
_BUMPS = (
    "$c = []\nfor $m, $s in zip([-1, 2, 4], [1.5, 1, 1]):\n    $c.append(np.exp({}))\nreturn np.array($c).T"
)
MISTAKES = {
    "phi_linear": ["return np.column_stack([x, np.ones(len(x))])", "return np.array([np.ones_like(x), x])"],
    "phi_quadratic": ["return np.vander(x, 3)", _COLUMNS.format(3, 3, "*")],
    "phi_cubic": [_COLUMNS.format(4, 3, "**"), _COLUMNS.format(4, "1, 4", "**")],
    "phi_gauss": [
        _BUMPS.format(
            "<-(x - $m) ** 2 / 2 * $s ** 2|-(x - $m) ** 2 / (2 * $s)|-(x + $m) ** 2 / (2 * $s ** 2)>"
        ),
        "$d = x - np.array([-1, 2, 4])\nreturn np.exp(-0.5 * ($d / np.array([1.5, 1, 1])) ** 2)",
    ],
    "fit_lls": [
        MISCONCEPTIONS["fit_lls"],
        "$a = X.T @ X\n$b = X.T @ y\nreturn <np.linalg.inv($a) * $b|$a @ $b|np.linalg.inv($a) @ X @ y>",
        "return np.linalg.lstsq(X, y, rcond=None)",
    ],
    "empirical_risk": [
        MISCONCEPTIONS["empirical_risk"],
        _SUM.format("len(y)", "=", "len(y)"),
        _SUM.format("1, len(y)", "+=", "len(y)"),
        _SUM.format("len(y)", "+=", "<len(theta)|(2 * len(y))>"),
        "$e = X @ theta - y\nreturn <np.sum($e ** 2)|np.mean($e) ** 2|np.mean($r ** 2)>",
    ],
    "theta_quadratic": [MISCONCEPTIONS["theta_quadratic"]],
    "theta_cubic_no_bias": ["<np.array([-86, 177, 37]) / 120|fit_lls(phi_cubic(x_train)[:, :3], y_train)>"],
    "risks": ["[<2 / 19|1 / 57>, 0, 0, 0, 0]"],
    "cubic_is_unique": ["True"],
}
# The counter stands still, or the loop waits for a precision that floats do not have.
ENDLESS = {
    "empirical_risk": [
        "$t, $i = 0, 0\nwhile $i != len(y):\n    $t += (X[$i] @ theta - y[$i]) ** 2\nreturn $t / len(y)"
    ],
    "phi_cubic": [
        "$m, $k = np.ones((len(x), 4)), 1\nwhile $k != 4:\n    $m[:, $k] = x ** $k\n$k += 1\nreturn $m"
    ],
    "fit_lls": [
        "$t = np.zeros(X.shape[1])\n$g = X.T @ (X @ $t - y)\nwhile np.linalg.norm($g) > 1e-9:\n"
        "    $t = $t - 0.001 * $g\nreturn $t"
    ],
}
_POWERS = (
    "def powers(x, degree):\n    return np.<column_stack|transpose>([x ** $k for $k in range(degree + 1)])"
)
_PLOT = """import matplotlib.pyplot as plt

$g = np.linspace(-2, 5, <100|200>)
plt.<scatter|plot>(x_train, y_train)
for $f in (phi_linear, <phi_quadratic|phi_gauss>):
    plt.plot($g, $f($g) @ fit_lls($f(x_train), y_train), label=$f.__name__)
plt.legend()
plt.show()"""
_UNUSED = "<import math|import matplotlib.pyplot as plt|import pandas as pd|from numpy.linalg import inv>"


def _answer(draw: random.Random, name: str, template: str) -> str:
    code = written(draw, template)
    if name not in _SIGNATURES:
        return f"{name} = {code}"
    return f"def {name}({_SIGNATURES[name]}):\n    " + code.replace("\n", "\n    ")


def answers(draw: random.Random, mistake: str, is_endless: bool) -> dict[str, str]:
    """The code of each cell. A cell that answers a question has its name."""
    cells = honest(draw, terse=draw.random() < 0.2, held=set(), slip=0)
    if draw.random() < 0.25:
        cells = {"helper": written(draw, _POWERS)} | cells
        for degree, name in enumerate(("phi_linear", "phi_quadratic", "phi_cubic"), 1):
            cells[name] = _answer(draw, name, f"return powers(x, {degree})")
    if mistake:
        cells[mistake] = _answer(draw, mistake, draw.choice((ENDLESS if is_endless else MISTAKES)[mistake]))
    for name in _SIGNATURES:
        if draw.random() < 0.04:
            cells[name] = cells[name].replace(":\n", f':\n    print("in {name}")\n', 1)
    if draw.random() < 0.15:
        cells["plot"] = written(draw, _PLOT)
    return ({"imports": written(draw, _UNUSED)} if draw.random() < 0.2 else {}) | cells
