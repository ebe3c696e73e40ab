"""The order of grading: each answer's own verdict, then follow-through."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from functools import partial

import numpy as np
from msgspec import structs

from grader.compare.values import is_numbers
from grader.engine import failures, follow_through
from grader.engine.lines import with_lines
from grader.engine.oracle import Oracle
from grader.engine.runs import Answer, Runs
from grader.engine.tasks import LOST, Task, grader_error, guarded, task_for
from grader.engine.work import Work
from grader.kinds.judging import Attempt, Verdict, marked
from grader.kinds.registry import KINDS
from grader.records.notes import Note
from grader.records.plan import Plan, Question
from grader.records.results import QuestionResult, Result
from grader.sandbox.protocol import Constant, Runner, StandIn
from grader.submission import Submission
from grader.support.errors import InputError


def asked_questions(plan: Plan, only: Collection[str]) -> list[Question]:
    names = [question.id for question in plan.questions]
    if unknown := [name for name in only if name not in names]:
        raise InputError(f"{plan.exercise} has no question `{unknown[0]}`. It has: {', '.join(names)}.")
    return [question for question in plan.questions if not only or question.id in only]


def grade_work(
    plan: Plan,
    work: Work,
    runner: Runner,
    *,
    only: Collection[str] = (),
    prove: bool = False,
    locate: bool = False,
    trace: bool = True,
    submission: Submission | None = None,
) -> Result:
    """Written answers are also looked for in the cells of `submission`."""
    asked = asked_questions(plan, only)
    needed = {name for question in asked for name in (question.id, *question.needs, *work.uses(question.id))}
    with ExitStack() as sessions, np.errstate(all="ignore"):  # an answer may be as large as 1e308
        grading = _Grading(plan, work, runner, sessions, prove, trace)
        verdicts = grading.run([question for question in plan.questions if question.id in needed])
        if locate:
            verdicts |= with_lines(
                asked, verdicts, grading.attempts, grading.oracle.ask if plan.reference else None, work.uses
            )
    written = [question for question in asked if KINDS[question.kind].is_prose]
    if submission and any(submission.prose or verdicts[each.id].status != "manual" for each in written):
        from grader.engine.written import with_written_cells

        verdicts |= with_written_cells(plan, submission, written, verdicts)
    results = [question_result(question, verdicts[question.id], plan) for question in asked]
    return summed(plan, results, work.name, work.notes, grading.runs.output, grading.runs.confined)


def summed(
    plan: Plan,
    results: Sequence[QuestionResult],
    name: str,
    notes: tuple[Note, ...],
    output: str,
    confined: bool,
) -> Result:
    score = round(sum(result.score for result in results), 6)
    most = round(sum(result.max_score for result in results if not result.bonus), 6)
    return Result(plan.exercise, score, most, tuple(results), name, notes, output, plan.public, confined)


def question_result(question: Question, verdict: Verdict, plan: Plan) -> QuestionResult:
    score = round(question.points * min(verdict.credit, 1), 6)
    is_wrong_value = plan.variants and verdict.credit < 1 and is_numbers(verdict.value)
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
        bonus=question.bonus,
        cells=verdict.cells,
    )


class _Grading:
    def __init__(
        self, plan: Plan, work: Work, runner: Runner, sessions: ExitStack, prove: bool, trace: bool
    ) -> None:
        self.plan, self.work = plan, work
        self.runs = Runs(plan, work, runner, sessions, prove, trace)
        self.oracle = sessions.enter_context(closing(Oracle(plan, runner)))
        self.verdicts: dict[str, Verdict] = {}
        self.attempts: dict[str, Attempt] = {}

    def run(self, questions: Sequence[Question]) -> dict[str, Verdict]:
        try:
            tasks = [task_for(question) for question in questions]
            answers = self.runs.answers(tasks, {})
        except Exception as error:
            return {question.id: self.work.refusal(question) or grader_error(error) for question in questions}
        self.verdicts = {name: answer.verdict for name, answer in answers.items()}
        self.attempts = {name: each.attempt for name, each in answers.items() if each.attempt}
        self._follow_through(questions, self.attempts)
        return {
            name: self._with_rivals(name, verdict, answers[name]) for name, verdict in self.verdicts.items()
        }

    def _with_rivals(self, name: str, verdict: Verdict, answer: Answer) -> Verdict:
        definition = answer.causes.definition if answer.causes else self.work.definition(name)
        if definition is None or verdict.status not in (*LOST, "missing"):
            return verdict
        return structs.replace(verdict, notes=(*verdict.notes, *failures.rivals(name, definition)))

    def _follow_through(self, questions: Sequence[Question], attempts: Mapping[str, Attempt]) -> None:
        """In the exercise's order, since an answer that earns its marks may pass them on."""
        lost = [task_for(question) for question in questions if self._may_follow(question.id, attempts)]
        verdicts, reruns = self.verdicts, self._with_right_answers(lost)
        for task in lost:
            name = task.question.id
            verdicts[name] = follow_through.with_code(verdicts[name], reruns.get(name), verdicts)
            if verdicts[name].status in LOST and name in attempts:
                following = guarded(partial(task.judge.follow_through, task.key, attempts[name], verdicts))
                verdicts[name] = follow_through.with_typed(verdicts[name], following, verdicts)

    def _may_follow(self, name: str, attempts: Mapping[str, Attempt]) -> bool:
        """An answer is also missing when its code is there, but stopped at an earlier answer."""
        status, definition = self.verdicts[name].status, self.work.definition(name)
        if status == "missing":
            return bool(definition and not definition.is_stub)
        return status in LOST and name in attempts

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
                verdicts = [grader_error(error)] * len(group)
            reruns |= {task.question.id: verdict for task, verdict in zip(group, verdicts, strict=True)}
        return reruns

    def _stand_in(self, question: Question) -> StandIn | None:
        if question.signature:
            return self.oracle.stand_in(question.id)
        task = task_for(question)
        right = task.judge.right_value(task.key)
        return None if right is None else Constant(right)

    def _credits(self, tasks: Sequence[Task], stand_ins: Mapping[str, StandIn]) -> list[float]:
        answers = self.runs.answers(tasks, stand_ins)
        return [answers[task.question.id].verdict.credit for task in tasks]
