import re
import zipfile
from datetime import datetime

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from grader.cli.group import grade
from grader.gradebook.records import LatePolicy, Mark, ResultEntry, Student
from grader.lms.spreadsheet import as_text
from grader.records.notes import Note
from grader.records.results import unanswered
from tests.class_fixtures import give

ENGLISH = "Identifier,Full name,ID number,Grade,Maximum Grade,Last modified (grade),Feedback comments"
HEBREW = "מזהה,שם מלא,מספר זיהוי,ציונים,ציון מירבי,עדכון אחרון (ציון),הערות למשוב"


@pytest.fixture
def export(book):
    def run(*args, worksheet=None):
        if worksheet:
            (book.folder / "downloaded.csv").write_bytes(worksheet.encode())
            args += ("--worksheet", str(book.folder / "downloaded.csv"))
        return CliRunner().invoke(grade, ["export", str(book.folder), *args])

    return run


@pytest.fixture
def moodle_class(hand_in):
    """1 is final and has 5 as a partner, 2 awaits a person, 3 met a fault, and 4 did not submit."""

    def details(number):
        name = f"סטודנט {number}"
        return {"name": name, "origin": "moodle", "folder": f"{name}_{number}_assignsubmission_file"}

    hand_in("1", 7, declared=("055", "011"), **details(1))
    hand_in("2", 8, essay="open", **details(2))
    hand_in("3", 0, status="grader_error", **details(3))


def worksheet(header=ENGLISH, participant="Participant ", maximum="100.00", delimiter=","):
    rows = [[f"{participant}{n}", f"סטודנט {n}", f"0{n}{n}", "", maximum, "-", ""] for n in range(1, 6)]
    rows[4][-1] = "See me"
    return "\ufeff" + "".join(delimiter.join(row) + "\r\n" for row in [header.split(","), *rows])


