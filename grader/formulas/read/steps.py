"""Reads the steps of a derivation."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from grader.formulas.read import shapes
from grader.formulas.read.abbreviations import Side, defined_letter, expanded
from grader.formulas.read.parser import read_side
from grader.formulas.read.shapes import Shaped, Unfit
from grader.formulas.read.spelling import restore_backslashes
from grader.formulas.read.tokens import Token, split
from grader.formulas.tree import Formula, FormulaError, Symbol, number

# The sides of `a = b = c`, or a lone expression. A step that opens with `=` has `ABOVE` for its first side.
Step = tuple[Formula, ...]
ABOVE = Formula("name", (), "")
_NUMBERING = re.compile(r"\s*(?:step\s*)?\(?(\d{1,2})[.):]\s", re.IGNORECASE)
# What a name for the gradient looks like: ∇R, dR/dθ, ∂R/∂θ, R′(θ), `gradient`.
_DERIVATIVE = re.compile(r"∇|partial|^d.*/d|^frac.*d.*d|'|^gradient")
_split = lru_cache(1024)(split)  # much of a class writes the same steps


def lines(text: str) -> list[str]:
    """A text that holds a step on each line, unless it is LaTeX that breaks its own lines."""
    source = restore_backslashes(text)
    return [source] if "\\\\" in source or "\\begin" in source else source.splitlines()


def unnumbered(texts: Sequence[str]) -> Sequence[str]:
    """Steps that count 1, 2, 3 are numbered. A lone `(2)` is a factor."""
    marks = [mark for text in texts if (mark := _NUMBERING.match(text))]
    if [int(mark[1]) for mark in marks] != list(range(1, len(texts) + 1)):
        return texts
    return [mark.string[mark.end() :] for mark in marks]


class _Setting(NamedTuple):
    symbols: tuple[Symbol, ...]
    unknown: str
    start: Formula


def _labelled(side: Side, setting: _Setting) -> Shaped | None:
    """A name of the student's own: `∇L(θ)` is the gradient that is to vanish, and `L(θ)` its loss."""
    symbols, unknown, start = setting
    data = {symbol.name for symbol in symbols} - {unknown}
    if (
        start.op != "gradient"
        or not side
        or any(token.kind in ("SIGN", "NUMBER") or token.text in data for token in side)
    ):
        return None
    if side[0].kind == "ARGMIN":
        return Shaped(Formula("argmin", start.args, unknown))
    if _DERIVATIVE.search("".join(token.text for token in side)):
        return Shaped(start, next((symbol.shape for symbol in symbols if symbol.name == unknown), ()))
    return Shaped(start.args[0]) if side[0].kind == "NAME" else None


@lru_cache(1024)
def _read(side: tuple[Token, ...], source: str, setting: _Setting) -> Shaped:
    return read_side(list(side), source, setting.symbols, setting.unknown)


def _first_readable(sides: list[Side], source: str, setting: _Setting) -> Shaped:
    """Labels are mostly on the left, so if no side can be read, the fault to report is the last one's."""
    for side in sides[:-1]:
        with suppress(FormulaError):
            return _read(tuple(side), source, setting)
    return _read(tuple(sides[-1]), source, setting)


def _read_beside(side: Side, neighbour: Shaped, source: str, setting: _Setting) -> Shaped:
    """A label or a bare `I` means nothing on its own."""
    try:
        return _read(tuple(side), source, setting)
    except FormulaError:
        if [token.text for token in side] == ["I"] and len(neighbour.shape) == 2:
            return read_side([*side, *_subscript(neighbour, side[0].at)], source, setting.symbols)
        label = _labelled(side, setting)
        if label is None or (neighbour.shape and not label.shape and label.formula.op != "argmin"):
            raise
        return label


def _subscript(matrix: Shaped, at: int) -> Side:
    size = matrix.shape[0]
    return [Token("UNDER", "_", at), Token("NAME" if isinstance(size, str) else "NUMBER", str(size), at)]


def _step(written: list[Side], source: str, setting: _Setting) -> Step:
    goes_on = not written[0]
    sides = written[goes_on:]
    plain = _first_readable(sides, source, setting)
    read = [_read_beside(side, plain, source, setting) for side in sides]
    for left, right, tokens in zip(read, read[1:], sides[1:], strict=False):
        if "argmin" in (left.formula.op, right.formula.op):
            continue
        try:
            if bool(left.shape) != bool(right.shape) and number(0) not in (left.formula, right.formula):
                raise shapes.unfit("unfit_sum", left, right)
            shapes.aligned(left, right, "unfit_sum")
        except Unfit as error:
            raise error.at(source, tokens[0].at) from None
    return (*[ABOVE] * goes_on, *(side.formula for side in read))


def read_steps(
    texts: Iterable[str], symbols: tuple[Symbol, ...], unknown: str = "", start: Formula = ABOVE
) -> Iterator[Step]:
    """One text may hold several steps, parted by ⇔ or LaTeX's line breaks. `A = XᵀX` names an array."""
    meanings: dict[str, Side] = {}
    for source in map(restore_backslashes, texts):
        for sides in _split(source, symbols):
            letter = defined_letter(sides, symbols)
            sides = [expanded(side, meanings) for side in sides]
            if letter and letter not in meanings and read_side(sides[1], source, symbols, unknown).shape:
                sides[0] = meanings[letter] = sides[1]
            yield _step(sides, source, _Setting(symbols, unknown, start))
