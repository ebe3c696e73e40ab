"""Judges a choice."""

import re

import numpy as np
from msgspec import Struct

from grader.compare.literals import literal
from grader.kinds.judging import Attempt, Judge, Mistake, Verdict, fingerprint, marked
from grader.records.notes import Note
from grader.records.values import Table, Value

_TRUTH = dict.fromkeys(("true", "yes", "1", "כן", "נכון"), "true")
_TRUTH |= dict.fromkeys(("false", "no", "0", "לא", "לא נכון"), "false")
_WRAPPING = " \t\r\n\u00a0\u200e\u200f\u202a\u202b\u202c\ufeff.()[]'\""


class Key(Struct, frozen=True):
    labels: list[str]  # empty for true or false
    several: bool
    right: list[str] | None  # None where the plan may not reveal it
    mistakes: list[Mistake] = []


def read_choice(answer: Value, key: Key) -> list[str] | None:
    if isinstance(answer, np.ndarray | Table):
        answer = np.asarray(answer).tolist()
    if isinstance(answer, str) and key.several:
        answer = re.findall(r"[^\s,;]+", answer.strip(_WRAPPING))
    items = answer if isinstance(answer, list) else [answer]
    known = {label.lower(): label for label in key.labels} or _TRUTH
    words = [str(item).strip(_WRAPPING).lower() if isinstance(item, str | int) else None for item in items]
    if any(word not in known for word in words) or not (key.several or len(words) == 1):
        return None
    return sorted({known[str(word)] for word in words})


def judge(key: Key, attempt: Attempt) -> Verdict:
    given = attempt.public[0].value
    chosen = read_choice(given, key)
    if chosen is None:
        variant = "several" if key.several else "one" if key.labels else "truth"
        options = ", ".join(f'"{label}"' for label in key.labels)
        return marked(0, Note("not_an_option", {"options": options}, variant), answer=literal(given))
    answer = ", ".join(chosen) if key.labels else chosen[0].title()
    if key.right is None:
        return Verdict("unchecked", notes=(Note("unchecked"),), answer=answer)
    if chosen == key.right:
        return marked(1, answer=answer, behaviour="right")
    mistake = next((mistake for mistake in key.mistakes if mistake.answer == chosen), None)
    notes = [Note("wrong", variant="choice"), *([mistake.note] if mistake else [])]
    return marked(mistake.credit if mistake else 0, *notes, answer=answer, behaviour=fingerprint(answer))


JUDGE = Judge(Key, judge)
