"""Subscripts, and the sums that bind them."""

from grader.formulas.read.shapes import Shaped, Unfit, size_formula, unfit
from grader.formulas.tree import Formula, Op, Size, apply, minus, name, number, walk

ONE = number(1)


class Index:
    """An index while its sum is being read. The first axis that it picks from gives it its range."""

    def __init__(self) -> None:
        self.size: Size | None = None
        self.in_brackets = False  # as in `y[i]`, where Python would count from 0

    def pick_from(self, size: Size, letter: str) -> None:
        if self.size not in (None, size):
            raise Unfit("index_range", index=letter, first=str(self.size), second=str(size))
        self.size = size


def picked(array: Shaped, position: Formula, rows: str = "") -> Shaped:
    """An entry of a vector or a row of a matrix."""
    size = array.shape[0]
    if position.op == "number" and not 1 <= int(position.text) <= (size if isinstance(size, int) else 99):
        raise unfit("no_such_entry", array)
    base = array.formula
    if base.op == "index":
        return Shaped(Formula("index", (*base.args, position), base.text))
    is_row = len(array.shape) == 2
    return Shaped(Formula("index", (base, position), rows), array.shape[1:], is_row and not rows, is_row)


def counts(letter: str, body: Formula) -> bool:
    """Whether the index also serves as a number."""
    return any(name(letter) in node.args for node in walk(apply("neg", body)) if node.op != "index")


def one_less(limit: Formula) -> Formula:
    return minus(limit, ONE)


def over_index(
    op: Op, letter: str, index: Index, body: Shaped, first: Formula | None, last: Formula | None
) -> Shaped:
    """A sum, a product or a list. Over all of an axis it may be written 1..N, 0..N−1 or 0..N."""
    if index.size is not None:
        whole = size_formula(index.size)
        all_but_one = [one_less(whole)]
        if isinstance(index.size, int):
            all_but_one.append(number(index.size - 1))
        if first == number(0) and last in (whole, *all_but_one, None) and not counts(letter, body.formula):
            first, last = ONE, whole
        is_partial = first not in (None, ONE) or last not in (None, whole)
        is_foreign = last is not None and last.op == "size" and last != whole
        if first == number(0) or is_foreign or (is_partial and index.in_brackets):
            raise Unfit("sum_range", index=letter, size=str(index.size))
        last = last or whole
    if last is None:
        raise Unfit("sum_limits", index=letter)
    return body._replace(formula=Formula(op, (body.formula, first or ONE, last), letter))


def for_each(letter: str, index: Index, component: Shaped) -> Shaped:
    """A formula for the j-th component stands for the whole vector."""
    assert index.size is not None
    formula = Formula("each", (component.formula, ONE, size_formula(index.size)), letter)
    return Shaped(formula, (index.size,))
