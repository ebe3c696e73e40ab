"""The cases that a function or a class is run on."""

import ast
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING

import numpy as np
from msgspec import Struct

from grader.compare.literals import assignment
from grader.records.notes import Text
from grader.records.values import Value
from grader.reference.scripts import mentions, with_numpy
from grader.sandbox.protocol import Probe

if TYPE_CHECKING:
    from grader.reference.workshop import Workshop
    from grader.spec.called import CalledSpec


class Case(Struct, frozen=True, omit_defaults=True):
    inputs: dict[str, Value]  # all that was drawn; student code gets only those that the call mentions
    expected: Value = None
    seed: int = 0
    hidden: bool = False
    edge: bool = False
    hint: Text = Text()

    @property
    def sizes(self) -> dict[str, int]:
        return {name: value for name, value in self.inputs.items() if type(value) is int}

    @property
    def weight(self) -> int:
        return sum(value.size for value in self.inputs.values() if isinstance(value, np.ndarray))

    def sent(self, call: str) -> dict[str, Value]:
        used = mentions(call)
        return {name: value for name, value in self.inputs.items() if name in used}

    def probe(self, call: str) -> Probe:
        return Probe(with_numpy(call), self.sent(call), self.seed)

    def pasteable(self, call: str) -> str:
        return "\n".join([*(assignment(*pair) for pair in self.sent(call).items()), call.strip()])


def parse_signature(signature: str) -> ast.FunctionDef:
    definition = ast.parse(f"def {signature}: pass").body[0]
    assert isinstance(definition, ast.FunctionDef)
    return definition


def parameters_of(signature: str) -> list[str]:
    arguments = parse_signature(signature).args
    return [argument.arg for argument in (*arguments.posonlyargs, *arguments.args)]


def draw_cases(
    name: str,
    spec: "CalledSpec",
    inputs: Mapping[str, Value],
    workshop: "Workshop",
    expected_of: Callable[[Case], Value],
) -> list[Case]:
    """Public before hidden and edge cases last, so that a hang on an edge case hides nothing else."""
    cases = [
        Case(case.inputs, expected_of(case), case.seed, case.hidden, case.edge, case.hint)
        for case in _drawn(name, spec, inputs, workshop)
    ]
    return sorted(cases, key=lambda case: (case.hidden, case.edge))


def _drawn(
    name: str, spec: "CalledSpec", inputs: Mapping[str, Value], workshop: "Workshop"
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
            drawn = workshop.draw(inputs, {}, spec.where, seed, "inputs", reach=reach)
            yield Case(drawn, None, _call_seed(seed), hidden)


def _call_seed(seed: int) -> int:
    """Student code sees this one, and must not be able to draw from it what was held back."""
    return seed % 65_521
