"""`grade backup`"""

from pathlib import Path

import click

from grader.gradebook.copies import back_up
from grader.gradebook.store import Gradebook
from grader.support.printable import printable


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("copy", type=click.Path(file_okay=False, path_type=Path))
def command(folder: Path, copy: Path) -> None:
    """Copy the gradebook in DIR to the new folder COPY. This is safe while a batch runs or people mark.

    You can give COPY to any command in place of DIR.
    """
    with Gradebook(folder) as book:
        back_up(book, copy)
    click.echo(printable(f"Copied every attempt and mark to {copy}."))
