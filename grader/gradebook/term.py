"""A term's grade: the weighted percentage of several assignments, read from their gradebooks on each look."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from grader.gradebook.final_marks import ClassGrades, State
from grader.gradebook.matching import Identity, Match, identity_of, lasting_ids, match
from grader.gradebook.records import Student
from grader.gradebook.store import Gradebook
from grader.records.notes import Note, Param
from grader.support.errors import InputError
from grader.support.files import write_whole

TERM_FILE = "term.json"
_OPEN_STATES: tuple[State, ...] = ("grader_error", "pending", "unreadable")  # the first found counts
_ID_ORDER = ("number", "login", "email", "canvas")


class Weighted(Struct, frozen=True):
    folder: str  # of a gradebook, relative to the term's folder, so that they can move together
    weight: float
    title: str


class Term(Struct, frozen=True):
    """All that a term's folder stores. It holds no grade, so that none can go out of date."""

    assignments: list[Weighted]
    drop_lowest: int = 0
    roster: list[Student] = []
    format: int = 1


class TermPart(Struct, frozen=True):
    percent: float = 0  # so far, unless the state is "final" or "absent"
    state: State = "absent"
    attention: tuple[Note, ...] = ()


class TermGrade(Struct, frozen=True):
    student: Student
    identity: Identity
    parts: tuple[TermPart, ...]
    percent: float  # the grade, where the state is "final"
    dropped: tuple[int, ...]
    attention: tuple[Note, ...]

    @property
    def state(self) -> State:
        states = {part.state for part in self.parts}
        return next((state for state in _OPEN_STATES if state in states), "final")


class _Row(Struct, frozen=True):
    student: Student
    identity: Identity
    ids: list[tuple[str, str]]
    part: TermPart


def save_term(term: Term, folder: Path) -> None:
    write_whole(folder / TERM_FILE, msgspec.json.format(msgspec.json.encode(term)))


def read_term(folder: Path) -> Term:
    path = folder / TERM_FILE
    try:
        term = msgspec.json.decode(path.read_bytes(), type=Term)
    except msgspec.DecodeError as error:
        raise InputError(f"{path} is damaged ({error}). Run `grade term` again.") from None
    if term.format > 1:
        raise InputError(f"{path} has format {term.format}, from a later release. Upgrade the grader.")
    return term


def term_grades(term: Term, folder: Path) -> list[TermGrade]:
    """In the order of the students' ids."""
    if not all(0 < each.weight < 1e9 for each in term.assignments):
        raise InputError("Each weight must be a number above 0, such as week1=20.")
    if not 0 <= term.drop_lowest < len(term.assignments):
        raise InputError(f"--drop-lowest must leave at least one of the {len(term.assignments)} assignments.")
    lists = [_rows_of(Path(os.path.normpath(folder.resolve() / each.folder))) for each in term.assignments]
    lists.append([_row(member, {}, TermPart()) for member in term.roster])
    people = match([[row.identity for row in rows] for rows in lists])
    return sorted((_grade(term, person, lists) for person in people), key=lambda each: each.student.id)


def weighted(percents: Sequence[float], weights: Sequence[float], drop: int) -> tuple[float, tuple[int, ...]]:
    """The grade, and the places of what was dropped. Of two equally low, the heavier goes."""
    order = sorted(range(len(percents)), key=lambda place: (percents[place], -weights[place]))
    kept = order[drop:]
    total = sum(percents[place] * weights[place] for place in kept) / sum(weights[place] for place in kept)
    return round(total, 6), tuple(sorted(order[:drop]))


def _row(student: Student, roster: dict[str, Student], part: TermPart) -> _Row:
    return _Row(student, identity_of(student, roster), lasting_ids(student, roster), part)


def _rows_of(folder: Path) -> list[_Row]:
    with Gradebook(folder) as book:
        grades = ClassGrades.finished(book)
        if not sum(plan.max_score for plan in book.plans().values()):
            raise InputError(f"{folder} has no points outside bonus questions, so it has no percentage.")
        roster, rows = {member.id: member for member in book.roster()}, []
        for grade in grades:
            if not grades.is_group(grade.student.id):
                part = TermPart(round(100 * grade.score / grade.max_score, 6), grade.state)
                if grade.state == "absent" and grade.student.has_time:
                    part = TermPart(0, "pending", (Note("classroom.not_downloaded"),))
                elif any(each.state == "pending" for each in grade.parts) and grade.state == "unreadable":
                    part = TermPart(part.percent, "pending")  # or --zero-missing would close an open mark
                rows.append(_row(grade.student, roster, part))
        return rows


def _grade(term: Term, person: Match, lists: list[list[_Row]]) -> TermGrade:
    rows = [lists[number][place] for number, place in sorted(person.places.items(), reverse=True)]
    parts = []
    for number, assignment in enumerate(term.assignments):
        if number in person.places:
            parts.append(lists[number][person.places[number]].part)
        elif number in person.rivals:
            rival = lists[number][person.rivals[number]].student
            params: dict[str, Param] = {"assignment": assignment.title, "student": rival.name or rival.id}
            parts.append(TermPart(0, "pending", (Note("classroom.term.unmatched", params),)))
        else:
            parts.append(TermPart())
    weights = [each.weight for each in term.assignments]
    percent, dropped = weighted([part.percent for part in parts], weights, term.drop_lowest)
    attention = list(_attention(term, parts))
    if term.roster and len(term.assignments) not in person.places:
        attention.append(Note("classroom.not_on_roster"))
    identity = Identity(
        frozenset().union(*(row.identity.ids for row in rows)),
        next(filter(None, (row.identity.name for row in rows)), frozenset()),
    )
    return TermGrade(_student(rows), identity, tuple(parts), percent, dropped, tuple(attention))


def _attention(term: Term, parts: Sequence[TermPart]) -> Iterator[Note]:
    for assignment, part in zip(term.assignments, parts, strict=True):
        if part.state in _OPEN_STATES and not any(note.code.endswith("unmatched") for note in part.attention):
            yield Note("classroom.term.open", {"assignment": assignment.title}, part.state)
        yield from part.attention


def _student(rows: Sequence[_Row]) -> Student:
    """Known by a student number where there is one, and at worst by name."""
    ids = sorted((each for row in rows for each in row.ids), key=lambda each: _ID_ORDER.index(each[0]))
    name = next(filter(None, (row.student.name for row in rows)), "")
    if not ids:
        first = rows[0]
        return Student(name if first.identity.name else f"{name} {first.student.id}".strip(), name, "moodle")
    return Student(ids[0][1], name, "canvas" if ids[0][0] == "canvas" else "roster")
