import numpy as np

from grader.compare.cases import Case
from grader.compare.comparers.judging import Comparer, Options
from grader.compare.comparers.scripted import Scope, judged, library
from grader.records.notes import Note, Text
from grader.records.values import Value


def compare(got: Value, case: Case, options: Options, tolerance: float) -> Note | None:
    def fault_in(scope: Scope) -> Note | None:
        known = {"tolerance": tolerance, **scope, **options["arguments"]}
        function = library(options["library"])[options["function"]]
        verdict = function(**{name: known[name] for name in options["parameters"]})
        if isinstance(verdict, bool | np.bool_):
            return None if verdict else Note("wrong")
        if isinstance(verdict, str | dict):
            return Note("wrong", hint=Text(verdict) if isinstance(verdict, str) else Text(**verdict))
        raise TypeError(f"`{options['function']}` must return True, False or a hint, not {verdict!r}")

    return judged(got, case, options, fault_in)


COMPARER = Comparer(compare, runs_python=True)
