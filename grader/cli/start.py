"""`grade start`."""

from pathlib import Path

import click

from grader.cli.check import find_work
from grader.cli.options import course_option, data_option, language_option, student_option
from grader.cli.printing import say
from grader.course import find_course
from grader.records.plan import Plan
from grader.render.starter import starter_notebook, starter_source
from grader.submission import UnreadableSubmission, declared_ids, read_submission
from grader.support.errors import InputError
from grader.support.files import set_aside


@click.command()
@click.argument("exercise")
@click.option(
    "--notebook", is_flag=True, help="Write EXERCISE.ipynb, with the whole statement, not EXERCISE.py."
)
@student_option
@language_option
@data_option
@course_option
def command(
    exercise: str,
    notebook: bool,
    student: str,
    lang: str | None,
    data: dict[str, Path],
    course_path: Path | None,
) -> None:
    """Write a starter, and the exercise's data files, in this folder. No file is ever overwritten or hidden."""
    course = find_course(course_path)
    plan = course.plan_to_read(exercise, public=True, data=data, student=student)
    if plan.variants and not student:
        raise InputError(f"in {plan.exercise} each student has their own data. Add --student YOUR_ID.")
    notebook = notebook or bool(plan.homework)
    starter = Path(f"{plan.exercise}.{'ipynb' if notebook else 'py'}")
    text = (starter_notebook if notebook else starter_source)(
        plan, lang or course.theme.language, course.theme
    )
    check = f"grade {plan.exercise}"
    if begun := _work_hidden_by(starter, plan):
        say(f"{begun} is already here, so nothing was written. Fill it in, then run: {check}")
        return
    if not _write_new(starter, text.encode()):
        raise InputError(f"{starter} already exists, and was left as it is. Move it away to start afresh.")
    for name, content in plan.given_files.items():
        path = Path(name)
        if plan.student and (old := set_aside(path, content)):
            say(f"{path} did not hold your data, and is now {old}.")
        say(f"Wrote {name}." if _write_new(path, content) else f"Kept your {name}.")
    say(f"Wrote {starter}. Fill it in, then run: {check}")


def _work_hidden_by(starter: Path, plan: Plan) -> Path | None:
    """The file that a check here finds now, if it would find a new starter instead."""
    try:
        found = find_work(plan, Path())
        # A release's notebook that only asks for the id holds no work.
        if plan.variants and not any(declared_ids(read_submission(found))):
            return None
    except UnreadableSubmission:
        return None
    return None if found in (starter.with_suffix(".py"), starter.with_suffix(".ipynb")) else found


def _write_new(path: Path, content: bytes) -> bool:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        return False
    return True
