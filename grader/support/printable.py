"""Text that is safe to print."""

import re

# Terminal escapes, other control characters, lone surrogates, and the marks that override direction.
_UNPRINTABLE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufffe\uffff]"


def printable(text: str) -> str:
    """`text` with each character that would act, rather than show, written as its escape."""
    if text.replace("\n", "").isprintable():  # the pattern is slow to compile
        return text
    return re.sub(_UNPRINTABLE, lambda found: ascii(found.group())[1:-1], text.replace("\r\n", "\n"))
