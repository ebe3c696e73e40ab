"""Values as the Python that would make them."""

import math

import numpy as np

from grader.records.values import Value

_LONGEST = 1500  # characters
_MOST_ENTRIES = 300
_DEEPEST = 6


def literal(value: Value, digits: int | None = None, indent: int = 0) -> str:
    """Exact unless `digits` is given. A value that is too long to read is cut, and then says so."""
    text = _literal(value, digits, indent, _DEEPEST)
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]} …"


def _literal(value: Value, digits: int | None, indent: int, depth: int) -> str:
    if depth == 0:
        return "…"
    if isinstance(value, np.ndarray) and value.ndim:
        if value.size > _MOST_ENTRIES or value.size == 0:
            return f"np.empty({value.shape})" if value.size == 0 else f"<an array of shape {value.shape}>"
        rows = [_literal(row, digits, 0, _DEEPEST) for row in value.tolist()]
        joint = ",\n" + " " * (indent + len("np.array([")) if value.ndim > 1 and value.shape[1] > 1 else ", "
        return f"np.array([{joint.join(rows)}])"
    if isinstance(value, np.ndarray | np.generic):
        value = value.item()
    if isinstance(value, float):
        if not math.isfinite(value):
            return repr(value).replace("nan", "np.nan").replace("inf", "np.inf")
        return repr(value if digits is None else float(f"{value:.{digits}g}") + 0.0)
    if isinstance(value, list):
        return _series("[]", [("", item) for item in value[:_MOST_ENTRIES]], digits, indent, depth)
    if isinstance(value, dict):
        pairs = [(f"{key!r}: ", item) for key, item in list(value.items())[:_MOST_ENTRIES]]
        return _series("{}", pairs, digits, indent, depth)
    return repr(value)


def _series(
    brackets: str, items: list[tuple[str, Value]], digits: int | None, indent: int, depth: int
) -> str:
    """Where there are arrays, each item starts a line, so that a matrix's rows stand under one another."""
    texts = [key + _literal(item, digits, indent + 1 + len(key), depth - 1) for key, item in items]
    joint = ",\n" + " " * (indent + 1) if any("np.array(" in text for text in texts) else ", "
    return brackets[0] + joint.join(texts) + brackets[1]


def assignment(name: str, value: Value) -> str:
    return f"{name} = {literal(value, indent=len(name) + 3)}"
