"""Any result for which the stated conditions hold."""

from grader.checks.cases import Case
from grader.checks.comparers import Options
from grader.checks.comparers.scripted import judged
from grader.notes import Note
from grader.values import Value

USES_EXPECTED = False


def compare(got: Value, case: Case, options: Options, tolerance: float) -> Note | None:
    return judged(got, case, options)
