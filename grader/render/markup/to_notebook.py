"""The document tree as Markdown that Jupyter and Colab both set rightly in Hebrew."""

import re
import textwrap
from urllib.parse import quote

from grader.render.markup.document import Node, Nodes
from grader.submission.markdown import backticks

_SPECIAL = re.compile(r'[\\`*_\[\]<>&|#~"]')


def write(nodes: Nodes, rtl: bool = False) -> str:
    return "".join(_node(node, rtl) for node in nodes)


def escaped(text: str) -> str:
    # MathJax pairs up dollar signs after the Markdown is read, but never across an element's edge.
    return _SPECIAL.sub(lambda found: f"&#{ord(found[0])};", text).replace("$", "<span>&#36;</span>")


def _isolated(markdown: str, rtl: bool) -> str:
    return f'<span dir="ltr">{markdown}</span>' if rtl else markdown


def _aligned(markdown: str, rtl: bool) -> str:
    # JupyterLab's style sheet sets every paragraph flush left, whatever its direction.
    return f'<span style="display:block;text-align:right">{markdown}</span>' if rtl else markdown


def _node(node: Node, rtl: bool) -> str:
    match node.tag:
        case "version" if node.detail == "he":
            return "".join(map(_hebrew_block, node.children))
        case "phrase":
            inner = write(node.children, node.detail == "he")
            return f'<span dir="{"rtl" if node.detail == "he" else "ltr"}">{inner}</span>'
        case "phrases":
            return " · ".join(_node(child, rtl) for child in node.children)
        case "ul" | "ol":
            return _list(node, rtl)
        case "table":
            rows = [[write(cell.children, rtl) for cell in row.children] for row in node.children]
            rows.insert(1, [":-:"] * len(rows[0]))
            return "".join(f"| {' | '.join(row)} |\n" for row in rows) + "\n"
    inner = write(node.children, rtl)
    match node.tag:
        case "text":
            return escaped(node.text)
        case "value":
            return _isolated(escaped(node.text), rtl)
        case "code":
            ticks = backticks(node.text, 1)
            padding = " " * (len(ticks) > 1)
            return _isolated(f"{ticks}{padding}{node.text}{padding}{ticks}", rtl)
        case "math":
            formula = f"${' '.join(node.text.split())}$"
            # Broken across two Hebrew lines, its halves would lie at opposite edges of the page.
            return f'<span dir="ltr" style="display:inline-block">{formula}</span>' if rtl else formula
        case "display":
            return _isolated(f"$${' '.join(node.text.split())}$$", rtl) + "\n\n"
        case "pre":
            ticks = backticks(node.text)
            return f"{ticks}{node.detail}\n{node.text}\n{ticks}\n\n"
        case "p":
            return _aligned(inner.strip(), rtl) + "\n\n"
        case "heading":
            return f"## {_aligned(inner, rtl)}\n\n"
        case "strong" | "em":
            return f"<{node.tag}>{inner}</{node.tag}>"
        case "a":
            return f"[{inner}]({quote(node.detail, safe=':/?#@&=+%,;')})"
        case "blockquote":
            return textwrap.indent(inner.strip(), "> ", lambda _: True) + "\n\n"
        case "br":
            return "<br>"
        case "hr":
            return "***\n\n"
    return inner


def _hebrew_block(node: Node) -> str:
    if node.tag in ("pre", "display"):
        return _node(node, rtl=False)
    return f'<div dir="rtl">\n\n{_node(node, rtl=True)}</div>\n\n'


def _list(node: Node, rtl: bool) -> str:
    items = []
    for number, item in enumerate(node.children, int(node.detail or 1)):
        marker = "- " if node.tag == "ul" else f"{number}. "
        items.append(marker + textwrap.indent(write(item.children, rtl), " " * len(marker)).strip() + "\n")
    return "".join(items) + "\n"
