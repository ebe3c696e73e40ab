"""`grade stats`"""

from collections.abc import Callable
from pathlib import Path

import click

from grader.cli.options import NEW_FILE, Command, batch_argument
from grader.cli.printing import say
from grader.desk.questions import staff_language
from grader.gradebook.store import Gradebook
from grader.records.notes import Language
from grader.render.formats.json_result import json_text
from grader.render.words.messages import Catalogue
from grader.support.files import write_whole


def _page(_ctx: click.Context, _param: click.Parameter, path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter(f"{path} must end in .html")
    return path


def class_report(name: str) -> Callable[[Command], Command]:
    """The argument and the options of a report on a batch."""
    options = (
        batch_argument,
        click.option(
            "--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True
        ),
        click.option(
            "--lang", type=click.Choice(["en", "he"]), help="The language of the page. Default: the batch's."
        ),
        click.option(
            "--report", type=NEW_FILE, callback=_page, help=f"The page to write. Default: DIR/{name}.html."
        ),
    )

    def decorate(function: Command) -> Command:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


def deliver(summary: object, page: str, path: Path) -> None:
    """`summary` is text for the terminal, or data."""
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, page.encode())
    if isinstance(summary, str):
        say(f"{summary}\n\nReport: {path}")
    else:
        click.echo(json_text(summary))


@click.command()
@class_report("stats")
def command(folder: Path, form: str, lang: Language | None, report: Path | None) -> None:
    """Report on the class in DIR, the folder of a batch: its marks, its questions and its mistakes."""
    from grader.analytics import stats_report
    from grader.analytics.stats import class_stats

    with Gradebook(folder) as book:
        stats, catalogue = class_stats(book), Catalogue("en", book.assignment().theme)
        summary = (stats_report.to_data if form == "json" else stats_report.to_terminal)(
            stats, str(folder), catalogue
        )
        page = stats_report.to_html(stats, book, lang or staff_language(book))
    deliver(summary, page, report or folder / "stats.html")
