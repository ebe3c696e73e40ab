"""Numbers and arrays that remember what is done to them."""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce
from typing import Any, NoReturn

import msgspec
import numpy as np

MAX_NODES, MAX_DEPTH = 4000, 120
NAMED = ("exp", "log", "sqrt", "sign", "floor", "ceil", "sin", "cos", "tan", "sinh", "cosh", "tanh")
INVERSES = ("asin", "acos", "atan", "asinh", "acosh", "atanh")


class Untraceable(BaseException):
    """Not an `Exception`, so that a student's fallback does not take it for a singular matrix."""


def _refuse(*_: object) -> NoReturn:
    raise Untraceable


def _is(value: Any, number: int) -> bool:
    return not isinstance(value, Term) and bool(value == number)


def _binary(op: str, left: Any, right: Any) -> Any:
    if isinstance(left, np.ndarray | list | tuple) or isinstance(right, np.ndarray | list | tuple):
        return _UFUNCS[op](lifted(left), lifted(right))
    if op == "sub":
        return left + -right
    neutral = int(op != "add")
    if _is(right, neutral):
        return left
    if op in ("add", "mul") and _is(left, neutral):
        return right
    if _is(right, 0) and op != "div":
        return float(op == "pow")
    return 0.0 if op == "mul" and _is(left, 0) else Term(op, "", left, right)


def _operators(op: str) -> tuple[Callable[..., Any], Callable[..., Any]]:
    return lambda self, other: _binary(op, self, other), lambda self, other: _binary(op, other, self)


class Term:
    """A node of a formula, with the operations of `grader.formulas.tree`."""

    __slots__ = ("args", "depth", "op", "text")

    def __init__(self, op: str, text: str, *args: Any) -> None:
        self.op, self.text, self.args = op, text, tuple(map(term, args))
        self.depth: int = 1 + max((arg.depth for arg in self.args), default=0)
        if self.depth > MAX_DEPTH:  # so an iterative solver is given up after a few steps
            raise Untraceable

    __add__, __radd__ = _operators("add")
    __sub__, __rsub__ = _operators("sub")
    __mul__, __rmul__ = _operators("mul")
    __truediv__, __rtruediv__ = _operators("div")
    __pow__, __rpow__ = _operators("pow")
    __gt__ = __ge__ = lambda self, other: np.greater(self, other)
    __lt__ = __le__ = lambda self, other: np.less(self, other)
    __bool__ = __float__ = __index__ = __eq__ = __ne__ = _refuse
    __hash__ = object.__hash__

    def __neg__(self) -> "Term":
        return self.args[0] if self.op == "neg" else Term("neg", "", self)

    def __pos__(self) -> "Term":
        return self

    def __abs__(self) -> "Term":
        return Term("call", "abs", self)

    def __format__(self, _: str) -> str:
        return "?"

    def __getattr__(self, name: str) -> Any:
        """numpy calls `entry.exp()` on a plain array of objects, and students call `result.item()`."""
        if name in _ENTRYWISE:
            return partial(_ENTRYWISE[name], self)
        if name == "dtype" or name.startswith("_"):
            raise AttributeError(name)
        return (lambda: self) if name == "conjugate" else getattr(lifted(self), name)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        return _apply(ufunc, method, inputs, options)

    def __array_function__(self, function: Any, _: Any, args: Any, options: Any) -> Any:
        return _call(function, args, options)


def term(value: Any) -> Term:
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value.item()
    if isinstance(value, Term):
        return value
    if isinstance(value, np.ndarray):
        return Term("list", "", *np.asarray(value))
    return Term("number", repr(float(value)).removesuffix(".0"))


class Terms(np.ndarray[Any, Any]):
    """An array of objects: terms, and plain numbers."""

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        return _apply(ufunc, method, inputs, options)

    def __array_function__(self, function: Any, _: Any, args: Any, options: Any) -> Any:
        return _call(function, args, options)

    def astype(self, dtype: Any, *_: Any, **__: Any) -> Any:
        if not holds_terms(self):
            return adopted(np.asarray(self).astype(dtype))
        is_truth = all(isinstance(entry, Term) and entry.text == "heaviside" for entry in self.flat)
        return self.copy() if is_truth or np.dtype(dtype).kind in "fO" else _refuse()


def lifted(value: Any) -> Terms:
    return np.asarray(value, dtype=object).view(Terms)


