"""Proofs by sympy, which knows the trigonometric identities, where they are known to be cheap."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import sympy

from grader.formulas.evaluate.numeric import UNDEFINED
from grader.formulas.evaluate.sampling import Sizes, small_sizes
from grader.formulas.evaluate.symbolic import Kinked, Symbolic, reduced_signs, variables
from grader.formulas.tree import Formula, FormulaError, Symbol

_MAX_TERMS, _MAX_NESTING = 2000, 5
_GIVING_UP = (*UNDEFINED, FormulaError, NotImplementedError, RecursionError)


def _terms(expression: Any) -> tuple[int, int]:
    """Bounds on the terms above and below the line, once everything is multiplied out."""
    parts = [_terms(argument) for argument in expression.args]
    top, bottom = math.prod(part[0] for part in parts), math.prod(part[1] for part in parts)
    if expression.is_Add:
        top = sum(above * bottom // below for above, below in parts)
    elif expression.is_Pow:
        exponent = expression.exp.as_coeff_Add()[0]
        count = min(int(abs(exponent)) + (not expression.exp.is_Integer), _MAX_TERMS)
        top, bottom = (math.comb(n + count - 1, count) for n in parts[0][:: -1 if exponent < 0 else 1])
    elif not expression.is_Mul:
        top = bottom = 1
    if top * bottom > _MAX_TERMS:
        raise OverflowError
    return top, bottom


def _cancels(difference: Any) -> bool:
    _terms(difference)
    numerator = difference.as_numer_denom()[0]
    return bool(reduced_signs(sympy.expand(numerator, power_base=False, log=False)) == 0)


def _canonical_signs(expression: Any) -> Any:
    def canonical(u: Any) -> Any:
        _terms(u)
        inner = sympy.expand(u).primitive()[1]
        return -Kinked(-inner) if inner.could_extract_minus_sign() else Kinked(inner)

    return Kinked.hiding(expression).replace(Kinked, canonical)


def _as_exponentials(expression: Any) -> Any:
    periodic = (sympy.functions.elementary.trigonometric.TrigonometricFunction,)
    periodic += (sympy.functions.elementary.hyperbolic.HyperbolicFunction,)  # type: ignore[assignment]
    found = [node for node in sympy.preorder_traversal(expression) if isinstance(node, periodic)]
    if len(found) > 8 or any(node.args[0].has(*periodic) for node in found):
        raise OverflowError
    return expression.xreplace({node: node.rewrite(sympy.exp) for node in found})


def _is_zero(difference: Any) -> bool:
    if difference == 0:
        return True
    difference = _canonical_signs(difference)
    if _cancels(difference):
        return True
    rewritten = _as_exponentials(difference)
    return rewritten != difference and _cancels(rewritten)


def _nesting(formula: Formula) -> int:
    """Of functions and powers, in which sympy's own reasoning takes exponential time."""
    return (formula.op in ("call", "pow", "gradient")) + max(map(_nesting, formula.args), default=0)


def proves_equal(a: Formula, b: Formula, symbols: Sequence[Symbol], sizes: Sequence[Sizes] = ()) -> bool:
    """In each of `sizes`, by default one small case. False means only that no cheap proof was found."""
    if max(_nesting(a), _nesting(b)) > _MAX_NESTING:
        return False
    try:
        for size in sizes or [small_sizes(symbols)]:
            values, evaluator = variables(symbols, size), Symbolic()
            left, right = (np.ravel(evaluator.value(formula, values)) for formula in (a, b))
            if not all(_is_zero(x - y) for x, y in zip(left, right, strict=True)):
                return False
    except _GIVING_UP:
        return False
    return True
