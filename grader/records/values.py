"""Plain values, and their bytes in plans and on the way to and from student code.

A value is None, a bool, an int, a float, a str, a list or dict of values, a numeric array, or an `Opaque`.
"""

from typing import Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

Value = Any
Array = NDArray[Any]
T = TypeVar("T")

_ARRAY, _OPAQUE = 1, 2
_ARRAY_TYPES = {"b": np.dtype("?"), "i": np.dtype("<i8"), "f": np.dtype("<f8"), "c": np.dtype("<c16")}
_read_array = msgspec.msgpack.Decoder(tuple[str, tuple[int, ...], bytes]).decode


class Opaque:
    """An object that is not data. Only the name of its type crosses the boundary."""

    def __init__(self, type_name: str) -> None:
        self.type_name = type_name

    def __repr__(self) -> str:
        return f"<{self.type_name}>"


def _to_extension(value: object) -> object:
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, np.ndarray):
        kind = "i" if value.dtype.kind == "u" else value.dtype.kind
        if kind not in _ARRAY_TYPES:
            return value.tolist()
        data = value.astype(_ARRAY_TYPES[kind], copy=False).tobytes()
        return msgspec.msgpack.Ext(_ARRAY, msgspec.msgpack.encode((kind, value.shape, data)))
    if isinstance(value, Opaque):
        return msgspec.msgpack.Ext(_OPAQUE, value.type_name.encode(errors="replace"))
    raise TypeError(f"{type(value).__name__} is not a plain value")


def _from_extension(code: int, data: memoryview) -> object:
    if code == _OPAQUE:
        return Opaque(bytes(data[:100]).decode(errors="replace"))
    kind, shape, raw = _read_array(data)
    if code != _ARRAY or kind not in _ARRAY_TYPES or min(shape, default=0) < 0:
        raise msgspec.DecodeError("not an array")
    try:
        return np.frombuffer(raw, _ARRAY_TYPES[kind]).reshape(shape)
    except (ValueError, OverflowError) as error:
        raise msgspec.DecodeError("an array's shape does not match its data") from error


encode = msgspec.msgpack.Encoder(enc_hook=_to_extension).encode


def decode(data: bytes | msgspec.Raw, expected: type[T]) -> T:
    """Arrays come back read-only. Bytes that are not an `expected` raise `msgspec.DecodeError`."""
    return msgspec.msgpack.decode(data, type=expected, ext_hook=_from_extension)
