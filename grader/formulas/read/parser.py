"""Reads one expression, as people write it: plain, numpy style, Unicode or LaTeX. Nothing is ever run."""

from collections.abc import Iterator

from grader.formulas.read.brackets import Tokens, pair_brackets, units
from grader.formulas.read.interpreter import Reader
from grader.formulas.read.scope import Setting
from grader.formulas.read.shapes import Shaped
from grader.formulas.read.syntax import Syntax
from grader.formulas.read.table import syntax_of
from grader.formulas.read.tokens import Token
from grader.formulas.tree import FormulaError

# Faults that a word which means nothing can set off before it is looked up.
_VAGUE = (
    "unexpected",
    "unfinished",
    "arguments",
    "missing_operator",
    "subscript",
    "which_argument",
)


def _parsed(side: Tokens, source: str, setting: Setting) -> Syntax:
    if not side:
        raise FormulaError("unfinished", source, len(source))
    for token in side:
        if token.kind == "REMARK":
            raise FormulaError("remark", source, token.at)
        if token.kind == "STRANGE":
            raise FormulaError("strange", source, token.at, text=repr(token.text)[1:-1].replace("\\\\", "\\"))
    return syntax_of(pair_brackets(side, source, setting.symbols), source)


def _outside_scripts(side: Tokens) -> Iterator[Token]:
    place = 0
    while place < len(side):
        yield side[place]
        place += 1 + (len(next(units(side[place + 1 :]), [])) if side[place].kind == "UNDER" else 0)


def read_side(side: Tokens, source: str, setting: Setting) -> Shaped:
    numpy_style = any(t.text == "@" or (t.text == "dot" and "dot(" in source) for t in side)
    reader = Reader(source, setting, numpy_style)
    try:
        return reader.read_whole(_parsed(side, source, setting))
    except RecursionError:
        raise FormulaError("too_deep") from None
    except FormulaError as error:
        words = (token for token in _outside_scripts(side) if token.kind == "NAME" and len(token.word) > 2)
        unknown = next((token for token in words if not reader.knows(token.text)), None)
        if unknown and error.note.variant in _VAGUE and unknown.at <= (error.at or 0) + len(unknown.word):
            raise reader.unknown_name(unknown.word).at(source, unknown.at) from None
        raise
