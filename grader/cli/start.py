"""`grade start`."""

from pathlib import Path

import click

from grader.cli.options import course_option, data_option, language_option, student_option
from grader.course import find_course
from grader.render.starter import starter_notebook, starter_source
from grader.support.errors import InputError


@click.command()
@click.argument("exercise")
@click.option(
    "--notebook", is_flag=True, help="Write EXERCISE.ipynb, with the whole statement, not EXERCISE.py."
)
@student_option
@language_option("en")
@data_option
@course_option
def command(
    exercise: str, notebook: bool, student: str, lang: str, data: dict[str, Path], course_path: Path | None
) -> None:
    """Write a starter, and the exercise's data files, in this folder. No file is ever overwritten."""
    course = find_course(course_path)
    plan = course.plan(exercise, public=True, data=data, student=student)
    if plan.variants and not student:
        raise InputError(f"in {plan.exercise} each student has their own data. Add --student YOUR_ID.")
    starter = Path(f"{plan.exercise}.{'ipynb' if notebook else 'py'}")
    text = (starter_notebook if notebook else starter_source)(plan, lang, course.theme)
    if not _write_new(starter, text.encode()):
        raise InputError(f"{starter} already exists, and was left as it is. Move it away to start afresh.")
    for name, content in plan.files.items():
        click.echo(f"Wrote {name}." if _write_new(Path(Path(name).name), content) else f"Kept your {name}.")
    click.echo(f"Wrote {starter}. Fill it in, then run: grade {plan.exercise}")


def _write_new(path: Path, content: bytes) -> bool:
    try:
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        return False
    return True
