"""Rewrites LaTeX, Unicode and numpy spellings as one plain spelling, remembering where each part stood."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from grader.formulas.functions import FUNCTIONS, GREEK

# Ends a word without being a space, which matters in `1/2θ`.
BREAK = "\0"
# A bar that is known to open, and the brackets of a LaTeX matrix.
LEFT_BAR, MATRIX_OPEN, MATRIX_CLOSE = "⟦", "⟪", "⟫"
NUMBER = r"(?:\d+\.?\d*|\.\d+)[eE][-+]?\d+|\d*\.\d+|\d+(?:\.(?![A-Za-z.]))?"

_SIGNS = {
    **dict.fromkeys("−–—‐‑־", "-"),
    **dict.fromkeys("⋅∙•×", "·"),
    **dict.fromkeys("÷⁄∕", "/"),
    **dict.fromkeys("∘○", "⊙"),
    **dict.fromkeys("′’⊤", "'"),
    **dict.fromkeys("←≔≈", "="),
    **dict.fromkeys("⇔⇒⟺⟹→⟶∴", "⇔"),
    "∗": "*",
    "∥": "‖",
    "∣": "|",
    "ˆ": "^",
    "√": "\\sqrt",
    "∛": "\\cbrt",
    "∞": "\\infty",
    "⟨": "\\langle",
    "⟩": "\\rangle",
    "⌊": "\\lfloor",
    "⌋": ")",
    "⌈": "\\lceil",
    "⌉": ")",
    "\u0302": "_hat",
    "\u0304": "_bar",
    "\u0305": "_bar",
    "\u0303": "_tilde",
    "∈": "\\in",
    "∂": "\\partial",
    **{letter: f"\\{name}" for name, letter in GREEK.items()},
}
_COMMANDS = {
    **{name: name for name in (*GREEK, *FUNCTIONS, "frac", "arg", "argmin", "partial")},
    **{f"var{name}": name for name in ("phi", "theta", "epsilon")},
    **dict.fromkeys(("left", "right", "limits", "nolimits", "displaystyle", "textstyle", "nonumber"), ""),
    **{f"{size}{side}": "" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r")},
    **dict.fromkeys(("quad", "qquad", ",", ";", ":", " "), " "),
    **dict.fromkeys("![]()", ""),
    **dict.fromkeys(("lVert", "rVert", "Vert", "|"), "‖"),
    **dict.fromkeys(("Leftrightarrow", "Rightarrow", "Longleftrightarrow", "Longrightarrow"), "⇔"),
    **dict.fromkeys(("iff", "implies", "to", "rightarrow", "longrightarrow", "therefore"), "⇔"),
    **dict.fromkeys(("le", "leq"), "≤"),
    **dict.fromkeys(("ge", "geq"), "≥"),
    **dict.fromkeys(("leftarrow", "gets", "approx", "coloneqq"), "="),
    "cdot": "·",
    "times": "·",
    "ast": "*",
    "star": "*",
    "div": "/",
    "odot": "⊙",
    "circ": "⊙",
    "top": "'",
    "intercal": "'",
    "prime": "'",
    "dagger": "†",
    "nabla": "∇",
    "sum": "∑",
    "infty": "inf",
    "lvert": LEFT_BAR,
    "rvert": "|",
    "vert": "|",
    "mid": "|",
    "{": "(",
    "}": ")",
    "\\": "⏎",
    "dfrac": "frac",
    "tfrac": "frac",
    "binom": "binom",
    "dbinom": "binom",
    "langle": "dot(",
    "lfloor": "floor(",
    "lceil": "ceil(",
    "rangle": ")",
    "rfloor": ")",
    "rceil": ")",
}
_FONT = r"\\(?:boldsymbol|bm|pmb|vec|underline|text(?:bf|rm|it)?|math(?:bf|rm|it|sf|cal|bb)|operatorname\*?)(?![a-z])"
_ESCAPED = dict(zip("\a\b\f\n\r\t\v", "abfnrtv", strict=True))
_SPECIAL = ("begin", "bar", "tilde", "boldsymbol", "bm", "vec", "text", "textbf", "textrm", "tag")

Rule = tuple[str, str | Callable[[re.Match[str]], str]]


class Spelled(NamedTuple):
    text: str
    origins: list[int]  # for each character, its place in the source


def restore_backslashes(text: str) -> str:
    """Without an `r` before the quotes, Python reads the `\\t` of `\\theta` as a tab."""

    def restored(found: re.Match[str]) -> str:
        command = _ESCAPED[found[1]] + found[2]
        return f"\\{command}" if len(command) > 2 and command in (*_COMMANDS, *_SPECIAL) else found[0]

    if "\begin" in text:  # then each `\\` that ends a line has become one backslash
        text = re.sub(r"(?<!\\)\\(?=\s)(?![\t\f])", r"\\\\", text)
    return re.sub("([\a\b\f\n\r\t\v])([A-Za-z]+)", restored, text)


def _plain_character(found: re.Match[str]) -> str:
    character = found[0]
    if unicodedata.category(character) == "Cf":
        return ""
    if character in _SIGNS:
        return _SIGNS[character] + BREAK * _SIGNS[character][-1].isalpha()
    plain = "".join(_SIGNS.get(c, c) for c in unicodedata.normalize("NFKD", character))
    if "/" in plain:
        return character if found.string[: found.start()][-1:].isdigit() else f"({plain})"  # 2½ is unclear
    return plain + BREAK * (len(plain) > 1)


def _script(mark: str) -> Callable[[re.Match[str]], str]:
    return lambda found: f"{mark}{{{unicodedata.normalize('NFKC', found[0])}}}"


def _command(found: re.Match[str]) -> str:
    return BREAK + _COMMANDS[found[1]] + BREAK if found[1] in _COMMANDS else found[0]


def _matrix(found: re.Match[str]) -> str:
    rows = re.sub(r"\\\\|\\(?=[\s\d-])", ";", found[1]).replace("&", ",").rstrip("; \n")
    return MATRIX_OPEN + rows + MATRIX_CLOSE


def _sample(found: re.Match[str]) -> str:
    """`x_j^{(i)T}` picks the sample first, then the component, and then transposes."""
    return f"_{{{found[2]}}}{found[1] or ''}" + "'" * bool(found[3])


# In a pattern, `~` stands for optional white space.
_REMARKS: list[Rule] = [(r"#[^\n]*", "")]
_UNICODE: list[Rule] = [
    ("[⁰¹²³⁴-⁹⁺⁻⁽⁾ⁱⁿᵀᴺᵈᵗᵏʲˣ]+", _script("^")),
    ("[₀-₉₊₌ᵢⱼₖₘₙₜ]+", _script("_")),
    (r"[^\x00-\x7f]", _plain_character),
]
_LATEX: list[Rule] = [
    (r"\\begin\{(?:[bp]?matrix\}|array\}\{[lcr]*\})((?:(?!\\begin).)*?)\\end\{\w+\}", _matrix),
    (r"\\(?:begin|end)\{(?:aligned|align\*?|equation\*?|gather(?:ed|\*)?|split)\}|&", " "),
    (r"\\tag\{[^{}]*\}|\\q?quad~\\text\{[^{}]*\}(?=[\s$]*(?:\\\\|$))|\x7e", " "),  # remarks and ties
    (r"\\in(?![a-z])~(?:\\mathbb~)?\{?R\}?(?:\^(?:\w|\{\w+\}))?", ""),  # argmin over all θ ∈ ℝᵈ
    (r"\{([^{}]{1,200})\\over(?![a-z])([^{}]{1,200})\}", r"\\frac{\1}{\2}"),
    (r"\\left~\|", LEFT_BAR),
    (
        r"\\math(?:bb|bf|ds)~\{[1I]\}(?:~_(?=\{[^=]{0,200}?(?:[<>]|\\[lg]e))|(?=~(?:\\left)?\\?[\[({]))",
        " 1",
    ),  # an indicator
    (_FONT + r"~\{([^{}]*)\}", BREAK + r"\1" + BREAK),
    (r"\\(?:wide)?(hat|bar|tilde)(?![a-z])~(?:\{~(\\?\w+)~\}|(\\[A-Za-z]+|\w))", "\0\\2\\3_\\1\0"),
    (r"\\overline~\{~(\\?\w+)~\}", "\0\\1_bar\0"),
    (_FONT + r"~\{([^{}]*)\}", BREAK + r"\1" + BREAK),
    (_FONT, BREAK),
    (r"\\mathop~\{([^{}]*)\}", r"\1"),
    (r"\\underset~(\{[^{}]*\})~\{([^{}]*)\}", r"\2_\1"),
    (r"\\([A-Za-z]+|.)", _command),
    (r"\bfrac~(\d)~(\d)", r"frac{\1}{\2}"),
    (r"\bsqrt~\[([^]]*)\]~\{", r"nthroot{\1,"),
    (r"\bfrac~\{~(?:partial|d)~\}~\{~(?:partial|d)~(\w+)~\}", r"∇_{\1}"),
]
_NUMPY: list[Rule] = [
    (r"\b(?:(?:np|numpy|math|sp|sympy|scipy|linalg|special)\.)+", BREAK),
    (r"lstsq\((\w+),~(\w+)(?:,[^()]{0,20})?\)\[0\]", r"(pinv(\1)@\2)"),
    (r"\.size\b", ".size()"),
    (r"\.shape\[0\]", ".len()"),
    (r"\.shape\[1\]", ".T.len()"),
    (r"\.T(?![a-z])", "'"),
    (r"\.(?=[*^])", ""),
]
_BRACKETS: list[Rule] = [
    (r"\[~:~,~(?:None|newaxis)~\]", ".column()"),
    (r",~:~\]", "]"),
    (r",~([i-n])~=~(\d)~\.\.\.?~(\w+)~\)", r",(\1,\2,\3))"),
    (r"\b(?:axis|ord)~=", ""),
    (r"(?<=sum\()\[(.{1,300}?\bfor \w in range\([\w()]+)\]", r"\1"),
    (r"\bfor (\w) in range\((\w+|len\(\w+\))\)", r",(\1,0,\2-1)"),
    # As numpy prints an array.
    (r"(?<=[\d.\]])\s*\]\s+\[(?=[-\d\s.\[])(?=[^,]*\]~\]~$)", "],["),
    (r"\[~[-+]?[\d.][\d.e+-]*(?:\s+[-+]?[\d.][\d.e+-]*)+~\]", lambda m: f"[{','.join(m[0][1:-1].split())}]"),
]
_SCRIPTS: list[Rule] = [
    (r"\*\*", "ˆ"),
    (r"//", "⫽"),
    (r"<?==?>|-?->", "⇔"),
    (r"_~(?:\+|\{~\+~\})", ".relu()"),  # the positive part
    (r"<=", "≤"),
    (r">=", "≥"),
    (r"==|:=|<-(?=\s)", "="),
    (r"\^~(?:\*|\{~\*~\})|\*(?=~=)", ""),
    (r"(=~[A-Za-z]+\0*)\*~$", r"\1"),
    (r"\^~(?:'|\{~'~\})", "'"),
    (r"\^~(?:†|\+(?=\s)|\{~[†+]~\})|†", ".pinv()"),
    (r"(?:\bpartial|\bd)~/~(?:partial|d)~([A-Za-z]++)(?=~[^-+*/^ˆ),=\s\0])", r"∇_{\1}"),
]
_WORDS: list[Rule] = [
    (r"\barg~min(?![a-z])|\bmin(?=~_)", "argmin"),
    (r"\b(?:nabla|grad)(?![a-z])", "∇"),
    (r"(sqrt|(?:ln|log|exp)(?=[\d.]+~(?:[-+*·/),\]]|$)))(\d+(?:\.\d+)?)", r"\1(\2)"),
    (r"\blambda_(?![\w{\0])", "lambda"),
    (r"(?:,~)?\bwhere\b", ";"),
    (r"\b(sum|Sigma)~_~(\w~=~\d)", r"\1_{\2}"),
]
_SUBSCRIPT = r"(_~(?:\w|\{[^{}]*\}))?~"
_ARRAYS: list[Rule] = [
    (_SUBSCRIPT + r"\^~\{~\(~([i-nt]|\d+)~\)~(['T])?~\}", _sample),
    (r"(?<=[A-Za-df-z\0])" + _SUBSCRIPT + r"\^~\(([ijt])\)(T)?", _sample),
    (r"\^~(?:-~[T']|\{~-~[T']~\})", "^{-1}'"),
    (r"\^\+(?=[A-Za-z\0])", ".pinv()"),
    (r"\b_i_([1-4])\b", lambda found: "mlpq"[int(found[1]) - 1]),  # sympy's own indices
    (r"_([ijk][ijk])(?![a-z])", r"_{\1}"),
]


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern.replace("~", r"[\s\0]{0,20}"), re.DOTALL)


def _rewritten(spelled: Spelled, rules: list[Rule]) -> Spelled:
    text, origins = spelled
    for pattern, replacement in rules:
        parts, places, done = [], [], 0
        for found in _compiled(pattern).finditer(text):
            new = found.expand(replacement) if isinstance(replacement, str) else replacement(found)
            parts += [text[done : found.start()], new]
            places += origins[done : found.start()] + [origins[found.start()]] * len(new)
            done = found.end()
        text, origins = "".join(parts) + text[done:], places + origins[done:]
    return Spelled(text, origins)


def respell(source: str, with_arrays: bool) -> Spelled:
    spelled = Spelled(source, list(range(len(source))))
    # A table is compiled only for text that may need it, which keeps reading a typed number quick.
    for sign, rules in (
        ("#", _REMARKS),
        (r"[^\x00-\x7f]", _UNICODE),
        (r"\\", _LATEX),
        (r"\.[A-Za-z*^]", _NUMPY),
        (r"[:=]|for|\d\.?\s+[-+]?[\d.]|\]\s+\[", _BRACKETS),
        (r"[*^=<>≤≥†_]|d|partial|//", _SCRIPTS),
        (r"[A-Za-z]{3}|ln", _WORDS),
    ):
        if re.search(sign, spelled.text):
            spelled = _rewritten(spelled, rules)
    return _rewritten(spelled, _ARRAYS) if with_arrays else spelled
