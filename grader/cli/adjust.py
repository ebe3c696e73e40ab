"""`grade adjust`"""

import math
from datetime import datetime
from pathlib import Path

import click

from grader.batch import publishing, summary
from grader.cli.options import NEW_FOLDER, batch_argument
from grader.cli.printing import say
from grader.gradebook import decisions
from grader.gradebook.copies import save_attempts
from grader.gradebook.final_marks import ClassGrades, StudentGrade
from grader.gradebook.lateness import read_time
from grader.gradebook.records import Extension, HandedIn, LatePolicy, author, by_revision
from grader.gradebook.store import Gradebook
from grader.render.words.messages import Catalogue


def _time(_ctx: click.Context, _param: click.Parameter, text: str) -> datetime | None:
    if text.lower() == "none":
        return None
    if time := read_time(text):
        return time
    raise click.BadParameter(
        f'{text!r} is not a time, or could be two. Write it as "2027-01-31 23:59", or none.'
    )


@click.group()
@batch_argument
@click.pass_context
def command(ctx: click.Context, folder: Path) -> None:
    """Change how lateness and attempts count in DIR, the folder of a batch, or see what has been changed.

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
    help="The percentage taken off for each day, or part of a day.",
)
@click.option(
    "--grace",
    type=click.IntRange(0, 10**6),
    default=0,
    help="Minutes after the deadline that are not counted as late.",
)
@click.option(
    "--max-days", type=click.IntRange(0, 10**4), help="Work that is later than this many days gets 0."
)
@click.pass_obj
def late(book: Gradebook, due: datetime | None, per_day: float, grace: int, max_days: int | None) -> None:
    """Set the deadline and what being late costs."""
    if math.isnan(per_day):
        raise click.BadParameter("it is not a number", param_hint="--per-day")
    book.adjust("", LatePolicy(due, per_day, grace, max_days), author=author())
    publishing.refresh(book)
    say(summary.event_line(book.history("")[-1]), summary.class_summary(book)[0])
    if due and not any(student.submitted for student in ClassGrades(book).students):
        say(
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
@click.option("--attempt", type=int, metavar="N", help="Default: the latest attempt that counts.")
@click.pass_obj
def submitted(book: Gradebook, student: str, time: datetime | None, attempt: int | None) -> None:
    """Say when a student submitted."""
    grades = ClassGrades(book)
    _change(book, student, decisions.handed_in(grades.of(grades.find(student)), time, attempt))


@command.command()
@click.argument("student")
@click.option("--save", type=NEW_FOLDER, help="Write their files into this new folder.")
@click.pass_obj
def attempts(book: Gradebook, student: str, save: Path | None) -> None:
    """Show a student's attempts, and which one counts."""
    grades = ClassGrades(book)
    grade = grades.of(grades.find(student))
    _show_attempts(grade)
    if save:
        count = save_attempts(book, grade, save)
        say(f"Files written to {save}: {count}.")


@command.command()
@click.argument("student")
@click.argument("attempt")
@click.option("--exercise", help="Default: every exercise that the attempt has a file for.")
@click.pass_obj
def choose(book: Gradebook, student: str, attempt: str, exercise: str | None) -> None:
    """Say which attempt counts: its number, or `none` for the latest."""
    if not (attempt.isdecimal() or attempt.lower() == "none"):
        raise click.BadParameter(f"{attempt!r} is neither a number nor none", param_hint="ATTEMPT")
    grades = ClassGrades(book)
    grade = grades.of(grades.find(student))
    decisions.choose(book, grade, int(attempt) if attempt.isdecimal() else None, exercise, author())
    publishing.refresh(book)
    _show_attempts(ClassGrades(book).of(grade.student.id))


@command.command()
@click.argument("old")
@click.argument("new")
@click.pass_obj
def rename(book: Gradebook, old: str, new: str) -> None:
    """Move people's marks to a question's new name. With `none` as NEW, they no longer count."""
    decisions.rename(book, old, "" if new.lower() == "none" else new, author())
    publishing.refresh(book)
    say(summary.event_line(book.history("")[-1]), summary.class_summary(book)[0])


@command.command()
@click.argument("student")
@click.pass_obj
def remove(book: Gradebook, student: str) -> None:
    """Take out a submission that should not have been graded."""
    grades = ClassGrades(book)
    student = grades.find(student)
    decisions.remove(book, grades.of(student), author())
    publishing.refresh(book)
    say(f"Removed the submission of {student}. A batch that finds its files brings it back.")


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
        owners = filter(None, (part.owner for part in grade.parts))
        events = by_revision(book.history(""), grades.history(grade.student.id, *owners))
        lines = [*map(summary.event_line, events), summary.grade_line(grade)]
    say(*lines)


def _show_attempts(grade: StudentGrade) -> None:
    lines = []
    for part in grade.parts:
        lines.append(
            part.result.exercise + f", handed in by {part.owner}" * (part.owner not in ("", grade.student.id))
        )
        lines += list(summary.attempt_lines(part)) or ["  no attempt"]
    lines += [summary.grade_line(grade), *map(Catalogue("en").say, grade.attention)]
    say(*lines)


def _change(book: Gradebook, named: str, change: Extension | HandedIn) -> None:
    student = ClassGrades(book).find(named)
    book.adjust(student, change, author=author())
    publishing.refresh(book)
    grades = ClassGrades(book)
    say(summary.event_line(book.history(student)[-1]), summary.grade_line(grades.of(student)))
    if grades.policy.due is None:
        say(f"It counts once there is a deadline: grade adjust {book.folder} late DUE")
