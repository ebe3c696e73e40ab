"""What a kind of question may use while its exercise is compiled."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from msgspec import structs

from grader.formulas.declarations import declare
from grader.formulas.tree import Symbol
from grader.records.plan import Dataset
from grader.records.values import Value
from grader.reference.scripts import mentions, script
from grader.sandbox.protocol import Failure, Probe, Session, tool_probe
from grader.spec.draws import Draw, Generators, draw
from grader.spec.exercise import ExerciseFields
from grader.spec.faults import BuildError, Place, suggest

if TYPE_CHECKING:
    from grader.homework.solved import Solved

REFERENCE_SECONDS = 60.0
CLOCK = Probe("__import__('time').process_time()", seed=None)


Drawer = Callable[[Draw], Probe]


def plain_draw(request: Draw) -> Probe:
    return tool_probe(draw, request)


def _seed(*parts: object) -> int:
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:7], "big")


@dataclass
class Workshop:
    exercise: str
    spec: ExerciseFields
    public: bool  # the plan is for students: it gets no hidden case
    practice: bool
    course_seed: str
    reference: Callable[[], Session]  # the loaded reference solution
    own_generators: str = ""  # source of the course's `generators.py`
    own_comparers: str = ""  # and of its `comparers.py`
    public_seed: str = ""  # other than empty only to test an exercise under other draws
    datasets: dict[str, Dataset] = field(default_factory=dict)
    expected: dict[str, Value] = field(default_factory=dict)  # of the typed questions built so far
    swapped: frozenset[str] = frozenset()  # the data sets that a file has replaced
    solved: "Solved | None" = None  # where the exercise is a notebook
    seconds: float = 0.0  # that the reference has spent on cases since this was last reset
    shared: dict[object, Any] = field(
        default_factory=dict
    )  # what a kind works out once for all its questions

    @property
    def secret(self) -> bool:
        """The plan is for students, and must not let them read a typed answer."""
        return self.public and not self.practice

    def symbols(self, own: Mapping[str, str] = {}) -> tuple[Symbol, ...]:
        return tuple(declare(name, text) for name, text in {**self.spec.symbols, **own}.items())

    def seed(self, *parts: object, hidden: bool = False) -> int:
        """Public draws never depend on the course's seed, so they tell nothing about it."""
        return _seed(self.course_seed if hidden else self.public_seed, hidden, self.exercise, *parts)

    def data_seed(self, dataset: str, variant: int | None) -> int:
        """A data set is part of the exercise's statement, so other draws of the cases leave it alone."""
        return _seed(self.exercise, "data", dataset, *([] if variant is None else [variant]))

    def evaluate(
        self,
        source: str,
        *place: str | int,
        inputs: Mapping[str, Value] = {},
        seed: int = 0,
        timed: bool = False,
    ) -> Value:
        """Run a spec's Python beside the reference's names. A failure is a fault at `place`."""
        return self._run(script(source, self.datasets, inputs, seed), place, timed)

    def evaluate_all(self, probes: Sequence[Probe], *place: str | int) -> list[Value]:
        """None for each that fails. It is a fault at `place` only if they all do."""
        rounds = [([probe], REFERENCE_SECONDS) for probe in probes]
        outcomes = [outcome for (outcome,) in self.reference().ask_each(rounds)]
        if (first := outcomes[0].failure) and all(outcome.failure for outcome in outcomes):
            raise BuildError(self._describe(first), *place)
        return [outcome.value for outcome in outcomes]

    def _run(self, probe: Probe, place: Place, timed: bool = False) -> Value:
        outcomes = self.reference().ask([CLOCK, probe, CLOCK] if timed else [probe], REFERENCE_SECONDS)
        outcome = outcomes[1 if timed else 0]
        if outcome.failure:
            raise BuildError(self._describe(outcome.failure), *place)
        self.seconds += outcomes[2].value - outcomes[0].value if timed else 0
        return outcome.value

    def processor_seconds(self) -> float:
        """That the reference's child has used so far."""
        return float(self.evaluate(CLOCK.source))

    def draw(
        self,
        inputs: Mapping[str, Value],
        given: Mapping[str, Value],
        where: str,
        seed: int,
        *place: str | int,
        reach: float | None = None,
        drawer: Drawer = plain_draw,
    ) -> dict[str, Value]:
        texts = [text for text in (*inputs.values(), *given.values(), where) if isinstance(text, str)]
        named = {
            name: self.datasets[name].columns for name in mentions(" ".join(texts)) & self.datasets.keys()
        }
        probe = drawer(Draw(dict(inputs), dict(given), where, seed, reach, named, self.own_generators))
        drawn: dict[str, Value] = self._run(structs.replace(probe, seed=seed % 2**32), place)
        return drawn

    def _describe(self, failure: Failure) -> str:
        solution = f"solutions/{self.exercise}.py"
        if failure.kind != "exception":
            return f"this did not finish ({failure.kind.replace('_', ' ')}). Check it, and {solution}."
        problem = f"{failure.type}: {failure.message}"
        if failure.frames:
            return f"{solution} raised {problem} on line {failure.frames[-1].line}. Fix it, or these inputs."
        if failure.type == "NameError":
            known = [*self.datasets, *self.spec.questions, *(n for n in vars(Generators) if n[0] != "_")]
            return f"`{failure.name}` is not defined here or in {solution}. {suggest(failure.name, known)}"
        return f"this raised {problem}. Check the expression."
