"""`grade handout`."""

from pathlib import Path

import click

from grader.cli.options import NEW_FOLDER, course_option, data_option, language_option, student_option
from grader.cli.printing import say, warn
from grader.course import find_course
from grader.render.handout import FORMATS, Handouts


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
@click.option("--out", type=NEW_FOLDER, default="handouts", show_default=True)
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
    warn(written.warnings)
    say(*written.paths)
