"""The inline Markdown of messages, and Markdown as plain text.

A Markdown library takes longer to import than a terminal's whole summary may take to make.
"""

import re
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from grader.records.notes import Language
from grader.support.printable import printable

HEBREW = re.compile("[\u05d0-\u05ea]")
_LEFT_TO_RIGHT_MARK = "\u200e"
_MARKUP = re.compile(
    r"\\(?P<escaped>[\\`*_$|#])"
    r"|`(?P<code>[^`]+)`"
    r"|\$\$(?P<display>[^$]+)\$\$"
    r"|\$(?P<math>[^\s$](?:[^$]*[^\s$])?)\$(?!\d)"
    r"|(?P<bold>(?<!\w)\*\*(?=\S)|(?<=\S)\*\*(?![A-Za-z0-9])|(?<=[\u05d0-\u05ea])\*\*)"
)
_FENCE = re.compile(r"^```.*\n((?s:.*?))^```[ \t]*$", re.MULTILINE)
# A blank line, or the start of an item or a table's row, ends a line of prose.
_PROSE_BREAK = re.compile(r"\n\s*\n|\n(?=[ \t]*(?:[-*] |\d+\. |\|))")
_HEADING = re.compile(r"^#+ (.*)", re.MULTILINE)
_DISPLAY = re.compile(r"(\$\$[^$]+\$\$)")


class TextSpan(Struct, frozen=True):
    kind: Literal["text", "code", "math", "value"]  # a "value" was interpolated, and may be a student's
    text: str
    bold: bool = False


def split_spans(markdown: str) -> list[TextSpan]:
    spans, bold, position = [], False, 0
    for found in _MARKUP.finditer(markdown):
        spans.append(TextSpan("text", markdown[position : found.start()], bold))
        position = found.end()
        if found["bold"]:
            bold = not bold
        elif found["escaped"]:
            spans.append(TextSpan("text", found["escaped"], bold))
        elif found["code"]:
            spans.append(TextSpan("code", found["code"], bold))
        else:
            spans.append(TextSpan("math", found["math"] or found["display"], bold))
    spans.append(TextSpan("text", markdown[position:], bold))
    return [span for span in spans if span.text]


def _plain(span: TextSpan, language: Language) -> str:
    text = span.text
    if span.kind == "math":
        from grader.render.words.maths_text import latex_to_text

        text = latex_to_text(text)
    elif span.kind == "code":
        text = f"`{text}`"
    if language == "he" and span.kind != "text" and not (text.isalnum() or HEBREW.search(text)):
        # Without the marks, the shape (100, 3) reads as (3, 100) in a Hebrew line.
        return _LEFT_TO_RIGHT_MARK + text + _LEFT_TO_RIGHT_MARK
    return text


def plain_spans(spans: Iterable[TextSpan], language: Language) -> str:
    return printable("".join(_plain(span, language) for span in spans))


def plain_markdown(markdown: str, language: Language) -> str:
    """One line for each paragraph or item. Code and displayed formulas are indented."""
    lines: list[str] = []
    for index, part in enumerate(_FENCE.split(markdown)):
        if index % 2:
            lines += [f"    {line}" for line in printable(part).splitlines()]
            continue
        for displayed, piece in enumerate(_DISPLAY.split(part)):
            for prose in [piece] if displayed % 2 else _PROSE_BREAK.split(_HEADING.sub(r"\n\1\n", piece)):
                if line := " ".join(prose.split()):
                    lines.append("    " * (displayed % 2) + plain_spans(split_spans(line), language))
    return "\n".join(lines)
