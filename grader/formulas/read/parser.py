"""The grammar of one expression, as people write it: plain, numpy style, Unicode or LaTeX. Nothing is ever run."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import lark
from lark.lexer import Lexer

from grader.formulas.read.brackets import Tokens, pair_brackets, units
from grader.formulas.read.interpreter import Reader
from grader.formulas.read.scope import Setting
from grader.formulas.read.shapes import Shaped
from grader.formulas.read.syntax import Syntax
from grader.formulas.read.tokens import Token
from grader.formulas.tree import FormulaError

# Where the grammar allows a choice, LALR reads on: a sum takes all of the product that follows it.
_GRAMMAR = """
?start: terms | ARGMIN (UNDER atom)? terms -> argmin
?terms: product (SIGN product)*
?product: signed (TIMES signed | factor)*
?signed: SIGN signed | factor
?factor: scripted
    | (SUM | NABLA) script* product -> operator
    | FUNCTION script* -> function
?scripted: atom
    | scripted UNDER atom -> subscript
    | scripted POWER exponent -> power
    | scripted (MARK | BANG | ATTRIBUTE) -> postfix
    | scripted INDEX row END_LIST -> index
    | scripted METHOD OPEN row? CLOSE -> method
script: (UNDER | POWER) exponent_atom | UNDER first_index
first_index: NAME EQUALS NUMBER
?exponent_atom: atom | SIGN atom -> signed
?exponent: atom
    | SIGN exponent -> signed
    | atom POWER exponent -> power
    | named UNDER atom -> subscript
    | named INDEX row END_LIST -> index
?atom: named
    | NUMBER -> number
    | MARK -> mark
    | OPEN rows CLOSE -> group
    | LIST rows END_LIST -> array
    | BAR terms END_BAR -> bars
    | CALL OPEN row CLOSE -> call
    | PAIR atom atom -> pair
named: NAME
?rows: row (SEMICOLON row)*
row: item (COMMA item)* COMMA?
?item: choice
    | COLON -> everything
    | KEYWORD terms -> keyword
    | either COLON either -> such_that
    | choice FOR named IN terms (IF either)? -> generator
    | terms OVER terms -> over
?choice: either
    | either IF either -> case
    | either ELSE -> case
    | either IF either ELSE choice -> ternary
?either: both (OR both)*
?both: relation (AND relation)*
?relation: span ((COMPARE | EQUALS | IN) span)*
?span: terms (RANGE terms)?
%declare ARGMIN UNDER SIGN TIMES SUM NABLA FUNCTION POWER MARK BANG ATTRIBUTE INDEX END_LIST METHOD OPEN CLOSE
%declare NUMBER EQUALS LIST SEMICOLON BAR END_BAR CALL PAIR NAME COMMA COMPARE COLON KEYWORD FOR IN IF ELSE OVER
%declare OR AND RANGE
"""
# Faults that a word which means nothing can set off before it is looked up.
_VAGUE = (
    "unexpected",
    "unfinished",
    "arguments",
    "missing_operator",
    "subscript",
    "which_argument",
)


class _Tokens(Lexer):
    def __init__(self, _: object) -> None: ...

    def lex(self, tokens: Any) -> Iterator[lark.Token]:  # type: ignore[override]
        return (lark.Token(token.kind, token) for token in tokens)


@cache
def _grammar() -> lark.Lark:
    return lark.Lark(_GRAMMAR, parser="lalr", lexer=_Tokens)


def _parsed(side: Tokens, source: str, setting: Setting) -> Syntax:
    if not side:
        raise FormulaError("unfinished", source, len(source))
    for token in side:
        if token.kind == "REMARK":
            raise FormulaError("remark", source, token.at)
        if token.kind == "STRANGE":
            raise FormulaError("strange", source, token.at, text=repr(token.text)[1:-1].replace("\\\\", "\\"))
    tokens: Any = pair_brackets(side, source, setting.symbols)
    try:
        return _grammar().parse(tokens)
    except lark.UnexpectedToken as error:
        if error.token.type == "$END":
            raise FormulaError("unfinished", source, side[-1].at + 1) from None
        raise FormulaError("unexpected", source, error.token.value.at) from None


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
