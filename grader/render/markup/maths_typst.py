"""Formulas for Typst, written from their MathML.

So the PDF shows just what the page shows, and no character of a formula is ever read as Typst's syntax.
"""

import re
from functools import lru_cache
from xml.etree.ElementTree import Element

from grader.render.words.mathml import ACCENTS, APPLY_FUNCTION, parse_formula
from grader.render.words.spans import HEBREW
from grader.support.printable import printable

_INVISIBLE = "\u2061\u2062\u2063\u2064"
_OPENING, _CLOSING = set("([{⟨⌊⌈|‖\u2063"), set(")]}⟩⌋⌉|‖\u2063")
_BRACES = {"⏟": "underbrace", "⏞": "overbrace", "⎵": "underbracket", "⎴": "overbracket"}
_LINES = {"\u0332", "‾", "_", "¯"}
_CLASSES = {"prefix": "opening", "postfix": "closing"}
_SPACINGS = {"0": "normal", "0.2222em": "binary", "0.2778em": "relation"}
_LENGTH = re.compile(r"-?\d*\.?\d+(?:em|pt)")


def literal(text: str) -> str:
    return '"' + printable(text).replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


@lru_cache(maxsize=4096)
def latex_to_typst(latex: str, display: bool = False) -> str:
    return _row(list(parse_formula(latex, display)))


def _symbols(text: str) -> str:
    return "".join(f"\\u{{{ord(letter):x}}}" for letter in text if letter not in _INVISIBLE + "\ufe00\ufe01")


def _space(length: str | None) -> str:
    found = _LENGTH.search(length or "")
    return f"#h({found[0]});" if found else ""


def _stretches(node: Element, delimiters: set[str]) -> bool:
    fixed = node.get("stretchy") == "false" or "minsize" in node.attrib
    return node.tag == "mo" and node.text in delimiters and not fixed


def _row(nodes: list[Element]) -> str:
    inner = "".join(map(_node, nodes))
    if len(nodes) > 1 and _stretches(nodes[0], _OPENING) and _stretches(nodes[-1], _OPENING | _CLOSING):
        return f"lr({inner} )"
    return inner or '""'


def _operator(node: Element) -> str:
    text, left, right = node.text or "", node.get("lspace"), node.get("rspace")
    if text == APPLY_FUNCTION:
        return _space(left)
    if text == "′" * len(text):
        return f"primes(#{len(text)})"
    symbol = _symbols(text)
    if not symbol:
        return ""
    if size := _LENGTH.fullmatch(node.get("minsize", "")):
        return f"stretch({symbol}, size: #{size[0]})"
    if node.get("stretchy") == "true" and text in "|‖/":
        return f"mid({symbol})"
    if text in "|‖" and (form := _CLASSES.get(node.get("form", ""))):
        return f'class("{form}", {symbol})'
    if left == right and left in _SPACINGS and text not in "∑∏∫":
        return f'class("{_SPACINGS[left]}", {symbol})'
    return symbol


def _token(node: Element) -> str:
    text = "".join(node.itertext())
    if node.tag == "mtext":
        style = node[0].tag if len(node) else ""
        return f"#words({literal(text)}, {literal(style)}, {'true' if HEBREW.search(text) else 'false'});"
    if node.tag == "mn" or len(text.rstrip("\ufe00\ufe01")) != 1:
        return literal(text)
    return f"upright({_symbols(text)})" if node.get("mathvariant") == "normal" else _symbols(text)


def _table(node: Element, rows: list[Element]) -> str:
    cells = [[_row(list(cell)) for cell in row] for row in rows]
    styles = [cell.get("style", "") for cell in rows[0]] if rows else []
    if node.get("displaystyle") == "true":
        return " \\ ".join("&".join(row) for row in cells) or '""'
    options = "delim: #none"
    if styles and all("text-align: left" in style for style in styles):
        options += ", align: #left, column-gap: #1em"
    if lines := [index + 1 for index, style in enumerate(styles[:-1]) if "border-right" in style]:
        options += f", augment: #(vline: {tuple(lines)})"
    return f"mat({options}, {' ; '.join(' , '.join(row) for row in cells)} )"


def _accent(base: str, mark: Element, under: bool) -> str:
    text = mark.text or ""
    if text in _BRACES:
        return f"{_BRACES[text]}({base} )"
    if text in _LINES and mark.get("stretchy") != "false":
        return f"{'underline' if under else 'overline'}({base} )"
    if len(text) == 1 and not under:
        return f"accent({base} , {_symbols(ACCENTS.get(text, text))})"
    return f"attach(limits({base} ), {'b' if under else 't'}: {_node(mark)} )"


def _node(node: Element) -> str:
    children = list(node)
    match node.tag:
        case "mo":
            return _operator(node)
        case "mi" | "mn" | "mtext":
            return _token(node)
        case "mspace":
            return _space(node.get("width") or node.get("style"))
        case "mtable":
            return _table(node, children)
        case "msqrt":
            return f"sqrt({_row(children)} )"
        case "mphantom":
            return f"#hide(${_row(children)}$);"
        case "mrow" | "mpadded" | "mstyle" | "menclose":
            return _styled(node, _row(children))
    parts = [_node(child) or '""' for child in children]
    match node.tag, parts:
        case "mfrac", [top, bottom] if node.get("linethickness") == "0":
            return f"vec(delim: #none, {top} , {bottom} )"
        case "mfrac", [top, bottom]:
            return _styled(node, f"frac({top} , {bottom} )")
        case "mroot", [base, degree]:
            return f"root({degree} , {base} )"
        case "mover" | "munder", [base, _] if "true" in (node.get("accent"), node.get("accentunder")):
            return _accent(base, children[1], node.tag == "munder")
        case "msup", [base, primes] if primes.startswith("primes("):
            return f"attach({base} , tr: {primes} )"
        case "msub" | "msup" | "msubsup" | "munder" | "mover" | "munderover", [base, *scripts]:
            places = "t" if node.tag in ("msup", "mover") else "bt"
            attached = " , ".join(
                f"{place}: {script}" for place, script in zip(places, scripts, strict=False)
            )
            if node.tag.startswith("ms"):
                base = f"scripts({base} )"
            elif children[0].text not in set("∑∏⋃⋂"):  # these move their limits aside in a line of text
                base = f"limits({base} )"
            return f"attach({base} , {attached} )"
    return "".join(parts)


def _styled(node: Element, inner: str) -> str:
    if size := {"true": "display", "false": "inline"}.get(node.get("displaystyle", "")):
        inner = f"{size}({inner} )"
    if colour := re.search(r"(?<!-)color:(#[0-9A-Fa-f]{6})", node.get("style", "")):
        inner = f'#text(fill: rgb("{colour[1]}"), ${inner}$);'
    return f"cancel({inner} )" if "strike" in node.get("notation", "") else inner
