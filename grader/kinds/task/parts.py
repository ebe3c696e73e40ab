"""Whether each part of an answer is the solution's. No note here holds a right value."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from grader.compare.diagnosis import diagnose_value
from grader.compare.misfits import Misfit
from grader.compare.values import agreeing, as_array, conform, difference, leaves, sequence, settled, within
from grader.homework.answers import is_sorted
from grader.homework.child.describing import MODEL, SAMPLE, SETTINGS, SHAPE, part
from grader.homework.child.outputs import DRAWN, PRINTED
from grader.kinds.task import shown
from grader.kinds.task.key import Part
from grader.records.notes import Note
from grader.records.values import Array, Set, Value

MOST_NOISE = 0.35  # beyond it, a wrong answer would be as near as a right one
_SURELY_RIGHT, _SURELY_WRONG = 2.5, 8  # times the noise
_TIE_NOISE = 0.05  # of a model that breaks ties by a seed which the student may choose
_NAN = -1.2345e-7


class Finding(NamedTuple):
    label: str
    note: Note
    is_sure: bool = True  # otherwise a person decides


def findings(got: Mapping[str, Value], parts: Mapping[str, Part], tolerance: float) -> Iterator[Finding]:
    for label, right in parts.items():
        if label.endswith((f":{MODEL}", f":{SETTINGS}")):
            continue
        if label not in got:
            yield Finding(label, Note("task", variant="not_set"))
        elif label in (PRINTED, DRAWN):
            note, is_sure = (shown.printed_fault if label == PRINTED else shown.drawn_fault)(
                got[label], right
            )
            yield from [Finding(label, note, is_sure)] if note else []
        elif note := fault(got[label], right, tolerance):
            yield from _weighed(Finding(label, note), got, parts)


def _weighed(finding: Finding, got: Mapping[str, Value], parts: Mapping[str, Part]) -> Iterator[Finding]:
    """A difference may be the student's free choice, or mere chance."""
    label, right = finding.label, parts[finding.label]

    def differs(aspect: str) -> bool | None:
        own = part(label, aspect)
        return str(got.get(own)) != parts[own].expected if own in parts else None

    if right.is_choice or differs(MODEL):
        yield Finding(label, Note("task", variant="choice"), is_sure=False)
        return
    noise = max(right.noise, _TIE_NOISE if differs(SETTINGS) is False else 0)
    apart = distance(got[label], right.expected, right.is_scattered) if noise else np.inf
    if differs(SETTINGS) and noise and apart < np.inf:
        yield Finding(label, Note("task", variant="settings"))
    elif apart == np.inf:
        yield finding if differs(MODEL) is None else Finding(label, Note("task", variant="model"))
    elif noise < MOST_NOISE and apart > _SURELY_WRONG * noise:
        yield Finding(label, Note("task", variant="far"))
    elif noise >= MOST_NOISE or apart > _SURELY_RIGHT * noise:
        yield Finding(label, Note("task", variant="random"), is_sure=False)


def fault(got: Value, right: Part, tolerance: float) -> Note | None:
    expected = right.expected
    if _drops_repeats(got, expected, tolerance):
        return None
    if isinstance(expected, dict) and SHAPE in expected:
        shape = got.get(SHAPE) if isinstance(got, dict) else str(getattr(got, "shape", ""))
        if shape != expected[SHAPE]:
            return Note("shape", {"got": str(shape)[:40], "expected": expected[SHAPE]}, "wrong")
        if note := fault(got.get(SAMPLE), Part(expected[SAMPLE]), tolerance):
            return note
    items = sequence(got) if isinstance(expected, list) and not isinstance(expected, Set) else None
    if items is not None and right.any_order:
        got, expected = sorted(items, key=str), sorted(expected, key=str)
    elif items is not None and len(items) == len(expected):
        notes = (fault(item, Part(each), tolerance) for item, each in zip(items, expected, strict=True))
        place, note = next(((place, note) for place, note in enumerate(notes, 1) if note), (0, None))
        return (
            note
            if note is None or note.code in ("shape", "table")
            else Note("wrong", {"part": place}, "part")
        )
    try:
        got = conform(got, expected)
    except Misfit as misfit:
        return misfit.note
    if isinstance(expected, np.ndarray):
        return _array_fault(got, expected, tolerance)
    return difference(got, expected, within(tolerance))


