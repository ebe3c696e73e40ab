"""Students' code, line by line, for a page."""

import re
from collections.abc import Collection
from html import unescape

from markupsafe import Markup, escape
from msgspec import Struct

from grader.render.markup.prose import left_to_right
from grader.render.markup.to_html import coloured
from grader.submission import Submission
from grader.support.printable import printable

_LONGEST_HIGHLIGHTED = 20_000  # characters
_HEBREW_WORDS = re.compile(r'(<span class="(?:c1|s[12d])">#*+ *+)(?=[^<]*[א-ת])([^<]*)')


class CodeListing(Struct, frozen=True):
    cell: int | None
    module: str  # empty for the submission's own file
    lines: Markup


def listing(
    source: str, cell: int | None = None, module: str = "", first: int = 1, lit: Collection[int] = ()
) -> CodeListing:
    """`first` is the number of the first line, and `lit` are the numbers of those that stand out."""
    text = printable(source).rstrip()
    html = coloured(text) if len(text) <= _LONGEST_HIGHLIGHTED else str(escape(text))
    # Hebrew words must not draw the code around them into their own direction.
    html = _HEBREW_WORDS.sub(lambda found: found[1] + _in_order(unescape(found[2])), html)
    lines = (
        f'<span class="line{" lit" * (number in lit)}" data-line="{number}">{line}\n</span>'
        for number, line in enumerate(html.removesuffix("\n").split("\n"), first)
    )
    return CodeListing(cell, module, Markup("".join(lines)))


def _in_order(words: str) -> str:
    pieces, done = [], 0
    for start, end in left_to_right(words):
        pieces.append(f'{escape(words[done:start])}<bdi dir="ltr">{escape(words[start:end])}</bdi>')
        done = end
    return f'<bdi dir="rtl">{"".join(pieces)}{escape(words[done:])}</bdi>'


def whole(submission: Submission) -> list[CodeListing]:
    cells = [listing(cell.source, cell.number) for cell in submission.cells if cell.source.strip()]
    return cells + [listing(source, module=name) for name, source in submission.modules.items()]
