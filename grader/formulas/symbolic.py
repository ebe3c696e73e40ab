"""To sympy and back, with explicit entries in place of arrays, and proofs that are known to be cheap."""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np
import sympy

from grader.formulas import tree
from grader.formulas.functions import ENTRYWISE
from grader.formulas.numeric import UNDEFINED, Evaluator, Values
from grader.formulas.precise import each_entry
from grader.formulas.sampling import Sizes, shape_in, small_sizes
from grader.formulas.tree import Formula, FormulaError, Symbol
from grader.values import Array

MAX_TERMS = 2000
_MAX_BITS, _MAX_NESTING = 2000, 5
_SYMPY_NAMES = {"abs": "Abs", "max": "Max", "min": "Min", "ceil": "ceiling", "heaviside": "Heaviside"}
_OWN_NAMES = {_SYMPY_NAMES.get(name, name): name for name in ENTRYWISE}
# What stops a proof or a tidying, and so changes nothing.
_GIVING_UP = (*UNDEFINED, FormulaError, NotImplementedError, RecursionError)


def _power(base: Any, exponent: Any) -> Any:
    # sympy works out powers of numbers at once, and factors numbers under roots.
    coefficient, constant = base.as_coeff_Mul()[0], exponent.as_coeff_Add()[0]
    if coefficient.is_Rational and constant.is_Rational:
        bits = math.log2(max(abs(coefficient.p), coefficient.q))
        if bits * abs(constant) > _MAX_BITS or (bits > 64 and not exponent.is_Integer):
            raise OverflowError
    return base**exponent


def _function(name: str, *arguments: Any) -> Any:
    if name == "sqrt":
        return _power(arguments[0], sympy.S.Half)
    if name == "sigmoid":
        return 1 / (1 + sympy.exp(-arguments[0]))
    if name in ("less", "less_equal"):
        return sympy.Heaviside(arguments[1] - arguments[0], int(name == "less_equal"))
    if name in ("max", "min"):  # `Max` would first try to order its arguments, which is slow
        return getattr(sympy, _SYMPY_NAMES[name])(*arguments, evaluate=False)
    largest = max((abs(n) for argument in arguments for n in argument.atoms(sympy.Rational)), default=0)
    if largest > 200 and name in ("factorial", "binomial", "exp", "floor", "ceil"):
        raise OverflowError
    return getattr(sympy, _SYMPY_NAMES.get(name, name))(*arguments)


class Symbolic(Evaluator):
    budget = 4000

    def number(self, text: str) -> Any:
        return sympy.Rational(text)

    def constant(self, name: str) -> Any:
        return {"pi": sympy.pi, "e": sympy.E, "inf": sympy.oo}[name]

    def entrywise(self, name: str, *arguments: Any) -> Any:
        return each_entry(lambda *scalars: _function(name, *scalars), *arguments)

    def power(self, base: Any, exponent: Any) -> Any:
        return each_entry(_power, base, exponent)

    def linear_algebra(self, name: str, matrix: Array) -> Any:
        if name == "pinv":
            return self.linear_algebra("inv", matrix.T @ matrix) @ matrix.T
        if len(matrix) > 3:
            raise OverflowError
        # On placeholders, so that sympy does not try to simplify the entries.
        pattern = sympy.Matrix(*matrix.shape, lambda *_: sympy.Dummy())
        entries = dict(zip(pattern, matrix.flat, strict=True))
        determinant = pattern.det().xreplace(entries)
        return determinant if name == "det" else np.array(pattern.adjugate().xreplace(entries)) / determinant

    def gradient(self, function: Formula, variable: str, values: Values) -> Any:
        expression = self.value(function, values)
        return each_entry(lambda entry: _derivative(expression, entry), values[variable])

    def cost(self, value: Any) -> int:
        return int(getattr(value, "size", 1))


class _Kinked(sympy.Function):  # type: ignore[misc]
    """`Abs` and `sign` of a real number. sympy's own reason about complex numbers and Dirac's delta."""

    @classmethod
    def hiding(cls, expression: Any) -> Any:
        return expression.replace(sympy.Abs, lambda u: u * cls(u)).replace(sympy.sign, cls)

    def fdiff(self, argindex: int = 1) -> Any:
        return sympy.S.Zero


def _derivative(expression: Any, variable: Any) -> Any:
    """Away from kinks."""
    derivative = _Kinked.hiding(expression).diff(variable).replace(sympy.DiracDelta, lambda *_: sympy.S.Zero)
    return _reduced_signs(derivative).replace(_Kinked, lambda u: sympy.sign(u, evaluate=False))


def _reduced_signs(expression: Any) -> Any:
    return expression.replace(
        lambda e: e.is_Pow and isinstance(e.base, _Kinked) and e.exp.is_Integer,
        lambda e: e.base ** (e.exp % 2),
    )


