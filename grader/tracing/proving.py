"""Turns "agreed" into "proved" where a proof is cheap. `algebra` does the proving, and no mark depends on it."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from grader.formulas.compare.equivalence import Equivalence, compare, symbols_of
from grader.formulas.compare.sets import same_set
from grader.formulas.read.answers import as_relation, read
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
    """Compares two formulas or two relations, given as text or as sympy expressions. The result is true if they agree.

    Every name is a real scalar. Text that is no formula raises `FormulaError`.
    """
    (one, subject), (other, other_subject) = read(str(a)), read(str(b))
    if "relation" in (one.formula.op, other.formula.op) or (subject and other_subject not in ("", subject)):
        return same_set(as_relation(one.formula, subject), as_relation(other.formula, other_subject))
    return compare_and_prove(one.formula, other.formula, with_sympy=True)
