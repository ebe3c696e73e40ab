"""Which grade belongs on each row of a file from Moodle or Canvas. Only a final grade is given."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from grader.gradebook.final_marks import ClassGrades, StudentGrade
from grader.gradebook.lateness import days_late, deadline, read_time
from grader.gradebook.matching import identity_of, match
from grader.gradebook.people import Directory, is_canvas_group
from grader.gradebook.records import LatePolicy, Student
from grader.gradebook.store import Gradebook
from grader.gradebook.term import Term, TermGrade
from grader.lms.spreadsheet import as_text, number
from grader.render.words.messages import Catalogue, languages_of


class ExportTally(Struct):
    written: int = 0
    zeroed: list[Student] = []  # by --zero-missing
    capped: list[Student] = []  # whose bonus takes them past the most that Moodle accepts
    left_out: dict[str, list[Student]] = {}  # by a variant of the message `classroom.left_out`

    def leave_out(self, reason: str, student: Student) -> None:
        self.left_out.setdefault(reason, []).append(student)


class RowGrade(Struct, frozen=True):
    student: Student
    share: float = 0  # of the points; above 1 with a bonus
    comment: str = ""
    reason: str = ""  # why it is no grade: a variant of the message `classroom.left_out`
    doubt: str = ""  # likewise, why not even --zero-missing may give 0


class Exported(Protocol):
    """An assignment or a term."""

    title: str
    out_of: float

    def on_canvas(self) -> list[Student]:
        """Everyone who has an id of Canvas's, under that id."""

    def by_row(self, members: dict[int, Student], tally: ExportTally) -> Iterator[tuple[int, RowGrade]]:
        """`tally` is told of the rows and the grades that have no match."""


def rows_to_fill(
    grades: Exported,
    members: dict[int, Student],
    zero_missing: bool,
    tally: ExportTally,
    excused: Container[int] = (),
) -> Iterator[tuple[int, RowGrade]]:
    """The rows that get a grade. `tally` is told of the others."""
    for index, grade in grades.by_row(members, tally):
        reason = "excused" if index in excused else grade.reason
        if zero_missing and reason in ("absent", "unreadable"):
            reason = grade.doubt
            tally.zeroed += [grade.student] * (not reason)
        if reason:
            tally.leave_out(reason, grade.student)
        else:
            tally.written += 1
            yield index, grade


def finished_grades(book: Gradebook, members: Iterable[Student]) -> ClassGrades:
    """A file from the LMS stands in for a roster that the batch was not given, but brings no lateness."""
    return ClassGrades.finished(
        book, book.roster() or [replace(each, submitted="", extended="") for each in members]
    )


class ExportedAssignment:
    def __init__(self, book: Gradebook) -> None:
        self._book, plans, assignment = book, book.plans(), book.assignment()
        self.title, self.out_of = " + ".join(plans), sum(plan.max_score for plan in plans.values())
        self._catalogue = Catalogue(languages_of(assignment.lang)[0], assignment.theme)

    def on_canvas(self) -> list[Student]:
        students = ClassGrades(self._book).students
        return [each for each in students if each.origin == "canvas" and each.id.isdigit()]

    def by_row(self, members: dict[int, Student], tally: ExportTally) -> Iterator[tuple[int, RowGrade]]:
        grades = finished_grades(self._book, dict.fromkeys(members.values()))
        has_unknown_groups = self._has_unknown_groups(members.values())
        for index, grade in _claimed(grades, members, tally):
            member, states = members[index], {part.state for part in grade.parts}
            reason: str = next(
                (state for state in ("grader_error", "pending") if state in states), grade.state
            )
            if _has_newer_work(member, grade, grades.policy):
                reason = "newer"
            # Under blind marking, a partner's id fits no row.
            is_unidentified = grade.state == "absent" and "unmatched" in tally.left_out and not member.aliases
            doubt = "unidentified" * is_unidentified or "group" * (has_unknown_groups and reason == "absent")
            share = grade.score / grade.max_score if grade.max_score else 0
            reason = reason.replace("final", "")
            yield index, RowGrade(grade.student, share, self._comment(grade), reason, doubt)

    def _has_unknown_groups(self, members: Iterable[Student]) -> bool:
        """Canvas would give a member's 0 to the whole group."""
        by_id = {member.id: member for member in members}
        return not any(member.group for member in self._book.roster()) and any(
            is_canvas_group(each, by_id[each.id]) for each in self._book.students() if each.id in by_id
        )

    def _comment(self, grade: StudentGrade) -> str:
        results, say = [part.result for part in grade.parts], self._catalogue.say
        scores = [f"{each.exercise}: {number(each.score)}/{number(each.max_score)}" for each in results]
        late = [say(note) for each in results for note in each.notes if note.code == "classroom.late"]
        return as_text("; ".join([*scores, *late]))