def _drops_repeats(got: Value, expected: Value, tolerance: float) -> bool:
    """Whether these are the solution's features without those that it has twice, such as x·y and y·x."""
    got, expected = (each.get(SAMPLE) if isinstance(each, dict) else each for each in (got, expected))
    if not all(
        isinstance(each, np.ndarray) and each.ndim == 2 and each.dtype.kind in "if"
        for each in (got, expected)
    ):
        return False
    rows = min(len(got), len(expected), 40)
    if rows < 6 or not 1 < got.shape[1] < expected.shape[1] <= 5000:
        return False
    # A column is told by one weighted sum of its entries.
    weights = 1.5 + np.cos(np.arange(rows))
    own, right = (weights @ np.abs(each[:rows]) + weights[::-1] @ each[:rows] / 3 for each in (got, expected))
    is_same = np.abs(own[:, None] - right) <= tolerance / 100 * np.abs(right)
    is_varied = np.ptp(expected[:rows], axis=0) > 0
    has_repeats = len(np.unique(right[is_varied].astype(np.float32))) < is_varied.sum()
    return bool(has_repeats and is_same.any(axis=0).all() and is_same.any(axis=1).all())


def _array_fault(got: Array, expected: Array, tolerance: float) -> Note | None:
    if expected.dtype.kind == "f" and np.isnan(expected).any():
        got, expected = (np.where(np.isnan(each), _NAN, each) for each in (got, expected))
    if agreeing(got, expected, tolerance).all():
        return _column_fault(got, expected, tolerance)
    if not np.isfinite(got[np.isfinite(expected)]).all():
        return Note("not_finite")
    return (np.isfinite(expected).all() and diagnose_value(got, expected, {}, tolerance)) or Note(
        "wrong", variant="value"
    )


def _column_fault(got: Array, expected: Array, tolerance: float) -> Note | None:
    """Features may differ in size by millions, and the small ones must be right too."""
    if expected.ndim != 2 or len(expected) < 4 or not np.isfinite(expected).all():
        return None
    sizes = np.abs(expected).max(axis=0, initial=0)
    wrong = np.flatnonzero(
        (np.abs(got - expected).max(axis=0, initial=0) > 100 * tolerance * sizes) & (sizes > 1e-3)
    )
    return (
        Note("wrong", {"count": len(wrong[:6]), "columns": ", ".join(map(str, wrong[:6] + 1))}, "columns")
        if wrong.size
        else None
    )


def distance(got: Value, expected: Value, is_scattered: bool = False) -> float:
    """The typical gap between the two, in units of the spread of the right numbers. Infinite if their forms differ."""
    try:
        pairs = list(zip(leaves(conform(got, expected)), leaves(expected), strict=True))
    except (Misfit, ValueError):
        return np.inf
    return max((_gap(*pair, is_scattered) for pair in pairs), default=0.0)


def _gap(got: Value, expected: Value, is_scattered: bool) -> float:
    if not isinstance(expected, np.ndarray):
        return 0.0 if difference(got, expected, within(1e-9)) is None else np.inf
    got, expected = (np.asarray(each[np.isfinite(expected)], float) for each in (got, expected))
    if not expected.size:
        return 0.0
    if is_scattered:
        if is_sorted(got) and not is_sorted(expected):
            return np.inf
        got, expected = np.sort(got), np.sort(expected)
    gap = float(np.sqrt(np.mean((got - expected) ** 2)) / (expected.std() or np.abs(expected).max() or 1))
    return gap if np.isfinite(gap) else np.inf


def with_noise(expected: Value, others: Sequence[Value], tolerance: float, may_scatter: bool = True) -> Part:
    """`others` are what other runs of the solution gave."""
    right = Part(settled(expected))
    others = [other for other in others if fault(other, right, tolerance)]
    noise = max((distance(other, right.expected) for other in others), default=0.0)
    if may_scatter and MOST_NOISE <= noise < np.inf:
        scatter = max(distance(other, right.expected, is_scattered=True) for other in others)
        if scatter < MOST_NOISE:
            return Part(right.expected, max(scatter, tolerance), is_scattered=True)
    return Part(right.expected, min(noise, 1e6))


def split_findings(got: Mapping[str, Value], parts: Mapping[str, Part]) -> Iterator[Finding]:
    """Rounding may move a sample or two from one part to the next."""
    arrays = []
    for label, right in parts.items():
        try:
            arrays.append(indices := as_array(got.get(label)).ravel())
        except Misfit as misfit:
            yield Finding(label, misfit.note)
            return
        if abs(len(indices) - len(right.expected)) > len(parts) - 1:
            yield Finding(label, Note("task", {"count": len(indices)}, "split_size"))
            return
    joined, samples = np.concatenate(arrays), np.concatenate([right.expected for right in parts.values()])
    if len(np.unique(joined)) < len(joined):
        yield Finding("", Note("task", variant="split_overlap"))
    elif not np.isin(joined, samples).all() or len(joined) < len(samples) - len(parts):
        yield Finding("", Note("task", variant="split_samples"))
    elif any(is_sorted(np.concatenate(order)) for order in (arrays, arrays[::-1])) or all(
        np.ptp(each) == len(each) - 1 for each in arrays
    ):
        yield Finding("", Note("task", variant="split_order"))
