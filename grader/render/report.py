"""A student's report, as a page, as a part of a notebook, or as a PDF."""

from functools import cache, partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from grader.records.plan import Plan
from grader.records.results import NOT_FOUND, QuestionResult, Result
from grader.records.theme import Theme
from grader.render.markup.pages import Pages
from grader.render.words.summary import closing_notes, excerpt, in_reading_order, score_of, without_answers
from grader.support.errors import InputError

_OUTPUT_LINES = 60


class Reports:
    """Keep one for a whole class: what is the same in every report is set once."""

    def __init__(self, lang: str, theme: Theme | None = None) -> None:
        self._pages = cache(partial(Pages, lang, theme))

    def html(self, result: Result, plan: Plan) -> str:
        return self._pages("html").render("html/report.html", fragment=False, **_context(result, plan))

    def fragment(self, result: Result, plan: Plan) -> str:
        """One element, whose styles reach nothing outside it."""
        return self._pages("output").render("html/report.html", fragment=True, **_context(result, plan))

    def pdf(self, result: Result, plan: Plan) -> bytes:
        from grader.render.markup.pdf import compile_pdf

        pages = self._pages("pdf")
        return compile_pdf(pages.render("pdf/report.typ", **_context(result, plan)), pages.theme)[0]


def write_report(result: Result, plan: Plan, lang: str, theme: Theme | None, path: Path) -> None:
    """The format follows from the end of the name."""
    suffix = path.suffix.lower()
    if suffix not in (".html", ".htm", ".pdf"):
        raise InputError(f"the report {path} must end in .html or .pdf")
    reports = Reports(lang, theme)
    content = reports.pdf(result, plan) if suffix == ".pdf" else reports.html(result, plan).encode()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _arranged(marked: QuestionResult) -> QuestionResult:
    is_quoted = any(block.text == marked.answer for note in marked.feedback for block in note.blocks)
    answer = "" if is_quoted or NOT_FOUND in marked.feedback else marked.answer
    return replace(marked, feedback=in_reading_order(marked.feedback), answer=answer)


def _context(result: Result, plan: Plan) -> dict[str, Any]:
    asked = {question.id: question for question in without_answers(plan).questions}
    return {
        "result": result,
        "title": plan.title,
        "statement": plan.statement,
        "questions": [(asked[marked.id], _arranged(marked), score_of(marked)) for marked in result.questions],
        "to_review": sum(marked.lost_marks for marked in result.questions),
        "all_passed": not (result.lost_marks or result.has_grader_error)
        and any(marked.status == "passed" for marked in result.questions),
        "fits": [marked for marked in result.questions if marked.figure and marked.status == "passed"],
        "closing_notes": closing_notes(result),
        "output": excerpt(result.output, _OUTPUT_LINES) if result.lost_marks else "",
    }
