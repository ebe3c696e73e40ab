"""From a student's file to a result. Every interface comes through here."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from msgspec import structs

from grader.engine.grading import grade_work
from grader.engine.variant_owner import declared_id
from grader.engine.work import FileWork, Work
from grader.kinds.registry import KINDS
from grader.records.notes import Note
from grader.records.plan import Plan
from grader.records.results import Result, unanswered
from grader.sandbox.protocol import Runner
from grader.submission import Submission, UnreadableSubmission


class GradedFile(NamedTuple):
    plan: Plan  # the student's own, where each has their own data
    result: Result
    submission: Submission | None = None
    problems: tuple[Note, ...] = ()  # files that were passed over or could not be read
    refusal: UnreadableSubmission | None = None

    def or_raise(self) -> "GradedFile":
        """For a caller whose user is at hand, and can choose another file."""
        if self.refusal:
            raise self.refusal
        return self


def grade(
    plan: Plan,
    submission: Submission,
    runner: Runner,
    *,
    only: Collection[str] = (),
    prove: bool = False,
    locate: bool = False,
    trace: bool = True,
    work_of: Callable[[Plan, Submission, Runner], Work] = FileWork,
) -> Result:
    if plan.homework:
        from grader.engine.homework import grade_homework

        return grade_homework(plan, submission, runner, only, prove, locate)
    work = work_of(plan, submission, runner)
    return grade_work(
        plan, work, runner, only=only, prove=prove, locate=locate, trace=trace, submission=submission
    )


def grade_file(
    plan_for: Callable[[str], Plan],
    read: Callable[[], Submission | None],
    runner: Runner,
    *,
    whose: Callable[[Plan, Submission], str] = declared_id,
    skipped: tuple[Note, ...] = (),
    work_of: Callable[[Plan, Submission, Runner], Work] = FileWork,
    only: Collection[str] = (),
    prove: bool = False,
    feedback: bool = True,
    course: str = "",
) -> GradedFile:
    """`plan_for` takes a student's id, or "" for nobody's. `read` gives None where nothing was handed in.

    Without `feedback` the marks are the same, but wrong code is not searched for its line or its formula.
    """
    plan = plan_for("")
    try:
        submission = read()
        if submission and submission.is_only_text and not any(KINDS[q.kind].is_prose for q in plan.questions):
            raise UnreadableSubmission("no_code", {"file": submission.name})
    except UnreadableSubmission as error:
        problems = (*skipped, error.note)
        return GradedFile(plan, unanswered(plan, "missing", *problems), None, problems, error)
    if submission is None:
        return GradedFile(
            plan, unanswered(plan, "missing", *skipped or [Note("classroom.nothing")]), None, skipped
        )
    if plan.variants:
        plan = plan_for(whose(plan, submission))
    result = grade(
        plan, submission, runner, only=only, prove=prove, locate=feedback, trace=feedback, work_of=work_of
    )
    return GradedFile(
        plan, structs.replace(result, notes=(*skipped, *result.notes), course=course), submission, skipped
    )
