"""Writes LaTeX, Unicode and Word's notation in plain signs, remembering where each part stood.

This is one pass, in which each command or character is looked up on its own. What the signs mean together is the
grammar's business.
"""

import re
import unicodedata
from collections import Counter
from functools import cache
from typing import NamedTuple

from grader.formulas.functions import FUNCTIONS, GREEK
from grader.formulas.tree import FormulaError

# Ends a word without being a space, which matters in `1/2θ`.
BREAK = "\0"
# A bar that is known to open, the brackets of a LaTeX matrix, and words set apart at the end of a line.
LEFT_BAR, MATRIX_OPEN, MATRIX_CLOSE, REMARK = "⟦", "⟪", "⟫", "※"
BOLD_ONE = "𝟙"  # an indicator, or a vector of ones
_MAX_DEPTH = 60

_SIGNS = {
    **dict.fromkeys("−–—‐‑־", "-"),
    **dict.fromkeys("⋅∙•", "·"),
    **dict.fromkeys("÷⁄∕", "/"),
    **dict.fromkeys("∘○", "⊙"),
    **dict.fromkeys("′’", "'"),
    **dict.fromkeys("≔≡≜", "="),
    **dict.fromkeys("⇔⇒⟺⟹→⟶∴", "⇔"),
    **dict.fromkeys("▒~", " "),
    **dict.fromkeys("├┤\u20d7$`", BREAK),
    **dict.fromkeys("𝟙𝟏", BOLD_ONE),
    **dict(zip("∗∥∣ˆ〖〗┬┴⟦⟧⩽⩾⟩⌋⌉Π⋯", "*‖|^{}_^[]≤≥)))∏…", strict=True)),
    **{letter: f"{BREAK}{name}{BREAK}" for name, letter in GREEK.items()},
    **{sign: f"{BREAK}{word}{BREAK}" for sign, word in {"√": "sqrt", "∛": "cbrt", "∞": "inf"}.items()},
    **{sign: f"{BREAK}{word}(" for sign, word in {"⟨": "dot", "⌊": "floor", "⌈": "ceil"}.items()},
}
_ACCENTS_AFTER = {"\u0302": "hat", "\u0304": "bar", "\u0305": "bar", "\u0303": "tilde"}
_SIZES = [f"{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")]
_COMMANDS = {
    **{name: f"{BREAK}{name}{BREAK}" for name in (*GREEK, *FUNCTIONS, "arg", "argmin", "argmax")},
    **{f"var{name}": f"{BREAK}{name}{BREAK}" for name in ("phi", "theta", "epsilon", "rho", "Sigma")},
    **dict.fromkeys(("left", "right", "middle", "limits", "nolimits", "nonumber", "notag", *_SIZES), BREAK),
    **dict.fromkeys(("displaystyle", "textstyle", "scriptstyle", "rm", "bf", "it", "sf", "cal"), BREAK),
    **dict.fromkeys("![]()", BREAK),
    **dict.fromkeys(("quad", "qquad", "enspace", "thinspace", ",", ";", ":", " ", "\n"), " "),
    **dict.fromkeys(("lVert", "rVert", "Vert", "|", "parallel"), "‖"),
    **dict.fromkeys(("rvert", "vert", "mid"), "|"),
    **dict.fromkeys(("Leftrightarrow", "Rightarrow", "Longleftrightarrow", "Longrightarrow"), "⇔"),
    **dict.fromkeys(("iff", "implies", "to", "rightarrow", "longrightarrow", "therefore"), "⇔"),
    **dict.fromkeys(("le", "leq", "leqslant"), "≤"),
    **dict.fromkeys(("ge", "geq", "geqslant"), "≥"),
    **dict.fromkeys(("ne", "neq"), "≠"),
    **dict.fromkeys(("leftarrow", "longleftarrow", "gets"), "←"),
    **dict.fromkeys(("coloneqq", "equiv", "triangleq"), "="),
    **dict.fromkeys(("dots", "ldots", "cdots"), "…"),
    **dict.fromkeys(("top", "intercal"), "⊤"),
    **dict.fromkeys(("odot", "circ"), "⊙"),
    **dict.fromkeys(("ast", "star"), "*"),
    **dict.fromkeys(("land", "wedge"), "∧"),
    **dict.fromkeys(("lor", "vee"), "∨"),
    **dict.fromkeys(("prod", "Pi"), "∏"),
    **dict.fromkeys(("{", "lbrace"), "("),
    **dict.fromkeys(("}", "rbrace", "rangle", "rfloor", "rceil"), ")"),
    **dict.fromkeys(("lbrack", "llbracket"), "["),
    **dict.fromkeys(("rbrack", "rrbracket"), "]"),
    "cdot": "·",
    "times": "×",
    "div": "/",
    "prime": "'",
    "dagger": "†",
    "nabla": "∇",
    "sum": "∑",
    "lt": "<",
    "gt": ">",
    "in": "∈",
    "forall": "∀",
    "approx": "≈",
    "partial": "∂",
    "colon": ":",
    "%": "%",
    "#": f"{BREAK}number ",
    "_": "_",
    "over": "⌿",
    "choose": "¦",
    "lvert": LEFT_BAR,
    "ell": f"{BREAK}l{BREAK}",
    "infty": _SIGNS["∞"],
    "langle": _SIGNS["⟨"],
    "lfloor": _SIGNS["⌊"],
    "lceil": _SIGNS["⌈"],
}
# Commands that take arguments.
_BOLD = ("boldsymbol", "bm", "pmb", "vec", "mathbf", "mathbb", "mathbbm", "mathds", "textbf")
_FONTS: tuple[str, ...] = (
    *_BOLD,
    "underline",
    "text",
    "textrm",
    "textit",
    "textsf",
    "texttt",
    "mbox",
    "mathop",
)
_FONTS += ("mathrm", "mathit", "mathsf", "mathtt", "mathcal", "mathscr", "operatorname")
_ACCENTS = {"hat": "hat", "widehat": "hat", "tilde": "tilde", "widetilde": "tilde"}
_ACCENTS |= dict.fromkeys(("bar", "overline"), "bar")
_PAIRS = dict.fromkeys(("frac", "dfrac", "tfrac", "cfrac"), "frac")
_PAIRS |= dict.fromkeys(("binom", "dbinom", "tbinom"), "binom")
_UNSEEN = ("tag", "label", "color", "textcolor", "hspace", "phantom")
_WRAPPERS = {"boxed": "{}", "fbox": "{}", "substack": "{}", "norm": "‖‖", "abs": f"{LEFT_BAR}|"}


