"""A batch, as the summary page of a CI job."""

from collections import Counter, defaultdict

from grader.batch.summary import class_summary
from grader.gradebook.final_marks import ClassGrades
from grader.gradebook.store import Gradebook
from grader.records.results import OPEN
from grader.render.formats.job_summary import escaped, fenced, table
from grader.render.words.messages import short


def class_page(book: Gradebook) -> str:
    """Its size does not grow with the class: GitHub drops a summary of over 1 MB."""
    counts: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    scores: defaultdict[tuple[str, str], list[float]] = defaultdict(list)
    for grade in ClassGrades(book):
        for part in (part for part in grade.parts if part.state not in ("absent", "unreadable")):
            for question in part.result.questions:
                key = part.result.exercise, question.id
                counts[key]["open" if question.status in OPEN else question.status] += 1
                scores[key] += [] if question.status in OPEN else [question.score]
    parts = ["## The class", fenced(class_summary(book)[0])]
    for exercise, plan in book.plans().items():
        rows = []
        for asked in plan.questions:
            seen, marks = counts[exercise, asked.id], scores[exercise, asked.id]
            mean = short(round(sum(marks) / len(marks), 2)) if marks and not seen["open"] else "–"
            wrong = seen["failed"] + seen["error"] + seen["timeout"]
            columns = seen["passed"], seen["partial"], wrong, seen["missing"], seen["open"]
            rows.append([asked.id, f"{mean}/{short(asked.points)}", *map(str, columns)])
        header = ["Question", "Mean", "Correct", "Partly", "Incorrect", "Not answered", "Open"]
        parts += [f"### {escaped(exercise)}", table(header, rows)]
    return "\n\n".join(parts) + "\n"
