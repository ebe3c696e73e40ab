"""From the grammar's syntax tree to a formula."""

from functools import reduce
from typing import Any

from grader.formulas.read import conditions, indices, products, scripts, shapes, sums
from grader.formulas.read.calls import TAKE_AXIS, called
from grader.formulas.read.scope import Scope
from grader.formulas.read.shapes import UNSIZED, Shaped, Unfit
from grader.formulas.read.spelling import MATRIX_OPEN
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
    rows_in,
    ungrouped,
)
from grader.formulas.read.syntax import scripts as scripts_of
from grader.formulas.read.tokens import Token
from grader.formulas.tree import Formula, FormulaError, Symbol, name, number, rewrite, walk

MAX_DIGITS, MAX_DEPTH, MAX_NODES = 400, 100, 5000
_SIGNS = {"sum": "∑", "prod": "∏"}


def _refuse_if_huge(formula: Formula) -> None:
    """Checked part by part: a matrix power repeats its base, so short text can stand for a vast formula."""
    level, count = [formula], 0
    for _ in range(MAX_DEPTH):
        level = [argument for node in level for argument in node.args]
        count += len(level)
        if not level:
            return
        if count > MAX_NODES:
            break
    raise FormulaError("too_deep")


def _rows(inner: Syntax) -> list[list[Syntax]]:
    return [branches(row) for row in rows_in(inner)]


