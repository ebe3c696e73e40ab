"""Turns whatever student code returns into a plain value. Runs in the child, within its time."""

import datetime
import numbers
import sys
from collections import deque
from collections.abc import ItemsView, Iterator, KeysView, Mapping, ValuesView
from collections.abc import Set as AbstractSet
from typing import Any

import numpy as np

from grader.records.values import (
    Array,
    Column,
    FrozenSet,
    LargeInt,
    Opaque,
    Set,
    Spelled,
    Table,
    Tensor,
    Tuple,
    Value,
    has_plain_dtype,
    objects,
    spelled_time,
)
from grader.sandbox import limits

_SEQUENCES = (list, range, deque, KeysView, ValuesView, ItemsView, Iterator)
_LAYOUT_ITEMS = 8  # that the parent may count around a column, or an array of objects


class TooLarge(Exception):
    pass


def _is_a(value: object, module: str, *names: str) -> bool:
    """Without importing: nothing is an instance of a class whose module was never loaded."""
    loaded = sys.modules.get(module)
    return loaded is not None and isinstance(value, tuple(getattr(loaded, name, ()) for name in names))


def _real(value: Any) -> float:
    try:
        return float(value)
    except OverflowError:
        return float("inf") if value > 0 else float("-inf")


def text(value: str) -> str:
    """An exact `str` with no lone surrogate."""
    return str.encode(value, errors="replace").decode()


