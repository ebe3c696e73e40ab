"""`grade term`"""

import os
from pathlib import Path

import click

from grader.cli.options import FILE, NEW_FOLDER
from grader.cli.printing import say


def _weights(_ctx: click.Context, _param: click.Parameter, texts: tuple[str, ...]) -> dict[Path, float]:
    weights: dict[Path, float] = {}
    for text in texts:
        name, _, weight = text.rpartition("=")
        try:
            number = float(weight.removesuffix("%") if name else "")
        except ValueError:
            raise click.BadParameter(f"write {text!r} as a folder and its weight, such as week1=20") from None
        folder = Path(name).expanduser().resolve()
        if folder in weights:
            raise click.BadParameter(f"{name} is there twice")
        weights[folder] = number
    return weights


@click.command()
@click.argument("weights", metavar="DIR=WEIGHT...", nargs=-1, required=True, callback=_weights)
@click.option("--out", required=True, type=NEW_FOLDER, help="The term's folder.")
@click.option(
    "--drop-lowest",
    type=click.IntRange(0),
    is_flag=False,
    flag_value=1,
    default=0,
    metavar="[N]",
    help="Leave out each student's N lowest percentages; 1 if no number is given.",
)
@click.option(
    "--roster",
    type=FILE,
    help="The class list. It matches names to student numbers, and adds those who never submitted.",
)
def command(weights: dict[Path, float], out: Path, drop_lowest: int, roster: Path | None) -> None:
    """Combine the grades of several batches into one weighted percentage. Each DIR is the folder of a batch.

    Missing work counts as 0, and an open mark keeps a student pending. `grade export` takes the new folder.
    """
    from grader.batch.publishing import publish_term
    from grader.batch.summary import term_summary
    from grader.gradebook.store import FILE_NAME
    from grader.gradebook.term import Term, Weighted, save_term, term_grades
    from grader.lms.roster import read_roster

    if (out / FILE_NAME).exists():
        raise click.UsageError(f"{out} is the folder of a batch. Give the term a folder of its own.")
    is_named_apart = len({folder.name for folder in weights}) == len(weights)
    assignments = [
        Weighted(
            Path(os.path.relpath(folder, out.resolve())).as_posix(),
            weight,
            folder.name if is_named_apart else os.path.relpath(folder, os.path.commonpath(list(weights))),
        )
        for folder, weight in weights.items()
    ]
    term = Term(assignments, drop_lowest, read_roster(roster) if roster else [])
    grades = term_grades(term, out)
    out.mkdir(parents=True, exist_ok=True)
    save_term(term, out)
    path = publish_term(term, grades, out)
    say(f"{term_summary(term, grades)}\nGrades: {path}")
