"""A notebook's Markdown cell, which was written for Jupyter: it may hold HTML, images and bare LaTeX."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from grader.records.notes import Language
from grader.render.markup import prose
from grader.render.markup.document import Nodes, from_tokens
from grader.submission.markdown import with_dollars
from grader.support.printable import printable

_MARKDOWN = (
    MarkdownIt("commonmark", {"html": True})
    .enable("table")
    .disable("html_block")  # so that the words between tags stay
    .use(dollarmath_plugin, double_inline=True, allow_space=True, allow_labels=False)
)
_LANGUAGE = re.compile(r'<div lang="(en|he)"[^<>]*>')


def by_language(source: str) -> dict[Language, Nodes]:
    """Of a cell that has a `<div lang="en">` and a `<div lang="he">`. Empty for any other."""
    before, *parts = _LANGUAGE.split(source)
    if before.strip() or sorted(parts[::2]) != ["en", "he"]:
        return {}
    texts = dict(zip(parts[::2], parts[1::2], strict=True))
    return {"en": _blocks(texts["en"]), "he": _blocks(texts["he"])}


def parse(source: str) -> Nodes:
    """Each paragraph gets its own direction."""
    return prose.directed(_blocks(source))


def _blocks(source: str) -> Nodes:
    text = re.sub(r"(?s)<!--.*?-->|<(style|script)\b.*?</\1>", "", printable(source))
    tokens = _MARKDOWN.parse(with_dollars(text))
    for token in tokens:
        token.children = token.children and [each for span in token.children for each in _plain(span)]
    return from_tokens(tokens)


def _plain(span: Token) -> Iterator[Token]:
    """A page loads nothing, so an image becomes a link to it. Of other tags, only a line break counts."""
    if span.type == "image" or (span.type == "html_inline" and span.content.lower().startswith("<img")):
        quoted = re.search(r"""src=["']?([^"'\s>]+)""", span.content)
        address = str(span.attrs.get("src") or (quoted[1] if quoted else ""))
        name = "" if address.startswith("data:") else address.rpartition("/")[2].removeprefix("attachment:")
        label = Token("code_inline", "code", 0, content=f"[{name or 'image'}]")
        if address.startswith(("https://", "http://")):
            yield from (Token("link_open", "a", 1, {"href": address}), label, Token("link_close", "a", -1))
        else:
            yield label
    elif span.type != "html_inline":
        yield span
    elif re.match(r"(?i)<br|</(?:li|tr|p)>", span.content):
        yield Token("hardbreak", "br", 0)
