"""Which tokens stand inside which brackets."""

import re
from collections.abc import Iterator

from grader.formulas.read.spelling import LEFT_BAR, MATRIX_CLOSE, MATRIX_OPEN
from grader.formulas.read.tokens import ENDS_OPERAND, MAX_NESTING, Token, vocabulary
from grader.formulas.tree import FormulaError, Symbol

_CLOSERS = {"(": ")", "{": "}", "[": "]", MATRIX_OPEN: MATRIX_CLOSE, "|": "|", "‖": "‖", LEFT_BAR: "|"}

Tokens = list[Token]


def units(tokens: Tokens) -> Iterator[Tokens]:
    """Each token on its own, except that a bracket comes with all that it holds."""
    start = depth = 0
    for end, token in enumerate(tokens, 1):
        depth = max(0, depth + (token.kind in ("OPEN", "LIST")) - (token.kind in ("CLOSE", "END_LIST")))
        if not depth or end == len(tokens):
            yield tokens[start:end]
            start = end


def bracketed(tokens: Tokens, at: int) -> Tokens:
    return [Token("OPEN", "(", at), *tokens, Token("CLOSE", ")", at)]


def unwrapped(tokens: Tokens, brackets: tuple[str, ...] = ("{}",)) -> Tokens:
    """Without brackets of these kinds around all of it."""
    for _ in range(MAX_NESTING):
        if any(unit[0].kind == "OVER" for unit in units(tokens[1:-1])):  # `{a \over b}` needs its braces
            break
        if (
            len(tokens) < 3
            or tokens[0].text + tokens[-1].text not in brackets
            or next(units(tokens)) != tokens
        ):
            break
        tokens = tokens[1:-1]
    return tokens


def _holds_positions(ahead: Tokens) -> bool:
    """Whether a square bracket opens with `[0]`, `[i]` or a slice, which nobody writes for a factor."""
    return bool(re.match(r"\[(?:-?\d+\]|[i-n](?:,[i-n])?\]|:|\w+,:)", "".join(token.text for token in ahead)))


def pair_brackets(tokens: Tokens, source: str, symbols: tuple[Symbol, ...]) -> Tokens:
    """Tells opening bars from closing ones and `X[i]` from a list, and refuses what does not pair up."""
    paired: Tokens = []
    opened: Tokens = []
    indexable = False
    for place, token in enumerate(tokens):
        last = paired[-1].kind if paired else ""
        closes = bool(opened) and _CLOSERS[opened[-1].text] == token.text
        if token.kind == "BAR" and closes and last in ENDS_OPERAND:
            token = token._replace(kind="END_BAR")
        elif token.text == "|" and [t.kind for t in paired[-4:]] == ["SUM", "UNDER", "OPEN", "NAME"]:
            token = token._replace(kind="COLON")
        elif token.text == "[" and not token.spaced:
            ends_array = last in ("CLOSE", "END_LIST", "MARK", "ATTRIBUTE")
            if indexable or (ends_array and _holds_positions(tokens[place : place + 5])):
                token = token._replace(kind="INDEX")
        indexable = token.kind == "NAME" and token.text in vocabulary(symbols).arrays
        if token.kind in ("OPEN", "LIST", "INDEX", "BAR"):
            opened.append(token)
            if len(opened) > MAX_NESTING:
                raise FormulaError("too_deep")
        elif token.kind in ("CLOSE", "END_LIST", "END_BAR"):
            if not closes:
                culprit = opened[-1] if opened else token
                raise FormulaError("unclosed" if opened else "unopened", source, culprit.at)
            indexable = opened.pop().kind == "INDEX"
        paired.append(token)
    if opened:
        raise FormulaError("unclosed", source, opened[-1].at)
    return paired
