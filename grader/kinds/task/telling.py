"""Whether a call that students would see tells one of the notebook's answers."""

from collections.abc import Iterator

import numpy as np

from grader.compare.values import leaves, same, settled
from grader.homework.answers import printed_numbers
from grader.homework.child.outputs import PRINTED
from grader.homework.child.varying import FACTORS, LONGEST_UNCUT, STEPS
from grader.homework.recording import Recording
from grader.records.values import Array, Table, Value

# A variation multiplies its arguments by a factor that anyone can look up, and a result may follow it.
_SCALES = np.array([1, *(factor**power for factor in FACTORS for power in (1, 2, -1, -2))])
_TOLERANCE = 1e-6


def tells_an_answer(held: list[Value], recording: Recording, share: float) -> bool:
    """`held` are its arguments and results. Up to `share` of a long answer does not tell it."""
    answers = list(_answers(recording))
    values = [*held, *leaves(held)]
    words = [answer for answer in answers if answer is not None and not isinstance(answer, np.ndarray)]
    if any(same(value, answer, _TOLERANCE) for answer in words for value in values):
        return True
    shown = [numbers for value in values for numbers in _numbers(value)]
    secrets = [(numbers, 0.0) for each in (*answers, *leaves(answers)) for numbers in _numbers(each)]
    for task in recording.tasks.values():
        rows = printed_numbers(task.shown.get(PRINTED) or "")
        secrets += [(np.array([number]), unit / 2) for number, unit in rows if abs(number) >= 100 * unit]
    return any(_is_varied(numbers, *secret, share) for secret in secrets for numbers in shown)


def _answers(recording: Recording) -> Iterator[Value]:
    """Without the variables that a task is seen to leave as they were, and what it throws away in `_`."""
    for cell, task in recording.tasks.items():
        following = min((each for each in recording.before if each > cell), default=0)
        unchanged = dict(recording.before[cell].items() & recording.before.get(following, {}).items())
        for name in task.variables.keys() - unchanged.keys() - {"_"}:
            yield from map(settled, task.variables[name].parts.values())


def _numbers(value: Value) -> Iterator[Array]:
    for each in value.columns if isinstance(value, Table) else [settled(value)]:
        array = getattr(each, "values", each)
        if isinstance(array, np.ndarray) and array.dtype.kind in "biuf" and array.size:
            yield array.astype(float).ravel()


def _is_varied(shown: Array, answer: Array, rounding: float, share: float) -> bool:
    """Each test runs on one entry first, for all scales at once, which rules nearly all of them out."""
    if answer.size > LONGEST_UNCUT and share * answer.size < shown.size < answer.size:
        ordered = np.sort(answer)
        scales = _SCALES[_are_among(shown[0] / _SCALES, ordered)]
        return any(_are_among(shown / scale, ordered).all() for scale in scales)
    if shown.size != answer.size or (answer.size == 1 and abs(answer.item()) in (0, 1)):
        return False
    if answer.size == 1 and answer.item().is_integer() and shown.item() - answer.item() in STEPS:
        return True
    scales = _SCALES[np.isclose(shown[0] / _SCALES, answer[0], _TOLERANCE, rounding, equal_nan=True)]
    return any(np.allclose(shown / scale, answer, _TOLERANCE, rounding, equal_nan=True) for scale in scales)


def _are_among(numbers: Array, ordered: Array) -> Array:
    nearest = np.searchsorted(ordered, numbers - _TOLERANCE * np.abs(numbers)).clip(max=ordered.size - 1)
    return np.asarray(np.isclose(ordered[nearest], numbers, 2 * _TOLERANCE, 0, equal_nan=True))
