"""What each operation means for the shapes of its operands. Sizes are names, so N never passes for d."""

from typing import NamedTuple

from grader.formulas.functions import ENTRYWISE
from grader.formulas.printing import to_text
from grader.formulas.tree import Formula, FormulaError, Size, apply, call, number, rewrite

# The size of an `I` until its neighbours settle it.
UNSIZED = Formula("size")


class Shaped(NamedTuple):
    formula: Formula
    shape: tuple[Size, ...] = ()
    row: bool = False  # a vector that lies on its side
    loose: bool = False  # a vector that may be taken either way, as a list or a numpy vector may


class Unfit(Exception):
    """A `FormulaError` that does not yet know its place in the text."""

    def __init__(self, variant: str, /, **params: str) -> None:
        self.variant, self.params = variant, params

    def at(self, source: str, place: int) -> FormulaError:
        return FormulaError(self.variant, source, place, **self.params)


def size_formula(size: Size) -> Formula:
    """The reader tells a named size where to find its value, once the whole formula is read."""
    return Formula("size", (), size) if isinstance(size, str) else number(size)


def describe(shape: tuple[Size, ...], row: bool = False) -> str:
    sizes = (*shape, 1, 1)[:2] if len(shape) < 2 else shape
    return "×".join(str(size or "n") for size in (sizes[::-1] if row else sizes))


def _excerpt(operand: Shaped) -> str:
    text = to_text(operand.formula)
    return text if len(text) <= 60 else text[:59] + "…"


def unfit(variant: str, left: Shaped, right: Shaped | None = None, **params: str) -> Unfit:
    if right is not None:
        params |= {"right": _excerpt(right), "right_shape": describe(right.shape, right.row)}
    return Unfit(variant, left=_excerpt(left), left_shape=describe(left.shape, left.row), **params)


def transposed(operand: Shaped) -> Shaped:
    if not operand.shape:
        return operand
    formula = operand.formula
    formula = formula.args[0] if formula.op == "transpose" else apply("transpose", formula)
    return Shaped(formula, operand.shape[::-1], len(operand.shape) == 1 and not operand.row, operand.loose)


def _turned(operand: Shaped, row: bool) -> Shaped:
    return (
        transposed(operand) if len(operand.shape) == 1 and operand.loose and operand.row != row else operand
    )


def sized(operand: Shaped, size: Size) -> Shaped:
    if any(operand.shape) or not size:
        return operand
    formula = rewrite(operand.formula, lambda node: size_formula(size) if node == UNSIZED else node)
    return operand._replace(formula=formula, shape=(size,) * len(operand.shape))


def paired_entries(
    left: Shaped, right: Shaped, variant: str, broadcast: bool = False
) -> tuple[Shaped, Shaped, Shaped]:
    """Two operands of an entrywise operation, and a third that has the shape of its result."""
    if not left.shape or not right.shape:
        return left, right, left if left.shape else right
    left, right = sized(left, right.shape[0]), sized(right, left.shape[0])
    right = _turned(right, left.row)
    left = _turned(left, right.row)
    if left.shape == right.shape and left.row == right.row:
        return left, right, left._replace(loose=left.loose and right.loose)
    if len(left.shape) + len(right.shape) > 2 and (broadcast or (1,) in (left.shape[1:], right.shape[1:])):
        pairs = list(zip((1, *left.shape)[-2:], (1, *right.shape)[-2:], strict=True))
        if all(a == b or 1 in (a, b) for a, b in pairs):
            return left, right, Shaped(left.formula, tuple(b if a == 1 else a for a, b in pairs))
    raise unfit(variant, left, right)


def added(left: Shaped, right: Shaped) -> Shaped:
    for matrix, other in ((left, right), (right, left)):
        # XᵀX + λ is a slip for XᵀX + λI far more often than it is meant.
        if len(matrix.shape) == 2 and not other.shape:
            raise unfit("unfit_sum", left, right)
    left, right, result = paired_entries(left, right, "unfit_sum")
    terms = left.formula.args if left.formula.op == "add" else (left.formula,)
    return result._replace(formula=apply("add", *terms, right.formula))


def negated(operand: Shaped) -> Shaped:
    return operand._replace(formula=apply("neg", operand.formula))


def entrywise_product(left: Shaped, right: Shaped, broadcast: bool = False) -> Shaped:
    left, right, result = paired_entries(left, right, "unfit_product", broadcast)
    sign = "⊙" if left.shape and right.shape else ""
    joins = left.formula.op == "mul" and left.formula.text == sign
    factors = left.formula.args if joins else (left.formula,)
    return result._replace(formula=Formula("mul", (*factors, right.formula), sign))


