"""What becomes of a person's mark when the rubric, the answer or the automatic mark changes."""

import pytest
from msgspec.structs import replace

from grader.gradebook.answer_code import is_same_code, statements_of
from grader.gradebook.final_marks import ClassGrades
from grader.gradebook.records import Mark
from grader.records.notes import Text
from grader.records.plan import Criterion
from grader.submission import from_source
from tests.class_fixtures import give

CAUSE, EXAMPLE = "Names the cause", "Gives an example"


def grade_of(book, student="1"):
    grade = ClassGrades(book).of(student)
    return (
        grade.score
        if grade.state == "final"
        else [note.key.removeprefix("classroom.") for note in grade.attention]
    )


def shown(book, student, question):
    notes = ClassGrades(book).answer(student, "quiz", question).result().feedback
    return [note.hint.en if note.hint else note.params.get("text", note.code) for note in notes]


def edit_essay(book, **changes):
    plan = book.plans()["quiz"]
    book.add_plan(replace(plan, questions=(plan.questions[0], replace(plan.questions[1], **changes))))


def regrade(book, student, place, **changes):
    entry = book.entry(student, "quiz")
    questions = list(entry.result.questions)
    questions[place] = replace(questions[place], **changes)
    result = replace(entry.result, questions=tuple(questions), score=sum(each.score for each in questions))
    book.save(replace(entry, result=result), book.submission(student, "quiz"))


@pytest.mark.parametrize(
    ("rubric", "ticked", "typed", "lines"),
    [
        ({EXAMPLE: 0.5, CAUSE: 1.5}, 9.5, 9, [CAUSE]),
        ({CAUSE: 1.25, EXAMPLE: 0.75}, 9.25, ["stale.worth"], [CAUSE]),
        ({CAUSE: 2}, 10, ["stale.worth"], [CAUSE]),
        ({EXAMPLE: 2}, 8, ["stale.worth"], []),
        ({"Names the causes": 1.5, EXAMPLE: 0.5}, 9.5, 9, ["Names the causes"]),
        ({"Is tidy": 0, CAUSE: 1.5, EXAMPLE: 0.5}, 9.5, 9, [CAUSE]),
        ({"Is tidy": 0.5, CAUSE: 1, EXAMPLE: 0.5}, ["stale.worth"], ["stale.worth"], []),
        ({"Proves it": 1.5, EXAMPLE: 0.5}, ["stale.worth"], ["stale.worth"], []),
        ({}, ["stale.worth"], ["stale.worth"], []),
    ],
)
def test_ticks_follow_their_lines(book, hand_in, rubric, ticked, typed, lines):
    for student, mark in (("1", Mark(1.5, criteria=(0,))), ("2", Mark(1))):
        hand_in(student, essay="text")
        give(book, student, "essay", mark)
    edit_essay(book, rubric=tuple(Criterion(points, Text(text)) for text, points in rubric.items()))
    assert (grade_of(book, "1"), grade_of(book, "2"), shown(book, "1", "essay")) == (ticked, typed, lines)


def test_a_mark_on_a_changed_answer_is_hidden_and_opens_for_a_partner_too(book, hand_in):
    hand_in("1", essay="first", declared=("1", "2"))
    give(book, "1", "essay", Mark(2, "Both"))
    give(book, "2", "essay", Mark(None, "Yours"))
    assert (grade_of(book, "2"), shown(book, "2", "essay")) == (10, ["Both", "Yours"])
    give(book, "2", "essay", Mark(1, "Yours"))
    hand_in("1", essay="second", declared=("1", "2"))
    assert shown(book, "1", "essay") == shown(book, "2", "essay") == []
    give(book, "1", "essay", Mark(0.5))
    assert (grade_of(book, "1"), grade_of(book, "2")) == (8.5, ["stale.answer"])


@pytest.mark.parametrize(
    ("given", "regraded", "expected"),
    [(6, 5, 6), (6, 2, 6), (6, 7, 7), (4, 7, 7), (2, 7, 2), (2, 1, ["stale.automatic"])],
)
def test_an_appeal_yields_to_a_better_regrade_and_a_deduction_does_not(
    book, hand_in, given, regraded, expected
):
    hand_in("1", 4)
    give(book, "1", "fit", Mark(given))
    regrade(book, "1", 0, score=regraded)
    assert grade_of(book) == expected


def test_the_better_of_two_submissions_is_chosen_with_peoples_marks(book, hand_in):
    hand_in("1", 7, declared=("1", "3"))
    hand_in("2", 6, essay="text", declared=("2", "3"))
    assert grade_of(book, "3") == ["named_twice", "rival_open"]
    give(book, "2", "essay", Mark(2))
    assert grade_of(book, "3") == 8


@pytest.mark.parametrize(
    ("result", "new", "expected"),
    [({}, "why", 9.5), ({"status": "missing", "answer": ""}, "why", 9.5), ({"status": "missing"}, "none", 8)],
    ids=["in the files too", "in the spec only", "dropped"],
)
def test_a_renamed_question_holds_the_grade_until_its_marks_are_moved(
    book, hand_in, cli, result, new, expected
):
    hand_in("1", essay="text")
    give(book, "1", "essay", Mark(1.5, criteria=(0,)))
    assert "There is none" in cli("adjust", book.folder, "rename", "essay", "why", status=2)
    edit_essay(book, id="why")
    regrade(book, "1", 1, id="why", **result)
    assert grade_of(book) == ["stale.question"]
    assert "It has: fit, why" in cli("adjust", book.folder, "rename", "essay", "how", status=2)
    cli("adjust", book.folder, "rename", "essay", new)
    assert grade_of(book) == expected


CODE = "k = 2\nother = 1\ndef helper(x):\n    return k * x\ndef fit(x):\n    return helper(x)\n"


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ("other = 1", "other = 5\n\n\nmore = 3", True),
        ("return k * x", "return k*x  # twice", True),
        ("other = 1", "other = (", True),
        ("k = 2", "k = 3", False),
        ("k * x", "x * k", False),
        ("def fit(x):", "def fit(x)", False),
    ],
)
def test_an_answer_is_the_code_that_it_needs(old, new, is_same):
    assert is_same_code(from_source(CODE), from_source(CODE.replace(old, new)), "fit") == is_same


@pytest.mark.parametrize(
    "code",
    [
        "def fit(x)\n    y = x\n    return y",
        "import math, os\ndef fit(x):\n    return math.pi, os.sep",
        "def fit(x):\n    %time y = x\n    return y",
    ],
)
def test_code_is_shown_as_it_was_written(code):
    statements = statements_of(from_source(f"other = 1\n{code}"), "fit")
    assert ("\n".join(source for source, _, _ in statements).strip(), statements[0][2]) == (code, 2)


def test_an_attempt_that_lacks_most_answers_needs_a_person(book, hand_in):
    hand_in("1", essay="text")
    hand_in("1", 5)
    assert grade_of(book) == 5
    hand_in("2", 0, essay="text", status="missing")
    hand_in("2", 5)
    assert grade_of(book, "2") == ["attempt.drops_answers"]
