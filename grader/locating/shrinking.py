"""Smaller inputs, made from those of a public case."""

from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np

from grader.compare.values import leaves
from grader.records.values import Value

Inputs = dict[str, Value]
_MOST_TRIES = 24


def shrunk(inputs: Inputs, others: Sequence[Inputs], still_fails: Callable[[Inputs], bool]) -> Inputs:
    """`others` are the inputs of the ordinary public cases, which show what the question allows."""
    tries = 0
    while True:
        for smaller in _smaller(inputs, others):
            if (tries := tries + 1) > _MOST_TRIES:
                return inputs
            if still_fails(smaller):
                inputs = smaller
                break
        else:
            return inputs


def _length(value: Value) -> int | None:
    """Of what can lose an item: an array's rows, or a list that holds no arrays."""
    if isinstance(value, np.ndarray):
        return len(value) if value.ndim else None
    is_plain = isinstance(value, list) and not any(isinstance(leaf, np.ndarray) for leaf in leaves(value))
    return len(value) if is_plain else None


def _smaller(inputs: Inputs, others: Sequence[Inputs]) -> Iterator[Inputs]:
    """Inputs that are as long as each other in every case, such as `X` and `y`, lose the same rows."""
    groups: dict[tuple[int | None, ...], list[str]] = {}
    for name in inputs:
        groups.setdefault(tuple(_length(case.get(name)) for case in (inputs, *others)), []).append(name)
    for (length, *usual), names in groups.items():
        if not length or _is_a_side(length, inputs):
            continue
        # Too few rows may make a problem singular, and a count such as `k` needs as many items.
        has_arrays = any(
            isinstance(inputs[name], np.ndarray) and inputs[name].dtype.kind == "f" for name in names
        )
        counts = [value for value in inputs.values() if type(value) is int and value <= length]
        least = max(1, *counts, min(filter(None, usual), default=length) if has_arrays else 1)
        for size in dict.fromkeys((length // 2, 1)):
            for start in range(0, length, size) if size and length - size >= least else ():
                yield inputs | {name: _without(inputs[name], start, size) for name in names}


def _is_a_side(length: int, inputs: Mapping[str, Value]) -> bool:
    """A vector as long as the rows of a matrix must stay so."""
    return any(length in value.shape[1:] for value in inputs.values() if isinstance(value, np.ndarray))


def _without(value: Value, start: int, size: int) -> Value:
    if isinstance(value, np.ndarray):
        return np.delete(value, np.s_[start : start + size], axis=0)
    return type(value)([*value[:start], *value[start + size :]])
