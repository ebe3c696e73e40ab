"""From the text that a child sent to a formula. Nothing in the text is trusted."""

import math
import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

import msgspec

from grader.formulas.functions import ENTRYWISE
from grader.formulas.tree import Formula, Op

MAX_TEXT, _MAX_DEPTH, _MAX_SIDE = 150_000, 130, 64
Shape = tuple[int, ...]
Shapes = Mapping[str, Shape]

_NUMBER = re.compile(r"-?[0-9]{1,17}(\.[0-9]{1,24})?(e[-+][0-9]{1,2})?")
_ARITY = {"add": 2, "mul": 2, "div": 2, "pow": 2, "neg": 1}
_decode = msgspec.json.Decoder(list[tuple[Op, str, tuple[int, ...]]]).decode


class GivenUp(Exception):
    """A trace is malformed, or too large to be worth the work. Neither says anything about the student."""


def read_trace(text: object, shapes: Shapes) -> Formula:
    """Parts are shared, so whatever walks the formula must remember where it has been."""
    try:
        rows = _decode(text) if isinstance(text, str) and len(text) <= MAX_TEXT else []
    except (msgspec.DecodeError, UnicodeError):
        raise GivenUp from None
    if not rows or len(set(rows)) < len(rows):
        raise GivenUp
    nodes: list[Formula] = []
    found: list[Shape] = []
    depths: list[int] = []
    for op, label, places in rows:
        if not all(0 <= place < len(nodes) for place in places):
            raise GivenUp
        node = Formula(op, tuple(nodes[place] for place in places), label)
        hash(node)  # cached from the leaves up
        shape = _shape(node, [found[place] for place in places], shapes)
        depths.append(1 + max((depths[place] for place in places), default=0))
        if shape is None or len(shape) > 4 or depths[-1] > _MAX_DEPTH:
            raise GivenUp
        nodes.append(node)
        found.append(shape)
    if math.prod(found[-1]) > _MAX_SIDE**2:
        raise GivenUp
    return nodes[-1]


def _is_count(node: Formula, most: int) -> bool:
    return node.op == "number" and node.text.isdigit() and 1 <= int(node.text) <= most


def _shape(node: Formula, parts: Sequence[Shape], shapes: Shapes) -> Shape | None:
    """None for a node that tracing does not make."""
    match node.op, node.text:
        case "number", text if not parts and _NUMBER.fullmatch(text):
            return ()
        case "name", text if not parts:
            return shapes.get(text)
        case "list", "" if len(set(parts)) == 1:
            return (len(parts), *parts[0])
        case "index", "" if len(parts) > 1 and node.args[0].op in ("name", "call"):
            is_entry = len(parts[0]) == len(parts) - 1 and all(map(_is_count, node.args[1:], parts[0]))
            return () if is_entry else None
        case "call", "inv" if len(parts) == 1 and len(parts[0]) == 2 and len(set(parts[0])) == 1:
            return parts[0]
        case "call", "identity" if len(parts) == 1 and _is_count(node.args[0], _MAX_SIDE):
            return (int(node.args[0].text),) * 2
        case "call", text if ENTRYWISE.get(text) == len(parts) and not any(parts):
            return ()
        case op, "" if _ARITY.get(op) == len(parts) and not any(parts):
            return ()
    return None


@lru_cache(1024)
def meant(text: str) -> Fraction:
    """The number that a double stands for: 2/3 where the code said `2 / 3`."""
    exact = Fraction(text)
    simple = exact.limit_denominator(10_000)
    return simple if abs(simple - exact) * 10**15 <= abs(exact) else exact
