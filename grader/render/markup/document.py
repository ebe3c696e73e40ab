"""Markdown and messages as one small tree, from which each format is written."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import dropwhile, groupby

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin
from msgspec import Struct

from grader.records.notes import Language
from grader.render.words.spans import TextSpan
from grader.support.printable import printable


class Node(Struct, frozen=True):
    """Leaves hold `text`: text, value, code, math, display and pre. The other tags are HTML's, or these:

    `version` holds blocks in the language `detail`, and `pair` or `stack` holds the versions of one passage,
    to be set side by side or one after the other. Within a line, `phrase` and `phrases` do the same.
    `option` holds the blocks of a choice whose label is `text`.
    """

    tag: str
    text: str = ""
    children: tuple["Node", ...] = ()
    detail: str = ""  # a link's address, a list's first number, or the language of code or of a version
    marked_row: int = 0  # of `pre`, counted from 1


Nodes = tuple[Node, ...]

# No raw HTML and no images: a page loads nothing, and every format can show all that is left.
_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False})
    .enable("table")
    .disable("image")
    .use(dollarmath_plugin, double_inline=True, allow_space=False, allow_digits=False, allow_labels=False)
)
_LEAVES = {
    "code_inline": "code",
    "math_inline": "math",
    "math_inline_double": "display",
    "math_block": "display",
}
# Signed numbers, shapes and lists typed outside a formula, which a Hebrew line would turn round.
_NUMBERS = re.compile(r"((?<![\w)\]])[-−+]\d+(?:\.\d+)?|[(\[][-−+\d.A-Za-z ]+,[-−+\d.,A-Za-z ]*[)\]])")
_WIDE = ("display", "pre", "table")
_WORD = re.compile(r"[^\W\d_]{2}")


@lru_cache(maxsize=4096)
def parse(markdown: str) -> Nodes:
    return from_tokens(_MARKDOWN.parse(printable(markdown)))


@lru_cache(maxsize=4096)
def parse_inline(markdown: str) -> Nodes:
    nodes = _children(SyntaxTreeNode(_MARKDOWN.parseInline(printable(markdown).strip())))
    return tuple(Node("math", node.text) if node.tag == "display" else node for node in nodes)


def from_tokens(tokens: Sequence[Token]) -> Nodes:
    return _children(SyntaxTreeNode(tokens))


def from_spans(spans: Iterable[TextSpan]) -> Nodes:
    nodes = ((Node(span.kind, span.text), span.bold) for span in spans)
    return tuple(Node("strong", children=(node,)) if bold else node for node, bold in nodes)


def walk(nodes: Nodes) -> Iterator[Node]:
    for node in nodes:
        yield node
        yield from walk(node.children)


def _children(parent: SyntaxTreeNode) -> Nodes:
    return tuple(node for child in parent.children for node in _convert(child))


def _convert(source: SyntaxTreeNode) -> Iterator[Node]:
    match source.type:
        case "text":
            parts = enumerate(_NUMBERS.split(source.content))
            yield from (Node("value" if index % 2 else "text", part) for index, part in parts if part)
        case "softbreak":
            yield Node("text", " ")
        case "inline" | "thead" | "tbody":
            yield from _children(source)
        case "paragraph":
            for displayed, run in groupby(_children(source), key=lambda node: node.tag == "display"):
                nodes = tuple(run)
                if displayed:
                    yield from nodes
                elif words := tuple(dropwhile(lambda node: node.text == " ", nodes)):
                    yield Node("p", children=words)
        case "fence" | "code_block":
            language = re.match(r"\w*", source.info.strip())
            yield Node("pre", source.content.rstrip("\n"), detail=language[0] if language else "")
        case "heading":
            yield Node("heading", children=_children(source))
        case kind if kind in _LEAVES:
            yield Node(_LEAVES[kind], source.content.strip())
        case _:
            detail = source.attrs.get("href", source.attrs.get("start", ""))
            yield Node(source.tag, children=_children(source), detail=str(detail))


def has_words(markdown: str) -> bool:
    """False for formulas, numbers and code alone, which belong to no language."""
    return any(node.tag == "text" and _WORD.search(node.text) for node in walk(parse(markdown)))


def versions(contents: Mapping[Language, Nodes]) -> Nodes:
    return tuple(Node("version", children=nodes, detail=language) for language, nodes in contents.items())


def paired(contents: Mapping[Language, Nodes]) -> Nodes:
    """Two languages side by side. Formulas, code and tables go across both, and once where they agree."""
    sides = [_split_at_wide_blocks(nodes) for nodes in contents.values()]
    if len({len(side) for side in sides}) > 1:
        return (Node("stack", children=versions(contents)),)
    rows = []
    for index, parts in enumerate(zip(*sides, strict=True)):
        if index % 2 and len({repr(part).replace(" ", "") for part in parts}) == 1:
            rows.append(parts[0][0])
        elif any(parts):
            wide = any(node.tag in _WIDE for nodes in parts for node in walk(nodes))
            children = versions(dict(zip(contents, parts, strict=True)))
            rows.append(Node("stack" if wide else "pair", children=children))
    return tuple(rows)


def _split_at_wide_blocks(nodes: Nodes) -> list[Nodes]:
    """Prose, perhaps none, at the even places and one wide block at each odd place."""
    parts: list[Nodes] = [()]
    for node in nodes:
        if node.tag in _WIDE:
            parts += [(node,), ()]
        else:
            parts[-1] += (node,)
    return parts
