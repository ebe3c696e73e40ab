"""The `grade` command. Each subcommand is a module here with a `command`, imported only when it runs."""

import gc
import importlib
import io
import os
import sys
from typing import Any

import click

from grader import __version__
from grader.cli.exits import EXIT_BAD_INPUT, EXIT_GRADER_FAULT
from grader.support.errors import InputError

SUMMARIES = {
    "check": "Check one submission; `grade EXERCISE` is short for this.",
    "list": "Show the exercises, with titles and points.",
    "start": "Write a starter file.",
    "init": "Make a new course.",
    "new": "Add an exercise to the course.",
    "import": "Add an exercise from a solved notebook, with no tests to write.",
    "schema": "Print the JSON Schema of an exercise, for editors.",
    "verify": "Test the exercises themselves.",
    "handout": "Make handouts or worked solutions.",
    "release": "Make all that students get: pack, handouts and starters.",
    "batch": "Grade a class.",
    "regrade": "Grade a class again from its gradebook, after an exercise has changed.",
    "backup": "Copy a whole gradebook, even while it is in use.",
    "term": "Combine the grades of several batches into a term grade.",
    "export": "Write grades and feedback for Moodle, Canvas or a spreadsheet.",
    "adjust": "Set extensions and the late policy, choose an attempt, and show the history.",
    "mark": "Mark open answers and override marks.",
    "stats": "Report on a class.",
    "similar": "Find submissions that are alike.",
    "ci": "Write a CI workflow or a Gradescope autograder.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUMMARIES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUMMARIES:
            return None
        command: click.Command = importlib.import_module(f"grader.cli.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and args[0] not in (*SUMMARIES, "--help", "-h", "--version"):
            args = ["check", *args]
        return super().parse_args(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(SUMMARIES.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except (InputError, OSError) as error:
            from grader.support.printable import printable

            click.echo(f"grade: {printable(str(error))}", err=True)
            ctx.exit(EXIT_BAD_INPUT)
        except Exception:
            import traceback

            traceback.print_exc()
            click.echo("grade: this is an internal error of the grader. It is not your mistake.", err=True)
            ctx.exit(EXIT_GRADER_FAULT)


@click.group(
    cls=_Commands,
    subcommand_metavar="EXERCISE [FILE] | COMMAND [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__)
def grade() -> None:
    """Check mathematical programming exercises. Try `grade list`, `grade start EXERCISE`, `grade EXERCISE`."""


def main() -> None:
    # Most of a check is imports, which make no garbage; and the matrices here are too small for threads.
    gc.set_threshold(100_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        grade(prog_name="grade")
    finally:
        gc.freeze()  # spares the exit a last collection
