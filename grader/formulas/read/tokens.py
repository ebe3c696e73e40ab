"""Cuts a formula into the grammar's tokens, and into the sides of its equations."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from grader.formulas.declarations import row_names, size_names
from grader.formulas.functions import ENTRYWISE, FUNCTIONS, GREEK
from grader.formulas.read.spelling import BREAK, LEFT_BAR, MATRIX_CLOSE, MATRIX_OPEN, NUMBER, respell
from grader.formulas.tree import FormulaError, Symbol

MAX_LENGTH = 4000
MAX_NESTING = 30

_KINDS = {
    **dict.fromkeys("+-", "SIGN"),
    **dict.fromkeys("*·/⫽@⊙", "TIMES"),
    **dict.fromkeys("^ˆ", "POWER"),
    **dict.fromkeys("<>≤≥", "COMPARE"),
    **dict.fromkeys("({", "OPEN"),
    **dict.fromkeys(")}", "CLOSE"),
    **dict.fromkeys(("[", MATRIX_OPEN), "LIST"),
    **dict.fromkeys(("]", MATRIX_CLOSE), "END_LIST"),
    **dict.fromkeys(("|", "‖", LEFT_BAR), "BAR"),
    "_": "UNDER",
    "'": "PRIME",
    "!": "BANG",
    ",": "COMMA",
    ";": "SEMICOLON",
    "=": "EQUALS",
    "∑": "SUM",
    "∇": "NABLA",
    "⇔": "THEN",
    "⏎": "LINE",
}
_KEYWORDS = {"frac": "PAIR", "binom": "PAIR", "argmin": "ARGMIN"}
_CLOSERS = {"(": ")", "{": "}", "[": "]", MATRIX_OPEN: MATRIX_CLOSE, "|": "|", "‖": "‖", LEFT_BAR: "|"}
_ENDS_OPERAND = frozenset({"NUMBER", "NAME", "CLOSE", "END_LIST", "END_BAR", "PRIME", "BANG"})
_PIECE = re.compile(
    rf"(?P<number>{NUMBER})|(?P<word>[A-Za-z]+)|\.(?P<method>[a-z]+)(?=\()|\\[A-Za-z]+|.", re.S
)
_LAMBDAS = ("lambda", "lam", "lamda", "lambda_")


class Token(NamedTuple):
    kind: str
    text: str
    at: int  # in the source
    spaced: bool = False  # white space stands before it
    word: str = ""  # the run of letters that a name was cut from


class _Vocabulary(NamedTuple):
    pattern: re.Pattern[str]
    names: dict[str, str]  # by spelling
    arrays: frozenset[str]


@lru_cache(64)
def _vocabulary(symbols: tuple[Symbol, ...]) -> _Vocabulary:
    rows = row_names(symbols)
    names = {name: name for name in (*(s.name for s in symbols), *size_names(symbols), *rows)}
    names = {re.sub(r"_(?=\d+$)", "", name): name for name in names} | names  # `mu1` for `mu_1`
    for declared in set(_LAMBDAS) & set(names):
        names = dict.fromkeys(_LAMBDAS[:3], declared) | names
    words = sorted(
        {*names, *FUNCTIONS, *_KEYWORDS, *GREEK, "inf", "star", "opt", "old", "hat"}, key=len, reverse=True
    )
    # `mu_1` may be written `\mu_{1}`.
    spellings = (re.sub(r"_([^_]+)", r"\\0*_\\0*(?:\1(?![0-9])|\\{\\0*\1\\0*\\})", word) for word in words)
    arrays = frozenset({*rows, *(symbol.name for symbol in symbols if symbol.shape)})
    return _Vocabulary(re.compile("|".join([*spellings, "[A-Za-z]"])), names, arrays)


_UNDECLARED = r"[A-Za-z][A-Za-z0-9]*"
_SUBSCRIPTED = r"(?:\0*_\0*(?:\d+|[A-Za-z]+|\{\0*\w+\0*\})|\[\d+\])*"


def _undeclared_kind(word: str, rest: str) -> str:
    """`mean + 1` holds a name, and `erf(x)` is no product. Empty for a word that is what it seems."""
    is_function = word in FUNCTIONS or word in _KEYWORDS
    if rest.startswith("(") and not is_function:
        return "CALL" if word == "gamma" or (word not in GREEK and re.match("[A-Za-z]{2}", word)) else ""
    is_everyday = word == "Sigma" or (is_function and FUNCTIONS.get(word, word) not in ENTRYWISE)
    return "NAME" if is_everyday and re.match(r"[\s\0]*(?:[-+*/ˆ),]|$)", rest) else ""


def _word(text: str, at: int, symbols: tuple[Symbol, ...]) -> tuple[str, str, int]:
    """The kind, meaning and end of the word at `at`. Declared names win, and may stand unseparated."""
    pattern = _vocabulary(symbols).pattern if symbols else re.compile(_UNDECLARED)
    spelled = _matched(pattern, text, at)
    word, end = re.sub("[\0{}]", "", spelled), at + len(spelled)
    if symbols and word in _vocabulary(symbols).names:
        return "NAME", _vocabulary(symbols).names[word], end
    called = text[end:].lstrip(" \0").startswith(("(", "{"))
    if not symbols and (kind := _undeclared_kind(word, text[end:])):
        return kind, word, end
    if (word == "sum" and not called) or word == "Sigma":
        return "SUM", word, end
    if word == "sigma" and called and symbols:
        return "CALL", "sigmoid", end
    if word in _KEYWORDS:
        return _KEYWORDS[word], word, end
    if word in FUNCTIONS:
        return "CALL" if called else "FUNCTION", FUNCTIONS[word], end
    if symbols:
        return "NAME", word, end
    subscript = _matched(re.compile(_SUBSCRIPTED), text, end)
    return "NAME", word + re.sub("[\0{}]", "", subscript), end + len(subscript)


def _matched(pattern: re.Pattern[str], text: str, at: int) -> str:
    found = pattern.match(text, at)
    assert found
    return found[0]


def _scan(source: str, symbols: tuple[Symbol, ...]) -> Iterator[Token]:
    text, origins = respell(source, any(symbol.shape for symbol in symbols))
    at, spaced, word, word_end = 0, False, "", 0
    while found := _PIECE.match(text, at):
        piece, end = found[0], found.end()
        if piece.isspace() or piece in (BREAK, "$", "`"):
            at, spaced = end, spaced or piece != BREAK
            continue
        if found["word"]:
            if at >= word_end:
                word, word_end = piece, end
            kind, piece, end = _word(text, at, symbols)
        elif found["method"] in FUNCTIONS:
            kind, piece = "METHOD", FUNCTIONS[found["method"]]
        else:
            kind = "NUMBER" if found["number"] else _KINDS.get(piece, "STRANGE")
        yield Token(kind, piece, origins[at], spaced, word)
        at, spaced = end, False


def _parts_statements(ahead: list[Token]) -> bool:
    """A semicolon does, and a comma before a definition."""
    kinds = " ".join(token.kind for token in ahead)
    return bool(re.match("SEMICOLON|COMMA NAME (UNDER (NAME|OPEN NAME CLOSE) )?EQUALS", kinds))


def split(source: str, symbols: tuple[Symbol, ...]) -> list[list[list[Token]]]:
    """The tokens of each side of each equation. A line that starts with `=` goes on from the one before."""
    if len(source) > MAX_LENGTH:
        raise FormulaError("too_long", limit=MAX_LENGTH)
    tokens = list(_scan(source, symbols))
    equations: list[list[list[Token]]] = [[[]]]
    depth = 0
    for place, (token, following) in enumerate(zip(tokens, [*tokens[1:], None], strict=False)):
        depth += (token.kind in ("OPEN", "LIST")) - (token.kind in ("CLOSE", "END_LIST"))
        if token.kind == "EQUALS" and depth <= 0:
            equations[-1].append([])
        elif token.kind == "LINE" and (depth > 0 or not following or following.kind in ("EQUALS", "SIGN")):
            continue
        elif token.kind in ("THEN", "LINE") or (depth <= 0 and _parts_statements(tokens[place : place + 7])):
            equations.append([[]])
        elif token.text not in (".", ",", ";") or (following and following.kind not in ("LINE", "THEN")):
            equations[-1][-1].append(token)
    return [sides for sides in equations if any(sides)]


def pair_brackets(tokens: list[Token], source: str, symbols: tuple[Symbol, ...]) -> list[Token]:
    """Tells opening bars from closing ones and `X[i]` from a list, and refuses what does not pair up."""
    arrays = _vocabulary(symbols).arrays if symbols else frozenset()
    paired: list[Token] = []
    opened: list[Token] = []
    indexable = False
    for token in tokens:
        after_operand = bool(paired) and paired[-1].kind in _ENDS_OPERAND
        closes = bool(opened) and _CLOSERS[opened[-1].text] == token.text
        if token.kind == "STRANGE":
            raise FormulaError("strange", source, token.at, text=repr(token.text)[1:-1].replace("\\\\", "\\"))
        if token.kind == "BAR" and closes and after_operand:
            token = token._replace(kind="END_BAR")
        elif token.text == "[" and indexable and not token.spaced:
            token = token._replace(kind="INDEX")
        indexable = token.kind == "NAME" and token.text in arrays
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
