"""Keeps free text for a person to mark."""

import re

from msgspec import Struct

from grader.compare.literals import literal
from grader.kinds.judging import Attempt, Judge, Verdict, for_a_person
from grader.records.notes import Note


class Key(Struct, frozen=True):
    pass


def _as_typed(text: str) -> str:
    """Without an `r` before the quotes, `$\\theta$` arrives with a tab in it."""
    if not re.search("[\a\b\f\r\t\v]", text):
        return text
    from grader.formulas.read.spelling import restore_backslashes

    return restore_backslashes(text)


def judge(key: Key, attempt: Attempt) -> Verdict:
    given = attempt.public[0].value
    if isinstance(given, list) and all(isinstance(line, str) for line in given):
        given = "\n".join(given)
    text = _as_typed(given).strip() if isinstance(given, str) else literal(given)
    if not text:
        return Verdict("missing", notes=(Note("missing", {"name": attempt.question.id}, "untouched"),))
    return for_a_person(text)


JUDGE = Judge(Key, judge)
