"""How a spec gives an instructor's tests. `grade import` writes these from Otter's and nbgrader's notebooks."""

from typing import Annotated

from pydantic import Field

from grader.records.notes import Text
from grader.spec.fields import Number, Python, Record, Typed, Words
from grader.spec.question import QuestionSpec


class OneTestSpec(Record):
    code: Typed
    """It passes if it raises no error. Lines between `### BEGIN HIDDEN TESTS` and `### END HIDDEN TESTS` are hidden."""
    shows: Typed = ""
    """What it must print, or the value of its last line. By default, the value that the solution gives there."""
    hidden: bool = False
    weight: Annotated[Number, Field(ge=0)] = 1
    """The question's points are shared out by the tests' weights."""
    hint: Words = Text()
    """Shown if this test is public and fails."""


class AssertsSpec(QuestionSpec):
    kind = "asserts"
    selected_by = ("tests",)

    cell: Annotated[int, Field(ge=1)]
    """The tests run after this cell of the blank notebook."""
    tests: list[OneTestSpec] = Field(min_length=1)
    all_or_nothing: bool = False
    replaces_cell: bool = False
    """As in nbgrader: the tests run in place of the cell, and a number on their last line is the points earned."""
    seeding: Python = ""
    """Runs before each cell of a notebook that was handed in. Students never see it."""


SPECS = (AssertsSpec,)
