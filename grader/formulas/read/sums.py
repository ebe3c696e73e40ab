"""Sums, products and maxima over indices: what stands below the sign, and Python's `for`."""

from dataclasses import dataclass, field

from grader.formulas.read import conditions, indices
from grader.formulas.read.calls import called
from grader.formulas.read.indices import ONE, Index
from grader.formulas.read.scope import Scope
from grader.formulas.read.shapes import Shaped, Unfit
from grader.formulas.read.syntax import (
    Syntax,
    all_tokens,
    bare_name,
    branches,
    first_token,
    is_a,
    is_condition,
    items_of,
    own_tokens,
    ungrouped,
)
from grader.formulas.read.tokens import INDEX_LETTERS
from grader.formulas.tree import Formula, FormulaError, Op, apply, call, number

_OPS: dict[str, Op] = {"∑": "sum", "∏": "product", "max": "each", "min": "each", "each": "each"}


@dataclass
class Range:
    """What a sum runs over."""

    letters: list[str] = field(default_factory=list)
    first: dict[str, Formula] = field(default_factory=dict)
    last: dict[str, Formula] = field(default_factory=dict)
    conditions: list[Syntax] = field(default_factory=list)


def limit(scope: Scope, syntax: Syntax) -> Formula:
    end = scope.read(syntax)
    if end.shape:
        raise Unfit("sum_limits", index="i")
    return end.formula


def _letters(scope: Scope, syntax: Syntax) -> list[str]:
    """The new indices, if they are all there is: `i`, or `ij`."""
    inner = ungrouped(syntax)
    names = [bare_name(part) for part in (branches(inner) if is_a(inner, "product") else [inner])]
    if len(names) > 1 and (own_tokens(inner) or not set(names) <= INDEX_LETTERS):
        return []
    return list("".join(names)) if not scope.symbols and names[0] in ("ij", "jk") else [n for n in names if n]


def _is_new(scope: Scope, letter: str) -> bool:
    return letter in (*INDEX_LETTERS, "c") and letter not in scope.bound and not scope.is_taken(letter)


def _add_limits(scope: Scope, found: Range, item: Syntax) -> bool:
    """Takes in `i = 1`, `i = 1..N`, `i ∈ {1..N}` or `1 ≤ i < j ≤ N`. False for any other condition."""
    sides, signs = branches(item), [token.text for token in own_tokens(item)]
    if signs in (["="], ["∈"], ["in"]) and (letter := bare_name(sides[0])) and not scope.is_taken(letter):
        found.letters.append(letter)
        span = ungrouped(sides[1])
        if (
            signs != ["="] and is_a(span, "such_that") and bare_name(branches(span)[0]) == letter
        ):  # i ∈ {i: …}
            found.conditions.append(branches(span)[1])
            return True
        limits = branches(span) if is_a(span, "span") else [span]
        if signs != ["="] and len(limits) == 1:
            raise Unfit("sum_limits", index=letter)
        for each in found.letters:  # in `i, j = 1` both start there
            found.first.setdefault(each, limit(scope, limits[0]))
            for end in limits[1:]:
                found.last.setdefault(each, limit(scope, end))
        return True
    middle = [bare_name(side) for side in sides[1:-1]]
    if not (middle and set(signs) <= {"<", "≤"} and all(_is_new(scope, letter) for letter in middle)):
        return False
    if any(_is_new(scope, bare_name(end)) for end in (sides[0], sides[-1])):
        return False
    first, last = limit(scope, sides[0]), limit(scope, sides[-1])
    found.letters += middle
    found.first |= dict.fromkeys(middle, apply("add", first, ONE) if signs[0] == "<" else first)
    found.last |= dict.fromkeys(middle, indices.one_less(last) if signs[-1] == "<" else last)
    if middle[1:]:
        found.conditions.append(Syntax("relation", item.children[2:-2]))
    return True


