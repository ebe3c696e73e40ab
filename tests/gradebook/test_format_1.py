"""The dumps were written by release 0.1.0, and are never regenerated: a change that breaks them needs a migration."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from grader.gradebook import format_1
from grader.gradebook.final_marks import ClassGrades
from grader.gradebook.store import Gradebook

SPEC = """
title: {en: Doubling}
questions:
  double: {points: 3, prompt: {en: Double it.}, function: double(x), inputs: {x: vector(3)}}
  why:
    points: 2
    prompt: {en: Explain.}
    rubric: [{points: 0.5, text: {en: Homogeneous.}}, {points: 1.5, text: {en: Additive.}}]
"""
# 11 has a tick from before the rubric's lines were swapped. 22 has an appeal and is late. 44 is the partner of 33,
# with a mark of their own. 55 has a time and an extension. The answer of 66 changed after it was marked, 77
# handed in a PDF, and 88 has a mark but no submission. These are the grades that the release gave.
MARKED = {"11": 4.5, "22": 2.7, "33": 5, "44": 4, "55": 4.5, "66": "pending", "77": "unreadable", "88": 1}


def restore(name, folder):
    with closing(sqlite3.connect(folder / "gradebook.sqlite")) as database:
        database.executescript(Path(__file__).with_name(name).read_text(encoding="utf-8"))


def grades_in(folder):
    with Gradebook(folder) as book:
        return {
            each.student.id: each.score if each.state == "final" else each.state for each in ClassGrades(book)
        }


def test_it_opens_with_its_grades_and_its_code(tmp_path):
    restore("format_1.sql", tmp_path)
    assert grades_in(tmp_path) == {"007": 6.75, "008": 6.75, "009": "absent"}
    with Gradebook(tmp_path) as book:
        assert "essay" in book.submission("007", "quiz").cells[0].source


def test_marks_keep_their_scores_and_ticks_find_their_lines(tmp_path):
    restore("format_1_marked.sql", tmp_path)
    assert grades_in(tmp_path) == MARKED
    with Gradebook(tmp_path) as book:
        answer = ClassGrades(book).answer("11", "ex", "why")
    assert ([line.text.en for line in answer.ticked], answer.mark.criteria) == (["Additive."], (1,))
    assert (answer.mark.comment, answer.event.author) == ("Good", "TA 1")


def test_a_migration_that_fails_changes_nothing(tmp_path, monkeypatch):
    restore("format_1_marked.sql", tmp_path)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(format_1, "_with_answer", lambda *_, **__: (_ for _ in ()).throw(KeyboardInterrupt))
        Gradebook(tmp_path)
    assert grades_in(tmp_path) == MARKED


def test_it_is_regraded_without_its_files_and_takes_resubmissions(tmp_path, lay_out, run_grade):
    files = {
        "exercises/course.yaml": "seed: a seed for tests and nothing else\n",
        "exercises/ex.yaml": SPEC,
        "solutions/ex.py": "def double(x):\n    return 3 * x\n\nwhy = 'It is.'\n",
        "late/33.py": "student2_id = '44'\ndef double(x):\n    return x * 3\nwhy = 'Something else'\n",
    }
    restore("format_1_marked.sql", lay_out(tmp_path, files))
    assert run_grade("regrade", ".", "--no-feedback", cwd=tmp_path).returncode == 0
    # Only 22 multiplies by 3, and now gets more than the appeal gave.
    regraded = MARKED | {"11": 1.5, "22": 3.6, "33": 2, "44": 1, "55": 1.8}
    assert grades_in(tmp_path) == regraded
    assert run_grade("batch", "ex", "late", "--out", ".", "--no-feedback", cwd=tmp_path).returncode == 0
    assert grades_in(tmp_path) == regraded | {"33": "pending", "44": "pending"}
    assert run_grade("adjust", ".", "choose", "33", "1", cwd=tmp_path).returncode == 0
    assert grades_in(tmp_path) == regraded
