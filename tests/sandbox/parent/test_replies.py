"""A child may send anything."""

from contextlib import suppress

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.records.values import Opaque, encode
from grader.sandbox import limits, wire
from grader.sandbox.parent.replies import Broken, Replies, holds_more_items
from grader.sandbox.protocol import Failure, Frame, Outcome

FIND_CHANNEL = """
import gc, socket, time
channel = next(each for each in gc.get_objects() if isinstance(each, socket.socket))
"""


def done(value=None, failure=None):
    return encode(wire.Done(Outcome(value, failure), b""))


def holding(raw):
    return done(msgspec.Raw(raw))


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        (b"", "crash"),
        (b"\x80\x04K\x01.", "crash"),  # a pickle
        (encode(wire.Hello(())), "crash"),
        (encode(wire.Call("not_a_stand_in", [], {})), "crash"),
        (holding(b"\xd4\x63\0"), "crash"),  # an extension that we do not have
        (done({(1, 2): 3}), "crash"),
        (holding(b"\xd6\xff\0\0\0\0"), "crash"),  # a timestamp
        (holding(b"\xa1\xff"), "crash"),
        (holding(b"\x91" * 99 + b"\x01"), "crash"),
        (holding(b"\x91" * 99_999 + b"\x01"), "crash"),
        (holding(b"\xdd\xff\xff\xff\xff"), "crash"),
        (done(1, Failure("exception")), "crash"),
        (done(None, Failure("exception", message="x" * 10_000)), "crash"),
        (done(None, Failure("exception", frames=(Frame(1, "f", ""),) * 99)), "crash"),
        (done(np.empty((10**9, 0))), "too_large"),
        (done([[]] * (limits.REPLY_ITEMS + 1)), "too_large"),
    ],
    ids=range(16),
)
def test_a_forged_reply_fails_its_question_only(load, ask, value, body, kind):
    session = load(FIND_CHANNEL, files={"forged": len(body).to_bytes(wire.HEADER) + body})
    assert ask(session, "channel.sendall(open('forged', 'rb').read())").failure.kind == kind
    assert value(session, "1") == 1


@pytest.mark.parametrize(
    ("probe", "kind"),
    [
        ("while True: channel.sendall(b'\\xff' * 9999)", "too_large"),
        ("channel.send(b'\\0\\1\\0\\0')\nwhile True: channel.send(b'x'); time.sleep(0.01)", "timeout"),
        ("import os; os.close(channel.fileno()); time.sleep(99)", "crash"),
    ],
)
def test_an_endless_or_absent_reply(load, ask, probe, kind):
    assert ask(load(FIND_CHANNEL), probe, seconds=0.05).failure.kind == kind


def test_a_child_that_stops_reading_cannot_block_the_parent(load, ask):
    session = load(FIND_CHANNEL, files={"forged": wire.frame(wire.Done(Outcome(), b""))})
    ask(session, "channel.sendall(open('forged', 'rb').read()); time.sleep(99)")
    assert ask(session, "1", seconds=0.05, large=np.zeros(10**6)).failure.kind == "timeout"


def test_the_replies_to_one_request_share_the_limits():
    replies, body = Replies(), done(np.zeros(limits.REPLY_BYTES // 8 // 10))
    for _ in range(9):
        replies.expect(len(body))
        replies.read(body)
    with pytest.raises(Broken):
        replies.expect(len(body))


leaves = st.none() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.text(max_size=300) | st.binary()
extensions = st.builds(msgspec.msgpack.Ext, st.integers(0, 3), st.binary())


@given(st.lists(leaves | extensions | st.sampled_from([[], {}, "x" * 70_000, np.zeros(40), np.zeros(9000)])))
def test_items_are_counted_exactly(items):
    assert holds_more_items(encode(items), len(items))
    assert not holds_more_items(encode(items), len(items) + 1)


SOUND = [
    done([np.eye(2), {"a": Opaque("f")}, 1.5]),
    done(None, Failure("exception", "E", "m", "n", (Frame(1, "f", "s", 2),))),
    encode(wire.Call("f", [np.ones(1)], {"k": 1})),
]


@settings(max_examples=300)
@given(st.sampled_from(SOUND), st.lists(st.tuples(st.integers(0, 99), st.binary(max_size=2)), max_size=3))
def test_a_damaged_reply_is_refused_or_is_sound(body, damage):
    for position, piece in damage:
        body = body[:position] + piece + body[position + 1 :]
    with suppress(Broken):
        again = encode(Replies().read(body))
        assert encode(Replies().read(again)) == again
