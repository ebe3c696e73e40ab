"""A notebook's Markdown, in the plainer form that written answers are kept and typeset in."""

import re

from grader.records.homework import Cell
from grader.submission.pictures import with_named_pictures

_IN_PLACE_OF_TAG = {
    **dict.fromkeys(("span", "font", "center", "u", "bdi", "i", "em", "code", "table", "thead", "tbody"), ""),
    **dict.fromkeys(("div", "p", "br", "hr", "tr"), "\n"),
    **dict.fromkeys(("b", "strong"), "**"),
    **dict.fromkeys(("td", "th"), " "),
}
_ATTRIBUTES = r"""(?:\s+[\w-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[\w#]+))*\s*/?"""
_CODE_OR_FORMULA = r"(?s)(```.{0,20000}?```|`[^`\n]+`|\$\$[^$]+\$\$|\$[^$\n]+\$)"
_TAG = re.compile(
    rf"{_CODE_OR_FORMULA}|</?({'|'.join(_IN_PLACE_OF_TAG)}){_ATTRIBUTES}>|<!-- (?:BEGIN|END) QUESTION -->"
)
_ENVIRONMENT = re.compile(
    _CODE_OR_FORMULA + r"|\\begin\{((?:align|equation|gather)\*?)\}(?:(?!\\begin\{\2\}).)*?\\end\{\2\}"
)


def with_dollars(text: str) -> str:
    """Jupyter typesets `\\begin{align}` and its like without them."""
    return _ENVIRONMENT.sub(lambda found: found[1] or f"$${found[0]}$$", text)


def readable(text: str, cell: Cell) -> str:
    """`text` is a part of `cell`. Tags that only lay it out, such as `<div dir="rtl">`, are dropped."""
    text = with_dollars(with_named_pictures(text, cell).expandtabs(4))
    text = _TAG.sub(lambda found: found[1] or _IN_PLACE_OF_TAG.get(found[2], ""), text)
    return "\n".join(line.rstrip() for line in text.split("\n")).strip()


def backticks(code: str, least: int = 3) -> str:
    """A row of them that nothing in `code` can close."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])


def fenced(code: str) -> str:
    fence = backticks(code)
    return f"{fence}python\n" + code.expandtabs(4).strip("\n").rstrip() + f"\n{fence}"
