"""Chooses the subcommand, and turns its errors into messages and exit codes."""

import importlib
from typing import Any

import click

from grader import __version__
from grader.cli import SUMMARIES, is_short_for_check
from grader.cli.exits import EXIT_BAD_INPUT, EXIT_GRADER_FAULT
from grader.support.errors import InputError


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUMMARIES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUMMARIES:
            return None
        command: click.Command = importlib.import_module(f"grader.cli.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if is_short_for_check(args):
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
