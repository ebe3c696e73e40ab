"""Whether two equations or inequalities describe the same set of points."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import reduce
from typing import Any

import numpy as np

from grader.formulas.compare.borders import DIGITS, Witness, comparisons_in, gap_of, witnesses
from grader.formulas.compare.equivalence import Equivalence, compare, symbols_of
from grader.formulas.evaluate.numeric import UNDEFINED, evaluate
from grader.formulas.evaluate.precise import Precise, each_entry
from grader.formulas.evaluate.sampling import points
from grader.formulas.tree import Formula, FormulaError, Symbol, apply, number

_JOINS = ("and", "or")
_BUDGET, _MOST_COMPARISONS = 1_500_000, 8


class _AtBorder(Precise):
    """A root is known to some 30 digits, and `sign` must be 0 at it all the same."""

    def entrywise(self, name: str, *arguments: Any) -> Any:
        if name in ("sign", "heaviside", "floor", "ceil"):
            arguments = (each_entry(self._snapped, arguments[0]),)
        return super().entrywise(name, *arguments)

    def _snapped(self, value: Any) -> Any:
        whole = self.mp.nint(value)
        return whole if abs(value - whole) < 1e-27 else value


class _Judge:
    """Says which relations hold at a point, on one budget."""

    def __init__(self) -> None:
        self.exact, self.at_border = Precise(DIGITS), _AtBorder(DIGITS)
        self.exact.budget = self.at_border.budget = _BUDGET

    def _signs(self, comparison: Formula, witness: Witness) -> Any:
        """Of each entry's gap. At a border, a gap is 0 if it is much larger a hair's breadth away."""
        evaluator = self.at_border if witness.nearby else self.exact
        left, right = (evaluator.value(side, witness.point) for side in comparison.args)
        gaps = np.asarray(np.subtract(left, right), dtype=object)
        if not all(evaluator.mp.isfinite(gap) and not gap.imag for gap in gaps.flat):
            raise ArithmeticError
        noise = np.abs(np.broadcast_to(np.asarray(left, dtype=object), gaps.shape)) * 10.0 ** (15 - DIGITS)
        for nearby in witness.nearby:
            try:
                noise = np.maximum(noise, np.abs(evaluator.value(gap_of(comparison), nearby)) / 10)
            except UNDEFINED:
                continue
        return np.where(np.abs(gaps) <= noise, 0, np.where(gaps > 0, 1, -1))

    def holds(self, relation: Formula, witness: Witness) -> Any:
        """Entry by entry, where inequalities have entries. What has no value does not hold."""
        if relation.text in _JOINS:
            parts = [self.holds(part, witness) for part in relation.args]
            if relation.text == "or":
                return np.array(any(part.all() for part in parts))
            fit = len({part.shape for part in parts} - {()}) < 2
            return reduce(np.logical_and, parts) if fit else np.array(all(part.all() for part in parts))
        try:
            signs = self._signs(relation, witness)
        except OverflowError:
            raise
        except UNDEFINED:
            return np.array(False)
        if relation.text in "=≠":  # two arrays are equal as a whole, or not
            return np.array(signs.any() == (relation.text == "≠"))
        return signs < 0 if relation.text == "<" else signs <= 0


def _findings(
    answer: Formula, key: Formula, symbols: Sequence[Symbol]
) -> Iterator[tuple[Witness, bool, bool, bool]]:
    """At each point: whether the two agree, whether the key holds in some entry, and whether it fails in some."""
    judge = _Judge()
    if len(comparisons_in(answer)) > _MOST_COMPARISONS:
        raise FormulaError("too_large")
    inside: list[Witness] = []
    for witness in witnesses(apply("list", key, answer), symbols, inside):
        try:
            got, right = judge.holds(answer, witness), judge.holds(key, witness)
        except OverflowError:
            continue
        if got.shape != right.shape:
            got, right = got.all(), right.all()
        if right.all():
            inside.append(witness)
        yield witness, bool(np.all(got == right)), bool(right.any()), not right.all()


def _is_multiple(answer: Formula, key: Formula, symbols: Sequence[Symbol]) -> bool:
    """The usual right answer, which needs no search: terms moved across, and both sides times a number."""
    if answer.text != key.text or key.text in _JOINS:
        return False
    point = next(points(symbols))
    got, right = (evaluate(gap_of(side), point).ravel() for side in (answer, key))
    with np.errstate(all="ignore"):
        ratio = float(got[0] / right[0])
    if got.shape != right.shape or not 1e-6 < (abs(ratio) if key.text in "=≠" else ratio) < 1e9:
        return False
    scaled = apply("mul", number(str(Fraction(ratio).limit_denominator(10**6))), gap_of(key))
    return bool(compare(gap_of(answer), scaled, symbols)) and bool(compare(scaled, gap_of(answer), symbols))


def _searched(answer: Formula, key: Formula, symbols: Sequence[Symbol]) -> Equivalence:
    ones, others = (side.args if side.text == "and" else (side,) for side in (answer, key))
    matches = np.array(
        [[_is_multiple(one, other, symbols) for other in others] for one in ones[:_MOST_COMPARISONS]]
    )
    if len(matches) == len(ones) and matches.any(axis=0).all() and matches.any(axis=1).all():
        return Equivalence("proved")
    count, is_reached = 0, False
    for witness, agree, holds, _ in _findings(answer, key, symbols):
        if not agree:
            example = {name: np.asarray(value, float).tolist() for name, value in witness.point.items()}
            return Equivalence("different", count, example)
        count, is_reached = count + 1, is_reached or holds
    return Equivalence("agreed" if is_reached else "different", count)


def _by_kind(relation: Formula, symbols: Sequence[Symbol]) -> dict[object, Formula]:
    """What must all hold, in groups: the equations, and the other conditions by their shapes."""
    groups: dict[object, list[Formula]] = {}
    point = next(points(symbols))
    for part in relation.args if relation.text == "and" else (relation,):
        kind = "=" if part.text == "=" else () if part.text in _JOINS else evaluate(gap_of(part), point).shape
        groups.setdefault(kind, []).append(part)
    return {
        kind: Formula("relation", tuple(parts), "and") if parts[1:] else parts[0]
        for kind, parts in groups.items()
    }


def same_set(answer: Formula, key: Formula, symbols: Iterable[Symbol] = ()) -> Equivalence:
    """They are tried on the borders of both, on each side of those borders, and far from them."""
    if not answer.op == key.op == "relation":
        return Equivalence("different")
    used = symbols_of((answer, key), symbols)
    if answer == key:
        return Equivalence("proved")
    ones, others = _by_kind(answer, used), _by_kind(key, used)
    if "=" in ones and others.keys() == {"="} and len(ones) > 1 and _searched(ones["="], key, used):
        is_idle = all(always_holds(part, used) for kind, part in ones.items() if kind != "=")
        return Equivalence("agreed" if is_idle else "different")
    if len(others) == 1 or (len(ones) == 1 and "=" not in others):
        return _searched(answer, key, used)
    # A search would seldom land where an equation meets the border of an inequality, so groups are compared.
    if ones.keys() != others.keys():
        return Equivalence("different")
    verdicts = (_searched(ones[kind], others[kind], used) for kind in others)
    return next((verdict for verdict in verdicts if not verdict), Equivalence("agreed"))


def is_telling(relation: Formula, symbols: Iterable[Symbol] = ()) -> bool:
    """Whether it holds somewhere and fails somewhere."""

    def has_both(part: Formula) -> bool:
        seen = set()
        for *_, holds, fails in _findings(part, part, symbols_of([part], symbols)):
            seen |= {outcome for outcome, is_seen in ((True, holds), (False, fails)) if is_seen}
            if len(seen) == 2:
                return True
        return False

    return all(map(has_both, _by_kind(relation, symbols_of([relation], symbols)).values()))


def always_holds(relation: Formula, symbols: Iterable[Symbol] = ()) -> bool:
    used = symbols_of([relation], symbols)
    if relation.text == "=":
        return bool(compare(relation.args[0], relation.args[1], used))
    return not any(fails for *_, fails in _findings(relation, relation, used))
