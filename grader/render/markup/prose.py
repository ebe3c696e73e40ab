"""What a student or a marker wrote: Markdown with LaTeX, in Hebrew, in English or in both.

Unlike a course's text, it was not written for typesetting. So `a*b*c` keeps its stars, a line ends where
it was ended, and mathematics that is typed as plain text keeps its order inside a Hebrew sentence.
"""

import inspect
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.dollarmath import dollarmath_plugin
from msgspec.structs import replace

from grader.render.markup.document import Node, Nodes, from_tokens, walk
from grader.render.words.spans import HEBREW
from grader.support.printable import printable

_LONGEST_FORMULA = 2000  # characters; it also bounds how deep one can be nested
_MOST_MARKS = 2000  # of those that open a span. With more it is no prose, and is shown as it was typed
_DEEPEST = 16  # lists within lists, counted as the parser does, which drops what is deeper than 20
_BRACKETED = re.compile(r"\\\((?P<inline>.{1,2000}?)\\\)|\\\[(?P<display>.{1,2000}?)\\\]", re.DOTALL)
_OPERATOR = re.compile(r"(?<=[A-Za-z\d)\]}^α-ω])\*+(?=[-A-Za-z\d(\[α-ω])|(?<=\^)\*|_+")
_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_NOT_HEBREW = re.compile("[^\u0590-\u05ff\ufb1d-\ufb4f\u200f]+")
_ATOM = "\ufffc"  # stands for a formula or a piece of code among the characters of a line
# What joins a phrase to the Hebrew beside it: punctuation, a relation, or a sign that stands alone.
_JOINT = r"(?:[\s,:;!?=<>≤≥≈≠{}]|(?<=\s)[-–—+*/.→](?=\s))*"
_BRACKETS = {")": "(", "]": "[", "}": "{"}
_BLOCKS = ("p", "heading", "ul", "ol", "li", "table", "tr", "th", "td", "pre", "display", "hr", "br")


def _typed_mathematics(state: StateInline, silent: bool) -> bool:
    """LaTeX's own brackets, and the stars and underscores that are operators or parts of names."""
    found = _BRACKETED.match(state.src, state.pos, state.posMax) or _OPERATOR.match(
        state.src, state.pos, state.posMax
    )
    if not found:
        return False
    if not silent:
        if found.lastgroup:
            kind = "math_inline" if found.lastgroup == "inline" else "math_inline_double"
            state.push(kind, "math", 0).content = found[found.lastgroup]
        else:
            state.pending += found[0]
    state.pos = found.end()
    return True


# No HTML, link or image: a page loads nothing, and an address shows as it was typed.
_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False})
    .enable("table")
    .disable(
        ["image", "link", "autolink", "reference", "blockquote", "lheading", "html_block", "html_inline"]
    )
    .use(dollarmath_plugin, double_inline=True, allow_space=True, allow_digits=False, allow_labels=False)
)
_MARKDOWN.inline.ruler.before("escape", "typed_mathematics", _typed_mathematics)


@lru_cache(maxsize=512)
def parse(text: str) -> Nodes:
    """Each paragraph has its own direction: right to left if it has Hebrew outside formulas and code."""
    text = inspect.cleandoc(_DIRECTION_CONTROLS.sub("", printable(text)))
    return directed(_blocks(text))


def directed(blocks: Nodes) -> Nodes:
    is_hebrew = _has_hebrew(blocks)
    return tuple(_directed(block, is_hebrew) for block in blocks)


def _blocks(text: str) -> Nodes:
    if sum(map(text.count, ("*", "`", "\\(", "\\["))) <= _MOST_MARKS:
        tokens = _MARKDOWN.parse(text)
        spans = [span for token in tokens for span in token.children or ()]
        if all(token.level <= _DEEPEST for token in (*tokens, *spans)):
            for token in (*tokens, *spans):
                if token.type == "softbreak":
                    token.type = "hardbreak"
                elif token.type.startswith("math") and len(token.content) > _LONGEST_FORMULA:
                    token.type = "fence" if token.block else "code_inline"
            return from_tokens(tokens)
    return tuple(Node("p", children=(Node("text", line),)) for line in text.split("\n") if line.strip())