def holds_terms(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return value.dtype == object and any(isinstance(entry, Term) for entry in value.flat)
    return any(map(holds_terms, value)) if isinstance(value, list | tuple) else isinstance(value, Term)


def adopted(value: Any) -> Any:
    """An array of floats must be ready to take terms, as in `g = np.zeros(d); g += …`."""
    if type(value) in (list, tuple):
        return type(value)(map(adopted, value))
    if not isinstance(value, np.ndarray) or value.dtype.kind not in "fO" or value.size > MAX_NODES:
        return value
    return lifted(value) if value.ndim else value.item()


def as_numbers(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return type(value)(map(as_numbers, value))
    return np.array(value, dtype=float) if isinstance(value, Terms) else value


def entries_of(array: Term, shape: Sequence[int]) -> Any:
    entries = np.empty(tuple(shape), dtype=object)
    for place in np.ndindex(entries.shape):
        entries[place] = Term("index", "", array, *(n + 1 for n in place)) if place else array
    return adopted(entries)


def unknowns(shapes: Mapping[str, Sequence[int]]) -> dict[str, Any]:
    return {name: entries_of(Term("name", name), shape) for name, shape in shapes.items()}


def _function(name: str, on_numbers: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *args: Term("call", name, *args) if holds_terms(args) else float(on_numbers(*args))


_step = _function("heaviside", lambda gap: gap > 0)
_UFUNCS = {"add": np.add, "sub": np.subtract, "mul": np.multiply, "div": np.divide, "pow": np.power}
_ON_OBJECTS = {*_UFUNCS.values(), np.negative, np.positive, np.absolute, np.conjugate, np.matmul}
_ENTRYWISE: dict[str, Callable[..., Any]] = {
    **{name: _function(name, getattr(np, name)) for name in NAMED},
    **{f"arc{name[1:]}": _function(name, getattr(math, name)) for name in INVERSES},
    **dict.fromkeys(("maximum", "fmax"), _function("max", max)),
    **dict.fromkeys(("minimum", "fmin"), _function("min", min)),
    **dict.fromkeys(("greater", "greater_equal"), lambda a, b: _step(a - b)),
    **dict.fromkeys(("less", "less_equal"), lambda a, b: _step(b - a)),
    **dict.fromkeys(("logical_and", "bitwise_and"), operator.mul),
    **dict.fromkeys(("logical_not", "invert"), lambda a: 1 - a),
    "heaviside": lambda a, _: _step(a),
    "fabs": abs,
    "real": lambda a: a,
    "float_power": operator.pow,
    "square": lambda a: a**2,
    "reciprocal": lambda a: 1 / a,
    "hypot": lambda a, b: np.sqrt(a**2 + b**2),
    "log1p": lambda a: np.log(1 + a),
    "log2": lambda a: np.log(a) / math.log(2),
    "log10": lambda a: np.log(a) / math.log(10),
    "expm1": lambda a: np.exp(a) - 1,
    "logaddexp": lambda a, b: np.log(np.exp(a) + np.exp(b)),
    "expit": lambda a: 1 / (1 + np.exp(-a)),
    "clip": lambda a, low, high: np.minimum(np.maximum(a, low), high),
    "copysign": lambda a, b: abs(a) * np.sign(b),
}


def _apply(ufunc: np.ufunc, method: str, inputs: Sequence[Any], options: dict[str, Any]) -> Any:
    (target,) = options.pop("out", (None,))
    if not holds_terms(inputs) and method != "at":
        result = getattr(ufunc, method)(*as_numbers(inputs), **options)
    else:
        if ufunc not in _ON_OBJECTS:
            ufunc = np.frompyfunc(_ENTRYWISE.get(ufunc.__name__, _refuse), ufunc.nin, 1, identity=None)
        kept = {name: options[name] for name in ("axis", "keepdims", "initial") if name in options}
        operands = [np.asarray(value) if isinstance(value, Term | Terms) else value for value in inputs]
        result = (
            getattr(ufunc, method)(*operands, **kept) if options.get("where", True) is True else _refuse()
        )
    if target is None:
        return adopted(result)
    target[...] = result
    return target


def _inverse(matrix: Any) -> Any:
    """Left as a call, which reads better than its entries would."""
    shape = np.shape(matrix)
    if len(shape) != 2 or shape[0] != shape[1]:
        raise Untraceable
    return entries_of(Term("call", "inv", lifted(matrix)), shape)


def _pseudo_inverse(matrix: Any, *_: Any, **__: Any) -> Any:
    """For full rank."""
    matrix = lifted(matrix)
    rows, columns = matrix.shape
    if rows < columns:
        return _pseudo_inverse(matrix.T).T
    return _inverse(matrix) if rows == columns else _inverse(matrix.T @ matrix) @ matrix.T


def _norm(x: Any, ord: Any = None, axis: Any = None, keepdims: bool = False) -> Any:
    x, order = lifted(x), 2 if ord in (None, "fro") else ord
    if order <= 0 or (ord not in (None, "fro") and x.ndim > 1 and not isinstance(axis, int)):
        raise Untraceable
    if order == math.inf:
        return np.max(abs(x), axis, keepdims=keepdims)
    total = np.sum((x if order == 2 else abs(x)) ** order, axis, keepdims=keepdims)
    return np.sqrt(total) if order == 2 else total ** (1 / order)


def _where(condition: Any, yes: Any, no: Any) -> Any:
    if not holds_terms(condition):
        return np.where(as_numbers(condition), np.asarray(yes), np.asarray(no))
    if not holds_terms([yes, no]):
        return condition * np.subtract(yes, no) + no
    return condition * yes + (1 - condition) * no


_FUNCTIONS: dict[Any, Callable[..., Any]] = {
    np.linalg.inv: _inverse,
    np.linalg.pinv: _pseudo_inverse,
    np.linalg.solve: lambda a, b: _inverse(a) @ b,
    np.linalg.lstsq: lambda a, b, rcond=None: (_pseudo_inverse(a) @ b, None, None, None),
    np.linalg.multi_dot: lambda arrays: reduce(np.dot, arrays),
    np.linalg.norm: _norm,
    np.where: _where,
}


def _call(function: Any, args: Sequence[Any], options: dict[str, Any]) -> Any:
    if function in _FUNCTIONS:
        if holds_terms(args):
            return adopted(_FUNCTIONS[function](*args, **options))
        args = as_numbers(args)
    return adopted(np.ndarray.__array_function__(lifted(0), function, (Terms,), tuple(args), options))


def written(result: Any) -> str:
    """JSON: a list of `[op, text, places of the arguments]`, each after its arguments; the last is the result."""
    places: dict[tuple[str, str, tuple[int, ...]], int] = {}
    seen: dict[int, int] = {}

    def place(node: Term) -> int:
        if id(node) not in seen:
            row = (node.op, node.text, tuple(map(place, node.args)))
            seen[id(node)] = places.setdefault(row, len(places))
            if len(places) > MAX_NODES:
                raise Untraceable
        return seen[id(node)]

    place(term(np.squeeze(np.asarray(result, dtype=object))))
    return msgspec.json.encode(list(places)).decode()
