"""`grade batch`"""

from pathlib import Path
from typing import Any

import click

from grader.cli import grading_a_class
from grader.cli.options import FILE, NEW_FOLDER, course_option, data_option, language_option


@click.command()
@click.argument("exercises", metavar="EXERCISE[,EXERCISE...]")
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@click.option("--out", required=True, type=NEW_FOLDER, help="The gradebook's folder.")
@click.option(
    "--roster", type=FILE, help="The class list: a CSV with ids, Moodle's worksheet or Canvas's gradebook."
)
@click.option("--regrade", is_flag=True, help="Also grade work that has not changed.")
@grading_a_class.options
@language_option
@data_option
@course_option
def command(exercises: str, source: Path, out: Path, **options: Any) -> None:
    """Grade a class. SOURCE is a folder of files or of students' folders, or a zip from Moodle or Canvas.

    Each result is saved as it arrives, and a second run grades only what has changed.
    """
    names = list(filter(None, map(str.strip, exercises.split(","))))
    if not names:
        raise click.BadParameter("name an exercise, such as one from `grade list`", param_hint="EXERCISE")
    grading_a_class.run(names, source, out, **options)
