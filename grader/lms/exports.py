"""Grades and feedback in the forms that Moodle and Canvas take back."""

import re
import zipfile
from collections.abc import Mapping
from datetime import datetime, timedelta
from functools import lru_cache
from typing import BinaryIO

from msgspec.structs import replace

from grader.gradebook.people import Directory
from grader.gradebook.records import Student
from grader.gradebook.store import Gradebook
from grader.lms.roster import members_of, students_in
from grader.lms.row_grades import Exported, ExportTally, RowGrade, finished_grades, rows_to_fill
from grader.lms.spreadsheet import as_text, number
from grader.support.csv_tables import Dialect, Table, label, table_bytes
from grader.support.errors import InputError

_GRADE = ("Grade", "ציון", "ציונים", "ניקוד")
_MAXIMUM = ("Maximum Grade", "ציון מירבי", "ציון מרבי")
_COMMENTS = ("Feedback comments", "הערות למשוב", "הערות משוב")
_SCALE = ("Scale", "סולם", "סולם הערכה", "מדרג")
_MODIFIED = ("Last modified (grade)", "עדכון אחרון (ציון)")
# Moodle skips a row whose grade is newer than that cell. It cannot read its own Hebrew dates there, and an
# upload of feedback makes every grade newer. So a row that we fill in gets an ISO date, this far ahead.
_FRESH_FOR = timedelta(days=7)
_OUR_COMMENT = re.compile(r"(?:<p>)?\S+: [\d.]+/[\d.]+(?:; [^;]*)*")
_CANVAS_IDENTITY = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
_CANVAS_ASSIGNMENT = re.compile(r"(.*) \((\d+)\)")


def _scaled(grade: RowGrade, out_of: float) -> float:
    scaled = round(grade.share * out_of, 2)
    return min(scaled, out_of) if grade.share <= 1 else scaled


def moodle_worksheet(
    grades: Exported, table: Table, file: BinaryIO, *, zero_missing: bool, scale: Mapping[str, float]
) -> ExportTally:
    """`scale` has the least percentage of each level, for an assignment that is graded by a scale."""
    members = members_of(table)
    if not members or any(member.origin != "moodle" for member in members.values()):
        raise InputError(
            f"{table.name} is not Moodle's grading worksheet: it has no participants in `Identifier`."
        )
    column, comments, modified = table.column(*_GRADE), table.find(*_COMMENTS), table.find(*_MODIFIED)
    kept = replace(table, rows=[table.rows[i] for i in members], lines=[table.lines[i] for i in members])
    _check_scale(kept, scale)
    maxima = {} if scale else dict(zip(members, kept.numbers(table.column(*_MAXIMUM)), strict=True))
    tally, rows = ExportTally(), {index: list(table.rows[index]) for index in members}
    for index, grade in rows_to_fill(grades, members, zero_missing, tally):
        row = rows[index]
        if scale:
            reached = [level for level, least in scale.items() if round(100 * grade.share, 6) >= least]
            row[column] = max(reached, key=scale.__getitem__)
        else:  # Moodle skips a grade above the maximum
            row[column] = number(min(_scaled(grade, maxima[index]), maxima[index]), 5)
            tally.capped += [grade.student] * (grade.share > 1)
        if modified is not None:
            row[modified] = f"{datetime.now() + _FRESH_FOR:%Y-%m-%d %H:%M}"
        if comments is not None and (not row[comments].strip() or _OUR_COMMENT.fullmatch(row[comments])):
            row[comments] = grade.comment
    # Older Moodles read commas alone, and newer ones expect them unless told otherwise.
    file.write(table_bytes([table.header, *rows.values()], replace(table.dialect, delimiter=",")))
    return tally


def _check_scale(table: Table, scale: Mapping[str, float]) -> None:
    place = table.find(*_SCALE) if table.find(*_MAXIMUM) is None else None
    if place is None:
        if scale:
            raise InputError(f"{table.name} has no column `Scale`, so --scale has no use here.")
        return
    levels = re.split(r"\s{2,}|\n", table.texts(place)[0])
    if 0 not in scale.values() or not scale.keys() <= set(levels):
        raise InputError(
            f"{table.name} is graded by a scale, whose levels are: {', '.join(levels)}. Give the least "
            f'percentage of each, starting from 0: --scale "{levels[0]}=0" --scale "{levels[-1]}=60".'
        )


def moodle_feedback(book: Gradebook, table: Table | None, file: BinaryIO) -> ExportTally:
    from grader.render.report import Reports

    assignment, tally, plan = book.assignment(), ExportTally(), lru_cache(maxsize=32)(book.plan)
    members = students_in(table) if table else book.roster()
    reports, directory = Reports(assignment.lang, assignment.theme), Directory(members)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        folders: set[str] = set()
        grades = finished_grades(book, members)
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
    grades: Exported, table: Table | None, column: str | None, file: BinaryIO, *, zero_missing: bool
) -> ExportTally:
    """Only the one assignment's column goes back, so that no other grade is set to an older value."""
    if table is None:
        table, column = _new_canvas_table(grades, column), None
    members = members_of(table)
    if (
        not members
        or table.find("Section") is None
        or any(each.origin != "canvas" for each in members.values())
    ):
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
    for index, grade in rows_to_fill(grades, members, zero_missing, tally, excused):
        cells[index] = number(_scaled(grade, out_of), 5)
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


def _new_canvas_table(grades: Exported, title: str | None) -> Table:
    known = grades.on_canvas()
    if not known:
        raise InputError("Nobody here has a Canvas id. Give --worksheet the gradebook that Canvas exports.")
    points = ["Points Possible", "", "", "", "", number(grades.out_of)]
    rows = [points, *([as_text(each.name), each.id, "", "", "", ""] for each in known)]
    header = [*_CANVAS_IDENTITY, title or as_text(grades.title)]
    return Table("the new gradebook", header, rows, list(range(2, len(rows) + 2)), Dialect(bom=False))
