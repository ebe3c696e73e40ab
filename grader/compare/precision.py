"""Numbers that a student types: exact, or a decimal to the stated precision."""

import numpy as np
from msgspec import Struct

from grader.compare.misfits import Misfit
from grader.compare.values import as_array, largest
from grader.formulas.read.numbers import read_numbers
from grader.formulas.tree import FormulaError
from grader.records.values import Array, Value

NOISE = 1e-13
_EXACT_WHOLE = 1e15  # beyond this, a float is often whole by chance
_LONGEST_LIST = 50  # in which text is looked for: each entry costs a parse


def read_typed(value: Value) -> Array:
    """Text, alone or as entries of a list, is read as exact numbers."""
    return as_array(_with_text_read(value, depth=2))


def _with_text_read(value: Value, depth: int) -> Value:
    if isinstance(value, list) and depth and len(value) <= _LONGEST_LIST:
        return [_with_text_read(entry, depth - 1) for entry in value]
    if not isinstance(value, str):
        return value
    try:
        return read_numbers(value)
    except FormulaError as error:
        raise Misfit(error.note) from None


class Precision(Struct, frozen=True):
    decimals: int
    tolerance: float = 0.0
    noise: float = NOISE  # a right answer below this is 0, computed in floating point

    def unit(self, expected: Array) -> float:
        """The last place that counts. An answer that would round to 0 is judged by its own size."""
        scale, unit = largest(expected), 10.0**-self.decimals
        return scale * 1e-2 if self.noise < scale < unit / 2 else unit

    def agreeing(self, got: Array, expected: Array) -> Array:
        """Entry by entry. A decimal may be rounded or cut off."""
        unit, scale = self.unit(expected), largest(expected)
        with np.errstate(all="ignore"):
            error = np.abs(got - expected)
            noise: Value = 1e-12 * scale
            if noise >= 1 and (scale <= _EXACT_WHOLE or got.dtype.kind == "i"):
                are_whole = (got % 1 == 0) & (expected % 1 == 0)  # these are not rounded
                noise = np.where(are_whole, 0, noise)
            is_near = np.asarray(
                (error <= max(unit / 2 * (1 + 1e-6), self.tolerance * scale)) | (error <= noise)
            )
            if is_near.all():
                return is_near
            places = got / unit
            is_cut = (np.abs(places - places.round()) < 1e-6) & (np.abs(got) < np.abs(expected))
            is_cut &= (got * expected >= 0) & (error < unit * (1 - 1e-6))
            return np.asarray(is_near | is_cut | (got == expected))

    def agrees(self, got: Array, expected: Array) -> bool:
        return got.shape == expected.shape and bool(self.agreeing(got, expected).all())

    def minimises(self, got: Array, minimiser: Array, matrix: Array) -> bool:
        """Many vectors fit as `minimiser` does, and `got` could be one of them, rounded or cut off."""
        if np.linalg.matrix_rank(matrix / np.maximum(np.linalg.norm(matrix, axis=0), 1e-300), 1e-13) == len(
            got
        ):
            return False
        with np.errstate(all="ignore"):
            half, inverse = self.unit(minimiser) / 2, np.linalg.pinv(matrix)
            gaps = (
                inverse @ (matrix @ meant - matrix @ minimiser) for meant in (got, got + np.sign(got) * half)
            )
            return any(np.linalg.norm(gap) <= np.sqrt(len(got)) * half for gap in gaps)