class Reader(Scope):
    """Has a method for each rule of the grammar that has a value, which takes that rule's children."""

    product, applied = products.product, products.applied
    power, postfix, subscript = scripts.power, scripts.postfix, scripts.subscript

    def read_whole(self, syntax: Syntax) -> Shaped:
        whole = self._entry(syntax)
        if self.free:
            (letter, index), *others = self.free.items()
            if others or whole.shape or letter in self.summed_over:
                raise FormulaError("free_index", index=letter)
            whole = indices.for_each(letter, index, whole)
        if whole.shape == ("", ""):
            whole = shapes.sized(whole, self.setting.identity)
        if UNSIZED in walk(whole.formula):
            raise FormulaError("unsized_identity")
        return whole._replace(formula=rewrite(whole.formula, self._located))

    def _located(self, node: Formula) -> Formula:
        if node.op != "size":
            return node
        array = next(symbol for symbol in self.symbols.values() if node.text in symbol.shape)
        return Formula("size", (name(array.name), number(array.shape.index(node.text))), node.text)

    def read(self, syntax: Syntax) -> Shaped:
        if not hasattr(self, syntax.rule):  # such as a slice, or `axis=0`, where it does not belong
            raise FormulaError("unexpected", self.source, own_tokens(syntax)[0].at)
        with self.placing(first_token(syntax)):
            shaped: Shaped = getattr(self, syntax.rule)(*syntax.children)
        _refuse_if_huge(shaped.formula)
        return shaped

    def number(self, token: Token) -> Shaped:
        digits, _, exponent = token.text.lower().partition("e")
        if len(digits) > MAX_DIGITS or len(exponent) > 4 or abs(int(exponent or 0)) > MAX_DIGITS:
            raise Unfit("too_large")
        return Shaped(number(token.text.rstrip(".")))

    def terms(self, first: Syntax, *rest: Any) -> Shaped:
        total = self.read(first)
        for sign, term in zip(rest[::2], rest[1::2], strict=True):
            with self.placing(sign):
                total = shapes.added(total, self.signed(sign, term))
        return total

    def signed(self, sign: Token, operand: Syntax) -> Shaped:
        return shapes.negated(self.read(operand)) if sign.text == "-" else self.read(operand)

    def function(self, head: Token, *_: Syntax) -> Shaped:
        raise Unfit("arguments", function=head.text, given="0")

    def call(self, head: Token, _: Token, row: Syntax, __: Token) -> Shaped:
        first, *rest = items = branches(row)
        if head.text == "total" and rest[1:] == [] and is_a(first, "generator"):
            head = head._replace(text="sum")
        if head.text in _SIGNS and (over := self._range_in(first, rest)):
            body = ungrouped(first, "[")
            return self._reducing(
                _SIGNS[head.text], over, branches(body)[0] if is_a(body, "generator") else first
            )
        if head.text == "total" and not rest and not is_a(first, "array"):
            return self._reducing("∑", sums.Range(), first)
        if head.text == "diff" and len(rest) == 1:
            return self._gradient(rest[0], None, first)
        if head.text == "where" and len(rest) == 2:
            return conditions.cases(self, [(rest[0], first), (rest[1], None)])
        if head.text == "indicator" and not rest:
            return conditions.condition(self, first)
        if head.text == "Piecewise" and all(is_a(item, "group") for item in items):
            return self._piecewise(items)
        if conditions.cases_in(items):
            return called(head.text, [conditions.cases(self, conditions.cases_in(items))])
        return self._called(head.text, items)

    def _reducing(self, sign: str, over: sums.Range, body: Syntax) -> Shaped:
        before, self.is_reducing = self.is_reducing, not over.letters
        value = sums.over_range(self, sign, over, body)
        self.is_reducing = before
        return value

    def _range_in(self, first: Syntax, rest: list[Syntax]) -> sums.Range | None:
        """Of `sum(x)`, `sum(… for i in range(N))`, `sum(…, i=1..N)` or `Sum(…, (i, 1, N))`."""
        if not rest:
            loop = ungrouped(first, "[")
            return sums.range_of_loop(self, loop) if is_a(loop, "generator") else sums.Range()
        if all(is_a(item, "relation") for item in rest) and len(rest) == 1:
            return sums.range_of(self, rest[0], None)
        limits = items_of(rest[0]) if len(rest) == 1 and is_a(rest[0], "group") else rest
        if len(limits) == 3 and (letter := bare_name(limits[0])):
            start, end = ({letter: sums.limit(self, limit)} for limit in limits[1:])
            return sums.Range([letter], start, end)
        return None

    def _piecewise(self, pieces: list[Syntax]) -> Shaped:
        """As sympy has it: the first piece whose condition holds."""
        first, *rest = pieces
        if len(items_of(first)) != 2:
            raise Unfit("no_condition")
        value, given = items_of(first)
        if bare_name(given) == "True" and not rest:
            return self.read(value)
        values = [self.read(value), *([self._piecewise(rest)] if rest else [])]
        return conditions.chosen(values, [conditions.condition(self, given)])

    def _called(self, function: str, items: list[Syntax]) -> Shaped:
        """An argument may be named only where that is what its place means anyway."""
        if len(items) == 2 and is_a(items[1], "keyword"):
            keyword = first_token(items[1])
            if keyword.text in ("axis", "dim") and function in ("max", "min", "norm"):
                function = {"max": "amax", "min": "amin", "norm": "norms"}[function]
            if keyword.text in (
                ("axis", "dim") if function in TAKE_AXIS else ("ord",) * (function == "norm")
            ):
                items = [items[0], *branches(items[1])]
        for keyword in (first_token(item) for item in items if is_a(item, "keyword")):
            raise FormulaError("keyword", self.source, keyword.at, function=function, name=keyword.text)
        if function == "norm" and items[1:]:
            orders = (scripts.norm_order(self, item) for item in items[1:] if bare_name(item) != "F")
            return called("norm", [self.read(items[0]), *orders])
        before = self.is_reducing
        self.is_reducing |= function in (*TAKE_AXIS, "norm") or (function in ("max", "min") and not items[1:])
        arguments = [self.read(item) for item in items]
        self.is_reducing = before
        return called(function, arguments)

    def method(self, owner: Syntax, head: Token, *rest: Any) -> Shaped:
        items = branches(rest[1]) if len(rest) == 3 else []
        given = "".join(token.text for item in items for token in all_tokens(item))
        if head.text == "astype" and given in ("float", "int") and is_condition(owner):
            return self.read(owner)
        if head.text == "reshape" and given in ("-11", "(-1,1)") and len(items) == 1 + (given == "-11"):
            return called("column", [self.read(owner)])
        return self._called(head.text, [owner, *items])

    def pair(self, head: Token, top: Syntax, bottom: Syntax) -> Shaped:
        return called("ratio" if head.text == "frac" else "binomial", [self.read(top), self.read(bottom)])

    def over(self, top: Syntax, sign: Token, bottom: Syntax) -> Shaped:
        return called("binomial" if sign.text == "¦" else "ratio", [self.read(top), self.read(bottom)])

    def group(self, _: Token, inner: Syntax, __: Token) -> Shaped:
        items = [item for row in _rows(inner) for item in row]
        if listed := conditions.cases_in(items):
            return conditions.cases(self, listed)
        return self.read(items[0]) if len(inner.children) == 1 else self._stacked(_rows(inner))

    def array(self, opener: Token, inner: Syntax, _: Token) -> Shaped:
        rows = _rows(inner)
        only = rows[0][0] if len(inner.children) == 1 else None
        if only is not None and (
            not is_a(only, "array") or first_token(only).text == MATRIX_OPEN or is_condition(only)
        ):
            return self.read(only)
        entries = self._stacked(rows)
        is_row = opener.text == MATRIX_OPEN and len(rows) == len(entries.shape) == 1
        return shapes.transposed(entries) if is_row else entries

    def _stacked(self, rows: list[list[Syntax]]) -> Shaped:
        if len(rows) == 1 or all(len(row) == 1 for row in rows):
            return shapes.stacked([self._entry(item) for row in rows for item in row])
        return shapes.stacked([shapes.stacked([*map(self.read, row)]) for row in rows])

    def _entry(self, syntax: Syntax) -> Shaped:
        """Square brackets around one number only group, except in a list or around a whole formula."""
        entry = self.read(syntax)
        is_list = is_a(syntax, "array") and not entry.shape and not is_condition(syntax)
        return shapes.stacked([entry]) if is_list else entry

    def generator(self, *parts: Any) -> Shaped:
        loop = Syntax("generator", [part for part in parts if isinstance(part, Syntax)])
        return sums.over_range(self, "each", sums.range_of_loop(self, loop), parts[0])

    def relation(self, *parts: Any) -> Shaped:
        sides, found = [self.read(side) for side in parts[::2]], []
        for left, sign, right in zip(sides, parts[1::2], sides[1:], strict=False):
            with self.placing(sign):
                found.append(conditions.compared(left, sign, right))
        return conditions.all_of(found)

    def both(self, *parts: Any) -> Shaped:
        return conditions.all_of([conditions.condition(self, part) for part in parts[::2]])

    def either(self, *parts: Any) -> Shaped:
        return reduce(lambda a, b: called("max", [a, b]), (conditions.condition(self, p) for p in parts[::2]))

    def ternary(self, value: Syntax, _: Token, given: Syntax, __: Token, otherwise: Syntax) -> Shaped:
        return conditions.cases(self, [(value, given), (otherwise, None)])

    def bars(self, opener: Token, inner: Syntax, _: Token) -> Shaped:
        return scripts.bars(self, opener, inner)

    def index(self, base: Syntax, _: Token, row: Syntax, __: Token) -> Shaped:
        return scripts.index(self, base, branches(row))

    def operator(self, head: Token, *parts: Syntax) -> Shaped:
        below, above = scripts_of(parts[:-1])
        if head.kind == "NABLA":
            return self._gradient(below, above, parts[-1])
        if head.text != "∑":
            sums.refuse_unclear_end(self, Syntax("operator", list(parts)))
        return sums.over_range(self, head.text, sums.range_of(self, below, above), parts[-1])

    def _variable(self, script: Syntax | None) -> Symbol:
        text = self.setting.unknown if script is None else bare_name(script)
        if script is not None and is_a(inner := ungrouped(script), "relation"):  # θ ∈ ℝᵈ
            letter, *space = (token.text for token in all_tokens(inner) if token.text not in "{}^×")
            shape = self.symbols[letter].shape if letter in self.symbols else ()
            text = letter if space == ["∈", "R", *map(str, shape)] else ""
        if not text or (self.symbols and text not in self.symbols):
            raise Unfit("which_variable")
        return self.symbols.get(text, Symbol(text))

    def _gradient(self, below: Syntax | None, above: Syntax | None, body: Syntax) -> Shaped:
        function, variable = self.read(body), self._variable(below)
        if function.shape or above is not None:
            raise shapes.unfit("unfit_argument", function, function="∇")
        return Shaped(Formula("gradient", (function.formula,), variable.name), variable.shape)

    def argmin(self, head: Token, *parts: Any) -> Shaped:
        if head.text == "argmax":
            raise Unfit("argmax")
        objective = self.read(parts[-1])
        variable = self._variable(parts[1]).name if len(parts) == 3 else ""
        return objective._replace(formula=Formula("argmin", (objective.formula,), variable))
