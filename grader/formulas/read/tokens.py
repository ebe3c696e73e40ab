"""Cuts a formula into the grammar's tokens."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from grader.formulas.declarations import row_names, size_names
from grader.formulas.functions import ENTRYWISE, FUNCTIONS, GREEK
from grader.formulas.read.spelling import (
    BOLD_ONE,
    BREAK,
    LEFT_BAR,
    MATRIX_CLOSE,
    MATRIX_OPEN,
    REMARK,
    respell,
)
from grader.formulas.tree import FormulaError, Symbol

MAX_LENGTH, MAX_NESTING = 4000, 30
# Letters that are taken for an index although no sum names them, as in Σ x_i y_i.
INDEX_LETTERS = frozenset("ijklmn")
ENDS_OPERAND = frozenset({"NUMBER", "NAME", "CLOSE", "END_LIST", "END_BAR", "MARK", "BANG", "ATTRIBUTE"})

_KINDS = {
    **dict.fromkeys("+-", "SIGN"),
    **dict.fromkeys("*·×/⫽@⊙∖.", "TIMES"),
    **dict.fromkeys(("^", "**", ".^"), "POWER"),
    **dict.fromkeys("<>≤≥≠", "COMPARE"),
    **dict.fromkeys("=←≈", "EQUALS"),
    **dict.fromkeys("({", "OPEN"),
    **dict.fromkeys(")}", "CLOSE"),
    **dict.fromkeys(("[", MATRIX_OPEN), "LIST"),
    **dict.fromkeys(("]", MATRIX_CLOSE), "END_LIST"),
    **dict.fromkeys(("|", "‖", LEFT_BAR), "BAR"),
    **dict.fromkeys("'⊤†", "MARK"),
    **dict.fromkeys("∑∏", "SUM"),
    **dict.fromkeys("⌿¦", "OVER"),
    **dict.fromkeys("⏎\n", "LINE"),
    "_": "UNDER",
    "!": "BANG",
    ",": "COMMA",
    ";": "SEMICOLON",
    ":": "COLON",
    "∇": "NABLA",
    "⇔": "THEN",
    "∧": "AND",
    "∨": "OR",
    "∈": "IN",
    "∀": "ALL",
    "…": "RANGE",
    BOLD_ONE: "NAME",
    REMARK: "REMARK",
}
_DIGRAPHS = {
    **dict.fromkeys(("<=>", "<==>", "=>", "==>", "->", "-->"), "⇔"),
    "<=": "≤",
    ">=": "≥",
    "!=": "≠",
    "==": "=",
    ":=": "=",
    "<-": "←",
    "//": "⫽",
    ".*": "⊙",
    "./": "/",
    ".T": "⊤",
    "'fro'": "F",
    '"fro"': "F",
}
_KEYWORDS = {"frac": "PAIR", "binom": "PAIR", "argmin": "ARGMIN", "argmax": "ARGMIN"}
_CONNECTIVES = {
    **dict.fromkeys(("where", "with", "כאשר"), "WHERE"),
    **dict.fromkeys(("let", "Let", "then"), "SEMICOLON"),
    **dict.fromkeys(("if", "when", "for", "אם", "עבור"), "IF"),
    **dict.fromkeys(("else", "otherwise", "אחרת"), "ELSE"),
    "and": "AND",
    "וגם": "AND",
    "or": "OR",
    "או": "OR",
    "in": "IN",
    "לכל": "ALL",
}
_SAME_LETTERS = (("lambda", "lam", "lamda", "lmbda", "lambda_"), ("epsilon", "eps"))
_MARKS = ("inf", "star", "opt", "old", "hat", "bar", "tilde", "range", "None", "newaxis", "True")
_COUNTED = ("samples", "points", "parameters", "weights", "features", "pixels")
# In numpy the second argument of these is an axis, and `sum` adds up every entry.
_IN_NUMPY = {"max": "amax", "min": "amin", "sum": "total"}
_SPACE = r"[\s\0]*+"
_NUMBER = (
    r"(?:\d+\.?\d*|\.\d+)[eE][-+]?\d+|\d*\.\d+(?:(?<=\.\d{3})(?: \d{3})+(?![\d.]))?|\d+(?:\.(?![A-Za-z.]))?"
)
_GROUPED = r"[1-9]\d{0,2}(?P<gap>,\0 ?|[ ,_']|\{,\})\d{3}(?:(?P=gap)\d{3})*(?!\d)(?:\.\d+)?"
_UNDECLARED = r"(?:sqrt|ln|exp|sinh?|cosh?|tanh?|log(?!(?:2|10)(?!\d)|1p))(?=\d)|[A-Za-z][A-Za-z0-9]*"
_SUBSCRIPTED = r"(?:\0*_\0*(?:\d+|[A-Za-z]+|\{\0*\w+\0*\})|\[\d+\])*"


@cache
def _lexemes() -> re.Pattern[str]:
    d, ends_operand = rf"(?:∂|d){_SPACE}", r"(?![\s\0]*[\w({\[.])"
    return re.compile(
        rf"(?P<range>(?:,{_SPACE})?(?:\.\.\.?|…)(?:{_SPACE},)?)"
        rf"|(?P<number>{_NUMBER})(?P<percent>{_SPACE}%{ends_operand})?"
        r"|(?P<library>(?:(?:np|numpy|math|sp|sympy|scipy|torch|linalg|special)\.)+)(?=[A-Za-z])"
        rf"|(?P<keyword>axis|dim|ord|rcond|keepdims|ddof){_SPACE}=(?!=)"
        rf"|(?:frac\{{{_SPACE}{d}\}}\{{{_SPACE}{d}(?P<by>\w+){_SPACE}\}}"
        rf"|{d}/{_SPACE}{d}(?P<by_plain>[A-Za-z]++))(?={_SPACE}[^-+*/^),=])"
        rf"|(?P<arg>arg{_SPACE}m(?:in|ax))(?![a-z])"
        rf"|(?P<all>for{_SPACE}(?:all|every|each))(?![a-z])|(?P<loop>for)(?=\s+\w+\s+in\s)"
        r"|(?P<of>(?<=sum )of(?= ))"
        r"|_i_(?P<dummy>[1-4])\b"  # sympy's own indices
        r"|(?P<word>[A-Za-z]+)|(?P<hebrew>[א-ת]+)|\.(?P<attribute>size|shape)\b(?!\()|\.(?P<method>[a-z]+)(?=\()"
        r"""|<==?>|==?>|--?>|[<>!=:]=|<-(?=\s)|//|\*\*|\.[*/^]|\.T(?![a-z])|['"]fro['"]|\\[A-Za-z]+|.""",
        re.DOTALL | re.ASCII,
    )


