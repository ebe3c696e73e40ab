"""Naming the part of a result that is wrong, and showing only that part."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from grader.compare.case_set import CaseRun
from grader.compare.comparers.registry import comparer_named
from grader.compare.literals import label, literal, marked_literal
from grader.compare.values import Misfit, agreeing, conform, is_numbers, same
from grader.kinds.function.key import Key
from grader.kinds.judging import Attempt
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


def _part_note(part: Part) -> Note:
    return Note("wrong", {"name": part.name}, "named")


def _compared(part: Part, shown_right: Value, tolerance: float) -> list[Block]:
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


def _wrong_part(key: Key, run: CaseRun) -> Part:
    if not comparer_named(key.comparer).has_one_answer:
        return Part("", run.outcome.value, run.case.expected)
    return wrong_part(run.outcome.value, run.case.expected, key.parts, key.tolerance)


def result_blocks(key: Key, run: CaseRun) -> list[Block]:
    if comparer_named(key.comparer).has_one_answer:
        part = _wrong_part(key, run)
        return _compared(part, part.expected if part.name else run.case.as_returned, key.tolerance)
    return [
        Block("output", literal(run.outcome.value, digits=6), "block.got"),
        Block("output", literal(run.case.as_returned, digits=6), "block.one_right"),
    ]


def fault_notes(key: Key, attempt: Attempt, run: CaseRun, slip: Note | None) -> list[Note]:
    """What is wrong, after the name of the part that it is wrong with."""
    assert run.fault
    fault, part = slip or run.fault, _wrong_part(key, run)
    if fault.code == "no_return" and (run.outcome.value is not None or not _lacks_return(attempt)):
        fault = Note("no_return", variant="value" if run.outcome.value is None else "part")
    if part.name:
        return [*([] if fault.key in ("wrong", "wrong.part") else [fault]), _part_note(part)]
    if fault.key == "wrong.part" and key.parts:
        return [_part_note(part._replace(name=key.parts[int(fault.params["part"]) - 1]))]
    return [fault]


def _lacks_return(attempt: Attempt) -> bool:
    return bool(attempt.definition and not attempt.definition.has_return)
