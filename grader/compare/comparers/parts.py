"""Applying a comparison to some items of a tuple, while the others must be close."""

from collections.abc import Callable, Sequence

from grader.compare.misfits import Misfit, Unusable
from grader.compare.values import same, sequence
from grader.records.notes import Note
from grader.records.values import Value


def items_of(got: Value, count: int | None) -> list[Value]:
    """The items of a tuple, a list or an array, of which there must be `count` if that is given."""
    if got is None:
        raise Unusable(Note("no_return"))
    if (items := sequence(got)) is None:
        raise Misfit(
            Note("shape", variant="list") if count is None else Note("shape", {"count": count}, "parts")
        )
    if count is not None and len(items) != count:
        raise Misfit(Note("shape", {"count": count}, "parts"))
    return list(items)


def by_parts(
    fault_in: Callable[[Value, Value], Note | None],
    got: Value,
    expected: Value,
    parts: Sequence[int],
    tolerance: float,
) -> Note | None:
    if not parts:
        return fault_in(got, expected)
    for part, (item, right) in enumerate(zip(items_of(got, len(expected)), expected, strict=True), 1):
        if fault_in(item, right) if part in parts else not same(item, right, tolerance):
            return Note("wrong", {"part": part}, "part")
    return None
