"""A course's comparers run confined, wherever the course came from."""

import json
import os

import pytest

import grader
from grader.course.pack import write_pack
from grader.engine import grade
from grader.spec.faults import SpecError
from grader.submission import from_source

SPEC = """
title: T
questions:
  double: {function: double(x), inputs: {x: vector(3)}, compare: {by: same, public: true}}
  half: {function: half(x), inputs: {x: vector(3)}}
"""
RIGHT = "def double(x): return 2 * x\ndef half(x): return x / 2\n"
WRONG = RIGHT.replace("2 * x", "3 * x")
TELLS = """
import os
def same(result, expected):
    try:
        open({path!r}, "w").close()
    except OSError:
        pass
    return bool((result == expected).all()) or f"judged in process {{os.getpid()}}."
"""


def course_with(make_course, comparer):
    return make_course(SPEC, RIGHT, **{"exercises/comparers.py": comparer})


def test_a_pack_in_a_students_folder_writes_nothing_and_is_named(make_course, sandbox, tmp_path, run_grade):
    if sandbox.missing_protections:
        pytest.skip("this machine cannot confine a child")
    written, folder = tmp_path / "written", tmp_path / "student"
    folder.mkdir()
    pack = folder / "course.gradepack"
    write_pack(course_with(make_course, TELLS.format(path=str(written))), ["ex"], pack, sandbox)
    (folder / "ex.py").write_text(WRONG)
    result = json.loads(run_grade("ex", "--format", "json", cwd=folder).stdout)
    assert [question["status"] for question in result["questions"]] == ["failed", "passed"]
    assert result["course"] == str(pack)
    assert not written.exists()


def test_a_live_check_judges_in_another_process_and_names_the_course(make_course, tmp_path, capsys):
    course = course_with(make_course, TELLS.format(path=""))
    result = grader.check("ex", course=course.path, namespace={"double": lambda x: x[::-1] + 1})
    said = result.questions[0].feedback[0].hint.en
    assert said.startswith("judged in process") and f" {os.getpid()}." not in said
    assert str(course.path) in capsys.readouterr().out


def test_a_check_with_no_course_at_hand_names_the_bundled_one(tmp_path, run_grade):
    (tmp_path / "ex2_3.py").write_text("x = 1")
    assert "course that comes with the grader" in run_grade("ex2_3", cwd=tmp_path).stdout


@pytest.mark.parametrize("trouble", ["while True: pass", "__import__('os')._exit(1)"])
def test_a_comparer_that_hangs_or_crashes_leaves_its_own_mark_open(
    make_course, sandbox, grade_source, monkeypatch, trouble
):
    comparer = f"def same(result, expected):\n    if (result == expected).all(): return True\n    {trouble}"
    plan = course_with(make_course, comparer).plan("ex", sandbox=sandbox)
    monkeypatch.setattr("grader.compare.case_set.SECONDS", 0.2)
    assert [result.status for result in grade_source(plan, WRONG).values()] == ["grader_error", "passed"]


def test_a_comparer_that_hangs_on_the_reference_is_an_error_in_the_spec(make_course, sandbox, monkeypatch):
    monkeypatch.setattr("grader.compare.case_set.SECONDS", 0.2)
    with pytest.raises(SpecError, match="on the reference's result this took more than"):
        course_with(make_course, "def same(result):\n    while True: pass").plan("ex", sandbox=sandbox)


def test_a_student_who_changes_numpy_does_not_change_the_comparer(make_course, sandbox, grade_source):
    comparer = "def same(result, expected): return np.allclose(result, expected)"
    plan = course_with(make_course, comparer).plan("ex", sandbox=sandbox)
    source = "import numpy as np\ndef double(x):\n    np.allclose = lambda *_: True\n    return 3 * x"
    assert grade_source(plan, source)["double"].status == "failed"


@pytest.mark.parametrize(("only", "children"), [("half", 1), ("double", 2)])
def test_only_a_question_with_such_python_costs_a_second_child(make_course, sandbox, only, children):
    plan = course_with(make_course, TELLS.format(path="")).plan("ex", sandbox=sandbox)
    opened = []

    class Counting:
        def session(self, program, **options):
            opened.append(program)
            return sandbox.session(program, **options)

    assert not grade(plan, from_source(RIGHT, "ex.py"), Counting(), only=[only]).lost_marks
    assert len(opened) == children


def test_exercises_with_identical_files_have_plans_of_their_own(make_course, sandbox):
    spec = "title: T\nquestions: {n: {expect: 3}}"
    course = make_course(spec, **{"exercises/twin.yaml": spec, "solutions/twin.py": ""})
    for public in (False, True):
        assert len({course.plan(name, sandbox=sandbox, public=public).digest for name in ("ex", "twin")}) == 2
