"""Evaluates formulas. `Evaluator` works in doubles; its subclasses only swap the arithmetic."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import reduce
from typing import Any

import numpy as np

from grader.formulas.functions import COMPARISONS, SWITCHES
from grader.formulas.tree import Formula, FormulaError
from grader.records.values import Array

Values = Mapping[str, Any]


def _factorial(n: float) -> float:
    try:
        return math.gamma(n + 1)
    except (ValueError, OverflowError):
        return math.inf


def _binomial(n: Any, k: Any) -> Any:
    factorial = _DOUBLES["factorial"]
    return factorial(n) / factorial(k) / factorial(n - k)


def _over(function: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda x: 1 / function(x)


def _of_reciprocal(function: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda x: function(1 / x)


_RECIPROCALS = {"sec": "cos", "csc": "sin", "cot": "tan", "sech": "cosh", "csch": "sinh", "coth": "tanh"}
# The other functions have the same name in numpy.
_DOUBLES: dict[str, Callable[..., Any]] = {
    **{name: _over(getattr(np, other)) for name, other in _RECIPROCALS.items()},
    **{f"a{name}": _of_reciprocal(getattr(np, f"a{other}")) for name, other in _RECIPROCALS.items()},
    "less": lambda a, b: np.heaviside(b - a, 0),
    "less_equal": lambda a, b: np.heaviside(b - a, 1),
    "equal": lambda a, b: np.heaviside(-np.abs(a - b), 1),
    "not_equal": lambda a, b: np.heaviside(np.abs(a - b), 0),
    "erf": np.vectorize(math.erf, otypes=[float]),
    "erfc": np.vectorize(math.erfc, otypes=[float]),
    "max": np.maximum,
    "min": np.minimum,
    "heaviside": lambda x: np.heaviside(x, 0.5),
    "sigmoid": lambda x: np.exp(-np.logaddexp(0, -x)),
    "factorial": np.vectorize(_factorial, otypes=[float]),
    "binomial": _binomial,
}


def _odd_root(exponent: Formula) -> Fraction | None:
    """An exponent such as 1/3 or 2/3, which has a real value for a negative base too."""
    if exponent.op == "neg":
        return _odd_root(exponent.args[0])
    if exponent.op != "div":
        return None
    top, bottom = (part.args[0] if part.op == "neg" else part for part in exponent.args)
    if top.op == bottom.op == "number" and Fraction(bottom.text):
        ratio = Fraction(top.text) / Fraction(bottom.text)
        return ratio if ratio.denominator % 2 and ratio.denominator > 1 else None
    return None


class Evaluator:
    """Walks a formula. The public methods are its arithmetic."""

    # Work is counted, not timed, so that the same formula is refused on every machine or on none.
    budget = 100_000
    step: Any = 1e-3  # of a finite difference

    def number(self, text: str) -> Any:
        return np.float64(float(Fraction(text)) if "/" in text else text)

    def constant(self, name: str) -> Any:
        return np.float64(getattr(math, name))

    def entrywise(self, name: str, *arguments: Any) -> Any:
        return (_DOUBLES.get(name) or getattr(np, name))(*arguments)

    def add(self, left: Any, right: Any) -> Any:
        return np.add(left, right)

    def power(self, base: Any, exponent: Any) -> Any:
        return np.power(base, exponent)

    def linear_algebra(self, name: str, matrix: Array) -> Any:
        """`inv`, `pinv` or `det`."""
        if name == "inv" and np.linalg.cond(matrix) > 1e15:
            return np.full_like(matrix, np.nan)
        return getattr(np.linalg, name)(matrix)

    def cost(self, value: Any) -> int:
        return 1

    def value(self, formula: Formula, values: Values) -> Any:
        result = values[formula.text] if formula.op == "name" else self._compute(formula, values)
        self.budget -= self.cost(result)
        if self.budget < 0:
            raise FormulaError("too_large")
        return result

    def _compute(self, formula: Formula, values: Values) -> Any:
        match formula.op:  # the commonest first
            case "index":
                array, *positions = self._operands(formula, values)
                return array[tuple([_whole(position, least=1) - 1 for position in positions])]
            case "number":
                return self.number(formula.text)
            case "add":
                return reduce(self.add, self._operands(formula, values))
            case "mul" | "div" | "matmul":
                return reduce(_OPERATIONS[formula.op], self._operands(formula, values))
            case "neg":
                return np.negative(self.value(formula.args[0], values))
            case "transpose":
                return np.transpose(self.value(formula.args[0], values))
            case "pow" | "call":
                return self._applied(formula, values)
            case "constant":
                return self.constant(formula.text)
            case "size":
                array, axis = formula.args
                return self.number(str(np.shape(values[array.text])[int(axis.text)]))
            case "list":
                return np.stack(np.broadcast_arrays(*self._operands(formula, values)))
            case "sum" | "product" | "each":
                return self._over_index(formula, values)
            case "cases":
                return self._cases(formula.args, values)
            case "gradient":
                return self.gradient(formula.args[0], formula.text, values)
            case "relation":
                raise FormulaError("inequality")
        return self.value(formula.args[0], values)  # an argmin stands for its objective

    def _operands(self, formula: Formula, values: Values) -> list[Any]:
        return [self.value(argument, values) for argument in formula.args]

    def _applied(self, formula: Formula, values: Values) -> Any:
        operands = self._operands(formula, values)
        if formula.op == "pow":
            return self.raised(operands[0], operands[1], _odd_root(formula.args[1]))
        return self._call(formula, operands)

    def raised(self, base: Any, exponent: Any, root: Fraction | None) -> Any:
        if root is None:
            return self.power(base, exponent)
        size = self.power(self.entrywise("abs", base), exponent)
        return np.multiply(self.entrywise("sign", base), size) if root.numerator % 2 else size

    def _over_index(self, formula: Formula, values: Values) -> Any:
        body, first, last = formula.args
        start, stop = _whole(self.value(first, values)), _whole(self.value(last, values)) + 1
        if stop - start > self.budget:
            raise FormulaError("too_large")
        terms = [self.value(body, {**values, formula.text: self.number(str(i))}) for i in range(start, stop)]
        if not terms and (stop < start or formula.op == "each"):
            raise ArithmeticError("a sum that runs backwards")
        if formula.op == "product":
            return reduce(np.multiply, terms or [self.number("1")])
        return reduce(self.add, terms or [self.number("0")]) if formula.op == "sum" else np.array(terms)

    def _cases(self, parts: tuple[Formula, ...], values: Values) -> Any:
        """The mean of the cases that hold. So there is no value where none does, and none is overruled."""
        weights = [self.value(condition, values) for condition in parts[1::2]]
        if len(parts) % 2:
            weights.append(reduce(np.multiply, (1 - weight for weight in weights)))
        total = reduce(
            np.add, (self._weighted(*case, values) for case in zip(weights, parts[::2], strict=True))
        )
        return total if len(parts) == 3 else np.divide(total, reduce(np.add, weights))

    def _weighted(self, weight: Any, branch: Formula, values: Values) -> Any:
        is_unused = np.equal(weight, 0)
        try:
            return np.where(is_unused, weight, np.multiply(weight, self.value(branch, values)))[()]
        except UNDEFINED:
            if np.all(is_unused):
                return weight
            raise

    def gradient(self, function: Formula, variable: str, values: Values) -> Any:
        point = np.array(values[variable])

        def slope(position: tuple[int, ...]) -> Any:
            def at(steps: int) -> Any:
                moved = point.copy()
                moved[position] += steps * self.step
                return self.value(function, {**values, variable: moved[()]})

            return self.difference(at) / self.step

        return np.array([slope(position) for position in np.ndindex(point.shape)]).reshape(point.shape)[()]

    def difference(self, at: Callable[[int], Any]) -> Any:
        return (8 * (at(1) - at(-1)) - (at(2) - at(-2))) / 12

    def _call(self, formula: Formula, operands: list[Any]) -> Any:
        name, first = formula.text, operands[0]
        match name:
            case "inv" | "pinv" | "det":
                return self.linear_algebra(name, first)
            case "trace" | "diag" | "outer":
                return getattr(np, name)(*operands)
            case "column":
                return first[:, None]
            case "identity" | "ones":
                pattern = getattr(np, name)(_whole(first), dtype=bool)
                return np.where(pattern, self.number("1"), self.number("0"))
            case "largest" | "smallest":
                entries = np.moveaxis(first, _whole(operands[1]), 0) if operands[1:] else np.ravel(first)
                return self._extreme("max" if name == "largest" else "min", entries)
            case "prod":
                return np.prod(first, _whole(operands[1]) if operands[1:] else None)
            case "total" | "mean":
                axis = _whole(operands[1]) if operands[1:] else None
                total = np.sum(first, axis)
                return total if name == "total" else np.divide(total, self.number(str(np.size(first, axis))))
            case "norm":
                return self._norm(first, formula.args[1], operands[1])
        return self.entrywise(name, *operands)

    def _extreme(self, name: str, array: Array) -> Any:
        return reduce(lambda a, b: self.entrywise(name, a, b), array)

    def _norm(self, array: Array, written: Formula, order: Any) -> Any:
        if written.text == "inf":
            return self._extreme("max", np.ravel(self.entrywise("abs", array)))
        sizes = array if written.text == "2" else self.entrywise("abs", array)
        return self.power(np.sum(self.power(sizes, order)), 1 / order)


_OPERATIONS: dict[str, Any] = {"mul": np.multiply, "div": np.divide, "matmul": np.matmul}


def _whole(value: Any, least: float = -math.inf) -> int:
    rough = float(value)  # comparing in many digits is slow
    if not (abs(rough) < 1e18 and rough >= least and value == int(rough)):
        raise ArithmeticError("not an index")
    return int(rough)


# What evaluating raises, in any arithmetic, at a point where a formula has no value.
UNDEFINED = (ArithmeticError, IndexError, TypeError, ValueError)


def _in_doubles(evaluator: Evaluator, formula: Formula, values: Values) -> Array:
    with np.errstate(all="ignore"):
        arrays = {name: np.asarray(value, dtype=float) for name, value in values.items()}
        try:
            return np.asarray(evaluator.value(formula, arrays), dtype=float)
        except (ArithmeticError, IndexError, np.linalg.LinAlgError):
            return np.array(np.nan)


def evaluate(formula: Formula, values: Values) -> Array:
    """NaN where the formula has no value. A scalar's value may be an array, to be taken entry by entry."""
    return _in_doubles(Evaluator(), formula, values)


