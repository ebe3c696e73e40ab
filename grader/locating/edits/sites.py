"""The places in a syntax tree that an edit can change."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple, TypeVar

N = TypeVar("N", bound=ast.AST)

# All that a student is told of an edit.
Topic = Literal[
    "arguments", "axis", "brackets", "comparison", "condition", "constant", "copy", "factor", "function",
    "indentation", "index", "missing", "name", "operator", "order", "return", "shape", "sign", "surplus",
    "type", "update",
]  # fmt: skip

_UNCHANGED = (ast.Raise, ast.Assert, ast.Import, ast.ImportFrom, ast.JoinedStr)
_UNCHANGED_FIELDS = ("annotation", "returns", "decorator_list", "pattern")


class Site(NamedTuple):
    parent: ast.AST
    field: str
    position: int | None  # where the field is a list


def sites(parent: ast.AST, enclosing: Site) -> Iterator[tuple[Site, ast.stmt | ast.expr, Site]]:
    """Each statement and expression with its place, and the place of the statement that holds it."""
    for field, held in ast.iter_fields(parent):
        for index, node in enumerate(held) if isinstance(held, list) else [(None, held)]:
            if (
                isinstance(node, ast.AST)
                and not isinstance(node, _UNCHANGED)
                and field not in _UNCHANGED_FIELDS
            ):
                site = Site(parent, field, index)
                inner = site if isinstance(node, ast.stmt) else enclosing
                if isinstance(node, ast.stmt | ast.expr):
                    yield site, node, inner
                yield from sites(node, inner)


@contextmanager
def replaced(site: Site, new: ast.AST | list[ast.stmt], count: int = 1) -> Iterator[None]:
    """A list of statements takes the place of `count` statements."""
    parent, field, index = site
    held = getattr(parent, field)
    several = new if isinstance(new, list) else [new]
    setattr(parent, field, new if index is None else [*held[:index], *several, *held[index + count :]])
    try:
        yield
    finally:
        setattr(parent, field, held)


def but(node: N, **fields: Any) -> N:
    changed = type(node).__new__(type(node))
    vars(changed).update(vars(node), **fields)
    return changed


def called_name(node: ast.AST) -> str:
    """`sum` for both `sum(x)` and `x.sum()`."""
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            return name
    return ""


def calling(call: ast.Call, name: str) -> ast.Call:
    return but(call, func=but(call.func, **{"attr" if isinstance(call.func, ast.Attribute) else "id": name}))
