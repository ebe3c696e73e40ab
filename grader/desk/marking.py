"""The rules for a person's mark, which the page, the command line and sheets share."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from grader.desk.answers import answer_of
from grader.desk.questions import QuestionRef
from grader.gradebook.marked_answer import MarkedAnswer
from grader.gradebook.records import Mark
from grader.gradebook.store import Gradebook
from grader.records.notes import Note, Param
from grader.records.plan import Question
from grader.records.results import OPEN
from grader.render.words.messages import Catalogue
from grader.support.errors import InputError

MAX_COMMENT = 10_000  # characters


class RefusedError(InputError):
    """`note` says why in either language, and names no student."""

    def __init__(self, cause: str, **params: Param) -> None:
        super().__init__(cause)
        self.note = Note("desk.refused", params, cause)

    def __str__(self) -> str:
        return Catalogue("en").say(self.note)


class SeenAnswer(Struct, frozen=True):
    """What the marker had before them."""

    student: str
    revision: int
    digest: str


def seen(answer: MarkedAnswer) -> SeenAnswer:
    return SeenAnswer(answer.student, answer.revision, answer.digest)


def give_mark(
    book: Gradebook, ref: QuestionRef, question: Question, saw: Sequence[SeenAnswer], mark: Mark, author: str
) -> list[SeenAnswer]:
    """Mark all of these answers, or none. Returns what the marker has before them now."""
    mark = replace(mark, comment=tidy(mark.comment), reason=tidy(mark.reason))
    if max(len(mark.comment), len(mark.reason)) > MAX_COMMENT:
        raise RefusedError("long", limit=MAX_COMMENT)
    if not set(mark.criteria) <= set(range(len(question.rubric))):
        raise RefusedError("rubric")
    with book.transaction():
        now = []
        for each in saw:
            answer = answer_of(book, each.student, ref, question.points)
            _check(answer, each, mark)
            stored = replace(mark, answer_digest=answer.digest, max_score=answer.automatic.max_score)
            now.append(replace(each, revision=book.set_mark(each.student, *ref, stored, author=author)))
        return now


def tidy(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.strip().splitlines())


def _check(answer: MarkedAnswer, saw: SeenAnswer, mark: Mark) -> None:
    automatic = answer.automatic
    if answer.digest != saw.digest:
        raise RefusedError("answer")
    if answer.revision != saw.revision:
        score = answer.mark.score
        author = answer.event.author if answer.event else "?"
        raise RefusedError("conflict", author=author, score="–" if score is None else score)
    if mark.score is None:
        return
    if not 0 <= mark.score <= automatic.max_score:
        raise RefusedError("range", points=automatic.max_score)
    agrees = answer.entry is not None and (automatic.status in OPEN or mark.score == automatic.score)
    if not (agrees or mark.reason):
        raise RefusedError("reason")


def with_score(old: Mark, score: float | None, comment: str, reason: str) -> Mark:
    """A typed score keeps the rubric's ticks only while they still add up to it."""
    return Mark(score, comment, reason, old.criteria if score == old.score else ())
