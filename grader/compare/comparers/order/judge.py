import numpy as np

from grader.compare.cases import Case
from grader.compare.comparers.judging import Comparer, Options
from grader.compare.comparers.parts import by_parts, items_of
from grader.compare.values import agreeing, conform, difference, same, within
from grader.records.notes import Note
from grader.records.values import Table, Value


def compare(got: Value, case: Case, options: Options, tolerance: float) -> Note | None:
    def fault_in(item: Value, expected: Value) -> Note | None:
        if isinstance(expected, Table):
            return difference(conform(item, expected), expected, within(tolerance))
        if isinstance(expected, list):
            items = items_of(item, len(expected))
            fits = [[n for n, right in enumerate(expected) if same(one, right, tolerance)] for one in items]
            variant = "item"
        else:
            item, expected = np.atleast_1d(conform(item, expected), expected)
            variant = options["each"] if expected.ndim > 1 else "item"
            if variant == "column":
                item, expected = item.T, expected.T
            axes = tuple(range(1, expected.ndim))
            fits = [
                np.flatnonzero(agreeing(one, expected, tolerance).all(axis=axes)).tolist() for one in item
            ]
        stray = _unmatched(fits)
        return None if stray is None else Note("up_to_order", {"place": stray + 1}, variant)

    return by_parts(fault_in, got, case.expected, options["parts"], tolerance)


def _unmatched(fits: list[list[int]]) -> int | None:
    """The first item that cannot have a partner of its own, however the earlier ones are paired."""
    owners: dict[int, int] = {}

    def pair(item: int, tried: set[int]) -> bool:
        for partner in sorted(fits[item], key=owners.__contains__):
            if partner not in tried:
                tried.add(partner)
                if partner not in owners or pair(owners[partner], tried):
                    owners[partner] = item
                    return True
        return False

    return next((item for item in range(len(fits)) if not pair(item, set())), None)


COMPARER = Comparer(compare, is_relative=True)
