"""Decodes what a child sends, which may be anything at all."""

import math
from collections.abc import Iterable
from typing import Any

import msgspec
import numpy as np

from grader.records.values import (
    NESTING_CODES,
    FrozenSet,
    LargeInt,
    Opaque,
    Set,
    Spelled,
    Table,
    Tensor,
    Tuple,
    Value,
    decode,
)
from grader.sandbox import limits, wire
from grader.sandbox.protocol import Failure

Reply = wire.Done | wire.Call | wire.Importing
_Reply: Any = Reply
_SCALARS = frozenset({type(None), bool, int, float, complex, str, bytes, LargeInt, Opaque, Spelled})
_DECODE_UNSEEN = 1 << 18  # a shorter message cannot swell to much

# MessagePack, by first byte: how many bytes always follow, and how many of them give a further length.
_LAYOUT = (
    {0xA0 + n: (n, 0) for n in range(32)}  # short text
    | {first + n: (1 << n, 1 << n) for first in (0xC4, 0xD9) for n in range(3)}  # bytes, text
    | {0xC7 + n: (1 + (1 << n), 1 << n) for n in range(3)}  # extensions
    | {0xD4 + n: (1 + (1 << n), 0) for n in range(5)}  # short extensions
    | {first + n: (1 << n, 0) for first in (0xCC, 0xD0) for n in range(4)}  # integers
    | {0xCA: (4, 0), 0xCB: (8, 0), 0xDC: (2, 0), 0xDD: (4, 0), 0xDE: (2, 0), 0xDF: (4, 0)}  # floats, headers
)
_EXTENSIONS = frozenset({*range(0xC7, 0xCA), *range(0xD4, 0xD9)})


class Broken(Exception):
    """The child cannot go on."""

    def __init__(self, failure: Failure) -> None:
        self.failure = failure


def malformed() -> Broken:
    return Broken(Failure("crash", message="the reply broke the protocol"))


def _too_large() -> Broken:
    return Broken(Failure("too_large", message="the result is too large"))


def holds_more_items(data: bytes, most: int) -> bool:
    """Counts without building anything: one byte of MessagePack can become sixty of Python."""
    position, count, ends = 0, 0, [len(data)]  # of the message, and of each extension that has been entered
    while ends and count <= most:
        if position >= ends[-1]:
            position = ends.pop()
            continue
        first = data[position]
        fixed, width = _LAYOUT.get(first, (0, 0))
        start = position + 1 + width
        position += 1 + fixed + (int.from_bytes(data[position + 1 : start]) if width else 0)
        if first in _EXTENSIONS and start + 1 < position <= ends[-1] and data[start] in NESTING_CODES:
            if len(ends) > 2 * limits.NESTING:
                return True
            ends.append(position)
            position = start + 1
        else:
            count += 1
    return count > most


class Replies:
    """The replies to one round of probes, which share the limits. A call of a stand-in is not kept, so is free."""

    def __init__(self) -> None:
        self._bytes = limits.REPLY_BYTES
        self._items = limits.REPLY_ITEMS

    def expect(self, size: int) -> None:
        if size > self._bytes:
            raise _too_large()

    def read(self, data: bytes) -> Reply:
        if len(data) > _DECODE_UNSEEN and holds_more_items(data, self._items):
            raise _too_large()
        try:
            reply: Reply = decode(data, _Reply)
        except (msgspec.DecodeError, RecursionError, ValueError, TypeError, OverflowError) as error:
            raise malformed() from error
        if isinstance(reply, wire.Call):
            _count([reply.args, reply.kwargs], 0)
        if not isinstance(reply, wire.Done):
            return reply
        self._bytes -= len(data)
        self._items -= _count(reply.outcome.value, 0) + len(reply.outcome.changed)
        if self._items < 0:
            raise _too_large()
        if reply.outcome.failure and not (reply.outcome.value is None and _is_modest(reply.outcome.failure)):
            raise malformed()
        return reply


def _count(value: Value, depth: int) -> int:
    """How many items `value` holds, if it is plain."""
    kind = type(value)
    if kind in _SCALARS:
        return 1
    if kind is np.ndarray or kind is Tensor:
        # An empty array may still claim a billion rows.
        if not value.size and math.prod(filter(None, value.shape)) > limits.REPLY_ITEMS:
            raise _too_large()
        if value.dtype.kind != "O":
            # Numbers are compared in eight bytes each, and texts and dates one at a time.
            is_numeric = value.dtype.kind in "biufc"
            return 1 + int(value.size) // (limits.NUMBERS_PER_ITEM if is_numeric else 1)
    if depth > limits.NESTING + 1:
        raise malformed()
    return 1 + sum(_count(part, depth + 1) for part in _parts(value))


def _parts(value: Value) -> Iterable[Value]:
    kind = type(value)
    if kind in (np.ndarray, Tensor):
        return list(value.flat)
    if kind is Table:
        columns = (*value.columns, *value.index)
        return [*value.header, *(part for c in columns for part in (c.name, c.values, c.codes))]
    if kind not in (list, Tuple, Set, FrozenSet, dict):
        raise malformed()
    return [*value, *value.values()] if kind is dict else value


def _is_modest(failure: Failure) -> bool:
    texts = [failure.type, failure.message, failure.name]
    texts += [text for frame in failure.frames for text in (frame.function, frame.source, frame.file)]
    return len(failure.frames) <= limits.FRAMES and max(map(len, texts)) <= limits.MESSAGE
