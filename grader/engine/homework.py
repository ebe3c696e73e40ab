"""The order of grading a notebook's blanks.

First each is run on the solution's values, so that no mistake costs twice and no slow cell above it has to run.
A blank that fails there is run again on the student's own work. That may win the mark back, and it is the only
child whose words are shown: the first has seen the answers.
"""

import builtins
from collections.abc import Callable, Collection, Sequence
from contextlib import closing
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np
from msgspec import structs
from msgspec.structs import replace

from grader.compare.referee import Referee, Referees
from grader.engine import failures
from grader.engine.causes import Causes
from grader.engine.grading import asked_questions, grade_work, question_result, summed
from grader.engine.tasks import grader_error, task_for
from grader.engine.tested import TestGrading
from grader.engine.work import FileWork, missing, untouched
from grader.engine.written import written_verdict
from grader.homework import choosing
from grader.homework.placing import PlacedNotebook
from grader.homework.source_text import identifiers
from grader.homework.stage import ChildAt, Setting, Stage, Visit
from grader.homework.written import Writing, writing_in
from grader.kinds.judging import Attempt, Verdict
from grader.kinds.registry import KINDS
from grader.records.notes import Note
from grader.records.plan import Plan, Question
from grader.records.program import Program
from grader.records.results import OPEN, Result
from grader.sandbox.protocol import Failure, Outcome, Probe, Runner
from grader.submission import Definition, Submission

if TYPE_CHECKING:
    from grader.locating.locator import Locator

_STAND_IN_MARGIN = 4  # a call that crosses to another child is slow
_MANY_STAND_IN_CALLS = 1000  # these alone may be why a right task ran out of time
# What the solution may take to get to a blank, if that is to run again on the student's own work.
_QUICK_SECONDS, _MOST_OWN_SECONDS = 3.0, 60.0
_ERRORS_OF_LIBRARIES = ("LinAlgError", "NotFittedError", "AxisError")


def grade_homework(
    plan: Plan, submission: Submission, runner: Runner, only: Collection[str], prove: bool, locate: bool
) -> Result:
    """Any questions that are not blanks are graded as in any other file."""
    asked = asked_questions(plan, only)
    with closing(Referees(runner)) as referee, np.errstate(all="ignore"):
        grading = _HomeworkGrading(plan, submission, runner, referee, locate)
        verdicts = grading.run([question.id for question in asked if question.id in grading.questions])
        tested = TestGrading(plan, submission, runner, referee)
        verdicts |= tested.run([question.id for question in asked])
    results = {q.id: question_result(q, verdicts[q.id], plan) for q in asked if q.blank}
    output, confined = grading.output or tested.output, grading.confined and tested.confined
    if others := [question.id for question in asked if not question.blank]:
        rest = structs.replace(plan, questions=tuple(q for q in plan.questions if not q.blank))
        work = FileWork(rest, submission, runner)
        graded = grade_work(
            rest, work, runner, only=others, prove=prove, locate=locate, submission=submission
        )
        results |= {each.id: each for each in graded.questions}
        confined &= graded.confined
    return summed(plan, [results[question.id] for question in asked], submission.name, (), output, confined)


