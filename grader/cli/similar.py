"""`grade similar`"""

from contextlib import ExitStack
from pathlib import Path

import click

from grader.cli.options import FILE, FOLDER
from grader.cli.stats import class_report, deliver
from grader.desk.questions import staff_language
from grader.gradebook.store import Gradebook
from grader.records.notes import Language
from grader.render.words.messages import Catalogue
from grader.submission import read_submission


@click.command()
@class_report("similar")
@click.option(
    "--starter",
    "starters",
    multiple=True,
    type=FILE,
    help="More code that everyone was given, such as a tutorial's notebook.",
)
@click.option(
    "--earlier",
    multiple=True,
    metavar="DIR",
    type=FOLDER,
    help="The folder of an earlier class's batch, to compare with too.",
)
@click.option("--top", type=click.IntRange(1), default=30, show_default=True, help="How many pairs to show.")
def command(
    folder: Path,
    form: str,
    lang: Language | None,
    report: Path | None,
    starters: tuple[Path, ...],
    earlier: tuple[Path, ...],
    top: int,
) -> None:
    """Find submissions in DIR, the folder of a batch, that are alike. No mark changes."""
    from grader.analytics import similar_report
    from grader.analytics.similar import compare_all

    given = list(map(read_submission, starters))
    with ExitStack() as stack:
        book, *older = (stack.enter_context(Gradebook(each)) for each in (folder, *earlier))
        found = compare_all(book, given, older)
        page = similar_report.to_html(found, top, book, older, lang or staff_language(book))
    text = similar_report.to_terminal(found, top, Catalogue("en"))
    deliver(
        similar_report.to_data(found) if form == "json" else text, page, report or folder / "similar.html"
    )
