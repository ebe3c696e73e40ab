import numpy as np

from grader.compare.cases import Case
from grader.compare.comparers.judging import Comparer, Options
from grader.compare.comparers.scripted import Scope, evaluate, hinted, judged, scope_of
from grader.records.notes import Note
from grader.records.values import Array, Value

_EDGE = 1e-12


def compare(got: Value, case: Case, options: Options, tolerance: float) -> Note | None:
    def fault_in(scope: Scope) -> Note | None:
        right_scope = scope_of(case.expected, case, options)
        for statistic in options["statistics"]:
            values = np.asarray(evaluate(statistic["of"], scope), dtype=float)
            # Too few repeats would pass any test, and their number is in the child's hands.
            if options["sizes"] == "free" and values.shape != np.shape(
                evaluate(statistic["of"], right_scope)
            ):
                return Note("form", variant="unreadable")
            low, high, mean = (
                evaluate(source, right_scope) for source in (*statistic["between"], statistic["mean"])
            )
            chance = options["false_failure"] / len(options["statistics"])
            if not is_plausible(
                (values - low) / (high - low), (np.asarray(mean) - low) / (high - low), chance
            ):
                return hinted("not_random", statistic["hint"])
        return None

    return judged(got, case, options, fault_in)


def is_plausible(values: Array, mean: Array, chance: float) -> bool:
    """`values` has a row for each repeat. Values that do have this `mean` are refused with at most this `chance`."""
    if not np.all((values >= -_EDGE) & (values <= 1 + _EDGE)):
        return False
    q, p = (np.clip(share, _EDGE, 1 - _EDGE) for share in (values.mean(axis=0), mean))
    divergence = q * np.log(q / p) + (1 - q) * np.log((1 - q) / (1 - p))
    return bool(np.all(len(values) * divergence <= np.log(2 * divergence.size / chance)))


COMPARER = Comparer(compare, runs_python=True)
