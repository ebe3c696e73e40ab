"""Whether two formulas are the same function.

Seeded points in high precision decide. A proof, where one is cheap, only upgrades "agreed" to "proved".
"""

import math
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import islice
from typing import Any, Literal

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from grader.formulas.numeric import evaluate
from grader.formulas.precise import Precise
from grader.formulas.sampling import Point, Sizes, points
from grader.formulas.tree import Formula, FormulaError, Symbol, apply, names_in, walk

SCALAR_POINTS, ARRAY_POINTS = 48, 12
_ATTEMPTS = 5  # for each point that is wanted, since some fall outside a formula's domain
_DIGITS, _MOST_EXTRA_DIGITS = 80, 400


class Verdict(Struct, frozen=True):
    outcome: Literal["proved", "agreed", "different"]
    points: int = 0  # at which the two agreed
    example: dict[str, Any] = {}  # where they differ: a number, or nested lists, for each symbol

    def __bool__(self) -> bool:
        return self.outcome != "different"

    def __str__(self) -> str:
        if self.outcome == "agreed":
            return f"agreed at {self.points} point{'s' * (self.points != 1)}"
        where = ", ".join(f"{name} = {value}" for name, value in self.example.items())
        return f"different at {where}" if where else self.outcome


class _Finding(Enum):
    SAME = auto()
    SAME_BUT_COMPLEX = auto()
    DIFFERENT = auto()
    ONLY_KEY_IS_DEFINED = auto()
    NOTHING = auto()


def _written_numbers(*formulas: Formula) -> set[str]:
    return {node.text for formula in formulas for node in walk(formula) if node.op == "number"}


def _digits_in(node: Formula) -> float:
    """How many digits it takes to add 1 to a written number, or to a written power such as 10^-50."""
    if node.op == "number":
        digits, _, exponent = node.text.lower().partition("e")
        return len(digits) + abs(int(exponent or 0))
    if node.op == "pow" and all(part.op in ("number", "neg") for part in walk(apply("neg", *node.args))):
        base, power = (abs(float(evaluate(part, {}))) for part in node.args)
        return power * abs(math.log10(base or 1))
    return 0


class _Trial:
    """Compares two formulas at one point after another, on one budget."""

    def __init__(self, answer: Formula, key: Formula) -> None:
        self.answer, self.key, self.budget = answer, key, Precise.budget
        nodes = [*walk(answer), *walk(key)]
        self.digits = _DIGITS + int(min(_MOST_EXTRA_DIGITS, max(map(_digits_in, nodes)))) // 20 * 20
        self.takes_limits = any(node.op == "gradient" or node.text == "pinv" for node in nodes)

    def _values(self, formula: Formula, point: Point, digits: int) -> Any:
        frozen = tuple(
            (name, np.shape(value), tuple(np.ravel(value).tolist())) for name, value in point.items()
        )
        values, cost = _evaluated(formula, frozen, digits)
        self.budget -= cost
        if self.budget < 0:
            raise FormulaError("too_large")
        return values

    def at(self, point: Point) -> _Finding:
        """A true difference stays the same in more digits, while rounding errors shrink."""
        before = None
        for digits in (self.digits, 2 * self.digits, 4 * self.digits):
            answer, key = (self._values(formula, point, digits) for formula in (self.answer, self.key))
            tiny = Precise(digits).number(f"1e-{digits // 2 if self.takes_limits else digits - 10}")
            if key is None:
                return _Finding.NOTHING
            if answer is None:
                return _Finding.ONLY_KEY_IS_DEFINED if _is_real(key, tiny) else _Finding.NOTHING
            if np.squeeze(answer).shape != np.squeeze(key).shape:
                return _Finding.DIFFERENT
            pairs = zip(answer.flat, key.flat, strict=True)
            gap = max((abs(a - b) for a, b in pairs if abs(a - b) > tiny * abs(b)), default=0)
            real = _is_real(answer, tiny) and _is_real(key, tiny)
            if not gap or (before and _shrank(before[0], gap)):
                return _Finding.SAME if real else _Finding.SAME_BUT_COMPLEX
            if not real:
                return _Finding.ONLY_KEY_IS_DEFINED if _is_real(key, tiny) else _Finding.NOTHING
            now = (gap, *(max(map(abs, side.flat)) for side in (answer, key)))
            if before and all(_settled(old, new) for old, new in zip(before, now, strict=True)):
                return _Finding.DIFFERENT
            before = now
        return _Finding.NOTHING