class _Layout(NamedTuple):
    """What an environment's parts are written as."""

    opener: str
    closer: str
    tab: str  # for `&`
    line: str  # for `\\`


_LINES, _CASES = _Layout("", "", " ", "⏎"), _Layout("(", ")", ",", ";")
_MATRIX = _Layout(MATRIX_OPEN, MATRIX_CLOSE, ",", ";")
_LAYOUTS = {
    **dict.fromkeys(("aligned", "align", "equation", "gather", "gathered", "split", "multline"), _LINES),
    **dict.fromkeys(("matrix", "bmatrix", "pmatrix", "smallmatrix", "array"), _MATRIX),
    **dict.fromkeys(("cases", "dcases"), _CASES),
    "vmatrix": _MATRIX._replace(opener=f"{BREAK}det({MATRIX_OPEN}", closer=f"{MATRIX_CLOSE})"),
}
_ESCAPED = dict(zip("\a\b\f\n\r\t\v", "abfnrtv", strict=True))
_KNOWN = frozenset({*_COMMANDS, *_FONTS, *_ACCENTS, *_PAIRS, *_UNSEEN, *_WRAPPERS, "begin"})
_PRINTED = r"[-+]?[\d.][\d.e+-]*+"

_Text = list[tuple[str, int]]  # pieces, each with its place in the source


class Spelled(NamedTuple):
    text: str
    origins: list[int]  # for each character, its place in the source


@cache
def _lexemes() -> re.Pattern[str]:
    return re.compile(
        r"(?P<unseen>#[^\n]*|```[a-z]*\n|\\(?:left|right)\s*\.)"
        r"|(?P<remark>\\q?quad\s*(?:\\text\{(?!\s*(?:otherwise|else))[^{}]*\}|\(\d+\))(?=[\s$]*(?:\\\\|\\end|$)))"
        r"|(?P<brace>\\left\s*\\\{\s*)?\\begin\s*\{(?P<begin>[a-z]+)\*?\}(?:(?<=array\})\s*\{[lcr| ]*\})?"
        r"|(?P<end>\\end\s*\{[a-z]+\*?\})"
        r"|\{\s*\\[Bb]igg?[lr]?\s*(?P<sized>\\[A-Za-z]+|\\?.)\s*\}"
        r"|(?P<bar>\\left\s*(?:\||\\vert(?![a-z])))"
        r"|(?P<line>\\\\(?:\[[\d.]+(?:pt|ex|em|mm)\])?|\\(?=[\d-]))"
        r"|\\(?P<command>[A-Za-z]+|.)"
        r"|(?P<table>(?:\{\s*)?[■█])(?=\()"
        rf"|(?P<printed>\[\s*{_PRINTED}(?:[\s;]+{_PRINTED})+\s*\])"
        r"|(?P<rows>(?<=[\d. ]\])\s+(?=\[[-\d\s.][^,]*\]\s*\]\s*$))"
        r"|\s?(?P<accent>[\u0302-\u0305])|(?P<tab>(?:,\s*)?&+)|.",
        re.DOTALL,
    )


