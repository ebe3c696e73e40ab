import base64
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from grader.authoring.importing.written_tasks import written_tasks
from grader.course import find_course
from grader.engine import grade
from grader.engine.files import grade_file
from grader.homework.handout_answers import writing_beside
from grader.homework.written import own_part
from grader.records.homework import Cell, Homework
from grader.records.results import NOT_FOUND
from grader.render.handout import Handouts
from grader.render.released_notebook import released_notebook
from grader.submission import choose_submission, from_source
from grader.submission.markdown import readable
from tests.homework.notebooks import Imported

HERE = "_Type your answer here, replacing this text._"
INLINE = "**Question 2**\n\nWhy is it odd?\n1. It is.\n2. It is not.\n\n$\\color{blue}{Your Answer:}$ *fill this in.*"
HOMEWORK = f"""
md: Why does the total grow?
---
md: {HERE}
---
total = «3 + 4»
---
md: Why is it seven?
Your answer:
---
md: Thank you for your work.
"""


def prose(source, **more):
    return {"cell_type": "markdown", "source": source, **more}


def code(source):
    return {"cell_type": "code", "source": source}


def read(cells, **others):
    return choose_submission("ex", {"ex.ipynb": json.dumps({"cells": cells}).encode(), **others})


@pytest.mark.parametrize(
    ("blank", "cell", "own"),
    [
        (HERE, HERE, ""),
        (HERE, " ", ""),
        (HERE, "No.", "No."),
        (HERE, f"{HERE}\n\nNo.", "No."),
        (HERE, '<div dir="rtl">\nכי $a<b>c$<br>וזהו\n</div>', "כי $a<b>c$\nוזהו"),
        (HERE, "\\begin{align}a&=b\\end{align}", "$$\\begin{align}a&=b\\end{align}$$"),
        (INLINE, INLINE.replace("\n", "  \n\n"), ""),
        (INLINE, INLINE.replace(" *fill this in.*", ""), ""),
        (INLINE, INLINE.replace("*fill this in.*", "1"), "$\\color{blue}{Your Answer:}$ 1"),
        (INLINE, f"{INLINE}\n1. It is.", "1. It is."),
        (INLINE, INLINE.replace("2. It is not.", "2. **It is not.**"), "2. **It is not.**"),
        ("Keep one.\n- Yes\n- No", "Keep one.\n- No", "Keep one.\n- No"),
        ("Fill it.\n$$\nx =\n$$", "Fill it.\n$$\nx = 2\n$$", "$$\nx = 2\n$$"),
        ("Fill it.\n\n|a|\n|-|\n| |", "Fill it.\n\n|a|\n|-|\n|5|", "|a|\n|-|\n|5|"),
    ],
)
def test_the_students_part_of_a_cell(blank, cell, own):
    assert own_part(Cell(1, cell), blank) == own


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text("אבxy1$`|*\\ \n", max_size=30))
def test_words_typed_under_a_question_are_never_lost(text):
    assert "because" in own_part(Cell(1, f"{INLINE}\n{text} because {text}"), INLINE)


def test_a_picture_is_named_by_its_content_however_it_is_stored():
    def named(source, content):
        [cell] = read([prose(source, attachments={"a (1).png": {"image/png": content}})]).prose
        return readable(cell.source, cell)

    first, other = (base64.b64encode(each * 30).decode() for each in (b"one", b"two"))
    same = {
        named("![mine](attachment:a%20(1).png)", first),
        named('<img width=9 src="attachment:a (1).png">', [f"{first[:8]}\n", first[8:]]),
        named(f"![](data:image/png;base64,{first})", other),
    }
    assert len(same) == 1 and same.pop().startswith("[image ")
    assert named("![](attachment:a (1).png)", first) != named("![](attachment:a (1).png)", other)


@pytest.mark.parametrize(
    ("blank", "solved", "found"),
    [
        (["Why?", HERE], ["Why?", "So."], [(2, "", "So.")]),
        (["למה?", "כתבו כאן את תשובתכם"], ["למה?", "כתבו כאן את תשובתכם"], [(2, "", "")]),
        ([INLINE], [INLINE], [(1, INLINE.rpartition("\n\n")[0], "")]),
        (
            ["Explain the plot.", "The end"],
            ["Explain the plot.", "So.", "The end"],
            [(1, "Explain the plot.", "So.")],
        ),
        (["Load the data.", "The end"], ["Load the data.", "A remark.", "The end"], []),
        (["# Homework 1"], ["# Homework 1: solution"], []),
        (["Names: ..."], ["Names: the staff"], []),
        (["Store your answer here, in `x`."], ["Store your answer here, in `x`."], []),
    ],
)
def test_which_cells_ask_for_a_written_answer(blank, solved, found):
    sides = [
        tuple(Cell(n, text, is_prose=True) for n, text in enumerate(side, 1)) for side in (blank, solved)
    ]
    assert list(written_tasks(Homework(sides[0], solved_cells=sides[1]))) == found


@pytest.fixture(scope="module")
def hw(tmp_path_factory, sandbox):
    return Imported(tmp_path_factory.mktemp("written"), HOMEWORK, sandbox)


