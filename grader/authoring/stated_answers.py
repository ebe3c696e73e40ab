"""Each known mistake gets its own diagnosis, and each stated value agrees with the other ways to reach it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing

from grader.authoring.subject import Subject
from grader.engine import grade_work
from grader.engine.oracle import reference_program
from grader.engine.tasks import task_for
from grader.kinds.building import Audit
from grader.kinds.registry import builder_of
from grader.records.notes import Note
from grader.records.plan import Question
from grader.records.program import Program
from grader.records.results import QuestionResult
from grader.records.values import Value
from grader.reference.workshop import REFERENCE_SECONDS
from grader.sandbox.protocol import AskingInTurn, Outcome, Probe, Session, StandIn
from grader.spec.faults import Fault


class _Amended(AskingInTurn):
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

    def fuller(self) -> None:
        return None

    def is_settled(self, name: str) -> bool:
        return True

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
            yield from _faults(subject, question, program, session)


def _faults(subject: Subject, question: Question, program: Program, session: Session) -> Iterator[Fault]:
    name, datasets = question.id, subject.plan.datasets
    builder, spec, key = builder_of(question.kind), subject.spec.questions[name], task_for(question).key

    def graded(amendment: Probe) -> QuestionResult:
        work = _Amended(program, session, amendment)
        return grade_work(subject.plan, work, subject.runner, only=[name]).questions[0]

    for title in spec.mistakes:
        result = graded(builder.mistaken(question, spec, key, title, datasets))
        named = [note.params["mistake"] for note in result.feedback if note.code == "known_mistake"]
        if result.status == "passed":
            problem = "this mistake gets full marks. Add a case on which it shows, or remove it."
        elif not named:
            problem = f"this mistake does not get its hint. A student reads:\n{subject.told(result)}"
        elif named != [title]:
            problem = (
                f"this mistake is taken for `{named[0]}`. Add a case on which they differ, or join them."
            )
        else:
            continue
        yield subject.fault(name, problem, "mistakes", title)

    def passes(answer: Value) -> bool:
        return graded(Probe("", {name: answer})).status == "passed"

    audit = Audit(
        name, datasets, subject.reference_file, lambda probes: session.ask(probes, REFERENCE_SECONDS), passes
    )
    yield from (subject.fault(name, *fault) for fault in builder.faults(spec, key, audit))
