"""Reads formulas as people write them: plain, numpy style, Unicode or LaTeX. Nothing is ever run."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Any

import lark
from lark.lexer import Lexer

from grader.formulas.read.abbreviations import bracketed, main_equation, with_usual_counter
from grader.formulas.read.interpreter import Reader
from grader.formulas.read.shapes import Shaped
from grader.formulas.read.spelling import restore_backslashes
from grader.formulas.read.tokens import Token, pair_brackets, split
from grader.formulas.tree import Formula, FormulaError, Symbol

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
    | scripted (PRIME | BANG) -> postfix
    | scripted INDEX row END_LIST -> index
    | scripted METHOD OPEN row? CLOSE -> method
script: (UNDER | POWER) exponent_atom
?exponent_atom: atom | SIGN atom -> signed
?exponent: atom
    | SIGN exponent -> signed
    | atom POWER exponent -> power
    | named UNDER atom -> subscript
    | named INDEX row END_LIST -> index
?atom: named
    | NUMBER -> number
    | OPEN row CLOSE -> group
    | OPEN terms EQUALS terms CLOSE -> assignment
    | (OPEN | LIST) terms COMPARE terms (CLOSE | END_LIST) -> indicator
    | LIST row (SEMICOLON row)* END_LIST -> array
    | BAR terms END_BAR -> bars
    | CALL OPEN row CLOSE -> call
    | PAIR atom atom -> pair
named: NAME
row: terms (COMMA terms)* COMMA?
%declare ARGMIN UNDER SIGN TIMES SUM NABLA FUNCTION POWER PRIME BANG INDEX END_LIST METHOD OPEN CLOSE
%declare NUMBER EQUALS LIST SEMICOLON BAR END_BAR CALL PAIR NAME COMMA COMPARE
"""


class _Tokens(Lexer):
    def __init__(self, _: object) -> None: ...

    def lex(self, tokens: Any) -> Iterator[lark.Token]:  # type: ignore[override]
        return (lark.Token(token.kind, token) for token in tokens)


@cache
def _grammar() -> lark.Lark:
    return lark.Lark(_GRAMMAR, parser="lalr", lexer=_Tokens)


def read_side(side: list[Token], source: str, symbols: tuple[Symbol, ...], unknown: str = "") -> Shaped:
    """`unknown` is the symbol that a bare ∇ differentiates by."""
    if not side:
        raise FormulaError("unfinished", source, len(source))
    tokens: Any = pair_brackets(side, source, symbols)
    try:
        syntax = _grammar().parse(tokens)
    except lark.UnexpectedToken as error:
        if error.token.type == "$END":
            raise FormulaError("unfinished", source, side[-1].at + 1) from None
        is_inequality = error.token.type == "COMPARE" and error.token.value is not tokens[0]
        raise FormulaError(
            "inequality" if is_inequality else "unexpected", source, error.token.value.at
        ) from None
    numpy_style = any(t.text == "@" or (t.text == "dot" and "dot(" in source) for t in side)
    try:
        return Reader(source, symbols, unknown, numpy_style).read_whole(syntax)
    except RecursionError:
        raise FormulaError("too_deep") from None


@lru_cache(1024)
def read(text: str, symbols: tuple[Symbol, ...] = (), unknown: str = "") -> Shaped:
    """The formula and its shape. Of `a = b = c` only `c` is read, so any left-hand side will do."""
    source = restore_backslashes(text)
    equations = split(source, symbols)
    if not equations:
        raise FormulaError("empty")
    *before, side = main_equation(equations, symbols)
    if before:
        side = with_usual_counter(before[0], side, symbols)
    if before and before[-1] and before[-1][-1].kind == "SIGN" and side:  # `theta -= step`
        side = [*before[-1], *bracketed(side, side[0].at)]
    elif before and unknown and [token.text for token in side] == ["0"]:  # a gradient, set to zero
        side = before[-1]
    return read_side(side, source, symbols, unknown)


def parse(text: str, symbols: Iterable[Symbol] = ()) -> Formula:
    """With `symbols`, other names are refused. Without, every name is a real scalar."""
    return read(text, tuple(symbols)).formula
