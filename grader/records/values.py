"""Plain values, and their bytes in plans and on the way to and from student code.

A value is None, a bool, a number, a str, an array, a list or dict of values, or one of the classes here.
They remember what the value was, so that a child can make it again without the parent importing pandas or torch.
"""

import re
from functools import cache, lru_cache
from operator import is_
from typing import Annotated, Any, Literal, Self, TypeVar

import msgspec
import numpy as np
from msgspec import Meta, Struct, structs
from msgspec.msgpack import Decoder, Ext
from numpy.typing import NDArray

Value = Any
Array = NDArray[Any]
T = TypeVar("T")
RowOrder = Literal["auto", "fixed", "free"]


class Opaque:
    """An object that is not data. Only the name of its type crosses the boundary."""

    def __init__(self, type_name: str) -> None:
        self.type_name = type_name

    def __repr__(self) -> str:
        return f"<{self.type_name}>"


class LargeInt(float):
    """A whole number beyond 64 bits. It is the nearest float to all code that does not need its digits."""

    exact: int

    def __new__(cls, exact: int) -> Self:
        try:
            number = super().__new__(cls, exact)
        except OverflowError:
            number = super().__new__(cls, "inf" if exact > 0 else "-inf")
        number.exact = exact
        return number

    def __eq__(self, other: object) -> bool:
        return self.exact == other.exact if isinstance(other, LargeInt) else float(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(hex(self.exact))  # a child cannot make the hashes of texts collide

    def __reduce__(self) -> tuple[type, tuple[int]]:
        return LargeInt, (self.exact,)


class _Collection(list[Value]):
    """A list to all code that does not care what it was. It can be a key, so it must not be changed."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(str([hash(item) for item in self]))  # a child cannot make the hashes of texts collide


class Tuple(_Collection):
    pass


class Set(_Collection):
    """Its members are sorted."""


class FrozenSet(Set):
    pass


class Tensor(np.ndarray[Any, Any]):
    """An array that was PyTorch's."""

    requires_grad = False


class Spelled:
    """A date, a time, a duration, a period or an interval, as text that is equal where the values are."""

    def __init__(self, type_name: str, text: str, detail: str = "") -> None:
        self.type_name, self.text = type_name, text
        self.detail = detail  # a time zone, or a period's length

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Spelled) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __repr__(self) -> str:
        return self.text


def spelled_time(time: Any, type_name: str = "", zone: str = "") -> Spelled | None:
    """Of numpy's date or duration. With a `zone`, the date is in UTC."""
    if np.isnat(time):
        return None
    if isinstance(time, np.timedelta64):
        return Spelled(type_name or "timedelta64", f"{time.astype('m8[ns]').astype(int)}ns")
    return Spelled(type_name or "datetime64", np.datetime_as_string(time, "auto") + "Z" * bool(zone), zone)


def objects(items: list[Value]) -> Array:
    """One entry for each item, even if it is a list."""
    return np.fromiter(items, object, len(items))


def listed(array: Array) -> Value:
    """Like `tolist`, which would turn dates into numbers."""
    if array.dtype.kind in "mM":
        array = objects([spelled_time(time) for time in array.flat]).reshape(array.shape)
    return array.tolist()


def _is_vector(value: Value) -> bool:
    return type(value) is np.ndarray and value.ndim == 1


class Column(Struct, frozen=True, eq=False, array_like=True):
    """A table's column, or one level of its rows' labels."""

    name: Value
    dtype: str  # as pandas writes it; or "range", "category" or "ordered category"
    values: Value  # a vector: the cells or, with `codes`, each different cell once
    codes: Value = None  # for each cell, its place in `values`, or -1 where it is missing

    def __post_init__(self) -> None:
        codes = self.codes
        if not _is_vector(self.values) or len(self.dtype) > 200:
            raise ValueError("a column must be a vector")
        if codes is not None and not (
            _is_vector(codes)
            and codes.dtype.kind == "i"
            and np.all((codes >= -1) & (codes < len(self.values)))
        ):
            raise ValueError("a column's codes must point at its values")

    def __len__(self) -> int:
        return len(self.values if self.codes is None else self.codes)

    @property
    def zone(self) -> str:
        return self.dtype.partition(", ")[2].removesuffix("]") if self.values.dtype.kind == "M" else ""

    def taken(self, rows: Array | slice) -> "Column":
        if self.codes is None:
            return Column(self.name, self.dtype, self.values[rows])
        return Column(self.name, self.dtype, self.values, self.codes[rows])

    def cells(self) -> Array:
        """Numbers, with NaN where one is missing; or else plain values, with None."""
        values: Array = self.values
        if values.dtype.kind in "mM":
            type_name = "Timestamp" if values.dtype.kind == "M" else "Timedelta"
            values = objects([spelled_time(time, type_name, self.zone) for time in values])
        elif values.dtype.kind == "U":
            values = values.astype(object)
        if self.codes is None:
            return values
        if np.any(self.codes < 0):
            values = np.append(values, objects([None]) if values.dtype == object else np.nan)
        return np.asarray(values[self.codes])


