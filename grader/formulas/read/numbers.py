"""Typed numbers, vectors and matrices."""

import re

import numpy as np

from grader.formulas.tree import FormulaError, names_in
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

    from grader.formulas.evaluate.numeric import evaluate
    from grader.formulas.read.parser import parse

    formula = parse(text)
    if names := names_in(formula):
        raise FormulaError("not_a_number", name=min(names)[:40])
    numbers = evaluate(formula, {})
    if not np.isfinite(numbers).all():
        raise FormulaError("undefined")
    return numbers
