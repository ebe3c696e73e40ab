"""Reads the steps of a derivation."""

from functools import lru_cache

from grader.formulas import shapes
from grader.formulas.parser import read_side
from grader.formulas.shapes import Shaped, Unfit
from grader.formulas.spelling import restore_backslashes
from grader.formulas.tokens import Token, split
from grader.formulas.tree import Formula, FormulaError, Symbol, number

# The sides of `a = b = c`, or a lone expression. A step that opens with `=` has `ABOVE` for its first side.
Step = tuple[Formula, ...]
ABOVE = Formula("name", (), "")


def lines(text: str) -> list[str]:
    """A text that holds a step on each line, unless it is LaTeX that breaks its own lines."""
    source = restore_backslashes(text)
    return [source] if "\\\\" in source or "\\begin" in source else source.splitlines()


def _labelled(side: list[Token], start: Formula, symbols: tuple[Symbol, ...], unknown: str) -> Shaped | None:
    """A name of the student's own: `∇L(θ)` is the gradient that is to vanish, and `L(θ)` its loss."""
    data = {symbol.name for symbol in symbols} - {unknown}
    if start.op != "gradient" or any(
        token.kind in ("SIGN", "NUMBER") or token.text in data for token in side
    ):
        return None
    if side[0].kind == "NABLA":
        return Shaped(start, next((symbol.shape for symbol in symbols if symbol.name == unknown), ()))
    return Shaped(start.args[0]) if side[0].kind == "NAME" else None


def _step(
    sides: list[list[Token]], source: str, symbols: tuple[Symbol, ...], unknown: str, start: Formula
) -> Step:
    first, *rest = sides
    later = [read_side(side, source, symbols, unknown) for side in rest]
    if not first:
        read = later
    else:
        try:
            read = [read_side(first, source, symbols, unknown), *later]
        except FormulaError:
            label = _labelled(first, start, symbols, unknown) if later else None
            if label is None or (later[0].shape and not label.shape):
                raise
            read = [label, *later]
    for left, right, tokens in zip(read, read[1:], sides[1 + (not first) :], strict=False):
        if "argmin" in (left.formula.op, right.formula.op):
            continue
        try:
            if bool(left.shape) != bool(right.shape) and number(0) not in (left.formula, right.formula):
                raise shapes.unfit("unfit_sum", left, right)
            shapes.aligned(left, right, "unfit_sum")
        except Unfit as error:
            raise error.at(source, tokens[0].at) from None
    return (*[ABOVE] * (not first), *(side.formula for side in read))


@lru_cache(1024)
def read_steps(
    text: str, symbols: tuple[Symbol, ...], unknown: str = "", start: Formula = ABOVE
) -> tuple[Step | FormulaError, ...]:
    """One text may hold several steps, parted by ⇔ or LaTeX's line breaks. Reading stops at a fault."""
    source = restore_backslashes(text)
    steps: list[Step | FormulaError] = []
    try:
        for sides in split(source, symbols):
            steps.append(_step(sides, source, symbols, unknown, start))
    except FormulaError as error:
        steps.append(error)
    return tuple(steps)
