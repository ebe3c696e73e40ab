"""Reading a student's value in the form of the right one, and telling whether the two agree.

Form is forgiven where the meaning is plain. Nothing is broadcast, and NaN equals nothing.
"""

from collections.abc import Iterator

import numpy as np

from grader.records.notes import Note
from grader.records.values import Array, Opaque, Value

_ROUNDING_NOISE = 1e-12  # a right answer this small is 0, computed in floating point
_ZERO = 1e-9  # and then anything this small is 0 too


class Misfit(Exception):
    """The value cannot be read as an answer of the expected form."""

    def __init__(self, note: Note) -> None:
        self.note = note


class Unusable(Misfit):
    """It is nothing, or not finite numbers."""


def type_name(value: Value) -> str:
    return value.type_name if isinstance(value, Opaque) else type(value).__name__


def as_array(value: Value) -> Array:
    if value is None:
        raise Unusable(Note("no_return"))
    try:
        array = np.asarray(value)
    except ValueError:
        # With column vectors, some entries of a list come out as arrays of one number.
        if any(isinstance(entry, np.ndarray) and entry.size == 1 for entry in value):
            return as_array([e.item() if isinstance(e, np.ndarray) and e.size == 1 else e for e in value])
        raise Misfit(Note("shape", variant="ragged")) from None
    if array.dtype.kind == "c" and np.all(np.abs(array.imag) <= _ZERO * np.abs(array).max(initial=0)):
        array = array.real
    if array.dtype.kind not in "biuf":
        stray = next((x for x in array.ravel().tolist() if not isinstance(x, int | float)), value)
        raise Unusable(Note("type", {"type": type_name(stray)}))
    return array.astype(float, copy=False)


def settled(value: Value) -> Value:
    """A right answer as arrays, in lists and dicts where it has parts. Whole numbers stay whole."""
    if isinstance(value, dict):
        return {key: settled(part) for key, part in value.items()}
    if isinstance(value, list) and not any(
        all(isinstance(part, kind) for part in value) for kind in (int, float)
    ):
        return [settled(part) for part in value]
    return value if value is None or isinstance(value, str | Opaque) else np.asarray(value)


def leaves(value: Value) -> Iterator[Value]:
    if isinstance(value, list | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from leaves(part)
    else:
        yield value


def conform(got: Value, expected: Value) -> Value:
    """`got` with the parts and shapes of `expected`, which is `settled`."""
    if isinstance(expected, np.ndarray):
        return _shaped(as_array(got), expected.shape)
    if got is None and expected is not None:
        raise Unusable(Note("no_return"))
    if isinstance(expected, dict):
        if not isinstance(got, dict) or got.keys() != expected.keys():
            raise Misfit(Note("shape", {"keys": ", ".join(map(repr, expected))}, "keys"))
        return {key: conform(got[key], part) for key, part in expected.items()}
    if isinstance(expected, list):
        is_sequence = isinstance(got, list) or (isinstance(got, np.ndarray) and got.ndim > 0)
        if not is_sequence or len(got) != len(expected):
            raise Misfit(Note("shape", {"count": len(expected)}, "parts"))
        return [conform(*pair) for pair in zip(got, expected, strict=True)]
    return got


def _shaped(array: Array, shape: tuple[int, ...]) -> Array:
    long_sides = [side for side in shape if side != 1]
    if array.shape == shape or (len(long_sides) <= 1 and [s for s in array.shape if s != 1] == long_sides):
        return array.reshape(shape)
    variant = "transposed" if array.shape == shape[::-1] else "wrong" if shape else "not_scalar"
    raise Misfit(Note("shape", {"got": str(array.shape), "expected": str(shape)}, variant))


def allowance(expected: Array, tolerance: float) -> float:
    """The error that passes in each entry: relative to the size of the whole answer, unless that is 0."""
    if expected.dtype.kind != "f":
        return 1e-6  # a count of a million is not right when it is off by one
    scale = float(np.abs(expected[np.isfinite(expected)]).max(initial=0))
    return max(_ZERO, tolerance) if scale < _ROUNDING_NOISE else tolerance * scale


def agreeing(got: Array, expected: Array, tolerance: float) -> Array:
    """Entry by entry, for arrays of one shape."""
    with np.errstate(all="ignore"):
        return np.asarray((np.abs(got - expected) <= allowance(expected, tolerance)) | (got == expected))


def close(got: Value, expected: Value, tolerance: float) -> bool:
    """For a `got` that conforms."""
    if isinstance(expected, np.ndarray):
        return bool(agreeing(got, expected, tolerance).all())
    if isinstance(expected, list | dict):
        keys = expected.keys() if isinstance(expected, dict) else range(len(expected))
        return all(close(got[key], expected[key], tolerance) for key in keys)
    return type(got) is type(expected) and got == expected


def same(got: Value, expected: Value, tolerance: float) -> bool:
    try:
        return close(conform(got, expected), expected, tolerance)
    except Misfit:
        return False


def is_finite(value: Value) -> bool:
    return all(np.isfinite(leaf).all() for leaf in leaves(value) if isinstance(leaf, np.ndarray | float))
