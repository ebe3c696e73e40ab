"""What a kind of question provides when its exercise is compiled and verified."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct

from grader.kinds.judging import Ask, Datasets, K
from grader.records.homework import Blank
from grader.records.notes import Text
from grader.records.plan import Criterion, Question
from grader.records.values import Value
from grader.reference.workshop import Workshop
from grader.sandbox.protocol import Probe
from grader.spec.faults import Place
from grader.spec.question import QuestionSpec


class Built(Struct, frozen=True):
    """A kind's share of a compiled question."""

    key: Struct  # an instance of the kind's `Key`
    starter: str
    signature: str = ""
    example: str = ""
    options: dict[str, Text] = {}
    decimals: int | None = None
    rubric: tuple[Criterion, ...] = ()
    blank: Blank | None = None
    needs: tuple[str, ...] = ()
    seconds: float = 0.0  # a time limit of the kind's own


class Published(NamedTuple):
    """All that students see of an exercise, by its place in the spec."""

    texts: Mapping[Place, Text]  # with their numbers filled in
    written: Mapping[Place, Text]  # as the spec has them
    formulas: Callable[[Text], set[str]]  # the mathematics and the code in a text
    results: Mapping[Place, list[Value]]  # of the public cases


class Audit(NamedTuple):
    """A compiled question, and the means to try answers on it."""

    name: str
    datasets: Datasets
    reference_file: str
    ask_reference: Ask
    passes: Callable[[Value], bool]


S = TypeVar("S", bound=QuestionSpec)


def typed_mistake(
    question: Question, spec: QuestionSpec, _key: object, title: str, _datasets: Datasets
) -> Probe:
    return Probe("", {question.id: spec.mistakes[title].answer})


@dataclass(frozen=True)
class Builder(Generic[S, K]):
    """The `BUILDER` of a kind's `build.py`. All but `build` serve `grade verify`."""

    # Raises `BuildError`. With `workshop.secret`, the key must not reveal a typed answer.
    build: Callable[[str, S, Workshop], Built]
    # The places that give the answer away. It has no default, so that no kind goes unchecked by oversight.
    leaks: Callable[[str, K, Published], Iterable[Place]]
    # What replaces the reference's answer by the known mistake of this title.
    mistaken: Callable[[Question, S, K, str, Datasets], Probe] = typed_mistake
    # The kind's own tests of a question: each problem, and the key of the spec that has it.
    faults: Callable[[S, K, Audit], Iterable[tuple[str, str]]] = lambda *_: ()

    # For the table that `grade import` prints.
    how_judged: Callable[[K], str] = lambda _key: ""
    # What `grade verify` lists without calling it a fault: each place in the question, and what is weak there.
    weak_spots: Callable[[K], Iterable[tuple[Place, str]]] = lambda _key: ()
