"""Finding the student who is meant by an id, an e-mail address or a name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from grader.gradebook.records import Student


def loose(student_id: str) -> str:
    """An id as it may come back from a spreadsheet or from code: in any case, without its leading zeros."""
    return student_id.lstrip("0") if student_id.isdigit() else student_id.casefold()


def _words(name: str) -> frozenset[str]:
    # Moodle drops apostrophes and the like from the names of folders.
    return frozenset(
        re.findall(r"[^\W_]+", re.sub("['\"`׳״]", "", unicodedata.normalize("NFKC", name).casefold()))
    )


class Directory:
    """Finds who is meant. A clue that fits two people finds nobody."""

    def __init__(self, people: Iterable[Student]) -> None:
        self._index: defaultdict[tuple[str, object], list[Student]] = defaultdict(list)
        for person in people:
            clues: set[tuple[str, object]] = {("id", person.id), ("loose id", loose(person.id))}
            clues |= {("name", _words(person.name)), ("group", _words(person.group))}
            clues |= {("alias", loose(alias)) for alias in person.aliases}
            clues |= {("login", loose(alias.partition("@")[0])) for alias in person.aliases}
            for clue in clues:
                if clue[1]:
                    self._index[clue].append(person)

    def _only(self, *clues: tuple[str, object]) -> Student | None:
        return next((found[0] for clue in clues if len(found := self._index.get(clue, [])) == 1), None)

    def by_id(self, text: str) -> Student | None:
        key = loose(text)
        exact = self._only(("id", text))
        # An LMS numbers its users itself, so a student number comes before an id of the LMS's.
        if exact and not exact.has_lms_id:
            return exact
        return self._only(("alias", key), ("id", text), ("loose id", key), ("login", key))

    def group(self, student: Student) -> list[Student]:
        """The members of the Moodle group, if `student` is one."""
        return self._index.get(("group", _words(student.name)), []) if student.origin == "moodle" else []

    def find(self, student: Student) -> Student | None:
        name = _words(student.name or student.id)
        if student.has_lms_id:
            same = self._only(("id", student.id))
            # A group's number may equal a participant's, and either may equal an id on a plain roster.
            if same and same.origin == student.origin and not same.group:
                return same
            if same and (student.origin == "canvas" or _words(same.name) <= name):
                return same
            ids = student.aliases
        else:
            ids = student.ids
        for each in ids:
            found = self.by_id(each)
            is_lms_number = found and found.id == each and found.has_lms_id
            if found and not (is_lms_number and student.name and name.isdisjoint(_words(found.name))):
                return found
        return self._only(("name", name))
