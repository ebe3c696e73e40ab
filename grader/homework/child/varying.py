"""Variations of a call: the same sort of data, with other samples, so that a hard-coded result fails."""

import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.homework.child.describing import as_numpy

LONGEST_UNCUT = 24
_MOST_CLASSES = 30
# All that a variation may add to a whole number, or multiply by.
STEPS = (1, 2, 3)
FACTORS = (*(1 + n / 8 for n in range(1, 8)), *range(2, 9), *(1 - step / 16 for step in STEPS))
_STATE_FACTOR = FACTORS[1]  # one of them, so that the search for leaked answers knows it


def _is_array(value: Any) -> bool:
    if type(value) is list:
        return len(value) > 1 and all(isinstance(item, int | float) for item in value)
    return hasattr(value, "iloc") or (isinstance(as_numpy(value), np.ndarray) and value.ndim > 0)


def mapped(value: Any, change: Callable[[Any], Any]) -> Any:
    """With each array, table, tensor and list of numbers changed."""
    if _is_array(value):
        return change(value)
    if type(value) in (list, tuple):
        return type(value)(mapped(item, change) for item in value)
    return {key: mapped(item, change) for key, item in value.items()} if type(value) is dict else value


def _arrays(value: Any) -> list[Any]:
    found: list[Any] = []
    mapped(value, found.append)
    return found


def _shape(array: Any) -> tuple[int, ...]:
    return (len(array),) if type(array) is list else tuple(array.shape)


def variations(steps: Any, state: Any, size: int, seed: int) -> Iterator[tuple[Any, Any]]:
    """The gentlest first. Whoever asks keeps one that is small enough, and that the solution can answer."""
    rng = np.random.default_rng(seed)
    if size > LONGEST_UNCUT:  # else a method could read a global that happens to equal its attribute
        state, made = mapped(
            [state, steps[:1]], lambda array: _rescaled(array, _STATE_FACTOR) if _is_real(array) else array
        )
        steps = [*made, *steps[1:]] if steps[0][0] == "__init__" else steps
    arguments, held = _arrays(steps), _arrays(state)
    rows = {_shape(array)[0] for array in arguments}
    # An axis that another array shares, as features are shared with weights, does not count samples.
    shared = {n for array in arguments for n in _shape(array)[1:]} | {
        n for array in held for n in _shape(array)
    }
    every = {n for array in (*arguments, *held) for n in _shape(array)}
    for lengths, whole in ((rows - shared, False), (every, True)):
        long = sorted(n for n in lengths if n > LONGEST_UNCUT)
        picks = {n: _picked(n, size + 3 * place, [*arguments, *held], rng) for place, n in enumerate(long)}
        if picks:
            yield mapped(steps, _cutter(picks)), mapped(state, _cutter(picks)) if whole else state
    if all(n <= LONGEST_UNCUT for n in rows):
        factor = FACTORS[seed % 7]
        yield (
            mapped(steps, lambda array: _rescaled(array, factor))
            if arguments
            else _moved(steps, STEPS[seed % 3]),
            state,
        )


def without_zeros(step: Any, parameters: list[str], source: str) -> Any:
    """The call with numbers in each array of zeros, such as a bias, which hides its term. None if it has none.

    An array that the function's `source` fills in is left as it is: right code may count on its zeros.
    """
    rng, changed = np.random.default_rng(0), list[Any]()

    def filled(array: Any) -> Any:
        if not (isinstance(array, np.ndarray) and array.dtype.kind == "f" and array.size) or array.any():
            return array
        changed.append(array)
        return np.round(rng.uniform(0.1, 0.9, array.shape), 2).astype(array.dtype)

    def varied(name: str, value: Any) -> Any:
        is_filled_in = re.search(rf"\b{name}\[.*\] *[-+*/]?=(?!=)|\bout *= *{name}\b", source)
        return value if is_filled_in else mapped(value, filled)

    method, args, keywords = step
    args = [*map(varied, parameters, args), *args[len(parameters) :]]
    keywords = {name: varied(re.escape(name), value) for name, value in keywords.items()}
    return (method, args, keywords) if changed else None


def _picked(length: int, size: int, arrays: list[Any], rng: np.random.Generator) -> Any:
    """Some of each class, where there are labels: code may rightly take for granted that none is absent."""
    order = rng.permutation(length)
    picked = set(order[: min(size, length - 1)].tolist())
    for array in (np.asarray(as_numpy(each)) for each in arrays if _shape(each) == (length,)):
        if array.dtype.kind in "biu" and len(classes := np.unique(array)) <= min(_MOST_CLASSES, length // 6):
            picked.update(index for label in classes for index in order[array[order] == label][:3].tolist())
    return np.array(sorted(picked))


def _cutter(picks: dict[int, Any]) -> Callable[[Any], Any]:
    def cut(array: Any) -> Any:
        if type(array) is list:
            return [array[index] for index in picks[len(array)]] if len(array) in picks else array
        if hasattr(array, "iloc"):
            rows = array.iloc[picks[len(array)]] if len(array) in picks else array
            is_numbered = type(array.index).__name__ == "RangeIndex"
            return rows.reset_index(drop=True) if is_numbered else rows
        for axis, length in enumerate(array.shape):
            if length in picks:
                array = array[(*[slice(None)] * axis, picks[length])]
        return array

    return cut


def _rescaled(array: Any, factor: float) -> Any:
    """Labels, indices and probabilities stay as they are."""
    numbers = np.asarray(as_numpy(array))
    if numbers.dtype.kind not in "if" or not numbers.size or 0 <= numbers.min() <= numbers.max() <= 1:
        return array
    if np.array_equal(numbers, numbers.round()):
        if numbers.min() == 0 or np.abs(numbers).max() == 1:
            return array
        factor = round(8 * factor) - 7
    return [item * factor for item in array] if type(array) is list else array * factor


def _moved(steps: Any, by: int) -> Any:
    """For a call whose arguments are single numbers."""

    def move(value: Any) -> Any:
        if type(value) is int and value > 1:
            return value + by
        return value * (1 - by / 16) if isinstance(value, float) else value

    return [
        (method, [*map(move, args)], {key: move(each) for key, each in keywords.items()})
        for method, args, keywords in steps
    ]


def _is_real(array: Any) -> bool:
    return (
        isinstance(array, np.ndarray) and array.dtype.kind == "f" and not np.array_equal(array, array.round())
    )
