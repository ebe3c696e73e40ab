"""Plots inside a needed loop or function. Nobody sees them, so they should cost neither marks nor time."""

import ast
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from grader.submission.libraries import is_absent
from grader.submission.parsing import Unit

_LIBRARIES = ("matplotlib", "seaborn", "plotly")
_IDLE = "type('Idle', (), {'__getattr__': lambda self, _: self, '__call__': lambda self, *_, **__: self})()"


def without_drawing(units: Sequence[Unit], only_absent: bool = False) -> list[Unit]:
    """A drawing library whose results are never used is not imported: its names take any call and do nothing."""
    libraries = [_library(unit.node) for unit in units]
    if only_absent:
        libraries = [library if library and is_absent(library) else "" for library in libraries]
    if not any(libraries):
        return list(units)
    used = {name for unit in units for name in _used_names(unit.node)} | {"*"}
    kept = {
        library for library, unit in zip(libraries, units, strict=True) if used & {*(unit.binds or ["*"])}
    }
    return [
        replace(unit, source=f"{unit.binds[0]} = {_IDLE}") if library and library not in kept else unit
        for library, unit in zip(libraries, units, strict=True)
    ]


def _library(node: ast.stmt) -> str:
    match node:
        case ast.Import([ast.alias(module)]) | ast.ImportFrom(str(module), level=0):
            root = module.partition(".")[0]
            return root if root in _LIBRARIES else ""
    return ""


def _used_names(statement: ast.stmt) -> Iterator[str]:
    """The names that are read, but for those that open a call whose result is thrown away."""
    discarded = set()
    for node in ast.walk(statement):  # parents come first
        if isinstance(node, ast.Expr):
            head = node.value
            while isinstance(head, ast.Call | ast.Attribute):
                head = head.func if isinstance(head, ast.Call) else head.value
            discarded.add(head)
        elif isinstance(node, ast.Name) and node not in discarded:
            yield node.id
