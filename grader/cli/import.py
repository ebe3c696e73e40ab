"""`grade import`."""

from pathlib import Path

import click

from grader.cli.options import FILE, command_names, course_option
from grader.cli.printing import say


@click.command()
@click.argument("name")
@click.argument("solved", metavar="SOLVED.ipynb", type=FILE)
@click.option("--blank", type=FILE, metavar="BLANK.ipynb", help="The notebook that students get.")
@click.option(
    "--file",
    "data",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="A data file or folder that the notebook reads. May be repeated.",
)
@course_option
def command(
    name: str, solved: Path, blank: Path | None, data: tuple[Path, ...], course_path: Path | None
) -> None:
    """Add the exercise NAME to the course, from a notebook that you have solved. No test needs to be written.

    Without --blank, comments such as `# BEGIN SOLUTION` and `# END SOLUTION` say what students fill in.
    """
    from grader.authoring.folders import check_name, own_course
    from grader.authoring.importing.importer import import_notebook
    from grader.authoring.importing.summary import summary
    from grader.course.specs import shown
    from grader.sandbox import Sandbox

    course = own_course(course_path)
    check_name(name, command_names())
    say("Running your solution. This takes as long as the notebook does.", err=True)
    with Sandbox() as sandbox:
        imported = import_notebook(course, name, solved, blank, data, sandbox)
    say(summary(imported, shown(course.spec_path(name))))
