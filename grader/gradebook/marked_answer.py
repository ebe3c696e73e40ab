"""Which mark counts for one answer: a person's, the pair's, the automatic one, or none yet."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct, msgpack
from msgspec.structs import replace

from grader.gradebook.records import Event, Mark, ResultEntry, digest
from grader.gradebook.rubrics import carried_over
from grader.records.notes import Note
from grader.records.plan import Criterion
from grader.records.results import OPEN, QuestionResult, Status

_NO_MARK = Mark(None)
# Why a mark needs a person again: a variant of the messages `classroom.stale` and `desk.stale`.
Staleness = Literal["", "answer", "worth", "automatic", "unclear"]


def mark_of(event: Event | None) -> Mark:
    return event.change if event and isinstance(event.change, Mark) else _NO_MARK


class MarkedAnswer(Struct, frozen=True):
    student: str
    entry: ResultEntry | None  # their own or their partner's; None for someone with neither
    automatic: QuestionResult
    rubric: tuple[Criterion, ...] = ()
    event: Event | None = None  # in which a person gave `mark`
    mark: Mark = _NO_MARK  # under today's rubric
    revision: int = 0  # of the last change to any of the student's marks for this question
    staleness: Staleness = ""
    is_overtaken: bool = False  # a regrade gives more than the mark did
    pair: "MarkedAnswer | None" = None  # the same answer, as that of the partner who handed it in

    @property
    def digest(self) -> str:
        return self.entry.answer_digest(self.automatic.id) if self.entry else ""

    @property
    def worth(self) -> str:
        """Changes with the question's points and its rubric."""
        return digest(msgpack.encode((self.automatic.max_score, self.rubric)))[:8]

    @property
    def deciding(self) -> "MarkedAnswer":
        """A score of the student's own comes before the pair's."""
        return self.pair if self.pair and (self.mark.score is None or self.is_overtaken) else self

    @property
    def is_stale(self) -> bool:
        return bool(self.deciding.staleness)

    @property
    def ticked(self) -> tuple[Criterion, ...]:
        return tuple(line for place, line in enumerate(self.rubric) if place in self.mark.criteria)

    @property
    def given_score(self) -> float | None:
        """The score of `mark`, for as long as it counts."""
        return None if self.staleness or self.is_overtaken else self.mark.score

    @property
    def score(self) -> float | None:
        """None while the mark is open."""
        result = self.result()
        return None if result.status in OPEN else result.score

    def result(self) -> QuestionResult:
        """As the student is to see it. Nothing of a stale mark is shown."""
        question, mark = self.automatic, self.mark
        if self.staleness:
            if question.status in OPEN:
                return question
            return replace(question, status="manual", score=0, feedback=(*question.feedback, Note("manual")))
        if mark.score is None or self.is_overtaken:
            question = self.pair.result() if self.pair else question
        else:
            question = self._overruled(min(mark.score, question.max_score))
        if not mark.comment or self.is_overtaken:
            return question
        return replace(question, feedback=(*question.feedback, Note("comment", {"text": mark.comment})))

    def _overruled(self, score: float) -> QuestionResult:
        question = self.automatic
        status: Status = "passed" if score == question.max_score else "partial" if score else "failed"
        # The automatic feedback explains a lost mark, so it goes where the person gives all of it back.
        feedback = () if question.status in OPEN or status == "passed" else question.feedback
        if question.status not in OPEN and score != question.score:
            feedback += (Note("classroom.overridden"),)
        feedback += tuple(
            Note("rubric", {"points": f"{line.points:+g}"}, hint=line.text) for line in self.ticked
        )
        return replace(question, status=status, score=score, feedback=feedback)


def with_marks(
    answer: MarkedAnswer, events: Sequence[Event], has_same_code: Callable[[str], bool]
) -> MarkedAnswer:
    """A mark belongs to the answer that it was given to, so an answer that comes back has its mark again.

    `events` are the student's marks for the question, the oldest first. `has_same_code` takes the digest of
    an earlier attempt's code, and says whether the part that this answer is made of was the same in it.
    """
    if not events:
        return answer
    automatic, code = answer.automatic, answer.entry.code_digest if answer.entry else ""

    def is_for_it(event: Event) -> bool:
        mark = mark_of(event)
        if mark.answer_digest == answer.digest:
            return True
        if event.question != automatic.id and automatic.status == "missing":  # only the spec has a new name
            return bool(code) and mark.code_digest == code
        return not automatic.answer and has_same_code(mark.answer_digest)

    answer = replace(answer, revision=events[-1].revision)
    own = next(filter(is_for_it, reversed(events)), None)
    event = own or events[-1]
    given = mark_of(event)
    mark, holds = carried_over(given, answer.rubric, automatic.max_score)
    if given.score is None:
        return replace(answer, event=event, mark=mark) if own else answer
    answer = replace(answer, event=event, mark=mark)
    is_decided = automatic.status not in OPEN
    is_deduction = given.automatic is not None and given.score < given.automatic
    # As shares, since the question's points may have changed.
    gain = round(automatic.score * given.max_score - given.score * automatic.max_score, 6)
    if given.is_doubtful:
        return replace(answer, staleness="unclear")
    if (
        is_decided
        and not is_deduction
        and automatic.score
        and (gain > 0 or (gain == 0 and not (own and holds)))
    ):
        return replace(answer, is_overtaken=True) if own else replace(answer, event=None, mark=_NO_MARK)
    if not (own and holds):
        return replace(answer, staleness="worth" if own else "answer")
    return replace(answer, staleness="automatic") if is_decided and is_deduction and gain < 0 else answer