def _claimed(
    grades: ClassGrades, members: dict[int, Student], tally: ExportTally
) -> Iterator[tuple[int, StudentGrade]]:
    """Whose grade belongs on each row. One's own submission comes before being named as a partner."""
    directory = Directory(dict.fromkeys(members.values()))
    claims: defaultdict[str, list[tuple[float, str]]] = defaultdict(list)
    for grade in grades:
        if grades.is_group(grade.student.id):
            continue  # each member has a grade of their own
        student, owners = grade.student, {part.owner for part in grade.parts}
        rank = 0 if grade.state == "absent" else 2 if student.id in owners else 1
        team = directory.group(student) if student.folder else []
        if len({member.group for member in team}) > 1:
            tally.leave_out("unmatched", student)
            continue
        for member in team or filter(None, [directory.find(student)]):
            claims[member.id].append((rank - 0.5 * bool(team), student.id))
        if rank and not team and not directory.find(student):
            tally.leave_out("unmatched", student)
    for index, member in members.items():
        ranked = sorted(claims[member.id], reverse=True)
        if not ranked:
            tally.leave_out("unknown", member)
        elif len(ranked) > 1 and ranked[0][0] == ranked[1][0] > 0:
            tally.leave_out("twice", member)
        else:
            yield index, grades.of(ranked[0][1])


def _has_newer_work(member: Student, grade: StudentGrade, policy: LatePolicy) -> bool:
    """The worksheet is newer than the batch's files, and tells of work, lateness or an extension that they lack."""
    if grade.state == "absent":
        return member.has_time
    was_late = any(part.days_late for part in grade.parts)
    due = deadline(policy, [read_time(member.extended)])
    if was_late and due and due > (deadline(policy, [read_time(grade.student.extended)]) or due):
        return True
    now, then = read_time(member.submitted), read_time(grade.student.submitted)
    if now and then:
        return now.replace(second=0) > then.replace(second=0)  # a spreadsheet drops the seconds
    return bool(now and due and days_late(policy, due, now)) and not was_late


class ExportedTerm:
    def __init__(self, term: Term, grades: Sequence[TermGrade], title: str) -> None:
        self._term, self._grades, self.title, self.out_of = term, grades, title, 100.0

    def on_canvas(self) -> list[Student]:
        return [
            replace(grade.student, id=each)
            for grade in self._grades
            for sort, each in grade.identity.ids
            if sort == "canvas"
        ]

    def by_row(self, members: dict[int, Student], tally: ExportTally) -> Iterator[tuple[int, RowGrade]]:
        indices = list(members)
        lists = [
            [identity_of(each, {}) for each in members.values()],
            [each.identity for each in self._grades],
        ]
        for person in match(lists):
            grade = self._grades[person.places[1]] if 1 in person.places else None
            if 0 not in person.places:
                tally.leave_out("unmatched", self._grades[person.places[1]].student)
                continue
            index = indices[person.places[0]]
            if grade is None:
                doubt = "unidentified" * bool(person.rivals)
                yield index, RowGrade(members[index], reason="absent", doubt=doubt)
                continue
            percents = zip(self._term.assignments, grade.parts, strict=True)
            comment = "; ".join(f"{each.title}: {number(part.percent, 2)}/100" for each, part in percents)
            reason = grade.state.replace("final", "")
            yield index, RowGrade(grade.student, grade.percent / 100, as_text(comment), reason)
