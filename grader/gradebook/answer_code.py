"""The part of a submission that one answer is made of."""

import ast
from functools import lru_cache

from msgspec import msgpack

from grader.submission import Submission, analyse
from grader.submission.parsing import parse_cells


def statements_of(submission: Submission, name: str) -> list[tuple[str, int | None, int]]:
    """The source, cell and first line of each statement, as the student wrote it."""
    analysis = analyse(submission, [name])
    definition = analysis.definitions.get(name)
    statements = [analysis.program.statements[index] for index in definition.statements] if definition else []
    broken = {(unit.cell, unit.line): unit for unit in parse_cells(submission.cells) if unit.fault}
    return [
        (unit.written, unit.cell, unit.shift + 1)
        if (unit := broken.get((each.cell, each.line)))
        else (each.source, each.cell, each.line)
        for each in statements
    ]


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
