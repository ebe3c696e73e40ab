import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from grader.gradebook.matching import identity_of, match
from grader.gradebook.records import Mark, Student
from grader.gradebook.store import Gradebook
from grader.gradebook.term import weighted
from tests.class_fixtures import give


@pytest.fixture
def week(book, hand_in, tmp_path):
    """A gradebook with these scores out of 10. A student is an id, or the details for `hand_in`."""

    def make(name, work, roster=()):
        book.set_roster(list(roster))
        for student, details in work.items():
            hand_in(student, **(details if isinstance(details, dict) else {"fit": details}))
        (tmp_path / name).mkdir()
        book.back_up(tmp_path / name / "gradebook.sqlite")
        for table in ("students", "attempts", "results", "history"):
            book._run(f"DELETE FROM {table}")
        return tmp_path / name

    return make


@pytest.fixture
def term(cli, grades, tmp_path):
    def run(*args):
        cli("term", *args, "--out", tmp_path / "term")
        return {student: row["grade"] or row["status"] for student, row in grades(tmp_path / "term").items()}

    return run


def on_moodle(name, fit):
    return {"name": name, "origin": "moodle", "fit": fit}


def test_weights_missing_work_and_open_marks(week, term, cli, grades, tmp_path):
    first = week("a", {"011": 8, "022": 4, "033": {"essay": "open"}})
    second = week("b", {"11": 4, "033": 6}, [Student(each, origin="roster") for each in ("11", "33", "44")])
    assert term(f"{first}=1", f"{second}=3") == {"11": "50", "022": "10", "033": "pending", "44": "0"}
    assert term(f"{first}=1", f"{second}=3", "--drop-lowest")["022"] == "40"
    with Gradebook(first) as book:
        give(book, "033", "essay", Mark(2))
    moved = shutil.copytree(tmp_path, tmp_path.with_name(f"{tmp_path.name}-moved"))
    cli("export", moved / "term")
    row = grades(moved / "term")["033"]
    assert [row[name] for name in ("grade", "a", "b", "dropped")] == ["100", "100", "60", "b"]


def test_moodles_numbers_change_with_each_assignment(week, term, cli, read_csv, tmp_path):
    def roster(*numbers):
        return [Student(n, "Same Name", "moodle", (each,)) for n, each in zip("12", numbers, strict=True)]

    first = week("a", {"1": on_moodle("Same Name", 8), "2": on_moodle("Same Name", 2)}, roster("011", "022"))
    second = week("b", {"022": 4, "011": 6}, roster("022", "011"))
    assert term(f"{first}=1", f"{second}=1") == {"011": "70", "022": "30"}
    sheet = tmp_path / "sheet.csv"
    sheet.write_text(
        "Identifier,ID number,Grade,Maximum Grade\nParticipant 1,033,,20\nParticipant 2,022,,20\nParticipant 3,11,,20"
    )
    cli("export", tmp_path / "term", "--to", "moodle", "--worksheet", sheet)
    assert [row["Grade"] for row in read_csv(tmp_path / "term/moodle.csv")] == ["", "6", "14"]


def test_names_serve_where_there_are_no_numbers_unless_two_share_one(week, term):
    first = week("a", {"1": on_moodle("Student A", 8), "2": on_moodle("Twin", 2), "3": on_moodle("Twin", 3)})
    second = week("b", {"2": on_moodle("Student A", 4), "1": on_moodle("Twin", 2)})
    assert term(f"{first}=1", f"{second}=1") == {"Student A": "60", "Twin": "pending"}


def test_work_under_another_kind_of_id_is_never_called_missing(week, term, tmp_path):
    first, second = week("a", {"011": 8}), week("b", {"5": on_moodle("Student A", 4)})
    assert term(f"{first}=1", f"{second}=1") == {"011": "pending", "Student A": "pending"}
    (tmp_path / "roster.csv").write_text("id,name\n011,Student A\n022,Student B\n")
    assert term(f"{first}=1", f"{second}=1", "--roster", tmp_path / "roster.csv") == {"011": "60", "022": "0"}


def test_a_term_goes_to_canvas(week, term, cli, read_csv, tmp_path):
    work = {"7": {"origin": "canvas", "name": "studenta", "fit": 5}}
    term(f"{week('a', work)}=1", f"{week('b', work)}=1")
    cli("export", tmp_path / "term", "--to", "canvas")
    rows = read_csv(tmp_path / "term/canvas.csv")
    assert [(row["ID"], row["term"]) for row in rows] == [("", "100"), ("7", "50")]


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["{a}"], "a folder and its weight"),
        (["{a}=nan"], "a number above 0"),
        (["{a}=-1"], "a number above 0"),
        (["{a}=1", "{a}/../a=2"], "twice"),
        (["{a}/nowhere=1"], "has no gradebook.sqlite"),
        (["{a}=1", "--drop-lowest"], "at least one"),
        (["{a}=1", "--out", "{a}"], "a folder of its own"),
    ],
)
def test_bad_input_writes_nothing(week, cli, tmp_path, args, said):
    args = [each.format(a=tmp_path / "a") for each in args]
    week("a", {"1": 8})
    assert said in cli("term", "--out", tmp_path / "term", *args, status=2)
    assert not list(tmp_path.rglob("term*"))


def test_a_batch_that_was_cut_short_gives_no_term(week, book, cli, tmp_path):
    book.set_assignment(replace(book.assignment(), unfinished=True))
    assert "has not finished" in cli("term", f"{week('a', {'1': 8})}=1", "--out", tmp_path / "t", status=2)


@given(st.lists(st.tuples(st.integers(0, 110), st.integers(1, 50)), min_size=2, max_size=8))
def test_dropping_the_lowest_never_costs_marks(parts):
    percents, weights = zip(*parts, strict=True)
    kept, [place] = weighted(percents, weights, 1)
    assert kept >= weighted(percents, weights, 0)[0] and percents[place] == min(percents)


@given(st.lists(st.dictionaries(st.integers(1, 6), st.sampled_from(["id", "name", "both"])), max_size=4))
def test_a_student_is_never_joined_to_another_nor_split_in_silence(weeks):
    def seen(person, clue):
        name = f"Student {'ABCDEFG'[person]}" * (clue != "id")
        return identity_of(Student("9", name, "moodle", (f"0{person}",) * (clue != "name")), {})

    people = match([[seen(*each) for each in listed.items()] for listed in weeks])
    for found in people:
        [person] = {list(weeks[number])[place] for number, place in found.places.items()}
        present = {number for number, listed in enumerate(weeks) if person in listed}
        assert present <= found.places.keys() | found.rivals.keys()
