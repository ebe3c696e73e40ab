"""A child may send anything as a table. It is refused, or else it can be judged and shown."""

from contextlib import suppress

import msgspec
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.msgpack import Ext

from grader.compare.literals import literal
from grader.compare.values import is_finite, same, settled
from grader.records.values import encode, objects
from grader.sandbox import limits, wire
from grader.sandbox.child.flattening import Flattener
from grader.sandbox.parent.replies import Broken, Replies
from grader.sandbox.protocol import Outcome

ARRAY, TUPLE, OBJECTS, TABLE = 1, 6, 9, 10
TIMESTAMP = msgspec.Raw(b"\xd6\xff\0\0\0\0")  # MessagePack has it, but it is no value of ours
ROWS = [None, "range", np.arange(2), None]
FRAME = pd.DataFrame(
    {"a": [1.5, None], "b": ["x", None], "c": pd.to_datetime(["2020-01-01", None]), "d": [[1], ("y",)]},
    index=pd.Index(["p", "q"], name="g"),
)


def extension(code, fields):
    return Ext(code, encode(fields))


def table(*columns, index=(ROWS,), is_series=False):
    return extension(TABLE, [columns, index, is_series])


def nested(depth):
    value = 1
    for _ in range(depth):
        value = extension(TUPLE, [value])
    return value


def read(value):
    return Replies().read(encode(wire.Done(Outcome(value), b""))).outcome.value


def test_a_table_that_is_written_rightly_is_read():
    assert read(table(["a", "str", objects(["x"]), np.array([0, -1])])).shape == (2, 1)


@pytest.mark.parametrize(
    ("forge", "kind"),
    [
        (lambda: table(["a", "", np.zeros(3), None]), "crash"),
        (lambda: table(["a", "", np.zeros((2, 2)), None]), "crash"),
        (lambda: table(["a", "", [1, 2], None]), "crash"),
        (lambda: table(["a", "", np.zeros(1), np.array([0, 1])]), "crash"),
        (lambda: table(["a", "", np.zeros(1), np.array([0, -2])]), "crash"),
        (lambda: table(["a", "", np.zeros(1), np.zeros(2)]), "crash"),
        (lambda: table([TIMESTAMP, "", np.zeros(2), None]), "crash"),
        (lambda: table(["a", "", objects([TIMESTAMP] * 2), None]), "crash"),
        (lambda: table(["a", "x" * 9999, np.zeros(2), None]), "crash"),
        (lambda: table(index=()), "crash"),
        (lambda: table(ROWS, ROWS, is_series=True), "crash"),
        (lambda: extension(TABLE, "table"), "crash"),
        (lambda: extension(99, []), "crash"),
        (lambda: extension(ARRAY, ["|O", [1], bytes(8)]), "crash"),
        (lambda: extension(ARRAY, ["<U1", [1], b"\xff" * 4]), "crash"),
        (lambda: extension(OBJECTS, [[10**12], []]), "crash"),
        (lambda: nested(5000), "crash"),
        (lambda: extension(OBJECTS, [[10**12, 0], []]), "too_large"),
        (lambda: extension(TUPLE, msgspec.Raw(b"\xdd\0\x40\0\0" + b"\x90" * 0x400000)), "too_large"),
        (lambda: table(index=[[None, "", np.zeros(20 * limits.REPLY_ITEMS, bool), None]]), "too_large"),
    ],
)
def test_a_malformed_table_is_refused(forge, kind):
    with pytest.raises(Broken) as refusal:
        read(forge())
    assert refusal.value.failure.kind == kind


RIGHT = [Flattener().plain(value) for value in (FRAME, FRAME.b, FRAME.c.reset_index(drop=True), {(1, "a")})]
SENT = [encode(wire.Done(Outcome(value), b"")) for value in RIGHT]


@settings(max_examples=400)
@given(st.sampled_from(SENT), st.lists(st.tuples(st.integers(0, 999), st.integers(0, 255)), max_size=2))
def test_a_damaged_table_never_raises_in_the_parent(sent, changes):
    damaged = bytearray(sent)
    for place, byte in changes:
        damaged[place % len(damaged)] = byte
    with suppress(Broken):
        got = Replies().read(bytes(damaged)).outcome.value
        verdicts = [same(got, settled(right), 1e-5) for right in (*RIGHT, [1.0, 2.0], ["x"], {"p": "x"}, got)]
        assert len(literal(got)) < 1600
        assert is_finite(got) in (True, False)
        assert changes or verdicts[SENT.index(sent)]
