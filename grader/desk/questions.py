"""The assignment's questions, and what only the desk keeps in the gradebook."""

import secrets
from typing import NamedTuple

from grader.gradebook.store import Gradebook
from grader.records.notes import Language
from grader.records.plan import Question
from grader.support.errors import InputError

COMMENT_KEYS = "QWERTYUIOP"


class QuestionRef(NamedTuple):
    """A question of the assignment."""

    exercise: str
    question: str

    @property
    def name(self) -> str:
        return f"{self.exercise}.{self.question}"


def questions_of(book: Gradebook) -> dict[QuestionRef, Question]:
    return {
        QuestionRef(name, each.id): each for name, plan in book.plans().items() for each in plan.questions
    }


def staff_language(book: Gradebook) -> Language:
    """The staff's pages show one language at a time."""
    return "he" if book.assignment().lang == "he" else "en"


def salt_of(book: Gradebook) -> bytes:
    """The secret behind the students' pseudonyms, which must outlive a restart."""
    if salt := book.setting("salt", bytes):
        return salt
    with book.transaction():  # another marker may have made it meanwhile
        salt = book.setting("salt", bytes) or secrets.token_bytes(16)
        book.set_setting("salt", salt)
    return salt


class KeptComments:
    """A question's reusable comments, which all markers share."""

    def __init__(self, book: Gradebook, ref: QuestionRef) -> None:
        self._book, self._setting = book, f"comments {ref.name}"

    def by_key(self) -> dict[str, str]:
        kept = self._book.setting(self._setting, dict[str, str]) or {}
        return {key: kept[key] for key in COMMENT_KEYS if key in kept}

    def keep(self, text: str) -> bool:
        """False if every key is taken. A comment never moves to another key, since fingers learn them."""
        with self._book.transaction():
            kept = self.by_key()
            if text not in kept.values():
                free = [key for key in COMMENT_KEYS if key not in kept]
                if not free:
                    return False
                self._book.set_setting(self._setting, kept | {free[0]: text})
            return True

    def drop(self, text: str) -> None:
        with self._book.transaction():
            others = {key: each for key, each in self.by_key().items() if each != text}
            self._book.set_setting(self._setting, others)


def find_question(questions: dict[QuestionRef, Question], named: str) -> QuestionRef:
    """`named` is QUESTION, or EXERCISE.QUESTION."""
    found = [ref for ref in questions if named.casefold() in (ref.question.casefold(), ref.name.casefold())]
    found = [ref for ref in found if named in (ref.question, ref.name)] or found
    if len(found) > 1:
        raise InputError(f"{named!r} could be {' or '.join(ref.name for ref in found)}. Write it in full.")
    if not found:
        known = ", ".join(ref.question for ref in questions)
        raise InputError(f"There is no question {named[:60]!r}. There are: {known}.")
    return found[0]
