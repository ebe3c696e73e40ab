"""The rules for a person's mark, which the page, the command line and sheets share."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from grader.desk.questions import QuestionRef
from grader.gradebook.final_marks import ClassGrades
from grader.gradebook.marked_answer import MarkedAnswer
from grader.gradebook.records import Mark
from grader.records.notes import Note, Param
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
    worth: str = ""  # empty where they were not shown the points and the rubric


class ConflictError(RefusedError):
    """Others have changed some of these marks. `now` has every answer, and `changed` has those."""

    def __init__(self, now: Sequence[MarkedAnswer], changed: Sequence[MarkedAnswer]) -> None:
        authors = dict.fromkeys(each.event.author for each in changed if each.event)
        super().__init__("conflict", author=", ".join(authors) or "?", count=len(changed))
        self.now, self.changed = now, changed


def seen(answer: MarkedAnswer) -> SeenAnswer:
    return SeenAnswer(answer.student, answer.revision, answer.digest, answer.worth)


def give_mark(
    grades: ClassGrades, ref: QuestionRef, saw: Sequence[SeenAnswer], mark: Mark, author: str
) -> list[SeenAnswer]:
    """Mark all of these answers, or none. Returns what the marker has before them now."""
    mark = replace(mark, comment=tidy(mark.comment), reason=tidy(mark.reason))
    if max(len(mark.comment), len(mark.reason)) > MAX_COMMENT:
        raise RefusedError("long", limit=MAX_COMMENT)
    with grades.book.transaction():
        now = [grades.answer(each.student, *ref) for each in saw]
        for answer, before in zip(now, saw, strict=True):
            _check(answer, before, mark)
        if changed := [a for a, before in zip(now, saw, strict=True) if a.revision != before.revision]:
            raise ConflictError(now, changed)
        return [
            replace(seen(each), revision=grades.book.append(each.student, *ref, _for(each, mark), author))
            for each in now
        ]


def _for(answer: MarkedAnswer, mark: Mark) -> Mark:
    automatic = answer.automatic
    return replace(
        mark,
        answer_digest=answer.digest,
        max_score=automatic.max_score,
        rubric=answer.rubric,
        automatic=None if automatic.status in OPEN else automatic.score,
        code_digest=answer.entry.code_digest if answer.entry else "",
    )


def tidy(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.strip().splitlines())


def _check(answer: MarkedAnswer, saw: SeenAnswer, mark: Mark) -> None:
    automatic = answer.automatic
    if answer.digest != saw.digest:
        raise RefusedError("answer")
    if saw.worth not in ("", answer.worth) or not set(mark.criteria) <= set(range(len(answer.rubric))):
        raise RefusedError("rubric")
    if mark.score is None:
        return
    if not 0 <= mark.score <= automatic.max_score:
        raise RefusedError("range", points=automatic.max_score)
    agrees = answer.entry is not None and (automatic.status in OPEN or mark.score == automatic.score)
    if answer.pair and answer.pair.mark.score is not None:
        agrees = mark.score == answer.pair.score
    if not (agrees or mark.reason):
        raise RefusedError("reason")


def with_score(old: Mark, score: float | None, comment: str, reason: str) -> Mark:
    """A typed score keeps the rubric's ticks only while they still add up to it."""
    return Mark(score, comment, reason, old.criteria if score == old.score else ())
