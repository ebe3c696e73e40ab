"""Grades and feedback in the forms that Moodle and Canvas take back. Only a final grade is written."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from typing import BinaryIO

from msgspec import Struct
from msgspec.structs import replace

from grader.gradebook.final_marks import ClassGrades, StudentGrade
from grader.gradebook.lateness import days_late, read_time
from grader.gradebook.people import Directory
from grader.gradebook.records import LatePolicy, Student
from grader.gradebook.store import Gradebook
from grader.lms.roster import members_of, students_in
from grader.lms.spreadsheet import as_text, number
from grader.render.words.messages import Catalogue, languages_of
from grader.support.csv_tables import Dialect, Table, label, table_bytes
from grader.support.errors import InputError

_GRADE = ("Grade", "ציון", "ציונים", "ניקוד")
_MAXIMUM = ("Maximum Grade", "ציון מירבי", "ציון מרבי")
_COMMENTS = ("Feedback comments", "הערות למשוב", "הערות משוב")
_OUR_COMMENT = re.compile(r"(?:<p>)?\S+: [\d.]+/[\d.]+(?:; [^;]*)*")
_CANVAS_IDENTITY = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
_CANVAS_ASSIGNMENT = re.compile(r"(.*) \((\d+)\)")


class ExportTally(Struct):
    written: int = 0
    zeroed: list[Student] = []  # by --zero-missing
    left_out: dict[str, list[Student]] = {}  # by a variant of the message `classroom.left_out`

    def leave_out(self, reason: str, student: Student) -> None:
        self.left_out.setdefault(reason, []).append(student)


def _class_grades(book: Gradebook, members: Iterable[Student]) -> ClassGrades:
    """A file from the LMS stands in for a roster that the batch was not given, but brings no lateness."""
    if book.assignment().unfinished:
        raise InputError(
            f"The batch in {book.folder} has not finished. Let it, or run it again, then export."
        )
    return ClassGrades(book, book.roster() or [replace(member, submitted="") for member in members])


def _by_row(
    grades: ClassGrades, members: dict[int, Student], tally: ExportTally
) -> Iterator[tuple[int, StudentGrade]]:
    """Whose grade belongs on each row. One's own submission comes before being named as a partner."""
    directory = Directory(dict.fromkeys(members.values()))
    claims: defaultdict[str, list[tuple[float, str]]] = defaultdict(list)
    for grade in grades:
        student, owners = grade.student, {part.owner for part in grade.parts}
        rank = 0 if grade.state == "absent" else 2 if student.id in owners else 1
        team = directory.group(student) if student.folder else []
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


def _rows_to_fill(
    book: Gradebook,
    members: dict[int, Student],
    zero_missing: bool,
    tally: ExportTally,
    excused: Container[int] = (),
) -> Iterator[tuple[int, StudentGrade]]:
    """The rows that get a grade. `tally` is told of the others."""
    grades = _class_grades(book, dict.fromkeys(members.values()))
    for index, grade in _by_row(grades, members, tally):
        member, states = members[index], {part.state for part in grade.parts}
        reason = next((state for state in ("grader_error", "pending") if state in states), "")
        if index in excused:
            reason = "excused"
        elif _has_newer_work(member, grade, grades.policy):
            reason = "newer"
        elif not reason and grade.state != "final":
            if not zero_missing:
                reason = grade.state
            elif grade.state == "absent" and "unmatched" in tally.left_out and not member.aliases:
                reason = "unidentified"  # as under blind marking, where a partner's id fits no row
            else:
                tally.zeroed.append(grade.student)
        if reason:
            tally.leave_out(reason, grade.student)
        else:
            tally.written += 1
            yield index, grade


def _has_newer_work(member: Student, grade: StudentGrade, policy: LatePolicy) -> bool:
    """The worksheet was downloaded after the batch's files, and tells of work or lateness that they lack."""
    if grade.state == "absent":
        return member.has_time
    now, then = read_time(member.submitted), read_time(grade.student.submitted)
    if now and then:
        return now.replace(second=0) > then.replace(second=0)  # a spreadsheet drops the seconds
    is_late = bool(now and policy.due and days_late(policy, policy.due, now))
    return is_late and not any(part.days_late for part in grade.parts)


def _scaled(grade: StudentGrade, out_of: float) -> str:
    share = grade.score / grade.max_score if grade.max_score else 0
    return number(min(round(share * out_of, 2), out_of), 5)


def moodle_worksheet(book: Gradebook, table: Table, file: BinaryIO, *, zero_missing: bool) -> ExportTally:
    members = members_of(table)
    if not members or any(member.origin != "moodle" for member in members.values()):
        raise InputError(
            f"{table.name} is not Moodle's grading worksheet: it has no participants in `Identifier`."
        )
    column, comments = table.column(*_GRADE), table.find(*_COMMENTS)
    kept = replace(table, rows=[table.rows[i] for i in members], lines=[table.lines[i] for i in members])
    maxima = dict(zip(members, kept.numbers(table.column(*_MAXIMUM)), strict=True))
    assignment, tally, rows = book.assignment(), ExportTally(), {i: list(table.rows[i]) for i in members}
    catalogue = Catalogue(languages_of(assignment.lang)[0], assignment.theme)
    for index, grade in _rows_to_fill(book, members, zero_missing, tally):
        row = rows[index]
        row[column] = _scaled(grade, maxima[index])
        if comments is not None and (not row[comments].strip() or _OUR_COMMENT.fullmatch(row[comments])):
            row[comments] = _comment(grade, catalogue)
    # Older Moodles read commas alone, and newer ones expect them unless told otherwise.
    file.write(table_bytes([table.header, *rows.values()], replace(table.dialect, delimiter=",")))
    return tally