@lru_cache(2048)
def _evaluated(formula: Formula, point: tuple[Any, ...], digits: int) -> tuple[Any, int]:
    """Kept, with what it cost, since a whole class is held against one key at the same points."""
    evaluator = Precise(digits)
    values = evaluator.at(formula, {name: np.reshape(entries, shape) for name, shape, entries in point})
    return values, Precise.budget - evaluator.budget


def _shrank(old: Any, new: Any) -> bool:
    return bool(new * 1e10 < old)


def _settled(old: Any, new: Any) -> bool:
    return _shrank(old, new) or bool(abs(new - old) * 1e6 <= new)


def _is_real(values: Any, tiny: Any) -> bool:
    return all(not value.imag or abs(value.imag) <= tiny * abs(value) for value in values.flat)


def _scales(*formulas: Formula) -> list[float]:
    """|x − 5000| changes its mind at 5000, which the usual scales never reach."""
    sizes = {abs(float(text)) for text in _written_numbers(*formulas) if "/" not in text}
    unusual = sorted(size for size in sizes if 500 < size < 1e100 or 1e-100 < size < 0.01)
    return [2 * size for size in {*unusual[:1], *unusual[-1:]} for _ in range(3)]


def _example(point: Point) -> dict[str, Any]:
    return {name: np.asarray(value).tolist() for name, value in point.items()}


def _sampled(trial: _Trial, candidates: Iterable[Point], wanted: int, strict: bool) -> Verdict:
    """Formulas that never both have a value are "agreed" at 0 points, with one where only the key has."""
    same, same_but_complex, one_sided = 0, 0, None
    for point in islice(candidates, wanted * _ATTEMPTS):
        finding = trial.at(point)
        if finding is _Finding.DIFFERENT or (strict and finding is _Finding.ONLY_KEY_IS_DEFINED):
            return Verdict("different", same, _example(point))
        same += finding is _Finding.SAME
        same_but_complex += finding is _Finding.SAME_BUT_COMPLEX
        if finding is _Finding.ONLY_KEY_IS_DEFINED and one_sided is None:
            one_sided = point
        if same == wanted:
            break
    if same or (same_but_complex >= wanted and not strict):
        return Verdict("agreed", same or same_but_complex)
    return Verdict("agreed", 0, _example(one_sided or {}))


def symbols_of(formulas: Iterable[Formula], declared: Iterable[Symbol] = ()) -> tuple[Symbol, ...]:
    """Other names are real scalars, or whole numbers if they are in the limits of a sum."""
    formula, symbols = apply("list", *formulas), {symbol.name: symbol for symbol in declared}
    nodes = list(walk(formula))
    limits = names_in(
        apply("list", *(limit for node in nodes if node.op == "sum" for limit in node.args[1:]))
    )
    for name in sorted(names_in(formula) | {node.text for node in nodes if node.op == "gradient"}):
        symbols.setdefault(name, Symbol(name, low=1, integer=True) if name in limits else Symbol(name))
    return tuple(symbols.values())


def compare(
    answer: Formula,
    key: Formula,
    symbols: Iterable[Symbol] = (),
    sizes: Sequence[Sizes] = (),
    prove: bool = False,
) -> Verdict:
    """With `symbols`, the answer must have a value wherever the key has one in their domains.

    Without, names are real scalars, and only points at which both have a real value count.
    """
    declared = tuple(symbols)
    used = symbols_of((answer, key), declared)
    wanted = ARRAY_POINTS if any(symbol.shape for symbol in used) else SCALAR_POINTS if used else 1
    trial, scales = _Trial(answer, key), sorted(_scales(answer, key))
    verdict = _sampled(trial, points(used, sizes, scales), wanted, bool(declared))
    if verdict and not verdict.points:
        # (−1)ⁿ is real for whole numbers alone.
        integers = points([replace(symbol, integer=True) for symbol in used])
        retried = verdict if declared else _sampled(trial, integers, wanted, strict=False)
        is_settled = not retried or retried.points == wanted
        verdict = retried if is_settled else replace(verdict, outcome="different")
    if verdict and (answer == key or (prove and _proved(answer, key, used, sizes))):
        return replace(verdict, outcome="proved")
    return verdict


def _proved(answer: Formula, key: Formula, symbols: Sequence[Symbol], sizes: Sequence[Sizes]) -> bool:
    from grader.formulas.symbolic import proves_equal

    return proves_equal(answer, key, symbols, sizes)


def equivalent(a: object, b: object) -> Verdict:
    """Compares two formulas, given as text or as sympy expressions. The verdict is true if they agree.

    Every name is a real scalar. Text that is no formula raises `FormulaError`.
    """
    from grader.formulas.parser import parse

    return compare(parse(str(a)), parse(str(b)), prove=True)