def restore_backslashes(text: str) -> str:
    """Without an `r` before the quotes, Python reads the `\\t` of `\\theta` as a tab."""

    def restored(found: re.Match[str]) -> str:
        command = _ESCAPED[found[1]] + found[2]
        is_command = command in _KNOWN and (len(command) > 2 or found[1] != "\n")
        return f"\\{command}" if is_command else found[0]

    if "\begin" in text:  # then each `\\` that ends a line has become one backslash
        text = re.sub(r"(?<!\\)\\(?=\s)(?![\t\f])", r"\\\\", text)
    return re.sub("([\a\b\f\n\r\t\v])([A-Za-z]+)", restored, text)


def _plain(character: str) -> str:
    if character in _SIGNS or character.isascii() or character in "≠…":
        return _SIGNS.get(character, character)
    if unicodedata.category(character) == "Cf":
        return ""
    parts = unicodedata.normalize("NFKD", character)
    if "⁄" in parts:
        return BREAK + "frac{{{}}}{{{}}}".format(*parts.split("⁄"))
    accented = {mark: f"_{name}{BREAK}" for mark, name in _ACCENTS_AFTER.items()}
    return "".join(accented.get(part) or _SIGNS.get(part, part) for part in parts)


def _level(character: str) -> str:
    """`^` for a raised character, and `_` for a lowered one."""
    tag = unicodedata.decomposition(character).partition(" ")[0] if character else ""
    return {"<super>": "^", "<sub>": "_"}.get(tag, "")


def _joined(text: _Text) -> str:
    return "".join(piece for piece, _ in text).replace(BREAK, "").strip()


