"""A result as JUnit XML: a test case for each question."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from grader.records.results import OPEN, QuestionResult, Result, Status
from grader.records.theme import Theme
from grader.render.words.messages import short
from grader.render.words.plain_text import TextWriter
from grader.support.printable import printable

# An open mark is no failure, and an "error" is the grader's: whatever student code raises is a failure.
_OUTCOMES: dict[Status, str] = {
    "passed": "",
    "manual": "skipped",
    "unchecked": "skipped",
    "grader_error": "error",
}
_COUNTS = {"failures": "failure", "errors": "error", "skipped": "skipped"}


def to_junit(result: Result, lang: str = "en", theme: Theme | None = None) -> str:
    writer, exercise = TextWriter(lang, theme), printable(result.exercise)
    outcomes = [
        "skipped" if q.is_passed_over else _OUTCOMES.get(q.status, "failure") for q in result.questions
    ]
    counts = {"tests": str(len(outcomes))} | {name: str(outcomes.count(tag)) for name, tag in _COUNTS.items()}
    root = Element("testsuites", counts)
    suite = SubElement(root, "testsuite", {"name": exercise} | counts)
    _add_properties(suite, score=short(result.score), max_score=short(result.max_score))
    for question, outcome in zip(result.questions, outcomes, strict=True):
        case = SubElement(suite, "testcase", classname=exercise, name=printable(question.id))
        _add_properties(case, **_marks(question))
        status, feedback = writer.status(question), writer.feedback(question)
        if outcome:
            # GitLab shows an element's text, and not its message.
            told = SubElement(case, outcome, message=status, type=question.status)
            told.text = f"{status}\n{feedback}".rstrip()
        elif feedback:
            SubElement(case, "system-out").text = feedback
    SubElement(suite, "system-out").text = writer.overview(result)
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, encoding="unicode")}'


def _marks(question: QuestionResult) -> dict[str, str]:
    score = {} if question.status in OPEN else {"score": short(question.score)}
    return {"status": question.status, **score, "max_score": short(question.max_score)}


def _add_properties(parent: Element, **values: str) -> None:
    properties = SubElement(parent, "properties")
    for name, value in values.items():
        SubElement(properties, "property", name=name, value=value)
