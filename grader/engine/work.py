"""A student's work as the engine sees it."""

from collections.abc import Collection, Mapping
from typing import Protocol

from grader.kinds.judging import Verdict
from grader.records.notes import Note
from grader.records.plan import Plan, Question
from grader.records.program import Program
from grader.sandbox.protocol import Runner, Session, StandIn
from grader.submission import Definition, Submission, analyse


class Work(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def notes(self) -> tuple[Note, ...]:
        """About the work as a whole."""

    def definition(self, name: str) -> Definition | None: ...

    def uses(self, name: str) -> Collection[str]:
        """The other global names that `name` is computed from, or that a call of it reads."""

    def refusal(self, question: Question) -> Verdict | None:
        """The verdict for an answer that need not be run at all."""

    def open(self, stand_ins: Mapping[str, StandIn]) -> tuple[Program, Session]:
        """A new session, and the program whose statements its failures refer to."""


def missing(name: str, similar: str | None) -> Verdict:
    note = (
        Note("missing", {"name": name, "similar": similar}, "similar")
        if similar
        else Note("missing", {"name": name})
    )
    return Verdict("missing", notes=(note,))


def untouched(name: str) -> Verdict:
    return Verdict("missing", notes=(Note("missing", {"name": name}, "untouched"),))


class FileWork:
    def __init__(self, plan: Plan, submission: Submission, runner: Runner) -> None:
        self._plan, self._submission, self._runner = plan, submission, runner
        self._analysis = analyse(submission, [question.id for question in plan.questions])
        self.name, self.notes = submission.name, tuple(self._analysis.notes)

    def definition(self, name: str) -> Definition | None:
        return self._analysis.definitions.get(name)

    def uses(self, name: str) -> Collection[str]:
        definition = self.definition(name)
        return definition.uses if definition else ()

    def refusal(self, question: Question) -> Verdict | None:
        name, analysis = question.id, self._analysis
        definition = self.definition(name)
        if definition is None:
            misplaced = analysis.misplaced(name)
            return (
                Verdict("missing", notes=(misplaced,)) if misplaced else missing(name, analysis.similar(name))
            )
        if definition.syntax_fault:
            return Verdict("error", notes=(definition.syntax_fault,))
        if definition.is_stub:
            return untouched(name)
        forbidden = analysis.forbidden(name, question.forbid) if question.forbid else None
        return Verdict("failed", notes=(forbidden,)) if forbidden else None

    def open(self, stand_ins: Mapping[str, StandIn]) -> tuple[Program, Session]:
        program, plan = self._analysis.program, self._plan
        session = self._runner.session(
            program, seconds=plan.load_seconds, files=plan.files, stand_ins=stand_ins
        )
        return program, session
