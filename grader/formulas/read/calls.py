"""What each function of the language takes and gives."""

from collections.abc import Callable
from functools import partial

from grader.formulas.evaluate.numeric import evaluate
from grader.formulas.functions import ENTRYWISE, FUNCTIONS, WRITTEN
from grader.formulas.read import shapes
from grader.formulas.read.shapes import Shaped, Unfit, unfit
from grader.formulas.tree import OVER_INDEX, Formula, call, names_in, number, walk

MAX_EXPONENT = 1e6
TAKE_AXIS = ("sum", "total", "mean", "prod", "amax", "amin", "softmax", "logsumexp", "norms")
INFINITY = Formula("constant", (), "inf")


def constant_value(operand: Shaped) -> float | None:
    if (
        operand.shape
        or names_in(operand.formula)
        or any(node.op in ("size", *OVER_INDEX) for node in walk(operand.formula))
    ):
        return None
    return float(evaluate(operand.formula, {}))


def bounded(operand: Shaped) -> Shaped:
    """An exponent, or the argument of a factorial."""
    if abs(constant_value(operand) or 0) > MAX_EXPONENT:
        raise Unfit("too_large")
    return operand


def _literal(value: int) -> Shaped:
    return Shaped(number(value))


def _entrywise(function: str, first: Shaped, *others: Shaped) -> Shaped:
    if not others:
        return first._replace(formula=call(function, first.formula))
    for other in others:
        first, other, result = shapes.paired_entries(first, other, "unfit_sum")
        first = result._replace(formula=call(function, first.formula, other.formula))
    return first


def _logarithm(operand: Shaped, base: Shaped) -> Shaped:
    return shapes.quotient(_entrywise("log", operand), _entrywise("log", base))


def _root(degree: Shaped, operand: Shaped) -> Shaped:
    return shapes.entrywise_power(operand, bounded(shapes.quotient(_literal(1), degree)))


def _reduced(function: str, operand: Shaped, axis: Shaped | None = None) -> Shaped:
    if axis is None:
        return Shaped(call(function, operand.formula)) if operand.shape else operand
    along = constant_value(axis)
    if along is None or along not in range(-len(operand.shape), len(operand.shape)):
        raise unfit("unfit_argument", operand, function=WRITTEN.get(function, function))
    place = int(along) % len(operand.shape)
    shape = operand.shape[:place] + operand.shape[place + 1 :]
    return Shaped(call(function, operand.formula, number(place)), shape, loose=True)


def _norm(operand: Shaped, order: Shaped | None = None) -> Shaped:
    if not operand.shape:
        return _entrywise("abs", operand)
    if order is not None and (order.shape or len(operand.shape) == 2):
        raise unfit("matrix_norm", operand)
    return Shaped(call("norm", operand.formula, _order(order)))


def _order(order: Shaped | None) -> Formula:
    if order is None:
        return number(2)
    return INFINITY if order.formula == INFINITY else bounded(order).formula


def _of_rank(rank: int, operand: Shaped, function: str) -> Shaped:
    if len(operand.shape) != rank:
        raise unfit("unfit_argument", operand, function=function)
    return operand


def _diagonal(operand: Shaped) -> Shaped:
    shape = operand.shape * 2 if len(operand.shape) == 1 else shapes.square_matrix(operand, "diag").shape[:1]
    return Shaped(call("diag", operand.formula), shape)


def _of_size(function: str, size: Shaped, rank: int) -> Shaped:
    if size.formula.op == "size":
        return Shaped(call(function, size.formula), (size.formula.text,) * rank, loose=rank == 1)
    count = constant_value(size)
    if count is None or count not in range(1, 13):
        raise unfit("unfit_argument", size, function=function)
    return Shaped(call(function, size.formula), (int(count),) * rank, loose=rank == 1)


def _length(operand: Shaped) -> Shaped:
    if not operand.shape:
        raise unfit("unfit_argument", operand, function="len")
    return Shaped(shapes.size_formula(operand.shape[0]))


def _column(operand: Shaped) -> Shaped:
    return Shaped(call("column", operand.formula), (*_of_rank(1, operand, "[:, None]").shape, 1))


def _softmax(scores: Shaped, axis: Shaped | None = None) -> Shaped:
    """Of a matrix, it is taken in each row unless `axis` says otherwise."""
    if not scores.shape:
        raise unfit("unfit_argument", scores, function="softmax")
    weights, axis = _entrywise("exp", scores), axis or _literal(-1)
    totals = _reduced("total", weights, axis)
    if len(scores.shape) == 1:
        return shapes.quotient(weights, _reduced("total", weights))
    is_by_row = totals.formula.args[1] == number(1)
    return shapes.quotient(weights, _column(totals) if is_by_row else totals, broadcast=True)


