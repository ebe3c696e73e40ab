import json

import pytest

from grader.engine import grade
from grader.render.formats.gradescope import to_gradescope
from grader.render.formats.junit import to_junit
from grader.submission import from_source

SPEC = """
    title: T
    questions:
      a: {prompt: A, expect: 17, points: 8}
      extra: {prompt: B, expect: 23, points: 2, bonus: true}
"""
RIGHT = "a = 17\nextra = 23"


@pytest.fixture
def with_bonus(make_course):
    return make_course(SPEC, RIGHT)


@pytest.mark.parametrize(
    ("source", "score", "lost"),
    [(RIGHT, 10, False), ("a = 17", 8, False), ("a = 17\nextra = 5", 8, True), ("extra = 23", 2, True)],
)
def test_a_bonus_adds_to_the_score_and_may_be_left_empty(with_bonus, sandbox, source, score, lost):
    result = grade(with_bonus.plan("ex", sandbox=sandbox), from_source(source, "ex.py"), sandbox)
    assert (result.score, result.max_score, result.lost_marks) == (score, 8, lost)
    assert ("<failure" in to_junit(result)) == lost
    tests = json.loads(to_gradescope([result], "en", None, "visible"))["tests"]
    assert sum(test.get("max_score", 0) for test in tests) == 8


def test_a_bonus_from_the_handout_to_the_term(
    with_bonus, run_grade, cli, lay_out, grades, read_csv, tmp_path
):
    out = tmp_path / "out"
    lay_out(tmp_path, {"class/1.py": RIGHT, "class/2.py": "a = 17"})
    assert run_grade("start", "ex", "--course", with_bonus.path, cwd=tmp_path).returncode == 0
    assert "2 bonus points" in next(tmp_path.glob("ex.*")).read_text("utf-8")
    assert run_grade("batch", "ex", tmp_path / "class", "--out", out, cwd=with_bonus.path).returncode == 0
    assert [(row["grade"], row["max_score"]) for row in grades(out).values()] == [("10", "8"), ("8", "8")]
    assert "not part of the total" in (out / "feedback/2/ex.html").read_text("utf-8")
    cli("term", f"{out}=1", "--out", tmp_path / "term")
    assert [row["grade"] for row in grades(tmp_path / "term").values()] == ["125", "100"]

    moodle = "Identifier,ID number,Grade,Maximum Grade\nParticipant 8,1,,100\nParticipant 9,2,,100"
    canvas = "Student,ID,SIS User ID,Section,T (1)\nPoints Possible,,,,100\nA,8,1,S,\nB,9,2,S,"
    lay_out(tmp_path, {"moodle.csv": moodle, "canvas.csv": canvas})
    assert "maximum" in cli("export", out, "--to", "moodle", "--worksheet", tmp_path / "moodle.csv")
    cli("export", out, "--to", "canvas", "--worksheet", tmp_path / "canvas.csv")
    assert [row["Grade"] for row in read_csv(out / "moodle.csv")] == ["100", "100"]
    assert [row["T (1)"] for row in read_csv(out / "canvas.csv")] == ["100", "125", "100"]