class Token(NamedTuple):
    kind: str
    text: str
    at: int  # in the source
    spaced: bool = False  # white space stands before it
    word: str = ""  # the run of letters that a name was cut from
    goes_on: bool = False  # it is not the first piece of that word


class Vocabulary(NamedTuple):
    pattern: re.Pattern[str]
    names: dict[str, str]  # by spelling
    arrays: frozenset[str]
    stems: frozenset[str]  # `mu`, where `mu_1` is declared


@lru_cache(64)
def vocabulary(symbols: tuple[Symbol, ...]) -> Vocabulary:
    rows = row_names(symbols)
    names = {name: name for name in (*(s.name for s in symbols), *size_names(symbols), *rows)}
    stems = frozenset(name.partition("_")[0] for name in names) - names.keys()
    names = {re.sub(r"_(?=\d+$)", "", name): name for name in names} | names  # `mu1` for `mu_1`
    for spellings in _SAME_LETTERS:
        for declared in set(spellings) & set(names):
            names = dict.fromkeys(spellings, declared) | names
    words = sorted({*names, *stems, *FUNCTIONS, *_KEYWORDS, *GREEK, *_MARKS}, key=len, reverse=True)

    def spelled(word: str) -> str:
        """`mu_1` may be written `\\mu_{1}`."""
        if word.endswith("_"):
            return word + r"(?![\w{\0])"
        return re.sub(r"_([^_]+)", r"[\\0 ]*_\\0*(?:\1(?![0-9])|\\{[\\0 ]*\1[\\0 ]*\\})", word)

    arrays = frozenset({*rows, *(symbol.name for symbol in symbols if symbol.shape)})
    return Vocabulary(re.compile("|".join([*map(spelled, words), "[A-Za-z]"])), names, arrays, stems)


