import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.desk.sheet import _text
from grader.gradebook.store import Gradebook
from grader.lms.spreadsheet import as_text


@pytest.fixture
def sheet(cli, out, read_csv, tmp_path):
    """Export, change cells by student, and save as a spreadsheet would."""

    def make(changes, *options, name="sheet.csv", delimiter=","):
        path = tmp_path / name
        cli("mark", out, "--export", path, *options)
        rows = [row | changes.get(row["student"], {}) for row in read_csv(path)]
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), delimiter=delimiter)
            writer.writeheader()
            writer.writerows(rows)
        return path

    return make


def history(out):
    with Gradebook(out) as book:
        return book.history()


def test_a_sheet_comes_back_from_a_european_spreadsheet(cli, out, sheet, column):
    changes = {
        "0101010": {"student": "101010", "score": "1,5", "comment": "'-0.5: חסר נימוק\r\nSecond line"},
        "0505050": {"score": "2"},
        "0303030": {"comment": "To think about"},
    }
    path = sheet(changes, delimiter=";")
    assert "Rows stored: 3. Unchanged: 2." in cli("mark", out, "--import", path)
    assert column("grade") == {"0101010": "4.5", "0505050": "5", "0606060": "5"}
    assert "-0.5: חסר נימוק\nSecond line" in [getattr(event.change, "comment", "") for event in history(out)]
    assert "To think about" in (out / "feedback/0303030/ex.html").read_text(encoding="utf-8")
    before = history(out)
    cli("mark", out, "--import", path)
    cli("mark", out, "--import", sheet({}, name="again.csv"))
    assert history(out) == before