def operations(formula: Formula, values: Values, most: int) -> int:
    """Raises `FormulaError` beyond `most`."""
    evaluator = Evaluator()
    evaluator.budget = most
    _in_doubles(evaluator, formula, values)
    return most - evaluator.budget


class _Gaps(Evaluator):
    def __init__(self) -> None:
        self.gaps: dict[Formula, list[float]] = {}

    def _call(self, formula: Formula, operands: list[Any]) -> Any:
        if formula.text in SWITCHES or (formula.text == "norm" and formula.args[1].text != "2"):
            gaps = operands[0] if formula.text == "norm" else reduce(np.subtract, operands)
            # Indices and labels, as in `i < j`, do not move.
            if formula.text not in COMPARISONS or any(np.any(operand % 1) for operand in operands):
                self.gaps.setdefault(formula, []).extend(np.ravel(gaps))
        return super()._call(formula, operands)


def kink_gaps(formula: Formula, values: Values) -> list[list[float]]:
    """For each `abs`, `sign` or `max` of the formula, how far its entries are from switching, with signs."""
    finder = _Gaps()
    _in_doubles(finder, formula, values)
    return list(finder.gaps.values())


def near_kink(formula: Formula, values: Values) -> bool:
    """So near that a gradient is open to argument."""
    return any(abs(gap) < 0.01 for gaps in kink_gaps(formula, values) for gap in gaps)
