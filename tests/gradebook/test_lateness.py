from datetime import datetime

import pytest
from click.testing import CliRunner

from grader.cli.group import grade
from grader.gradebook.final_marks import ClassGrades
from grader.gradebook.lateness import read_time
from grader.gradebook.records import LatePolicy

DUE = datetime(2027, 1, 4, 23, 59)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2027-01-04 23:59", DUE),
        ("2027-01-04", DUE.replace(second=59)),
        ("Monday, 4 January 2027, 11:59 PM", DUE),
        ("Monday, 4 January 2027, 12:05 AM", datetime(2027, 1, 4, 0, 5)),
        ("יום שני, 4 ינואר 2027, 23:59", DUE),
        ("4 בינואר 2027, 11:59\u202fPM", DUE),
        ("14/01/2027, 10:00", datetime(2027, 1, 14, 10)),
        ("1/14/2027 10:00", datetime(2027, 1, 14, 10)),
        ("04/01/2027 23:59", None),
        ("31 February 2027, 10:00", None),
        ("-", None),
        ("", None),
    ],
)
def test_times(text, expected):
    assert read_time(text) == expected


@pytest.mark.parametrize(
    ("details", "score", "state"),
    [
        ({}, 8, "final"),
        ({"submitted": "2027-01-05T00:14:59"}, 8, "final"),
        ({"submitted": "2027-01-05T00:15:00"}, 7.2, "final"),
        ({"submitted": "2027-01-05T23:59:30"}, 7.2, "final"),
        ({"submitted": "2027-01-06T00:00:00"}, 6.4, "final"),
        ({"submitted": "2027-01-08T00:00:00"}, 0, "final"),
        ({"submitted": "05/01/2027 10:00"}, 8, "pending"),
        ({"flagged_late": True}, 8, "pending"),
    ],
)
def test_what_lateness_costs(book, hand_in, details, score, state):
    hand_in("1", **details)
    book.adjust("", LatePolicy(DUE, 10, grace_minutes=15, max_days=3), author="TA 1")
    final = ClassGrades(book).of("1")
    assert (final.score, final.state) == (score, state)


def test_adjusting_from_the_command_line(book, hand_in, grades):
    def adjust(*args):
        return CliRunner().invoke(grade, ["adjust", str(book.folder), *args])

    def now():
        return {student: row["grade"] for student, row in grades(book.folder).items()}

    hand_in("011", declared=("011", "022"))
    assert "No times of submission are known" in adjust("late", "2027-01-04", "--per-day", "25").output
    adjust("submitted", "11", "2027-01-06 09:00")
    assert now() == {"011": "4", "022": "4"}
    adjust("extend", "022", "2027-01-05")
    assert now() == {"011": "4", "022": "6"}
    adjust("extend", "011", "2027-01-07")
    hand_in("011", 7, declared=("011", "022"))
    assert "time unknown      quiz.py  7/10 automatic  ← counts" in adjust("attempts", "011").output
    adjust("extend", "022", "2027-01-05")
    assert now() == {"011": "", "022": ""}
    adjust("submitted", "11", "2027-01-06 10:00")
    adjust("extend", "022", "none")
    assert now() == {"011": "7", "022": "7"}

    history = adjust("history", "022").output
    for line in (
        "25% off a day",
        "extension until 2027-01-07 23:59",
        "8 → 7",
        "taken back",
        "022: 7/10 (final)",
    ):
        assert line in history
    for args, said in [
        (("extend", "999", "2027-01-05"), "No single student"),
        (("late", "1/2/2027 10:00"), "could be two"),
    ]:
        refused = adjust(*args)
        assert (refused.exit_code, said in refused.output) == (2, True)
