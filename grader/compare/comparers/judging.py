"""What a comparer provides when it judges a result."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from grader.compare.cases import Case
from grader.records.notes import Note
from grader.records.values import Value

Options = Mapping[str, Any]


class Undecided(Exception):
    """The plan lacks what it takes to tell, and the result's form is right."""


class Comparer(NamedTuple):
    """The `COMPARER` of a comparer's `judge.py`."""

    # None for a right result, given the tolerance. The result is as the child sent it; `Misfit` may be raised.
    compare: Callable[[Value, Case, Options, float], Note | None]
    # It rests on `case.expected`, so it can also recognise a known mistake's result.
    is_relative: bool = False
    has_one_answer: bool = False  # only the reference's own result passes
    runs_python: bool = False  # it runs the course's Python, so `compare` is called only in a confined child