class _HomeworkGrading:
    def __init__(
        self, plan: Plan, submission: Submission, runner: Runner, referee: Referee, locate: bool
    ) -> None:
        assert plan.homework
        self._referee, self._locate = referee, locate
        self._verdicts: dict[str, Verdict] = {}
        self.plan, self.setting = plan, Setting(plan.homework, plan.files, runner)
        self.questions = {q.id: q for q in plan.questions if q.blank and not q.blank.is_tested}
        blanks = {name: question.blank for name, question in self.questions.items() if question.blank}
        self.notebook = PlacedNotebook(plan.homework.cells, plan.homework.modules, submission, blanks)
        self.output, self.confined = "", True
        self._explained: dict[str, Failure] = {}

    def run(self, asked: Collection[str]) -> dict[str, Verdict]:
        verdicts = self._verdicts = {
            name: verdict for name in self.questions if (verdict := self._without_running(name))
        }
        waiting = [name for name in asked if name not in verdicts]
        try:
            stalled = self._on_stored_values(waiting, verdicts) if self._may_load_values() else set()
            self._on_own_work(waiting, verdicts, stalled)
        except Exception as error:
            lost = (name for name in waiting if name not in verdicts or not verdicts[name].credit)
            verdicts |= dict.fromkeys(lost, grader_error(error))
        return {name: self._finished(name, verdicts[name]) for name in asked}

    def _may_load_values(self) -> bool:
        """They are pickles, which can run any code. Those that may come from a pack need a confined child."""
        if not (self.setting.homework.before and self.plan.public):
            return bool(self.setting.homework.before)
        with closing(self.setting.runner.session(Program("", ()), seconds=self.plan.load_seconds)) as session:
            return session.confined

    @cached_property
    def _writing(self) -> Writing:
        return writing_in(self.notebook, [n for n, q in self.questions.items() if KINDS[q.kind].is_prose])

    def _without_running(self, name: str) -> Verdict | None:
        notebook, question = self.notebook, self.questions[name]
        if KINDS[question.kind].is_prose:
            return written_verdict(name, self._writing, untouched(name))
        if name not in notebook.asked_at:
            return Verdict("missing", notes=(Note("task", variant="no_cell"),))
        if notebook.is_untouched(name):
            return untouched(name)
        blank = notebook.blanks[name]
        touched = {
            each for index in notebook.members(notebook.asked_at[name]) for each in notebook.touched(index)
        }
        is_broken = any(notebook.units[index].fault for index in notebook.own(name))
        # An earlier cell's value of the same name is no answer.
        lacking = [
            each for each in blank.names if each not in touched | identifiers(notebook.source_of(name))
        ]
        return missing(lacking[0], None) if lacking and not is_broken else None

    def _on_stored_values(self, waiting: Sequence[str], verdicts: dict[str, Verdict]) -> set[int]:
        """Gives the statements that hung or crashed."""
        notebook = self.notebook
        functions = [name for name in notebook.asked_at if notebook.blanks[name].function]
        functions = [name for name in functions if not KINDS[self.questions[name].kind].is_prose]
        last = max((notebook.asked_at[name] for name in waiting), default=-1)
        # A function that was not asked for is judged all the same, since it may need a stand-in.
        helpers = [name for name in functions if name not in verdicts and notebook.asked_at[name] < last]
        with closing(Stage(self.setting, notebook, on_stored_values=True)) as stage:
            can_stand_in = bool(self.setting.homework.solved_cells)
            stage.replaced += [name for name in functions if name in verdicts and can_stand_in]
            for visit in stage.visits({*waiting, *helpers}):
                verdicts[visit.name] = self._at(visit, stage, is_own=False)
                if verdicts[visit.name].status == "timeout" and stage.relayed > _MANY_STAND_IN_CALLS:
                    verdicts[visit.name] = Verdict(
                        "manual", notes=(Note("task", variant="many_calls"), Note("manual"))
                    )
                stage.relayed = 0
                if visit.name in functions and not verdicts[visit.name].credit and can_stand_in:
                    stage.replaced.append(visit.name)
            self.confined = stage.confined
        return {index for index, failure in stage.failures.items() if failure.kind != "exception"}

    def _on_own_work(self, waiting: Sequence[str], verdicts: dict[str, Verdict], stalled: set[int]) -> None:
        again = []
        for name in waiting:
            first = verdicts.get(name)
            seconds = choosing.own_work_seconds(self.notebook, self.setting.homework, name)
            # A wrong value from the right inputs will hardly be right from the student's, unless they changed them.
            may_help = (
                first is None
                or first.status == "error"
                or (
                    first.status == "failed"
                    and (seconds <= _QUICK_SECONDS or choosing.rests_on_edits(self.notebook, name))
                )
            )
            if may_help and seconds <= _MOST_OWN_SECONDS:
                again.append(name)
            elif first is None:
                verdicts[name] = Verdict("unchecked", notes=(Note("task", variant="slow"),))
        with closing(Stage(self.setting, self.notebook, on_stored_values=False)) as stage:
            for visit in stage.visits(again, stalled):
                first, failure = verdicts.get(visit.name), self._explained.pop(visit.name, None)
                own = self._at(visit, stage, is_own=True)
                if first is None or own.credit or self._tells_more(visit, own, failure, verdicts):
                    verdicts[visit.name] = own
            if again:
                self.output, self.confined = stage.output, stage.confined

    def _tells_more(
        self, visit: Visit, own: Verdict, first: Failure | None, verdicts: dict[str, Verdict]
    ) -> bool:
        """Whether the second run shows the same mistake as the first, and not the trace of an earlier one."""
        second = self._explained.get(visit.name)
        if first or second:
            return bool(
                first and second and first.type == second.type and first.frames[-1:] == second.frames[-1:]
            )
        notebook, at = self.notebook, self.notebook.asked_at[visit.name]
        rests_on = notebook.dependencies.upstream([at, *notebook.own(visit.name)])
        earlier = (name for name, index in notebook.asked_at.items() if index < at and name in verdicts)
        spoilt = (
            name
            for name in earlier
            if not verdicts[name].credit
            and (notebook.blanks[name].module or rests_on & {*notebook.own(name)})
        )
        return own.status not in OPEN and not any(spoilt)

    def _at(self, visit: Visit, stage: Stage, is_own: bool) -> Verdict:
        question, notebook = self.questions[visit.name], self.notebook
        task = task_for(question)
        explain = partial(self._explain, question, stage, is_own)
        seconds = question.seconds * (_STAND_IN_MARGIN if stage.replaced else 1)
        public = visit.ask(task.public, seconds)
        hidden = [] if is_own else visit.ask(task.hidden, seconds)
        attempt = self._attempt(question, public, hidden, visit if is_own else None, explain)
        verdict = _judged(attempt)
        if verdict.credit:
            return verdict
        causes = Causes(self.plan, question, self._definition(visit.name), stage.program, visit.failures)
        if absent := causes.absent_libraries(attempt):
            return Verdict("grader_error", notes=absent)
        own = [index for index in notebook.own(visit.name) if index in visit.failures]
        if own and (fault := notebook.units[own[0]].fault):
            return Verdict("error", notes=(fault,))
        if own:
            return explain(Outcome(failure=failures.located(own[0], stage.program, visit.failures)))
        return self._with_line(verdict, attempt) if is_own and self._locate else verdict

    def _attempt(
        self,
        question: Question,
        public: list[Outcome],
        hidden: list[Outcome],
        own: Visit | None,
        explain: Callable[[Outcome], Verdict],
    ) -> Attempt:
        def ask(probes: Sequence[Probe]) -> list[Outcome]:
            return (
                own.ask(probes, question.seconds)
                if own
                else [Outcome(failure=Failure("crash"))] * len(probes)
            )

        definition = self._definition(question.id) if own else None
        return Attempt(self.plan, question, definition, public, hidden, explain, ask, ask, ask, self._referee)

    @cached_property
    def _locator(self) -> "Locator":
        from grader.locating.locator import Locator

        return Locator()

    def _with_line(self, verdict: Verdict, attempt: Attempt) -> Verdict:
        task, name = task_for(attempt.question), attempt.question.id
        calls = task.judge.plain_calls(task.key)
        if calls is None or verdict.status in OPEN:
            return verdict
        blanks = self.notebook.blanks
        passed = {blanks[other].function for other, each in self._verdicts.items() if each.credit}
        public = attempt.ask_fresh_child([case.probe(calls.call) for case in calls.cases])
        attempt = replace(
            attempt, public=public, open_child=partial(ChildAt, self.setting, self.notebook, name)
        )
        return self._locator.with_line(verdict, calls, attempt, sorted(passed - {blanks[name].function}))

    def _definition(self, name: str) -> Definition:
        at = self.notebook.asked_at[name]
        last = max(self.notebook.own(name), default=at)
        return Definition(
            tuple(sorted(self.notebook.dependencies.upstream([at, *self.notebook.own(name)]) - {at})),
            last,
            self.notebook.units[last].location,
        )

    def _explain(self, question: Question, stage: Stage, is_own: bool, outcome: Outcome) -> Verdict:
        assert outcome.failure
        failure = failures.root_cause(outcome.failure, stage.program, stage.failures)
        self._explained[question.id] = self._without_words(failure)
        return failures.explain(
            failure if is_own else self._explained[question.id], question, question.seconds
        )

    def _without_words(self, failure: Failure) -> Failure:
        """All that may be told of a child that has seen the answers: the kind of error, and lines of its own code."""
        submission = self.notebook.submission
        sources = {("", cell.number): cell.source for cell in submission.cells}
        sources |= {(name, None): source for name, source in submission.modules.items()}
        written = identifiers("\n".join(sources.values()))
        frames = []
        for frame in failure.frames[-3:]:
            lines = sources.get((frame.file, frame.cell), "").split("\n")
            if 0 < frame.line <= len(lines):
                function = frame.function if frame.function in written else "<module>"
                frames.append(structs.replace(frame, function=function, source=lines[frame.line - 1].strip()))
        is_known = failure.type in (*vars(builtins), *_ERRORS_OF_LIBRARIES)
        name = failure.name if failure.name in written else ""
        return Failure(failure.kind, failure.type if is_known else "Exception", "", name, tuple(frames))

    def _finished(self, name: str, verdict: Verdict) -> Verdict:
        question = self.questions[name]
        if question.hint and verdict.status == "failed":
            verdict = structs.replace(verdict, notes=(*verdict.notes, Note("hint", hint=question.hint)))
        if verdict.status == "manual" and not verdict.answer and name in self.notebook.asked_at:
            verdict = structs.replace(verdict, answer=self.notebook.source_of(name)[:20_000])
        return structs.replace(verdict, cells=(*self.notebook.cell_numbers(name), *verdict.cells))


def _judged(attempt: Attempt) -> Verdict:
    task = task_for(attempt.question)
    try:
        return task.judge.judge(task.key, attempt)
    except Exception as error:
        return grader_error(error)
