"""Traces of written formulas, so that they are proved equal as functions are, with no sympy."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from grader.formulas.evaluate.numeric import UNDEFINED, Evaluator, Values
from grader.formulas.evaluate.sampling import shape_in, small_sizes
from grader.formulas.tree import Formula, Symbol, names_in
from grader.records.values import Array
from grader.support.errors import InputError
from grader.tracing.arrays import Untraceable, adopted, lifted, term, unknowns, written
from grader.tracing.derivatives import derivative
from grader.tracing.reading import GivenUp, Shape

NO_TRACE = (Untraceable, GivenUp, InputError, LookupError, RecursionError, *UNDEFINED)
_MAX_DETERMINANT = 3


class OnTerms(Evaluator):
    budget = 3000

    def value(self, formula: Formula, values: Values) -> Any:
        return adopted(super().value(formula, values))

    def entrywise(self, name: str, *arguments: Any) -> Any:
        return 1 / (1 + np.exp(-arguments[0])) if name == "sigmoid" else super().entrywise(name, *arguments)

    def linear_algebra(self, name: str, matrix: Array) -> Any:
        return _determinant(matrix) if name == "det" else getattr(np.linalg, name)(matrix)

    def gradient(self, function: Formula, variable: str, values: Values) -> Any:
        """Derived exactly, since a finite difference proves nothing."""
        loss, point = term(self.value(function, values)), np.asarray(values[variable], dtype=object)
        return lifted([derivative(loss, entry) for entry in point.flat]).reshape(point.shape)


def _determinant(matrix: Array) -> Any:
    if len(matrix) > _MAX_DETERMINANT:
        raise GivenUp
    minors = (_determinant(np.delete(np.asarray(matrix)[1:], n, axis=1)) for n in range(len(matrix)))
    return sum((-1) ** n * matrix[0, n] * minor for n, minor in enumerate(minors)) if len(matrix) else 1


def small_shapes(symbols: Sequence[Symbol]) -> dict[str, Shape]:
    return {symbol.name: shape_in(symbol, small_sizes(symbols)) for symbol in symbols}


def trace_of(formula: Formula, symbols: Sequence[Symbol]) -> str:
    with np.errstate(all="ignore"):
        return written(OnTerms().value(formula, unknowns(small_shapes(symbols))))


def key_trace(key: Formula, symbols: Sequence[Symbol]) -> str:
    """In `small_sizes`. Empty where there is none."""
    try:
        return trace_of(key, symbols) if names_in(key) else ""
    except NO_TRACE:
        return ""
