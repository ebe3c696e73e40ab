"""Later sources, through the real commands."""

import json
import shutil
from itertools import count

import pytest

from grader.batch import pools, worker
from grader.gradebook.store import Gradebook
from tests.batch.test_whole_term import GradesOnce

DOUBLE = "def double(x):\n    return x + x\n\ndouble_of_7 = 14\n"
WORSE = DOUBLE.replace("14", "15")
TRIPLE = "def triple(x):\n    return x * 3\n\ntriple_of_7 = 21\n"
ON_TIME, LATE = "2027-01-04 10:00", "2027-01-06 10:00"


@pytest.fixture
def send(tmp_path, small_course, cli, lay_out, grades, monkeypatch):
    """Grades these files of student 1 into the same folder, and gives the grade, or else why there is none."""
    monkeypatch.setattr(pools, "LocalPool", GradesOnce)
    names = count()

    def run(files, time=None, exercises="double", student="1"):
        source = lay_out(tmp_path / f"source{next(names)}" / student, files).parent
        (tmp_path / "roster.csv").write_text(f"id,submitted\n1,{time}\n2,\n")
        roster = ("--roster", tmp_path / "roster.csv") if time else ()
        cli(
            "batch",
            exercises,
            source,
            "--out",
            tmp_path / "out",
            "--course",
            small_course,
            "--no-feedback",
            *roster,
        )
        return run.grade()

    def adjust(*args):
        cli("adjust", tmp_path / "out", *args)
        return run.grade()

    run.adjust, run.grade = (
        adjust,
        lambda student="1": (row := grades(tmp_path / "out")[student])["grade"] or row["attention"],
    )
    yield run
    worker.close_sandboxes()


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        ({"1_triple.py": TRIPLE}, "8"),
        ({"homework 2.py": TRIPLE}, "8"),
        ({"report.pdf": "%PDF-1.7"}, "4"),
        ({"double.pdf": "%PDF-1.7"}, "4"),
        ({"double.py": "def double(x):\n    ...\n"}, "4"),
        ({"double.py": WORSE}, "3"),
    ],
)
def test_a_later_folder_replaces_only_what_it_answers(send, grades, tmp_path, later, expected):
    send({"double.py": DOUBLE})
    send(later, exercises="double,triple")
    assert grades(tmp_path / "out")["1"]["score"] == expected


def test_the_first_download_again_changes_nothing(send):
    send({"double.py": WORSE}, ON_TIME)
    assert send.adjust("late", "2027-01-04") == "3"
    assert send({"double.py": DOUBLE}, LATE) == "3.2"
    assert send({"double.py": WORSE}) == send({"double.py": WORSE}, ON_TIME) == "3.2"
    assert send.adjust("choose", "1", "1") == "3"
    assert "came after attempt 1 was chosen" in send({"double.py": DOUBLE + "# again"})
    assert "not known when attempt 3" in send.adjust("choose", "1", "none")


def test_downloads_in_the_wrong_order_are_ordered_by_their_times(send):
    send({"double.py": DOUBLE}, LATE)
    assert send({"double.py": WORSE}, ON_TIME) == "4"


@pytest.mark.parametrize("first", [None, ON_TIME])
def test_a_resubmission_waits_for_a_time_of_its_own(send, first):
    send({"double.py": WORSE}, first)
    assert send({"double.py": DOUBLE}) == "4"
    assert "not known when attempt 2" in send.adjust("late", "2027-01-04")
    assert send({"double.py": DOUBLE}, LATE) == "3.2"
    assert send.adjust("submitted", "1", "2027-01-05 09:00") == "3.6"


def test_work_is_as_late_as_the_attempt_in_which_it_first_came(send):
    send({"double.py": DOUBLE}, ON_TIME, "double,triple")
    send.adjust("late", "2027-01-04")
    assert send({"double.py": DOUBLE, "triple.py": TRIPLE}, LATE, "double,triple") == "7.2"


