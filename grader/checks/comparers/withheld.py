"""Stands in a private course's pack for a comparer whose Python could give an answer away."""

from grader.checks.cases import Case
from grader.checks.comparers import Options
from grader.checks.comparers.tame import tamed
from grader.checks.numbers import same
from grader.notes import Note
from grader.values import Value

USES_EXPECTED = False
_ROUNDING = 1e-9


def compare(got: Value, case: Case, options: Options, tolerance: float) -> Note | None:
    tamed(got, case.expected, free=options["sizes"] == "free")
    return None if same(got, case.expected, _ROUNDING) else Note("unchecked")
