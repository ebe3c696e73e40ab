"""Ways to judge a function's result. Each is a module here that fits `Comparer`, named by a spec's `by`."""

import importlib
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Protocol, cast

from grader.compare.cases import Case
from grader.records.notes import Note
from grader.records.values import Value

if TYPE_CHECKING:
    from grader.reference.workshop import Workshop

Options = Mapping[str, Any]


class Comparer(Protocol):
    # The verdict rests on `case.expected`, so the comparer can also hold a result against a known mistake's.
    USES_EXPECTED: bool

    def compare(self, got: Value, case: Case, options: Options, tolerance: float) -> Note | None:
        """None for a right result. `got` is as the child sent it; `numbers.Misfit` may be raised."""


def comparer_named(name: str) -> Comparer:
    return cast(Comparer, importlib.import_module(f"grader.compare.comparers.{name}.judge"))


def for_cases(
    name: str, options: Options, workshop: "Workshop", call: str, cases: list[Case]
) -> tuple[str, dict[str, Value], list[Case]]:
    """The module that will judge, its options as plain values, and the cases with whatever it stores in them."""
    from grader.compare.comparers.preparing import prepared

    return prepared(name, options, workshop, call, cases)
