"""Evaluates formulas in as many digits as are asked for."""

import math
from collections.abc import Callable
from decimal import localcontext
from fractions import Fraction
from functools import cache, lru_cache, reduce
from typing import Any

import numpy as np

from grader.formulas.evaluate.decimals import Decimals
from grader.formulas.evaluate.numeric import UNDEFINED, Evaluator, Values
from grader.formulas.functions import COMPARISONS, SWITCHES
from grader.formulas.tree import Formula, names_in
from grader.records.values import Array

# Beyond this, the result's exponent alone would take too long to compute.
_LARGEST_ARGUMENT = 1e12
_ANY_SIZE = frozenset({"abs", "sign", "heaviside", "max", "min", "sqrt", "log", "atan", "acot", "asinh"})
_ANY_SIZE |= {*COMPARISONS, "atan2"}
_JUMPS = frozenset({"sign", "heaviside", *COMPARISONS})
_PERIODIC, _LARGEST_ANGLE = frozenset({"sin", "cos", "tan", "sec", "csc", "cot"}), 1e40
_COST_OF_SERIES = 15  # in additions
_COSTS = {
    **dict.fromkeys((*SWITCHES, *COMPARISONS, "sqrt", "floor", "ceil"), 3),
    "factorial": 40,
    "binomial": 40,
}
# How fast these near their limits: the bits in which they agree with the limit, for an argument of this size.
_LEVELLING: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("tanh", "coth", "sigmoid"), lambda size: 3 * size),
    **dict.fromkeys(("erf", "erfc"), lambda size: 3 * size**2 / 2),
}
_SATURATING = frozenset({*_LEVELLING, "atan", "acot", "exp", "cos", "cosh", "sec", "sech"})


@lru_cache(32)
def _context(digits: int, in_decimals: bool) -> Any:
    if in_decimals:
        return Decimals(digits)
    import mpmath

    context = mpmath.MPContext()
    context.dps = digits
    return context


@lru_cache(4096)
def _number(text: str, mp: Any) -> Any:
    if isinstance(mp, Decimals):
        top, _, bottom = text.partition("/")
        return mp.context.divide(mp.mpf(top), mp.mpf(bottom or 1))
    ratio = Fraction(text)
    return mp.mpf(ratio.numerator) / ratio.denominator


def _blurred(value: Any, mp: Any) -> Any:
    """tanh(900) rounds to 1 in 80 digits and in 160 alike. An error that shrinks gives it away."""
    return value + value * _number(f"1e{3 - mp.dps}", mp)


@cache
def _function(name: str, mp: Any) -> Callable[..., Any]:
    def snapped(x: Any) -> Any:
        """7/3 + 2/3 must not round to just under 3."""
        whole = mp.nint(x)
        return whole if abs(x - whole) < _number(f"1e{20 - mp.dps}", mp) else x

    own: dict[str, Callable[..., Any]] = {
        "floor": lambda x: mp.floor(snapped(x)),
        "ceil": lambda x: mp.ceil(snapped(x)),
        "abs": abs,
        "max": max,
        "min": min,
        "heaviside": lambda x: (mp.sign(x) + 1) / 2,
        "less": lambda a, b: mp.mpf(a < b),
        "less_equal": lambda a, b: mp.mpf(a <= b),
        "equal": lambda a, b: mp.mpf(a == b),
        "not_equal": lambda a, b: mp.mpf(a != b),
    }
    function = own.get(name) or getattr(mp, name)
    largest = _LARGEST_ANGLE if name in _PERIODIC else _LARGEST_ARGUMENT

    def checked(*arguments: Any) -> Any:
        if name not in _ANY_SIZE and any(abs(argument) > largest for argument in arguments):
            raise OverflowError
        value = function(*arguments)
        return _blurred(value, mp) if name in _SATURATING and arguments[0] else value

    return checked


def each_entry(function: Callable[..., Any], *arguments: Any) -> Any:
    """Applies a function of scalars that numpy does not know to arrays of them."""
    for argument in arguments:
        if isinstance(argument, np.ndarray):
            return np.frompyfunc(function, len(arguments), 1)(*arguments)
    return function(*arguments)


def _is_root_of_quotient(formula: Formula) -> bool:
    is_root = formula.op == "pow" or formula.text == "sqrt"
    return is_root and formula.args[0].op == "div" and bool(names_in(formula.args[0].args[1]))


def _eliminated(matrix: Array, one: Any) -> tuple[Any, Array]:
    """The determinant and, unless that is 0, the inverse. mpmath's matrices are slow, and take no decimals."""
    size, determinant = len(matrix), one
    rows = np.hstack([matrix, np.where(np.identity(size, bool), one, 0 * one)])
    for n in range(size):
        pivot = n + int(np.argmax(np.abs(rows[n:, n])))
        determinant *= rows[pivot, n] if pivot == n else -rows[pivot, n]
        if not determinant:
            break
        row = rows[pivot, n:] / rows[pivot, n]
        rows[pivot] = rows[n]
        rows[:, n:] -= np.outer(rows[:, n], row)
        rows[n, n:] = row
    return determinant, rows[:, size:]


