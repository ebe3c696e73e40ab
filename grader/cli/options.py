"""Options that several subcommands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, path_type=Path)
NEW_FOLDER = click.Path(file_okay=False, path_type=Path)


def _named_files(_ctx: click.Context, _param: click.Parameter, pairs: tuple[str, ...]) -> dict[str, Path]:
    files = {}
    for pair in pairs:
        name, equals, path = pair.partition("=")
        if not (name and equals and path):
            raise click.BadParameter(f"write it as NAME=FILE, not {pair!r}")
        files[name] = Path(path).expanduser()
    return files


batch_argument = click.argument("folder", metavar="DIR", type=FOLDER)
course_option = click.option(
    "--course",
    "course_path",
    type=click.Path(exists=True, path_type=Path),
    help="A course folder or pack. Default: the nearest at or above this folder, else the bundled course.",
)
student_option = click.option(
    "--student", default="", metavar="ID", help="Whose data to use, where each student has their own."
)
data_option = click.option(
    "--data",
    multiple=True,
    metavar="NAME=FILE",
    callback=_named_files,
    help="Use this CSV file instead of the data set NAME.",
)
language_option = click.option(
    "--lang",
    type=click.Choice(["en", "he", "both"]),
    help="Default: `lang` in course.yaml, and English in a terminal.",
)


def command_names() -> list[str]:
    root = click.get_current_context().find_root()
    assert isinstance(root.command, click.Group)
    return root.command.list_commands(root)
