"""The result of grading one submission. It may be shown whole to the student who wrote it."""

from typing import Literal

from msgspec import Struct

from grader.records.figures import Figure
from grader.records.notes import Note
from grader.records.plan import Plan

Status = Literal[
    "passed", "partial", "failed", "error", "timeout", "missing", "manual", "unchecked", "grader_error"
]
# No mark has been decided yet, so a score of 0 is not a zero.
OPEN: frozenset[Status] = frozenset({"manual", "unchecked", "grader_error"})
BUNDLED = "bundled"  # in place of a path, for the course that comes with the grader
NOT_FOUND = Note("manual", variant="not_found")  # the `answer` is then all the student's own text


class QuestionResult(Struct, frozen=True):
    id: str
    status: Status
    score: float
    max_score: float
    feedback: tuple[Note, ...] = ()
    answer: str = ""  # as the student gave it: the whole of a free text, a value, a choice or a formula
    behaviour: str = ""  # equal for answers that behave alike on the public cases; empty without an answer
    figure: Figure | None = None
    numbers: tuple[float, ...] = ()  # a wrong value as it was read, where each student has their own data
    bonus: bool = False
    cells: tuple[int, ...] = ()  # of the student's notebook, that the answer is in

    @property
    def is_passed_over(self) -> bool:
        """A bonus question may be left empty."""
        return self.bonus and self.status == "missing"

    @property
    def lost_marks(self) -> bool:
        return self.status not in ("passed", *OPEN) and not self.is_passed_over


class Result(Struct, frozen=True):
    exercise: str
    score: float
    max_score: float
    questions: tuple[QuestionResult, ...]
    submission: str = ""  # the file's name
    notes: tuple[Note, ...] = ()  # about the submission as a whole
    output: str = ""  # a bounded excerpt of what it printed, never during a hidden case
    public: bool = False  # only the public checks ran
    confined: bool = True
    format: int = 1
    course: str = ""  # the folder or pack that a check used; empty where the staff graded

    @property
    def lost_marks(self) -> bool:
        return any(question.lost_marks for question in self.questions)

    @property
    def has_grader_error(self) -> bool:
        return any(q.status == "grader_error" for q in self.questions)


def unanswered(plan: Plan, status: Status, *notes: Note) -> Result:
    questions = tuple(
        QuestionResult(question.id, status, 0, question.points, bonus=question.bonus)
        for question in plan.questions
    )
    return Result(plan.exercise, 0, plan.max_score, questions, notes=notes, public=plan.public)
