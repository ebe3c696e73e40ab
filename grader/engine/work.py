"""A student's work as the engine sees it."""

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Protocol

from msgspec.structs import replace

from grader.kinds.judging import Verdict
from grader.records.notes import Note
from grader.records.plan import Plan, Question
from grader.records.program import Program, Statement
from grader.sandbox.protocol import Runner, Session, StandIn
from grader.submission import Analysis, Definition, Submission, analyse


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

    def fuller(self) -> "Work | None":
        """The same work, with less of it skipped. None where nothing is."""

    def is_settled(self, name: str) -> bool:
        """Whether what is skipped could make no difference to this answer."""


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
    def __init__(
        self, plan: Plan, submission: Submission, runner: Runner, analysis: Analysis | None = None
    ) -> None:
        self._plan, self._submission, self._runner = plan, submission, runner
        self._analysis = analysis or analyse(submission, [question.id for question in plan.questions])
        self._hung: set[Statement] = (
            set()
        )  # no answer is seen to need these, so each costs its limit only once
        self.name, self.notes = submission.name, tuple(self._analysis.notes)

    def definition(self, name: str) -> Definition | None:
        return self._analysis.definitions.get(name)

    def uses(self, name: str) -> Collection[str]:
        definition = self.definition(name)
        return definition.uses if definition else ()

    def refusal(self, question: Question) -> Verdict | None:
        name, analysis = question.id, self._analysis
        definition = self.definition(name)
        is_whole = analysis.extent != "needed"
        if is_whole and analysis.may_be_bound_unseen(name):
            return None
        if definition is None:
            misplaced = analysis.misplaced(name)
            return (
                Verdict("missing", notes=(misplaced,)) if misplaced else missing(name, analysis.similar(name))
            )
        # In a notebook, a cell that does not parse leaves an earlier definition standing.
        if definition.is_broken and definition.syntax_fault and not (is_whole and definition.location.cell):
            return Verdict("error", notes=(definition.syntax_fault,))
        return untouched(name) if definition.is_stub else None

    def fuller(self) -> Work | None:
        return self._fuller

    @cached_property
    def _fuller(self) -> Work | None:
        if not self._analysis.fuller:
            return None
        work = FileWork(self._plan, self._submission, self._runner, self._analysis.fuller)
        work._hung = self._hung
        return work

    def is_settled(self, name: str) -> bool:
        return self._analysis.is_settled(name)

    def open(self, stand_ins: Mapping[str, StandIn]) -> tuple[Program, Session]:
        program, plan = self._analysis.program, self._plan
        if self._hung:
            kept = (
                Statement("pass", each.line) if each in self._hung else each for each in program.statements
            )
            program = replace(program, statements=tuple(kept))
        session = self._runner.session(
            program, seconds=plan.load_seconds, files=plan.files, stand_ins=stand_ins
        )
        hung = {index for index, failure in session.failures.items() if failure.kind == "timeout"}
        hung.difference_update(*(each.statements for each in self._analysis.definitions.values()))
        self._hung.update(program.statements[index] for index in hung)
        return program, session
