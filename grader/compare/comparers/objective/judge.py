from grader.compare.cases import Case
from grader.compare.comparers.judging import Comparer, Options
from grader.compare.comparers.scripted import Scope, evaluate, judged, scope_of
from grader.records.notes import Note
from grader.records.values import Value

_NEAR = 10  # gaps


def compare(got: Value, case: Case, options: Options, tolerance: float) -> Note | None:
    sense = "minimise" if options["minimise"] else "maximise"

    def fault_in(scope: Scope) -> Note | None:
        best = float(evaluate(options[sense], scope_of(case.expected, case, options)))
        reached = float(evaluate(options[sense], scope))
        shortfall = reached - best if sense == "minimise" else best - reached
        gap = options["gap"] * abs(best) + options["absolute_gap"]
        if shortfall <= gap:
            return None
        variant = "near" if shortfall <= _NEAR * gap else sense
        return Note("not_optimal", {"got": f"{reached:.6g}", "best": f"{best:.6g}"}, variant)

    return judged(got, case, options, fault_in)


COMPARER = Comparer(compare, runs_python=True)
