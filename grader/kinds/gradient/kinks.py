"""Where a loss has no one gradient: keeping drawn cases clear of it, and being fair to given ones."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np
from msgspec import convert

from grader.formulas.evaluate.numeric import Values, kink_gaps, near_kink
from grader.formulas.evaluate.precise import Precise, each_entry
from grader.formulas.evaluate.sampling import FrozenPoint, Point, frozen, thawed
from grader.formulas.functions import SWITCHES
from grader.formulas.tree import Formula, names_in
from grader.records.values import Array
from grader.spec.draws import Draw, draw

_AT_KINK = 1e-12  # doubles may land on either side of one this near


def draw_telling(names: dict[str, Any], sent: Draw, sent_loss: Formula, sizes: list[str]) -> dict[str, Any]:
    """A case with unequal sizes that is clear of every kink, and has residuals on both sides of each."""
    loss = convert(sent_loss, Formula)

    def is_telling(drawn: dict[str, Any]) -> bool:
        point = {name: drawn[name] for name in names_in(loss)}
        return (
            len({drawn[size] for size in sizes}) == len(sizes)
            and not near_kink(loss, point)
            and all(len(gaps) < 2 or min(gaps) < 0 < max(gaps) for gaps in kink_gaps(loss, point))
        )

    return draw(names, sent, is_telling)


class _Sided(Precise):
    """Takes `side(k)`, from −1 to 1, for the sign of the k-th zero that a loss switches on."""

    budget = 20_000_000  # the instructor's loss, once for each compilation
    may_refine = False

    def __init__(self, side: Callable[[int], int], in_decimals: bool) -> None:
        super().__init__(60, in_decimals)
        self.side, self.kinks = side, 0
        self.variable, self.is_fixed = "", False
        self.at_kink = self.number(str(_AT_KINK))

    def gradient(self, function: Formula, variable: str, values: Values) -> Any:
        self.variable = variable
        return super().gradient(function, variable, values)

    def difference(self, at: Callable[[int], Any]) -> Any:
        def counted_anew(steps: int) -> Any:
            self.kinks = 0
            return at(steps)

        return super().difference(counted_anew)

    def entrywise(self, name: str, *arguments: Any) -> Any:
        if name in SWITCHES and not self.is_fixed:
            return each_entry(partial(self._switch, name), *arguments)
        return super().entrywise(name, *arguments)

    def _switch(self, name: str, left: Any, right: Any = 0) -> Any:
        gap = right - left if name.startswith("less") else left - right
        sign = self.mp.sign(gap)
        if abs(gap) < self.at_kink:
            sign = self.mp.mpf(self.side(self.kinks))
            self.kinks += 1
        if name in ("max", "min"):
            return (left + right + (gap if name == "max" else -gap) * sign) / 2
        return gap * sign if name == "abs" else sign if name == "sign" else (sign + 1) / 2

    def _call(self, formula: Formula, operands: list[Any]) -> Any:
        self.is_fixed = formula.text in SWITCHES and self.variable not in names_in(formula)  # as `i < j` is
        if formula.text == "norm" and all(abs(entry) < _AT_KINK for entry in np.ravel(operands[0])):
            # The subgradients of any norm at 0 are among those of the sum of absolute values.
            return np.sum(self.entrywise("abs", operands[0]))
        return super()._call(formula, operands)


def _slope(gradient: Formula, point: Values, side: Callable[[int], int]) -> tuple[Array, int]:
    for evaluator in (_Sided(side, in_decimals) for in_decimals in (True, False)):
        entries = evaluator.at(gradient, point)
        if entries is not None and not any(entry.imag for entry in entries.flat):
            return np.array([float(entry.real) for entry in entries.flat]).reshape(
                entries.shape
            ), evaluator.kinks
    return np.array(np.nan), 0


@lru_cache(64)
def _midway(gradient: Formula, point: FrozenPoint) -> tuple[Array, int]:
    return _slope(gradient, thawed(point), lambda _: 0)


def slope_at(gradient: Formula, point: Point) -> Array:
    """Right to the last digit of a double; at a kink, midway between its sides. NaN where there is none."""
    return _midway(gradient, frozen(point))[0]


def leeway_at(gradient: Formula, point: Point) -> Array:
    """Rows of which any multiples from −1 to 1, added to `slope_at`, make a subgradient. None off a kink."""
    middle, count = _midway(gradient, frozen(point))

    def shift(side: Callable[[int], int]) -> Array:
        return np.ravel(_slope(gradient, point, side)[0] - middle)

    rows = [shift(partial(int.__eq__, kink)) for kink in range(count)]
    if count > 1:  # kinks inside kinks, as in a deep ReLU network, do not merely add up
        rows += [shift(lambda _: 1) - sum(rows), shift(lambda _: -1) + sum(rows)]
    least = 1e-9 * max(1.0, float(np.abs(middle).max()))
    return np.array([row for row in rows if np.abs(row).max() > least])
