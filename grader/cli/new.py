"""`grade new`."""

from pathlib import Path

import click

from grader.cli.options import course_option
from grader.support.printable import printable


@click.command()
@click.argument("name")
@course_option
@click.pass_context
def command(ctx: click.Context, name: str, course_path: Path | None) -> None:
    """Add a small exercise and its reference solution, to edit. No file is ever overwritten."""
    from grader.authoring.folders import add_exercise, own_course
    from grader.course.specs import shown

    group = ctx.find_root().command
    assert isinstance(group, click.Group)
    spec, reference = map(shown, add_exercise(own_course(course_path), name, group.list_commands(ctx)))
    click.echo(printable(f"Wrote {spec} and {reference}. Edit them, then run: grade verify {name}"))