class Precise(Evaluator):
    """Passes through complex numbers where it must. A gradient keeps two thirds of the digits."""

    budget = 250_000
    may_refine = True

    def __init__(self, digits: int, in_decimals: bool = False) -> None:
        """With `in_decimals`, use `at` alone. Where that gives None, try again without."""
        self.digits, self.in_decimals, self.mp = digits, in_decimals, _context(digits, in_decimals)
        self.weight = 1 + (digits // 300) ** 2  # of one operation on one entry
        self.step = self.number(f"1e-{digits // 3}")
        self.spread = 0  # the most bits by which the sizes of two added numbers differed
        self.overflowed = False

    def _applied(self, formula: Formula, values: Values) -> Any:
        if formula.text in _JUMPS:
            return self._jump(formula, values)
        result = super()._applied(formula, values)
        if _is_root_of_quotient(formula) and any(entry.imag for entry in np.ravel(result)):
            raise ArithmeticError("√(1/−1) is i, or as 1/√−1 it is −i")
        return result

    def _jump(self, formula: Formula, values: Values) -> Any:
        """`sign` would make a whole 1 of a rounding error, which is told by its shrinking in more digits."""
        operands = self._operands(formula, values)
        gap = np.asarray(reduce(np.subtract, operands), dtype=object)
        small = self.number(f"1e-{self.digits // 2}")
        if self.may_refine and any(0 < abs(entry) < small for entry in gap.flat):
            if self.in_decimals:
                raise ArithmeticError("left to mpmath")
            finer = Precise(2 * self.digits)
            finer.budget, finer.may_refine = self.budget, False
            converted = {name: each_entry(finer.mp.convert, value) for name, value in values.items()}
            again = reduce(np.subtract, finer._operands(formula, converted))
            self.budget = finer.budget
            is_noise = np.asarray(np.abs(again) * 1e10 < np.abs(gap), dtype=bool)
            operands[0] = np.where(is_noise, operands[1] if operands[1:] else self.number("0"), operands[0])[
                ()
            ]
        return self._call(formula, operands)

    def number(self, text: str) -> Any:
        return _number(text, self.mp)

    def constant(self, name: str) -> Any:
        return +getattr(self.mp, name)

    def entrywise(self, name: str, *arguments: Any) -> Any:
        is_whole = name == "factorial" and all(map(self.mp.isint, np.ravel(arguments[0])))
        self.budget -= self.cost(arguments[0]) * (3 if is_whole else _COSTS.get(name, _COST_OF_SERIES))
        if name in _SATURATING and (size := max(map(abs, np.ravel(arguments[0])))):
            lost = _LEVELLING[name](size) if name in _LEVELLING and size > 1 else 2 * abs(self.mp.mag(size))
            self.spread = max(self.spread, int(min(lost, 10**6)))
        return each_entry(_function(name, self.mp), *arguments)

    def add(self, left: Any, right: Any) -> Any:
        return each_entry(self._add, left, right)

    def _add(self, left: Any, right: Any) -> Any:
        total = left + right
        if not (left and right):
            return total
        spread = abs(self.mp.mag(left) - self.mp.mag(right))
        self.spread = max(self.spread, spread)
        is_swallowed = spread > self.digits and total in (left, right)
        return _blurred(total, self.mp) if is_swallowed else total

    def raised(self, base: Any, exponent: Any, root: Fraction | None) -> Any:
        is_complex = root and any(entry.imag for entry in np.ravel(base))
        return super().raised(base, exponent, None if is_complex else root)

    def power(self, base: Any, exponent: Any) -> Any:
        return each_entry(self._power, base, exponent)

    def _power(self, base: Any, exponent: Any) -> Any:
        if not base and self.in_decimals and exponent < 0:
            raise ZeroDivisionError
        if base and not float(abs(exponent)) * max(1, abs(self.mp.mag(base))) < _LARGEST_ARGUMENT:
            raise OverflowError
        if not (self.mp.isint(exponent) or self.mp.isint(2 * exponent)):
            self.budget -= self.cost(base) * 2 * _COST_OF_SERIES
        return base**exponent

    def linear_algebra(self, name: str, matrix: Array) -> Any:
        if name == "pinv":  # the limit of ridge regression, whatever the rank
            ridge = self.step * np.identity(matrix.shape[1], dtype=object)
            return self.linear_algebra("inv", matrix.T @ matrix + ridge) @ matrix.T
        self.budget -= self.cost(matrix) * len(matrix)
        determinant, inverse = _eliminated(matrix, self.number("1"))
        if name == "det":
            return determinant
        condition = math.prod(np.abs(each).sum(axis=0).max() for each in (matrix, inverse))
        if not determinant or condition * self.step**2 > 1:
            raise ZeroDivisionError("singular, perhaps but for rounding")
        return inverse

    def difference(self, at: Callable[[int], Any]) -> Any:
        return (at(1) - at(-1)) / 2

    def cost(self, value: Any) -> int:
        return value.size * self.weight if isinstance(value, np.ndarray) else self.weight

    def at(self, formula: Formula, point: Values) -> Array | None:
        """The formula's entries, or None if one of them is not a finite number."""
        values = {name: each_entry(self._read, value) for name, value in point.items()}
        try:
            with np.errstate(all="ignore"), localcontext(self.mp.context if self.in_decimals else None):
                result = np.asarray(self.value(formula, values), dtype=object)
        except UNDEFINED as error:
            self.overflowed = isinstance(error, OverflowError)
            return None
        return result if all(map(self.mp.isfinite, result.flat)) else None

    def _read(self, value: float) -> Any:
        return self.number(repr(float(value)))


def without_rounding_errors(formula: Formula, in_doubles: Array) -> Array:
    """For a formula with no names. `0.1 + 0.2 − 0.3` is 0, while `2^-50` is not."""
    rough, fine = (Precise(digits).at(formula, {}) for digits in (400, 450))
    if rough is None or fine is None or fine.shape != in_doubles.shape:
        return in_doubles
    entries = zip(rough.flat, fine.flat, strict=True)
    return np.array([0.0 if abs(b) * 1e10 < abs(a) else float(b.real) for a, b in entries]).reshape(
        fine.shape
    )
