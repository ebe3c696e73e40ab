"""Answers that are only printed or drawn. A plot is judged by its data, and never by its pixels."""

from collections import Counter

import numpy as np

from grader.compare.misfits import Misfit
from grader.compare.values import as_array, same, settled
from grader.homework.answers import printed_numbers
from grader.kinds.task.key import Part
from grader.records.notes import Note
from grader.records.values import Array, Value

_PLOT_TOLERANCE, _CURVE_TOLERANCE = 1e-3, 0.02


def printed_fault(text: Value, right: Part) -> tuple[Note | None, bool]:
    """The note, and whether it is sure. The student may print other words, other numbers too, and other digits."""
    got = printed_numbers(text if isinstance(text, str) else "")
    if not len(got):
        return Note("task", variant="nothing_printed"), True
    if len(got) > 3 * len(right.expected) + 10:
        return Note("task", variant="much_printed"), False
    for value, unit in right.expected:
        # Fewer digits pass, down to two that are not zeros. With the same digits, the last may be off by one.
        own_units = got[:, 1]
        allowed = np.maximum(np.minimum(own_units, max(abs(value) / 10, unit)), unit)
        last_digit = unit * 1.001 if unit < 1 else 0
        slack = np.where(own_units == unit, last_digit, (allowed + np.minimum(own_units, unit)) / 2)
        slack = np.maximum(slack, abs(value) * max(1e-6, 2.5 * right.noise))
        if not np.any(np.abs(got[:, 0] - value) <= slack):
            return Note("task", variant="random" if right.noise else "printed"), not right.noise
    return None, True


def drawn_fault(drawn: Value, right: Part) -> tuple[Note | None, bool]:
    """Each of the solution's series must be among the student's, however it is styled or split up."""
    try:
        series = [
            {axis: each[axis] if axis == "image" else as_array(each[axis]).ravel() for axis in each}
            for each in drawn
        ]
    except (Misfit, TypeError, ValueError):
        series = []
    if not series:
        return Note("task", variant="nothing_drawn"), True
    lacking = [each for each in right.expected if not any(_is_drawn(each, own) for own in series)]
    if not lacking or _is_drawn_in_other_pieces(right.expected, series):
        return None, True
    # Other bins or another kind of plot may well show the same thing.
    sizes = Counter((tuple(each), np.size(each.get("y", 0))) for each in series)
    is_sure = not right.noise and all(sizes[tuple(each), np.size(each.get("y", 0))] for each in lacking)
    return Note("task", variant="drawn" if is_sure else "drawn_otherwise"), is_sure


def _is_drawn(right: dict[str, Value], own: dict[str, Value]) -> bool:
    if "image" in right:
        return same(own.get("image"), settled(right["image"]), _PLOT_TOLERANCE)
    if "y" not in own or not len(own["y"]):
        return False
    if "x" not in right or "x" not in own:
        return same(np.sort(own["y"]), np.sort(right["y"]), _PLOT_TOLERANCE)
    if len(own["x"]) != len(own["y"]):
        return False
    (x, y), (own_x, own_y) = (_by_x(each) for each in (right, own))
    if len(x) == len(own_x) and same(own_x, x, _PLOT_TOLERANCE):
        return same(own_y, y, _PLOT_TOLERANCE)
    is_curve = min(len(x), len(own_x)) >= 20 and np.all(np.diff(right["x"]) > 0)
    ends = is_curve and np.abs(own_x[[0, -1]] - x[[0, -1]]).max() <= 0.05 * np.ptp(x)
    return bool(ends) and same(np.interp(x, own_x, own_y), y, _CURVE_TOLERANCE)


def _by_x(series: dict[str, Value]) -> tuple[Array, Array]:
    order = np.lexsort((series["y"], series["x"]))
    return series["x"][order], series["y"][order]


def _is_drawn_in_other_pieces(right: list[dict[str, Value]], own: list[dict[str, Value]]) -> bool:
    """As where one series has a colour for each class, and the other has a series for each."""
    if len({tuple(each) for each in (*right, *own)}) > 1 or "image" in right[0]:
        return False
    joined = [
        {axis: np.concatenate([each[axis] for each in pieces]) for axis in right[0]}
        for pieces in (right, own)
    ]
    return _is_drawn(*joined)