def _words(nodes: Nodes) -> str:
    return " ".join(node.text for node in walk(nodes) if node.tag in ("text", "value"))


def _has_hebrew(nodes: Nodes) -> bool:
    return bool(HEBREW.search(_words(nodes)))


def _directed(block: Node, is_among_hebrew: bool) -> Node:
    has_sentence = re.search(r"[A-Za-z]{2,} [A-Za-z]{2,}", _words((block,)))
    if _has_hebrew((block,)) or (is_among_hebrew and not has_sentence):
        return Node("version", children=(_isolating(block),), detail="he")
    return Node("version", children=(block,), detail="en")


def _isolating(node: Node) -> Node:
    if not node.children or (node.tag not in _BLOCKS and not _has_hebrew((node,))):
        return node
    if node.tag == "heading":  # as in a handout's "1 · fit · 2 נקודות", where the dots are no product
        parts = (
            replace(e, text=e.text.replace(" · ", " \u200f·\u200f ")) if e.tag == "text" else e
            for e in node.children
        )
        node = replace(node, children=tuple(parts))
    children: list[Node] = []
    for is_apart, run in groupby(
        node.children, key=lambda each: each.tag in _BLOCKS or _has_hebrew(each.children)
    ):
        nodes = tuple(run)
        children += map(_isolating, nodes) if is_apart else _with_phrases(nodes)
    return replace(node, children=tuple(children))


def _with_phrases(line: Nodes) -> Iterator[Node]:
    """Whatever stands between two Hebrew words is one phrase, which reads from left to right."""
    texts = [node.text.replace(_ATOM, "\ufffd") if node.tag in ("text", "value") else _ATOM for node in line]
    atoms = (node for node in line if node.tag not in ("text", "value"))
    text, done = "".join(texts), 0

    def nodes(part: str) -> Nodes:
        pieces = filter(None, re.split(f"({_ATOM})", part))
        return tuple(next(atoms) if piece == _ATOM else Node("text", piece) for piece in pieces)

    for start, end in left_to_right(text):
        yield from nodes(text[done:start])
        phrase, done = nodes(text[start:end]), end
        yield phrase[0] if text[start:end] == _ATOM else Node("phrase", children=phrase, detail="en")
    yield from nodes(text[done:])


def left_to_right(line: str) -> Iterator[tuple[int, int]]:
    """Where each phrase of a Hebrew line starts and ends."""
    for found in _NOT_HEBREW.finditer(line):
        yield from _phrases(line, *found.span())


def _phrases(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Leaves to the Hebrew sentence its own punctuation, and the brackets that it opens or closes."""
    opened: list[int] = []
    cuts = []
    for place in range(start, end):
        if text[place] in "([{":
            opened.append(place)
        elif text[place] in _BRACKETS:  # of any kind, as in the interval [0, 1)
            if opened:
                opened.pop()
            else:
                cuts.append(place)
        elif text[place] in ".?" and not opened and text[place + 1 : place + 2] == " ":
            cuts.append(place)
    cuts = sorted({*cuts, *opened})
    for first, last in zip([start, *(cut + 1 for cut in cuts)], [*cuts, end], strict=True):
        if first and HEBREW.match(text[first - 1]) and text[first : first + 1] in ("-", "'", '"'):
            first += 1  # the hyphen of a prefix, as in ב-3, or a geresh
        first += _edge(text[first:last])
        last -= _edge(text[first:last][::-1], ".-–—")
        if text.count('"', first, last) % 2:
            first, last = first + (text[first] == '"'), last - (text[last - 1] == '"')
        if re.search(rf"[^\W_]|{_ATOM}", text[first:last]):
            yield first, last


def _edge(text: str, more: str = "") -> int:
    """How many of its first characters belong to the sentence around it."""
    found = re.match(_JOINT.format(re.escape(more)), text)
    return found.end() if found else 0