def test_a_sheet_holds_no_formula_and_on_request_no_name(cli, out, sheet, read_csv, column):
    assert {row["student"]: row["answer"][:3] for row in read_csv(sheet({}))}["0505050"] == "'=H"
    path = sheet({}, "--hide-names", name="blind.csv")
    text = path.read_text(encoding="utf-8-sig")
    assert not any(word in text for word in ("0101010", "Student", "סטודנטית"))
    path.write_text(text.replace(",2,,", ",2,2,"), encoding="utf-8")
    cli("mark", out, "--import", path)
    assert len(column("grade")) == 6


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"score": "2.5"}, "from 0 to 2"),
        ({"score": "nan"}, "not a plain number"),
        ({"score": "01-May"}, "not a plain number"),
        ({"score": "1,500"}, "not a plain number"),
        ({"score": "1", "question": "what"}, "no question 'what'"),
        ({"score": "1", "student": "0101010"}, "another student's"),
        ({"score": "1", "key": "S-AAAAAAAA/0/"}, "another gradebook"),
        ({"score": "1", "key": "", "student": "nobody"}, "no single student"),
        ({"score": "1", "key": "", "question": "double"}, "needs a reason"),
        ({"score": "1", "key": "", "student": "0404040"}, "differently"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_stored(cli, out, sheet, cells, cause):
    before = history(out)
    path = sheet({"0303030": cells, "0404040": {"score": "2"}, "0505050": {"score": "7"}})
    faults = cli("mark", out, "--import", path, status=2).splitlines()[1:]
    assert len(faults) == 2 and all(fault.startswith("  line ") for fault in faults)
    assert cause in next(fault for fault in faults if "0505050" not in fault)
    assert history(out) == before


def test_only_a_row_that_was_edited_can_conflict(cli, out, sheet, column):
    path = sheet({"0101010": {"score": "1"}, "0303030": {"score": "1"}})
    for student in ("0101010", "0202020"):
        cli("mark", out, "--set", student, "why", 2, "--author", "marker 2")
    refusal = cli("mark", out, "--import", path, status=2)
    assert "(0101010, ex.why): marker 2 gave it 2" in refusal and "0202020" not in refusal
    cli("mark", out, "--import", path, "--overwrite")
    assert column("grade") == {"0101010": "4", "0202020": "5", "0303030": "1"}


def test_a_new_answer_is_never_given_the_old_one_s_mark(cli, root, out, sheet, batch, read_csv, column):
    path = sheet({"0101010": {"score": "1"}})
    cli("mark", out, "--set", "0202020", "why", 2)
    for file in root.glob("class/0[12]*/*.py"):
        file.write_text(file.read_text().replace("sums", "nothing"))
    batch(root)
    assert "changed this answer" in cli("mark", out, "--import", path, "--overwrite", status=2)
    untouched = sheet({}, name="new.csv")
    assert {row["score"] for row in read_csv(untouched)} == {""}
    cli("mark", out, "--import", untouched)
    assert column("grade") == {}
    cli("mark", out, "--import", sheet({"0202020": {"score": "2"}}, name="confirmed.csv"))
    assert column("grade") == {"0202020": "5"}


def test_a_sheet_from_before_a_change_of_the_rubric(cli, root, out, sheet, batch, column):
    cli("mark", out, "--set", "0202020", "why", 1)
    untouched, edited = sheet({}), sheet({"0101010": {"score": "1.5"}}, name="edited.csv")
    spec = root / "exercises/ex.yaml"
    spec.write_text(spec.read_text("utf-8").replace("1.5", "1").replace("0.5", "1"), "utf-8")
    batch(root)
    assert "Rows stored: 0" in cli("mark", out, "--import", untouched)
    assert "the rubric or the points have changed" in cli("mark", out, "--import", edited, status=2)
    assert column("grade") == {}


def test_a_mark_is_taken_back_only_in_so_many_words(cli, out, sheet, column):
    cli("mark", out, "--set", "0101010", "why", 2)
    assert "write none" in cli("mark", out, "--import", sheet({"0101010": {"score": ""}}), status=2)
    cli("mark", out, "--import", sheet({"0101010": {"score": "None"}}, name="none.csv"))
    assert column("grade") == {}


def test_a_sheet_made_by_hand(cli, out, tmp_path, column):
    path = tmp_path / "hand.csv"
    path.write_text(
        "Student,Question,Score,Reason\n101010,why,2,\nStudent D,double,3,Appeal\n0303030,why,,\n"
    )
    cli("mark", out, "--import", path)
    assert (column("grade"), column("ex.double")["0404040"]) == ({"0101010": "5"}, "3")
    path.write_text("student,question,score\n0101010,why,1\n")
    assert "--overwrite" in cli("mark", out, "--import", path, status=2)


def test_an_export_replaces_no_file(cli, out, sheet):
    path = sheet({"0101010": {"score": "1"}})
    before = path.read_bytes()
    assert "may hold marks" in cli("mark", out, "--export", path, status=2)
    assert path.read_bytes() == before


@given(st.lists(st.text("=+-@;a א", min_size=1).map(str.strip).filter(bool), max_size=3).map("\n".join))
def test_a_comment_survives_its_guard_against_formulas(comment):
    assert _text(as_text(comment), "another") == comment


def test_the_command_line_marks_lists_and_takes_back(cli, out, column):
    cli("mark", out, "--set", "Student A", "why", 1, "--comment", "Half of it.")
    assert "Replaces:" in cli("mark", out, "--set", "0101010", "ex.why", 2)
    assert "2/2  0101010\n    | It keeps sums.\n    comment: Half of it." in cli("mark", out, "--list")
    cli("mark", out, "--set", "0101010", "double", 0, "--reason", "Handed in by e-mail")
    assert column("grade") == {"0101010": "2"}
    cli("mark", out, "--set", "0101010", "double", "none")
    assert column("grade") == {"0101010": "5"}
    assert "0101010" not in cli("mark", out, "--list", "--hide-names")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("--set 0101010 double 1", "needs a reason"),
        ("--set 0101010 why nan", "from 0 to 2"),
        ("--set 0101010 why one", "a number"),
        ("--set 0101010 what 1", "There are: double, why"),
        ("--set 9 why 1", "No single student"),
        ("--list --set 0101010 why 1", "does not go with"),
        ("--comment hello", "does not go with the marking page"),
    ],
)
def test_wrong_usage(cli, out, args, cause):
    assert cause in cli("mark", out, *args.split(), status=2)


@pytest.mark.parametrize("command", ["mark", "stats", "similar"])
def test_a_folder_without_a_gradebook(cli, tmp_path, command):
    assert "has no gradebook" in cli(command, tmp_path, status=2)


def test_the_statistics_follow_people_s_marks(cli, out):
    def stats():
        return json.loads(cli("stats", out, "--format", "json"))

    before = stats()
    assert (before["submissions"], before["with_open_marks"], before["distribution"]["mean"]) == (5, 5, 60)
    assert (before["questions"][1]["open"], before["questions"][1]["facility"]) == (5, None)
    [mistake] = before["questions"][0]["mistakes"]
    assert (mistake["name"], mistake["count"], mistake["example"]["student"]) == (
        "scaled.constant",
        2,
        "0303030",
    )
    cli("mark", out, "--set", "0303030", "why", 2)
    after = stats()
    assert (after["with_open_marks"], after["distribution"]["mean"], after["questions"][1]["facility"]) == (
        4,
        68,
        1,
    )
    assert after["distribution"]["counts"] == [1, 0, 0, 0, 1, 0, 0, 0, 0, 3]
