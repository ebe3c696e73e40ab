"""`grade export`"""

import re
from contextlib import ExitStack
from pathlib import Path

import click

from grader.batch.pools import cores
from grader.batch.publishing import FEEDBACK_FOLDER, GRADES_FILE, publish_term, refresh
from grader.batch.summary import class_summary, export_summary, term_summary
from grader.cli.options import FILE, NEW_FILE, batch_argument
from grader.cli.printing import say
from grader.gradebook.store import FILE_NAME, Gradebook
from grader.gradebook.term import TERM_FILE, read_term, term_grades
from grader.lms import exports
from grader.lms.roster import read_class_list
from grader.lms.row_grades import Exported, ExportedAssignment, ExportedTerm
from grader.support.files import replacing, write_whole

_FILE_NAMES = {"moodle": "moodle.csv", "moodle-feedback": "moodle-feedback.zip", "canvas": "canvas.csv"}


def _levels(_ctx: click.Context, _param: click.Parameter, texts: tuple[str, ...]) -> dict[str, float]:
    found = [re.fullmatch(r"(.+)=\s*(\d+(?:\.\d+)?)%?", text) for text in texts]
    if not all(found):
        raise click.BadParameter("write a level and its least percentage, such as Pass=60")
    return {each[1].strip(): float(each[2]) for each in found if each}


@click.command()
@batch_argument
@click.option(
    "--to", "form", type=click.Choice(["csv", "feedback", *_FILE_NAMES]), default="csv", show_default=True
)
@click.option(
    "--worksheet", type=FILE, help="Moodle's grading worksheet or Canvas's gradebook, as downloaded."
)
@click.option("--column", metavar="TITLE", help="The assignment in Canvas's gradebook.")
@click.option(
    "--scale",
    multiple=True,
    metavar="LEVEL=PERCENT",
    callback=_levels,
    help="Where Moodle grades by a scale: the lowest percentage of each level.",
)
@click.option(
    "--zero-missing", is_flag=True, help="Give 0 for work that is absent or unreadable, instead of no grade."
)
@click.option("--out", type=NEW_FILE, help="The file to write. Default: in DIR.")
def command(
    folder: Path,
    form: str,
    worksheet: Path | None,
    column: str | None,
    scale: dict[str, float],
    zero_missing: bool,
    out: Path | None,
) -> None:
    """Write the grades or the feedback in DIR, the folder of a batch or a term, as they are now.

    A grade with an open mark is left blank. It is never written as 0.
    """
    if form in ("csv", "feedback") and (worksheet or column or zero_missing):
        raise click.UsageError("--worksheet, --column and --zero-missing go with --to moodle or --to canvas.")
    if scale and form != "moodle":
        raise click.UsageError("--scale goes with --to moodle.")
    if form == "feedback" and out:
        raise click.UsageError(f"The pages go to {folder / FEEDBACK_FOLDER}, so --out has no use here.")
    table = read_class_list(worksheet) if worksheet else None
    path = out or folder / _FILE_NAMES.get(form, GRADES_FILE)
    read = [each for each in (worksheet, folder / FILE_NAME, folder / TERM_FILE) if each and each.exists()]
    if path.exists() and any(map(path.samefile, read)):
        raise click.UsageError(f"{path} is read by this export. Give another --out.")
    with ExitStack() as stack:
        grades: Exported
        if (folder / TERM_FILE).is_file() and not (folder / FILE_NAME).exists():
            if "feedback" in form:
                raise click.UsageError("A term has no feedback pages. Export those from each batch's folder.")
            term = read_term(folder)
            weighed = term_grades(term, folder)
            publish_term(term, weighed, folder)
            grades = ExportedTerm(term, weighed, folder.resolve().name)
            if form == "csv":
                say(term_summary(term, weighed))
        else:
            book = stack.enter_context(Gradebook(folder))
            grades = ExportedAssignment(book)
            if form in ("csv", "feedback"):
                refresh(book, feedback=form == "feedback" or None, workers=cores())
                say(class_summary(book)[0])
        path.parent.mkdir(parents=True, exist_ok=True)
        if form in ("csv", "feedback"):
            if out:
                write_whole(out, (folder / GRADES_FILE).read_bytes())
            say(f"Wrote {folder / FEEDBACK_FOLDER if form == 'feedback' else path}")
            return
        with replacing(path) as file:
            if form == "canvas":
                tally = exports.canvas_gradebook(grades, table, column, file, zero_missing=zero_missing)
            elif form == "moodle-feedback":
                tally = exports.moodle_feedback(book, table, file)
            elif table:
                tally = exports.moodle_worksheet(grades, table, file, zero_missing=zero_missing, scale=scale)
            else:
                raise click.UsageError(
                    "Give --worksheet the file from Moodle's “Download grading worksheet”."
                )
    say(f"Wrote {path}, for {tally.written} of the class.", *filter(None, [export_summary(tally)]))
