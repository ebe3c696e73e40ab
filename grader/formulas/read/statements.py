"""Cuts an answer into its statements, and a statement into the sides of its `=` and `<` signs."""

import re
from typing import NamedTuple

from grader.formulas.read.brackets import Tokens, bracketed, units, unwrapped
from grader.formulas.read.tokens import ENDS_OPERAND, Token

_PARTING = ("THEN", "WHERE", "LINE", "SEMICOLON", "COMMA", "AND", "OR")
_RELATIONS = ("EQUALS", "COMPARE")


class Statement(NamedTuple):
    after: str  # the kind of token that parts it from the statement before
    sides: list[Tokens]
    signs: Tokens  # between the sides
    quantifier: Tokens  # what follows `∀`

    @property
    def is_equation(self) -> bool:
        """Or a lone expression."""
        return all(sign.kind == "EQUALS" for sign in self.signs)


def _is_idle(tokens: Tokens, place: int) -> bool:
    """Whether this is punctuation that parts nothing, such as a full stop or the comma of `a, if`."""
    token, ahead = tokens[place], tokens[place + 1 : place + 2]
    if token.text not in (".", ",", ";"):
        return False
    if not ahead or ahead[0].kind in ("LINE", "THEN", "WHERE", "IF", "ELSE", "ALL", "SEMICOLON", "REMARK"):
        return True
    return ahead[0].text == "}" or (token.text != "," and ahead[0].kind in ("CLOSE", "END_LIST"))


def _breaks_line(before: list[Tokens], line: Token, after: list[Tokens], is_latex: bool) -> bool:
    """A line goes on from the one before if a sign joins them. LaTeX's source is also folded anywhere."""
    if not before or not after or after[0][0].kind in ("SIGN", "TIMES", "ELSE", *_RELATIONS, *_PARTING):
        return False
    if before[-1][-1].kind not in (*ENDS_OPERAND, "BAR", "ELSE", "REMARK"):
        return False
    signs = (unit[0].kind for unit in after if unit[0].kind in (*_RELATIONS, "LINE"))
    return line.text != "\n" or not is_latex or next(signs, "LINE") != "LINE"


def _without_idle_lines(tokens: Tokens, is_latex: bool, depth: int = 0) -> list[Tokens]:
    """As units. In brackets a new line parts nothing but cases."""
    kept: list[Tokens] = []
    parts = list(units(tokens))
    has_cases = any(unit[0].kind == "IF" for unit in parts) and not is_latex
    for place, unit in enumerate(parts):
        if len(unit) > 2 and depth < 3:
            inner = _without_idle_lines(unit[1:-1], is_latex, depth + 1)
            kept.append([unit[0], *(token for part in inner for token in part), unit[-1]])
        elif unit[0].kind != "LINE":
            kept.append([token for token in unit if token.kind != "LINE"])
        elif (has_cases or not depth) and _breaks_line(kept, unit[0], parts[place + 1 :], is_latex):
            kept.append([unit[0]._replace(kind="SEMICOLON")] if has_cases else unit)
    return kept


def _with_cases_bracketed(parts: list[Tokens]) -> list[Tokens]:
    """In `θ = a if c, b otherwise`, all of the cases are one side."""
    kinds = [unit[0].kind for unit in parts]
    if "IF" not in kinds:
        return parts
    first = kinds.index("IF")
    start = max((n + 1 for n in range(first) if kinds[n] in (*_RELATIONS, *_PARTING)), default=0)
    end = next((n for n in range(first, len(kinds)) if kinds[n] in ("WHERE", "THEN")), len(kinds))
    cases = [token for unit in parts[start:end] for token in unit]
    return [*parts[:start], bracketed(cases, cases[0].at), *_with_cases_bracketed(parts[end:])]


def _starts_sum(side: Tokens) -> bool:
    """The `=` of `sum_i=1^N` parts no sides."""
    return [token.kind for token in side[-3:]] == ["SUM", "UNDER", "NAME"]


def _opens_quantifier(ahead: list[Tokens]) -> bool:
    kinds = " ".join(unit[0].kind for unit in ahead)
    return bool(re.match("ALL|(COMMA )?NAME EQUALS NUMBER RANGE", kinds))


def split(tokens: Tokens, is_latex: bool, after: str = "") -> list[Statement]:
    tokens = unwrapped([token for place, token in enumerate(tokens) if not _is_idle(tokens, place)])
    parts = _with_cases_bracketed(_without_idle_lines(tokens, is_latex))
    found = [Statement(after, [[]], [], [])]
    for place, unit in enumerate(parts):
        kind, current = unit[0].kind, found[-1]
        if _opens_quantifier(parts[place : place + 5]) or (current.quantifier and kind not in _PARTING):
            current.quantifier.extend(unit)
        elif kind in _PARTING:
            if any(current.sides) or kind in ("THEN", "WHERE", "OR"):
                found.append(Statement(kind, [[]], [], []))
        elif kind in (*_RELATIONS, "COLON") and not _starts_sum(current.sides[-1]):
            current.sides.append([])
            current.signs.append(unit[0]._replace(kind="EQUALS", text="←") if kind == "COLON" else unit[0])
        else:
            current.sides[-1].extend(unit)
    return [inner for statement in found if any(statement.sides) for inner in _unboxed(statement, is_latex)]


def _unboxed(statement: Statement, is_latex: bool) -> list[Statement]:
    (first, *others), quantifier = statement.sides, statement.quantifier
    if others or quantifier or unwrapped(first) == first:
        return [statement]
    return split(first, is_latex, statement.after)
