import shutil

from msgspec.structs import replace

from benchmarks import generated_class
from grader.course import find_course
from grader.course.pack import write_pack
from grader.gradebook.records import Mark
from grader.gradebook.store import Gradebook
from tests.class_fixtures import give

DOUBLE = "def double(x):\n    return x + x\n\ndouble_of_7 = 14\n"
TRIPLE = "def triple(x):\n    return x * 3\n\ntriple_of_7 = 21\n"
UNCONFINED = "from grader.sandbox import Sandbox; Sandbox.missing_protections = ('limits on files',)"


def test_a_generated_class_loses_marks_just_where_it_is_wrong(tmp_path, batch, course, grades):
    students = list(generated_class.generate(24))
    generated_class.write_class(tmp_path / "class", students)
    batch(exercise="ex2_2", course=course.path)
    with Gradebook(tmp_path / "out") as book:
        lost = {
            entry.student: [q.id for q in entry.result.questions if q.status not in ("passed", "manual")]
            for entry in book.entries("ex2_2")
        }
    assert lost == {each.student: [*each.lost] for each in students}
    assert {(row["status"], row["grade"]) for row in grades(tmp_path / "out").values()} == {("pending", "")}
    pages = sorted(path.relative_to(tmp_path / "out/feedback").parts for path in tmp_path.rglob("*.html"))
    assert pages == [(each.student, "ex2_2.html") for each in students]


def test_a_messy_moodle_download_loses_nobody(tmp_path, batch, lay_out, zipped, grades):
    handed_in = {
        1: {"double.py": f'student1_id = "0101"\nstudent2_id = "0808"\n{DOUBLE}'},
        2: {
            "work.zip": zipped(
                {"hw/main.py": "from tools import *", "hw/tools.py": DOUBLE, "__MACOSX/a.py": ""}
            )
        },
        3: {"a.py": DOUBLE, "b.py": "double_of_7 = 14"},
        4: {"double.ipynb": "%PDF-1.7"},
        5: {"double.py": "a damaged entry", "notes.py": "double_of_7 = 14"},
        6: {"double.py": DOUBLE, "../../escape.py": "evil"},
    }
    files = {
        f"סטודנט {n}_{n}_assignsubmission_file/{name}": data
        for n, own in handed_in.items()
        for name, data in own.items()
    }
    roster = "id;name\n" + "".join(f"0{n}0{n};סטודנט {n}\n" for n in range(1, 9))
    lay_out(
        tmp_path, {"הגשות 1.zip": zipped(files, 0).replace(b"a damaged", b"A damaged"), "roster.csv": roster}
    )
    said = batch("--roster", tmp_path / "roster.csv", "--lang", "he", source="הגשות 1.zip")
    assert {student: (row["score"], row["status"]) for student, row in grades(tmp_path / "out").items()} == {
        "1": ("4", "final"),
        "2": ("4", "final"),
        "3": ("0", "unreadable"),
        "4": ("0", "unreadable"),
        "5": ("0", "unreadable"),
        "6": ("4", "final"),
        "0707": ("0", "absent"),
        "0808": ("4", "final"),
    }
    for line in (
        "a.py, b.py",
        "is a PDF file",
        "it is damaged",
        "leads out of the archive",
        "Did not submit (1)",
    ):
        assert line in said
    assert "פגום" in (tmp_path / "out/feedback/5/double.html").read_text(encoding="utf-8")
    assert not list(tmp_path.parent.rglob("escape.py"))


def test_an_assignment_of_several_exercises(tmp_path, batch, lay_out, grades):
    files = {"a/double.py": DOUBLE, "a/triple.py": TRIPLE, "b/all.py": DOUBLE + TRIPLE, "c/triple.py": TRIPLE}
    lay_out(tmp_path / "class", files | {"d/double/main.py": DOUBLE, "d/triple/main.py": TRIPLE})
    assert "c: No file for double." in batch("--no-feedback", exercise="double,triple")
    rows = grades(tmp_path / "out")
    assert [(row["double"], row["triple"], row["grade"], row["max_score"]) for row in rows.values()] == [
        ("4", "4", "8", "8"),
        ("4", "4", "8", "8"),
        ("0", "4", "4", "8"),
        ("4", "4", "8", "8"),
    ]
    assert "holds the grades of triple" in batch(status=2)


def test_a_classmates_file_is_no_sibling_and_the_output_no_student(tmp_path, batch, lay_out, scores):
    lay_out(tmp_path / "class", {"first.py": DOUBLE, "second.py": "from first import *"})
    batch(out="class/graded")
    assert "Graded 0, and kept 2 unchanged" in batch(out="class/graded")
    assert scores("class/graded") == {"first": "4", "second": "0"}


