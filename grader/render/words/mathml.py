"""LaTeX is read once, into MathML. Pages show that; the terminal and the PDF are written from it."""

from functools import lru_cache
from xml.etree import ElementTree

from math_core import LatexError, LatexToMathML

MAX_FORMULA_LENGTH = 20_000
MAX_FORMULA_DEPTH = 60
APPLY_FUNCTION = "\u2061"  # math-core writes it as an HTML entity, which XML does not know
# The combining form of each accent that math-core puts over a letter.
ACCENTS = dict(
    zip("ˆ˜¯‾\u0332˙¨ˇ˘→", "\u0302\u0303\u0304\u0304\u0304\u0307\u0308\u030c\u0306\u20d7", strict=True)
)

_convert = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True).convert_with_local_state


class BadLatex(Exception):
    """LaTeX that cannot be typeset."""


@lru_cache(maxsize=4096)
def to_mathml(latex: str, display: bool = False) -> str:
    if len(latex) > MAX_FORMULA_LENGTH:
        raise BadLatex(f"it is longer than {MAX_FORMULA_LENGTH} characters")
    try:
        return _convert(latex, displaystyle=display).replace("&ApplyFunction;", APPLY_FUNCTION)
    except (LatexError, UnicodeError) as error:
        raise BadLatex(str(error)) from error


def parse_formula(latex: str, display: bool = False) -> ElementTree.Element:
    try:
        root = ElementTree.fromstring(to_mathml(latex, display))
    except ElementTree.ParseError as error:
        raise BadLatex("it holds a character that cannot be shown") from error
    level = [root]
    for _ in range(MAX_FORMULA_DEPTH):
        if not (level := [child for node in level for child in node]):
            return root
    raise BadLatex(f"it is nested more than {MAX_FORMULA_DEPTH} deep")
