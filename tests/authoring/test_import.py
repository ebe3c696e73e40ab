import json

import pytest

from grader.authoring.importing.spec_text import title_of
from grader.records.homework import Cell
from tests.homework.notebooks import cells_of, new_course, write_notebook
from tests.in_process import run_here

MARKED = """
md: # Squares
---
md: Write `square` (2 points).
---
def square(x):
    # BEGIN SOLUTION
    secret_step = x * x  # the trick
    return secret_step
    # END SOLUTION
print(square(3))
---
md: Put the square of 7 in `big`.
---
big = square(7)  # SOLUTION
---
### BEGIN SOLUTION
broken = 1 / 0
### END SOLUTION
print(broken)
"""


@pytest.fixture
def importing(tmp_path):
    course = new_course(tmp_path / "course")

    def run(text, *options):
        path = write_notebook(tmp_path / "solved.ipynb", cells_of(text))
        return run_here("import", "hw", path, *options, cwd=course.path)

    run.course = course
    return run


def test_markers_make_the_blank_and_the_table_says_how_each_task_is_judged(importing, tmp_path):
    done = importing(MARKED)
    rows = {line.split()[0]: " ".join(line.split()[1:]) for line in done.stdout.splitlines() if line}
    assert rows["square"].startswith("3 2 ") and rows["square"].endswith("calls of `square`")
    assert rows["big"] == "5 1 `big`"
    assert "BY A PERSON, because your solution fails here: ZeroDivisionError" in rows["cell_6"]
    blank = (importing.course.path / "exercises/hw/hw.ipynb").read_text()
    assert "big = ..." in blank and not any(word in blank for word in ("secret_step", "trick", "square(7)"))
    checked = run_here("hw", tmp_path / "solved.ipynb", "--format", "json", cwd=importing.course.path)
    assert json.loads(checked.stdout)["score"] == 3


def test_an_edited_spec_is_never_overwritten(importing):
    assert importing(MARKED).exit_code == importing(MARKED.replace("Squares", "Again")).exit_code == 0
    spec = importing.course.spec_path("hw")
    spec.write_text(edited := spec.read_text().replace("title: Again", "title: Mine"))
    done = importing(MARKED)
    assert (done.exit_code, spec.read_text()) == (2, edited) and "Nothing was written" in done.stderr


def test_a_notebook_with_no_blank_and_no_markers_is_refused(importing):
    done = importing("x = 1")
    assert done.exit_code == 2 and "--blank" in done.stderr
    assert not importing.course.names()


@pytest.mark.parametrize(
    ("markdown", "title"),
    [
        ('# <font color="red">Q&amp;A: <b>trees</b></font>', "Q&A: trees"),
        ('<div dir="rtl"><h1 align="center">עצים</h1></div>\n\n## חלק א', "עצים"),
        ("# When a < b and b > c", "When a < b and b > c"),
        ("## Part A (2 points)", ""),
        ("No heading", ""),
    ],
)
def test_the_title_is_the_first_heading_as_plain_text(markdown, title):
    assert title_of([Cell(1, "# a comment"), Cell(2, markdown, is_prose=True)]) == title
