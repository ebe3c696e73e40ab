import zipfile

import pytest

from grader.engine.tasks import task_for
from tests.in_process import run_here

EXERCISE = "ex2_2_personal"


@pytest.fixture(scope="module")
def work(course, sandbox):
    """The right answers for one student's data, under some id."""

    def write(data_of, declared):
        plan = course.plan(EXERCISE, sandbox=sandbox, student=data_of)
        answers = [f"{q.id} = {task_for(q).key.expected.round(3).tolist()}" for q in plan.questions]
        return "\n".join([f"student_id = '{declared}'" if declared else "", *answers])

    plan = course.plan(EXERCISE, sandbox=sandbox)
    assert plan.variant_of("0101") not in {plan.variant_of(other) for other in ("202", "303", "404")}
    return write


def test_a_copied_answer_is_wrong_and_pointed_out(work, run_grade, read_csv, tmp_path):
    (tmp_path / "in").mkdir()
    files = {
        "0101": work("101", "101"),
        "202": work("202", ""),
        "303": work("101", "101"),
        "404": work("101", "404"),
    }
    for student, source in files.items():
        (tmp_path / "in" / f"{student}.py").write_text(source)
    done = run_grade("batch", EXERCISE, tmp_path / "in", "--out", tmp_path / "out")
    scores = {row["student"]: float(row["score"]) for row in read_csv(tmp_path / "out/grades.csv")}
    assert scores == {"0101": 10, "202": 10, "303": 0, "404": 0}
    assert done.stdout.count("right for another student's data") == 2 and "names the id 101" in done.stdout
    pages = [path.read_text(encoding="utf-8") for path in (tmp_path / "out/feedback").rglob("*.html")]
    assert len(pages) == 4 and not any("another student" in page for page in pages)


@pytest.mark.parametrize(
    ("first_files", "score"),
    [
        ([""], 0),
        (["", "student2_id = '404'"], 0),
        (["student2_id = '303'"], 10),
        ([], 10),
        (["", "student2_id = '303'"], 10),
    ],
    ids=["alone", "with another", "both hand in", "one hands in", "paired later"],
)
def test_a_partner_s_data_counts_unless_they_handed_in_without_you(
    work, read_csv, tmp_path, first_files, score
):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "303.py").write_text(work("101", "101") + "\nstudent2_id = '303'")
    batch = ("batch", EXERCISE, tmp_path / "in", "--out", tmp_path / "out", "--no-feedback")
    run_here(*batch)
    for line in first_files:
        (tmp_path / "in" / "0101.py").write_text(f"{work('101', '101')}\n{line}")
        run_here(*batch)
    scores = {row["student"]: row["score"] for row in read_csv(tmp_path / "out/grades.csv")}
    assert float(scores["303"]) == score


def test_moodle_s_own_number_is_not_the_student_s_id(work, run_grade, read_csv, tmp_path):
    with zipfile.ZipFile(tmp_path / "in.zip", "w") as archive:
        for participant in ("303", "404"):
            archive.writestr(f"Student_{participant}_assignsubmission_file/{EXERCISE}.py", work("101", "101"))
    done = run_grade("batch", EXERCISE, tmp_path / "in.zip", "--out", tmp_path / "out", "--no-feedback")
    assert [float(row["score"]) for row in read_csv(tmp_path / "out/grades.csv")] == [10, 10]
    assert "and so does the file of 303" in done.stdout


def test_starter_check_and_worked_solution_agree(work, course, sandbox, tmp_path):
    assert "--student" in run_here("start", EXERCISE, cwd=tmp_path).stderr
    run_here("start", EXERCISE, "--student", "202", cwd=tmp_path)
    plan = course.plan(EXERCISE, sandbox=sandbox, student="202")
    starter = tmp_path / f"{EXERCISE}.py"
    assert plan.setup in starter.read_text(encoding="utf-8")
    starter.write_text(plan.setup + work("202", ""))
    assert run_here(EXERCISE, cwd=tmp_path).exit_code == 0
    run_here(
        "handout",
        EXERCISE,
        "--student",
        "202",
        "--solutions",
        "--to",
        "ipynb",
        "--lang",
        "en",
        "--out",
        tmp_path,
    )
    assert (
        plan.questions[1].solution.en.split("$")[1].replace("\\", "\\\\")
        in next(tmp_path.glob("*.ipynb")).read_text()
    )
