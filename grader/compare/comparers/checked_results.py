"""A student's result, made safe for an instructor's Python: numbers in the reference's form, and nothing else."""

import re

import numpy as np

from grader.compare.comparers.parts import items_of
from grader.compare.tables import with_columns_of
from grader.compare.values import Misfit, Unusable, as_array, conform, leaves, type_name
from grader.records.notes import Note
from grader.records.values import Array, LargeInt, Table, Value

_PLAIN_WORDS = re.compile(r"[\w -]{0,100}")
_LARGEST_WHOLE = 100_000  # beyond this, a number used as a count or a size could stall the grader
_GROWTH, _SPARE = 10, 1000


def checked(got: Value, expected: Value, *, free: bool = False) -> Value:
    """With `free`, lengths may differ from those of `expected`, within bounds. Raises `Misfit`."""
    if free and _size(got) > _GROWTH * _size(expected) + _SPARE:
        raise Misfit(Note("error", variant="too_large"))
    return _checked(got, expected, free)


def _size(value: Value) -> int:
    if isinstance(value, list | dict):
        return 1 + sum(map(_size, value.values() if isinstance(value, dict) else value))
    if isinstance(value, Table):
        return value.shape[0] * max(len(value.columns), 1)
    return max((value.size, *value.shape)) if isinstance(value, np.ndarray) else 1


def _checked(got: Value, expected: Value, free: bool) -> Value:
    if isinstance(expected, LargeInt):
        return got if isinstance(got, LargeInt) else _checked(got, np.asarray(expected), free)
    if isinstance(expected, np.ndarray):
        return _like(
            _of_rank(got, expected.ndim) if free and expected.ndim else conform(got, expected), expected
        )
    if isinstance(expected, Table):
        return with_columns_of(got, expected, any_length=free)
    if isinstance(expected, list):
        items = items_of(got, None if free and expected else len(expected))
        return type(expected)(
            _checked(item, expected[min(n, len(expected) - 1)], free) for n, item in enumerate(items)
        )
    if isinstance(expected, dict):
        got = conform(got, dict.fromkeys(expected)) if got is not None else conform(got, expected)
        return {key: _checked(got[key], part, free) for key, part in expected.items()}
    if got is None and expected is not None:
        raise Unusable(Note("no_return"))
    if type(got) is not type(expected) or (
        got != expected and isinstance(got, str) and not _PLAIN_WORDS.fullmatch(got)
    ):
        raise Misfit(Note("form", {"type": type_name(next(leaves(got), got))}))
    return got


def _of_rank(got: Value, rank: int) -> Array:
    array = as_array(got)
    if rank == 1 and array.size == max(array.shape, default=1):
        return array.ravel()
    if array.ndim != rank:
        raise Misfit(Note("shape", {"got": str(array.shape), "rank": rank}, "rank"))
    return array


def _like(array: Array, expected: Array) -> Value:
    """Whole numbers where the reference has them, so that they can index."""
    if not np.isfinite(array).all() and np.isfinite(expected).all():
        raise Unusable(Note("not_finite"))
    if expected.dtype.kind == "b" and np.isin(array, (0, 1)).all():
        return array.astype(bool)[()]
    if expected.dtype.kind in "iu":
        largest = max(_LARGEST_WHOLE, _GROWTH * int(np.abs(expected).max(initial=0)))
        if np.all((array == array.round()) & (np.abs(array) <= largest)):
            return array.astype(int)[()]
    return array.copy()[()]
