"""A result for the terminal."""

import os
import textwrap
from collections.abc import Iterable, Iterator

import click

from grader.records.notes import LINE_MARK, Block
from grader.records.plan import Plan
from grader.records.results import QuestionResult, Result
from grader.records.theme import Theme
from grader.render.words.plain_text import TextWriter
from grader.render.words.summary import MARKS, closing_notes, excerpt, in_reading_order, score_of
from grader.support.printable import printable

_COLOURS = {"✓": "green", "◐": "yellow", "✗": "red", "○": "yellow", "…": "blue", "!": "magenta"}
_INDENT = " " * 6
_OUTPUT_LINES = 12
_WIDEST = 100


def to_terminal(
    result: Result, plan: Plan, lang: str = "en", theme: Theme | None = None, colour: bool = False
) -> str:
    """The summary, without a closing newline."""
    text = "\n".join(_lines(result, plan, TextWriter(lang, theme)))
    return text if colour else click.unstyle(text)


def _lines(result: Result, plan: Plan, writer: TextWriter) -> Iterator[str]:
    heading = click.style(writer.title(result.exercise, plan), bold=True)
    yield heading + (
        click.style(f"  ({printable(result.submission)})", dim=True) if result.submission else ""
    )
    yield ""
    for note in result.notes:
        yield from _laid_out(writer.pieces([note]), "  ")
        yield ""
    width = max((len(question.id) for question in result.questions), default=0)
    for question in result.questions:
        yield _headline(question, width, writer)
        yield from _laid_out(writer.pieces(in_reading_order(question.feedback)), _INDENT)
        if question is not result.questions[-1] and any(note.blocks for note in question.feedback):
            yield ""
    if result.lost_marks and result.output.strip():
        yield ""
        output = Block("output", excerpt(result.output, _OUTPUT_LINES), "report.output")
        yield from _laid_out(writer.block_pieces(output), "  ")
    yield ""
    is_full = not (result.lost_marks or result.has_grader_error)
    yield click.style(writer.total(result), bold=True, fg="green" if is_full else None)
    yield from _laid_out(writer.pieces(closing_notes(result)), "")


def _headline(question: QuestionResult, width: int, writer: TextWriter) -> str:
    mark, passed = MARKS[question.status], question.status == "passed"
    name = click.style(printable(question.id).ljust(width), bold=not passed)
    line = f"  {click.style(mark, fg=_COLOURS[mark])} {name}  {score_of(question):>5}"
    if passed:
        return line
    return f"{line}  {click.style(writer.label(f'status.{question.status}'), fg=_COLOURS[mark])}"


def _columns() -> int:
    """As `shutil.get_terminal_size`, whose module takes longer to import than a summary takes to write."""
    try:
        return int(os.environ.get("COLUMNS") or os.get_terminal_size().columns)
    except (OSError, ValueError):
        return 0


def _laid_out(pieces: Iterable[tuple[str, str]], indent: str) -> Iterator[str]:
    width = max(40, min(_columns() or _WIDEST, _WIDEST))
    for role, text in pieces:
        if role == "sentence":
            for line in text.splitlines():
                yield from wrap(line, width, indent)
        elif role == "label":
            yield indent + click.style(text, dim=True)
        else:
            for line in text.split("\n"):
                is_marked = role == "code" and line.startswith(f"{LINE_MARK} ")
                colour = "yellow" if is_marked else None if role == "output" else "cyan"
                yield f"{indent}  " + click.style(line, fg=colour, bold=is_marked or None)


def wrap(line: str, width: int, indent: str) -> list[str]:
    """Prose is folded; an indented line is code or a formula, and stays whole."""
    if line.startswith(" ") or len(indent + line) <= width:
        return [indent + line]
    return textwrap.wrap(
        line,
        width,
        initial_indent=indent,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
