"""Decodes what a child sends, which may be anything at all."""

import math
from typing import Any

import msgspec
import numpy as np

from grader.records.values import Opaque, Value, decode
from grader.sandbox import limits, wire
from grader.sandbox.protocol import Failure

Reply = wire.Done | wire.Call | wire.Importing
_Reply: Any = Reply
_SCALARS = frozenset({type(None), bool, int, float, str, Opaque})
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
    position = 0
    for _ in range(most + 1):
        if position >= len(data):
            return False
        fixed, width = _LAYOUT.get(data[position], (0, 0))
        position += 1
        position += fixed + (int.from_bytes(data[position : position + width]) if width else 0)
    return True


class Replies:
    """The replies to one request, which share the limits. A call of a stand-in is not kept, so is free."""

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
    if kind is np.ndarray:
        # An empty array may still claim a billion rows.
        if not value.size and math.prod(filter(None, value.shape)) > limits.REPLY_ITEMS:
            raise _too_large()
        return 1
    if kind not in (list, dict) or depth > limits.NESTING:
        raise malformed()
    return 1 + sum(_count(item, depth + 1) for item in (value if kind is list else [*value, *value.values()]))


def _is_modest(failure: Failure) -> bool:
    texts = [failure.type, failure.message, failure.name]
    texts += [text for frame in failure.frames for text in (frame.function, frame.source, frame.file)]
    return len(failure.frames) <= limits.FRAMES and max(map(len, texts)) <= limits.MESSAGE