def test_a_rerun_grades_what_changed_and_says_whose_marks_moved(
    tmp_path, batch, lay_out, write_course, scores
):
    course = write_course(tmp_path / "course")
    spec = course / "exercises/double.yaml"
    lay_out(tmp_path / "class", {"a.py": DOUBLE, "b.py": "double_of_7 = 15", "c.py": DOUBLE, "d.py": "x = 1"})
    batch(course=course)
    with Gradebook(tmp_path / "out") as book:
        give(book, "d", "double", Mark(2))

    lay_out(tmp_path / "class", {"b.py": DOUBLE})
    (tmp_path / "class/c.py").unlink()
    said = batch("--no-feedback", course=course)
    assert "Graded 1, and kept 4 unchanged" in said and "b  double  0 → 4 (the submission changed" in said
    assert "the earlier submission counts: 1." in said
    assert sorted(path.name for path in (tmp_path / "out/feedback").iterdir()) == ["a", "c"]

    spec.write_text(spec.read_text().replace("points: 1", "points: 2"))
    said = batch("--no-feedback", course=course)
    assert "c  double  4 → 5 (the exercise changed: double_of_7)" in said and "0 → 4" not in said
    assert scores() == {"a": "5", "b": "5", "c": "5", "d": "2"}


def test_public_checks_never_replace_hidden_ones(tmp_path, batch, write_class, small_course, scores):
    expected = write_class(2)
    batch("--no-feedback")
    write_pack(find_course(small_course), ["double"], tmp_path / "course.gradepack")
    assert "graded with the hidden checks" in batch(course=tmp_path / "course.gradepack", status=2)
    assert scores() == expected


def test_it_runs_unconfined_only_on_a_disposable_machine(tmp_path, batch, write_class, scores):
    expected = write_class(2)
    said = batch(prelude=UNCONFINED, status=2)
    assert "limits on files" in said and "--disposable" in said and not (tmp_path / "out").exists()
    batch("--disposable", "--no-feedback", prelude=UNCONFINED)
    assert scores() == expected


FAULTY = """
import os, grader.engine.files
real = grader.engine.files.grade_work
def grade(plan, work, runner, **options):
    if work.name == "0002.py":
        os._exit(1)
    if work.name == "0005.py":
        raise KeyError("a hidden value")
    return real(plan, work, runner, **options)
grader.engine.files.grade_work = grade
"""


def test_a_fault_of_the_grader_is_no_zero_and_is_tried_again(tmp_path, batch, write_class, scores):
    expected = write_class(10)
    said = batch(prelude=FAULTY, status=3)
    assert scores() == expected | {"0002": "", "0005": ""}
    assert "died" in said and "a hidden value" in said
    assert "a hidden value" not in (tmp_path / "out/feedback/0005/double.html").read_text(encoding="utf-8")
    assert "Graded 2, and kept 8" in batch("--no-feedback")
    assert scores() == expected


def test_a_library_is_imported_once_for_a_worker(tmp_path, batch, lay_out, scores):
    """A child that finds it loaded has inherited it."""
    source = "import sys\nloaded = 'scipy.linalg' in sys.modules\nimport scipy.linalg\n"
    answer = "double_of_7 = 14 * loaded * scipy.linalg.norm([1])\n"
    lay_out(tmp_path / "class", {f"{student}.py": source + answer for student in "abc"})
    batch("--no-feedback", "--jobs", "1")
    assert scores() == dict.fromkeys("abc", "1")


def test_the_gradebook_alone_is_enough_for_feedback(tmp_path, batch, write_class, run_grade):
    write_class(2)
    batch("--no-feedback")
    (tmp_path / "elsewhere").mkdir()
    shutil.copy(tmp_path / "out/gradebook.sqlite", tmp_path / "elsewhere")
    assert run_grade("export", "elsewhere", "--to", "feedback", cwd=tmp_path).returncode == 0
    assert "Multiply by 2" in (tmp_path / "elsewhere/feedback/0000/double.html").read_text(encoding="utf-8")


def test_swapped_data_cannot_be_forgotten(tmp_path, batch, write_class):
    write_class(1)
    batch("--no-feedback")
    with Gradebook(tmp_path / "out") as book:
        book.set_assignment(replace(book.assignment(), swapped=("rides",)))
    assert "was graded with --data rides=FILE" in batch(status=2)
    assert "Graded 1 in" in batch("--regrade", "--no-feedback")