def quotient(left: Shaped, right: Shaped, broadcast: bool = False) -> Shaped:
    if len(right.shape) == 2 and not broadcast:
        raise unfit("divided_by_matrix", right)
    left, right, result = paired_entries(left, right, "unfit_product", broadcast)
    return result._replace(formula=apply("div", left.formula, right.formula))


def matrix_product(left: Shaped, right: Shaped) -> Shaped:
    """As in mathematics, where a vector is a column until it is transposed."""
    if not left.shape or not right.shape:
        return entrywise_product(left, right)
    if len(left.shape) == len(right.shape) == 1 and not left.row and right.row:
        return Shaped(call("outer", left.formula, transposed(right).formula), left.shape + right.shape)
    left, right = _turned(sized(left, right.shape[0]), True), _turned(sized(right, left.shape[-1]), False)
    if left.shape[-1] != right.shape[0] or right.row or (len(left.shape) == 1 and not left.row):
        raise unfit("unfit_product", left, right)
    shape = left.shape[:-1] + right.shape[1:]
    return Shaped(apply("matmul", left.formula, right.formula), shape, left.row and bool(shape))


def numpy_product(left: Shaped, right: Shaped) -> Shaped:
    """As numpy's `@`, to which a vector is neither a row nor a column."""
    left, right = _turned(left._replace(loose=True), True), _turned(right._replace(loose=True), False)
    product = matrix_product(left, right)
    return product._replace(loose=len(product.shape) == 1)


def _is_entrywise(formula: Formula) -> bool:
    if formula.op in ("neg", "mul", "div"):
        return any(map(_is_entrywise, formula.args))
    return formula.op in ("pow", "cases") or (formula.op == "call" and formula.text in ENTRYWISE)


def product(left: Shaped, sign: str, right: Shaped, numpy_style: bool) -> Shaped:
    """`sign` is empty for factors that just stand side by side."""
    if sign == "/":
        return quotient(left, right, numpy_style)
    if sign == "⫽":
        exact = quotient(left, right, numpy_style)
        return exact._replace(formula=call("floor", exact.formula))
    if sign == "∖":
        return numpy_product(inverse(square_matrix(left, "\\")), right)
    if sign == "." and not len(left.shape) == len(right.shape) == 1:
        raise Unfit("strange", text=sign)
    if sign in ("@", "."):
        return numpy_product(left, right)
    if sign == "⊙" or (sign == "*" and numpy_style):
        return entrywise_product(left, right, numpy_style)
    if len(left.shape) == 1 and left.shape == right.shape and left.row == right.row:
        if sign == "×":  # perhaps a cross product
            raise unfit("which_product", left, right)
        if _is_entrywise(left.formula) or _is_entrywise(right.formula):
            return entrywise_product(left, right)
        if sign == "·" or left.loose or right.loose:
            return numpy_product(left, right)
        if sign == "*":
            return entrywise_product(left, right)
        raise unfit("which_product", left, right)
    if (1,) in (left.shape[1:], right.shape[1:]) and sign == "*":
        return entrywise_product(left, right)
    return matrix_product(left, right)


def square_matrix(operand: Shaped, function: str) -> Shaped:
    if len(operand.shape) != 2 or operand.shape[0] != operand.shape[1]:
        raise unfit("not_square", operand, function=function)
    return operand


def inverse(operand: Shaped) -> Shaped:
    if not operand.shape:
        return quotient(Shaped(number(1)), operand)
    return Shaped(call("inv", square_matrix(operand, "inv").formula), operand.shape)


def entrywise_power(base: Shaped, exponent: Shaped) -> Shaped:
    base, exponent, result = paired_entries(base, exponent, "unfit_product")
    return result._replace(formula=apply("pow", base.formula, exponent.formula))


def matrix_power(base: Shaped, exponent: float) -> Shaped:
    factor = inverse(base) if exponent < 0 else square_matrix(base, "^")
    if abs(exponent) not in range(1, 9):
        raise unfit("matrix_power", base)
    result = factor
    for _ in range(int(abs(exponent)) - 1):
        result = matrix_product(result, factor)
    return result


def stacked(entries: list[Shaped]) -> Shaped:
    for other in entries:
        if other.shape != entries[0].shape or len(other.shape) > 1:
            raise unfit("ragged", entries[0], other)
    formula = apply("list", *(entry.formula for entry in entries))
    return Shaped(formula, (len(entries), *entries[0].shape), loose=not entries[0].shape)
