"""Whether two formulas have the same value at one point, in as many digits as it takes to tell."""

import math
from collections import Counter
from contextlib import suppress
from decimal import Context, localcontext
from enum import Enum, auto
from functools import lru_cache
from typing import Any

import numpy as np

from grader.formulas.evaluate.precise import Precise
from grader.formulas.evaluate.sampling import FrozenPoint, Point, frozen, thawed
from grader.formulas.tree import Formula, FormulaError, apply, number, walk

_DIGITS, _MOST_DIGITS, _CLOSER_BUDGET = 80, 3200, 20_000
_MOST_AT_ONE_POINT, _MOST_FOR_A_LOSS = 60_000, 400_000
_MOST_DIGITS_OF_GAMMA = 400  # beyond which mpmath takes seconds for the factorial of a fraction


class Finding(Enum):
    SAME = auto()
    SAME_BUT_COMPLEX = auto()
    DIFFERENT = auto()
    ONLY_KEY_IS_DEFINED = auto()
    NOTHING = auto()


def _may_be_fraction(node: Formula) -> bool:
    return not all(argument.text.isdigit() for argument in node.args)


class PointTest:
    """Compares two formulas at one point after another, on one budget."""

    def __init__(self, answer: Formula, key: Formula, budget: int = Precise.budget) -> None:
        self.answer, self.key = answer, key
        self.budget, self.allowance = budget, min(budget, _MOST_AT_ONE_POINT)
        nodes = [*walk(answer), *walk(key)]
        longest = max((len(node.text) for node in nodes if node.op == "number"), default=0)
        self.digits, self.spread, self.overflowed = _DIGITS + longest // 20 * 20, 0, False
        has_gamma = any(node.text in ("factorial", "binomial") and _may_be_fraction(node) for node in nodes)
        self.most_digits = _MOST_DIGITS_OF_GAMMA if has_gamma else _MOST_DIGITS
        self.in_decimals = self.digits == _DIGITS  # until they fall short
        self.takes_limits = any(node.op == "gradient" or node.text == "pinv" for node in nodes)

    def _values(self, formula: Formula, point: Point, digits: int) -> Any:
        # The instructor's loss may be long.
        is_given = formula.op == "gradient" and formula == self.key
        allowance = _MOST_FOR_A_LOSS if is_given else self.allowance
        values, evaluator = _evaluated(formula, frozen(point), digits, allowance, self.in_decimals)
        self.spread = max(self.spread, evaluator.spread)
        self.overflowed |= evaluator.overflowed
        self.budget -= 0 if is_given else self.allowance - evaluator.budget
        if self.budget < 0:
            raise FormulaError("too_large")
        return values

    def at(self, point: Point) -> Finding:
        budget, overflowed = self.budget, self.overflowed
        with localcontext(Context()):  # a notebook may have changed its own
            finding = self._at(point)
        if self.in_decimals and finding not in (Finding.SAME, Finding.DIFFERENT):
            self.in_decimals, self.budget, self.overflowed = False, budget, overflowed
            return self._at(point)
        return finding

    def _at(self, point: Point) -> Finding:
        """A true difference stays the same in more digits, while rounding errors shrink."""
        before, self.spread = None, 0
        for digits in (self.digits, 2 * self.digits, 4 * self.digits):
            answer, key = (self._values(formula, point, digits) for formula in (self.answer, self.key))
            tiny = Precise(digits, self.in_decimals).number(
                f"1e-{digits // 2 if self.takes_limits else digits - 10}"
            )
            if key is None:
                return Finding.NOTHING
            if answer is None:
                return Finding.ONLY_KEY_IS_DEFINED if _is_real(key, tiny) else Finding.NOTHING
            if np.squeeze(answer).shape != np.squeeze(key).shape:
                return Finding.DIFFERENT
            pairs = zip(answer.flat, key.flat, strict=True)
            gap = max((abs(a - b) for a, b in pairs if abs(a - b) > tiny * abs(b)), default=0)
            real = _is_real(answer, tiny) and _is_real(key, tiny)
            if not gap or (before and _shrank(before[0], gap)):
                return Finding.SAME if real else Finding.SAME_BUT_COMPLEX
            if not real:
                return Finding.ONLY_KEY_IS_DEFINED if _is_real(key, tiny) else Finding.NOTHING
            now = (gap, *(max(map(abs, side.flat)) for side in (answer, key)))
            if before and all(_settled(old, new) for old, new in zip(before, now, strict=True)):
                return Finding.DIFFERENT
            before = now
        return Finding.NOTHING

    def differs_on_a_closer_look(self, point: Point) -> bool:
        """The 1 of 2¹⁰⁰⁰ + 1 is lost in the usual digits. This is dear, so it has a small budget of its own."""
        self.at(point)
        lost = math.ceil(min(self.spread, 4 * _MOST_DIGITS) * math.log10(2))
        if lost < _DIGITS // 4:
            return False
        closer = PointTest(self.answer, self.key, _CLOSER_BUDGET)
        closer.in_decimals = False
        closer.digits = min(self.digits + lost // 20 * 20, self.most_digits)
        for test in (PointTest(*_without_shared_terms(self.answer, self.key), _CLOSER_BUDGET), closer):
            with suppress(FormulaError):
                if test.at(point) is Finding.DIFFERENT:
                    return True
        return False


def _without_shared_terms(answer: Formula, key: Formula) -> tuple[Formula, Formula]:
    """Each is multiplied by 0, so that the shapes stay as they are."""
    ones, others = (Counter(side.args if side.op == "add" else (side,)) for side in (answer, key))
    shared = [apply("mul", number(0), term) for term in ones & others]
    return apply("add", *shared, *(ones - others).elements()), apply(
        "add", *shared, *(others - ones).elements()
    )


@lru_cache(2048)
def _evaluated(
    formula: Formula, point: FrozenPoint, digits: int, budget: int, in_decimals: bool
) -> tuple[Any, Precise]:
    """Kept, with what it cost, since a whole class is held against one key at the same points."""
    evaluator = Precise(digits, in_decimals)
    evaluator.budget = budget
    return evaluator.at(formula, thawed(point)), evaluator


def _shrank(old: Any, new: Any) -> bool:
    return bool(new * 10**10 < old)


def _settled(old: Any, new: Any) -> bool:
    return _shrank(old, new) or bool(abs(new - old) * 10**6 <= new)


def _is_real(values: Any, tiny: Any) -> bool:
    return all(not value.imag or abs(value.imag) <= tiny * abs(value) for value in values.flat)
