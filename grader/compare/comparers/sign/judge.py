import numpy as np

from grader.compare.cases import Case
from grader.compare.comparers.judging import Comparer, Options
from grader.compare.comparers.parts import by_parts
from grader.compare.values import agreeing, conform
from grader.records.notes import Note
from grader.records.values import Array, Value


def compare(got: Value, case: Case, options: Options, tolerance: float) -> Note | None:
    def fault_in(item: Value, expected: Array) -> Note | None:
        each = options["each"] if expected.ndim > 1 else "whole"
        item, right = (_lines(array, each) for array in (conform(item, expected), expected))
        kept, negated = (agreeing(sign * item, right, tolerance).all(axis=1) for sign in (1, -1))
        wrong = np.flatnonzero(~(kept | negated))
        return Note("up_to_sign", {"place": int(wrong[0]) + 1}, each) if wrong.size else None

    return by_parts(fault_in, got, case.expected, options["parts"], tolerance)


def _lines(array: Array, each: str) -> Array:
    lined = array[None] if each == "whole" else array.T if each == "column" else array
    return lined.reshape(len(lined), lined.size // max(len(lined), 1))


COMPARER = Comparer(compare, is_relative=True)
