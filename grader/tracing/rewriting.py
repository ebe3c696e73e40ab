"""What sympy adds to a proof: derivatives, known values such as sin π, and the trigonometric identities."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import sympy
from sympy.functions.elementary.hyperbolic import HyperbolicFunction
from sympy.functions.elementary.trigonometric import TrigonometricFunction

from grader.formulas.evaluate.sampling import small_sizes
from grader.formulas.evaluate.symbolic import Symbolic, from_sympy, variables
from grader.formulas.tree import Formula, Symbol, apply, number, rewrite
from grader.tracing.reading import GivenUp

_MAX_TERMS, _MAX_NESTING, _MAX_PERIODIC = 2000, 5, 8
_PERIODIC = (TrigonometricFunction, HyperbolicFunction)


def _nesting(formula: Formula) -> int:
    """Of functions and powers, in which sympy's own reasoning takes exponential time."""
    return (formula.op in ("call", "pow", "gradient")) + max(map(_nesting, formula.args), default=0)


def differences(a: Formula, b: Formula, symbols: Sequence[Symbol]) -> Iterator[Iterator[Formula]]:
    """For each entry in `small_sizes`, some ways to write a − b."""
    if max(_nesting(a), _nesting(b)) > _MAX_NESTING:
        raise GivenUp
    values, evaluator = variables(symbols, small_sizes(symbols)), Symbolic()
    left, right = (np.ravel(evaluator.value(formula, values)) for formula in (a, b))
    return (_forms(sympy.expand_power_exp(x - y)) for x, y in zip(left, right, strict=True))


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
        raise GivenUp
    return top, bottom


def _by_primes(node: Formula) -> Formula:
    """So that √6 is √2·√3."""
    base = int(node.args[0].text) if node.op == "pow" and node.args[0].text.isdigit() else 0
    if not 1 < base < 10**6:
        return node
    primes = sympy.factorint(base, multiple=True)
    return apply("mul", *(apply("pow", number(prime), node.args[1]) for prime in primes))


def _forms(expression: Any) -> Iterator[Formula]:
    """As it is, and then with exponentials in place of the trigonometric functions."""
    found = [node for node in sympy.preorder_traversal(expression) if isinstance(node, _PERIODIC)]
    is_cheap = 0 < len(found) <= _MAX_PERIODIC and not any(node.args[0].has(*_PERIODIC) for node in found)
    for nodes in ([], found)[: 1 + is_cheap]:
        form = expression.xreplace({node: node.rewrite(sympy.exp) for node in nodes})
        _terms(form)
        yield rewrite(from_sympy(form), _by_primes)
