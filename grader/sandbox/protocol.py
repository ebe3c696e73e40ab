"""What the parent asks of student code, and what may come back."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, Concatenate, Literal, ParamSpec, Protocol

from msgspec import Raw, Struct

from grader.records.program import Program
from grader.records.values import Value, encode

P = ParamSpec("P")


class Probe(Struct, frozen=True, dict=True):
    """Python to run beside the submission's globals; the value of its last expression comes back.

    `theta` fetches a value, `fit(X, y)` calls a function, and several lines can drive a class. Names that the
    probe binds, `inputs` among them, are its own: the student's functions do not see them.
    """

    source: str
    inputs: dict[str, Value] = {}  # fresh, writable copies each time
    seed: int | None = 0  # of the global random generators, set before it runs; None leaves them alone
    statement: int | None = None  # in place of `source`: run this statement of the program

    @cached_property
    def encoded(self) -> Raw:
        """Once for a whole class."""
        return Raw(encode(self))


Round = tuple[Sequence[Probe], float]  # one question's probes, and the seconds that each may take


class Frame(Struct, frozen=True):
    """A line of the student's own code."""

    line: int
    function: str
    source: str
    cell: int | None = None
    file: str = ""  # a sibling module's name; empty for the submission itself


class Failure(Struct, frozen=True):
    """`crash` is the death of the child, or a reply that breaks the protocol."""

    kind: Literal["exception", "timeout", "memory", "crash", "too_large"]
    type: str = ""  # the exception's class, or the signal that ended the child
    message: str = ""
    name: str = ""  # what a NameError or an ImportError could not find
    frames: tuple[Frame, ...] = ()  # outermost first


class Outcome(Struct, frozen=True):
    value: Value = None
    failure: Failure | None = None
    changed: tuple[str, ...] = ()  # the inputs that were changed in place


def padded(outcomes: list[Outcome], count: int) -> list[Outcome]:
    """The probes that were not run get the failure that stopped them."""
    return outcomes + outcomes[-1:] * (count - len(outcomes))


# Answers for a function of the submission, given its positional and keyword arguments.
# It raises LookupError where it cannot, and the call then raises in the child.
StandIn = Callable[[Sequence[Value], Mapping[str, Value]], Value]


class Constant(Struct, frozen=True):
    """A `StandIn` for a variable: the name is bound to the value itself."""

    value: Value

    def __call__(self, _args: Sequence[Value], _keywords: Mapping[str, Value]) -> Value:
        return self.value


def constants_in(stand_ins: Mapping[str, StandIn]) -> dict[str, Value]:
    return {name: each.value for name, each in stand_ins.items() if isinstance(each, Constant)}


class Session(Protocol):
    """One loaded submission. After a hang or a crash it carries on in a new child."""

    @property
    def failures(self) -> Mapping[int, Failure]:
        """The statements that failed when the program was first loaded, by index."""

    @property
    def output(self) -> str:
        """A bounded excerpt of all that has been printed so far."""

    @property
    def confined(self) -> bool: ...

    def ask(self, probes: Sequence[Probe], seconds: float) -> list[Outcome]:
        """One outcome for each probe. Each has `seconds` of processor time.

        After a timeout or a crash the remaining probes are not run, and get the same failure.
        """

    def ask_each(self, rounds: Sequence[Round]) -> list[list[Outcome]]:
        """As `ask` for each round in turn."""

    def close(self) -> None: ...


class AskingInTurn(Protocol):
    """For a `Session` that gains nothing by knowing the next round."""

    def ask(self, probes: Sequence[Probe], seconds: float) -> list[Outcome]: ...

    def ask_each(self, rounds: Sequence[Round]) -> list[list[Outcome]]:
        return [self.ask(*each) for each in rounds]


class Runner(Protocol):
    def session(
        self,
        program: Program,
        *,
        seconds: float,
        files: Mapping[str, bytes] = ...,
        stand_ins: Mapping[str, StandIn] = ...,
    ) -> Session:
        """Load `program` in a new child, allowing each statement `seconds` of processor time.

        `files` are laid in its working folder. Each name in `stand_ins` is bound again after every statement,
        to a function that asks the parent or to a `Constant`'s value.
        """


def importing(tool: Callable[..., Value], name: str) -> str:
    """The line by which a probe gets one of the grader's own functions."""
    return f"from {tool.__module__} import {tool.__name__} as {name}\n"


def tool_probe(
    tool: Callable[Concatenate[dict[str, Any], P], Value], *arguments: P.args, **keywords: P.kwargs
) -> Probe:
    """Calls one of the grader's own functions in the child, with the globals there. Records arrive as dicts."""
    source = importing(tool, "_tool") + "_tool(globals(), *_arguments, **_keywords)"
    return Probe(source, {"_arguments": list(arguments), "_keywords": keywords}, seed=None)
