"""Changing one number, name or operator of a right answer makes it wrong, unless its meaning stays the same.

The answers are Python, so numpy says what each one means, with no help from the reader under test.
"""

import re
from random import Random

import numpy as np
import pytest

from tests.formulas.marking import outcome, question

SYMBOLS = "X: matrix(N, d); y: vector(N); w: vector(d); u: vector(d); a: positive; b: real; c: real"
NAMES = ["X", "y", "w", "u", "a", "b", "c", "N", "d"]
FUNCTIONS = {name: getattr(np, name) for name in ("exp", "log", "sqrt", "abs", "sign", "sum", "mean", "tanh")}
ALIKE = [NAMES, [*FUNCTIONS], ["+", "-", "*", "/"], ["<", ">"], ["1", "2", "3", "0.5", "1.001"]]

# A key, and a right answer to it.
EXPRESSIONS = [
    ("(X^T X + N a I)^-1 X^T y", "w = inv(X.T @ X + N * a * eye(d)) @ X.T @ y"),
    ("2/N X^T (X w - y) + a sign(w)", "u = 2 / N * X.T @ (X @ w - y) + a * sign(w)"),
    ("2/N X^T (X w - y)", "2 * (X.T @ X @ w - X.T @ y) / N = 2 / N * X.T @ (X @ w - y)"),
    ("sum_i [y_i x_i^T w < 1] y_i x_i", "u = X.T @ (y * (y * (X @ w) < 1))"),
    ("a tanh(b)^2 + log(a)", "log(a) + a * tanh(b) ** 2 = c"),
    ("sqrt(a) exp(-|b|/2)", "c = sqrt(a * exp(-abs(b))) = sqrt(a) / exp(abs(b) / 2)"),
    ("mean(y)^2 - b", "c = sum(y) ** 2 / N ** 2 - b"),
]
RELATIONS = [("w^T u + b = 0", "2 * (w @ u) + b = 1 - b - 1"), ("a b < c + 1", "b - 1 / a < c / a")]


def changes(text, random):
    """Each piece in turn, replaced by two others of its sort."""
    for piece in re.finditer(r"\*\*|\.T|[A-Za-z]+|[\d.]+|\S", text):
        sort = next((sort for sort in ALIKE if piece[0] in sort), [])
        for other in random.sample(
            [other for other in sort if other != piece[0]], min(2, max(0, len(sort) - 1))
        ):
            yield text[: piece.start()] + other + text[piece.end() :]


def samples():
    rng = np.random.default_rng(0)
    for rows, columns in [(6, 3), (9, 4)] * 10:
        shapes = {"X": (rows, columns), "y": rows, "w": columns, "u": columns, "b": None, "c": None}
        drawn = {name: rng.normal(size=shape) for name, shape in shapes.items()}
        yield (
            FUNCTIONS
            | drawn
            | {"a": rng.uniform(0.2, 3), "N": rows, "d": columns, "inv": np.linalg.inv, "eye": np.eye}
        )


def value(text, sample):
    try:
        with np.errstate(all="ignore"):
            return np.asarray(eval(text, {}, sample), dtype=float)
    except (ValueError, TypeError, AttributeError, ArithmeticError):
        return np.array(np.nan)


def is_equal(one, other):
    return one.shape == other.shape and np.allclose(one, other, rtol=1e-9)


def says_the_same(changed, original):
    """Each side has the right value, or is a lone name of that shape which the right value does not use."""
    formula = max(original.split(" = "), key=len)
    return all(
        is_equal(value(side, sample), right := value(formula, sample))
        or (
            side in NAMES
            and side not in re.findall(r"\w+", formula)
            and np.shape(sample[side]) == right.shape
        )
        for side in changed.split(" = ")
        for sample in samples()
    )


@pytest.mark.parametrize(("key", "answer"), EXPRESSIONS)
def test_a_changed_formula_passes_only_if_it_means_the_same(key, answer):
    asked = question(key, SYMBOLS)
    assert outcome(asked, answer) == "right"
    tried = list(changes(answer, Random(0)))
    tried += [f"{factor}{answer}" for factor in ("-", "2 * ", "1 + ", "1 / ")]
    passing = [text for text in tried if outcome(asked, text) == "right"]
    assert len(tried) > 15 and [text for text in passing if not says_the_same(text, answer)] == []


@pytest.mark.parametrize(("key", "answer"), RELATIONS)
def test_a_changed_relation_passes_only_if_it_means_the_same(key, answer):
    def gaps(text):
        left, sign, right = re.split(r" ([<>=]) ", text)
        gap = f"({right}) - ({left})" if sign == ">" else f"({left}) - ({right})"
        return [value(gap, sample).sum() for sample in samples()]

    asked = question(key, SYMBOLS)
    assert outcome(asked, answer) == "right"
    passing = [text for text in changes(answer, Random(0)) if outcome(asked, text) == "right"]
    assert [text for text in passing if not np.allclose(gaps(text), gaps(answer))] == []
