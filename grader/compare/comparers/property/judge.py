from grader.compare.cases import Case
from grader.compare.comparers.judging import Comparer, Options
from grader.compare.comparers.scripted import judged
from grader.records.notes import Note
from grader.records.values import Value


def compare(got: Value, case: Case, options: Options, tolerance: float) -> Note | None:
    return judged(got, case, options)


COMPARER = Comparer(compare, runs_python=True)