class Flattener:
    """One for each round of probes, whose replies share the limits."""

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
        if isinstance(value, np.ndarray):
            return self._array(value, depth)
        if isinstance(value, int):
            return self._integer(int.__int__(value))
        if isinstance(value, float):
            return float.__float__(value)
        if isinstance(value, str):
            result = text(value)
            self._spend(size=len(result.encode()))
            return result
        if isinstance(value, bytes):
            self._spend(size=len(value))
            return bytes(value)
        if isinstance(value, complex):
            self._spend(size=32)
            return complex(value.real, value.imag)
        if isinstance(value, np.datetime64 | np.timedelta64):
            return spelled_time(value)
        if isinstance(value, np.generic):
            return self._array(value, depth)
        if isinstance(value, Mapping):
            return {self._key(key, depth + 1): self._plain(item, depth + 1) for key, item in value.items()}
        if isinstance(value, tuple):
            return Tuple(self._plain(item, depth + 1) for item in value)
        if isinstance(value, _SEQUENCES):
            return [self._plain(item, depth + 1) for item in value]
        if isinstance(value, AbstractSet):
            items = [self._key(item, depth + 1) for item in value]
            items.sort(key=lambda item: (0, item) if isinstance(item, int | float) else (1, repr(item)))
            return FrozenSet(items) if isinstance(value, frozenset) else Set(items)
        if isinstance(value, Opaque):
            return Opaque(text(value.type_name)[:100])
        return self._foreign(value, depth)

    def _integer(self, value: int) -> int | LargeInt:
        if -(1 << 63) <= value < 1 << 63:
            return value
        self._spend(size=value.bit_length() // 4 + 16)
        return LargeInt(value)

    def _key(self, key: object, depth: int) -> Value:
        flat = self._plain(key, depth)
        try:
            hash(flat)
        except TypeError:
            return self._plain(repr(flat), depth)
        return flat

    def _array(self, value: Any, depth: int) -> Value:
        if type(value) is not np.ndarray and _is_a(value, "numpy.ma", "MaskedArray") and value.mask.any():
            value = np.where(value.mask, np.nan, value.data)
        array = np.asarray(value)
        if array.dtype.kind in "fc" and not has_plain_dtype(array):
            array = array.astype(float if array.dtype.kind == "f" else complex)
        if isinstance(value, np.generic):
            return self._plain(array.item(), depth)
        if array.dtype.kind == "u" and array.size and int(array.max()) >= 1 << 63:
            array = array.astype(object)
        if has_plain_dtype(array):
            # The parent may widen each number to eight bytes.
            items = array.size // (limits.NUMBERS_PER_ITEM if array.dtype.kind in "biufc" else 1)
            self._spend(items, size=max(array.size, *array.shape, 1) * max(array.itemsize, 8))
            if array.dtype.kind == "U":
                return np.array([text(item) for item in array.flat], array.dtype).reshape(array.shape)
            return array.copy()  # a later item of the same result may still change it
        entries = self._objects(array, depth)
        numbers = _as_numbers(entries.tolist())
        return numbers if isinstance(numbers, np.ndarray) and numbers.size else entries

    def _objects(self, array: Array, depth: int) -> Array:
        self._spend(items=_LAYOUT_ITEMS + array.ndim, size=max(array.size, *array.shape, 1))
        return objects([self._plain(item, depth + 1) for item in array.ravel().tolist()]).reshape(array.shape)

    def _foreign(self, value: Any, depth: int) -> Value:
        if _is_a(value, "sympy", "Basic", "MatrixBase", "NDimArray"):
            return self._symbolic(value, depth)
        if isinstance(value, numbers.Real) or _is_a(value, "decimal", "Decimal"):
            return _real(value)
        if _is_a(value, "pandas.api.typing", "NAType", "NaTType"):
            return None
        if spelled := _spelled(value):
            self._spend(size=64)
            return spelled
        if _is_a(value, "pandas", "Series", "DataFrame"):
            return self._table(value, depth)
        if _is_a(value, "torch", "Tensor"):
            return self._tensor(value, depth)
        if _is_a(value, "scipy.sparse", "spmatrix", "sparray"):
            self._spend(size=int(np.prod(value.shape, dtype=float)))
            return self._array(value.toarray(), depth)
        if _is_a(value, "array", "array") or any(
            hasattr(type(value), name) for name in ("__array__", "__array_interface__")
        ):
            return self._array(value, depth)
        return Opaque(text(type(value).__name__)[:100])

    def _tensor(self, value: Any, depth: int) -> Tensor:
        self._spend(size=value.numel())
        dense = value.detach().to_dense()
        dense = dense.float() if str(dense.dtype) == "torch.bfloat16" else dense  # which numpy lacks
        tensor: Tensor = self._array(dense.numpy(force=True), depth).view(Tensor)
        tensor.requires_grad = bool(value.requires_grad and value.is_leaf)
        return tensor

    def _table(self, value: Any, depth: int) -> Table:
        self._spend(items=_LAYOUT_ITEMS)
        is_series = _is_a(value, "pandas", "Series")
        columns = [(value.name, value)] if is_series else value.items()
        levels = [value.index.get_level_values(level) for level in range(value.index.nlevels)]
        return Table(
            [self._column(name, cells, depth + 1) for name, cells in columns],
            [self._column(level.name, level, depth + 1) for level in levels],
            is_series,
            [] if is_series else [self._key(name, depth + 1) for name in value.columns.names],
        )

    def _column(self, name: object, cells: Any, depth: int) -> Column:
        """`cells` is a Series or an Index."""
        self._spend(items=_LAYOUT_ITEMS)
        pandas, codes = sys.modules["pandas"], None
        dtype = "range" if isinstance(cells, pandas.RangeIndex) else text(str(cells.dtype))[:200]
        if dtype == "category":
            dtype = "ordered category" if cells.array.ordered else dtype
            codes, cells = cells.array.codes, cells.array.categories
        elif isinstance(cells.dtype, pandas.DatetimeTZDtype):
            cells = cells.array.tz_convert(None)
        elif not isinstance(cells.dtype, np.dtype) or pandas.api.types.infer_dtype(cells) == "string":
            codes, cells = pandas.factorize(cells)
        array = np.asarray(cells)
        values = self._array(array, depth) if has_plain_dtype(array) else self._objects(array, depth)
        return Column(
            self._key(name, depth), dtype, values, codes if codes is None else self._array(codes, depth)
        )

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
                return self._integer(int(value))
            if value.is_number:
                number = complex(value)
                return number if number.imag else number.real
        return self._plain(str(value), depth)


def _zone(moment: datetime.datetime) -> str:
    return text(getattr(moment.tzinfo, "key", None) or moment.tzname() or "")[:100]


def _spelled(value: Any) -> Spelled | None:
    if _is_a(value, "pandas", "Timestamp"):
        return spelled_time(value.to_datetime64(), "Timestamp", _zone(value))
    if isinstance(value, datetime.datetime):
        naive = value.replace(tzinfo=None) - (value.utcoffset() or datetime.timedelta())
        return spelled_time(np.datetime64(naive), "datetime", _zone(value))
    if isinstance(value, datetime.date):
        return spelled_time(np.datetime64(value), "date")
    if _is_a(value, "pandas", "Timedelta"):
        return spelled_time(value.to_timedelta64(), "Timedelta")
    if isinstance(value, datetime.timedelta):
        return spelled_time(np.timedelta64(value), "timedelta")
    if isinstance(value, datetime.time):
        return Spelled("time", value.isoformat())
    if _is_a(value, "pandas", "Period"):
        return Spelled("Period", str(value), value.freqstr)
    if _is_a(value, "pandas", "Interval"):
        ends = [
            f"{end:.15g}" if isinstance(end, numbers.Real) else str(end) for end in (value.left, value.right)
        ]
        return Spelled("Interval", f"{'(['[value.closed_left]}{', '.join(ends)}{')]'[value.closed_right]}")
    return None


def _as_numbers(items: Value) -> Value:
    """An array, if the nested lists make one."""
    if not isinstance(items, list):
        return items
    try:
        array: Array = np.array(items, dtype=object)
        is_numeric = all(isinstance(item, int | float | complex | np.ndarray) for item in array.flat)
        if is_numeric and not any(isinstance(item, LargeInt) for item in array.flat):
            return np.array(items)
    except ValueError:
        pass
    return items