class _Speller:
    def __init__(self, source: str) -> None:
        self.source, self.at, self.depth = source, 0, 0
        self.layouts: list[_Layout] = []

    def rest(self) -> _Text:
        text: _Text = []
        while self.at < len(self.source):
            text += self._next()
        return text

    def _next(self) -> _Text:
        found = _lexemes().match(self.source, self.at)
        assert found
        at, self.at = self.at, found.end()
        if found[0][0] == "\\" and self._is_left_division(at):
            self.at = at + 1
            return [("∖", at)]
        if found["command"]:
            return self._command(found["command"], at)
        if found[0] == "¯":
            return self._accented("bar", at)
        if found["table"]:  # as Word writes a matrix, or with a brace a list of cases
            self.layouts.append(layout := _CASES if "{" in found[0] else _MATRIX)
            rows = [(";" if piece == "@" else piece, place) for piece, place in self._argument("()")]
            return [(self.layouts.pop().opener, at), *rows, (layout.closer, at)]
        if level := _level(found[0][0]):
            while _level(self.source[self.at : self.at + 1]) == level:
                self.at += 1
            return [(f"{level}{{{''.join(map(_plain, self.source[at : self.at]))}}}", at)]
        return [(self._sign(found), at)]

    def _is_left_division(self, at: int) -> bool:
        """MATLAB's `A \\ b`, in text that is not LaTeX."""
        return self.source[at - 1 : at + 2] in (" \\ ", ")\\(", ")\\ ") and self.source.count("\\") == 1

    def _sign(self, found: re.Match[str]) -> str:
        layout = self.layouts[-1] if self.layouts else None
        match found.lastgroup:
            case "begin" if found["begin"] in _LAYOUTS:
                self.layouts.append(_CASES if found["brace"] else _LAYOUTS[found["begin"]])
                return self.layouts[-1].opener
            case "end" if layout:
                return self.layouts.pop().closer
            case "line" if layout or len(found[0]) > 1:
                return (layout or _LINES).line
            case "tab" if layout:
                return "," * (layout == _LINES and "," in found[0]) + layout.tab
            case "tab":
                return " " if self.source.startswith("=", self.at) else "∧"
            case "sized":
                return _COMMANDS.get(found["sized"][1:], found["sized"])
            case "printed":  # as numpy prints an array
                return re.sub(r"(?<=[\d.])\s+(?=[-+\d.])", ",", found[0])
            case "accent":
                return _plain(found["accent"])
            case None:
                return _plain(found[0])
        signs = {"unseen": " ", "remark": REMARK, "bar": LEFT_BAR, "rows": ","}
        return signs.get(found.lastgroup, found[0])

    def _argument(self, brackets: str = "{}") -> _Text:
        """What stands in the brackets that come next, or else one character or command."""
        while self.source[self.at : self.at + 1].isspace():
            self.at += 1
        self.depth += 1
        if self.depth > _MAX_DEPTH:
            raise FormulaError("too_deep")
        start, unclosed = self.at, 0
        text: _Text = []
        is_bracketed = self.source.startswith(brackets[0], start)
        while self.at < len(self.source) and (unclosed or not text):
            first, before = self.source[self.at], self.at
            text += self._next()
            if is_bracketed and self.at == before + 1:
                unclosed += (first == brackets[0]) - (first == brackets[1])
        if unclosed or not text:
            raise FormulaError("unclosed" if text else "unfinished", self.source, start)
        self.depth -= 1
        return text[1:-1] if is_bracketed else text

    def _command(self, name: str, at: int) -> _Text:
        def filled(*parts: str | _Text) -> _Text:
            return [piece for part in parts for piece in ([(part, at)] if isinstance(part, str) else part)]

        if name in _FONTS:
            self.at += name == "operatorname" and self.source.startswith("*", self.at)
            is_script, inner = self.source[:at].rstrip().endswith(("^", "_")), self._argument()
            if name in _BOLD and _joined(inner) == "1":
                return filled(BOLD_ONE)
            return filled("{", inner, "}") if is_script else filled(BREAK, inner, BREAK)
        if name in _ACCENTS:
            return self._accented(_ACCENTS[name], at)
        if name in _PAIRS:
            top, bottom = self._argument(), self._argument()
            return filled(f"{BREAK}{_PAIRS[name]}{{", top, "}{", bottom, "}")
        if name in _UNSEEN:
            self._argument()
            return filled(BREAK)
        if name == "substack":
            return [("," if piece == "⏎" else piece, place) for piece, place in self._argument()]
        if name in _WRAPPERS and self.source[self.at :].lstrip().startswith("{"):
            return filled(_WRAPPERS[name][0], self._argument(), _WRAPPERS[name][1])
        if name in ("underbrace", "overbrace"):  # the words under the brace are a remark
            inner = self._argument()
            if words := re.compile(r"\s*[_^]\s*\{\s*\\text\{[^{}]*\}\s*\}").match(self.source, self.at):
                self.at = words.end()
            return filled(BREAK, inner, BREAK)
        if name == "underset":
            below = self._argument()
            return filled(self._argument(), "_{", below, "}")
        if name == "sqrt" and self.source[self.at :].lstrip().startswith("["):
            degree = self._argument("[]")
            return filled(f"{BREAK}nthroot({{", degree, "},{", self._argument(), "})")
        return filled(_COMMANDS.get(name, f"\\{name}{BREAK}"))

    def _accented(self, accent: str, at: int) -> _Text:
        """An accent on a letter is part of its name. A bar over more than that is a mean."""
        inner = self._argument("()" if self.source.startswith("(", self.at) else "{}")
        letter = _joined(inner).strip("{} ")
        if accent == "bar" and len(letter) > 1 and letter not in GREEK:
            return [(f"{BREAK}mean(", at), *inner, (")", at)]
        if letter.isalpha():
            return [(f"{BREAK}{letter}_{accent}{BREAK}", at)]
        return [("{", at), *inner, (f"}}_{accent}{BREAK}", at)]


def _seen(text: _Text) -> Counter[str]:
    """The letters, digits and signs that a reader sees."""
    plain = re.sub(r"frac|sqrt|_hat|_bar|_tilde", "", _joined(text))
    return Counter(re.findall(r"[A-Za-z\d+=-]", plain))


def respell(source: str) -> Spelled:
    text = _Speller(source).rest()
    # Copied from Wikipedia, a formula comes twice: flattened, and then as LaTeX.
    if twice := re.fullmatch(r"([^\\]+)\{\\(?:display|text)style.*", source, re.DOTALL):
        latex = [piece for piece in text if piece[1] >= twice.end(1)]
        is_flattened = len(twice[1].split()) > 1 and _seen(text[: -len(latex)]) == _seen(latex)
        text = latex if is_flattened else text
    return Spelled("".join(piece for piece, _ in text), [at for piece, at in text for _ in piece])
