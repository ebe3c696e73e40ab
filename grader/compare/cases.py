"""The cases that a function or a class is run on."""

import ast

import numpy as np
from msgspec import Struct

from grader.compare.snippets import snippet
from grader.records.notes import Text
from grader.records.values import Value
from grader.reference.scripts import mentions, with_numpy
from grader.sandbox.protocol import Probe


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
        return snippet(call, self.sent(call))


def parse_signature(signature: str) -> ast.FunctionDef:
    definition = ast.parse(f"def {signature}: pass").body[0]
    assert isinstance(definition, ast.FunctionDef)
    return definition


def parameters_of(signature: str) -> list[str]:
    arguments = parse_signature(signature).args
    return [argument.arg for argument in (*arguments.posonlyargs, *arguments.args)]
