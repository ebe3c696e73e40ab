"""The logical lines of code that may not parse, where Python's own tokenizer would give up."""

import re
from itertools import accumulate

# What text picks up on its way through a Hebrew editor or a PDF, and Python refuses outside a string.
_PASTED = str.maketrans(
    dict.fromkeys("\u061c\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\ufeff\x1a")
    | dict.fromkeys("\u2066\u2067\u2068\u2069")
    | dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
    | {"\u2212": "-"}
)
# Groups are atomic, not possessive: Python before 3.11.5 matches `(…)*+` wrongly.
_TOKEN = r"""\"\"\"|'''|"(?>(?:[^"\\]|\\.)*)"?|'(?>(?:[^'\\]|\\.)*)'?|\#.*|[(\[{]|[)\]}]|\\$"""
_STRING_END = {quote: rf"(?>(?:\\.|(?!{quote})[^\\])*){quote}" for quote in ('"""', "'''")}
_NEVER_IN_BRACKETS = r"(?:def|class|import)\s|from\s+[\w.]+\s+import\s"
_IPYTHON = r"\s*+(?:[\w.]++(?>(?:,\s*+[\w.]++)*)\s*+=\s*+)?[%!]"


def without_pasted_marks(text: str) -> str:
    return text.translate(_PASTED)


def logical_lines(source: str) -> list[str]:
    """`source` in pieces that join with newlines. A bracket that is never closed ends with its line."""
    # Compiled here, because code that parses never needs them.
    tokens, string_ends = re.compile(_TOKEN), {quote: re.compile(end) for quote, end in _STRING_END.items()}
    lines = source.split("\n")
    joins = [0] * (len(lines) + 2)  # +1 where a run of continuation lines starts, -1 after it
    brackets: list[int] = []
    quote, quoted_from, continued = "", 0, False

    def join(first: int, last: int) -> None:
        joins[first + 1] += 1
        joins[last + 1] -= 1

    for number, line in enumerate(lines):
        if not quote and re.match(_NEVER_IN_BRACKETS, line):
            brackets.clear()
        if not (quote or brackets or continued) and re.match(_IPYTHON, line):
            if line.endswith("\\"):
                join(number, number + 1)
            continue  # a shell's quotes and brackets need not match
        position, continued = 0, False
        while found := (string_ends[quote].match if quote else tokens.search)(line, position):
            token, position = found.group(), found.end()
            if quote:
                quote = ""
                join(quoted_from, number)
            elif token in _STRING_END:
                quote, quoted_from = token, number
            elif token in "([{":
                brackets.append(number)
            elif token in ")]}" and brackets:
                join(brackets.pop(), number)
            elif token == "\\":
                continued = True
                join(number, number + 1)

    pieces: list[list[str]] = []
    for line, is_continuation in zip(lines, accumulate(joins), strict=False):
        if is_continuation:
            pieces[-1].append(line)
        else:
            pieces.append([line])
    return ["\n".join(piece) for piece in pieces]
