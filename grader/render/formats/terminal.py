"""A result for the terminal."""

import shutil
import textwrap
from collections.abc import Iterator, Sequence

import click

from grader.records.notes import Block, Note
from grader.records.plan import Plan
from grader.records.results import QuestionResult, Result
from grader.records.theme import Theme
from grader.render.words.messages import Catalogue, languages_of, short
from grader.render.words.spans import plain_markdown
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
    catalogues = [Catalogue(language, theme) for language in languages_of(lang)]
    text = "\n".join(_lines(result, plan, catalogues))
    return text if colour else click.unstyle(text)


def _lines(result: Result, plan: Plan, catalogues: Sequence[Catalogue]) -> Iterator[str]:
    titles = dict.fromkeys(plain_markdown(plan.title.get(c.language), c.language) for c in catalogues)
    heading = click.style(" · ".join(filter(None, [printable(result.exercise), *titles])), bold=True)
    yield heading + (
        click.style(f"  ({printable(result.submission)})", dim=True) if result.submission else ""
    )
    yield ""
    for note in result.notes:
        yield from _note(note, catalogues, "  ")
        yield ""
    width = max((len(question.id) for question in result.questions), default=0)
    for question in result.questions:
        yield _headline(question, width, catalogues)
        for note in in_reading_order(question.feedback):
            yield from _note(note, catalogues, _INDENT)
        if question is not result.questions[-1] and any(note.blocks for note in question.feedback):
            yield ""
    if result.lost_marks and result.output.strip():
        yield ""
        yield from _block(
            Block("output", excerpt(result.output, _OUTPUT_LINES), "report.output"), catalogues, "  "
        )
    yield ""
    total = f"{_label('report.score', catalogues)}: {short(result.score)}/{short(result.max_score)}"
    yield click.style(total, bold=True, fg=None if result.lost_marks or result.has_grader_error else "green")
    for note in closing_notes(result):
        yield from _note(note, catalogues, "")


def _label(key: str, catalogues: Sequence[Catalogue]) -> str:
    return " · ".join(catalogue.say(key) for catalogue in catalogues)


def _headline(question: QuestionResult, width: int, catalogues: Sequence[Catalogue]) -> str:
    mark, passed = MARKS[question.status], question.status == "passed"
    name = click.style(printable(question.id).ljust(width), bold=not passed)
    line = f"  {click.style(mark, fg=_COLOURS[mark])} {name}  {score_of(question):>5}"
    if passed:
        return line
    return f"{line}  {click.style(_label(f'status.{question.status}', catalogues), fg=_COLOURS[mark])}"


def _note(note: Note, catalogues: Sequence[Catalogue], indent: str) -> Iterator[str]:
    width = max(40, min(shutil.get_terminal_size((_WIDEST, 0)).columns, _WIDEST))
    for text in dict.fromkeys(catalogue.say(note) for catalogue in catalogues):
        for line in text.splitlines():
            yield from wrap(line, width, indent)
    for block in note.blocks:
        yield from _block(block, catalogues, indent)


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


def _block(block: Block, catalogues: Sequence[Catalogue], indent: str) -> Iterator[str]:
    if block.label:
        yield indent + click.style(_label(block.label, catalogues).removesuffix(":") + ":", dim=True)
    for line in printable(block.text).rstrip().split("\n"):
        yield f"{indent}  " + click.style(line, fg=None if block.kind == "output" else "cyan")
