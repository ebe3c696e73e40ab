"""The part of a submission that one answer is made of."""

import ast
from functools import lru_cache

from msgspec import msgpack

from grader.submission import Submission, analyse
from grader.submission.parsing import Unit, parse_cells


def statements_of(submission: Submission, name: str) -> list[tuple[str, int | None, int]]:
    """The source, cell and first line of each statement, as the student wrote it."""
    analysis = analyse(submission, [name])
    definition = analysis.definitions.get(name)
    statements = [analysis.program.statements[index] for index in definition.statements] if definition else []
    units = {(unit.cell, unit.line): unit for unit in parse_cells(submission.cells)}
    cells = {cell.number: cell.source for cell in submission.cells}
    written = (
        _as_written(unit, cells[each.cell])
        # An exported `%%time` cell holds its statements in one string, so they have no lines of their own.
        if (unit := units.get((each.cell, each.line)))
        and (unit.fault or "run_cell_magic" not in cells[each.cell])
        else (each.source, each.cell, each.line)
        for each in statements
    )
    return list(dict.fromkeys(written))


def _as_written(unit: Unit, cell: str) -> tuple[str, int | None, int]:
    """What runs is not always what was written: a statement that does not parse, or a magic, is replaced."""
    first, last = unit.node.lineno, unit.node.end_lineno or unit.node.lineno
    first = min([first, *(each.lineno for each in getattr(unit.node, "decorator_list", ()))])
    lines = cell.split("\n")[unit.shift + first - 1 : unit.shift + last]
    return "\n".join(lines) or unit.source, unit.cell, unit.shift + first


def is_same_code(first: Submission, second: Submission, name: str) -> bool:
    """Comments, layout and the rest of the file make no difference."""
    before, after = (_code_of(msgpack.encode(each), name) for each in (first, second))
    return bool(before) and before == after


@lru_cache(maxsize=256)
def _code_of(encoded: bytes, name: str) -> tuple[object, ...]:
    submission = msgpack.decode(encoded, type=Submission)
    trees = tuple(_tree(source) for source, _, _ in statements_of(submission, name))
    return trees and (*trees, analyse(submission, [name]).program.modules)


def _tree(source: str) -> str:
    try:
        return ast.dump(ast.parse(source))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return source.strip()
