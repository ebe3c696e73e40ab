"""Typed numbers, vectors and matrices."""

import re
from decimal import Decimal

import numpy as np

from grader.formulas.tree import Formula, FormulaError, names_in, walk
from grader.records.values import Array

_RATIO = r" ?-?\d{1,15}(?:\.\d{1,20})?(?:/[1-9]\d{0,15})? ?"
_USUAL = re.compile(rf"(?:({_RATIO})[·*]? ?)?\[({_RATIO}(?:,{_RATIO}){{1,99}})\]|({_RATIO})", re.ASCII)


def _ratio(text: str) -> float:
    top, _, bottom = text.partition("/")
    return float(top) / float(bottom or 1)


def read_numbers(text: str) -> Array:
    """Any formula without names. Most look like `1/38·[88, −11]`, and are spared loading the parser."""
    if usual := _USUAL.fullmatch(text.replace("−", "-")):
        scale, entries, scalar = usual.groups()
        if scalar:
            return np.array(_ratio(scalar))
        return np.array([_ratio(scale or "1") * _ratio(entry) for entry in entries.split(",")])

    from grader.formulas.read.answers import read_answer
    from grader.formulas.read.naming import Asked

    sides, claims, _ = read_answer(text, Asked(shape=()))
    if claims:
        raise FormulaError("several")
    *earlier, last = (side.formula for side in sides)
    numbers = _value(last)
    for side in earlier:
        if not _agree(
            _value(side),
            numbers,
            max(_last_place(side), _last_place(last)) or ("≈" in text or "approx" in text),
        ):
            raise FormulaError("unequal_numbers")
    return numbers


def _value(formula: Formula) -> Array:
    from grader.formulas.evaluate.numeric import evaluate

    if names := names_in(formula):
        raise FormulaError("not_a_number", name=min(names)[:40])
    numbers = evaluate(formula, {})
    if not np.isfinite(numbers).all():
        raise FormulaError("undefined")
    is_tiny = np.abs(numbers) < 1e-9
    if is_tiny.any() and any(node.op in ("add", "call", "matmul", "sum") for node in walk(formula)):
        from grader.formulas.evaluate.precise import without_rounding_errors

        return without_rounding_errors(formula, numbers)
    return numbers


def _last_place(formula: Formula) -> float:
    """How far a side such as `0.035` may have been rounded."""
    decimals = (node.text for node in walk(formula) if node.op == "number" and "." in node.text)
    return max((10.0 ** int(Decimal(text).as_tuple().exponent) for text in decimals), default=0)


def _agree(one: Array, other: Array, allowance: float) -> bool:
    return one.shape == other.shape and np.allclose(one, other, rtol=1e-9, atol=allowance)
