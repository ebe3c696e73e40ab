"""Code as text. A blank often does not parse, so it is compared line by line."""

import re
import textwrap
from functools import lru_cache
from typing import NamedTuple

from grader.submission.syntax import parse

_STRING_OR_COMMENT = re.compile(r"""("(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+')|#.*""")
_LONG_STRING = re.compile(r'""".*?"""|\'\'\'.*?\'\'\'', re.DOTALL)
_HEADER = re.compile(r"([ \t]*)(?:async\s+)?(def|class)\s+(\w+)")
_HIDDEN_TESTS = re.compile(r"(?m)^.*BEGIN HIDDEN TESTS(?s:.*?)(?:END HIDDEN TESTS.*\n?|\Z)")
_FILLER = {"", "...", "pass", "raiseNotImplementedError", "raiseNotImplementedError()"}


class Definition(NamedTuple):
    first: int  # its lines, counted from 0
    end: int
    text: str


def without_comments(source: str) -> str:
    return _STRING_OR_COMMENT.sub(lambda found: found[1] or "", source)


def without_hidden_tests(source: str) -> str:
    return _HIDDEN_TESTS.sub("", source)


def identifiers(source: str) -> set[str]:
    code = _STRING_OR_COMMENT.sub(lambda found: found[0] if "{" in (found[1] or "") else "", source)
    return set(re.findall(r"[^\W\d]\w*", _LONG_STRING.sub("", code)))


@lru_cache(maxsize=4096)
def _lines(source: str) -> frozenset[str]:
    return frozenset("".join(line.split()) for line in re.split("[\n;]", without_comments(source))) - _FILLER


def new_lines(source: str, blank: str) -> frozenset[str]:
    """The lines of `source` that `blank` does not have, without their spaces and comments."""
    return _lines(source) - _lines(blank)


@lru_cache(maxsize=256)
def definitions(source: str) -> dict[str, Definition]:
    """The functions, classes and methods, by names such as `Stump.fit`. Only indentation is looked at."""
    lines = source.split("\n")
    code = without_comments(_LONG_STRING.sub(lambda found: "\n" * found[0].count("\n"), source)).split("\n")
    found: dict[str, Definition] = {}
    open_blocks: list[tuple[int, int, str, bool]] = []  # indentation, first line, name, whether it is a class
    for number, line in enumerate([*code, "end"]):
        if not line.strip() or line.lstrip()[0] in ")]}":
            continue
        indent = len(line) - len(line.lstrip())
        while open_blocks and indent <= open_blocks[-1][0]:
            _, first, name, _ = open_blocks.pop()
            found[name] = Definition(first, number, "\n".join(lines[first:number]))
        header = _HEADER.match(line)
        if header and (open_blocks[-1][3] if open_blocks else not indent):
            owner = f"{open_blocks[-1][2]}." if open_blocks else ""
            open_blocks.append((indent, number, owner + header[3], header[2] == "class"))
    return dict(sorted(found.items(), key=lambda pair: pair[1].first))


@lru_cache(maxsize=256)
def mended(source: str) -> str:
    """Each function that does not parse raises when it is called, so that it costs no other. No line moves."""
    if not isinstance(parse(source), SyntaxError):
        return source
    lines = source.split("\n")
    for first, end, text in definitions(source).values():
        header = _HEADER.match(text)
        assert header
        error = parse(f"if 1:\n{text}" if header[1] else text)
        if header[2] == "def" and isinstance(error, SyntaxError) and not re.search(r"(?m)^\s*[%!]", text):
            line = min(max((error.lineno or 1) - 1 - bool(header[1]), 0), end - first - 1)
            raising = (
                f" raise SyntaxError({error.msg[:200]!r})  # {textwrap.shorten(lines[first + line], 200)}"
            )
            stub = [f"{header[1]}def {header[3]}(*_, **__):", *[""] * (end - first - 1)]
            stub[line] += header[1] * bool(line) + raising
            lines[first:end] = stub
    return "\n".join(lines)
