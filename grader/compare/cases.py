"""The cases that a function or a class is run on."""

import ast
import math

import numpy as np
from msgspec import Struct, structs

from grader.compare.literals import literal
from grader.compare.snippets import snippet
from grader.compare.values import settled
from grader.records.notes import Text
from grader.records.values import Table, Value
from grader.reference.scripts import mentions, with_numpy
from grader.sandbox.protocol import Probe


class Case(Struct, frozen=True, omit_defaults=True):
    inputs: dict[str, Value]  # all that was drawn; student code gets only those that the call mentions
    expected: Value = None
    seed: int = 0
    hidden: bool = False
    edge: bool = False
    hint: Text = Text()
    returned: Value = None  # what the reference gave, where `expected` would be shown otherwise
    floor: float | None = None  # where `expected` is tiny and yet not 0, an error that always passes

    def expecting(self, returned: Value) -> "Case":
        expected = settled(returned)
        is_needless = self.hidden or literal(expected) == literal(returned)
        return structs.replace(self, expected=expected, returned=None if is_needless else returned)

    @property
    def as_returned(self) -> Value:
        return self.expected if self.returned is None else self.returned

    @property
    def sizes(self) -> dict[str, int]:
        return {name: value for name, value in self.inputs.items() if type(value) is int}

    @property
    def weight(self) -> int:
        return sum(
            math.prod(value.shape) for value in self.inputs.values() if isinstance(value, np.ndarray | Table)
        )

    def sent(self, call: str) -> dict[str, Value]:
        used = mentions(call)
        return {name: value for name, value in self.inputs.items() if name in used}

    def probe(self, call: str) -> Probe:
        return Probe(with_numpy(call), self.sent(call), self.seed)

    def pasteable(self, call: str) -> str:
        return snippet(call, self.sent(call))


def parse_signature(signature: str) -> ast.FunctionDef:
    definition = ast.parse(f"def {signature}: pass").body[0]
    assert isinstance(definition, ast.FunctionDef)
    return definition


def parameters_of(signature: str) -> list[str]:
    arguments = parse_signature(signature).args
    return [argument.arg for argument in (*arguments.posonlyargs, *arguments.args)]