def _logsumexp(operand: Shaped, axis: Shaped | None = None) -> Shaped:
    return _entrywise("log", _reduced("total", _entrywise("exp", operand), axis))


def _norms(operand: Shaped, axis: Shaped) -> Shaped:
    return _entrywise("sqrt", _reduced("total", shapes.entrywise_power(operand, _literal(2)), axis))


def _outer(left: Shaped, right: Shaped) -> Shaped:
    shape = _of_rank(1, left, "outer").shape + _of_rank(1, right, "outer").shape
    return Shaped(call("outer", left.formula, right.formula), shape)


_REDUCTIONS = {"sum": "total", "amax": "largest", "amin": "smallest"}
_REDUCTIONS |= {name: name for name in ("total", "mean", "prod")}
# By name and number of arguments.
_RULES: dict[tuple[str, int], Callable[..., Shaped]] = {
    ("log", 2): _logarithm,
    ("log2", 1): lambda a: _logarithm(a, _literal(2)),
    ("log10", 1): lambda a: _logarithm(a, _literal(10)),
    ("log1p", 1): lambda a: _entrywise("log", shapes.added(_literal(1), a)),
    ("relu", 1): lambda a: _entrywise("max", _literal(0), a),
    ("factorial", 1): lambda a: _entrywise("factorial", bounded(a)),
    ("binomial", 2): lambda a, b: _entrywise("binomial", bounded(a), bounded(b)),
    ("square", 1): lambda a: shapes.entrywise_power(a, _literal(2)),
    ("power", 2): lambda a, b: shapes.entrywise_power(a, bounded(b)),
    ("cbrt", 1): lambda a: _root(_literal(3), a),
    ("nthroot", 2): _root,
    ("root", 2): lambda a, degree: _root(degree, a),
    ("gamma", 1): lambda a: _entrywise("factorial", bounded(shapes.added(a, _literal(-1)))),
    ("expm1", 1): lambda a: shapes.added(_entrywise("exp", a), _literal(-1)),
    ("ratio", 2): shapes.quotient,
    ("multiply", 2): lambda a, b: shapes.entrywise_product(a, b, broadcast=True),
    ("dot", 2): shapes.numpy_product,
    ("outer", 2): _outer,
    ("transpose", 1): shapes.transposed,
    ("array", 1): lambda a: a,
    ("column", 1): _column,
    ("exp2", 1): lambda a: shapes.entrywise_power(_literal(2), bounded(a)),
    ("int", 1): lambda a: shapes.entrywise_product(
        _entrywise("sign", a), _entrywise("floor", _entrywise("abs", a))
    ),
    ("softplus", 1): lambda a: called("log1p", [_entrywise("exp", a)]),
    ("logdet", 1): lambda a: _entrywise("log", called("det", [a])),
    ("clip", 3): lambda a, low, high: _entrywise("min", _entrywise("max", a, low), high),
    ("divide", 2): lambda a, b: shapes.quotient(a, b, broadcast=True),
    ("inner", 2): lambda a, b: shapes.numpy_product(a, shapes.transposed(b)),
    ("inv", 1): shapes.inverse,
    ("pinv", 1): lambda a: Shaped(call("pinv", a.formula), _of_rank(2, a, "pinv").shape[::-1]),
    ("solve", 2): lambda a, b: shapes.numpy_product(shapes.inverse(a), b),
    ("det", 1): lambda a: Shaped(call("det", shapes.square_matrix(a, "det").formula)),
    ("trace", 1): lambda a: Shaped(call("trace", shapes.square_matrix(a, "trace").formula)),
    ("diag", 1): _diagonal,
    ("identity", 1): lambda size: _of_size("identity", size, 2),
    ("ones", 1): lambda size: _of_size("ones", size, 1),
    ("len", 1): _length,
    ("size", 1): lambda a: _length(_of_rank(1, a, "size")),
    **{("softmax", count): _softmax for count in (1, 2)},
    **{("logsumexp", count): _logsumexp for count in (1, 2)},
    ("norms", 2): _norms,
    ("norm", 1): _norm,
    ("norm", 2): _norm,
    **{
        (name, count): partial(_reduced, function)
        for name, function in _REDUCTIONS.items()
        for count in (1, 2)
    },
    ("max", 1): lambda a: _reduced("largest", a),
    ("min", 1): lambda a: _reduced("smallest", a),
}


def called(function: str, arguments: list[Shaped]) -> Shaped:
    if rule := _RULES.get((function, len(arguments))):
        return rule(*arguments)
    if len(arguments) == ENTRYWISE.get(function) or (function in ("max", "min") and arguments):
        return _entrywise(function, *arguments)
    if function not in (*FUNCTIONS, *TAKE_AXIS, "gamma"):
        raise Unfit("unknown_function", function=function[:40])
    raise Unfit("arguments", function=function, given=str(len(arguments)))