class Table(Struct, frozen=True, eq=False, array_like=True):
    """A DataFrame, or a Series."""

    columns: list[Column]
    index: list[Column]  # the rows' labels, one column for each level
    is_series: bool = False
    header: list[Value] = []  # the name of each level of the columns' labels
    row_order: RowOrder = "auto"  # of a right answer: whether a student's rows must be in its order

    def __post_init__(self) -> None:
        if not self.index or len({len(column) for column in (*self.index, *self.columns)}) > 1:
            raise ValueError("a table needs labels, and columns of one length")
        if self.is_series and len(self.columns) != 1:
            raise ValueError("a Series has one column")

    @property
    def shape(self) -> tuple[int, ...]:
        return (len(self.index[0]),) if self.is_series else (len(self.index[0]), len(self.columns))

    def taken(self, rows: Array | slice) -> "Table":
        columns, index = ([column.taken(rows) for column in part] for part in (self.columns, self.index))
        return Table(columns, index, self.is_series, self.header, self.row_order)

    def labels(self) -> list[Value]:
        levels = [level.cells().tolist() for level in self.index]
        return list(map(Tuple, zip(*levels, strict=True)) if levels[1:] else levels[0])

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        """The cells without their labels, for a question that asks for an array."""
        cells = [column.cells() for column in self.columns]
        return np.asarray(np.stack(cells, axis=1) if cells else [], dtype).reshape(self.shape)


# The codes of MessagePack's extensions. Packs store them.
_ARRAY, _OPAQUE, _TENSOR, _SPELLED, _COMPLEX, _TUPLE, _SET, _FROZEN_SET, _OBJECTS, _TABLE = range(1, 11)
_LARGE_INT = 11
NESTING_CODES = range(_TUPLE, _TABLE + 1)  # these hold further values
_COLLECTIONS: dict[type, int] = {Tuple: _TUPLE, Set: _SET, FrozenSet: _FROZEN_SET}
_USUAL_DTYPES = {"b": "|b1", "i": "<i8", "f": "<f8", "c": "<c16"}
_DTYPE = re.compile(r"\|[biu]1|<([iuf][248]|c8|c16|U[1-9]\d{0,7}|[mM]8\[([YMWDhms]|[mun]s)\])")
_LEAVES = frozenset({type(None), bool, int, float, str, bytes, np.ndarray, msgspec.Raw})
_Shape = Annotated[tuple[Annotated[int, Meta(ge=0)], ...], Meta(max_length=32)]
_Short = Annotated[str, Meta(max_length=200)]


@lru_cache(maxsize=256)
def _stored_as(dtype: np.dtype[Any]) -> tuple[str, np.dtype[Any]] | None:
    """The name and the byte order of a plain dtype in storage."""
    dtype = dtype.newbyteorder("<")
    name = dtype.kind if _USUAL_DTYPES.get(dtype.kind) == dtype.str else dtype.str
    return (name, dtype) if _DTYPE.fullmatch(dtype.str) else None


@lru_cache(maxsize=256)
def _dtype_named(name: str) -> np.dtype[Any]:
    if not _DTYPE.fullmatch(spelled := _USUAL_DTYPES.get(name, name)):
        raise ValueError("not an array")
    return np.dtype(spelled)


def has_plain_dtype(array: Array) -> bool:
    return _stored_as(array.dtype) is not None


def _array_fields(array: Array) -> tuple[str, tuple[int, ...], bytes]:
    if not (stored := _stored_as(array.dtype)):
        raise TypeError(f"an array of {array.dtype} is not a plain value")
    return stored[0], array.shape, array.astype(stored[1], copy=False).tobytes()


