"""To sympy and back, with explicit entries in place of arrays."""

import math
from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
import sympy

from grader.formulas import tree
from grader.formulas.evaluate.numeric import Evaluator, Values
from grader.formulas.evaluate.precise import each_entry
from grader.formulas.evaluate.sampling import Sizes, shape_in
from grader.formulas.functions import ENTRYWISE
from grader.formulas.tree import Formula, Op, Symbol
from grader.records.values import Array

_MAX_BITS = 2000
_SYMPY_NAMES = {"abs": "Abs", "max": "Max", "min": "Min", "ceil": "ceiling", "heaviside": "Heaviside"}
_OWN_NAMES = {_SYMPY_NAMES.get(name, name): name for name in ENTRYWISE}
_OPS: dict[type, Op] = {sympy.Add: "add", sympy.Mul: "mul", sympy.Pow: "pow"}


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
    if name in ("equal", "not_equal"):
        same = sympy.KroneckerDelta(*arguments)
        return same if name == "equal" else 1 - same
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
    reduced = derivative.replace(
        lambda e: e.is_Pow and isinstance(e.base, _Kinked) and e.exp.is_Integer,
        lambda e: e.base ** (e.exp % 2),
    )
    return reduced.replace(_Kinked, lambda u: sympy.sign(u, evaluate=False))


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
    """Takes an expression over `variables`."""
    if expression.is_Symbol:
        name, *position = expression.name.split(",")
        return tree.entry(name, *map(int, position))
    if expression.is_Rational:
        return tree.number(str(expression))
    if expression in (sympy.pi, sympy.E):
        return Formula("constant", (), str(expression).lower())
    if expression is sympy.I:
        return tree.call("sqrt", tree.number(-1))
    if op := _OPS.get(type(expression)):
        return tree.apply(op, *map(from_sympy, expression.args))
    name = _OWN_NAMES.get(type(expression).__name__)
    if name is None:
        raise NotImplementedError(type(expression).__name__)
    first, *rest = map(from_sympy, expression.args)
    if ENTRYWISE[name] == 1:
        return tree.call(name, first)
    for other in rest:
        first = tree.call(name, first, other)
    return first
