"""Any result for which the stated conditions hold."""

from grader.compare.cases import Case
from grader.compare.comparers import Options
from grader.compare.comparers.scripted import judged
from grader.records.notes import Note
from grader.records.values import Value

USES_EXPECTED = False


def compare(got: Value, case: Case, options: Options, tolerance: float) -> Note | None:
    return judged(got, case, options)
