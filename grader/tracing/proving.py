"""Turns "agreed" into "proved" where a proof is cheap. `algebra` does the proving, and no mark depends on it."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from grader.formulas.compare.equivalence import Equivalence, compare, symbols_of
from grader.formulas.read.parser import parse
from grader.formulas.tree import Formula, Symbol
from grader.tracing.algebra import is_zero, traces_agree
from grader.tracing.stated import NO_TRACE, small_shapes, trace_of


def compare_and_prove(
    answer: Formula, key: Formula, symbols: Sequence[Symbol] = (), trace: str = "", with_sympy: bool = False
) -> Equivalence:
    """`trace` is the key's, from `key_trace`. With it, most proofs need no sympy."""
    found = compare(answer, key, symbols)
    if found.outcome != "agreed":
        return found
    used = symbols_of((answer, key), symbols)
    with suppress(*NO_TRACE):
        if trace and traces_agree(trace_of(answer, used), trace, tuple(small_shapes(used).items())):
            return replace(found, outcome="proved")
    if with_sympy:
        from grader.tracing.rewriting import differences

        with suppress(*NO_TRACE, NotImplementedError):
            if all(any(map(is_zero, forms)) for forms in differences(answer, key, used)):
                return replace(found, outcome="proved")
    return found


def equivalent(a: object, b: object) -> Equivalence:
    """Compares two formulas, given as text or as sympy expressions. The result is true if they agree.

    Every name is a real scalar. Text that is no formula raises `FormulaError`.
    """
    return compare_and_prove(parse(str(a)), parse(str(b)), with_sympy=True)
