"""From the grammar's syntax tree to a formula: names, implied products, scripts and sums."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from lark import Tree

from grader.formulas.declarations import row_names, size_names
from grader.formulas.read import indices, shapes
from grader.formulas.read.calls import INFINITY, bounded, called, constant_value
from grader.formulas.read.indices import Index
from grader.formulas.read.shapes import UNSIZED, Shaped, Unfit
from grader.formulas.read.spelling import MATRIX_OPEN
from grader.formulas.read.syntax import (
    Syntax,
    bare_name,
    base_of,
    branches,
    first_token,
    is_a,
    scripts,
    ungrouped,
)
from grader.formulas.read.tokens import Token
from grader.formulas.tree import Formula, FormulaError, Symbol, call, name, number, rewrite, walk

MAX_DIGITS, MAX_DEPTH, MAX_NODES = 400, 100, 5000
_CONSTANTS = {"pi": "pi", "e": "e", "E": "e"}
# θ_t in an update rule and θ* at the end of a derivation are just θ.
_ITERATES = ("t", "old")
_OPTIMA = ("star", "opt", "hat", "D")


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


class Reader:
    """Has a method for each rule of the grammar, which takes that rule's children."""

    def __init__(self, source: str, symbols: tuple[Symbol, ...], unknown: str, numpy_style: bool) -> None:
        self.source, self.unknown, self.numpy_style = source, unknown, numpy_style
        self.symbols = {symbol.name: symbol for symbol in symbols}
        self.rows, self.sizes = row_names(symbols), size_names(symbols)
        self.bound: dict[str, Index] = {}
        self.free: dict[str, Index] = {}
        self.summed_over: set[str] = set()

    def read_whole(self, syntax: Syntax) -> Shaped:
        whole = self._entry(syntax)
        if self.free:
            (letter, index), *others = self.free.items()
            if others or whole.shape or letter in self.summed_over:
                raise FormulaError("free_index", index=letter)
            whole = indices.for_each(letter, index, whole)
        if UNSIZED in walk(whole.formula):
            raise FormulaError("unsized_identity")
        return whole._replace(formula=rewrite(whole.formula, self._located))

    def _located(self, node: Formula) -> Formula:
        if node.op != "size":
            return node
        array = next(symbol for symbol in self.symbols.values() if node.text in symbol.shape)
        return Formula("size", (name(array.name), number(array.shape.index(node.text))), node.text)

    def read(self, syntax: Syntax) -> Shaped:
        with self._placing(first_token(syntax)):
            parts = (part if isinstance(part, Tree) else part.value for part in syntax.children)
            shaped: Shaped = getattr(self, syntax.data)(*parts)
        _refuse_if_huge(shaped.formula)
        return shaped

    @contextmanager
    def _placing(self, token: Token) -> Iterator[None]:
        try:
            yield
        except Unfit as error:
            raise error.at(self.source, token.at) from None

    def number(self, token: Token) -> Shaped:
        digits, _, exponent = token.text.lower().partition("e")
        if len(digits) > MAX_DIGITS or len(exponent) > 4 or abs(int(exponent or 0)) > MAX_DIGITS:
            raise Unfit("too_large")
        return Shaped(number(token.text.rstrip(".")))

    def named(self, token: Token) -> Shaped:
        text = token.text
        if text in self.bound:
            return Shaped(name(text))
        if text in self.symbols:
            shape = self.symbols[text].shape
            return Shaped(name(text), shape, loose=self.numpy_style and len(shape) == 1)
        if text in self.sizes:
            return Shaped(shapes.size_formula(text))
        if text in self.rows:
            raise Unfit("bare_row", name=text, matrix=self.rows[text].name)
        if text in _CONSTANTS and (not self.symbols or token.word in (text, *self._words_with(text))):
            return Shaped(Formula("constant", (), _CONSTANTS[text]))
        if not self.symbols:
            return Shaped(name(text))
        if text == "I" and any(symbol.shape for symbol in self.symbols.values()):
            return Shaped(call("identity", UNSIZED), ("", ""))
        raise Unfit("unknown_name", name=token.word[:40], known=", ".join([*self.symbols, *self.sizes]))

    def _words_with(self, constant: str) -> list[str]:
        return [word for known in self.symbols for word in (known + constant, constant + known)]

    def terms(self, first: Syntax, *rest: Any) -> Shaped:
        total = self.read(first)
        for sign, term in zip(rest[::2], rest[1::2], strict=True):
            with self._placing(sign):
                total = shapes.added(total, self.signed(sign, term))
        return total

    def signed(self, sign: Token, operand: Syntax) -> Shaped:
        return shapes.negated(self.read(operand)) if sign.text == "-" else self.read(operand)

    def product(self, *parts: Any) -> Shaped:
        pending = list(parts[::-1])
        result, sign = self._factor(pending), ""
        last = parts[0]
        while pending:
            after_division, token = sign in ("/", "⫽"), pending[-1]
            sign = pending.pop().text if isinstance(token, Token) else ""
            start, syntax = first_token(pending[-1]), pending[-1]
            factor = self._factor(pending)
            with self._placing(token if sign else start):
                if not sign:
                    self._refuse_unclear(last, syntax, after_division and not factor.shape)
                result = shapes.product(result, sign, factor, self.numpy_style)
            last = syntax
        return result

    def _refuse_unclear(self, left: Syntax, right: Syntax, after_division: bool) -> None:
        start = first_token(right)
        if start.kind == "NUMBER" and (is_a(left, "number") or (is_a(left, "named") and not start.spaced)):
            raise Unfit("missing_operator")
        if start.spaced or start.kind != "NAME":
            return
        if after_division and not is_a(left, "group"):
            raise Unfit("which_denominator")
        if (
            is_a(left, "power")
            and bare_name(branches(left)[0]) == "e"
            and not is_a(branches(left)[1], "group")
        ):
            raise Unfit("which_exponent")

    def _factor(self, pending: list[Any]) -> Shaped:
        """Takes the next factor. A function without brackets takes its argument along: sin 2x cos x."""
        syntax = pending.pop()
        if is_a(syntax, "signed") and is_a(branches(syntax)[0], "function"):
            pending.append(branches(syntax)[0])
            factor = self._factor(pending)
            return shapes.negated(factor) if first_token(syntax).text == "-" else factor
        if not is_a(syntax, "function") or not pending or isinstance(pending[-1], Token):
            return self.read(syntax)
        head = first_token(syntax)
        alone = head.text == "sqrt" or not is_a(base_of(pending[-1]), "number", "named", "pair")
        argument = self._factor(pending)
        with self._placing(head):
            while not alone and pending and is_a(pending[-1], "named", "power", "subscript", "postfix"):
                if not is_a(base_of(pending[-1]), "named"):
                    break
                argument = shapes.product(argument, "", self.read(pending.pop()), self.numpy_style)
            below, above = scripts(branches(syntax))
            if below is not None and head.text != "log":
                raise Unfit("unexpected")
            value = called(head.text, [argument] if below is None else [argument, self.read(below)])
            if above is None:
                return value
            exponent = bounded(self.read(above))
            if (constant_value(exponent) or 0) < 0:
                raise Unfit("which_inverse", function=head.text)
            return shapes.entrywise_power(value, exponent)

    def function(self, head: Token, *_: Syntax) -> Shaped:
        raise Unfit("arguments", function=head.text, given="0")

    def call(self, head: Token, _: Token, row: Syntax, __: Token) -> Shaped:
        first, *rest = branches(row)
        limits = branches(branches(rest[0])[0]) if len(rest) == 1 and is_a(rest[0], "group") else rest
        if head.text == "sum" and len(limits) == 3 and bare_name(limits[0]):
            return self._sum(bare_name(limits[0]), first, limits[1], limits[2])
        if head.text == "diff" and len(rest) == 1:
            return self._gradient(rest[0], None, first)
        if head.text == "sum" and not rest:
            return self._sum("", first, None, None)
        if head.text == "norm" and rest:
            return called("norm", [self.read(first), *map(self._order, rest)])
        return called(head.text, [self.read(first), *map(self.read, rest)])

    def method(self, owner: Syntax, head: Token, *rest: Any) -> Shaped:
        arguments = [owner, *(branches(rest[1]) if len(rest) == 3 else ())]
        return called(head.text, [self.read(argument) for argument in arguments])

    def pair(self, head: Token, top: Syntax, bottom: Syntax) -> Shaped:
        return called("ratio" if head.text == "frac" else "binomial", [self.read(top), self.read(bottom)])

    def group(self, _: Token, row: Syntax, __: Token) -> Shaped:
        entries = branches(row)
        return (
            self.read(entries[0]) if len(row.children) == 1 else shapes.stacked([*map(self._entry, entries)])
        )

    def assignment(self, _: Token, __: Syntax, equals: Token, *___: Any) -> Shaped:
        raise FormulaError("unexpected", self.source, equals.at)

    def indicator(self, _: Token, left: Syntax, sign: Token, right: Syntax, __: Token) -> Shaped:
        sides = [self.read(left), self.read(right)]
        return called("less" if sign.text in "<>" else "less_equal", sides[:: 1 if sign.text in "<≤" else -1])

    def array(self, opener: Token, *parts: Any) -> Shaped:
        rows = [branches(part) for part in parts if isinstance(part, Tree)]
        if len(rows) == len(rows[0]) == 1 and not is_a(rows[0][0], "array"):
            return self.read(rows[0][0])
        if len(rows) == 1:
            entries = shapes.stacked([*map(self._entry, rows[0])])
            is_row = opener.text == MATRIX_OPEN and len(entries.shape) == 1
            return shapes.transposed(entries) if is_row else entries
        if all(len(row) == 1 for row in rows):
            return shapes.stacked([self._entry(row[0]) for row in rows])
        return shapes.stacked([shapes.stacked([*map(self.read, row)]) for row in rows])

    def _entry(self, syntax: Syntax) -> Shaped:
        """Square brackets around one number only group, except in a list or around a whole formula."""
        entry = self.read(syntax)
        return shapes.stacked([entry]) if is_a(syntax, "array") and not entry.shape else entry

    def bars(self, opener: Token, inner: Syntax, _: Token, order: Syntax | None = None) -> Shaped:
        doubled = opener.text != "‖" and is_a(inner, "bars") and first_token(inner).at == opener.at + 1
        operand = self.read(branches(inner)[0] if doubled else inner)
        if order is not None and bare_name(order) != "F":
            return called("norm", [operand, self._order(order)])
        return called("norm" if doubled or opener.text == "‖" else "abs", [operand])

    def _order(self, syntax: Syntax) -> Shaped:
        return Shaped(INFINITY) if bare_name(syntax) == "inf" else self.read(syntax)

    def postfix(self, operand: Syntax, mark: Token) -> Shaped:
        value = self.read(operand)
        if mark.kind == "PRIME" and not value.shape and not self.symbols:
            raise FormulaError("unexpected", self.source, mark.at)
        return shapes.transposed(value) if mark.kind == "PRIME" else called("factorial", [value])

    def power(self, base: Syntax, mark: Token, exponent: Syntax) -> Shaped:
        return self._raised(self.read(base), mark, exponent)

    def _raised(self, base: Shaped, mark: Token, exponent: Syntax) -> Shaped:
        if is_a(exponent, "power") and bare_name(branches(exponent)[0]) == "T" and base.shape:
            return self._raised(shapes.transposed(base), mark, branches(exponent)[1])
        if bare_name(exponent) == "T" and (base.shape or (self.symbols and "T" not in self.symbols)):
            return shapes.transposed(base)
        if bare_name(exponent) == "t" and len(base.shape) == 2 and "t" not in self.symbols:
            return shapes.transposed(base)
        power = bounded(self.read(exponent))
        if len(base.shape) < 2 or (mark.text != "^" and self.numpy_style):
            if base.shape[1:] == base.shape[:1] != () and constant_value(power) == -1:
                raise shapes.unfit("which_power", base)
            return shapes.entrywise_power(base, power)
        return shapes.matrix_power(base, constant_value(power) or 0)

    def subscript(self, base: Syntax, _: Token, script: Syntax) -> Shaped:
        if is_a(base, "bars"):
            return self.bars(first_token(base), branches(base)[0], _, script)
        if is_a(base, "power") and is_a(branches(base)[0], "bars"):  # ‖r‖^2_2
            norm, exponent = branches(base)
            return shapes.entrywise_power(self.subscript(norm, _, script), bounded(self.read(exponent)))
        letter, owner = bare_name(script), bare_name(base)
        if owner == "I" and owner not in self.symbols:
            return called("identity", [self.read(script)])
        is_mark = letter in _ITERATES or (owner == self.unknown and letter in _OPTIMA)
        if is_mark and letter not in self.bound and letter not in self.symbols:
            return self.read(base)
        inner = ungrouped(script)
        if is_a(inner, "group"):
            return self._picked(base, branches(branches(inner)[0]), first=1)
        return self._picked(base, branches(inner) if is_a(inner, "product") else [inner], first=1)

    def index(self, base: Syntax, _: Token, row: Syntax, __: Token) -> Shaped:
        return self._picked(base, branches(row), first=0)

    def _picked(self, base: Syntax, positions: list[Syntax], first: int) -> Shaped:
        rows = bare_name(base) if bare_name(base) in self.rows else ""
        array = Shaped(name(self.rows[rows].name), self.rows[rows].shape) if rows else self.read(base)
        if len(array.shape) == 1 and not first and [first_token(p).text for p in positions[1:]] == ["0"]:
            positions = positions[:1]  # to sympy, a vector is a matrix of one column
        for position in positions:
            token, letter = first_token(position), bare_name(position)
            if not array.shape:
                raise shapes.unfit("no_such_entry", array)
            if is_a(position, "number") and token.text.isdigit() and len(token.text) < 4:
                array = indices.picked(array, number(int(token.text) + 1 - first), rows)
            elif letter in self.bound or (letter in indices.LETTERS and letter not in self.symbols):
                index = self.bound.get(letter) or self.free.setdefault(letter, Index())
                index.pick_from(array.shape[0], letter)
                array = indices.picked(array, name(letter), rows)
            else:
                raise FormulaError("subscript", self.source, token.at)
        return array

    def operator(self, head: Token, *parts: Syntax) -> Shaped:
        below, above = scripts(parts[:-1])
        if head.kind == "NABLA":
            return self._gradient(below, above, parts[-1])
        if below is not None and is_a(below, "assignment"):
            below, first = branches(below)
        else:
            first = None
        if below is not None and not bare_name(below):
            raise FormulaError("subscript", self.source, first_token(below).at)
        return self._sum("" if below is None else bare_name(below), parts[-1], first, above)

    def _sum(self, letter: str, body: Syntax, first: Syntax | None, last: Syntax | None) -> Shaped:
        limits = [None if limit is None else self.read(limit) for limit in (first, last)]
        if any(limit and limit.shape for limit in limits) or letter in self.symbols or letter in self.sizes:
            raise Unfit("sum_limits", index=letter)
        bound, free = self.bound, self.free
        index = Index()
        self.bound, self.free = (bound | {letter: index}, free) if letter else (bound, {})
        term = self.read(body)
        found, self.bound, self.free = self.free, bound, free
        if not letter and not found:
            return called("sum", [term])
        if not letter:
            letter = min(found)
            index = found.pop(letter)
            self.free.update(found)
        self.summed_over.add(letter)
        return indices.summed(letter, index, term, *(limit.formula if limit else None for limit in limits))

    def _variable(self, script: Syntax | None) -> Symbol:
        text = self.unknown if script is None else bare_name(script)
        if not text or (self.symbols and text not in self.symbols):
            raise Unfit("which_variable")
        return self.symbols.get(text, Symbol(text))

    def _gradient(self, below: Syntax | None, above: Syntax | None, body: Syntax) -> Shaped:
        function, variable = self.read(body), self._variable(below)
        if function.shape or above is not None:
            raise shapes.unfit("unfit_argument", function, function="∇")
        return Shaped(Formula("gradient", (function.formula,), variable.name), variable.shape)

    def argmin(self, _: Token, *parts: Any) -> Shaped:
        objective = self.read(parts[-1])
        variable = self._variable(parts[1]).name if len(parts) == 3 else ""
        return objective._replace(formula=Formula("argmin", (objective.formula,), variable))
