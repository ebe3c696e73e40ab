"""`grade regrade`"""

from pathlib import Path
from typing import Any

import click

from grader.cli import grading_a_class
from grader.cli.options import batch_argument, course_option, data_option, language_option
from grader.gradebook.store import Gradebook


@click.command()
@batch_argument
@click.option("--all", "regrade", is_flag=True, help="Also grade work that has not changed.")
@grading_a_class.options
@language_option
@data_option
@course_option
def command(folder: Path, **options: Any) -> None:
    """Grade the work in DIR, the folder of a batch, on the exercises as they are now.

    The gradebook has the students' files, so you need no download.
    """
    with Gradebook(folder) as book:
        names = list(book.plans())
    grading_a_class.run(names, None, folder, **options)
