"""`grade handout`."""

from pathlib import Path

import click

from grader.cli.options import course_option, data_option, language_option, student_option
from grader.course import find_course
from grader.render.handout import FORMATS, Handouts
from grader.support.printable import printable


@click.command()
@click.argument("exercises", nargs=-1, metavar="[EXERCISE]...")
@click.option(
    "--to",
    "formats",
    type=click.Choice(FORMATS),
    multiple=True,
    default=["html"],
    show_default=True,
    help="May be repeated.",
)
@language_option
@click.option(
    "--solutions", is_flag=True, help="Add the worked solutions, the rubrics and the reference's code."
)
@click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), default="handouts", show_default=True
)
@student_option
@course_option
@data_option
def command(
    exercises: tuple[str, ...],
    formats: tuple[str, ...],
    lang: str | None,
    solutions: bool,
    out: Path,
    student: str,
    course_path: Path | None,
    data: dict[str, Path],
) -> None:
    """Make one sheet of the exercises named, or of all. Notebooks come one to an exercise."""
    course = find_course(course_path)
    names = exercises or course.names()
    plans = course.plans(names, public=not solutions, data=data, student=student, to_read=True)
    written = Handouts(lang or course.theme.lang, course.theme, solutions=solutions).write(
        plans, formats, out
    )
    for warning in written.warnings:
        click.echo(f"grade: warning: {printable(warning)}", err=True)
    for path in written.paths:
        click.echo(printable(str(path)))
