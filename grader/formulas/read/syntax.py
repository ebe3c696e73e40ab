"""Questions about the grammar's syntax tree."""

from collections.abc import Iterable
from typing import Any

from lark import Tree

from grader.formulas.read.shapes import Unfit
from grader.formulas.read.tokens import Token

Syntax = Tree[Any]


def is_a(syntax: object, *rules: str) -> bool:
    return isinstance(syntax, Tree) and syntax.data in rules


def branches(syntax: Syntax) -> list[Syntax]:
    return [child for child in syntax.children if isinstance(child, Tree)]


def first_token(syntax: Any) -> Token:
    while isinstance(syntax, Tree):
        syntax = syntax.children[0]
    token: Token = syntax.value
    return token


def ungrouped(syntax: Syntax) -> Syntax:
    while is_a(syntax, "group") and len(branches(syntax)[0].children) == 1:
        syntax = branches(branches(syntax)[0])[0]
    return syntax


def bare_name(syntax: Syntax) -> str:
    """The name, if that is all there is."""
    inner = ungrouped(syntax)
    return first_token(inner).text if is_a(inner, "named") else ""


def base_of(syntax: Syntax) -> Syntax:
    """What is left without subscripts, powers and other marks."""
    while is_a(syntax, "subscript", "power", "postfix", "index", "method"):
        syntax = branches(syntax)[0]
    return syntax


def scripts(marks: Iterable[Syntax]) -> tuple[Syntax | None, Syntax | None]:
    """What stands below and above a sum or a function's name."""
    found: dict[str, Syntax] = {}
    for mark in marks:
        if found.setdefault(first_token(mark).kind, branches(mark)[0]) is not branches(mark)[0]:
            raise Unfit("unexpected")
    return found.get("UNDER"), found.get("POWER")
