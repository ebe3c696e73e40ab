"""Reads the steps of a derivation."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from grader.formulas.declarations import row_names, size_names
from grader.formulas.read import shapes
from grader.formulas.read.abbreviations import Meaning, Name, definition, expanded
from grader.formulas.read.brackets import Tokens
from grader.formulas.read.labels import label_of
from grader.formulas.read.parser import read_side
from grader.formulas.read.scope import Setting
from grader.formulas.read.shapes import Shaped, Unfit
from grader.formulas.read.spelling import restore_backslashes
from grader.formulas.read.statements import Statement, split
from grader.formulas.read.tokens import Token, scan
from grader.formulas.tree import Formula, FormulaError, Symbol, number

# The sides of `a = b = c`, or a lone expression. A step that opens with `=` has `ABOVE` for its first side.
Step = tuple[Formula, ...]
ABOVE = Formula("name", (), "")
_NUMBERING = re.compile(r"\s*(?:step\s*)?\(?(\d{1,2})[.):]\s", re.IGNORECASE)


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

    @property
    def of_sides(self) -> Setting:
        return Setting(self.symbols, self.unknown)

    @property
    def taken(self) -> set[str]:
        return {
            *(symbol.name for symbol in self.symbols),
            *size_names(self.symbols),
            *row_names(self.symbols),
        }


@lru_cache(1024)  # much of a class writes the same steps
def _statements(source: str, symbols: tuple[Symbol, ...]) -> list[Statement]:
    """A step may end with a few words on what was done in it."""
    return split([token for token in scan(source, symbols) if token.kind != "REMARK"], "\\" in source)


def _labelled(side: Tokens, setting: _Setting) -> Shaped | None:
    """A name of the student's own: `∇L(θ)` is the gradient that is to vanish, and `L(θ)` its loss."""
    symbols, unknown, start = setting
    label = label_of(side, setting.taken)
    if start.op != "gradient" or label is None or label.letter in setting.taken:
        return None
    if label.is_minimiser:
        return Shaped(Formula("argmin", start.args, unknown))
    is_derivative = label.letter.startswith("grad") or any(token.text == "'" for token in side)
    if label.by in ("", unknown) or (label.by is None and is_derivative):
        return Shaped(start, next((symbol.shape for symbol in symbols if symbol.name == unknown), ()))
    return Shaped(start.args[0]) if label.by is None else None


@lru_cache(1024)
def _read(side: tuple[Token, ...], source: str, setting: _Setting) -> Shaped:
    return read_side(list(side), source, setting.of_sides)


def _first_readable(sides: list[Tokens], source: str, setting: _Setting) -> Shaped:
    """Labels are mostly on the left, so if no side can be read, the fault to report is the last one's."""
    for side in sides[:-1]:
        with suppress(FormulaError):
            return _read(tuple(side), source, setting)
    return _read(tuple(sides[-1]), source, setting)


def _read_beside(side: Tokens, neighbour: Shaped, source: str, setting: _Setting) -> Shaped:
    """A label or a bare `I` means nothing on its own."""
    try:
        return _read(tuple(side), source, setting)
    except FormulaError as error:
        if error.note.variant == "unsized_identity":
            return read_side(side, source, setting.of_sides.beside(neighbour))
        label = _labelled(side, setting)
        if label is None or (neighbour.shape and not label.shape and label.formula.op != "argmin"):
            raise
        return label


def _step(written: list[Tokens], source: str, setting: _Setting) -> Step:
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
            shapes.paired_entries(left, right, "unfit_sum")
        except Unfit as error:
            raise error.at(source, tokens[0].at) from None
    return (*[ABOVE] * goes_on, *(side.formula for side in read))


def read_steps(
    texts: Iterable[str], symbols: tuple[Symbol, ...], unknown: str = "", start: Formula = ABOVE
) -> Iterator[Step]:
    """One text may hold several steps, parted by ⇔ or LaTeX's line breaks. `A = XᵀX` names an array."""
    meanings: dict[Name, Meaning] = {}
    setting = _Setting(symbols, unknown, start)
    for source in map(restore_backslashes, texts):
        for statement in _statements(source, symbols):
            if not statement.is_equation:
                raise FormulaError("inequality", source, statement.signs[0].at)
            if statement.after == "OR" or statement.quantifier:
                raise FormulaError(
                    "unexpected",
                    source,
                    (statement.quantifier or statement.sides[-1] or statement.signs)[0].at,
                )
            defined = definition(statement, setting.taken) if symbols else None
            sides = [expanded(side, meanings) for side in statement.sides]
            if (
                defined
                and defined[0] not in meanings
                and _names_array(statement.sides[0], sides[1], source, setting)
            ):
                sides[0] = sides[1]
                meanings[defined[0]] = defined[1]._replace(body=sides[1])
            yield _step(sides, source, setting)


def _names_array(left: Tokens, right: Tokens, source: str, setting: _Setting) -> bool:
    """`θ̂ = …` is about the unknown, and `∇R = …` about the loss."""
    label = label_of(left, setting.taken)
    if label and (label.by is not None or label.letter == setting.unknown or label.letter.startswith("grad")):
        return False
    return bool(_read(tuple(right), source, setting).shape)
