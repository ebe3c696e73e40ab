"""Reading a student's value in the form of the right one, and telling whether the two agree.

Form is forgiven where the meaning is plain. Nothing is broadcast, and NaN equals nothing outside a table.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import numpy as np

from grader.compare.literals import label
from grader.compare.misfits import Misfit as Misfit
from grader.compare.misfits import Unusable as Unusable
from grader.compare.tables import Agreeing, aligned, cell_difference, sort_key
from grader.records.notes import Note
from grader.records.values import Array, LargeInt, Opaque, Set, Spelled, Table, Tuple, Value, listed

_ROUNDING_NOISE = 1e-12  # a right answer this small is 0, computed in floating point
_ZERO = 1e-9  # and then anything this small is 0 too
_EXACT_FLOATS = 2.0**53  # from here on, floats skip some whole numbers
_WIDEST = {"b": bool, "i": np.int64, "u": np.int64, "f": float, "c": complex}


def type_name(value: Value) -> str:
    if isinstance(value, Table):
        return "Series" if value.is_series else "DataFrame"
    if isinstance(value, Tuple | Set):
        return type(value).__name__.lower()
    if isinstance(value, LargeInt):
        return "int"
    return value.type_name if isinstance(value, Opaque | Spelled) else type(value).__name__


def _is_text(value: Value) -> bool:
    return isinstance(value, str) or (isinstance(value, np.ndarray) and value.dtype.kind == "U")


def is_numbers(value: Value) -> bool:
    return isinstance(value, np.ndarray) and value.dtype.kind in _WIDEST


def as_array(value: Value) -> Array:
    if value is None:
        raise Unusable(Note("no_return"))
    # Looked for first, because numpy would pad every text to the length of the longest.
    if isinstance(value, list) and any(map(_is_text, leaves(value))):
        raise Unusable(Note("type", {"type": "str"}))
    cells = value.columns[0].values if isinstance(value, Table) and value.is_series else value
    if isinstance(cells, np.ndarray) and cells.dtype.str.endswith("8[ns]"):
        return cells.astype(np.int64).astype(float)  # as packs of format 1 hold dates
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
        for entry in array.flat if array.dtype == object else listed(array.ravel()[:1]):
            if not isinstance(entry, int | float):
                raise Unusable(Note("type", {"type": type_name(entry)}))
    return array.astype(float, copy=False)


def settled(value: Value) -> Value:
    """A right answer with its numbers as arrays, in lists and dicts where it has parts. Whole numbers stay whole."""
    if isinstance(value, dict):
        return {key: settled(part) for key, part in value.items()}
    if isinstance(value, Set):
        return type(value)(map(settled, sorted(value, key=sort_key)))
    if isinstance(value, list) and not any(
        all(isinstance(part, kind) and not isinstance(part, LargeInt) for part in value)
        for kind in (int, float)
    ):
        return type(value)(map(settled, value))
    if value is None or isinstance(value, str | bytes | LargeInt | Opaque | Spelled | Table):
        return value
    array = np.asarray(value)
    if array.dtype.kind not in _WIDEST:
        return settled(listed(array))
    return array.astype(_WIDEST[array.dtype.kind], copy=False)


def leaves(value: Value) -> Iterator[Value]:
    if isinstance(value, list | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from leaves(part)
    else:
        yield value


def sequence(value: Value) -> Value:
    """The items of a list, a tuple, a set, an array or a Series, as a list; None for anything else."""
    if isinstance(value, np.ndarray | Table) and value.shape:
        array = np.asarray(value)
        return list(array) if array.dtype.kind in _WIDEST else listed(array)
    return value if isinstance(value, list) else None


def conform(got: Value, expected: Value) -> Value:
    """`got` with the parts and shapes of `expected`, which is `settled`."""
    if isinstance(expected, np.ndarray):
        if expected.shape == (0,) and isinstance(got, list) and got:
            raise Misfit(Note("shape", variant="empty"))
        array = as_array(got)
        if expected.dtype.kind == "i" and largest(array) >= _EXACT_FLOATS:
            with suppress(ValueError):  # it is ragged
                array = whole if (whole := np.asarray(got)).dtype.kind == "i" else array
        return _shaped(array, expected.shape)
    if isinstance(expected, LargeInt):
        if type(got) is int:
            return LargeInt(got)
        return got if isinstance(got, LargeInt) else _shaped(as_array(got), ())
    if got is None and expected is not None:
        raise Unusable(Note("no_return"))
    if isinstance(expected, Table):
        return aligned(got, expected)
    if isinstance(expected, dict):
        got = _by_key(got, expected)
        return {key: conform(got[key], part) for key, part in expected.items()}
    if isinstance(expected, list):
        has_length = isinstance(got, list) or getattr(got, "shape", ())[:1] == (len(expected),)
        items = sequence(got) if has_length else None
        if items is None or len(items) != len(expected):
            raise Misfit(
                Note("shape", {"count": len(expected)}, "set" if isinstance(expected, Set) else "parts")
            )
        items = sorted(items, key=sort_key) if isinstance(expected, Set) else items
        return type(expected)(conform(*pair) for pair in zip(items, expected, strict=True))
    return listed(got.reshape(())) if isinstance(got, np.ndarray) and got.size == 1 else got


def _by_key(got: Value, expected: dict[Value, Value]) -> dict[Value, Value]:
    if isinstance(got, Table) and got.is_series and got.shape == (len(expected),):
        with suppress(TypeError):  # a label that cannot be a key
            got = dict(zip(got.labels(), got.columns[0].cells().tolist(), strict=True))
    if isinstance(got, dict) and len(got) == len(expected):
        # Packs of format 1 hold a tuple key as the text of a list.
        found = {repr(k) if isinstance(k, list) and k not in expected else k: v for k, v in got.items()}
        nearest = {float(key): key for key in expected if isinstance(key, float)}
        found = {_nearest_key(key, nearest): part for key, part in found.items()}
        if found.keys() == expected.keys():
            return found
    raise Misfit(Note("shape", {"keys": label(list(expected), 500)[1:].removesuffix("]")}, "keys"))


def _nearest_key(key: Value, nearest: dict[float, Value]) -> Value:
    """A `LargeInt` equals its float, but a dict does not find one by the other."""
    wanted = nearest.get(float(key), key) if isinstance(key, float) else key
    return wanted if wanted == key else key


def _shaped(array: Array, shape: tuple[int, ...]) -> Array:
    if array.shape == shape:
        return array
    long_sides = [side for side in shape if side != 1]
    if len(long_sides) <= 1 and [side for side in array.shape if side != 1] == long_sides:
        return array.reshape(shape)
    variant = "transposed" if array.shape == shape[::-1] else "wrong" if shape else "not_scalar"
    raise Misfit(Note("shape", {"got": str(array.shape), "expected": str(shape)}, variant))


def is_tiny(part: Value) -> bool:
    """So small that it may be 0, computed in floating point."""
    is_float = isinstance(part, np.ndarray) and part.dtype.kind == "f"
    return is_float and 0 < float(np.abs(part).max(initial=0)) < _ROUNDING_NOISE


def largest(numbers: Array) -> float:
    """The size of the largest finite entry."""
    sizes = np.abs(numbers)
    size = float(sizes.flat[sizes.argmax()]) if sizes.size else 0.0  # several times as fast as `max`
    return size if math.isfinite(size) else float(sizes[np.isfinite(sizes)].max(initial=0))


def allowance(expected: Array, tolerance: float, floor: float | None = None) -> float:
    """The error that passes in each entry: relative to the size of the whole answer, unless that is 0.

    A `floor` says that a tiny answer is not 0, and is the least that is allowed for it.
    """
    if expected.dtype.kind != "f":
        return 1e-6  # a count of a million is not right when it is off by one
    scale = largest(expected)
    is_zero = scale < _ROUNDING_NOISE if floor is None else not scale
    return max(_ZERO, tolerance) if is_zero else max(tolerance * scale, floor or 0)


@np.errstate(all="ignore")
def agreeing(got: Array, expected: Array, tolerance: float, floor: float | None = None) -> Array:
    """Entry by entry, for arrays of one shape."""
    if expected.dtype.kind == "i" == got.dtype.kind:
        return np.asarray(got == expected)
    allowed = allowance(expected, tolerance, floor)
    return np.asarray((np.abs(got - expected) <= allowed) | (got == expected))


def difference(got: Value, expected: Value, agree: Agreeing) -> Note | None:
    """Where a `got` that conforms first differs. It names the place, and never the right value."""
    if isinstance(expected, np.ndarray):
        return None if np.count_nonzero(right := agree(got, expected)) == right.size else Note("wrong")
    if isinstance(expected, LargeInt) and isinstance(got, np.ndarray) and math.isfinite(expected):
        return difference(got, np.asarray(expected), agree)  # a float can be no nearer
    if isinstance(expected, Table):
        return cell_difference(got, expected, agree)
    if isinstance(expected, list | dict):
        for key in expected if isinstance(expected, dict) else range(len(expected)):
            if inner := difference(got[key], expected[key], agree):
                if isinstance(expected, Set):
                    members = set(map(sort_key, expected))
                    stray = next((item for item in got if sort_key(item) not in members), None)
                    return inner if stray is None else Note("wrong", {"member": label(stray)}, "member")
                if inner.code == "table":
                    return inner
                if isinstance(expected, dict):
                    return Note("wrong", {"key": label(key)}, "key")
                return Note("wrong", {"part": key + 1}, "part")
        return None
    return None if type(got) is type(expected) and got == expected else Note("wrong")


def within(tolerance: float, floor: float | None = None) -> Agreeing:
    return partial(agreeing, tolerance=tolerance, floor=floor)


def close(got: Value, expected: Value, tolerance: float) -> bool:
    """For a `got` that conforms."""
    return difference(got, expected, within(tolerance)) is None


def same(got: Value, expected: Value, tolerance: float) -> bool:
    try:
        return close(conform(got, expected), expected, tolerance)
    except Misfit:
        return False


def is_finite(value: Value) -> bool:
    numbers = (np.asarray(leaf) for leaf in leaves(value) if isinstance(leaf, np.ndarray | float))
    return all(np.isfinite(leaf).all() for leaf in numbers if leaf.dtype.kind in "fc")


def unsound(right: Value) -> str:
    """What in a reference's value no answer could equal; empty if there is nothing."""
    for leaf in leaves(settled(right)):
        if right is None or isinstance(leaf, Opaque):
            return repr(leaf)
        if isinstance(leaf, np.ndarray) and np.isnan(leaf).any():
            return "NaN"
        if isinstance(leaf, Table):
            pools = (
                column.values for column in (*leaf.columns, *leaf.index) if column.values.dtype == object
            )
            if stray := next(
                (x for pool in pools for x in leaves(list(pool)) if isinstance(x, Opaque)), None
            ):
                return repr(stray)
    return ""