def test_grades_csv_keeps_open_marks_open(book, moodle_class, export, grades):
    assert export().exit_code == 0
    assert (book.folder / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,name,score,max_score")
    columns = ("name", "score", "grade", "status", "quiz.fit", "quiz.essay")
    assert {student: [row[name] for name in columns] for student, row in grades(book.folder).items()} == {
        "011": ["", "7", "7", "final", "7", "0"],
        "1": ["סטודנט 1", "7", "7", "final", "7", "0"],
        "2": ["סטודנט 2", "8", "", "pending", "8", ""],
        "3": ["סטודנט 3", "0", "", "grader_error", "", "0"],
    }


def test_a_students_text_is_no_formula_and_no_path(book, hand_in, export, grades):
    hand_in("=1+1", name="@SUM(A1);=2\x1b[31m")
    hand_in("..")
    assert "\x1b" not in export("--to", "feedback").output
    assert grades(book.folder)["'=1+1"]["name"] == "'@SUM(A1);'=2\\x1b[31m"
    assert [page.parent.parent.name for page in book.folder.rglob("quiz.html")] == ["feedback"] * 2


@given(st.text('=+-@;\t\r\n "a1', max_size=12))
def test_no_cell_starts_a_formula_however_it_is_split(text):
    assert not any(
        cell.lstrip(' "').startswith(tuple("=+-@")) for cell in re.split("[;\t\r\n]", as_text(text))
    )


@pytest.mark.parametrize(
    "text",
    [
        worksheet(),
        worksheet(HEBREW, "משתתף:"),
        "Week 2;;\r\n" + worksheet(maximum="100,00", delimiter=";")[1:],
    ],
    ids=["English", "Hebrew", "saved again by a spreadsheet"],
)
def test_moodles_worksheet_gets_only_final_grades(book, moodle_class, export, read_csv, text):
    said = export("--to", "moodle", worksheet=text).output
    rows = read_csv(book.folder / "moodle.csv")
    assert ",".join(rows[0]) in (ENGLISH, HEBREW)
    cells = [list(row.values()) for row in rows]
    assert [(row[2], row[3], row[6]) for row in cells] == [
        ("011", "70", "quiz: 7/10"),
        ("022", "", ""),
        ("033", "", ""),
        ("044", "", ""),
        ("055", "70", "See me"),
    ]
    assert "still open (1)" in said and "internal error" in said and "nothing was submitted" in said


def test_zeros_go_only_to_missing_work_and_marks_come_through(book, moodle_class, export, read_csv):
    def exported():
        export("--to", "moodle", "--zero-missing", worksheet=worksheet())
        return [row["Grade"] for row in read_csv(book.folder / "moodle.csv")]

    assert exported() == ["70", "", "", "0", "70"]
    give(book, "2", "essay", Mark(1.5))
    assert exported() == ["70", "95", "", "0", "70"]


@pytest.mark.parametrize(
    ("on_roster", "due", "written", "newer"),
    [
        (["2027-01-30T10:00:00", "", "2027-01-30T10:00:00"], None, ["", "", "80"], 2),
        (["2027-02-01T10:00:00", "2027-01-30T10:00:00", "2027-01-30T10:00:00"], None, ["80", "", "80"], 1),
        (None, None, ["80", "", "80"], 1),
        (None, datetime(2027, 1, 31), ["", "", "80"], 2),
    ],
    ids=["submitted again", "not downloaded", "no roster", "late, and no roster"],
)
def test_work_that_the_batch_has_not_seen_gets_no_grade(
    book, hand_in, export, read_csv, on_roster, due, written, newer
):
    hand_in("1", origin="moodle")
    hand_in("3", origin="moodle")
    book.set_roster(
        [Student(n, origin="moodle", submitted=t) for n, t in zip("123", on_roster or (), strict=False)]
    )
    book.adjust("", LatePolicy(due, 10), author="TA 1")
    times = ["1 February 2027 10:00", "30 January 2027 10:00", "30 January 2027 10:00"]
    text = "Identifier,Grade,Maximum Grade,Last modified (submission)\n" + "".join(
        f"Participant {number},,100,{time}\n" for number, time in enumerate(times, 1)
    )
    assert f"as --roster ({newer})" in export("--to", "moodle", "--zero-missing", worksheet=text).output
    assert [row["Grade"] for row in read_csv(book.folder / "moodle.csv")] == written
    assert ("2: The roster has a time" in export().output) == bool(on_roster and on_roster[1])


def test_under_blind_marking_a_partner_gets_no_zero(book, hand_in, export, read_csv):
    hand_in("1", origin="moodle", declared=("011", "022"))
    text = "Identifier,Grade,Maximum Grade\nParticipant 1,,10\nParticipant 2,,10\n"
    assert "matched nobody" in export("--to", "moodle", "--zero-missing", worksheet=text).output
    assert [row["Grade"] for row in read_csv(book.folder / "moodle.csv")] == ["8", ""]


def test_an_unreadable_exercise_does_not_hide_a_stale_mark_in_another(book, hand_in, export, read_csv):
    other = replace(book.plan("plan-1"), exercise="other", digest="plan-2")
    book.add_plan(other)
    book.set_assignment(replace(book.assignment(), plans={"quiz": "plan-1", "other": "plan-2"}))
    hand_in("1", essay="first", origin="moodle")
    give(book, "1", "quiz.essay", Mark(2))
    for essay, grade_ in (("first", "50"), ("second", "")):
        hand_in("1", essay=essay, origin="moodle")
        files, problems = book.attempts("1")[-1].digest, (Note("classroom.nothing"),)
        book.save(ResultEntry("1", unanswered(other, "missing"), "plan-2", files, problems=problems), None)
        export("--to", "moodle", "--zero-missing", worksheet=worksheet())
        assert read_csv(book.folder / "moodle.csv")[0]["Grade"] == grade_


def test_the_student_number_is_there_as_text(book, moodle_class, export, grades):
    book.set_roster([Student("1", "סטודנט 1", "moodle", aliases=("055",))])
    export()
    assert [grades(book.folder)[student]["id_as_text"] for student in ("1", "011")] == ["'055", "'011"]


def test_feedback_has_the_ticked_lines_of_the_rubric_alone(book, hand_in, export):
    hand_in("1", essay="open")
    give(book, "1", "essay", Mark(1.5, criteria=(0,)))
    export("--to", "feedback")
    page = (book.folder / "feedback/1/quiz.html").read_text(encoding="utf-8")
    assert "Names the cause" in page and "+1.5" in page and "Gives an example" not in page


def test_a_groups_grade_goes_to_its_members_alone(book, hand_in, export, read_csv):
    hand_in("2", 5, name="Team A", origin="moodle", folder="Team A_2_assignsubmission_file")
    text = "Identifier,Full name,Group,Grade,Maximum Grade\n" + "".join(
        f"Participant {number},Student {number},Team {team},,10\n" for number, team in enumerate("ABA", 1)
    )
    export("--to", "moodle", worksheet=text)
    assert [row["Grade"] for row in read_csv(book.folder / "moodle.csv")] == ["5", "", "5"]


def test_moodles_feedback_zip_reuses_the_folders(book, moodle_class, export):
    give(book, "2", "essay", Mark(1, comment="<b>Nice</b>"))
    assert export("--to", "moodle-feedback", worksheet=worksheet()).exit_code == 0
    with zipfile.ZipFile(book.folder / "moodle-feedback.zip") as archive:
        names = archive.namelist()
        assert "&lt;b&gt;Nice" in archive.read("סטודנט 2_2_assignsubmission_file/quiz-feedback.html").decode()
    assert sorted(name.split("/")[0].split("_")[1:4] for name in names) == [
        [number, "assignsubmission", "file"] for number in "1235"
    ]


CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Essay (8),Quiz (9),Current Score
    Points Possible,,,,,5.00,20.00,(read only)
"One, Student",1,011,s1,A,4,,80
"Two, Student",2,022,s2,A,4,EX,80
"Three, Student",3,033,s3,A,4,12,80
"""


def test_canvas_gets_one_column_back(book, hand_in, export, read_csv):
    for number in "124":
        hand_in(number, 7, origin="canvas", name=f"student{number}")
    assert "Essay (8); Quiz (9)" in export("--to", "canvas", worksheet=CANVAS).output
    said = export("--to", "canvas", "--column", "quiz", worksheet=CANVAS).output
    rows = read_csv(book.folder / "canvas.csv")
    assert list(rows[0])[4:] == ["Section", "Quiz (9)"]
    assert [(row["ID"], row["Quiz (9)"]) for row in rows] == [
        ("", "20"),
        ("1", "14"),
        ("2", "EX"),
        ("3", "12"),
    ]
    assert "4 (student4)" in said

    export("--to", "canvas")
    rows = read_csv(book.folder / "canvas.csv")
    assert [(row["ID"], row["quiz"]) for row in rows] == [("", "10"), ("1", "7"), ("2", "7"), ("4", "7")]


@pytest.mark.parametrize(
    ("args", "text", "said"),
    [
        (("--to", "moodle"), None, "Give --worksheet"),
        (("--to", "moodle"), CANVAS, "not Moodle's grading worksheet"),
        (("--to", "canvas"), worksheet(), "not a Canvas gradebook"),
        (("--to", "moodle"), worksheet(maximum="full"), "line 2, column 'Maximum Grade'"),
    ],
)
def test_a_wrong_export_is_refused_and_writes_nothing(book, moodle_class, export, args, text, said):
    refused = export(*args, worksheet=text)
    assert (refused.exit_code, said in refused.output) == (2, True)
    assert not [*book.folder.glob("*moodle*"), *book.folder.glob("*canvas*")]


def test_nothing_goes_to_the_lms_from_a_batch_that_was_cut_short(book, moodle_class, export):
    book.set_assignment(replace(book.assignment(), unfinished=True))
    assert "has not finished" in export("--to", "moodle", worksheet=worksheet()).output


def test_feedback_follows_the_gradebook(book, hand_in, export):
    hand_in("1", declared=("1", "2"))
    hand_in("3")
    export("--to", "feedback")
    untouched = (book.folder / "feedback/3/quiz.html").stat().st_ino
    hand_in("1", 4)
    book.remove_student("2", author="TA 1")
    give(book, "1", "fit", Mark(5, comment="On appeal", reason="staff only"))
    export()
    page = (book.folder / "feedback/1/quiz.html").read_text(encoding="utf-8")
    assert "On appeal" in page and "staff only" not in page
    assert sorted(path.name for path in (book.folder / "feedback").iterdir()) == ["1", "3"]
    assert (book.folder / "feedback/3/quiz.html").stat().st_ino == untouched


def test_a_row_that_is_filled_in_is_not_stale_to_moodle(book, moodle_class, export, read_csv):
    export("--to", "moodle", worksheet=worksheet(HEBREW, "משתתף:"))
    filled, untouched, *_ = (row["עדכון אחרון (ציון)"] for row in read_csv(book.folder / "moodle.csv"))
    assert (datetime.fromisoformat(filled) - datetime.now()).days == 6 and untouched == "-"


def test_a_scale_needs_its_thresholds(book, hand_in, export, read_csv):
    for number, score in enumerate((2, 6, 8), 1):
        hand_in(str(number), score, origin="moodle")
    text = "Identifier,Grade,Scale\n" + "".join(f"Participant {n},,Fail   Pass   Very good\n" for n in "123")
    for wrong in ([], ["--scale", "Pass=60"], ["--scale", "Fail=0", "--scale", "Good=60"]):
        assert "levels are: Fail, Pass, Very good" in export("--to", "moodle", *wrong, worksheet=text).output
    export("--to", "moodle", "--scale=Very good=80", "--scale=Fail=0", "--scale=Pass=60", worksheet=text)
    assert [row["Grade"] for row in read_csv(book.folder / "moodle.csv")] == ["Fail", "Pass", "Very good"]
