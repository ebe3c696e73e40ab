"""Grading one submission in a worker, here or on another machine. It needs nothing but its job."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from msgspec import Struct
from msgspec.structs import replace

from grader import __version__
from grader.engine import grade
from grader.gradebook.final_marks import unanswered
from grader.gradebook.records import ResultEntry as Entry
from grader.lms.student_files import Contents, choose
from grader.records import values
from grader.records.notes import Note
from grader.records.plan import Plan
from grader.sandbox import Sandbox
from grader.submission import (
    Submission,
    UnreadableSubmission,
    declared_ids,
)
from grader.support.errors import InputError
from grader.support.printable import printable

_KEPT_PLANS = 32
_PRELOADED = ("grader.tracing.running",)  # once for a worker, not in each child that is traced

# Both outlive a job, so that libraries are imported and plans are sent once for each worker.
_idle_sandboxes: list[Sandbox] = []
_plans: dict[str, Plan] = {}


class Job(Struct, frozen=True):
    student: str
    exercise: str
    assignment: tuple[str, ...]  # all the exercises that the student's files may be meant for
    work: Contents | Submission  # code from the gradebook, where the source no longer has the student
    files_digest: str
    plan_digest: str
    disposable: bool
    plan: bytes = b""  # left out where the worker should have it already
    version: str = __version__


def start_sandbox() -> None:
    _idle_sandboxes.append(Sandbox(_PRELOADED))


def close_sandboxes() -> None:
    with suppress(IndexError):
        while True:
            _idle_sandboxes.pop().close()


@contextmanager
def _sandbox(disposable: bool) -> Iterator[Sandbox]:
    try:
        sandbox = _idle_sandboxes.pop()
    except IndexError:
        sandbox = Sandbox(_PRELOADED)
    try:
        if not disposable and sandbox.missing_protections:
            missing = "; ".join(sandbox.missing_protections)
            raise InputError(
                f"Students' code cannot be confined here (missing: {missing}), so it "
                "could read the solutions or change grades. Grade on a recent Linux, or pass --disposable if "
                "this machine is a container or VM that holds nothing else and will be thrown away."
            )
        yield sandbox
    finally:
        _idle_sandboxes.append(sandbox)


def check_confinement(disposable: bool) -> None:
    with _sandbox(disposable):
        pass


def run(job: Job) -> tuple[Entry, Submission | None] | None:
    """None asks for the job again, with its plan."""
    if job.version != __version__:
        raise InputError(
            f"A worker has version {__version__} of the grader, not {job.version}. Install the same."
        )
    plan = _plans.get(job.plan_digest)
    if plan is None:
        if not job.plan:
            return None
        if len(_plans) >= _KEPT_PLANS:
            _plans.clear()
        plan = _plans[job.plan_digest] = values.decode(job.plan, Plan)
    with _sandbox(job.disposable) as sandbox:
        submission = None
        skipped = job.work.skipped if isinstance(job.work, Contents) else ()
        try:
            submission = (
                job.work
                if isinstance(job.work, Submission)
                else choose(job.exercise, job.assignment, job.work)
            )
            if submission is None:
                result = unanswered(plan, "missing", *skipped or [Note("classroom.nothing")])
                return Entry(job.student, result, job.plan_digest, job.files_digest, problems=skipped), None
            sandbox.warm(plan.libraries)
            result = grade(plan, submission, sandbox)
            result = replace(result, notes=(*skipped, *result.notes))
            entry = Entry(job.student, result, job.plan_digest, job.files_digest, problems=skipped)
        except UnreadableSubmission as error:
            problems = (*skipped, error.note)
            result = unanswered(plan, "missing", *problems)
            return Entry(job.student, result, job.plan_digest, job.files_digest, problems=problems), None
        except Exception as error:  # one submission must not stop the class
            where = traceback.extract_tb(error.__traceback__)[-1]
            entry = faulted(job, plan, f"{error!r} in {where.name}, line {where.lineno}")
    if submission:
        entry = replace(entry, code_digest=submission.digest, declared=declared_ids(submission))
    return entry, submission


def faulted(job: Job, plan: Plan, reason: str) -> Entry:
    """The reason may quote the plan, so it is kept from the result that the student sees."""
    problem = Note("classroom.crashed", {"exercise": job.exercise, "reason": printable(reason[-300:])})
    result = unanswered(plan, "grader_error")
    return Entry(job.student, result, job.plan_digest, job.files_digest, problems=(problem,))