def test_a_fixed_submission_keeps_its_time(send):
    assert "a.py, b.py" in send({"a.py": DOUBLE, "b.py": WORSE}, LATE)
    send.adjust("late", "2027-01-04")
    assert send({"a.py": DOUBLE}) == "3.2"


def test_a_later_attempt_that_cannot_be_read_needs_a_person(send):
    send({"double.py": DOUBLE})
    assert "cannot be read" in send({"double.ipynb": '{"cells": [{"cell_type": "co'})
    assert send.adjust("choose", "1", "1") == "4"


def test_a_roster_that_is_newer_than_the_download(send):
    send({"double.py": WORSE}, ON_TIME)
    assert "no new files came" in send({"double.py": DOUBLE}, LATE, student="2")
    assert send({"double.py": WORSE}) == "3"
    assert "no new files came" in send.adjust("late", "2027-01-04")
    assert send({"double.py": DOUBLE}) == "3.2"


@pytest.mark.parametrize(
    ("decision", "expected"), [(("choose", "2", "1"), "3"), (("remove", "2"), "Did not submit.")]
)
def test_a_partner_who_is_no_longer_named(send, decision, expected):
    send({"double.py": f"student2_id = '2'\n{WORSE}"}, ON_TIME)
    assert send({"double.py": DOUBLE}) == "4" and "not in the attempt that counts" in send.grade("2")
    assert (send.adjust(*decision), send.grade("2")) == ("4", expected)


def test_last_weeks_file_does_not_stand_in_the_way_of_this_weeks_pair(send):
    send({"homework.py": DOUBLE})
    assert send({"triple.py": f"student2_id = '1'\n{TRIPLE}"}, exercises="double,triple", student="2") == "8"


def test_a_withdrawn_attempt_neither_counts_nor_waits_for_a_regrade(send, cli, tmp_path, write_course):
    send({"double.py": DOUBLE}, LATE)
    send.adjust("late", "2027-01-04")
    assert send.adjust("remove", "1").endswith("Download the submissions again.")
    other = write_course(tmp_path / "course", seconds=1)
    cli("regrade", tmp_path / "out", "--course", other, "--no-feedback")
    assert send({"double.py": WORSE}, ON_TIME) == "3"


def test_an_unrelated_edit_keeps_a_mark(send, cli, tmp_path):
    wrong = DOUBLE.replace("x + x", "x * x")
    send({"double.py": wrong.replace("14", "15")})
    cli("mark", tmp_path / "out", "--set", "1", "double", 2, "--reason", "Appeal")
    assert send({"double.py": f"# fixed\n{wrong}"}) == "3"
    assert "Mark it again" in send({"double.py": wrong.replace("x * x", "x**2")})


def test_files_are_kept_whole_and_once_and_prose_alone_is_an_attempt(send, cli, tmp_path, small_course):
    def notebook(prose):
        cells = [{"cell_type": "markdown", "source": prose}, {"cell_type": "code", "source": DOUBLE}]
        return json.dumps({"cells": cells})

    for prose in ("First", "Second"):
        send({"double.ipynb": notebook(prose), "unused.py": "size = 1"})
    for source in tmp_path.glob("source*"):
        shutil.rmtree(source)
    assert "Graded 2 in" in cli(
        "regrade", tmp_path / "out", "--all", "--no-feedback", "--course", small_course
    )
    listed = cli("adjust", tmp_path / "out", "attempts", "1", "--save", tmp_path / "saved")
    assert "2  time unknown      double.ipynb  4/4 automatic  ← counts" in listed
    assert [(tmp_path / f"saved/{n}/double.ipynb").read_text() for n in "12"] == [
        notebook("First"),
        notebook("Second"),
    ]
    with Gradebook(tmp_path / "out") as book:
        assert book._run("SELECT count(*) FROM files") == [(3,)]
    assert "has no attempt 3" in cli("adjust", tmp_path / "out", "choose", "1", "3", status=2)
