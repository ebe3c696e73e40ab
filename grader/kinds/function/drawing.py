"""The cases of a question: those that the spec gives, and those that are drawn."""

from collections.abc import Callable, Iterator, Mapping

from grader.compare.cases import Case
from grader.records.values import Value
from grader.reference.workshop import Drawer, Workshop
from grader.spec.called import CalledSpec


def draw_cases(
    name: str,
    spec: CalledSpec,
    inputs: Mapping[str, Value],
    workshop: Workshop,
    expected_of: Callable[[Case], Value],
    drawer: Drawer,
) -> list[Case]:
    """Public before hidden and edge cases last, so that a hang on an edge case hides nothing else."""
    cases = [case.expecting(expected_of(case)) for case in _drawn(name, spec, inputs, workshop, drawer)]
    return sorted(cases, key=lambda case: (case.hidden, case.edge))


def _drawn(
    name: str, spec: CalledSpec, inputs: Mapping[str, Value], workshop: Workshop, drawer: Drawer
) -> Iterator[Case]:
    for index, given in enumerate(spec.cases):
        if not (given.hidden and workshop.public):
            # Counted among its own sort, so that a public draw does not tell where hidden cases stand.
            rank = sum(other.hidden == given.hidden for other in spec.cases[:index])
            seed = workshop.seed(name, "given", rank, hidden=given.hidden)
            drawn = workshop.draw(inputs, given.model_extra or {}, "", seed, "cases", index)
            yield Case(drawn, None, _call_seed(seed), given.hidden, given.edge, given.hint)
    if not any(isinstance(definition, str) for definition in inputs.values()) and spec.cases:
        return
    for hidden, count in ((False, spec.draws.public), (True, 0 if workshop.public else spec.draws.hidden)):
        for index in range(count):
            seed = workshop.seed(name, index, hidden=hidden)
            # The first public case is the smallest, to be read; the last of each sort is the largest.
            reach = 0.0 if index == 0 and not hidden else 1.0 if index == count - 1 else None
            drawn = workshop.draw(inputs, {}, spec.where, seed, "inputs", reach=reach, drawer=drawer)
            yield Case(drawn, None, _call_seed(seed), hidden)


def _call_seed(seed: int) -> int:
    """Student code sees this one, and must not be able to draw from it what was held back."""
    return seed % 65_521
