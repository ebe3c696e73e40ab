"""Questions about the grammar's syntax tree."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct

from grader.formulas.read.shapes import Unfit
from grader.formulas.read.tokens import Token

_MARKED = ("subscript", "power", "postfix", "index", "method")


class Syntax(Struct):
    rule: str
    children: list[Any]  # branches and tokens


def is_a(syntax: object, *rules: str) -> bool:
    return isinstance(syntax, Syntax) and syntax.rule in rules


def branches(syntax: Syntax) -> list[Syntax]:
    return [child for child in syntax.children if isinstance(child, Syntax)]


def own_tokens(syntax: Syntax) -> list[Token]:
    return [child for child in syntax.children if not isinstance(child, Syntax)]


def all_tokens(syntax: Syntax) -> Iterator[Token]:
    for child in syntax.children:
        yield from all_tokens(child) if isinstance(child, Syntax) else [child]


def first_token(syntax: Any) -> Token:
    while isinstance(syntax, Syntax):
        syntax = syntax.children[0]
    token: Token = syntax
    return token


def rows_in(inner: Syntax) -> list[Syntax]:
    return branches(inner) if is_a(inner, "rows") else [inner]


def items_of(bracket: Syntax) -> list[Syntax]:
    return [item for row in rows_in(branches(bracket)[0]) for item in branches(row)]


def holds_one(bracket: Syntax) -> bool:
    """With no comma after it."""
    return [len(row.children) for row in rows_in(branches(bracket)[0])] == [1]


def ungrouped(syntax: Syntax, openers: str = "({") -> Syntax:
    while is_a(syntax, "group", "array") and first_token(syntax).text in openers and holds_one(syntax):
        syntax = items_of(syntax)[0]
    return syntax


def bare_name(syntax: Syntax) -> str:
    """The name or the mark, if that is all there is."""
    inner = ungrouped(syntax)
    return first_token(inner).text if is_a(inner, "named", "mark") else ""


def whole_number(syntax: Syntax) -> str:
    """The digits, if they are all there is."""
    inner = ungrouped(syntax)
    return first_token(inner).text if is_a(inner, "number") and first_token(inner).text.isdigit() else ""


def is_condition(syntax: Syntax) -> bool:
    return is_a(ungrouped(syntax, "({["), "relation", "both", "either")


def base_of(syntax: Syntax) -> Syntax:
    """What is left without subscripts, powers and other marks."""
    while is_a(syntax, *_MARKED):
        syntax = branches(syntax)[0]
    return syntax


def with_base(syntax: Syntax, base: Syntax) -> Syntax:
    """The same marks on something else."""
    if not is_a(syntax, *_MARKED):
        return base
    return Syntax(syntax.rule, [with_base(branches(syntax)[0], base), *syntax.children[1:]])


def scripts(marks: Iterable[Syntax]) -> tuple[Syntax | None, Syntax | None]:
    """What stands below and above a sum or a function's name."""
    found: dict[str, Syntax] = {}
    for mark in marks:
        if found.setdefault(first_token(mark).kind, branches(mark)[0]) is not branches(mark)[0]:
            raise Unfit("unexpected")
    return found.get("UNDER"), found.get("POWER")