def _array(name: str, shape: tuple[int, ...], data: bytes) -> Array:
    if "U" in name:
        data.decode("utf-32-le")  # numpy would take any number for a character
    return np.frombuffer(data, _dtype_named(name)).reshape(shape)


def _to_extension(value: object) -> object:
    if isinstance(value, _Key):
        return value.extension
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, Tensor):
        return Ext(_TENSOR, _encode((*_array_fields(value), value.requires_grad)))
    if isinstance(value, np.ndarray):
        if has_plain_dtype(value):
            return Ext(_ARRAY, _encode(_array_fields(value)))
        return Ext(_OBJECTS, encode((value.shape, value.ravel().tolist())))
    if isinstance(value, Spelled):
        return Ext(_SPELLED, _encode((value.type_name, value.text, value.detail)))
    if isinstance(value, LargeInt):
        return Ext(_LARGE_INT, _encode(hex(value.exact)))
    if isinstance(value, complex):
        return Ext(_COMPLEX, _encode((value.real, value.imag)))
    if isinstance(value, Opaque):
        return Ext(_OPAQUE, value.type_name.encode(errors="replace"))
    raise TypeError(f"{type(value).__name__} is not a plain value")


def _tensor(name: str, shape: tuple[int, ...], data: bytes, requires_grad: bool) -> Tensor:
    tensor = _array(name, shape, data).view(Tensor)
    tensor.requires_grad = requires_grad
    return tensor


def _from_extension(code: int, data: memoryview) -> object:
    if code == _OPAQUE:
        return Opaque(bytes(data[:100]).decode(errors="replace"))
    try:
        decoder, make = _READERS[code]
        return make(decoder.decode(data))
    except (KeyError, ValueError, OverflowError) as error:
        raise msgspec.DecodeError("not a plain value") from error


_READERS: dict[int, tuple[Decoder[Any], Any]] = {
    code: (Decoder(layout, ext_hook=_from_extension), make)
    for code, layout, make in (
        (_ARRAY, tuple[_Short, _Shape, bytes], lambda fields: _array(*fields)),
        (_TENSOR, tuple[_Short, _Shape, bytes, bool], lambda fields: _tensor(*fields)),
        (_SPELLED, tuple[_Short, _Short, _Short], lambda fields: Spelled(*fields)),
        (_LARGE_INT, str, lambda digits: LargeInt(int(digits, 16))),
        (_COMPLEX, tuple[float, float], lambda fields: complex(*fields)),
        (_OBJECTS, tuple[_Shape, list[Any]], lambda fields: objects(fields[1]).reshape(fields[0])),
        (_TABLE, Table, lambda table: table),
        *((code, list[Any], kind) for kind, code in _COLLECTIONS.items()),
    )
}
_encode = msgspec.msgpack.Encoder(enc_hook=_to_extension).encode


def _tagged(value: Any) -> Any:
    """With an extension for each collection and table, which msgspec would write as a bare list."""
    kind = type(value)
    if kind in _LEAVES:
        return value
    if isinstance(value, Struct):
        parts = structs.astuple(value)
    elif isinstance(value, dict):
        parts = (*value, *value.values())
    elif isinstance(value, (list, tuple)):
        parts = tuple(value)
    else:
        return value
    tagged = [part if type(part) in _LEAVES else _tagged(part) for part in parts]
    if kind in _COLLECTIONS or kind in (Table, Column):
        return tagged if kind is Column else Ext(_COLLECTIONS.get(kind, _TABLE), _encode(tagged))
    if all(map(is_, tagged, parts)):
        return value
    if isinstance(value, Struct):
        return structs.replace(value, **dict(zip(value.__struct_fields__, tagged, strict=True)))
    if isinstance(value, dict):
        keys = [_Key(key) if isinstance(key, Ext) else key for key in tagged[: len(value)]]
        return dict(zip(keys, tagged[len(value) :], strict=True))
    return tagged


class _Key:
    """An extension that can be hashed."""

    def __init__(self, extension: Ext) -> None:
        self.extension = extension


def encode(record: object) -> bytes:
    return _encode(_tagged(record))


def decode(data: bytes | memoryview | msgspec.Raw, expected: type[T]) -> T:
    """Arrays come back read-only. Bytes that are not an `expected` raise `msgspec.DecodeError`."""
    decoded: T = _decoder(expected).decode(data)  # type: ignore[arg-type]
    return decoded


@cache
def _decoder(expected: Any) -> Decoder[Any]:
    return Decoder(expected, ext_hook=_from_extension)
