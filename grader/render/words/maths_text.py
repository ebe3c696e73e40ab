"""Formulas as one line of Unicode, for terminals and comments."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from xml.etree.ElementTree import Element

from grader.render.words.mathml import ACCENTS, APPLY_FUNCTION, BadLatex, parse_formula

_RAISED = dict(zip("0123456789+−=()dijkmnptDMNT⊤∗*′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵈⁱʲᵏᵐⁿᵖᵗᴰᴹᴺᵀᵀ**′", strict=True))
_LOWERED = dict(zip("0123456789+−=()ijkmnptx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ᵢⱼₖₘₙₚₜₓ", strict=True))
_SPACED = set("=≠<>≤≥≈≡∼∝∈∉⊂⊆→←↦⇒⇔⟹⟺+−±×∣≔")
_INVISIBLE = re.compile("[\u2061-\u2064\u200b\ufe00\ufe01]")
_ATOM = re.compile(r"[\w.∂\u0300-\u036f]+|\([^()]*\)")


@lru_cache(maxsize=1024)
def latex_to_text(latex: str) -> str:
    """`\\frac{1}{N} X^\\top y` as `(1/N)Xᵀy`. LaTeX that cannot be read stays as it is."""
    try:
        text = " ".join(_text(parse_formula(latex)).split())
    except BadLatex:
        return latex
    return re.sub(r"(?<=[(\[]) | (?=[,;)\]])", "", text)


def _letters(text: str) -> str:
    """Few terminal fonts have the bold and script alphabets."""
    plain = (unicodedata.normalize("NFKC", letter) if letter >= "\U0001d400" else letter for letter in text)
    return _INVISIBLE.sub("", "".join(plain))


def _grouped(text: str) -> str:
    text = text.strip()
    return text if _ATOM.fullmatch(text) else f"({text})"


def _factor(nodes: list[Element]) -> str:
    """In brackets even as a product, since 1/2N could be read two ways."""
    text = _row(nodes).strip()
    is_product = sum(node.tag != "mspace" for node in _flat(nodes)) > 1 and not text.startswith("(")
    return f"({text})" if is_product else _grouped(text)


def _script(node: Element, small: dict[str, str], sign: str) -> str:
    text = _text(node).replace(" ", "")
    if all(letter in small for letter in text):
        return "".join(small[letter] for letter in text)
    return f"{sign}{_grouped(text)} "


def _flat(nodes: Iterable[Element]) -> list[Element]:
    return [leaf for node in nodes for leaf in (_flat(node) if node.tag == "mrow" else [node])]


def _row(children: list[Element]) -> str:
    nodes = _flat(children)
    parts: list[str] = []
    for node, following in zip(nodes, [*nodes[1:], None], strict=False):
        text = _text(node)
        if node.tag == "mo" and text in _SPACED and node.get("rspace") != "0" and (parts or text != "−"):
            text = f" {text} "
        elif node.tag == "mfrac" and following is not None and following.text not in {*",.;)]", *_SPACED}:
            text = f"({text})"
        elif node.text == APPLY_FUNCTION and following is not None:
            text = "" if next(following.itertext(), "") in ("(", "[") else " "
        elif node.get("rspace") == "0.1667em" and text != ".":
            text += " "
        parts.append(text)
    return "".join(parts)


def _text(node: Element) -> str:
    children = list(node)
    match node.tag, children:
        case "mspace", _:
            return " " if node.get("width") else ""
        case "mphantom", _:
            return ""
        case "mi" | "mn" | "mo" | "mtext", _:
            text = _letters("".join(node.itertext()))
            return f"{text} " if text in (",", ";") else text
        case "mfrac", [top, bottom] if node.get("linethickness") == "0":
            return f"{_text(top)}; {_text(bottom)}"
        case "mfrac", [top, bottom]:
            return f"{_grouped(_text(top))}/{_factor([bottom])}"
        case "msqrt", _:
            return f"√{_factor(children)}"
        case "mroot", [base, degree]:
            return f"{_grouped(_text(base))}^(1/{_text(degree)})"
        case "mover", [base, accent] if accent.text and node.get("accent") == "true":
            return _text(base) + ACCENTS.get(accent.text, accent.text)
        case "munder", [base, _] if node.get("accentunder") == "true":
            return _grouped(_text(base))
        case "msup" | "mover", [base, above]:
            return _text(base) + _script(above, _RAISED, "^")
        case "msub" | "munder", [base, below]:
            return _text(base) + _script(below, _LOWERED, "_")
        case "msubsup" | "munderover", [base, below, above]:
            scripts = _script(below, _LOWERED, "_").rstrip() + _script(above, _RAISED, "^")
            return _text(base) + scripts + " " * (base.tag == "mo")
        case "mtable", rows:
            between = " " if node.get("displaystyle") == "true" else ", "
            return "; ".join(
                between.join(filter(None, (_text(cell).strip() for cell in row))) for row in rows
            )
    return _row(children)
