"""Traces of written formulas, so that they are proved equal as functions are, with no sympy."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from grader.formulas.evaluate.numeric import UNDEFINED, Evaluator, Values
from grader.formulas.evaluate.sampling import shape_in, small_sizes
from grader.formulas.tree import Formula, Symbol, names_in, rewrite
from grader.records.values import Array
from grader.support.errors import InputError
from grader.tracing.arrays import Untraceable, adopted, unknowns, written
from grader.tracing.reading import GivenUp, Shape

NO_TRACE = (Untraceable, GivenUp, InputError, LookupError, RecursionError, *UNDEFINED)


class OnTerms(Evaluator):
    budget = 3000

    def value(self, formula: Formula, values: Values) -> Any:
        return adopted(super().value(formula, values))

    def entrywise(self, name: str, *arguments: Any) -> Any:
        return 1 / (1 + np.exp(-arguments[0])) if name == "sigmoid" else super().entrywise(name, *arguments)

    def linear_algebra(self, name: str, matrix: Array) -> Any:
        return getattr(np.linalg, name)(matrix)

    def gradient(self, function: Formula, variable: str, values: Values) -> Any:
        raise Untraceable  # a finite difference proves nothing


def small_shapes(symbols: Sequence[Symbol]) -> dict[str, Shape]:
    return {symbol.name: shape_in(symbol, small_sizes(symbols)) for symbol in symbols}


def trace_of(formula: Formula, symbols: Sequence[Symbol]) -> str:
    with np.errstate(all="ignore"):
        return written(OnTerms().value(formula, unknowns(small_shapes(symbols))))


def key_trace(key: Formula, symbols: Sequence[Symbol]) -> str:
    """In `small_sizes`, with its gradients derived by sympy. Empty where there is none."""
    from grader.formulas.compare.calculus import gradient

    def derived(node: Formula) -> Formula:
        sizes = small_sizes(symbols)
        return gradient(node.args[0], node.text, symbols, sizes) if node.op == "gradient" else node

    try:
        return trace_of(rewrite(key, derived), symbols) if names_in(key) else ""
    except NO_TRACE:
        return ""
