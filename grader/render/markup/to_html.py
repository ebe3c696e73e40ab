"""The document tree as HTML."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from markupsafe import escape

from grader.render.markup.document import Node, Nodes
from grader.render.words.mathml import BadLatex, to_mathml
from grader.render.words.spans import HEBREW

_LONG_FORMULA = 300  # characters of MathML; a browser cannot break a formula, so a longer one may scroll
_LONGEST_HIGHLIGHTED = 4000
_SHORT = 24  # characters of code that fit any line
_PRIME = re.compile("<mo>(?=[′″‴])")  # Chromium raises it twice, unless styled
_STOP = re.compile(r"[.,;:?!)]+")  # after a formula, a browser would let it start a line


def write(nodes: Nodes, stand_ins: bool = False) -> str:
    pieces: list[str] = []
    for place, node in enumerate(nodes):
        piece = _node(node, stand_ins)
        if place and nodes[place - 1].tag == "math" and (stop := _STOP.match(piece)):
            pieces[-1], piece = f'<span class="unbroken">{pieces[-1]}{stop[0]}</span>', piece[stop.end() :]
        pieces.append(piece)
    return "".join(pieces)


def with_stand_in(rich: str, plain: str) -> str:
    """For a notebook's output. One that is not trusted loses its style sheet, and then shows `plain`."""
    return f'<span class="rich" style="display:none">{rich}</span><span class="stand-in" dir="ltr">{plain}</span>'


def _node(node: Node, stand_ins: bool = False) -> str:
    if node.tag == "table":
        head, body = (write(rows, stand_ins) for rows in (node.children[:1], node.children[1:]))
        return f'<div class="scroll"><table><thead>{head}</thead><tbody>{body}</tbody></table></div>'
    text, inner = escape(node.text), write(node.children, stand_ins)
    short = ' class="short"' if len(node.text) <= _SHORT and "\n" not in node.text else ""
    match node.tag:
        case "text":
            return text
        case "value":
            return f"<bdi>{text}</bdi>" if HEBREW.search(node.text) else f'<bdi dir="ltr"{short}>{text}</bdi>'
        case "code":
            return f'<code dir="ltr"{short}>{text}</code>'
        case "math" | "display":
            typeset = _formula(node.text, node.tag == "display")
            fence = "[]" if node.tag == "display" else "()"
            return with_stand_in(typeset, f"\\{fence[0]}{text}\\{fence[1]}") if stand_ins else typeset
        case "pre":
            python = node.detail in ("python", "py", "pycon") and len(node.text) <= _LONGEST_HIGHLIGHTED
            return f'<pre dir="ltr"><code>{_highlighted(node.text, node.marked_row) if python else text}</code></pre>'
        case "version" | "phrase":
            tag = "div" if node.tag == "version" else "span"
            direction = "rtl" if node.detail == "he" else "ltr"
            if stand_ins and direction == "rtl":  # JupyterLab's own style sheet sets paragraphs flush left
                inner = inner.replace("<p>", '<p style="text-align:right">')
            return f'<{tag} lang="{node.detail}" dir="{direction}">{inner}</{tag}>'
        case "pair" | "stack":
            return f'<div class="{node.tag}">{inner}</div>'
        case "phrases":
            return f'<span class="phrases">{inner}</span>'
        case "heading":
            return f"<h3>{inner}</h3>"
        case "a":
            return f'<a href="{escape(node.detail)}" rel="noreferrer">{inner}</a>'
        case "ol":
            return f'<ol start="{node.detail or 1}">{inner}</ol>'
        case "option":
            return f'<div class="option"><span><code dir="ltr">{text}</code></span><div>{inner}</div></div>'
        case "br" | "hr":
            return f"<{node.tag}>"
    return f"<{node.tag}>{inner}</{node.tag}>"


def _formula(latex: str, display: bool) -> str:
    try:
        mathml = _PRIME.sub('<mo class="prime">', to_mathml(latex, display))
    except BadLatex:
        return _node(Node("pre" if display else "code", latex))
    kind = "display" if display else "math long" if len(mathml) > _LONG_FORMULA else "math"
    return f'<span class="{kind}" dir="ltr">{mathml}</span>'


@lru_cache(maxsize=512)
def _highlighted(source: str, marked_row: int) -> str:
    lines = coloured(source).removesuffix("\n").split("\n")
    marked = (
        f'<span class="hll">{line}\n</span>' if row == marked_row else f"{line}\n"
        for row, line in enumerate(lines, 1)
    )
    return "".join(marked).rstrip("\n")


def coloured(python: str) -> str:
    """HTML with a line for each line of the code."""
    return _highlighter()(python)


@cache
def _highlighter() -> Callable[[str], str]:
    from pygments import highlight
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers.python import PythonLexer

    lexer, formatter = PythonLexer(stripnl=False), HtmlFormatter(nowrap=True)
    return lambda python: highlight(python, lexer, formatter)
