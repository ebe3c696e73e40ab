"""What lies behind one answer's lost mark, among the statements that failed in its run."""

from collections.abc import Mapping

from msgspec import Struct, structs

from grader.engine import failures
from grader.kinds.judging import Attempt, Verdict
from grader.records.notes import Note
from grader.records.plan import Plan, Question
from grader.records.program import Program
from grader.sandbox.protocol import Failure, Outcome
from grader.submission import Definition
from grader.submission.libraries import PACKAGES, is_absent

_LEFT_BY_A_SYNTAX_ERROR = ("SyntaxError", "NameError", "ImportError", "AttributeError")


class Causes(Struct, frozen=True):
    plan: Plan
    question: Question
    definition: Definition | None
    program: Program
    failed: Mapping[int, Failure]

    @property
    def failed_statements(self) -> list[int]:
        return (
            [index for index in self.definition.statements if index in self.failed] if self.definition else []
        )

    @property
    def has_run_out_of_time(self) -> bool:
        return any(self.failed[index].kind == "timeout" for index in self.failed_statements)

    def sources(self, whole: bool) -> list[str]:
        """The code that the answer may run."""
        statements = self.program.statements
        indices = range(len(statements)) if whole or not self.definition else self.definition.statements
        return [*(statements[index].source for index in indices), *self.program.modules.values()]

    def explain(self, outcome: Outcome) -> Verdict:
        assert outcome.failure
        cause = failures.root_cause(outcome.failure, self.program, self.failed)
        return self._verdict(
            cause, self.question.seconds if cause is outcome.failure else self.plan.load_seconds
        )

    def added_to(self, verdict: Verdict) -> Verdict:
        """Adds the general hint, and the failed statement that may lie behind a lost mark."""
        question, definition, broken = self.question, self.definition, self.failed_statements
        has_value = verdict.status not in ("error", "timeout")
        if definition and definition.last in broken and has_value and not verdict.credit:
            verdict = self._verdict(self._of_statement(definition.last), self.plan.load_seconds)
        notes = list(verdict.notes)
        if question.hint and verdict.status == "failed" and all(note.hint is None for note in notes):
            notes.append(Note("hint", hint=question.hint))
        blocks = failures.traceback(self._of_statement(broken[0])) if broken else ()
        told = tuple(block.text.rpartition("\n")[2] for note in notes for block in note.blocks)
        if definition and definition.syntax_fault:
            notes += [] if definition.syntax_fault in notes else [definition.syntax_fault]
        elif blocks and blocks[0].text.rpartition("\n")[2] not in told:  # the last line says what went wrong
            notes.append(Note("failed_statement", blocks=blocks))
        return structs.replace(verdict, notes=tuple(notes))

    def absent_libraries(self, attempt: Attempt) -> tuple[Note, ...]:
        """Only where the answer ran into one. An import that it never gets to use excuses nothing."""

        def of(outcomes: list[Outcome]) -> list[str]:
            failed = filter(None, (outcome.failure for outcome in outcomes))
            return [self._library(failures.root_cause(each, self.program, self.failed)) for each in failed]

        of_statements = {index: self._library(self._of_statement(index)) for index in self.failed_statements}
        computing = (
            library
            for index, library in of_statements.items()
            if not self.program.statements[index].source.startswith(("import ", "from "))
            or self.program.statements[index].source.endswith("*")
        )
        if not any([*of(attempt.public), *of(attempt.hidden), *computing]):
            return ()
        named = sorted({*of(attempt.public), *of_statements.values()} - {""})  # a hidden case names nothing
        return tuple(Note("missing_library", {"name": name, "package": PACKAGES[name]}) for name in named)

    def _library(self, failure: Failure) -> str:
        """The child's word is checked here, so that no forged error outlasts the installation."""
        is_allowed = failure.name not in self.question.forbid
        return (
            failure.name
            if failure.type == "ModuleNotFoundError" and is_allowed and is_absent(failure.name)
            else ""
        )

    def _of_statement(self, index: int) -> Failure:
        return failures.root_cause(
            failures.located(index, self.program, self.failed), self.program, self.failed
        )

    def _verdict(self, cause: Failure, seconds: float) -> Verdict:
        if self.definition and self.definition.syntax_fault and cause.type in _LEFT_BY_A_SYNTAX_ERROR:
            return Verdict("error", notes=(self.definition.syntax_fault,))
        return failures.explain(cause, self.question, seconds)