@cache
def _variable(name: str, position: tuple[int, ...], positive: bool) -> Any:
    label = ",".join([name, *map(str, position)])
    return sympy.Symbol(label, positive=True) if positive else sympy.Symbol(label, real=True)


def variables(symbols: Iterable[Symbol], sizes: Sizes) -> Values:
    def of(symbol: Symbol) -> Any:
        shape = shape_in(symbol, sizes)
        positive = symbol.low is not None and symbol.low >= symbol.integer
        places = (tuple(sorted(p)) if symbol.definite else p for p in np.ndindex(shape))
        return np.array([_variable(symbol.name, place, positive) for place in places]).reshape(shape)[()]

    return {symbol.name: of(symbol) for symbol in symbols}


def from_sympy(expression: Any) -> Formula:
    """Takes an expression over `variables`, or an array of them."""
    if isinstance(expression, np.ndarray):
        return tree.apply("list", *map(from_sympy, expression))
    if expression.is_Symbol:
        name, *position = expression.name.split(",")
        return tree.entry(name, *map(int, position))
    if expression.is_Rational:
        return tree.number(str(expression))
    if expression in (sympy.pi, sympy.E):
        return Formula("constant", (), str(expression).lower())
    if expression.is_Add:
        return tree.apply("add", *map(from_sympy, expression.as_ordered_terms()))
    if expression.is_Mul or expression.is_Pow:
        return _from_product(expression)
    name = _OWN_NAMES.get(type(expression).__name__)
    if name is None:
        raise NotImplementedError(type(expression).__name__)
    first, *rest = map(from_sympy, expression.args)
    if ENTRYWISE[name] == 1:
        return tree.call(name, first)
    for other in rest:
        first = tree.call(name, first, other)
    return first


def _from_product(expression: Any) -> Formula:
    coefficient, factors = expression.as_coeff_mul()
    if coefficient < 0:
        return tree.apply("neg", from_sympy(sympy.Mul(-coefficient, *factors)))
    top = [tree.number(str(coefficient))] * (coefficient != 1)
    bottom: list[Formula] = []
    for factor in sympy.Mul(*factors).as_ordered_factors():
        base, exponent = factor.args if factor.is_Pow else (factor, sympy.S.One)
        below = exponent.is_Rational and exponent < 0
        exponent, part = -exponent if below else exponent, from_sympy(base)
        if exponent == sympy.S.Half:
            part = tree.call("sqrt", part)
        elif exponent != 1:
            part = tree.apply("pow", part, from_sympy(exponent))
        (bottom if below else top).append(part)
    over, under = (
        tree.apply("mul", *parts) if parts[1:] else [*parts, tree.number(1)][0] for parts in (top, bottom)
    )
    return tree.apply("div", over, under) if bottom else over


def _terms(expression: Any) -> tuple[int, int]:
    """Bounds on the terms above and below the line, once everything is multiplied out."""
    parts = [_terms(argument) for argument in expression.args]
    top, bottom = math.prod(part[0] for part in parts), math.prod(part[1] for part in parts)
    if expression.is_Add:
        top = sum(above * bottom // below for above, below in parts)
    elif expression.is_Pow:
        exponent = expression.exp.as_coeff_Add()[0]
        count = min(int(abs(exponent)) + (not expression.exp.is_Integer), MAX_TERMS)
        top, bottom = (math.comb(n + count - 1, count) for n in parts[0][:: -1 if exponent < 0 else 1])
    elif not expression.is_Mul:
        top = bottom = 1
    if top * bottom > MAX_TERMS:
        raise OverflowError
    return top, bottom


def _cancels(difference: Any) -> bool:
    _terms(difference)
    numerator = difference.as_numer_denom()[0]
    return bool(_reduced_signs(sympy.expand(numerator, power_base=False, log=False)) == 0)


def _canonical_signs(expression: Any) -> Any:
    def canonical(u: Any) -> Any:
        _terms(u)
        inner = sympy.expand(u).primitive()[1]
        return -_Kinked(-inner) if inner.could_extract_minus_sign() else _Kinked(inner)

    return _Kinked.hiding(expression).replace(_Kinked, canonical)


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


def tidy(formula: Formula) -> Formula:
    """A scalar formula over entries, or a list of them, with numbers gathered and like terms added."""
    if formula.op == "list":
        return tree.apply("list", *map(tidy, formula.args))
    shapes: dict[str, Any] = dict.fromkeys(tree.names_in(formula), ())
    try:
        for node in tree.walk(formula):
            if node.op == "index":
                array, *position = node.args
                place = [int(p.text) for p in position]
                shapes[array.text] = tuple(map(max, place, shapes[array.text] or place))
        symbols = [Symbol(name, shape) for name, shape in shapes.items()]
        if any(math.prod(shape) > MAX_TERMS for shape in shapes.values()):
            return formula
        return from_sympy(sympy.factor_terms(Symbolic().value(formula, variables(symbols, {}))))
    except (*_GIVING_UP, KeyError):
        return formula
