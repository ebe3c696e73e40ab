"""The order of grading: every public probe, then every hidden one, then verdicts, then follow-through.

Whatever a child says after its first hidden case may hold that case, so none of it is ever shown.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from msgspec import structs

from grader.compare.referee import Referees
from grader.engine import failures, follow_through
from grader.engine.children import Children
from grader.engine.oracle import Oracle
from grader.engine.work import Work
from grader.kinds.judging import Attempt, Judge, Verdict, marked
from grader.kinds.registry import KINDS, judge_of
from grader.records.notes import Note
from grader.records.plan import Plan, Question
from grader.records.program import Program
from grader.records.results import QuestionResult, Result
from grader.records.values import decode
from grader.sandbox.protocol import Constant, Failure, Outcome, Probe, Runner, Session, StandIn
from grader.support.errors import InputError

_LOST = ("partial", "failed", "error", "timeout")


class Task(NamedTuple):
    question: Question
    judge: Judge[Any]
    key: Any
    public: list[Probe]
    hidden: list[Probe]


@lru_cache(maxsize=256)
def _prepared(kind: str, name: str, encoded_key: bytes) -> tuple[Judge[Any], Any, list[Probe], list[Probe]]:
    judge = judge_of(kind)
    key = decode(encoded_key, judge.key)
    return judge, key, *judge.probes(name, key)


def task_for(question: Question) -> Task:
    return Task(question, *_prepared(question.kind, question.id, bytes(question.key)))


def grade_work(
    plan: Plan, work: Work, runner: Runner, *, only: Collection[str] = (), prove: bool = False
) -> Result:
    names = [question.id for question in plan.questions]
    if unknown := [name for name in only if name not in names]:
        raise InputError(f"{plan.exercise} has no question `{unknown[0]}`. It has: {', '.join(names)}.")
    asked = [question for question in plan.questions if not only or question.id in only]
    needed = {name for question in asked for name in (question.id, *question.needs, *work.uses(question.id))}
    with ExitStack() as sessions, np.errstate(all="ignore"):  # an answer may be as large as 1e308
        grading = _Grading(plan, work, runner, sessions, prove)
        verdicts = grading.run([question for question in plan.questions if question.id in needed])
    results = tuple(_result(question, verdicts[question.id], plan) for question in asked)
    return Result(
        plan.exercise,
        round(sum(result.score for result in results), 6),
        round(sum(result.max_score for result in results), 6),
        results,
        work.name,
        work.notes,
        grading.output,
        plan.public,
        grading.confined,
    )


def _result(question: Question, verdict: Verdict, plan: Plan) -> QuestionResult:
    score = round(question.points * min(verdict.credit, 1), 6)
    is_wrong_value = plan.variants and verdict.credit < 1 and isinstance(verdict.value, np.ndarray)
    return QuestionResult(
        question.id,
        verdict.status,
        score,
        question.points,
        verdict.notes,
        verdict.answer,
        verdict.behaviour,
        verdict.figure,
        tuple(verdict.value.ravel().tolist()) if is_wrong_value else (),
    )


def _grader_error(error: Exception) -> Verdict:
    import logging

    logging.getLogger("grader").error("a check could not be completed", exc_info=error)
    return Verdict("grader_error", notes=(Note("grader_error", {"type": type(error).__name__}),))


def _guarded(decide: Callable[[], Verdict | None]) -> Verdict | None:
    """A fault of the grader leaves one mark open: it is never a zero, and costs no other question."""
    try:
        return decide()
    except Exception as error:
        return _grader_error(error)


class _Grading:
    def __init__(self, plan: Plan, work: Work, runner: Runner, sessions: ExitStack, prove: bool) -> None:
        self.plan, self.work, self.prove = plan, work, prove
        self.children = Children(plan, work, runner, sessions)
        self.oracle = sessions.enter_context(closing(Oracle(plan, runner)))
        self.referee = sessions.enter_context(closing(Referees(runner)))
        self.output, self.confined = "", True
        self.verdicts: dict[str, Verdict] = {}

    def run(self, questions: Sequence[Question]) -> dict[str, Verdict]:
        self.verdicts = {q.id: verdict for q in questions if (verdict := self.work.refusal(q))}
        try:
            tasks = [task_for(question) for question in questions if question.id not in self.verdicts]
            attempts = self._first_pass(tasks) if tasks else {}
        except Exception as error:
            return (
                dict.fromkeys((question.id for question in questions), _grader_error(error)) | self.verdicts
            )
        self._follow_through(questions, attempts)
        return {name: self._with_rivals(name, verdict) for name, verdict in self.verdicts.items()}

    def _first_pass(self, tasks: Sequence[Task]) -> dict[str, Attempt]:
        program, session = self.work.open({})
        with closing(session):
            public = [session.ask(task.public, task.question.seconds) for task in tasks]
            self.output, self.confined = session.output, session.confined
            attempts = self._attempts(tasks, public, program, session)
        for task in tasks:
            name = task.question.id
            verdict = _guarded(partial(self._judge, task, attempts[name]))
            assert verdict
            is_lost = verdict.status in (*_LOST, "missing")
            self.verdicts[name] = (
                self._with_causes(verdict, task, program, session.failures) if is_lost else verdict
            )
        return attempts

    def _attempts(
        self, tasks: Sequence[Task], public: Sequence[list[Outcome]], program: Program, session: Session
    ) -> dict[str, Attempt]:
        attempts = {}
        for task, outcomes in zip(tasks, public, strict=True):
            question, first = task.question, outcomes[0]
            # What hangs on its first case would only hang again.
            is_stuck = first.failure is not None and first.failure.kind != "exception"
            attempts[question.id] = Attempt(
                self.plan,
                question,
                self.work.definition(question.id),
                outcomes,
                [first] * len(task.hidden) if is_stuck else session.ask(task.hidden, question.seconds),
                partial(self._explain, question, program, session.failures),
                partial(self.children.ask_fresh_child, question),
                partial(self.children.ask_unmarked_child, question),
                partial(self.children.ask_trusted_child, question),
                self.referee,
                self.prove,
            )
        return attempts

    @staticmethod
    def _judge(task: Task, attempt: Attempt) -> Verdict:
        failed = next((outcome for outcome in attempt.public if outcome.failure), None)
        if failed and not task.judge.judges_failures:
            return attempt.explain(failed)
        return task.judge.judge(task.key, attempt)

    def _explain(
        self, question: Question, program: Program, failed: Mapping[int, Failure], outcome: Outcome
    ) -> Verdict:
        assert outcome.failure
        cause = failures.root_cause(outcome.failure, program, failed)
        return failures.explain(
            cause, question, question.seconds if cause is outcome.failure else self.plan.load_seconds
        )

    def _with_causes(
        self, verdict: Verdict, task: Task, program: Program, failed: Mapping[int, Failure]
    ) -> Verdict:
        """Adds the general hint, and the failed statement that may lie behind a lost mark."""
        question, definition = task.question, self.work.definition(task.question.id)
        broken = [index for index in definition.statements if index in failed] if definition else []

        def cause(index: int) -> Failure:
            return failures.root_cause(failures.located(index, program, failed), program, failed)

        has_value = verdict.status not in ("error", "timeout")
        if definition and definition.last in broken and has_value and not verdict.credit:
            verdict = failures.explain(cause(definition.last), question, self.plan.load_seconds)
        notes = list(verdict.notes)
        if question.hint and verdict.status == "failed" and all(note.hint is None for note in notes):
            notes.append(Note("hint", hint=question.hint))
        blocks = failures.traceback(cause(broken[0])) if broken else ()
        told = tuple(block.text.rpartition("\n")[2] for note in notes for block in note.blocks)
        if blocks and blocks[0].text.rpartition("\n")[2] not in told:  # the last line says what went wrong
            notes.append(Note("failed_statement", blocks=blocks))
        return structs.replace(verdict, notes=tuple(notes))

    def _with_rivals(self, name: str, verdict: Verdict) -> Verdict:
        definition = self.work.definition(name)
        if definition is None or verdict.status not in (*_LOST, "missing"):
            return verdict
        return structs.replace(verdict, notes=(*verdict.notes, *failures.rivals(name, definition)))

    def _follow_through(self, questions: Sequence[Question], attempts: Mapping[str, Attempt]) -> None:
        """In the exercise's order, since an answer that earns its marks may pass them on."""
        lost = [task_for(question) for question in questions if self._may_follow(question.id, attempts)]
        verdicts, reruns = self.verdicts, self._with_right_answers(lost)
        for task in lost:
            name = task.question.id
            verdicts[name] = follow_through.with_code(verdicts[name], reruns.get(name), verdicts)
            if verdicts[name].status in _LOST and name in attempts:
                following = _guarded(partial(task.judge.follow_through, task.key, attempts[name], verdicts))
                verdicts[name] = follow_through.with_typed(verdicts[name], following, verdicts)

    def _may_follow(self, name: str, attempts: Mapping[str, Attempt]) -> bool:
        """An answer is also missing when its code is there, but stopped at an earlier answer."""
        status, definition = self.verdicts[name].status, self.work.definition(name)
        if status == "missing":
            return bool(definition and not definition.is_stub)
        return status in _LOST and name in attempts

    def _with_right_answers(self, tasks: Iterable[Task]) -> dict[str, Verdict]:
        """Grades again each answer that uses wrong ones, with the reference answering for those."""
        known = [question for question in self.plan.questions if question.id in self.verdicts]
        groups: dict[tuple[str, ...], list[Task]] = {}
        stand_ins: dict[str, StandIn | None] = {}
        for task in (task for task in tasks if not KINDS[task.question.kind].is_guessable):
            wrong = follow_through.to_replace(task.question.id, known, self.verdicts, self.work.uses)
            stand_ins |= {q.id: self._stand_in(q) for q in known if q.id in wrong}
            if replaced := tuple(name for name in wrong if stand_ins[name]):
                groups.setdefault(replaced, []).append(task)
        reruns: dict[str, Verdict] = {}
        for replaced, group in groups.items():
            try:
                credits = self._credits(group, {n: s for n, s in stand_ins.items() if s and n in replaced})
                verdicts = [marked(credit, follows_from=replaced) for credit in credits]
            except Exception as error:
                verdicts = [_grader_error(error)] * len(group)
            reruns |= {task.question.id: verdict for task, verdict in zip(group, verdicts, strict=True)}
        return reruns

    def _stand_in(self, question: Question) -> StandIn | None:
        if question.signature:
            return self.oracle.stand_in(question.id)
        task = task_for(question)
        right = task.judge.right_value(task.key)
        return None if right is None else Constant(right)

    def _credits(self, tasks: Sequence[Task], stand_ins: Mapping[str, StandIn]) -> list[float]:
        program, session = self.work.open(stand_ins)
        with closing(session):
            public = [session.ask(task.public, task.question.seconds) for task in tasks]
            attempts = self._attempts(tasks, public, program, session)
        quiet = partial(
            replace,
            ask_unmarked_child=lambda probes: [Outcome(failure=Failure("crash"))] * len(probes),
            prove=False,
        )
        return [self._judge(task, quiet(attempts[task.question.id])).credit for task in tasks]
