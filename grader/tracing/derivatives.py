"""The derivative of a traced formula, wherever it is not at a kink."""

from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np

from grader.tracing.arrays import Term

_SLOPES: dict[str, Callable[[Term], Any]] = {
    **dict.fromkeys(("sign", "heaviside", "floor", "ceil"), lambda _: 0.0),
    "abs": np.sign,
    "exp": np.exp,
    "log": lambda u: 1 / u,
    "sqrt": lambda u: 0.5 / np.sqrt(u),
    "sin": np.cos,
    "cos": lambda u: -np.sin(u),
    "tan": lambda u: 1 + np.tan(u) ** 2,
    "sinh": np.cosh,
    "cosh": np.sinh,
    "tanh": lambda u: 1 - np.tanh(u) ** 2,
    "asin": lambda u: 1 / np.sqrt(1 - u**2),
    "acos": lambda u: -1 / np.sqrt(1 - u**2),
    "atan": lambda u: 1 / (1 + u**2),
    "asinh": lambda u: 1 / np.sqrt(u**2 + 1),
    "acosh": lambda u: 1 / np.sqrt(u**2 - 1),
    "atanh": lambda u: 1 / (1 - u**2),
}


def derivative(function: Term, variable: Term) -> Any:
    """A term, or a plain number. `variable` is the very term that `function` was computed from."""
    known: dict[int, Any] = {id(variable): 1.0}

    def slope(node: Term) -> Any:
        if id(node) not in known:
            known[id(node)] = _of_entry(node, slope) if node.op == "index" else _chained(node, slope)
        return known[id(node)]

    return slope(function)


def _moves(slope: Any) -> bool:
    return isinstance(slope, Term) or slope != 0


def _chained(node: Term, slope: Callable[[Term], Any]) -> Any:
    slopes = [slope(argument) for argument in node.args]
    if not any(map(_moves, slopes)):
        return 0.0
    u, v, du, dv = node.args[0], node.args[-1], slopes[0], slopes[-1]
    match node.text or node.op:
        case "add":
            return du + dv
        case "neg":
            return -du
        case "mul":
            return du * v + u * dv
        case "div":
            return (du - node * dv) / v
        case "pow":
            power: Any = float(v.text) if v.op == "number" else v
            return power * u ** (power - 1) * du + (node * np.log(u) * dv if _moves(dv) else 0.0)
        case "max" | "min":
            return dv + (u > v if node.text == "max" else u < v) * (du - dv)
    return _SLOPES[node.text](u) * du


def _of_entry(entry: Term, slope: Callable[[Term], Any]) -> Any:
    """An inverse moves by −A⁻¹·dA·A⁻¹. The entries of any other array stay as they are."""
    array, *place = entry.args
    if (array.op, array.text) != ("call", "inv"):
        return 0.0
    rows = array.args[0].args
    return -sum(
        Term("index", "", array, place[0], k + 1)
        * slope(rows[k].args[m])
        * Term("index", "", array, m + 1, place[1])
        for k, m in product(range(len(rows)), repeat=2)
    )
