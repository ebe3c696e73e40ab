"""Computed numbers as LaTeX, for the `<<…>>` of a spec's text. This runs in the reference's child."""

import math
from fractions import Fraction

import numpy as np

from grader.records.values import Value

_LARGEST_DENOMINATOR = 10_000


def latex(value: Value, digits: int | None = None, row: bool = False) -> str:
    """Exact where the numbers are simple fractions, unless `digits` asks for decimals. Text stays as it is."""
    if isinstance(value, str):
        return value
    array = np.asarray(value, dtype=float)
    if array.ndim > 2 or not np.isfinite(array).all():
        raise ValueError("only a finite number, vector or matrix can be typeset")
    denominator = _denominator(array.ravel().tolist()) if digits is None else None
    if denominator is None or 100 % denominator == 0:
        return _laid_out(array, 4 if digits is None else digits, row)
    if array.ndim == 0:
        return (
            rf"{'-' if array < 0 else ''}\frac{{{abs(round(float(array) * denominator))}}}{{{denominator}}}"
        )
    return rf"\frac{{1}}{{{denominator}}}{_laid_out(array * denominator, 0, row)}"


def _denominator(entries: list[float]) -> int | None:
    fractions = [Fraction(entry).limit_denominator(_LARGEST_DENOMINATOR) for entry in entries]
    slack = 1e-11 * max([1.0, *map(abs, entries)])
    common = math.lcm(*(fraction.denominator for fraction in fractions))
    exact = all(abs(entry - fraction) < slack for entry, fraction in zip(entries, fractions, strict=True))
    return common if exact and common <= _LARGEST_DENOMINATOR else None


def _laid_out(array: Value, digits: int, row: bool) -> str:
    if array.ndim == 0:
        return np.format_float_positional(round(float(array), digits) + 0.0, trim="-")
    if array.ndim == 1 and row:
        return rf"[{', '.join(_laid_out(entry, digits, row) for entry in array)}]^{{\top}}"
    lines = (" & ".join(_laid_out(entry, digits, row) for entry in np.atleast_1d(line)) for line in array)
    return r"\begin{bmatrix}" + r" \\ ".join(lines) + r"\end{bmatrix}"
