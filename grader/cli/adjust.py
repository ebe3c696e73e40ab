"""`grade adjust`"""

import math
from datetime import datetime
from pathlib import Path

import click

from grader.batch import publishing, summary
from grader.gradebook.final_marks import ClassGrades
from grader.gradebook.lateness import read_time
from grader.gradebook.records import Extension, HandedIn, LatePolicy, author
from grader.gradebook.store import Gradebook
from grader.support.printable import printable


def _time(_ctx: click.Context, _param: click.Parameter, text: str) -> datetime | None:
    if text.lower() == "none":
        return None
    if time := read_time(text):
        return time
    raise click.BadParameter(
        f'{text!r} is not a time, or could be two. Write it as "2027-01-31 23:59", or none.'
    )


@click.group()
@click.argument("folder", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.pass_context
def command(ctx: click.Context, folder: Path) -> None:
    """Change how lateness counts in DIR, the folder of a batch, or see what has been changed.

    A time is written "2027-01-31 23:59"; a date alone is the end of that day; `none` takes a setting back.
    """
    ctx.obj = ctx.with_resource(Gradebook(folder))


@command.command()
@click.argument("due", callback=_time)
@click.option(
    "--per-day",
    type=click.FloatRange(0, 100),
    default=10,
    show_default=True,
    help="Percent off for each day begun.",
)
@click.option("--grace", type=click.IntRange(0, 10**6), default=0, help="Minutes that are let pass.")
@click.option("--max-days", type=click.IntRange(0, 10**4), help="Later than this earns nothing.")
@click.pass_obj
def late(book: Gradebook, due: datetime | None, per_day: float, grace: int, max_days: int | None) -> None:
    """Set the deadline and what being late costs."""
    if math.isnan(per_day):
        raise click.BadParameter("it is not a number", param_hint="--per-day")
    book.adjust("", LatePolicy(due, per_day, grace, max_days), author=author())
    publishing.refresh(book)
    click.echo(summary.event_line(book.history("")[-1]))
    click.echo(printable(summary.class_summary(book)[0]))
    if due and not any(student.submitted for student in ClassGrades(book).students):
        click.echo(
            "\nNo times of submission are known. Give the batch a --roster that has them, such as Moodle's "
            f"worksheet, or enter those of late students: grade adjust {book.folder} submitted STUDENT TIME"
        )


@command.command()
@click.argument("student")
@click.argument("until", callback=_time)
@click.pass_obj
def extend(book: Gradebook, student: str, until: datetime | None) -> None:
    """Give a student a later deadline."""
    _change(book, student, Extension(until))


@command.command()
@click.argument("student")
@click.argument("time", callback=_time)
@click.pass_obj
def submitted(book: Gradebook, student: str, time: datetime | None) -> None:
    """Say when a student submitted."""
    _change(book, student, HandedIn(time))


@command.command()
@click.argument("student")
@click.pass_obj
def remove(book: Gradebook, student: str) -> None:
    """Take out a submission that should not have been graded."""
    student = ClassGrades(book).find(student)
    book.remove_student(student, author=author())
    publishing.refresh(book)
    click.echo(
        printable(f"Removed the submission of {student}. A batch that finds its files brings it back.")
    )


@command.command()
@click.argument("student", required=False)
@click.pass_obj
def history(book: Gradebook, student: str | None) -> None:
    """Show every change to a student's marks, or to the whole class's."""
    if student is None:
        lines = list(map(summary.event_line, book.history()))
    else:
        grades = ClassGrades(book)
        grade = grades.of(grades.find(student))
        owners = {grade.student.id, *filter(None, (part.owner for part in grade.parts))}
        events = [*book.history(""), *(event for owner in owners for event in grades.history(owner))]
        events.sort(key=lambda event: event.revision)
        lines = [*map(summary.event_line, events), summary.grade_line(grade)]
    click.echo(printable("\n".join(lines)))


def _change(book: Gradebook, named: str, change: Extension | HandedIn) -> None:
    student = ClassGrades(book).find(named)
    book.adjust(student, change, author=author())
    publishing.refresh(book)
    grades = ClassGrades(book)
    click.echo(printable(summary.event_line(book.history(student)[-1])))
    click.echo(printable(summary.grade_line(grades.of(student))))
    if grades.policy.due is None:
        click.echo(f"It counts once there is a deadline: grade adjust {book.folder} late DUE")
