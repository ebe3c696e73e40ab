import numpy as np
from msgspec import structs

from grader.compare.cases import Case
from grader.compare.comparers.any_of.judge import ACCEPTABLE
from grader.compare.comparers.building import ComparerSpec, CompareSetup, unlabelled
from grader.compare.values import settled
from grader.records.values import Value
from grader.reference.workshop import Workshop
from grader.spec.faults import BuildError
from grader.spec.fields import Python


class AnyOf(ComparerSpec):
    """Any fair tie-break. The Python runs when the exercise is compiled, beside the reference."""

    results: Python = ""
    """Lists the acceptable results."""
    each: Python = ""
    """Lists, for each entry or row of the result, its acceptable values."""

    def build(self, setup: CompareSetup, workshop: Workshop) -> CompareSetup:
        self.require_one("results", "each")
        setup = setup.with_tables(unlabelled) if self.each else setup
        cases = [_with_acceptable(case, self, workshop) for case in setup.cases]
        return setup._replace(options={"each": bool(self.each)}, cases=cases)


def _with_acceptable(case: Case, spec: AnyOf, workshop: Workshop) -> Case:
    place = ("compare", "each" if spec.each else "results")
    listed = workshop.evaluate(spec.each or spec.results, *place, inputs=case.inputs, seed=case.seed)
    try:
        acceptable = _layers(listed, case.expected) if spec.each else [settled(result) for result in listed]
    except (TypeError, ValueError, AttributeError):
        what = (
            "one list of acceptable values for each entry of the result" if spec.each else "a list of results"
        )
        raise BuildError(f"this must give {what}.", *place) from None
    return structs.replace(case, inputs=case.inputs | {ACCEPTABLE: acceptable})


def _layers(listed: Value, expected: Value) -> list[Value]:
    """Arrays shaped like the result, which together hold each entry's acceptable values."""
    depth = range(max(map(len, listed), default=1))
    if not all(map(len, listed)):
        raise ValueError
    return [np.array([values[n % len(values)] for values in listed]).reshape(expected.shape) for n in depth]


SPEC = AnyOf
