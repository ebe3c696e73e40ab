"""A question, made ready to be asked."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import Raw, Struct

from grader.kinds.judging import Judge, Verdict
from grader.kinds.registry import judge_of
from grader.records.notes import Note
from grader.records.plan import Question
from grader.records.values import decode
from grader.sandbox.protocol import Outcome, Probe, Session

LOST = ("partial", "failed", "error", "timeout")


class Task(NamedTuple):
    question: Question
    judge: Judge[Any]
    key: Any
    public: list[Probe]
    hidden: list[Probe]


def ask_public(session: Session, tasks: Sequence[Task]) -> list[list[Outcome]]:
    return session.ask_each([(task.public, task.question.seconds) for task in tasks])


def ask_hidden(
    session: Session, tasks: Sequence[Task], public: Sequence[list[Outcome]]
) -> list[list[Outcome]]:
    """What hangs on its first case would only hang again."""
    stuck = [seen[:1] if seen[0].failure and seen[0].failure.kind != "exception" else [] for seen in public]
    pairs = list(zip(tasks, stuck, strict=True))
    answers = session.ask_each(
        [(() if first else task.hidden, task.question.seconds) for task, first in pairs]
    )
    return [answer or first * len(task.hidden) for answer, (task, first) in zip(answers, pairs, strict=True)]


class _Encoded(Struct, frozen=True):
    kind: str
    name: str
    key: Raw

    def __hash__(self) -> int:
        """The key may hold megabytes of calls."""
        return hash((self.kind, self.name))


@lru_cache(maxsize=256)
def _prepared(encoded: _Encoded) -> tuple[Judge[Any], Any, list[Probe], list[Probe]]:
    judge = judge_of(encoded.kind)
    key = decode(encoded.key, judge.key)
    return judge, key, *judge.probes(encoded.name, key)


def task_for(question: Question) -> Task:
    return Task(question, *_prepared(_Encoded(question.kind, question.id, question.key)))


def grader_error(error: Exception) -> Verdict:
    import logging

    logging.getLogger("grader").error("a check could not be completed", exc_info=error)
    return Verdict("grader_error", notes=(Note("grader_error", {"type": type(error).__name__}),))


def guarded(decide: Callable[[], Verdict | None]) -> Verdict | None:
    """A fault of the grader leaves one mark open: it is never a zero, and costs no other question."""
    try:
        return decide()
    except Exception as error:
        return grader_error(error)
