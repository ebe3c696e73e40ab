"""Modules and functions that a question forbids."""

import ast
from collections.abc import Iterable, Iterator, Sequence

from grader.records.notes import Block, Note
from grader.submission.flow.conduct import ARRAY_METHOD
from grader.submission.flow.heap import Step
from grader.submission.parsing import Unit, located
from grader.submission.records import Location
from grader.submission.slicing import Slice
from grader.support.printable import printable

_SHOWN_COLUMNS = 200
_Use = tuple[str, ast.AST, str, Unit]  # a dotted name, where it stands, and that place's module and statement


def find_forbidden(chosen: Slice, name: str, rules: Sequence[str]) -> Note | None:
    uses = _followed(chosen, chosen.sources[name])
    breaches = [(use, rule) for use in uses for rule in rules if _falls_under(use[0], rule)]
    if not breaches:
        return None

    def order(breach: tuple[_Use, str]) -> tuple[object, ...]:
        (dotted, node, module, unit), rule = breach
        return module, unit.cell or 0, _line(node, unit), dotted, rule

    (_, node, module, unit), rule = min(breaches, key=order)
    line = _line(node, unit)
    lines = unit.source.split("\n")
    shown = printable(lines[min(max(line - unit.line, 0), len(lines) - 1)].strip()[:_SHOWN_COLUMNS])
    params = {"name": rule} | located(Location(unit.cell, line))
    if module:
        return Note("forbidden", params | {"module": module}, "module", (Block("code", shown),))
    return Note("forbidden", params, "" if unit.cell is None else "cell", (Block("code", shown),))


def _line(node: ast.AST, unit: Unit) -> int:
    line: int = getattr(node, "lineno", unit.node.lineno)
    return line + unit.shift


def _falls_under(dotted: str, rule: str) -> bool:
    """Parts may lie between the rule's: `numpy.ndarray.mean` is still `numpy.mean`."""
    root, *rest = rule.removeprefix("builtins.").split(".")
    if not rest and dotted.startswith(ARRAY_METHOD):  # the inputs are arrays whether or not numpy is allowed
        return False
    parts = iter(dotted.split("."))
    return next(parts) == root and all(part in parts for part in rest)


def _followed(chosen: Slice, sources: Iterable[Step]) -> Iterator[_Use]:
    places = chosen.flow.places
    for step in sources:
        for dotted, (node, author) in step.library.items():
            if author in places:
                yield dotted, node, *places[author]
