"""Gradescope's autograder: its zip, and what `run_autograder` runs in the container."""

import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec import Struct, json, structs

from grader.course import Course
from grader.engine.files import grade_file
from grader.engine.variant_owner import declared_id
from grader.gradebook.people import loose
from grader.lms.student_files import choose, in_folder, read_contents
from grader.publish.wheel import WHEEL, make_wheel, requirements, zipped
from grader.publish.workflows import template
from grader.records.notes import Note
from grader.records.plan import Plan
from grader.records.program import Program
from grader.records.results import Result, unanswered
from grader.records.theme import Theme
from grader.records.values import decode, encode
from grader.render.formats.gradescope import default_visibility, to_gradescope
from grader.render.formats.terminal import to_terminal
from grader.sandbox import Sandbox
from grader.sandbox.protocol import Probe
from grader.submission import Submission
from grader.support.errors import InputError

_ASSIGNMENT = "assignment.plans"
_SCRIPTS = ("setup.sh", "run_autograder")
_TIME_USED = 0.9  # of Gradescope's timeout; the rest is for starting and for writing the results


class _Assignment(Struct, frozen=True):
    """Compiled, so that no run spends time on it and the course's seed stays at home.

    An exercise is a list: its plan, and then its variants where each student has their own data.
    """

    exercises: list[list[Plan]]
    previews: list[list[Plan]]  # public; for what students see before the verdicts show
    lang: str
    theme: Theme
    visibility: str
    seconds: float  # after which Gradescope ends the run, and scores it 0


class _OutOfTime(BaseException):
    """Not an `Exception`, which the engine would take for a fault in one question."""


class _User(Struct, frozen=True):
    sid: str | int | None = None


class _Metadata(Struct, frozen=True):
    users: list[_User] = []


def make_autograder(
    course: Course, exercises: Sequence[str], lang: str, visibility: str | None = None, seconds: float = 600
) -> bytes:
    names = course.resolve_all(exercises)
    visibility = visibility or default_visibility(not course.practice)
    with Sandbox() as sandbox:

        def compiled(name: str, public: bool) -> list[Plan]:
            variants = course.variants(name, sandbox=sandbox, public=public)
            return [course.plan(name, sandbox=sandbox, public=public), *variants]

        full = [compiled(name, public=False) for name in names]
        if full[0][0].public:
            raise InputError(f"{course.path} has only the public checks. Give --course the course's folder.")
        previews = [compiled(name, public=True) for name in names if visibility != "visible"]
    files = {name: template(f"gradescope/{name}") for name in _SCRIPTS} | {
        "requirements.txt": requirements(
            f"./{WHEEL}", [name for plans in full for name in plans[0].libraries]
        ),
        WHEEL: make_wheel(),
        _ASSIGNMENT: encode(_Assignment(full, previews, lang, course.theme, visibility, seconds)),
    }
    return zipped(files, executable=_SCRIPTS)


def run(root: Path) -> None:
    """Where this raises, there is no results.json, and so no grade rather than a wrong one."""
    path = root / "source" / _ASSIGNMENT
    with Sandbox() as sandbox:
        assignment = decode(path.read_bytes(), _Assignment)
        _refuse_if_readable(path, sandbox)
        names = [plans[0].exercise for plans in assignment.exercises]
        previews, results = [], []
        signal.signal(signal.SIGALRM, _stop)
        with suppress(_OutOfTime):
            signal.setitimer(signal.ITIMER_REAL, _TIME_USED * assignment.seconds)
            # First, so that nothing left behind by a hidden case can reach them.
            for plans in assignment.previews:
                previews.append((_grade(plans, root, names, sandbox), plans[0]))
            for plans in assignment.exercises:
                results.append(_grade(plans, root, names, sandbox))
            signal.setitimer(signal.ITIMER_REAL, 0)
    unfinished = assignment.exercises[len(results) :]
    results += [unanswered(plans[0], "grader_error", Note("publish.out_of_time")) for plans in unfinished]
    lang, theme = assignment.lang, assignment.theme
    preview = "\n\n".join(to_terminal(result, plan, lang, theme) for result, plan in previews)
    report = to_gradescope(results, lang, theme, assignment.visibility, preview)
    (root / "results" / "results.json").write_bytes(report.encode())


def _stop(*_: object) -> None:
    raise _OutOfTime


def _refuse_if_readable(path: Path, sandbox: Sandbox) -> None:
    session = sandbox.session(Program("probe.py", ()), seconds=5)
    [outcome] = session.ask([Probe("open(path, 'rb').close()", {"path": str(path.resolve())})], 5)
    session.close()
    if not (outcome.failure and outcome.failure.type == "PermissionError"):
        lacking = "; ".join(sandbox.missing_protections)
        raise InputError(f"student code could read {path}, so none was run. This system lacks: {lacking}.")


def _grade(plans: Sequence[Plan], root: Path, exercises: Sequence[str], sandbox: Sandbox) -> Result:
    plan, *variants = plans
    contents = read_contents(in_folder(root / "submission", leave_out=root), exercises)
    graded = grade_file(
        lambda student: variants[plan.variant_of(student)] if student else plan,
        lambda: choose(plan, exercises, contents),
        sandbox,
        whose=partial(_student, metadata=root / "submission_metadata.json"),
        skipped=contents.skipped,
    )
    # The container is thrown away, and the warning about confinement is for someone at their own machine.
    return structs.replace(graded.result, confined=True)


def _student(plan: Plan, submission: Submission, metadata: Path) -> str:
    """The file's own word counts only among partners, and in the instructor's trial, which has no submitter."""
    users = json.decode(metadata.read_bytes(), type=_Metadata).users
    ids = [str(user.sid) for user in users if user.sid]
    if users and not ids:
        raise InputError(
            f"{plan.exercise} needs the submitter's student id, and Gradescope's roster has none."
        )
    if len(ids) == 1:
        return ids[0]
    declared = declared_id(plan, submission)
    return declared if not ids or loose(declared) in map(loose, ids) else ids[0]


if __name__ == "__main__":
    try:
        run(Path(sys.argv[1]))
    except InputError as error:
        sys.exit(f"grade: {error}")