def _matched(pattern: str | re.Pattern[str], text: str, at: int) -> str:
    found = re.compile(pattern).match(text, at)
    return found[0] if found else ""


def _undeclared_kind(word: str, rest: str) -> str:
    """`mean + 1` holds a name, and `foo(x)` is no product. Empty for a word that is what it seems."""
    is_function = word in FUNCTIONS or word in _KEYWORDS
    if rest.startswith("(") and not is_function:
        return "CALL" if word == "gamma" or (word not in GREEK and re.match("[A-Za-z]{2}", word)) else ""
    is_everyday = word == "Sigma" or (is_function and FUNCTIONS.get(word, word) not in ENTRYWISE)
    return "NAME" if is_everyday and re.match(rf"{_SPACE}(?:[-+*/),]|$)", rest) else ""


class _Scanner:
    def __init__(self, source: str, symbols: tuple[Symbol, ...], has_sigmoid: bool) -> None:
        self.text, self.origins = respell(source)
        self.symbols, self.known, self.has_sigmoid = symbols, vocabulary(symbols), has_sigmoid
        self.tokens: list[Token] = []
        self.brackets: list[Token] = []  # that are open

    def scan(self) -> list[Token]:
        at, spaced, library = 0, False, ""
        while found := _lexemes().match(self.text, at):
            if (
                found[0] == BREAK
                or (found[0].isspace() and found[0] != "\n")
                or found["library"]
                or found["of"]
            ):
                at, spaced, library = found.end(), spaced or found[0].isspace(), found["library"] or ""
                continue
            word = found["word"] or ""
            for place, (kind, text, end) in enumerate(self._pieces(found, library)):
                goes_on = bool(word and place) and "UNDER" not in (kind, self.tokens[-1].kind)
                self._add(Token(kind, text, self.origins[at], spaced, word, goes_on))
                at, spaced, library = min(end, len(self.text) - 1), False, ""
            at = end
        return self.tokens

    def _add(self, token: Token) -> None:
        last = self.tokens[-1].kind if self.tokens else ""
        if token.text == "<" and last not in ENDS_OPERAND and last not in ("BAR", "LINE"):  # <a, b>
            self.tokens.append(token._replace(kind="CALL", text="dot"))
            token = token._replace(kind="OPEN", text="(", word="<")
        elif token.text == ">" and self.brackets and self.brackets[-1].word == "<":
            token = token._replace(kind="CLOSE", text=")")
        if token.kind in ("OPEN", "LIST"):
            self.brackets.append(token)
            if len(self.brackets) > MAX_NESTING:
                raise FormulaError("too_deep")
        elif token.kind in ("CLOSE", "END_LIST") and self.brackets:
            self.brackets.pop()
        self.tokens.append(token)

    def _pieces(self, found: re.Match[str], library: str) -> Iterator[tuple[str, str, int]]:
        """The kind, meaning and end of each token in one lexeme."""
        piece, end = found[0], found.end()
        match found.lastgroup:
            case "number" | "percent":
                yield self._number(found)
            case "word" if library.startswith(("np", "numpy", "torch")) and piece in _IN_NUMPY:
                yield "CALL", _IN_NUMPY[piece], end
            case "word" | "hebrew" if self._connects(piece, end):
                yield _CONNECTIVES[piece], piece, end
            case "word":
                yield from self._word(found.start(), end)
            case "by" | "by_plain":
                variable = found["by"] or found["by_plain"]
                yield from (("NABLA", "∇", end), ("UNDER", "_", end))
                yield "NAME", self.known.names.get(variable, variable), end
            case "arg":
                yield "ARGMIN", f"arg{piece[-3:]}", end
            case "dummy":
                yield "NAME", "mlpq"[int(found["dummy"]) - 1], end
            case "keyword" if self.brackets:
                yield "KEYWORD", found["keyword"], end
            case "keyword":
                yield "NAME", found["keyword"], end - 1
            case "attribute":
                yield "ATTRIBUTE", found["attribute"], end
            case "method":
                yield "METHOD", _IN_NUMPY.get(piece[1:]) or FUNCTIONS.get(piece[1:], piece[1:]), end
            case "range" | "all" | "loop":
                yield {"range": "RANGE", "all": "ALL", "loop": "FOR"}[found.lastgroup], piece, end
            case _:
                sign = _DIGRAPHS.get(piece, piece)
                kind = "MARK" if self._is_mark(sign, found) else _KINDS.get(sign, "STRANGE")
                yield "NAME" if sign == "F" else kind, sign, end

    def _connects(self, word: str, end: int) -> bool:
        is_call = word == "where" and self.text.startswith("(", end)
        return word in _CONNECTIVES and word not in self.known.names and not is_call

    def _number(self, found: re.Match[str]) -> tuple[str, str, int]:
        """Digits may be grouped in threes, except where that sign parts the entries of a list."""
        grouped = re.compile(_GROUPED).match(self.text, found.start())
        if grouped and not (self.tokens and self.tokens[-1].kind in ("POWER", "UNDER")):
            in_list = bool(self.brackets) and self.brackets[-1].kind == "LIST"
            in_wrapper = all(bracket.text == "{" for bracket in self.tokens)
            if {",": in_wrapper or not self.brackets, " ": not in_list}.get(grouped["gap"], True):
                return "NUMBER", grouped[0].replace(grouped["gap"], ""), grouped.end()
        digits = found["number"].replace(" ", "")
        if found["percent"] and "e" not in digits.lower():
            return "NUMBER", f"{digits.rstrip('.')}e-2", found.end()
        return "NUMBER", digits, found.end("number")

    def _is_mark(self, sign: str, found: re.Match[str]) -> bool:
        """Whether `*` or `+` is part of a name or a script, as in `θ*`, `X^+` and `(z)_+`."""
        if sign not in ("*", "+") or not self.tokens:
            return False
        kinds, rest = [token.kind for token in self.tokens[-2:]], self.text[found.end() :].lstrip(" \0")
        if kinds[-1] in ("POWER", "UNDER"):
            return not self.text[found.end() : found.end() + 1].isdigit()
        if kinds in (["POWER", "OPEN"], ["UNDER", "OPEN"]):
            return rest.startswith(("}", ")"))
        is_attached = kinds[-1] == "NAME" and not self.text[found.start() - 1].isspace()
        return sign == "*" and is_attached and (not rest or rest.startswith(("=", "≈")))

    def _word(self, start: int, end: int) -> list[tuple[str, str, int]]:
        """A run of letters. Declared names win, and may stand unseparated."""
        if self.text[start:end] in ("grad", "nabla") and self.text[start:end] not in self.known.names:
            has_operand = _matched(rf"{_SPACE}[\w({{\[‖|]", self.text, end)
            return [("NABLA", "∇", end) if has_operand else ("NAME", self.text[start:end], end)]
        word = self.text[start:end]
        if (
            self.symbols
            and self.tokens[-1:]
            and self.tokens[-1].kind == "UNDER"
            and re.fullmatch("[ijkc]{2}", word)
        ):
            return [
                ("OPEN", "{", start),
                ("NAME", word[0], start + 1),
                ("NAME", word[1], end),
                ("CLOSE", "}", end),
            ]
        if word == "Id" and self.known.arrays and "I" not in self.known.names:
            return [("NAME", "I", end)]
        is_transpose = self.symbols and word == "Tr" and self.tokens[-1:] and self.tokens[-1].kind == "POWER"
        pieces = [("NAME", "T", start + 1) if is_transpose else self._name(start)]
        while pieces[-1][2] < end:
            pieces.append(self._name(pieces[-1][2]))
        if len(pieces) == 2 and pieces[0][0] == "NAME" and pieces[1][1] in ("hat", "bar"):  # `xbar`
            return [pieces[0], ("UNDER", "_", pieces[0][2]), pieces[1]]
        if any(kind == "FUNCTION" and len(text) > 5 for kind, text, _ in pieces[:-1]):  # `squared` is not d²
            return [("NAME", word, end)]
        # `sinc(x)` and `exp2(x)` are functions that we do not know, not products.
        digits = _matched(r"\d*(?=\()", self.text, pieces[-1][2])
        is_called = self.text.startswith("(", pieces[-1][2] + len(digits))
        if is_called and any(kind == "FUNCTION" for kind, *_ in (pieces if digits else pieces[:-1])):
            stop = pieces[-1][2] + len(digits)
            if digits or pieces[-1][0] == "NAME":
                return [("CALL", self.text[start:stop], stop)]
        return pieces

    def _name(self, at: int) -> tuple[str, str, int]:
        text, symbols = self.text, self.symbols
        spelled = _matched(self.known.pattern if symbols else _UNDECLARED, text, at)
        word, end = re.sub("[\0{} ]", "", spelled), at + len(spelled)
        rest = text[end:].lstrip(" \0")
        if word in self.known.names or word in self.known.stems:
            return "NAME", self.known.names.get(word, word), end
        if word in ("log2", "log10") and not re.match(r"[\s\0]*[A-Za-z({\[|‖⟦]", text[end:]):
            return "FUNCTION", "log", at + 3
        called = rest.startswith(("(", "{"))
        if word == "sigma" and self.has_sigmoid and rest.startswith(("(", "{", "[", "^")):
            return "CALL" if called else "FUNCTION", "sigmoid", end
        if not symbols and (kind := _undeclared_kind(word, text[end:])):
            return kind, word, end
        if (word in ("sum", "prod") and not called) or word == "Sigma":
            return "SUM", "∏" if word == "prod" else "∑", end
        if word in ("max", "min") and rest.startswith("_"):
            is_index = _matched(rf"_[\0{{( ]*[c{''.join(INDEX_LETTERS)}](?![A-Za-z])", rest, 0)
            return ("SUM", word, end) if is_index else ("ARGMIN", f"arg{word}", end)
        if word in _KEYWORDS:
            return _KEYWORDS[word], word, end
        if word in FUNCTIONS:
            return "CALL" if called else "FUNCTION", FUNCTIONS[word], end
        if word == "C" and _matched(r"\([^(),]+,[^(),]+\)", rest, 0):
            return "CALL", "binomial", end
        if word == "range" and called:
            return "CALL", word, end
        if symbols:
            return "NAME", word, end
        subscript = _matched(_SUBSCRIPTED, text, end)
        return "NAME", word + re.sub("[\0{}]", "", subscript), end + len(subscript)


