"""`grade mark`"""

import importlib.util
import secrets
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from grader.batch import publishing, summary
from grader.cli.options import FILE, NEW_FILE, batch_argument
from grader.cli.printing import say
from grader.desk import sheet
from grader.desk.answers import ClassSnapshot
from grader.desk.marking import give_mark, seen, with_score
from grader.desk.privacy import Mask
from grader.desk.questions import QuestionRef, find_question, staff_language
from grader.gradebook import records
from grader.gradebook.final_marks import ClassGrades
from grader.gradebook.store import Gradebook
from grader.kinds.registry import KINDS
from grader.lms.spreadsheet import number
from grader.records.notes import Language
from grader.support.errors import InputError
from grader.support.printable import printable

# The ways of marking, and the options that go with each.
_OPTIONS = {
    "page": {"port", "lang", "hide_names", "author"},
    "given": {"comment", "reason", "author"},
    "listing": {"names", "hide_names"},
    "export": {"names", "hide_names"},
    "source": {"overwrite", "author"},
}


@click.command()
@batch_argument
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    help="The port of the marking page. Default: a free one.",
)
@click.option(
    "--lang", type=click.Choice(["en", "he"]), help="The page's first language. Default: the batch's."
)
@click.option("--hide-names", is_flag=True, help="Show pseudonyms in place of names, ids and file names.")
@click.option("--list", "listing", is_flag=True, help="Print the answers and their marks.")
@click.option(
    "--set", "given", nargs=3, metavar="STUDENT QUESTION SCORE", help="Give one mark; `none` takes it back."
)
@click.option(
    "--comment",
    help="With --set: a comment for the student. With the score `none`, only the comment is given.",
)
@click.option("--reason", help="With --set: a note for the staff. Changing an automatic mark needs one.")
@click.option("--export", type=NEW_FILE, help="Write a CSV sheet to mark in.")
@click.option(
    "--question",
    "names",
    multiple=True,
    metavar="QUESTION",
    help="With --list or --export: the question to show. Default: those that need a person.",
)
@click.option(
    "--import",
    "source",
    type=FILE,
    help="Store the marks from a sheet. If a row has an error, nothing is stored.",
)
@click.option(
    "--overwrite",
    is_flag=True,
    help="With --import: also replace marks that were given after the sheet was written.",
)
@click.option(
    "--author",
    metavar="NAME",
    help="Who is marking. Default: your login. On the page, each marker types a name.",
)
@click.pass_context
def command(
    ctx: click.Context,
    folder: Path,
    port: int,
    lang: Language | None,
    hide_names: bool,
    listing: bool,
    given: tuple[str, str, str] | None,
    comment: str | None,
    reason: str | None,
    export: Path | None,
    names: tuple[str, ...],
    source: Path | None,
    overwrite: bool,
    author: str | None,
) -> None:
    """Mark open answers and override marks in DIR, the folder of a batch.

    Without --list, --set, --export or --import, it serves the marking page on this machine.
    """
    _check_usage(ctx)
    author = printable(author or records.author())
    with Gradebook(folder) as book:
        if given:
            _set(book, *given, comment, reason, author)
        elif source:
            _import(book, source, author, overwrite)
        elif export:
            _export(book, export, names, hide_names)
        elif listing:
            _list(book, names, hide_names)
        language = lang or staff_language(book)
    if not (given or source or export or listing):
        _serve(folder, port, author, language, hide_names)


def _check_usage(ctx: click.Context) -> None:
    flags = {param.name: param.opts[0] for param in ctx.command.params if ctx.params[param.name or ""]}
    way = next((name for name in _OPTIONS if name in flags), "page")
    if stray := [flag for name, flag in flags.items() if name not in {"folder", way, *_OPTIONS[way]}]:
        raise click.UsageError(f"{stray[0]} does not go with {flags.get(way, 'the marking page')}.")


