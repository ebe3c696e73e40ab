"""A formula as plain data.

The parser settles every question of spelling and shape, so each operation here means what numpy means by it.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Literal

from msgspec import Struct

from grader.records.notes import Block, Note, Param
from grader.support.errors import InputError

Op = Literal[
    "number",  # text: an exact decimal or fraction, such as "-3", "1.5", "1e-6" or "2/3"
    "constant",  # text: "pi" or "e"
    "name",  # text: the symbol, or the index of an enclosing sum
    "size",  # text: the size's name; (array, axis as a number from 0)
    "list",  # (entry, ...), stacked along a new first axis
    "index",  # (array, position, ...), counted from 1; text: what a matrix's rows are called, if it is one
    "add",  # (term, ...)
    "neg",  # (operand,)
    "mul",  # (factor, ...), entry by entry; text: "⊙" where two of them are arrays
    "div",  # (numerator, denominator)
    "pow",  # (base, exponent), entry by entry
    "matmul",  # (left, right)
    "transpose",  # (operand,)
    "call",  # text: a key of `functions.ENTRYWISE` or `functions.OF_ARRAYS`; (argument, ...)
    "sum",  # text: the index; (body, first, last)
    "product",  # the same, multiplied entry by entry
    "each",  # text: the index; (body, first, last), stacked and not added
    "cases",  # (value, condition, value, condition, ...), and perhaps a last value for where none holds
    "relation",  # text: "=", "≠", "<" or "≤", of (left, right) in every entry; or "and" or "or", of relations
    "gradient",  # text: the symbol; (body,)
    "argmin",  # text: the symbol; (objective,)
]
Size = str | int
OVER_INDEX = ("sum", "product", "each")


class Formula(Struct, frozen=True, array_like=True, cache_hash=True):
    op: Op
    args: tuple["Formula", ...] = ()
    text: str = ""


class Symbol(Struct, frozen=True, omit_defaults=True):
    """A name that formulas may use. Its entries lie strictly between `low` and `high`; integers may touch."""

    name: str
    shape: tuple[Size, ...] = ()
    low: float | None = None
    high: float | None = None
    integer: bool = False
    among: tuple[float, ...] = ()  # the only values that an entry takes, as labels do
    definite: bool = False  # a symmetric positive definite matrix
    classes: str = ""  # the size that its entries run up to, from 1, as class labels do
    one_hot: bool = False  # each row has a single 1 among zeros


class FormulaError(InputError):
    """Text that is no formula. `note` says it to a student, and `str()` to an instructor."""

    def __init__(self, variant: str, text: str = "", at: int | None = None, /, **params: Param) -> None:
        super().__init__(variant, text, at)
        self.at = at
        blocks = () if at is None else (Block("code", _with_caret(text, at)),)
        self.note = Note("formula", params, variant, blocks)

    def __str__(self) -> str:
        from grader.support.message_files import built_in_message

        sentence = str(built_in_message("en", self.note.key)).format_map(self.note.params)
        return "\n".join([sentence, *(block.text for block in self.note.blocks)])


def _with_caret(text: str, at: int) -> str:
    start = max(0, at - 50)
    excerpt = "".join(c if c.isprintable() else " " for c in text[start : at + 20])
    return f"{excerpt}\n{' ' * (at - start)}^"


def number(value: float | str) -> Formula:
    return Formula("number", (), str(value))


def name(text: str) -> Formula:
    return Formula("name", (), text)


def apply(op: Op, *args: Formula) -> Formula:
    return Formula(op, args)


def minus(left: Formula, right: Formula) -> Formula:
    return apply("add", left, apply("neg", right))


def call(function: str, *args: Formula) -> Formula:
    return Formula("call", args, function)


def entry(symbol: str, *position: int) -> Formula:
    """The entry of an array at a numpy position, which counts from 0."""
    return apply("index", name(symbol), *(number(p + 1) for p in position)) if position else name(symbol)


def walk(formula: Formula) -> Iterator[Formula]:
    pending = [formula]
    while pending:
        node = pending.pop()
        yield node
        pending.extend(reversed(node.args))


def contains(formula: Formula, op: Op) -> bool:
    return any(node.op == op for node in walk(formula))


def names_in(formula: Formula) -> frozenset[str]:
    """The symbols that the formula depends on."""
    if formula.op == "name":
        return frozenset({formula.text})
    inner = frozenset[str]().union(*map(names_in, formula.args))
    return inner - {formula.text} if formula.op in OVER_INDEX else inner


def substitute(formula: Formula, meanings: Mapping[str, Formula]) -> Formula:
    if formula.op in ("name", "size"):  # a size still belongs to the array that was declared
        return meanings.get(formula.text, formula) if formula.op == "name" else formula
    return Formula(formula.op, tuple(substitute(arg, meanings) for arg in formula.args), formula.text)


def rewrite(formula: Formula, change: Callable[[Formula], Formula]) -> Formula:
    """Applies `change` to every node, leaves first."""
    return change(Formula(formula.op, tuple(rewrite(arg, change) for arg in formula.args), formula.text))