@pytest.mark.parametrize(
    ("old", "new", "name", "answer", "cells"),
    [
        (HERE, "It adds.", "written_2", "It adds.", (2,)),
        (HERE, f"{HERE}\n---\nmd: It adds.\n---\nmd: $1+1$", "written_2", "It adds.\n\n$1+1$", (3, 4)),
        (f"md: {HERE}", "# It adds.", "written_2", "```python\n# It adds.\n```", (2,)),
        ("Your answer:", "Your answer:\nThree and four.", "written_4", "Three and four.", (4,)),
        ("Your answer:", "Your answer:\n---\nmd: Three and four.", "written_4", "Three and four.", (5,)),
    ],
)
def test_an_answer_is_found_and_the_other_stays_open(hw, old, new, name, answer, cells):
    results = hw.grade(old, new)
    found, total, other = results.pop(name), results.pop("total", None), *results.values()
    assert (found.status, found.answer, found.cells) == ("manual", answer, cells)
    assert (other.status, other.feedback) == ("manual", (NOT_FOUND,))
    assert total.status == "passed"


def test_an_answer_in_another_place_stays_open_and_a_released_blank_has_none(hw, sandbox):
    for old, new in (("your work.", "your work. It adds."), ("3 + 4", "7  # it grows because we add to it")):
        assert hw.grade(old, new)["written_2"].feedback == (NOT_FOUND,)
    scan = hw.grade(HERE, f"{HERE}\n---\nprint(open)")["written_2"]
    assert (scan.feedback, scan.cells) == ((NOT_FOUND,), (3,))
    released = json.loads(
        released_notebook(hw.course.plan("hw", sandbox=sandbox, public=True), "both", prelude="import grader")
    )["cells"]
    assert {each.status for each in grade(hw.plan, read(released), sandbox).questions} == {"missing"}


@pytest.fixture(scope="module")
def plan():
    return find_course(Path(__file__).parents[2]).plan("ex2_2", public=True)


@pytest.fixture(scope="module", params=["en", "he", "both"])
def handout(request, plan):
    """Its cells, and the place of the code cell of `discussion`."""
    cells = json.loads(Handouts(request.param).notebook(plan))["cells"]
    return cells, next(n for n, cell in enumerate(cells) if "".join(cell["source"]).startswith("discussion"))


@pytest.mark.parametrize("has_ids", [True, False])
@pytest.mark.parametrize("text", ["No.", "3", "$x^2$", "המודל השלישי, כי הוא חלק."])
def test_an_ordinary_exercise_is_answered_in_markdown(plan, handout, has_ids, text):
    cells, at = [cell | ({} if has_ids else {"id": ""}) for cell in handout[0]], handout[1]
    assert not writing_beside(plan, read(cells)).everything
    typed_in = cells[at - 1] | {"source": [*cells[at - 1]["source"], f"\n\n{text}"]}
    for answered in (
        [*cells[:at], prose(text), *cells[at:]],
        [*cells[:at], prose(text), *cells[at + 1 :]],
        [*cells[: at + 1], prose(text), *cells[at + 1 :]],
        [*cells[: at - 1], typed_in, *cells[at:]],
        [prose(f"## Discussion\n{text}")],
    ):
        [passage] = writing_beside(plan, read(answered)).answers["discussion"]
        assert passage.text.removeprefix("## Discussion\n") == text


def test_a_heading_names_its_whole_question(plan, handout):
    cells, at = handout
    writing = writing_beside(plan, read([*cells[: at - 2], prose("It does not.")]))
    assert [name for name, found in writing.answers.items() if found] == ["lower_risk_generalizes"]


def test_what_an_ordinary_exercise_makes_of_it(plan, handout, sandbox):
    def result(submission):
        [found] = grade(plan, submission, sandbox, only=["discussion"]).questions
        return found.status, found.answer, NOT_FOUND in found.feedback

    cells = handout[0]
    assert result(read(cells)) == ("missing", "", False)
    assert result(from_source("# This script says nothing of the five models.")) == ("missing", "", False)
    assert result(read([*cells, prose("The third.")])) == ("manual", "The third.", True)
    scan = [*cells[: handout[1] + 1], code("Image('scan.png')")]
    assert result(read(scan)) == ("manual", "```python\nImage('scan.png')\n```", True)
    assert result(read([code("discussion = 'See:'"), prose("Mine.")])) == ("manual", "See:\n\nMine.", False)
    assert result(read([prose("discussion: mine")], **{"ex.py": b"x = 1"})) == (
        "manual",
        "discussion: mine",
        False,
    )


def test_a_notebook_without_code_is_refused_where_no_person_marks(sandbox):
    plan = find_course(Path(__file__).parents[2]).plan("ex2_1", public=True)
    graded = grade_file(lambda _: plan, lambda: read([prose("Mine.")]), sandbox)
    assert [note.key for note in graded.problems] == ["unreadable.no_code"]


def test_code_that_a_person_marks_is_kept_as_written_with_the_text_under_it(hw):
    questions = [replace(each, kind="text") for each in hw.plan.questions]
    plan = replace(hw.plan, questions=tuple(questions))
    found = hw.grade("3 + 4", "a*b*c +\n---\nmd: I gave up.", plan=plan)["total"]
    assert (found.answer, found.cells) == ("```python\ntotal = a*b*c +\n```\n\nI gave up.", (3, 4))
    assert hw.grade(cells=hw.blank, plan=plan)["total"].status == "missing"