def _serve(folder: Path, port: int, author: str, language: Language, hide_names: bool) -> None:
    if not all(map(importlib.util.find_spec, ("flask", "PIL", "waitress"))):
        raise InputError(
            "The marking page needs Flask, Pillow and waitress: install the grader with its `desk` extra. "
            "--set, --export and --import work without them."
        )
    from grader.desk.app import Settings
    from grader.desk.serving import serve

    serve(
        Settings(folder, secrets.token_urlsafe(24), author, language, hide_names),
        port,
        lambda address: say(f"Mark at {address}\nEvery change is saved at once. Ctrl+C stops the page."),
        lambda warning: say(warning, err=True),
    )


def _set(
    book: Gradebook, named: str, name: str, typed: str, comment: str | None, reason: str | None, author: str
) -> None:
    try:
        score = None if typed.lower() == sheet.TAKE_BACK else float(typed)
    except ValueError:
        raise InputError(f"The score is a number such as 1.5, or none, not {typed!r}.") from None
    snapshot = ClassSnapshot(book)
    student = snapshot.by_pseudonym.get(named) or snapshot.grades.find(named)
    ref = find_question(snapshot.questions, name)
    answer = snapshot.grades.answer(student, *ref)
    if comment is None:
        comment = (
            ""
            if score is None or answer.staleness == "answer" or answer.is_overtaken
            else answer.mark.comment
        )
    mark = with_score(answer.mark, score, comment, reason or "")
    give_mark(snapshot.grades, ref, [seen(answer)], mark, author)
    lines = [f"Replaces: {summary.event_line(answer.event)}"] if answer.event else []
    lines += [
        summary.event_line(book.history(student)[-1]),
        summary.grade_line(ClassGrades(book).of(student)),
    ]
    is_anonymous = named in snapshot.by_pseudonym
    say(*([f"Saved the mark of {named}."] if is_anonymous else lines))
    publishing.refresh(book)


def _import(book: Gradebook, path: Path, author: str, overwrite: bool) -> None:
    tally = sheet.read_sheet(book, ClassSnapshot(book), path, author, overwrite)
    say(f"Rows stored: {tally.changed}. Unchanged: {tally.unchanged}.")
    publishing.refresh(book)
    say(summary.head_count(Counter(grade.state for grade in ClassGrades(book))))


def _chosen(book: Gradebook, snapshot: ClassSnapshot, names: Sequence[str]) -> list[QuestionRef]:
    if names:
        return list(dict.fromkeys(find_question(snapshot.questions, name) for name in names))
    chosen = [
        ref
        for ref, question in snapshot.questions.items()
        if KINDS[question.kind].is_prose
        or any(answer.score is None for answer in snapshot.answers(book, ref))
    ]
    if not chosen:
        raise InputError("No question needs a person. To override automatic marks, name one with --question.")
    return chosen


def _export(book: Gradebook, path: Path, names: Sequence[str], hide_names: bool) -> None:
    if path.exists():
        raise InputError(f"{path} exists, and may hold marks. Import it and remove it, or give another name.")
    snapshot = ClassSnapshot(book)
    content, rows = sheet.write_sheet(book, snapshot, _chosen(book, snapshot, names), hide_names)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    say(
        f"Wrote {path}. Answers: {rows}. Fill in `score` and `comment`, and then run",
        f"  grade mark {book.folder} --import {path}",
    )


def _list(book: Gradebook, names: Sequence[str], hide_names: bool) -> None:
    snapshot = ClassSnapshot(book)
    for ref in _chosen(book, snapshot, names):
        answers = snapshot.answers(book, ref)
        lines = [f"{ref.name}: {sum(answer.score is None for answer in answers)} of {len(answers)} open"]
        for group in snapshot.groups(answers):
            first, result = group[0], group[0].automatic
            students = ", ".join(
                snapshot.pseudonyms[each.student] if hide_names else each.student for each in group
            )
            mask = snapshot.mask(first.entry, student=first.student) if hide_names else Mask()
            score = "open" if first.score is None else number(first.score)
            lines.append(f"\n  {score}/{number(result.max_score)}  {students}")
            lines += [
                f"    | {line}" for line in (mask.text(result.answer) or f"({result.status})").splitlines()
            ]
            lines += [f"    comment: {line}" for line in mask.text(first.mark.comment).splitlines()]
        say(*lines, "")
