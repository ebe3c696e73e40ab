"""`grade export`"""

from pathlib import Path

import click

from grader.support.printable import printable

_FILE_NAMES = {"moodle": "moodle.csv", "moodle-feedback": "moodle-feedback.zip", "canvas": "canvas.csv"}


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--to", "form", type=click.Choice(["csv", "feedback", *_FILE_NAMES]), default="csv", show_default=True
)
@click.option(
    "--worksheet",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Moodle's grading worksheet or Canvas's gradebook, as downloaded.",
)
@click.option("--column", metavar="TITLE", help="The assignment in Canvas's gradebook.")
@click.option(
    "--zero-missing", is_flag=True, help="Give 0 for work that is absent or unreadable, instead of no grade."
)
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), help="The file to write. Default: in DIR."
)
def command(
    folder: Path, form: str, worksheet: Path | None, column: str | None, zero_missing: bool, out: Path | None
) -> None:
    """Write the grades or the feedback in DIR, the folder of a batch, as they stand now.

    Grades that still await a person are left out, never written as zeros.
    """
    from grader.batch import pools, publishing
    from grader.batch.summary import class_summary, export_summary
    from grader.gradebook.store import Gradebook
    from grader.lms import exports
    from grader.lms.roster import read_class_list
    from grader.support.files import replacing, write_whole

    if form in ("csv", "feedback") and (worksheet or column or zero_missing):
        raise click.UsageError("--worksheet, --column and --zero-missing go with --to moodle or --to canvas.")
    if form == "feedback" and out:
        raise click.UsageError(
            f"The pages go to {folder / publishing.FEEDBACK_FOLDER}, so --out has no use here."
        )
    table = read_class_list(worksheet) if worksheet else None
    with Gradebook(folder) as book:
        path = out or folder / _FILE_NAMES.get(form, publishing.GRADES_FILE)
        if path.exists() and any(path.samefile(kept) for kept in (worksheet, book.path) if kept):
            raise click.UsageError(f"{path} is read by this export. Give another --out.")
        path.parent.mkdir(parents=True, exist_ok=True)
        if form in ("csv", "feedback"):
            publishing.refresh(book, feedback=form == "feedback" or None, workers=pools.cores())
            if out:
                write_whole(out, (folder / publishing.GRADES_FILE).read_bytes())
            click.echo(printable(class_summary(book)[0]))
            click.echo(f"Wrote {folder / publishing.FEEDBACK_FOLDER if form == 'feedback' else path}")
            return
        with replacing(path) as file:
            if form == "canvas":
                tally = exports.canvas_gradebook(book, table, column, file, zero_missing=zero_missing)
            elif form == "moodle-feedback":
                tally = exports.moodle_feedback(book, table, file)
            elif table:
                tally = exports.moodle_worksheet(book, table, file, zero_missing=zero_missing)
            else:
                raise click.UsageError(
                    "Give --worksheet the file from Moodle's “Download grading worksheet”."
                )
    click.echo(f"Wrote {path}, for {tally.written} of the class.")
    if tally.left_out or tally.zeroed:
        click.echo(printable(export_summary(tally)))
