"""Results as Gradescope's `results.json`."""

from collections.abc import Sequence
from typing import Any

from grader.records.notes import Note
from grader.records.results import OPEN, QuestionResult, Result
from grader.records.theme import Theme
from grader.render.formats.json_result import json_text
from grader.render.words.plain_text import TextWriter
from grader.support.printable import printable

VISIBILITIES = ("visible", "after_due_date", "after_published")


def default_visibility(has_secrets: bool) -> str:
    """Students may submit again and again, so a verdict that shows at once gives away a choice's answer."""
    return "after_published" if has_secrets else "visible"


def to_gradescope(
    results: Sequence[Result], lang: str, theme: Theme | None, visibility: str, preview: str = ""
) -> str:
    """`preview` is all that a student reads until `visibility` shows the rest."""
    writer = TextWriter(lang, theme)
    tests: list[dict[str, Any]] = []
    for result in results:
        tests.append({"name": printable(result.exercise), "output": writer.overview(result)})
        tests += [_test(result.exercise, question, writer) for question in result.questions]
    later = [] if visibility == "visible" else [Note("publish.later")]
    # With no score at all, Gradescope takes the run as failed, and so records no grade.
    has_fault = any(result.has_grader_error for result in results)
    total = {} if has_fault else {"score": round(sum(result.score for result in results), 6)}
    causes = [note for result in results for note in result.notes if note.code == "publish.out_of_time"]
    opening = writer.notes((causes[:1] or [Note("publish.no_grade")]) if has_fault else later)
    report = total | {
        "output": f"{opening}\n\n{preview}".strip(),
        "output_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "tests": [
            {key: value for key, value in test.items() if not (has_fault and key == "score")}
            | {"output_format": "text", "visibility": visibility}
            for test in tests
        ],
    }
    return json_text(report)


def _test(exercise: str, question: QuestionResult, writer: TextWriter) -> dict[str, Any]:
    output = f"{writer.status(question)}\n{writer.feedback(question)}".rstrip()
    test = {"name": printable(f"{exercise}: {question.id}"), "output": output}
    if question.status in OPEN:
        return test
    status = "passed" if question.status == "passed" else "failed"
    out_of = 0 if question.bonus else question.max_score
    return test | {"score": question.score, "max_score": out_of, "status": status}
