"""Markdown for a CI job's summary page. Whatever a student or an instructor wrote stays text in it."""

import re
from collections.abc import Iterable, Sequence

from grader.records.plan import Plan
from grader.records.results import Result
from grader.records.theme import Theme
from grader.render.words.plain_text import TextWriter
from grader.render.words.summary import MARKS, closing_notes, score_of
from grader.submission.markdown import backticks
from grader.support.printable import printable


def to_markdown(result: Result, plan: Plan, lang: str = "en", theme: Theme | None = None) -> str:
    writer = TextWriter(lang, theme)
    header = [writer.label(key) for key in ("publish.question", "report.score", "publish.status")]
    rows = [
        (
            f"{MARKS[question.status]} {question.id}",
            score_of(question),
            writer.label(f"status.{question.status}"),
        )
        for question in result.questions
    ]
    parts = [
        f"## {escaped(writer.title(result.exercise, plan))}",
        f"**{escaped(writer.total(result))}**",
        *(escaped(sentence) for note in closing_notes(result) for sentence in writer.sentences(note)),
        fenced(writer.notes(result.notes)),
        table(header, rows),
    ]
    for question in result.questions:
        if feedback := writer.feedback(question):
            parts += [f"### {MARKS[question.status]} {escaped(question.id)}", fenced(feedback)]
    return "\n\n".join(filter(None, parts)) + "\n"


def escaped(text: str) -> str:
    """On one line."""
    return re.sub(r"[\\`*_\[\]<>&|#~$@!]|:(?=\S)", r"\\\g<0>", " ".join(printable(text).split()))


def fenced(text: str) -> str:
    fence = backticks(text)
    return f"{fence}text\n{printable(text)}\n{fence}" if text else ""


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(map(escaped, row))} |" for row in (header, *rows)]
    lines.insert(1, "|" + "---|" * len(header))
    return "\n".join(lines)
