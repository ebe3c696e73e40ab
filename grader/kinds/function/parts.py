"""Naming the part of a result that is wrong, and showing only that part."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from grader.compare.literals import label, literal, marked_literal
from grader.compare.values import Misfit, agreeing, conform, is_numbers, same
from grader.records.notes import Block, Note
from grader.records.values import Set, Value

_TUPLE = re.compile(r"`(?:return )?\(?((?:[^\W\d]\w*, *)+[^\W\d]\w*)\)?`")


def part_names(prompts: Iterable[str], results: Iterable[Value]) -> tuple[str, ...]:
    """As the question's text writes them, such as `(d_weights, d_biases)`."""
    lengths = {
        len(result) if isinstance(result, list) or np.ndim(result) == 1 else 0
        for result in results
        if isinstance(result, list | np.ndarray)
    }
    written = {tuple(re.split(r", *", found)) for prompt in prompts for found in _TUPLE.findall(prompt)}
    fitting = [names for names in written if lengths == {len(names)}]
    return fitting[0] if len(fitting) == 1 else ()


class Part(NamedTuple):
    name: str  # empty for the whole result
    got: Value
    expected: Value


def wrong_part(got: Value, expected: Value, names: tuple[str, ...], tolerance: float, path: str = "") -> Part:
    """The first one, as deep as both results are laid out alike. `expected` is settled."""
    keys: dict[Value, str] = {}
    if isinstance(expected, dict) and isinstance(got, dict) and got.keys() == expected.keys():
        keys = {key: f"{path or 'result'}[{label(key)}]" for key in expected}
    elif isinstance(got, list) and _has_parts(expected, names) and len(got) == len(expected):
        keys = dict(enumerate(names or (f"{path or 'result'}[{n}]" for n in range(len(got)))))
    for key, name in keys.items():
        right = np.asarray(expected[key]) if isinstance(expected, np.ndarray) else expected[key]
        if not same(got[key], right, tolerance):
            return wrong_part(got[key], right, (), tolerance, name)
    return Part(path, got, expected)


def _has_parts(expected: Value, names: tuple[str, ...]) -> bool:
    """A plain list of numbers or of texts reads best whole."""
    if names or not isinstance(expected, list) or isinstance(expected, Set):
        return bool(names)
    return any(isinstance(item, dict) or (isinstance(item, np.ndarray) and item.ndim) for item in expected)


def part_note(part: Part) -> Note:
    return Note("wrong", {"name": part.name}, "named")


def compared(part: Part, shown_right: Value, tolerance: float) -> list[Block]:
    """What was returned and what is right. Where only some entries differ, those are marked in both."""
    got, expected = part.got, part.expected
    texts, marks = [literal(got, digits=6), literal(shown_right, digits=6)], ""
    try:
        numbers = conform(got, expected) if is_numbers(expected) else None
    except Misfit:
        numbers = None
    if numbers is not None and 0 < (differs := ~agreeing(numbers, expected, tolerance)).sum() < differs.size:
        marked = [marked_literal(value, differs) for value in (got, shown_right)]
        texts, marks = (marked, "_marked") if marked != texts else (texts, "")
    opening = f"# {part.name}\n" * bool(part.name)
    return [
        Block("output", opening + texts[0], f"block.got{marks}"),
        Block("output", opening + texts[1], "block.expected"),
    ]
