import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from grader.batch.summary import class_summary
from grader.cli.group import grade
from grader.desk.marking import RefusedError
from grader.gradebook.final_marks import ClassGrades
from grader.gradebook.records import Graded, Mark
from grader.gradebook.store import Gradebook
from grader.support.errors import InputError
from tests.class_fixtures import give


def mark(book, student, question, score, **more):
    give(book, student, question, Mark(score, **more))


def test_it_keeps_the_code_and_the_texts_but_no_key(book, hand_in):
    hand_in("007", essay="שלום")
    assert "שלום" in book.submission("007", "quiz").cells[0].source
    assert [question.points for question in book.plans()["quiz"].questions] == [8, 2]
    assert b"secret" not in b"".join(path.read_bytes() for path in book.folder.glob("gradebook*"))


def test_a_mark_survives_a_regrade_and_is_flagged_once_its_answer_changes(book, hand_in):
    hand_in("1", 4, essay="first")
    mark(book, "1", "essay", 1.5, comment="Good")
    hand_in("1", 8, essay="first")
    final = ClassGrades(book).of("1")
    assert (final.score, final.state, final.attention) == (9.5, "final", ())
    assert final.parts[0].result.questions[1].feedback[0].params == {"text": "Good"}

    hand_in("1", 8, essay="second")
    final = ClassGrades(book).of("1")
    assert (final.score, final.state) == (8, "pending")
    assert final.parts[0].result.questions[1].feedback == ()
    assert [note.code for note in final.attention] == ["classroom.stale"]


def test_an_override_leaves_the_automatic_mark_and_can_be_taken_back(book, hand_in):
    hand_in("1", 4)
    mark(book, "1", "fit", 7, reason="appeal")
    assert (ClassGrades(book).of("1").score, book.entry("1", "quiz").result.score) == (7, 4)
    mark(book, "1", "fit", None)
    assert ClassGrades(book).of("1").score == 4
    assert [(event.author, event.change.score) for event in book.history("1")] == [
        ("grade batch", 4),
        ("TA 1", 7),
        ("TA 1", None),
    ]


def test_a_regrade_records_what_moved_and_why(book, hand_in):
    hand_in("1", 4)
    hand_in("2", 4)
    since = book.revision()
    hand_in("1", 6)
    hand_in("2", 4, plan="plan-2")
    assert [(event.student, change) for event, change in book.regrades(since)] == [
        ("1", Graded(6, 4, "submission", ("fit",)))
    ]


@pytest.mark.parametrize(
    ("question", "score", "said"),
    [
        ("essay", 2.5, "from 0 to 2"),
        ("essay", -1, "from 0 to 2"),
        ("essay", float("nan"), "from 0 to 2"),
        ("esay", 1, "There are: fit, essay"),
    ],
)
def test_an_impossible_mark_is_refused(book, hand_in, question, score, said):
    hand_in("1", essay="text")
    with pytest.raises(InputError, match=said):
        mark(book, "1", question, score)
    assert book.marks("quiz", [question]) == []


def test_of_several_writers_who_saw_the_same_mark_one_wins(book, hand_in):
    hand_in("1", essay="text")

    def write(score):
        with Gradebook(book.folder) as own, suppress(RefusedError):
            give(own, "1", "essay", Mark(score), revision=0)
            return score
        return None

    with ThreadPoolExecutor(4) as pool:
        stored = [score for score in pool.map(write, [0.5, 1, 1.5, 2]) if score]
    assert stored == [event.change.score for event in book.marks("quiz", ["essay"])]


def test_a_mark_for_an_answer_that_was_replaced_meanwhile_is_refused(book, hand_in):
    hand_in("1", essay="first")
    seen = book.entry("1", "quiz").answer_digest("essay")
    hand_in("1", essay="second")
    with pytest.raises(RefusedError, match="answer"):
        give(book, "1", "essay", Mark(2), digest=seen)


def test_a_transaction_stores_all_or_nothing(book, hand_in):
    hand_in("1", essay="text")
    with pytest.raises(InputError), book.transaction():
        mark(book, "1", "essay", 1)
        mark(book, "1", "fit", 99)
    assert book.marks("quiz", ["essay"]) == []


def test_a_backup_has_what_a_copy_of_the_file_lacks(book, hand_in, cli, tmp_path):
    hand_in("1", essay="text")
    mark(book, "1", "essay", 2)
    assert b"agreed in person" not in book.path.read_bytes()
    with book.transaction():  # as in the middle of a batch
        hand_in("2")
        cli("backup", book.folder, tmp_path / "copy")
    assert [path.name for path in (tmp_path / "copy").iterdir()] == ["gradebook.sqlite"]
    assert "1 student: 1 final" in cli("export", tmp_path / "copy")
    for kept in (tmp_path / "copy", book.folder):
        assert "never replaces" in cli("backup", book.folder, kept, status=2)


def test_what_is_not_a_gradebook_of_this_release_is_refused(tmp_path):
    with pytest.raises(InputError, match="grade batch --out"):
        Gradebook(tmp_path)
    with closing(sqlite3.connect(tmp_path / "gradebook.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(InputError, match="later release"):
        Gradebook(tmp_path, create=True)
    (tmp_path / "gradebook.sqlite").write_text("some other file\n" * 20)
    with pytest.raises(InputError, match="not a database"):
        Gradebook(tmp_path, create=True)


def test_a_removed_submission_leaves_the_grades_but_not_the_history(book, hand_in, grades):
    hand_in("1")
    hand_in("stray", essay="text")
    mark(book, "stray", "essay", 2)
    assert CliRunner().invoke(grade, ["adjust", str(book.folder), "remove", "stray"]).exit_code == 0
    assert list(grades(book.folder)) == ["1"]
    hand_in("stray", essay="text")
    assert ClassGrades(book).of("stray").score == 10


def test_a_regrade_lists_only_totals_that_moved(book, hand_in):
    hand_in("same", 1)
    hand_in("higher", 1)
    since = book.revision()
    for student, score in (("same", 1), ("higher", 2)):
        entry = book.entry(student, "quiz")
        fit, essay = entry.result.questions
        questions = (replace(fit, score=score), replace(essay, max_score=3))
        book.save(replace(entry, result=replace(entry.result, score=score, questions=questions)), None)
    said = class_summary(book, since=since)[0]
    assert "moved (1):\n  higher  quiz  1 → 2" in said and "same" not in said
