"""Equations and inequalities that are answers in themselves."""

import re
from collections.abc import Iterator, Sequence

from grader.formulas.functions import COMPARISONS
from grader.formulas.read import shapes
from grader.formulas.read.parser import read_side
from grader.formulas.read.scope import Setting
from grader.formulas.read.shapes import Shaped, Unfit
from grader.formulas.read.statements import Statement
from grader.formulas.read.tokens import Token
from grader.formulas.tree import Formula, FormulaError, number


def check_quantifier(statement: Statement, sides: Sequence[Shaped], source: str) -> None:
    """`∀i` or `i = 1..N` must say what the formula means anyway: that it is for each entry."""
    if not statement.quantifier:
        return
    text = "".join(
        "…" if t.kind == "RANGE" else t.text for t in statement.quantifier if t.kind not in ("ALL", "COMMA")
    )
    found = re.fullmatch(r"([a-z])(?:(?:=|∈|in)[({]?1…(\w+)[)}]?)?", text)
    each = [side for side in sides if side.formula.op == "each"]
    if not (
        found
        and each
        and all(s.formula.text == found[1] and found[2] in (None, str(s.shape[0])) for s in each)
    ):
        raise FormulaError("quantifier", source, statement.quantifier[0].at)


def _joined(word: str, parts: Sequence[Formula]) -> Formula:
    return parts[0] if len(parts) == 1 else Formula("relation", tuple(parts), word)


def _comparison(left: Shaped, sign: Token, right: Shaped) -> Formula:
    if sign.text in "←≈":
        raise Unfit("unexpected")
    is_matrix_and_number = sorted(len(side.shape) for side in (left, right)) == [0, 2]
    if is_matrix_and_number and (sign.text != "=" or number(0) not in (left.formula, right.formula)):
        raise shapes.unfit("unfit_sum", left, right)  # `S > 0` may mean that S is positive definite
    letters = {side.formula.text for side in (left, right) if side.formula.op == "each"}
    if len(letters) > 1:
        raise Unfit("free_index", index=max(letters))
    left, right, _ = shapes.paired_entries(left, right, "unfit_sum")
    sides = (right.formula, left.formula) if sign.text in ">≥" else (left.formula, right.formula)
    return Formula("relation", sides, {">": "<", "≥": "≤"}.get(sign.text, sign.text))


def _comparisons(statement: Statement, source: str, setting: Setting) -> Iterator[Formula]:
    written = statement.sides
    plain = read_side(
        min(written, key=lambda side: any(token.text == "I" for token in side)), source, setting
    )
    sides = [read_side(side, source, setting.beside(plain)) for side in written]
    check_quantifier(statement, sides, source)
    if not statement.signs:
        if plain.formula.op != "call" or plain.formula.text not in COMPARISONS:  # `(x > 0)`
            raise FormulaError("no_relation", source, written[0][0].at)
        yield Formula("relation", plain.formula.args, COMPARISONS[plain.formula.text])
    for left, sign, right in zip(sides, statement.signs, sides[1:], strict=False):
        try:
            yield _comparison(left, sign, right)
        except Unfit as error:
            raise error.at(source, sign.at) from None


def read(statements: Sequence[Statement], source: str, setting: Setting) -> tuple[Shaped, ...]:
    """One relation for each part between arrows. A comma is `and`, which binds more tightly than `or`."""
    parts: list[list[list[Formula]]] = []
    for statement in statements:
        if not parts or statement.after == "THEN":
            parts.append([[]])
        elif statement.after == "OR":
            parts[-1].append([])
        parts[-1][-1] += _comparisons(statement, source, setting)
    return tuple(Shaped(_joined("or", [_joined("and", both) for both in either])) for either in parts)
