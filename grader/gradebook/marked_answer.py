"""Which mark counts for one answer: a person's, the automatic one, or none yet."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from grader.gradebook.records import Event, Mark, ResultEntry
from grader.records.notes import Note
from grader.records.plan import Criterion
from grader.records.results import OPEN, QuestionResult, Status

_NO_MARK = Mark(None)


def mark_of(event: Event | None) -> Mark:
    return event.change if event and isinstance(event.change, Mark) else _NO_MARK


class MarkedAnswer(Struct, frozen=True):
    student: str
    entry: ResultEntry | None  # None for someone with no submission of their own
    automatic: QuestionResult
    event: Event | None  # the last time that a person marked it

    @property
    def mark(self) -> Mark:
        return mark_of(self.event)

    @property
    def revision(self) -> int:
        return self.event.revision if self.event else 0

    @property
    def digest(self) -> str:
        return self.entry.answer_digest(self.automatic.id) if self.entry else ""

    @property
    def is_stale(self) -> bool:
        """The answer, or what it is worth, has changed since a person marked it."""
        mark, points = self.mark, self.automatic.max_score
        return mark.score is not None and (mark.answer_digest, mark.max_score) != (self.digest, points)

    @property
    def score(self) -> float | None:
        """None while the mark is open."""
        result = self.result()
        return None if self.is_stale or result.status in OPEN else result.score

    def result(self, rubric: Sequence[Criterion] = ()) -> QuestionResult:
        """As the student is to see it. A person's mark overrules the automatic one."""
        question, mark = self.automatic, self.mark
        if mark.score is None:
            return question
        score = min(mark.score or 0, question.max_score)
        status: Status = "passed" if score == question.max_score else "partial" if score else "failed"
        # The automatic feedback explains a lost mark, so it goes where the person gives all of it back.
        feedback = () if question.status in OPEN or status == "passed" else question.feedback
        if question.status not in OPEN and score != question.score:
            feedback += (Note("classroom.overridden"),)
        met = (line for place, line in enumerate(rubric) if place in mark.criteria)
        feedback += tuple(Note("rubric", {"points": f"{line.points:+g}"}, hint=line.text) for line in met)
        if mark.comment:
            feedback += (Note("comment", {"text": mark.comment}),)
        return replace(question, status=status, score=score, feedback=feedback)
