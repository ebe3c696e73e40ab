"""The file that a student starts from."""

from collections.abc import Iterable, Iterator

from grader.records.notes import Note
from grader.records.plan import Plan, Question
from grader.records.theme import Theme
from grader.render.formats.terminal import wrap
from grader.render.words.plain_text import TextWriter
from grader.render.words.summary import ground_rules, instructions, whose_data
from grader.support.printable import printable

_WIDTH = 100


def starter_source(plan: Plan, lang: str = "en", theme: Theme | None = None) -> str:
    writer = TextWriter(lang, theme)
    # No instructor's text in the first two lines, where "coding: x" would name the file's encoding.
    notes = [Note("starter.how", {"exercise": plan.exercise}), *ground_rules(plan), whose_data(plan)]
    head = [plan.exercise, "", *writer.versions(plan.title), writer.notes(filter(None, notes))]
    opening = "\n\n".join(
        filter(None, [_comment(head), _comment(writer.versions(plan.statement)), plan.setup])
    )
    parts = [opening.rstrip()]
    for question in plan.questions:
        if question.section:
            parts.append(_comment(writer.versions(question.section)))
        parts.append(f"{_comment(_question(question, writer))}\n{question.starter.rstrip()}")
    return "\n\n\n".join(parts) + "\n"


def starter_notebook(plan: Plan, lang: str = "en", theme: Theme | None = None) -> str:
    """The handout's notebook."""
    from grader.render.handout import Handouts

    return Handouts(lang, theme).notebook(plan)


def _question(question: Question, writer: TextWriter) -> Iterator[str]:
    points = writer.label("report.bonus_points" if question.bonus else "report.points", count=question.points)
    yield f"--- {question.id} ({points}) ---"
    yield from writer.versions(question.prompt)
    for label, option in question.options.items():
        yield f"  {label}: {' · '.join(writer.versions(option))}"
    yield from (text for _, text in writer.pieces(instructions(question)))
    yield from (f"  {line}" for line in question.example.splitlines())


def _comment(texts: Iterable[str]) -> str:
    lines = (line for text in texts for line in printable(text).splitlines() or [""])
    return "\n".join(folded.rstrip() for line in lines for folded in wrap(line, _WIDTH, "# "))
