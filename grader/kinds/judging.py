"""What a kind of question is given when it judges an answer, and what it gives back."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct

from grader.compare.case_set import CaseSet
from grader.compare.referee import Referee
from grader.records.figures import Figure
from grader.records.notes import Note, Text
from grader.records.plan import Dataset, Plan, Question
from grader.records.results import Status
from grader.records.values import Value
from grader.sandbox.protocol import Outcome, Probe, Session
from grader.submission import Definition

MAX_CHARACTERS = 20_000  # of a written answer


class Mistake(Struct, frozen=True):
    """A known mistake. `answer` is how the kind recognises it."""

    name: str
    hint: Text
    credit: float
    answer: Value
    question: str = ""  # the other question that lists it, if this one does not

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
    # Not exactly the right answer, yet a real attempt: a known mistake, a diagnosed one, or one that is partly
    # right. A typed answer earns its marks by following from such answers only.
    carries: bool = False
    follows_from: tuple[str, ...] = ()  # the student's own answers, given which this one is right
    cells: tuple[int, ...] = ()  # of the student's notebook, that the answer is in

    @property
    def deviates(self) -> bool:
        """What is computed from this answer may differ from the right value."""
        return self.credit < 1 or self.carries or bool(self.follows_from)


def marked(credit: float, *notes: Note, **rest: Any) -> Verdict:
    return Verdict("passed" if credit >= 1 else "partial" if credit > 0 else "failed", credit, notes, **rest)


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def for_a_person(text: str) -> Verdict:
    notes = [Note("manual")]
    if len(text) > MAX_CHARACTERS:
        text, notes = text[:MAX_CHARACTERS], [*notes, Note("too_long", {"limit": MAX_CHARACTERS})]
    behaviour = fingerprint(" ".join(text.casefold().split()))
    return Verdict("manual", notes=tuple(notes), answer=text, behaviour=behaviour)


Ask = Callable[[Sequence[Probe]], list[Outcome]]


class Attempt(Struct, frozen=True):
    """One student's answer to one question."""

    plan: Plan
    question: Question
    definition: Definition | None  # None for an answer that is live in a notebook
    public: list[Outcome]
    hidden: list[Outcome]
    explain: Callable[[Outcome], Verdict]  # the verdict for a public outcome that has a failure
    ask_fresh_child: Ask  # a child that has seen no hidden case, so what it says may be shown
    ask_unmarked_child: (
        Ask  # another such child, which decides no mark: tracing may leave symbols in its globals
    )
    ask_trusted_child: (
        Ask  # a child without the student's code, from which their functions can still be called
    )
    referee: Referee  # where the course's comparers run
    prove: bool = False
    open_child: Callable[[], Session] | None = None  # a new one each time, which the caller closes
    ask_reference: Ask | None = None  # a pack has no reference


Verdicts = Mapping[str, Verdict]
Datasets = Mapping[str, Dataset]
K = TypeVar("K", bound=Struct)


def blamed(causes: Sequence[str], verdicts: Verdicts) -> Sequence[str]:
    """Where a mistake has passed through other answers, the ones that lost the marks."""
    return [name for name in causes if verdicts[name].credit < 1] or causes


def _fetch(name: str, _key: object) -> tuple[list[Probe], list[Probe]]:
    return [Probe(name)], []


class Judge(Struct, Generic[K], frozen=True):
    """The `JUDGE` of a kind's `judge.py`. That module must be quick to import, as every check needs it."""

    key: type[K]  # the record that `build` leaves in the plan
    judge: Callable[[K, Attempt], Verdict]
    # The public probes and the hidden ones. By default, the value of the question's name is fetched.
    probes: Callable[[str, K], tuple[list[Probe], list[Probe]]] = _fetch
    # Without this, `judge` is not called for an answer that raised or hung on a public probe.
    judges_failures: bool = False
    # Where the key is a `CaseSet`: the mistakes whose `answer` has a result for each case.
    known_mistakes: Callable[[K], Sequence[Mistake]] = lambda _key: ()
    # Where the key is no `CaseSet`: some public calls, on which the wrong line can still be looked for.
    plain_calls: Callable[[K], CaseSet | None] = lambda _key: None
    # Tried on an answer that lost marks: whether it `follows_from` earlier answers that deviate.
    follow_through: Callable[[K, Attempt, Verdicts], Verdict | None] = lambda *_: None
    # What may stand in for a wrong answer that is not called. None where there is no such value.
    right_value: Callable[[K], Value] = lambda _key: None
    # A pack's key for the named question, after `--data` has replaced a data set.
    with_data: Callable[[str, K, Datasets], K] = lambda _name, key, _datasets: key
    # Where each student has their own data: why this variant is unfair, and whether these numbers fit it.
    data_fault: Callable[[K, Datasets], str] = lambda *_: ""
    accepts: Callable[[K, Sequence[float], Datasets], bool] = lambda *_: False
