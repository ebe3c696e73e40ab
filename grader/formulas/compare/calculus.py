"""Gradients that sympy derives and finite differences confirm."""

from collections.abc import Sequence

from msgspec.structs import replace

from grader.formulas.compare.equivalence import compare
from grader.formulas.evaluate.numeric import UNDEFINED
from grader.formulas.evaluate.sampling import Sizes
from grader.formulas.evaluate.symbolic import Symbolic, from_sympy, variables
from grader.formulas.printing import to_text
from grader.formulas.tree import Formula, Symbol
from grader.support.errors import InputError


def gradient(loss: Formula, wrt: str, symbols: Sequence[Symbol], sizes: Sizes) -> Formula:
    """One scalar formula for each entry of `wrt`, in these sizes. It holds everywhere but at kinks."""
    # Each entry of a symmetric matrix moves on its own, as it does for finite differences.
    unbound = [replace(symbol, definite=False) if symbol.name == wrt else symbol for symbol in symbols]
    numerical = Formula("gradient", (loss,), wrt)
    evaluator = Symbolic()
    evaluator.budget *= 25  # the instructor's loss, once for each compilation
    try:
        derived = from_sympy(evaluator.value(numerical, variables(unbound, sizes)))
    except (NotImplementedError, *UNDEFINED) as error:
        raise InputError(f"sympy cannot derive the gradient of {to_text(loss)} in sizes {sizes}") from error
    if not (verdict := compare(derived, numerical, symbols, [sizes])):
        raise InputError(f"finite differences do not confirm the gradient of {to_text(loss)}: {verdict}")
    return derived
