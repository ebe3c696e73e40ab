"""Grading one submission in a worker, here or on another machine. It needs nothing but its job."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from msgspec import Struct
from msgspec.structs import replace

from grader import __version__
from grader.compare.case_set import check_in_child
from grader.compare.comparers.registry import RUN_IN_CHILDREN
from grader.engine.files import grade_file
from grader.gradebook.records import ResultEntry
from grader.lms.student_files import Contents, choose
from grader.locating import tools
from grader.records import values
from grader.records.notes import Note
from grader.records.plan import Plan
from grader.records.results import unanswered
from grader.sandbox import Sandbox
from grader.submission import (
    Submission,
    declared_ids,
)
from grader.support.errors import InputError
from grader.support.printable import printable
from grader.tracing.running import trace

_WAYS_TO_GRADE = """\
Grade on a recent Linux. Without one, choose one of these:
  - WSL, on Windows: run `wsl --install`, install the grader in its Ubuntu, and run this command there.
  - Docker: run `docker build -t grader .` beside the grader's Dockerfile. Then, in the course's folder:
      docker run --rm --network none -v .:/private/course grader batch EXERCISE SOURCE --out DIR --disposable
  - GitHub: `grade ci github` writes a workflow that grades the class there.
The grader's docs/systems.md has the steps. Pass --disposable only in a container or VM that holds nothing else."""
_KEPT_PLANS = 32
# Once for a worker, and not in each child that is traced, searched, or runs a course's comparer.
# `np.unique` imports `numpy.ma`, which takes longer than most submissions do.
_PRELOADED = (trace.__module__, check_in_child.__module__, *RUN_IN_CHILDREN, *tools.MODULES, "numpy.ma")

# Both outlive a job, so that libraries are imported and plans are sent once for each worker.
_idle_sandboxes: list[Sandbox] = []
_plans: dict[str, Plan] = {}


class Job(Struct, frozen=True):
    student: str
    exercise: str
    assignment: tuple[str, ...]  # all the exercises that the student's files may be meant for
    work: Contents | Submission  # only the code, where a gradebook of format 1 kept no files
    files_digest: str
    plan_digest: str
    disposable: bool
    plan: bytes = b""  # left out where the worker should have it already
    version: str = __version__
    feedback: bool = True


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
                f"could read the solutions or change grades.\n{_WAYS_TO_GRADE}"
            )
        yield sandbox
    finally:
        _idle_sandboxes.append(sandbox)


def check_confinement(disposable: bool) -> None:
    with _sandbox(disposable):
        pass


def run(job: Job) -> tuple[ResultEntry, Submission | None] | None:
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
    work, submission = job.work, None

    def read() -> Submission | None:
        nonlocal submission  # it is stored even if grading it fails
        if isinstance(work, Submission):
            submission = work
        elif work.files:
            submission = choose(plan, job.assignment, work)
        return submission

    with _sandbox(job.disposable) as sandbox:
        try:
            sandbox.warm(plan.libraries)
            graded = grade_file(
                lambda _: plan,  # the batch has chosen the student's variant already
                read,
                sandbox,
                whose=lambda *_: "",
                skipped=work.skipped if isinstance(work, Contents) else (),
                feedback=job.feedback,
            )
            submission = graded.submission
            entry = ResultEntry(
                job.student,
                graded.result,
                job.plan_digest,
                job.files_digest,
                problems=graded.problems,
                lacks_lines=not job.feedback and graded.result.lost_marks,
            )
        except Exception as error:  # one submission must not stop the class
            where = traceback.extract_tb(error.__traceback__)[-1]
            entry = faulted(job, plan, f"{error!r} in {where.name}, line {where.lineno}")
    if submission:
        entry = replace(entry, code_digest=submission.digest, declared=declared_ids(submission))
    return entry, submission


def faulted(job: Job, plan: Plan, reason: str) -> ResultEntry:
    """The reason may quote the plan, so it is kept from the result that the student sees."""
    problem = Note("classroom.crashed", {"exercise": job.exercise, "reason": printable(reason[-300:])})
    result = unanswered(plan, "grader_error")
    return ResultEntry(job.student, result, job.plan_digest, job.files_digest, problems=(problem,))
