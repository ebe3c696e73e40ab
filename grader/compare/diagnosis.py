"""Naming the slip that turns the right results into the student's, with no word from the instructor."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from grader.compare.values import allowance, close
from grader.records.notes import Note, Param
from grader.records.values import Array


class Trial(NamedTuple):
    """Two finite arrays of one shape."""

    got: Array
    expected: Array
    sizes: Mapping[str, int] = {}  # such as N and d


def diagnose(trials: Sequence[Trial], tolerance: float) -> Note | None:
    """A slip is named only if it explains every trial. Its note may tell how to reach the right values."""
    floats = [Trial(t.got, t.expected.astype(float), t.sizes) for t in trials if t.expected.size]
    with np.errstate(all="ignore"):
        for explain in (_scaled, _reordered, _offset, _other_power, _truncated):
            for note, predict in explain(floats, tolerance) if floats else ():
                if all(close(trial.got, np.asarray(predict(trial)), tolerance) for trial in floats):
                    return note
    return None


# A slip's note, and what a student who made it would get.
Guesses = Iterator[tuple[Note, Callable[[Trial], Array]]]


def ratio(trial: Trial) -> float:
    """The factor that best takes the right values to the student's."""
    return float(np.sum(trial.got * trial.expected) / np.sum(trial.expected**2))


def pretty(number: float) -> str:
    fraction = Fraction(number).limit_denominator(64)
    return str(fraction) if abs(fraction - number) <= 1e-5 * abs(number) else f"{number:.4g}"


def _has_evidence(trials: Sequence[Trial]) -> bool:
    """Any one number is a multiple of another; it takes two to show a pattern."""
    return sum(int(np.count_nonzero(trial.expected)) for trial in trials) > 1


def _scaled(trials: Sequence[Trial], _tolerance: float) -> Guesses:
    largest = max(trials, key=lambda trial: np.abs(trial.expected).max())
    factor = ratio(largest)
    if not np.isfinite(factor) or abs(factor) < 1e-9:
        return
    yield Note("negated"), lambda t: -t.expected
    yield Note("scaled", {"factor": "1/2"}, "half"), lambda t: t.expected / 2
    yield Note("scaled", {"factor": "2"}, "double"), lambda t: t.expected * 2
    by_size = [guess for name in largest.sizes for guess in _scaled_by_size(name, trials, factor, largest)]
    yield from ((note, predict) for note, predict in by_size if "factor" not in note.params)
    if _has_evidence(trials):
        yield Note("scaled", {"factor": pretty(factor)}, "constant"), lambda t: t.expected * factor
        yield from ((note, predict) for note, predict in by_size if "factor" in note.params)


def _scaled_by_size(name: str, trials: Sequence[Trial], factor: float, largest: Trial) -> Guesses:
    if not all(trial.sizes.get(name, 0) > 0 for trial in trials) or largest.sizes[name] == 1:
        return
    size: dict[str, Param] = {"size": name}
    n = largest.sizes[name]
    # "N" and "n" count samples, which is what a mean divides by.
    suffix = "_samples" if name in ("N", "n") else ""
    yield Note("scaled", size, f"times{suffix}"), lambda t: t.expected * t.sizes[name]
    yield Note("scaled", size, f"over{suffix}"), lambda t: t.expected / t.sizes[name]
    yield Note("scaled", size, "one_less"), lambda t: t.expected * t.sizes[name] / (t.sizes[name] - 1)
    yield Note("scaled", size, "one_more"), lambda t: t.expected * (t.sizes[name] - 1) / t.sizes[name]
    times, over = f"{pretty(factor / n)}·{name}", f"({pretty(factor * n)})/{name}"
    yield Note("scaled", {"factor": times}, "constant"), lambda t: t.expected * factor / n * t.sizes[name]
    yield Note("scaled", {"factor": over}, "constant"), lambda t: t.expected * factor * n / t.sizes[name]


def _reordered(trials: Sequence[Trial], tolerance: float) -> Guesses:
    dimensions = {trial.expected.ndim for trial in trials}
    if dimensions == {1}:
        yield Note("order", variant="reversed"), lambda t: t.expected[::-1]
        yield Note("order", variant="entries"), lambda t: np.sort(t.expected)[t.got.argsort().argsort()]
    if dimensions != {2}:
        return
    if all(len(set(trial.expected.shape)) == 1 for trial in trials):
        yield Note("shape", variant="transposed_square"), lambda t: t.expected.T
    widest = max(trials, key=lambda trial: trial.expected.shape[::-1])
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


def _offset(trials: Sequence[Trial], tolerance: float) -> Guesses:
    smallest = min(trials, key=lambda trial: np.abs(trial.expected).max())
    shift = float(np.mean(smallest.got - smallest.expected))
    varied = np.ptp(np.concatenate([trial.expected.ravel() for trial in trials])) > 0
    # Against a huge shift the right values vanish, and anything constant would seem to fit.
    if varied and allowance(smallest.expected, tolerance) < abs(shift) < allowance(smallest.expected, 1e3):
        yield Note("offset", {"offset": pretty(shift)}), lambda t: t.expected + shift


def _other_power(trials: Sequence[Trial], _tolerance: float) -> Guesses:
    if _has_evidence(trials):
        yield Note("absolute"), lambda t: np.abs(t.expected)
        yield Note("power", variant="root"), lambda t: np.sqrt(t.expected)
        yield Note("power", variant="square"), lambda t: t.expected**2


def _truncated(trials: Sequence[Trial], _tolerance: float) -> Guesses:
    if _has_evidence(trials) and any(trial.got.any() for trial in trials):
        yield Note("truncated"), lambda t: np.trunc(t.expected)
        for digits in range(1, 6):
            yield Note("imprecise", variant="rounded"), _rounded_to(digits)


def _rounded_to(digits: int) -> Callable[[Trial], Array]:
    return lambda trial: np.round(trial.expected, digits)