def _without_unit(tokens: list[Token], symbols: tuple[Symbol, ...]) -> list[Token]:
    """`d + 1 samples`. Any other word might change the value, as `squared` does."""
    unit = tokens[-1].word if tokens and symbols else ""
    if unit not in _COUNTED or unit in vocabulary(symbols).names:
        return tokens
    return tokens[: max(place for place, token in enumerate(tokens) if not token.goes_on)]


def _without_bold(tokens: list[Token]) -> list[Token]:
    """Markdown's `**`, around all of an answer or all of its last side."""
    stars = [place for place, token in enumerate(tokens) if token.text == "**"]
    openers = [place for place in stars[:-1] if not place or tokens[place - 1].kind in ("EQUALS", "COLON")]
    if not openers or any(token.text != "." for token in tokens[stars[-1] + 1 :]):
        return tokens
    return tokens[: openers[0]] + tokens[openers[0] + 1 : stars[-1]]


def scan(source: str, symbols: tuple[Symbol, ...], has_sigmoid: bool = False) -> list[Token]:
    """With symbols, or with `has_sigmoid`, an undeclared `σ(…)` is the sigmoid."""
    if len(source) > MAX_LENGTH:
        raise FormulaError("too_long", limit=MAX_LENGTH)
    tokens = _Scanner(source, symbols, has_sigmoid or bool(symbols)).scan()
    return _without_bold(_without_unit(tokens, symbols))
