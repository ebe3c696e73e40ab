"""A notebook's Markdown, in the plainer form that written answers are kept and typeset in."""

import re

from grader.records.homework import Cell
from grader.submission.pictures import with_named_pictures

_IN_PLACE_OF_TAG = {
    **dict.fromkeys(("span", "font", "center", "u", "bdi", "i", "em"), ""),
    **dict.fromkeys(("div", "p", "br", "hr"), "\n"),
    **dict.fromkeys(("b", "strong"), "**"),
    "code": "`",
}
_ATTRIBUTES = r"""(?:\s+[\w-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[\w#]+))*\s*/?"""
_PIECE = re.compile(
    r"(?P<kept>```.{0,20000}?```|`[^`\n]+`|\$\$[^$]+\$\$|\$[^$\n]+\$)"
    r"|(?P<display>^[ \t]*\\begin\{(?P<name>(?:equation|align|gather|multline)\*?)\}"
    r"(?:(?!\\begin\{(?P=name)\}).){0,2000}?\\end\{(?P=name)\})"
    rf"|</?(?P<tag>{'|'.join(_IN_PLACE_OF_TAG)}){_ATTRIBUTES}>"
    r"|<!-- (?:BEGIN|END) QUESTION -->",
    re.DOTALL | re.MULTILINE,
)


def _plainer(found: re.Match[str]) -> str:
    if found["display"]:  # Jupyter typesets these without dollars
        return f"$${found['display']}$$"
    return found["kept"] or _IN_PLACE_OF_TAG.get(found["tag"], "")


def readable(text: str, cell: Cell) -> str:
    """`text` is a part of `cell`. Tags that only lay it out, such as `<div dir="rtl">`, are dropped."""
    text = _PIECE.sub(_plainer, with_named_pictures(text, cell).expandtabs(4))
    return "\n".join(line.rstrip() for line in text.split("\n")).strip()


def fenced(code: str) -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", code)), default=0))
    return f"{fence}python\n" + code.expandtabs(4).strip("\n").rstrip() + f"\n{fence}"
