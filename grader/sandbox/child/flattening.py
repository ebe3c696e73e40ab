"""Turns whatever student code returns into a plain value. Runs in the child, within its time."""

import numbers
import sys
from collections import deque
from collections.abc import ItemsView, Iterator, KeysView, Mapping, Set, ValuesView
from typing import Any

import numpy as np

from grader.records.values import Array, Opaque, Value
from grader.sandbox import limits

_SEQUENCES = (list, tuple, range, deque, KeysView, ValuesView, ItemsView, Iterator)


class TooLarge(Exception):
    pass


def _is_a(value: object, module: str, *names: str) -> bool:
    """Without importing: nothing is an instance of a class whose module was never loaded."""
    loaded = sys.modules.get(module)
    return loaded is not None and isinstance(value, tuple(getattr(loaded, name, ()) for name in names))


def _integer(value: int) -> int | float:
    if -(1 << 63) <= value < 1 << 63:
        return value
    return _real(value)


def _real(value: Any) -> float:
    try:
        return float(value)
    except OverflowError:
        return float("inf") if value > 0 else float("-inf")


def text(value: str) -> str:
    """An exact `str` with no lone surrogate."""
    return str.encode(value, errors="replace").decode()


class Flattener:
    """One for each request, whose replies share the limits."""

    def __init__(self) -> None:
        # Less than the parent accepts, to leave room for the messages around the values.
        self._items = limits.REPLY_ITEMS - 1000
        self._bytes = limits.REPLY_BYTES // 2

    def plain(self, value: object) -> Value:
        before = self._items, self._bytes
        try:
            return self._plain(value, 0)
        except TooLarge:
            self._items, self._bytes = before
            raise

    def _spend(self, items: int = 0, size: int = 0) -> None:
        self._items -= items
        self._bytes -= size
        if self._items < 0 or self._bytes < 0:
            raise TooLarge("the result is too large")

    def _plain(self, value: Any, depth: int) -> Value:
        self._spend(items=1)
        if value is None or type(value) in (bool, float):
            return value
        if depth >= limits.NESTING:
            raise TooLarge("the result is nested too deeply")
        if isinstance(value, int):
            return _integer(int.__int__(value))
        if isinstance(value, float):
            return float.__float__(value)
        if isinstance(value, str):
            result = text(value)
            self._spend(size=len(result.encode()))
            return result
        if isinstance(value, np.ndarray | np.generic | complex):
            return self._array(value, depth)
        if isinstance(value, Mapping):
            return {self._key(key, depth + 1): self._plain(item, depth + 1) for key, item in value.items()}
        if isinstance(value, _SEQUENCES):
            return [self._plain(item, depth + 1) for item in value]
        if isinstance(value, Set):
            items = [self._plain(item, depth + 1) for item in value]
            return sorted(
                items, key=lambda item: (0, item) if isinstance(item, int | float) else (1, repr(item))
            )
        if isinstance(value, Opaque):
            return Opaque(text(value.type_name)[:100])
        return self._foreign(value, depth)

    def _key(self, key: object, depth: int) -> Value:
        flat = self._plain(key, depth)
        return flat if flat is None or isinstance(flat, int | float | str) else self._plain(repr(flat), depth)

    def _array(self, value: Any, depth: int) -> Value:
        if _is_a(value, "numpy.ma", "MaskedArray") and value.mask.any():
            value = np.where(value.mask, np.nan, value.data)
        array = np.asarray(value)
        if array.dtype.kind not in "biufc":
            self._spend(size=array.size)
            items = self._plain(array.tolist(), depth + 1)
            return _as_numbers(items) if array.dtype.kind == "O" else items
        self._spend(size=max(array.size, *array.shape, 1) * (16 if array.dtype.kind == "c" else 8))
        if array.dtype == np.uint64 and array.size and array.max() >= 1 << 63:
            array = array.astype(float)
        if isinstance(value, np.generic) and array.dtype.kind != "c":
            return float(array) if array.dtype.kind == "f" else array.item()
        return array.copy()  # a later item of the same result may still change it

    def _foreign(self, value: Any, depth: int) -> Value:
        if _is_a(value, "sympy", "Basic", "MatrixBase", "NDimArray"):
            return self._symbolic(value, depth)
        if isinstance(value, numbers.Real) or _is_a(value, "decimal", "Decimal"):
            return _real(value)
        if _is_a(value, "pandas", "Series", "DataFrame", "Index", "Categorical") or _is_a(
            value, "pandas.api.extensions", "ExtensionArray"
        ):
            return self._array(value.to_numpy(), depth)
        if _is_a(value, "scipy.sparse", "spmatrix", "sparray"):
            self._spend(size=int(np.prod(value.shape, dtype=float)))
            return self._array(value.toarray(), depth)
        if _is_a(value, "array", "array"):
            return self._array(value, depth)
        return Opaque(text(type(value).__name__)[:100])

    def _symbolic(self, value: Any, depth: int) -> Value:
        if _is_a(value, "sympy", "Equality"):
            return self._plain(f"{value.lhs} = {value.rhs}", depth)
        if _is_a(value, "sympy.logic.boolalg", "BooleanAtom"):
            return bool(value)
        if _is_a(value, "sympy", "Tuple", "FiniteSet"):
            return self._plain(value.args, depth)
        if not value.free_symbols:
            if _is_a(value, "sympy", "MatrixBase", "NDimArray"):
                return _as_numbers(self._plain(value.tolist(), depth))
            if _is_a(value, "sympy", "MatrixExpr"):
                return self._symbolic(value.as_explicit(), depth)
            if value.is_Integer:
                return _integer(int(value))
            if value.is_number:
                number = complex(value)
                return self._array(number, depth) if number.imag else number.real
        return self._plain(str(value), depth)


def _as_numbers(items: Value) -> Value:
    """An array, if the nested lists make one."""
    if not isinstance(items, list):
        return items
    try:
        array: Array = np.array(items, dtype=object)
        if all(isinstance(item, int | float | complex | np.ndarray) for item in array.flat):
            return np.array(items)
    except ValueError:
        pass
    return items


def writable(value: Value) -> Value:
    """A deep copy of a plain value."""
    if isinstance(value, np.ndarray):
        return value.copy()
    if isinstance(value, list):
        return [writable(item) for item in value]
    if isinstance(value, dict):
        return {key: writable(item) for key, item in value.items()}
    return value


def is_unchanged(now: Any, before: Value) -> bool:
    if now is before:
        return True
    if type(now) is not type(before):
        return False
    if isinstance(before, np.ndarray):
        return bool((now.shape, now.dtype, now.tobytes()) == (before.shape, before.dtype, before.tobytes()))
    if isinstance(before, list):
        return len(now) == len(before) and all(map(is_unchanged, now, before))
    if isinstance(before, dict):
        return now.keys() == before.keys() and all(is_unchanged(now[key], before[key]) for key in before)
    return bool(now == before)
