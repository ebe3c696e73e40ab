"""The messages between parent and child. Each is four bytes of length, then `grader.records.values.encode` of it."""

from msgspec import Raw, Struct

from grader.records.program import Program
from grader.records.values import Value, encode
from grader.sandbox.protocol import Outcome

HEADER = 4


class Message(Struct, frozen=True, tag=True, array_like=True):
    pass


class Hello(Message, frozen=True):
    """Sent before any student code has run, so it alone can be believed."""

    missing_protections: tuple[str, ...]


class Load(Message, frozen=True):
    """Take the program and lay out the files. One `Done` answers it."""

    program: Program
    files: dict[str, bytes]
    stand_ins: tuple[str, ...]
    constants: dict[str, Value] = {}  # those of them that are values, and not functions


class RunStatements(Message, frozen=True):
    """Statements, each by index and with its seconds; one with none is skipped.

    A `Done` answers each, up to the first that runs out of time or memory.
    """

    steps: list[tuple[int, float]]


class Ask(Message, frozen=True):
    """Rounds of encoded probes, each with its seconds. A `Done` answers each probe.

    A round ends at a probe that runs out of time, and the request after a round that runs out of memory.
    """

    rounds: list[tuple[list[Raw], float]]


class Done(Message, frozen=True):
    outcome: Outcome
    printed: bytes


class Call(Message, frozen=True):
    """The child calls a stand-in. A `StandInResult` comes back."""

    name: str
    args: list[Value]
    kwargs: dict[str, Value]


class Importing(Message, frozen=True):
    """The child begins to import an installed module or, with `took`, has finished."""

    took: float | None = None


class StandInResult(Message, frozen=True):
    value: Value = None
    known: bool = True


def frame(message: Message) -> bytes:
    body = encode(message)
    return len(body).to_bytes(HEADER) + body
