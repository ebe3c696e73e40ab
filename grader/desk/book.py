"""The gradebook, with what only the desk keeps in it."""

import secrets
from typing import NamedTuple

from msgspec import msgpack

from grader.classroom.gradebook import Gradebook
from grader.errors import InputError
from grader.notes import Language
from grader.plan import Question

COMMENT_KEYS = "QWERTYUIOP"


class Asked(NamedTuple):
    """A question of the assignment."""

    exercise: str
    question: str

    @property
    def name(self) -> str:
        return f"{self.exercise}.{self.question}"


class DeskBook(Gradebook):
    def questions(self) -> dict[Asked, Question]:
        plans = self.plans()
        if not plans:
            raise InputError(f"{self.path} holds no grades yet. Run `grade batch` again.")
        return {Asked(name, each.id): each for name, plan in plans.items() for each in plan.questions}

    def language(self) -> Language:
        """The staff's pages show one language at a time."""
        return "he" if self.assignment().lang == "he" else "en"

    def last_regrade(self) -> int:
        """The revision of the last change that was not a person's mark."""
        rows = self._run("SELECT revision FROM history WHERE kind != 'Mark' ORDER BY revision DESC LIMIT 1")
        return int(rows[0][0]) if rows else 0

    def salt(self) -> bytes:
        """The secret behind the students' pseudonyms, which must outlive a restart."""
        while not (salt := self._record(bytes, "SELECT record FROM settings WHERE name = 'salt'")):
            fresh = msgpack.encode(secrets.token_bytes(16))
            self._run("INSERT OR IGNORE INTO settings VALUES ('salt', ?)", fresh)
        return salt

    def comments(self, asked: Asked) -> dict[str, str]:
        """A question's reusable comments, by their keys."""
        sql = "SELECT record FROM settings WHERE name = ?"
        kept = self._record(dict[str, str], sql, f"comments {asked.name}") or {}
        return {key: kept[key] for key in COMMENT_KEYS if key in kept}

    def keep_comment(self, asked: Asked, text: str) -> bool:
        """False if every key is taken. A comment never moves to another key, since fingers learn them."""
        with self.transaction():
            kept = self.comments(asked)
            if text not in kept.values():
                free = [key for key in COMMENT_KEYS if key not in kept]
                if not free:
                    return False
                self._set_comments(asked, kept | {free[0]: text})
            return True

    def drop_comment(self, asked: Asked, text: str) -> None:
        with self.transaction():
            self._set_comments(
                asked, {key: each for key, each in self.comments(asked).items() if each != text}
            )

    def _set_comments(self, asked: Asked, comments: dict[str, str]) -> None:
        self._run("REPLACE INTO settings VALUES (?, ?)", f"comments {asked.name}", msgpack.encode(comments))


def find_question(questions: dict[Asked, Question], named: str) -> Asked:
    """`named` is QUESTION, or EXERCISE.QUESTION."""
    found = [
        asked for asked in questions if named.casefold() in (asked.question.casefold(), asked.name.casefold())
    ]
    found = [asked for asked in found if named in (asked.question, asked.name)] or found
    if len(found) > 1:
        raise InputError(
            f"{named!r} could be {' or '.join(asked.name for asked in found)}. Write it in full."
        )
    if not found:
        known = ", ".join(asked.question for asked in questions)
        raise InputError(f"There is no question {named[:60]!r}. There are: {known}.")
    return found[0]
