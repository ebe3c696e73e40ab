"""Each known mistake gets its own diagnosis, and each stated value agrees with the other ways to reach it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing

import numpy as np

from grader.authoring.subject import Subject
from grader.compare.literals import literal
from grader.compare.values import Misfit
from grader.engine import grade_work
from grader.engine.grading import task_for
from grader.engine.oracle import reference_program
from grader.kinds.value import judge
from grader.records.notes import Note
from grader.records.plan import Question
from grader.records.program import Program
from grader.records.results import QuestionResult
from grader.records.values import Array, Value
from grader.reference.mistakes import wrong_function
from grader.reference.scripts import script
from grader.reference.workshop import REFERENCE_SECONDS
from grader.sandbox.protocol import Outcome, Probe, Session, StandIn
from grader.spec.called import CalledSpec, ValueSpec
from grader.spec.faults import Fault


class _Amended:
    """The reference with one answer replaced: both the work that is graded, and its session."""

    name, notes = "", tuple[Note, ...]()

    def __init__(self, program: Program, session: Session, amendment: Probe) -> None:
        self._program, self._session, self._amendment = program, session, amendment
        self.failures, self.output, self.confined = session.failures, "", session.confined

    def definition(self, name: str) -> None:
        return None

    def uses(self, name: str) -> tuple[str, ...]:
        return ()

    def refusal(self, question: Question) -> None:
        return None

    def open(self, stand_ins: Mapping[str, StandIn]) -> tuple[Program, Session]:
        return self._program, self

    def ask(self, probes: Sequence[Probe], seconds: float) -> list[Outcome]:
        source, inputs = self._amendment.source, self._amendment.inputs
        amended = [Probe(f"{source}\n{probe.source}", inputs | probe.inputs, probe.seed) for probe in probes]
        return self._session.ask(amended, seconds)

    def close(self) -> None:
        """The next amendment uses the same child."""


def answer_faults(subject: Subject) -> Iterator[Fault]:
    plan = subject.plan
    program = reference_program(plan.reference, plan.exercise)
    with closing(subject.runner.session(program, seconds=REFERENCE_SECONDS, files=plan.files)) as session:
        for question in plan.questions:
            trial = _Trial(subject, question, program, session)
            yield from trial.mistake_faults()
            if isinstance(trial.spec, ValueSpec):
                yield from trial.value_faults(trial.spec)


class _Trial:
    def __init__(self, subject: Subject, question: Question, program: Program, session: Session) -> None:
        self.subject, self.question, self.program, self.session = subject, question, program, session
        self.name, self.spec = question.id, subject.spec.questions[question.id]
        self.key = task_for(question).key

    def mistake_faults(self) -> Iterator[Fault]:
        for title in self.spec.mistakes:
            result = self._graded(self._mistaken(title))
            named = [note.params["mistake"] for note in result.feedback if note.code == "known_mistake"]
            if result.status == "passed":
                problem = "this mistake gets full marks. Add a case on which it shows, or remove it."
            elif not named:
                problem = f"this mistake does not get its hint. A student reads:\n{self.subject.told(result)}"
            elif named != [title]:
                problem = (
                    f"this mistake is taken for `{named[0]}`. Tell them apart with a case, or join them."
                )
            else:
                continue
            yield self.subject.fault(self.name, problem, "mistakes", title)

    def value_faults(self, spec: ValueSpec) -> Iterator[Fault]:
        stated = (
            "expect"
            if spec.expect is not None
            else "fits"
            if spec.fits
            else "risk_of"
            if spec.risk_of
            else "from"
        )
        for origin, given in self._other_ways(spec):
            if isinstance(given, Outcome) and given.failure:
                problem = f"this raised {given.failure.type or given.failure.kind}: {given.failure.message}."
                yield self.subject.fault(self.name, problem, "from")
                continue
            given = given.value if isinstance(given, Outcome) else given
            values = f"{_short(self.key.expected)}, but {origin} gives {_short(given)}"
            if self._graded(self._typed(given)).status != "passed":
                yield self.subject.fault(self.name, f"this is {values}. Mend one of them.", stated)
            elif stated == "expect" and self._fails_when_rounded(given):
                problem = f"this is {values}, which would fail when rounded or cut off. State more decimals."
                yield self.subject.fault(self.name, problem, stated)
                return

    def _other_ways(self, spec: ValueSpec) -> Iterator[tuple[str, Outcome | Array]]:
        datasets = self.subject.plan.datasets
        if self.key.fit:
            matrix, target = self.key.fit.problem(datasets)
            yield "`fits`" if spec.fits else "`risk_of`", judge.solve(matrix, target, self.key.is_risk)
        probes = [Probe(self.name), *(script(source, datasets) for source in spec.recipe)]
        own, *pieces = self.session.ask(probes, REFERENCE_SECONDS)
        if not own.failure:  # a reference that lacks it is reported with the solutions
            yield self.subject.reference_file, own
        if pieces:
            joined = pieces[0] if len(pieces) == 1 else Outcome([piece.value for piece in pieces])
            yield "`from`", next((piece for piece in pieces if piece.failure), joined)

    def _fails_when_rounded(self, given: Value) -> bool:
        precision, expected = self.key.precision, self.key.expected
        try:
            exact = judge.read(given, self.key)
        except Misfit:
            return False
        unit = precision.unit(expected)
        if precision.tolerance or unit != 10.0**-precision.decimals or not precision.agrees(exact, expected):
            return False
        places = np.round(exact / unit, 6)
        return not all(precision.agrees(shorten(places) * unit, expected) for shorten in (np.round, np.trunc))

    def _mistaken(self, title: str) -> Probe:
        mistake = self.spec.mistakes[title]
        if isinstance(self.spec, CalledSpec):
            signature = self.question.signature
            source = wrong_function(self.name, signature, mistake.code) if signature else mistake.code
            return script(source, self.subject.plan.datasets)
        if mistake.code:
            return self._typed(next(known.answer for known in self.key.mistakes if known.name == title))
        return self._typed([mistake.answer] if self.spec.kind == "derivation" else mistake.answer)

    def _typed(self, answer: Value) -> Probe:
        return Probe("", {self.name: answer})

    def _graded(self, amendment: Probe) -> QuestionResult:
        work = _Amended(self.program, self.session, amendment)
        return grade_work(self.subject.plan, work, self.subject.runner, only=[self.name]).questions[0]


def _short(numbers: Value) -> str:
    return " ".join(
        literal(numbers.tolist() if isinstance(numbers, np.ndarray) else numbers, digits=7).split()
    )
