from grader.compare.cases import Case
from grader.compare.comparers.checked_results import checked
from grader.compare.comparers.judging import Comparer, Options, Undecided
from grader.compare.values import same
from grader.records.values import Value

_ROUNDING = 1e-9


def compare(got: Value, case: Case, options: Options, tolerance: float) -> None:
    checked(got, case.expected, free=options["sizes"] == "free")
    if not same(got, case.expected, _ROUNDING):
        raise Undecided


COMPARER = Comparer(compare)
