"""What a run has shown of a function's values. Edits that do not fit them are never tried."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from numbers import Integral, Real
from types import ModuleType
from typing import Literal, NamedTuple

import numpy as np

Family = Literal["truth", "whole", "real", "mask", "array", "items", "callable", "module", "other", "unknown"]
_LONGEST_PIECE = 9  # nodes


class Sort(NamedTuple):
    family: Family
    shape: tuple[int, ...] = ()
    item: "Sort | None" = None  # of a list's first item

    @property
    def is_numeric(self) -> bool:
        return self.family in ("whole", "real", "array")

    def absorbs(self, other: "Sort") -> bool:
        """Whether arithmetic with `other` keeps this shape."""
        sides = zip(self.shape[::-1], other.shape[::-1], strict=False)
        fits = len(other.shape) <= len(self.shape) and all(theirs in (1, ours) for ours, theirs in sides)
        return fits and self.is_numeric and (other.is_numeric or other.family == "mask")


UNKNOWN, WHOLE = Sort("unknown"), Sort("whole")


def sort_of(value: object, depth: int = 1) -> Sort:
    if isinstance(value, bool | np.bool_):
        return Sort("truth")
    if isinstance(value, Real):
        return Sort("whole" if isinstance(value, Integral) else "real")
    if isinstance(value, list | tuple | range):
        return Sort("items", (len(value),), sort_of(value[0], 0) if value and depth else None)
    if isinstance(value, ModuleType) or callable(value):
        return Sort("callable" if callable(value) else "module")
    if isinstance(shape := getattr(value, "shape", None), tuple):
        is_mask = "bool" in str(getattr(value, "dtype", ""))
        return Sort("mask" if is_mask else "array" if shape else "real", tuple(shape))
    return Sort("other")


class Piece(NamedTuple):
    """An expression that an edit may bring in."""

    source: str
    sort: Sort
    line: int  # from which on it can be used
    rarity: int  # 0 for a name that is never read, 1 for another name, 2 for an item or a call, 3 for a calculation


class Seen:
    """One function, with the sorts that its expressions and its local names had."""

    def __init__(
        self,
        tree: ast.AST,
        sorts: Mapping[ast.AST, Sort],
        names: Mapping[str, Sort],
        functions: Sequence[str],
    ) -> None:
        self.functions = functions  # the student's other functions
        self.tree, self._sorts, self._names = tree, sorts, names
        self._bound: dict[str, int] = {}
        self.read: set[str] = set()
        for node in ast.walk(tree):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
                self.read.add(node.id)
            elif isinstance(node, ast.Name | ast.arg):
                name = node.id if isinstance(node, ast.Name) else node.arg
                self._bound[name] = min(self._bound.get(name, node.lineno), node.lineno)

    def sort(self, node: ast.AST) -> Sort:
        return self._sorts.get(node, UNKNOWN)

    def pieces(self, line: int) -> list[Piece]:
        return [piece for piece in self._pieces if piece.line <= line]

    @cached_property
    def _pieces(self) -> list[Piece]:
        names = [
            Piece(name, self._names[name], line, int(name in self.read))
            for name, line in self._bound.items()
            if name in self._names and name not in ("self", "_")
        ]
        found: dict[str, Piece] = {}
        for piece in (*names, *self._written(), *self._derived(names)):
            found.setdefault(piece.source, piece)
        return list(found.values())

    def _written(self) -> Iterator[Piece]:
        for node, sort in self._sorts.items():
            if isinstance(node, ast.Subscript | ast.Attribute | ast.Call | ast.Compare | ast.BinOp):
                parts = [part for part in ast.walk(node) if isinstance(part, ast.expr)]
                if len(parts) <= _LONGEST_PIECE and sort.family not in ("callable", "module", "other"):
                    line = max(self._bound.get(getattr(part, "id", ""), 0) for part in parts)
                    source = ast.unparse(node)
                    if isinstance(node, ast.Compare | ast.BinOp):
                        yield Piece(f"({source})", sort, line, 3)
                    else:
                        yield Piece(
                            source, sort, line, 1 if source.removeprefix("self.").isidentifier() else 2
                        )
        for name, sort in self._names.items():
            if name.startswith("self."):
                yield Piece(name, sort, 0, 1)

    def _derived(self, names: list[Piece]) -> Iterator[Piece]:
        """Sizes, and the items of lists and arrays."""
        counters = {
            name.id
            for loop in ast.walk(self.tree)
            if isinstance(loop, ast.For | ast.comprehension)
            for name in ast.walk(loop.target)
            if isinstance(name, ast.Name) and self._names.get(name.id) == WHOLE
        }
        sizes = set()
        for name, sort, line, rarity in names:
            for axis, size in enumerate(sort.shape):
                if (size, axis) not in sizes:
                    sizes.add((size, axis))
                    yield Piece(f"{name}.shape[{axis}]" if axis else f"len({name})", WHOLE, line, 2)
            row = Sort(sort.family if sort.shape[1:] else "real", sort.shape[1:])
            if sort.shape and (item := sort.item if sort.family == "items" else row):
                for counter in sorted(counters):
                    yield Piece(f"{name}[{counter}]", item, max(line, self._bound[counter]), 2 * rarity)
