"""`grades.csv`: a row for everyone, with each question's mark."""

import re
from collections.abc import Iterable, Iterator, Mapping

from grader.gradebook.final_marks import StudentGrade
from grader.gradebook.records import Student
from grader.gradebook.term import Term, TermGrade
from grader.records.plan import Plan
from grader.records.results import OPEN
from grader.render.words.messages import Catalogue
from grader.support.csv_tables import Dialect, table_bytes
from grader.support.printable import printable

_COLUMNS = (
    "student name score max_score status grade open_points days_late late_penalty submitted_by id_as_text"
)
_TERM_COLUMNS = "student name score max_score status grade id_as_text"
# Where a cell may begin, also for a spreadsheet that splits at semicolons or tabs.
_FORMULA_START = re.compile(r"""(^|[;\t\n])(?=[\s"]{0,20}[=+\-@＝＋－＠])""")
_GUARD = re.compile(r"""(^|[;\t\n])'(?=[\s"']{0,40}[=+\-@＝＋－＠])""")


def as_text(text: str) -> str:
    """A cell that no spreadsheet takes for a formula."""
    return _FORMULA_START.sub(r"\1'", printable(text).strip())


def unguarded(cell: str) -> str:
    """Undoes `as_text`."""
    return _GUARD.sub(r"\1", cell)


def number(value: float, decimals: int = 4) -> str:
    return f"{value:.{decimals}f}".rstrip("0").rstrip(".")


def grades_csv(grades: Iterable[StudentGrade], plans: Mapping[str, Plan], catalogue: Catalogue) -> bytes:
    return table_bytes(_rows(grades, plans, catalogue), Dialect())


def _rows(
    grades: Iterable[StudentGrade], plans: Mapping[str, Plan], catalogue: Catalogue
) -> Iterator[list[str]]:
    asked = [(plan.exercise, question.id) for plan in plans.values() for question in plan.questions]
    totals = list(plans) if len(plans) > 1 else []
    yield [*_COLUMNS.split(), *totals, *(f"{exercise}.{name}" for exercise, name in asked), "attention"]
    for grade in grades:
        parts = grade.parts
        decided = {
            (part.result.exercise, question.id): number(question.score)
            for part in parts
            for question in part.result.questions
            if question.status not in OPEN
        }
        owners = dict.fromkeys(part.owner for part in parts if part.owner not in ("", grade.student.id))
        yield [
            as_text(grade.student.id),
            as_text(grade.student.name),
            number(grade.score) if decided else "",
            number(grade.max_score),
            grade.state,
            number(grade.score) if grade.state == "final" else "",
            number(grade.open_points),
            str(max(part.days_late for part in parts)),
            number(sum(part.penalty for part in parts)),
            as_text(", ".join(owners)),
            _id_as_text(grade.student),
            *(number(part.result.score) for part in (parts if totals else ())),
            *(decided.get(question, "") for question in asked),
            as_text(" ".join(map(catalogue.say, grade.attention))),
        ]


def term_csv(term: Term, grades: Iterable[TermGrade], catalogue: Catalogue) -> bytes:
    titles = [as_text(each.title) for each in term.assignments]
    rows = [[*_TERM_COLUMNS.split(), *titles, "dropped", "attention"]]
    for grade in grades:
        rows.append(
            [
                as_text(grade.student.id),
                as_text(grade.student.name),
                number(grade.percent, 2),
                "100",
                grade.state,
                number(grade.percent, 2) if grade.state == "final" else "",
                _id_as_text(grade.student),
                *(
                    number(part.percent, 2) if part.state in ("final", "absent") else ""
                    for part in grade.parts
                ),
                ", ".join(titles[place] for place in grade.dropped) if grade.state == "final" else "",
                as_text(" ".join(map(catalogue.say, grade.attention))),
            ]
        )
    return table_bytes(rows, Dialect())


def _id_as_text(student: Student) -> str:
    """The student number, in a form that keeps its leading zeros when the file is double-clicked."""
    ids = student.aliases if student.has_lms_id else student.ids
    return next((f"'{each}" for each in ids if each.isdigit()), "")
