"""Ways to judge a function's result. Each is a module here that fits `Comparer`, named by a spec's `by`."""

import importlib
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Protocol, cast

from grader.checks.cases import Case
from grader.notes import Note
from grader.values import Value

if TYPE_CHECKING:
    from grader.checks.workshop import Workshop

Options = Mapping[str, Any]
BUILT_IN = ("close", "span")


class Comparer(Protocol):
    # The verdict rests on `case.expected`, so the comparer can also hold a result against a known mistake's.
    USES_EXPECTED: bool

    def prepare(self, options: Options, workshop: "Workshop") -> dict[str, Value]:
        """From the spec's options, which are text, to plain values. Raises `BuildError`."""

    def compare(self, got: Value, case: Case, options: Options, tolerance: float) -> Note | None:
        """None for a right result. `got` is as the child sent it; `numbers.Misfit` may be raised."""


def comparer_named(name: str) -> Comparer:
    return cast(Comparer, importlib.import_module(f"grader.checks.comparers.{name}"))


def prepare(name: str, options: Options, workshop: "Workshop") -> tuple[str, dict[str, Value]]:
    """The module that will judge, and its options."""
    from grader.spec.faults import BuildError, suggest

    if name not in BUILT_IN:
        raise BuildError(f"there is no comparer `{name}`. {suggest(name, BUILT_IN)}", "compare")
    return name, comparer_named(name).prepare(options, workshop)


def refuse_options(options: Options, *known: str) -> None:
    from grader.spec.faults import BuildError, suggest

    for key in options:
        if key not in known:
            raise BuildError(f"unknown key. {suggest(key, ['by', *known])}", "compare", key)