def range_of(scope: Scope, below: Syntax | None, above: Syntax | None) -> Range:
    found = Range()
    if below is not None and is_a(below, "first_index"):
        letter, _, first = own_tokens(below)
        found, below = Range([letter.text], {letter.text: number(first.text)}), None
    items = [] if below is None else items_of(inner) if is_a(inner := ungrouped(below), "group") else [inner]
    for item in [
        part for whole in items for part in (branches(whole) if is_a(whole, "such_that") else [whole])
    ]:
        if letters := _letters(scope, item):
            found.letters += letters
        elif not is_condition(item):
            raise FormulaError("subscript", scope.source, first_token(item).at)
        elif not (is_a(item, "relation") and _add_limits(scope, found, item)):
            found.conditions.append(item)
    if not found.letters:
        named = (token.text for item in found.conditions for token in all_tokens(item))
        found.letters = list(dict.fromkeys(letter for letter in named if _is_new(scope, letter)))
    if above is not None:
        if found.last:
            raise Unfit("unexpected")
        found.last = dict.fromkeys(found.letters or [""], limit(scope, above))
    return found


def range_of_loop(scope: Scope, generator: Syntax) -> Range:
    _, variable, over, *given = branches(generator)
    letter = bare_name(variable)
    limits = (
        [limit(scope, end) for end in items_of(over)]
        if first_token(over).text == "range" and is_a(over, "call")
        else []
    )
    if len(limits) not in (1, 2):
        raise Unfit("sum_limits", index=letter)
    first = limits[0] if limits[1:] else number(0)
    return Range([letter], {letter: first}, {letter: indices.one_less(limits[-1])}, given)


def _term(scope: Scope, sign: str, body: Syntax, given: list[Syntax]) -> Shaped:
    term = scope.read(body)
    if not given:
        return term
    holds = conditions.all_of([conditions.condition(scope, item) for item in given])
    if holds.shape or _OPS[sign] == "each":
        raise Unfit("no_condition")
    return conditions.chosen([term, Shaped(number(int(sign == "∏")))], [holds])


def over_range(scope: Scope, sign: str, over: Range, body: Syntax) -> Shaped:
    """With no index named, it runs over the one that its terms use, or else over the entries of an array."""
    for letter in over.letters:
        if scope.is_taken(letter) or over.letters.count(letter) > 1:
            raise Unfit("sum_limits", index=letter)
    bound, free = scope.bound, scope.free
    own = {letter: Index() for letter in over.letters}
    scope.bound, scope.free = bound | own, free if own else {}
    term = _term(scope, sign, body, over.conditions)
    found, scope.bound, scope.free = scope.free, bound, free
    if not own and not found:
        if over.last or over.conditions:
            raise Unfit("sum_limits", index="i")
        return called({"∑": "sum", "∏": "prod"}[sign], [term])
    if not own:
        own = {min(found): found.pop(min(found))}
        scope.free.update(found)
    if sign == "∏" and len(term.shape) == 2:
        raise Unfit("matrix_product")
    for letter, index in reversed(own.items()):
        scope.summed_over.add(letter)
        last = over.last.get(letter, over.last.get(""))
        term = indices.over_index(_OPS[sign], letter, index, term, over.first.get(letter), last)
        if sign == "each":
            if index.size is None or len(term.shape) > 1:
                raise Unfit("sum_limits", index=letter)
            term = Shaped(term.formula, (index.size, *term.shape), loose=not term.shape)
        elif sign in ("max", "min"):
            if term.shape:
                raise Unfit("unexpected")
            term = Shaped(call("largest" if sign == "max" else "smallest", term.formula))
    return term


def refuse_unclear_end(scope: Scope, operator: Syntax) -> None:
    """In `1/Σ_i x_i * N` it matters whether the last factor is in the sum, and nothing says so."""
    if not is_a(operator, "operator") or not is_a(body := branches(operator)[-1], "product"):
        return
    letters = {
        token.text for script in branches(operator)[:-1] for token in all_tokens(script)
    } | INDEX_LETTERS
    letters = {letter for letter in letters if letter.isalpha() and not scope.is_taken(letter)}
    for part in reversed(body.children):
        if not isinstance(part, Syntax):
            raise FormulaError("which_terms", scope.source, first_token(part).at)
        if any(token.text in letters for token in all_tokens(part)):
            return