def _comment(grade: StudentGrade, catalogue: Catalogue) -> str:
    results = [part.result for part in grade.parts]
    scores = [f"{each.exercise}: {number(each.score)}/{number(each.max_score)}" for each in results]
    late = [catalogue.say(note) for each in results for note in each.notes if note.code == "classroom.late"]
    return as_text("; ".join([*scores, *late]))


def moodle_feedback(book: Gradebook, table: Table | None, file: BinaryIO) -> ExportTally:
    from grader.render.report import Reports

    assignment, tally, plan = book.assignment(), ExportTally(), lru_cache(maxsize=32)(book.plan)
    members = students_in(table) if table else book.roster()
    reports, directory = Reports(assignment.lang, assignment.theme), Directory(members)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        folders: set[str] = set()
        grades = _class_grades(book, members)
        # Submitters first: a folder that is taken is never given to someone who was merely named.
        for student in sorted(grades.students, key=lambda student: not student.folder):
            grade = grades.of(student.id)
            if grade.state == "absent" or student.group:  # a group's members get its feedback from Moodle
                continue
            folder = student.folder or _moodle_folder(directory.find(student))
            if not folder or folder in folders:
                tally.leave_out("twice" if folder else "unmatched", student)
                continue
            folders.add(folder)
            for part in grade.parts:
                page = reports.html(part.result, plan(part.plan_digest))
                archive.writestr(f"{folder}/{part.result.exercise}-feedback.html", page)
            tally.written += 1
    if not tally.written:
        raise InputError(
            "Nobody here came from a Moodle download. Give --worksheet to say who is who in Moodle."
        )
    return tally


def _moodle_folder(member: Student | None) -> str:
    if member is None or member.origin != "moodle":
        return ""
    # Moodle reads the id after the first underscore. The last one suits versions before 4.1 as well as later.
    name = re.sub(r'[_/\\<>:"|?*]', " ", member.name).strip(". ~") or "Participant"
    return f"{name}_{member.id}_assignsubmission_file_"


def canvas_gradebook(
    book: Gradebook, table: Table | None, column: str | None, file: BinaryIO, *, zero_missing: bool
) -> ExportTally:
    """Only the one assignment's column goes back, so that no other grade is set to an older value."""
    if table is None:
        table, column = _new_canvas_table(book, column), None
    members = members_of(table)
    if not members or any(member.origin != "canvas" for member in members.values()):
        raise InputError(
            f"{table.name} is not a Canvas gradebook: it lacks students under Student, ID and Section."
        )
    place, tally = _canvas_column(table, column), ExportTally()
    points = [i for i, row in enumerate(table.rows) if i not in members and label(row[0]) == "pointspossible"]
    if not points:
        raise InputError(f"{table.name} has no row `Points Possible`, which says what the grade is out of.")
    out_of = table.number(points[0], place)
    cells = {points[0]: number(out_of)} | {index: table.rows[index][place] for index in members}
    excused = {index for index in members if cells[index].strip().upper() == "EX"}
    for index, grade in _rows_to_fill(book, members, zero_missing, tally, excused):
        cells[index] = _scaled(grade, out_of)
    identity = table.column("Section") + 1
    rows = ([*table.rows[index][:identity], cell] for index, cell in cells.items())
    header = [*table.header[:identity], table.header[place]]
    file.write(table_bytes([header, *rows], replace(table.dialect, delimiter=",")))
    return tally


def _canvas_column(table: Table, wanted: str | None) -> int:
    titles = {place: _CANVAS_ASSIGNMENT.fullmatch(title) for place, title in enumerate(table.header)}
    assignments = {place: found for place, found in titles.items() if found}
    if not assignments and len(table.header) == table.column("Section") + 2:
        return len(table.header) - 1  # an assignment that Canvas is yet to make
    places = [
        place
        for place, found in assignments.items()
        if wanted is None or label(wanted) in map(label, (found[0], *found.groups()))
    ]
    if len(places) != 1:
        choices = "; ".join(found[0] for found in assignments.values()) or "none"
        raise InputError(f"Say with --column which assignment of {table.name} to fill in. It has: {choices}.")
    return places[0]


def _new_canvas_table(book: Gradebook, title: str | None) -> Table:
    plans, students = book.plans(), ClassGrades(book).students
    known = [each for each in students if each.origin == "canvas" and each.id.isdigit()]
    if not known:
        raise InputError("Nobody here has a Canvas id. Give --worksheet the gradebook that Canvas exports.")
    points = ["Points Possible", "", "", "", "", number(sum(plan.max_score for plan in plans.values()))]
    rows = [points, *([as_text(each.name), each.id, "", "", "", ""] for each in known)]
    header = [*_CANVAS_IDENTITY, title or " + ".join(plans)]
    return Table("the new gradebook", header, rows, list(range(2, len(rows) + 2)), Dialect(bom=False))
