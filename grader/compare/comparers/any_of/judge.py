import numpy as np

from grader.compare.cases import Case
from grader.compare.comparers.judging import Comparer, Options
from grader.compare.values import agreeing, conform, same
from grader.records.notes import Note
from grader.records.values import Value

ACCEPTABLE = "<acceptable>"  # among a case's inputs. No call can mention it, so no child is sent it


def compare(got: Value, case: Case, options: Options, tolerance: float) -> Note | None:
    acceptable = case.inputs[ACCEPTABLE]
    if not options["each"]:
        if any(same(got, result, tolerance) for result in acceptable):
            return None
        conform(got, case.expected)
        return Note("no_tie_break" if len(acceptable) > 1 else "wrong")
    got = conform(got, case.expected)
    within = tuple(range(1, got.ndim))
    fits = [agreeing(got, layer, tolerance).all(axis=within) for layer in acceptable]
    wrong = np.flatnonzero(~np.any(fits, axis=0))
    return Note("no_tie_break", {"place": int(wrong[0]) + 1}, "entry") if wrong.size else None


COMPARER = Comparer(compare)
