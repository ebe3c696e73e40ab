"""Whether two formulas are the same function.

Seeded points in high precision decide. `tracing.proving` only turns "agreed" into "proved".
"""

from collections.abc import Iterable
from itertools import chain, islice, takewhile
from typing import Any, Literal

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from grader.formulas.compare.directions import along_a_direction
from grader.formulas.compare.pointwise import Finding, PointTest
from grader.formulas.compare.regions import at_round_exponents, beside_kinks, in_each_region
from grader.formulas.evaluate.sampling import Point, points
from grader.formulas.tree import OVER_INDEX, Formula, FormulaError, Symbol, apply, names_in, walk

SCALAR_POINTS, ARRAY_POINTS = 48, 12
_ATTEMPTS = 5  # for each point that is wanted, since some fall outside a formula's domain


class Equivalence(Struct, frozen=True):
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


def _example(point: Point) -> dict[str, Any]:
    return {name: np.asarray(value).tolist() for name, value in point.items()}


def _sampled(
    test: PointTest, usual: Iterable[Point], wanted: int, strict: bool, special: Iterable[Point] = ()
) -> Equivalence:
    """Formulas that never both have a value are "agreed" at 0 points, with one where only the key has."""
    found: dict[Finding, list[Point]] = {finding: [] for finding in Finding}
    same, one_sided = found[Finding.SAME], found[Finding.ONLY_KEY_IS_DEFINED]
    needed = takewhile(lambda _: len(same) < wanted, islice(usual, wanted * _ATTEMPTS))
    for point in chain(needed, special):
        finding = test.at(point)
        if finding is Finding.DIFFERENT or (strict and finding is Finding.ONLY_KEY_IS_DEFINED):
            return Equivalence("different", len(same), _example(point))
        found[finding].append(point)
    if same and test.differs_on_a_closer_look(same[0]):
        return Equivalence("different", 0, _example(same[0]))
    same_but_complex = len(found[Finding.SAME_BUT_COMPLEX])
    if same or (same_but_complex >= wanted and not strict):
        return Equivalence("agreed", len(same) or same_but_complex)
    return Equivalence("agreed", 0, _example(one_sided[0] if one_sided else {}))


def symbols_of(formulas: Iterable[Formula], declared: Iterable[Symbol] = ()) -> tuple[Symbol, ...]:
    """Other names are real scalars, or whole numbers if they are in the limits of a sum."""
    formula, symbols = apply("list", *formulas), {symbol.name: symbol for symbol in declared}
    nodes = list(walk(formula))
    limits = names_in(
        apply("list", *(limit for node in nodes if node.op in OVER_INDEX for limit in node.args[1:]))
    )
    for name in sorted(names_in(formula) | {node.text for node in nodes if node.op == "gradient"}):
        symbols.setdefault(name, Symbol(name, low=1, integer=True) if name in limits else Symbol(name))
    return tuple(symbols.values())


def compare(answer: Formula, key: Formula, symbols: Iterable[Symbol] = ()) -> Equivalence:
    """With `symbols`, the answer must have a value wherever the key has one in their domains.

    Without, names are real scalars, and only points at which both have a real value count.
    """
    declared = tuple(symbols)
    answer, key, declared = along_a_direction(answer, key, declared)
    used = symbols_of((answer, key), declared)
    wanted = ARRAY_POINTS if any(symbol.shape for symbol in used) else SCALAR_POINTS if used else 1
    test, both = PointTest(answer, key), apply("list", answer, key)
    special = chain(
        in_each_region(both, used),
        beside_kinks(both, used),
        () if declared else at_round_exponents(both, used),
    )
    result = _sampled(test, points(used), wanted, bool(declared), special)
    if result and not result.points:
        # (−1)ⁿ is real for whole numbers alone.
        integers = points([replace(symbol, integer=True) for symbol in used])
        retried = result if declared else _sampled(test, integers, wanted, strict=False)
        is_settled = not retried or retried.points >= wanted
        if not is_settled and not result.example and test.overflowed:
            raise FormulaError("too_large")
        result = retried if is_settled else replace(result, outcome="different")
    if result and answer == key:
        return replace(result, outcome="proved")
    return result
