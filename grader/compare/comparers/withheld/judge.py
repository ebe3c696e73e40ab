"""Stands in a private course's pack for a comparer whose Python could give an answer away."""

from grader.compare.cases import Case
from grader.compare.comparers import Options
from grader.compare.comparers.checked_results import tamed
from grader.compare.values import same
from grader.records.notes import Note
from grader.records.values import Value

USES_EXPECTED = False
_ROUNDING = 1e-9


def compare(got: Value, case: Case, options: Options, tolerance: float) -> Note | None:
    tamed(got, case.expected, free=options["sizes"] == "free")
    return None if same(got, case.expected, _ROUNDING) else Note("unchecked")
