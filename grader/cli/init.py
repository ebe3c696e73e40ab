"""`grade init`."""

from pathlib import Path

import click

from grader.cli.options import NEW_FOLDER
from grader.cli.printing import say, warn


@click.command()
@click.argument("folder", type=NEW_FOLDER, default=".")
@click.option(
    "--ci",
    type=click.Choice(["github", "gitlab", "none"]),
    default="github",
    show_default=True,
    help="The site to write a workflow for. It tests the exercises on every push.",
)
def command(folder: Path, ci: str) -> None:
    """Make a private course in FOLDER, with one worked exercise and a seed of its own."""
    from grader.authoring.folders import WORKED, start_course
    from grader.publish.workflows import write_course_ci

    paths = start_course(folder)
    if ci != "none":
        written = write_course_ci(ci, folder)
        paths += written.paths
        warn(written.warnings)
    lines = [
        *(f"Wrote {path}" for path in paths),
        "",
        "Keep this folder from students: it holds the solutions and the seed of the hidden cases.",
        f"Read exercises/{WORKED}.yaml. Then, in the folder, try `grade verify` and `grade new NAME`.",
    ]
    say(*lines)
