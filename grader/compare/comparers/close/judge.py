import numpy as np

from grader.compare.cases import Case
from grader.compare.comparers.judging import Comparer, Options
from grader.compare.values import agreeing, conform, difference, within
from grader.records.notes import Note
from grader.records.values import Value


def compare(got: Value, case: Case, options: Options, tolerance: float) -> Note | None:
    expected = case.expected
    got = conform(got, expected)
    place = difference(got, expected, within(tolerance, case.floor))
    if place is None or not isinstance(expected, np.ndarray):
        return place
    if expected.ndim == 2 and len(expected) > 1:
        columns = np.flatnonzero(~agreeing(got, expected, tolerance, case.floor).all(axis=0)) + 1
        if len(columns) < min(expected.shape[1], 6):
            return Note("wrong", {"count": len(columns), "columns": ", ".join(map(str, columns))}, "columns")
    is_near = agreeing(got, expected, 100 * tolerance, case.floor).all()
    return Note("imprecise", variant="function") if is_near else Note("wrong")


COMPARER = Comparer(compare, is_relative=True, has_one_answer=True)
