"""Conditions, which are 1 where they hold and 0 elsewhere, and the cases that they choose between."""

from collections.abc import Sequence
from functools import reduce

from grader.formulas.functions import COMPARISONS
from grader.formulas.read import shapes
from grader.formulas.read.calls import called
from grader.formulas.read.scope import Scope
from grader.formulas.read.shapes import Shaped, Unfit
from grader.formulas.read.syntax import (
    Syntax,
    bare_name,
    branches,
    first_token,
    is_a,
    is_condition,
    ungrouped,
)
from grader.formulas.read.tokens import Token
from grader.formulas.tree import Formula

_COMPARISONS = {sign: function for function, sign in COMPARISONS.items()} | {">": "less", "≥": "less_equal"}

Case = tuple[Syntax, Syntax | None]  # a value and its condition, which the last case may lack


def compared(left: Shaped, sign: Token, right: Shaped) -> Shaped:
    if sign.text not in _COMPARISONS:
        raise Unfit("unexpected")
    return called(_COMPARISONS[sign.text], [right, left] if sign.text in ">≥" else [left, right])


def all_of(conditions: Sequence[Shaped]) -> Shaped:
    return reduce(shapes.entrywise_product, conditions)


def condition(scope: Scope, syntax: Syntax) -> Shaped:
    with scope.placing(first_token(syntax)):
        if not is_condition(syntax):
            raise Unfit("no_condition")
    return scope.read(ungrouped(syntax, "({["))


def chosen(values: Sequence[Shaped], conditions: Sequence[Shaped]) -> Shaped:
    """One value more than there are conditions is for where none of them holds."""
    result = values[0]
    for other in (*values[1:], *conditions):
        result = shapes.paired_entries(result, other, "unfit_sum")[2]
    parts = [part.formula for pair in zip(values, conditions, strict=False) for part in pair]
    return result._replace(
        formula=Formula("cases", (*parts, *(v.formula for v in values[len(conditions) :])))
    )


def cases(scope: Scope, listed: Sequence[Case]) -> Shaped:
    conditions = [given for _, given in listed if given is not None]
    if not conditions or any(given is None for _, given in listed[:-1]):
        raise Unfit("no_condition")
    return chosen([scope.read(value) for value, _ in listed], [condition(scope, c) for c in conditions])


def cases_in(items: Sequence[Syntax]) -> list[Case]:
    """`a if c`, `a otherwise`, or a value and then its condition. Empty if these items are just a list."""
    if not any(is_a(item, "case") for item in items) and not (
        items[1:] and is_a(items[1], "relation", "both", "either")
    ):
        return []
    listed: list[Case] = []
    pending = list(items)
    while pending:
        value = pending.pop(0)
        if is_a(value, "case"):
            listed.append((branches(value)[0], next(iter(branches(value)[1:]), None)))
        elif is_a(value, "ternary"):
            listed += [(branches(value)[0], branches(value)[1]), (branches(value)[2], None)]
        elif pending:
            given = pending.pop(0)
            listed.append((value, None if bare_name(given) == "True" else given))
        else:
            raise Unfit("no_condition")
    return listed
