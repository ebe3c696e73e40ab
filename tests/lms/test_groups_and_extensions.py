from datetime import datetime

import pytest
from msgspec.structs import replace

from grader.gradebook.final_marks import ClassGrades
from grader.gradebook.records import Extension, LatePolicy, Mark
from grader.lms.roster import read_roster
from tests.class_fixtures import give


@pytest.fixture
def listed(book):
    """Write a file from the LMS, and by default make it the roster."""

    def write(text, as_roster=True):
        path = book.folder / "listed.csv"
        path.write_text(text, encoding="utf-8")
        if as_roster:
            book.set_roster(read_roster(path))
        return path

    return write


@pytest.fixture
def exported(book, cli, read_csv):
    def run(form, path, column):
        cli("export", book.folder, "--to", form, "--worksheet", path, "--zero-missing")
        return [row[column] for row in read_csv(book.folder / f"{form}.csv")]

    return run


def in_groups(*groups):
    rows = (f"Participant {number},Student {number},{group},,10\n" for number, group in enumerate(groups, 1))
    return "Identifier,Full name,Group,Grade,Maximum Grade\n" + "".join(rows)


@pytest.fixture
def team(hand_in):
    def store(name, number, score):
        hand_in(number, score, name=name, origin="moodle", folder=f"{name}_{number}_assignsubmission_file")

    return store


@pytest.mark.parametrize("as_roster", [True, False])
def test_each_moodle_group_gets_its_own_grade(team, listed, exported, as_roster):
    for number, name in enumerate(["Team 2-1", "Team 1-2", "Ramp;D", "lab 3", "Lab 3"], 1):
        team(name, str(number), number)
    path = listed(in_groups("Team 1-2", "Team 2-1", "lab_3", "R&D", "Lab 3", "Team 12"), as_roster)
    assert exported("moodle", path, "Grade") == ["2", "1", "4", "3", "5", "0"]


def test_a_members_own_mark_reaches_moodle(book, team, listed, exported):
    team("Team", "7", 5)
    path = listed(in_groups("Team", "Team"))
    give(book, "2", "fit", Mark(3))
    assert exported("moodle", path, "Grade") == ["5", "3"]


@pytest.mark.parametrize("numbers", ["7", "78"])
def test_groups_that_share_a_folders_name_wait_until_they_are_told_apart(team, listed, exported, numbers):
    for number in numbers:
        team("12", number, int(number))
    assert exported("moodle", listed(in_groups("1/2", "12")), "Grade") == ["", ""]
    assert exported("moodle", listed(in_groups("12_8", "12_7")), "Grade") == ["08"["8" in numbers], "7"]


CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (9)
Points Possible,,,,,10
"One, Student",1,011,s1,A,
"Two, Student",2,022,s2,A,
"Three, Student",3,033,s3,A,
"""
GROUPS = """name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id
Student One,1,011,s1,A,Red Team,5,
Student Two,2,022,s2,A,Red Team,5,
Student Three,3,033,s3,A,,,
"""


@pytest.mark.parametrize(
    ("name", "roster", "cells"),
    [
        ("redteam", GROUPS, ["7", "7", "0"]),
        ("redteam", CANVAS, ["7", "", ""]),
        ("redteam", None, ["7", "", ""]),
        ("redteam", "id\n1\n2\n3\n", ["7", "", ""]),
        ("onestudent", GROUPS, ["7", "0", "0"]),
        ("onestudent", CANVAS, ["7", "0", "0"]),
    ],
    ids=["groups", "gradebook", "no roster", "plain roster", "own work, groups", "own work"],
)
def test_a_canvas_teammate_never_gets_a_zero(hand_in, listed, exported, name, roster, cells):
    hand_in("1", 7, name=name, origin="canvas")
    if roster:
        listed(roster)
    assert exported("canvas", listed(CANVAS, as_roster=False), "Quiz (9)")[1:] == cells


def test_a_canvas_groups_later_work_may_come_under_another_member(book, hand_in, listed):
    listed(GROUPS)
    hand_in("1", 7, name="redteam", origin="canvas")
    book.add_students([replace(each, in_source=False) for each in book.students()])
    hand_in("2", 4, name="redteam", origin="canvas")
    assert [grade.score for grade in ClassGrades(book)] == [4, 4, 0]


def with_extension(until):
    status = f"Submitted - Extension granted until: {until}" if until else "Submitted"
    header = "Identifier,Status,Grade,Maximum Grade,Last modified (submission)"
    return f'{header}\nParticipant 1,"{status}",,10,"Wednesday, January 13, 2027, 10:00 AM"\n'


@pytest.mark.parametrize(
    ("until", "by_staff", "state", "days"),
    [
        ("", None, "final", 3),
        ("14 January 2027, 12:00", None, "final", 0),
        ("12 January 2027, 12:00", None, "final", 1),
        ("1 January 2027, 12:00", None, "final", 3),
        ("12 January 2027, 12:00", datetime(2027, 1, 14), "final", 0),
        ("14 janvier 2027, 12:00", None, "pending", 3),
        ("14 janvier 2027, 12:00", datetime(2027, 1, 12, 12), "final", 1),
    ],
)
def test_moodles_extension_moves_the_deadline(book, hand_in, listed, until, by_staff, state, days):
    listed(with_extension(until))
    hand_in("1", origin="moodle")
    book.adjust("", LatePolicy(datetime(2027, 1, 10, 12), 10), author="TA 1")
    book.adjust("1", Extension(by_staff), author="TA 1")
    [part] = ClassGrades(book).of("1").parts
    assert (part.state, part.days_late) == (state, days)


def test_a_penalty_is_not_exported_past_an_extension_that_came_later(book, hand_in, listed, exported):
    path = listed(with_extension(""))
    hand_in("1", origin="moodle")
    book.adjust("", LatePolicy(datetime(2027, 1, 10, 12), 10), author="TA 1")
    assert exported("moodle", path, "Grade") == ["5.6"]
    later = with_extension("14 January 2027, 12:00")
    assert exported("moodle", listed(later, as_roster=False), "Grade") == [""]
    assert exported("moodle", listed(later), "Grade") == ["8"]
