"""What a comparer provides when its exercise is compiled."""

import ast
from collections.abc import Callable
from typing import Annotated, ClassVar, NamedTuple

import numpy as np
from msgspec import structs
from pydantic import Field

from grader.compare.cases import Case
from grader.compare.values import settled
from grader.records.values import Table, Value
from grader.reference.workshop import Workshop
from grader.spec.faults import BuildError
from grader.spec.fields import Count, OneOrMore, Record


class CompareSetup(NamedTuple):
    """A question's `compare`, on its way from the spec to the plan."""

    by: str
    options: dict[str, Value]
    call: str
    cases: list[Case]

    def with_tables(self, change: Callable[[Table], Value]) -> "CompareSetup":
        """With each table among the expected results changed."""

        def changed(value: Value) -> Value:
            if isinstance(value, dict):
                return {key: changed(part) for key, part in value.items()}
            if isinstance(value, list):
                return type(value)(map(changed, value))
            return change(value) if isinstance(value, Table) else value

        return self._replace(
            cases=[structs.replace(case, expected=changed(case.expected)) for case in self.cases]
        )


class ComparerSpec(Record):
    """The `SPEC` of a comparer's `spec.py`. Its fields are the comparer's options."""

    def build(self, setup: CompareSetup, workshop: Workshop) -> CompareSetup:
        """Checks the options, and may change what the plan will hold. Raises `BuildError`."""
        return setup

    def require_one(self, first: str, second: str) -> None:
        if bool(getattr(self, first)) == bool(getattr(self, second)):
            raise BuildError(f"give either `{first}` or `{second}`.", "compare")


class PartsSpec(ComparerSpec):
    compares: ClassVar[tuple[type, ...]]

    parts: Annotated[list[Annotated[Count, Field(ge=1)]], OneOrMore] = []
    """The items of a tuple that this applies to, counted from 1. The others must be close."""

    def build(self, setup: CompareSetup, workshop: Workshop) -> CompareSetup:
        setup = setup.with_tables(self.of_table)
        for expected in (case.expected for case in setup.cases):
            if self.parts and not (isinstance(expected, list) and max(self.parts) <= len(expected)):
                raise BuildError(f"the reference's result has no item {max(self.parts)}.", "compare", "parts")
            items = [expected[n - 1] for n in self.parts] or [expected]
            if not all(isinstance(item, self.compares) for item in items):
                raise BuildError("this compares an array. For a tuple, name its items in `parts`.", "compare")
        return setup

    def of_table(self, table: Table) -> Value:
        """What is expected where the reference gives a table."""
        return unlabelled(table)


def unlabelled(table: Table) -> Value:
    return settled(np.asarray(table))


def own_functions(workshop: Workshop) -> dict[str, ast.FunctionDef]:
    statements = ast.parse(workshop.own_comparers).body
    return {node.name: node for node in statements if isinstance(node, ast.FunctionDef)}
