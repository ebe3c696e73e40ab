"""What a kind of question provides, and what it is given.

A kind is a module of this package, named by its spec's `kind`, that fits `Kind`.
"""

import hashlib
import importlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol, cast

from msgspec import Struct

from grader.records.figures import Figure
from grader.records.notes import Note, Text
from grader.records.plan import Plan, Question
from grader.records.results import Status
from grader.records.values import Value
from grader.sandbox.protocol import Outcome, Probe

if TYPE_CHECKING:
    from grader.reference.workshop import Workshop
    from grader.submission import Definition


class Built(Struct, frozen=True):
    """A kind's share of a compiled question."""

    key: Struct  # an instance of the kind's `Key`
    starter: str
    signature: str = ""
    example: str = ""
    options: dict[str, Text] = {}
    decimals: int | None = None
    needs: tuple[str, ...] = ()


class Mistake(Struct, frozen=True):
    """A known mistake. `answer` is how the kind recognises it."""

    name: str
    hint: Text
    credit: float
    answer: Value

    @property
    def note(self) -> Note:
        return Note("known_mistake", {"mistake": self.name}, hint=self.hint)


class Verdict(Struct, frozen=True):
    status: Status
    credit: float = 0.0  # the share of the points
    notes: tuple[Note, ...] = ()
    answer: str = ""
    behaviour: str = ""
    figure: Figure | None = None
    value: Value = None  # the answer as it was read, for later questions' follow-through
    carries: bool = False  # not the right answer, yet a real one: later answers may follow from it


def marked(credit: float, *notes: Note, **rest: Any) -> Verdict:
    return Verdict("passed" if credit >= 1 else "partial" if credit > 0 else "failed", credit, notes, **rest)


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


Ask = Callable[[Sequence[Probe]], list[Outcome]]


@dataclass(frozen=True)
class Attempt:
    """One student's answer to one question."""

    plan: Plan
    question: Question
    definition: "Definition | None"  # None for an answer that is live in a notebook
    public: list[Outcome]
    hidden: list[Outcome]
    explain: Callable[[Outcome], Verdict]  # the verdict for a public outcome that has a failure
    ask_afresh: Ask  # a child that has seen no hidden case, so what it says may be shown
    ask_aside: Ask  # another such child, which decides no mark: tracing may leave symbols in its globals
    ask_apart: Ask  # a child without the student's code, from which their functions can still be called
    prove: bool = False


class Kind(Protocol):
    """A kind may also have `follow_through(key, attempt, verdicts) -> Verdict | None`.

    It is tried on an answer that lost marks, once every question has a verdict. A kind that sets `GUESSABLE` is
    not graded again with right helpers, as that would be a second guess.
    """

    Key: type[Struct]

    def build(self, name: str, spec: Any, workshop: "Workshop") -> Built:
        """Raises `BuildError`. With `workshop.secret`, the key must not reveal a typed answer."""

    def probes(self, name: str, key: Any) -> tuple[list[Probe], list[Probe]]:
        """What to ask the submission: the public probes, and the hidden ones."""

    def judge(self, key: Any, attempt: Attempt) -> Verdict:
        """No public outcome has a failure, unless the kind sets `JUDGES_FAILURES`."""


Verdicts = Mapping[str, Verdict]


def kind_named(name: str) -> Kind:
    return cast(
        Kind,
        importlib.import_module(f"grader.kinds.{name}." + ("build" if name == "feature_map" else "judge")),
    )
