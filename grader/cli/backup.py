"""`grade backup`"""

from pathlib import Path

import click

from grader.cli.options import NEW_FOLDER, batch_argument
from grader.cli.printing import say
from grader.gradebook.copies import back_up
from grader.gradebook.store import Gradebook


@click.command()
@batch_argument
@click.argument("copy", type=NEW_FOLDER)
def command(folder: Path, copy: Path) -> None:
    """Copy the gradebook in DIR to the new folder COPY. This is safe while a batch runs or people mark.

    You can give COPY to any command in place of DIR.
    """
    with Gradebook(folder) as book:
        back_up(book, copy)
    say(f"Copied every attempt and mark to {copy}.")
