"""`grade new`."""

from pathlib import Path

import click

from grader.cli.options import command_names, course_option
from grader.cli.printing import say


@click.command()
@click.argument("name")
@course_option
def command(name: str, course_path: Path | None) -> None:
    """Add a small exercise and its reference solution, to edit. No file is ever overwritten."""
    from grader.authoring.folders import add_exercise, own_course
    from grader.course.specs import shown

    spec, reference = map(shown, add_exercise(own_course(course_path), name, command_names()))
    say(f"Wrote {spec} and {reference}. Edit them, then run: grade verify {name}")
