"""Class lists: a plain roster, Moodle's grading worksheet or Canvas's gradebook or groups."""

import re
from datetime import datetime
from pathlib import Path

from grader.gradebook.lateness import is_day_first, read_time
from grader.gradebook.records import Student
from grader.support.csv_tables import Table, read_table
from grader.support.errors import InputError

_MOODLE_ID = ("Identifier", "מזהה")
_STUDENT_NUMBER = ("student id", "id number", "student number", "student no", "student no.", "מספר סטודנט")
_IDENTITY_NUMBER = ("מספר זיהוי", "מספר זהות", "תעודת זהות", "ת.ז.", "ת.ז", 'ת"ז', "ת״ז", "תז")
_CANVAS_ID = "canvas_user_id"  # in the export of a set of groups
_LOGINS = (
    "SIS User ID",
    "SIS Login ID",
    "user_id",
    "login_id",
    "username",
    "login",
    "שם משתמש",
    "github username",
)
_EMAILS = ("email", "email address", "דואר אלקטרוני", 'דוא"ל', "דוא״ל", 'כתובת דוא"ל', "כתובת דואר אלקטרוני")
_IDS = ("id", *_STUDENT_NUMBER, *_IDENTITY_NUMBER, *_MOODLE_ID, "student", *_LOGINS, *_EMAILS)
_NAMES = ("full name", "name", "student name", "שם מלא", "שם", "student")
_NAME_PARTS = (("first name", "שם פרטי"), ("last name", "surname", "שם משפחה"))
_GROUPS = ("Group", "group_name", "קבוצה")
_STATUS = ("Status", "מצב")
_DEADLINES = ("Due date", "extension", "עד לתאריך", "תאריך הגשה אחרון", "הארכה")
# Of the parts of a status, only "Extension granted until: …" holds a year, in whatever language.
_EXTENSION = re.compile(r"[^:\d]+: (.*\d{4}.*)")
_HEBREW_TIMES = ("עדכון אחרון (הגשה)", "מועד הגשה")
_TIMES = ("Last modified (submission)", "submitted", "submitted at", *_HEBREW_TIMES)
_PARTICIPANT = re.compile(r"(?:Participant|משתתף)\D*(\d+)", re.IGNORECASE)
ROUNDED_ID = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
_DIRECTION_MARKS = "\u200e\u200f\u202a\u202b\u202c"


def read_class_list(path: Path) -> Table:
    return read_table(path, (*_IDS, *_NAMES, _CANVAS_ID))


def read_roster(path: Path) -> list[Student]:
    members = students_in(read_class_list(path))
    if not members:
        raise InputError(f"{path} lists no students. Its first row names the columns, such as `id,name`.")
    return members


def students_in(table: Table) -> list[Student]:
    return list(dict.fromkeys(members_of(table).values()))


def members_of(table: Table) -> dict[int, Student]:
    """The student on each row, by the row's index."""
    identifier = table.find(*_MOODLE_ID)
    is_moodle = identifier is not None and any(map(_PARTICIPANT.search, table.texts(identifier)))
    is_canvas = None not in (table.find("id"), table.find("section"), table.find("student", "LastName"))
    is_canvas = is_canvas or table.find(_CANVAS_ID) is not None
    key = identifier if is_moodle else table.find(_CANVAS_ID, *_IDS)
    if key is None:
        key = table.column("id", "student", "student id", "מספר זהות")
    name_columns = _name_columns(table, key)
    alias_columns = sorted({place for title in _IDS if (place := table.find(title)) is not None})
    alias_columns = [place for place in alias_columns if place != key and place not in name_columns]
    group = table.find(*_GROUPS) if is_moodle or is_canvas else None
    times, deadlines = _cells(table, _TIMES), _cells(table, _DEADLINES)
    extensions = [_extension(status) if is_moodle else "" for status in _cells(table, _STATUS)]
    day_first = is_day_first([*times, *deadlines, *extensions])
    if day_first is None and table.find(*_HEBREW_TIMES) is not None:
        day_first = True
    members: dict[int, Student] = {}
    first_rows: dict[str, int] = {}
    for index, row in enumerate(table.rows):
        cells = [" ".join(cell.split()).strip(_DIRECTION_MARKS) for cell in row]
        if (is_canvas and not cells[key]) or cells == table.header:
            continue  # Canvas's rows of points and of posting rules; a header repeated by pasting
        member = members[index] = Student(
            _member_id(table, index, key, cells[key], is_moodle),
            " ".join(filter(None, (cells[place] for place in name_columns))),
            "moodle" if is_moodle else "canvas" if is_canvas else "roster",
            aliases=tuple(filter(None, (_bare_id(cells[place]) for place in alias_columns))),
            group="" if group is None else cells[group],
            submitted=_time(times[index], day_first),
            extended=_latest([_time(each[index], day_first) for each in (deadlines, extensions)]),
        )
        first = first_rows.setdefault(member.id, index)
        if members[first] != member:
            raise table.fault(index, key, f"is also on line {table.lines[first]}. Keep one of the rows.")
    return members


def _cells(table: Table, titles: tuple[str, ...]) -> list[str]:
    place = table.find(*titles)
    cells = [""] * len(table.rows) if place is None else table.texts(place)
    return [" ".join(cell.split()).strip(_DIRECTION_MARKS) for cell in cells]


def _extension(status: str) -> str:
    return next((found[1] for part in status.split(" - ") if (found := _EXTENSION.fullmatch(part))), "")


def _latest(times: list[str]) -> str:
    """One that is not certain comes last, so that a person is asked."""
    return max(filter(None, times), key=lambda text: read_time(text) or datetime.max, default="")


def _name_columns(table: Table, key: int) -> list[int]:
    whole = table.find(*_NAMES)
    places = [whole] if whole not in (None, key) else [table.find(*titles) for titles in _NAME_PARTS]
    return [place for place in places if place is not None]


def _member_id(table: Table, index: int, key: int, cell: str, is_moodle: bool) -> str:
    if is_moodle:
        if found := _PARTICIPANT.search(cell):
            return found[1]
        raise table.fault(index, key, "is not a participant. Leave this column as Moodle wrote it.")
    if not _bare_id(cell):
        raise table.fault(index, key, "is not an id. Fill it in, or remove the row.")
    if ROUNDED_ID.fullmatch(cell):
        raise table.fault(index, key, "is an id that the spreadsheet rounded. Format the column as text.")
    return _bare_id(cell)


def _bare_id(cell: str) -> str:
    """An id without what spreadsheets wrap it in: `'0123`, `="0123"`, `123.0`."""
    found = re.fullmatch(r"""'(.*)|="(.*)"|(\d+)[.,]0+""", cell)
    return found[found.lastindex or 0] if found else cell


def _time(cell: str, day_first: bool | None) -> str:
    time = read_time(cell, day_first=day_first)
    return time.isoformat() if time else cell.strip("-")
