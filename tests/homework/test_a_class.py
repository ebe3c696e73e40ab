"""The commands for a whole class, on the bundled homework."""

import csv
import json
import zipfile

import pytest

from grader.analytics.fingerprints import statements_in
from grader.analytics.similar import compare_all
from grader.gradebook.store import Gradebook
from grader.publish import autograder
from grader.records import values
from grader.records.plan import Plan
from tests.conftest import ROOT
from tests.in_process import run_here

BLANK = (ROOT / "exercises/hw_bicycles/hw_bicycles.ipynb").read_text("utf-8")
SOLVED = (ROOT / "solutions/hw_bicycles/hw_bicycles.ipynb").read_text("utf-8")
WRONG = SOLVED.replace("= -theta[1]", "= theta[1]")
WORK = {"right": SOLVED, "blank": BLANK} | {f"wrong{n}": WRONG + "\n" * n for n in range(3)}


@pytest.fixture(scope="module")
def graded(tmp_path_factory, course):
    """The batch's folder, and how often it encoded the plan."""
    folder, encoded, encode = tmp_path_factory.mktemp("class"), [], values.encode
    course.plan("hw_bicycles")
    for student, notebook in WORK.items():
        (folder / "work" / student).mkdir(parents=True)
        (folder / "work" / student / "hw_bicycles.ipynb").write_text(notebook, "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(values, "encode", lambda value: encoded.append(type(value)) or encode(value))
        options = "--out", folder / "out", "--jobs", 1, "--course", ROOT
        assert run_here("batch", "hw_bicycles", folder / "work", *options).exit_code == 0
    return folder / "out", encoded.count(Plan)


def test_a_batch_grades_the_class_and_encodes_the_plan_once(graded):
    rows = csv.DictReader((graded[0] / "grades.csv").read_text("utf-8-sig").splitlines())
    scores = {row["student"]: (row["score"], row["open_points"]) for row in rows}
    assert scores == {"right": ("8", "2"), "blank": ("0", "0")} | {f"wrong{n}": ("7", "2") for n in range(3)}
    assert graded[1] == 1


def test_statistics_name_the_mistake_and_offer_no_entry_that_a_spec_would_refuse(graded):
    done = run_here("stats", graded[0])
    assert "best_temperature" in done.output and "task.about" not in done.output
    assert "mistakes:" not in (graded[0] / "stats.html").read_text("utf-8")


def test_the_blank_is_given_code_to_similarity(graded):
    [given], [own] = (
        statements_in(f"x = days{code}.to_numpy()", ()) for code in ('["temperature"]', ".T.max(1)")
    )
    with Gradebook(graded[0]) as book:
        known = compare_all(book)[0].given
    assert given.whole in known and own.whole not in known


def test_gradescope_grades_a_notebook(course, tmp_path):
    (tmp_path / "a.zip").write_bytes(autograder.make_autograder(course, ["hw_bicycles"], "en"))
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        archive.extractall(tmp_path / "source")
    for name in ("submission", "results"):
        (tmp_path / name).mkdir()
    (tmp_path / "submission/hw_bicycles.ipynb").write_text(WRONG, "utf-8")
    autograder.run(tmp_path)
    assert json.loads((tmp_path / "results/results.json").read_bytes())["score"] == 7
