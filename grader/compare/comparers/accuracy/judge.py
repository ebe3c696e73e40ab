import numpy as np

from grader.compare.cases import Case
from grader.compare.comparers.judging import Comparer, Options
from grader.compare.values import conform, same, settled
from grader.records.notes import Note
from grader.records.values import Array, Value


def compare(got: Value, case: Case, options: Options, tolerance: float) -> Note | None:
    labels = np.asarray(case.inputs[options["labels"]])
    bars = [options["at_least"] or 0]
    if options["within"] is not None:
        bars.append(_accuracy(case.expected, labels) - options["within"])
    reached = _accuracy(got, labels)
    if reached >= max(bars) - 1e-12:
        return None
    return Note("accuracy", {"got": f"{reached:.1%}", "needed": f"{max(bars):.1%}"})


def _accuracy(predictions: Value, labels: Array) -> float:
    right = settled(labels)
    given = conform(predictions, right)
    if isinstance(right, list):  # the classes have names
        return float(np.mean([same(*pair, 0) for pair in zip(given, right, strict=True)]))
    return float(np.mean(given == right))


COMPARER = Comparer(compare)
