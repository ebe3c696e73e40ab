"""Naming the slip that turns the right results into the student's, with no word from the instructor."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import permutations
from math import e, log

import numpy as np

from grader.compare.values import allowance, close
from grader.formulas.compare.scaling import Pair, Scaling, largest, scalings
from grader.records.notes import Note, Param
from grader.records.values import Array

_BETWEEN_LOGARITHMS = [log(right, used) for right, used in permutations((2, e, 10), 2)]


def diagnose(pairs: Sequence[Pair], tolerance: float) -> Note | None:
    """For finite arrays. A slip is named only if it explains every pair. Its note may give the answer away."""
    floats = [Pair(t.got, t.expected.astype(float), t.scalars) for t in pairs if t.expected.size]
    with np.errstate(all="ignore"):
        for explain in (_scaled, _reordered, _offset, _other_power, _truncated):
            for note, predict in explain(floats, tolerance) if floats else ():
                if all(close(pair.got, np.asarray(predict(pair)), tolerance) for pair in floats):
                    return note
    return None


# A slip's note, and what a student who made it would get.
Guesses = Iterator[tuple[Note, Callable[[Pair], Array]]]


def _fraction(number: float) -> str:
    fraction = Fraction(number).limit_denominator(64)
    return str(fraction) if abs(fraction - number) <= 1e-5 * abs(number) else ""


def pretty(number: float) -> str:
    return _fraction(number) or f"{number:.4g}"


def _has_evidence(pairs: Sequence[Pair]) -> bool:
    """Any one number is a multiple of another; it takes two to show a pattern."""
    return sum(int(np.count_nonzero(pair.expected)) for pair in pairs) > 1


def _scaled(pairs: Sequence[Pair], _tolerance: float) -> Guesses:
    constant, *by_size = scalings(pairs)
    if not np.isfinite(constant.factor) or abs(constant.factor) < 1e-9:
        return
    yield Note("negated"), Scaling(-1).predict
    yield Note("scaled", {"factor": "1/2"}, "half"), Scaling(0.5).predict
    yield Note("scaled", {"factor": "2"}, "double"), Scaling(2).predict
    for ratio in _BETWEEN_LOGARITHMS if _has_evidence(pairs) else ():
        yield Note("scaled", {"factor": pretty(ratio)}, "logarithm"), Scaling(ratio).predict
    by_size = [scaling for scaling in by_size if largest(pairs).scalars[scaling.name] != 1]
    for name in dict.fromkeys(scaling.name for scaling in by_size):
        yield from _scaled_by_size(name)
    for scaling in [constant, *by_size] if _has_evidence(pairs) else ():
        form = "({})/{}" if scaling.divides else "{}·{}" if scaling.name else "{}"
        factor = form.format(pretty(scaling.factor), scaling.name)
        # An odd factor, such as a root of π, may come from anywhere.
        variant = "constant" if _fraction(scaling.factor) else "somehow"
        yield Note("scaled", {"factor": factor}, variant), scaling.predict


def _scaled_by_size(name: str) -> Guesses:
    size: dict[str, Param] = {"size": name}
    # "N" and "n" count samples, which is what a mean divides by.
    suffix = "_samples" if name in ("N", "n") else ""
    for scaling in (Scaling(1, name), Scaling(1, name, divides=True)):
        yield Note("scaled", size, scaling.word + suffix), scaling.predict
    yield Note("scaled", size, "one_less"), lambda t: t.expected * t.scalars[name] / (t.scalars[name] - 1)
    yield Note("scaled", size, "one_more"), lambda t: t.expected * (t.scalars[name] - 1) / t.scalars[name]


def _reordered(pairs: Sequence[Pair], tolerance: float) -> Guesses:
    dimensions = {pair.expected.ndim for pair in pairs}
    if dimensions == {1}:
        yield Note("order", variant="reversed"), lambda t: t.expected[::-1]
        yield Note("order", variant="entries"), lambda t: np.sort(t.expected)[t.got.argsort().argsort()]
    if dimensions != {2}:
        return
    if all(len(set(pair.expected.shape)) == 1 for pair in pairs):
        yield Note("shape", variant="transposed_square"), lambda t: t.expected.T
    widest = max(pairs, key=lambda pair: pair.expected.shape[::-1])
    moved = [
        place for place, source in enumerate(_matching(widest.got.T, widest.expected.T)) if place != source
    ]
    if len(moved) == 2:
        note = Note("order", {"first": moved[0] + 1, "second": moved[1] + 1}, "swapped")
    elif close(widest.got, widest.expected[:, ::-1], tolerance):
        note = Note("order", variant="columns_reversed")
    else:
        note = Note("order", variant="columns")
    yield note, lambda t: t.expected[:, _matching(t.got.T, t.expected.T)]
    yield Note("order", variant="rows"), lambda t: t.expected[_matching(t.got, t.expected)]


def _matching(got: Array, expected: Array) -> Array:
    """For each row of `got`, the row of `expected` that it is, if they are the same rows in another order."""
    weights = np.cos(np.arange(1, got.shape[1] + 1))
    return np.argsort(expected @ weights, kind="stable")[np.argsort(got @ weights, kind="stable").argsort()]


def _offset(pairs: Sequence[Pair], tolerance: float) -> Guesses:
    smallest = min(pairs, key=lambda pair: np.abs(pair.expected).max())
    shift = float(np.mean(smallest.got - smallest.expected))
    varied = np.ptp(np.concatenate([pair.expected.ravel() for pair in pairs])) > 0
    # Against a huge shift the right values vanish, and anything constant would seem to fit.
    if varied and allowance(smallest.expected, tolerance) < abs(shift) < allowance(smallest.expected, 1e3):
        yield Note("offset", {"offset": pretty(shift)}), lambda t: t.expected + shift


def _other_power(pairs: Sequence[Pair], _tolerance: float) -> Guesses:
    if _has_evidence(pairs):
        yield Note("absolute"), lambda t: np.abs(t.expected)
        yield Note("power", variant="root"), lambda t: np.sqrt(t.expected)
        yield Note("power", variant="square"), lambda t: t.expected**2


def _truncated(pairs: Sequence[Pair], _tolerance: float) -> Guesses:
    if _has_evidence(pairs) and any(pair.got.any() for pair in pairs):
        yield Note("truncated"), lambda t: np.trunc(t.expected)
        for digits in range(1, 6):
            yield Note("imprecise", variant="rounded"), _rounded_to(digits)


def _rounded_to(digits: int) -> Callable[[Pair], Array]:
    return lambda pair: np.round(pair.expected, digits)


def diagnose_value(got: Array, expected: Array, sizes: Mapping[str, int], tolerance: float) -> Note | None:
    """For an answer whose right value is secret. The note has no factor or shift, which would give it away."""
    slip = diagnose([Pair(got, expected, sizes)], tolerance)
    is_safe = slip and (
        slip.code in ("scaled", "offset", "negated", "order") or slip.variant == "transposed_square"
    )
    return Note(slip.code, variant="value") if slip and is_safe else None
