"""From a plan and a submission to a result. The student's check, the notebook call and the batch all use it."""

from collections.abc import Collection

from grader.engine.grading import grade_work
from grader.engine.work import FileWork
from grader.records.plan import Plan
from grader.records.results import Result
from grader.sandbox.protocol import Runner
from grader.submission import Submission

__all__ = ["grade", "grade_work"]


def grade(
    plan: Plan,
    submission: Submission,
    runner: Runner,
    *,
    only: Collection[str] = (),
    prove: bool = False,
    locate: bool = False,
) -> Result:
    return grade_work(plan, FileWork(plan, submission, runner), runner, only=only, prove=prove, locate=locate)
