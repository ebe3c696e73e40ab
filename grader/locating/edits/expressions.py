"""Edits that change what an expression already has: its operators, brackets, calls and indices.

Each comes with its rank. Rank 1 undoes the commonest mistakes, and is tried first.
"""

import ast
from collections.abc import Iterator
from itertools import combinations

from grader.locating.edits.sites import Topic, but, called_name, calling
from grader.locating.edits.sorts import WHOLE, Seen

# Text is Python in which `_` stands for the old expression, and `_np` for numpy.
Change = tuple[int, Topic, ast.AST | str]

_ARITHMETIC = (ast.Add, ast.Sub, ast.Mult, ast.Div)
_SIGNS: dict[type, str] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.MatMult: "@"}
_RELATIONS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq)
_FAMILIES = [
    family.split()
    for family in (
        "sum mean max min prod cumsum", "mean median", "std var mean", "argmax argmin max min", "argsort sort",
        "log log2 log10 log1p exp", "abs sqrt square sign", "zeros ones eye", "floor ceil round", "int round float",
        "dot outer multiply matmul", "hstack vstack column_stack concatenate", "append extend", "inv pinv",
        "det trace norm inv", "tile repeat", "remove pop", "sorted reversed", "sort reverse", "len sum",
        "maximum max", "minimum min", "tanh tan", "cov corrcoef", "eig eigh", "rand randn", "triu tril",
        "unique sort", "keys values items", "index count", "upper lower", "diag trace", "ones_like zeros_like",
    )
]  # fmt: skip
_REDUCTIONS = (
    "sum mean max min amax amin std var prod median norm any all argmax argmin logsumexp count_nonzero"
)
_AXES = ("axis=0", "axis=1", "axis=-1")
_KEYWORDS: list[tuple[str, Topic, tuple[str, ...]]] = [
    (f"{_REDUCTIONS} sort argsort cumsum concatenate stack delete append flip repeat diff", "axis", _AXES),
    (_REDUCTIONS, "shape", ("keepdims=True",)),
    (_REDUCTIONS, "axis", ("axis=1, keepdims=True", "axis=(1, 2)")),
    ("std var", "arguments", ("ddof=1", "ddof=0")),
    ("cov", "arguments", ("bias=True", "rowvar=False")),
    ("norm", "arguments", ("ord=1", "ord=2")),
    ("sorted sort", "arguments", ("reverse=True",)),
    ("zeros_like ones_like empty_like full_like full array asarray", "type", ("dtype=float",)),
    ("searchsorted", "arguments", ("side='right'",)),
    ("digitize", "arguments", ("right=True",)),
    ("choice", "arguments", ("replace=False",)),
    ("svd", "arguments", ("full_matrices=False",)),
    ("enumerate", "index", ("start=1",)),
]


def changes(node: ast.AST, seen: Seen) -> Iterator[Change]:
    if isinstance(node, ast.BinOp | ast.AugAssign):
        yield from _operators(node, seen)
    match node:
        case ast.BinOp(left, op, right):
            if not isinstance(op, ast.Mult | ast.Pow | ast.Add) or seen.sort(node).family == "items":
                yield 1, "order", but(node, left=right, right=left)
            if isinstance(op, ast.Mult | ast.MatMult) and seen.sort(left).shape and seen.sort(right).shape:
                yield 2, "operator", ast.Call(ast.parse("_np.outer", mode="eval").body, [left, right], [])
            yield from ((2, "brackets", new) for new in _regrouped(node, seen))
            yield from ((2, "brackets", new) for new in _bracketed(node))
        case ast.UnaryOp(_, ast.BinOp(left) as inner):
            yield 2, "brackets", but(inner, left=but(node, operand=left))
        case ast.Compare(left, [relation], [right]):
            yield from ((2, "comparison", but(node, ops=[other()])) for other in _RELATIONS)
            if isinstance(relation, ast.Eq | ast.In):
                yield 3, "comparison", but(node, ops=[ast.In() if isinstance(relation, ast.Eq) else ast.Eq()])
        case ast.BoolOp(_, [ast.Compare(_, [_]) as test, *others]):  # x == 1 or 2
            tests = [
                other if isinstance(other, ast.Compare) else but(test, comparators=[other])
                for other in others
            ]
            yield 1, "condition", but(node, values=[test, *tests])
        case ast.IfExp(_, body, otherwise):
            yield 1, "order", but(node, body=otherwise, orelse=body)
        case ast.Constant(int() | float() as number) if not isinstance(number, bool):
            yield from ((2, "constant", repr(new)) for new in (0, 1, 2, -number, 2 * number) if new != number)
            yield from ((3, "constant", new) for new in ("0.5", "_np.inf", "-_np.inf", "float(_)"))
            # Too few steps, or a tolerance that is too loose.
            yield 3, "constant", repr(number * 200 if isinstance(number, int) else number / 1e6)
        case ast.Constant("left" | "right" as side):
            yield 1, "arguments", repr("left" if side == "right" else "right")
        case ast.Constant(str() as text) if len(text) < 20:
            yield from ((2, "constant", repr(new)) for new in (text.lower(), text.upper()) if new != text)
        case ast.Attribute(_, name) if seen.sort(node).family == "callable":
            yield from ((2, "function", but(node, attr=other)) for other in _relatives(name))
        case ast.Constant(None):
            yield from ((3, "constant", new) for new in ("0", "False", "[]"))
        case ast.Attribute(_, "inf"):
            yield from ((1, "sign", "-_"), (3, "constant", "0"))
        case ast.Attribute(_, "size"):
            yield 1, "function", f"len({ast.unparse(node.value)})"
        case ast.Tuple(items) | ast.List(items):
            yield from ((1, "order", but(node, elts=other)) for other in _swaps(items))
        case ast.Slice():
            yield from _slices(node)
        case ast.Subscript():
            yield from _subscripts(node, seen)
        case ast.Call():
            yield from _calls(node, seen)


def _operators(node: ast.BinOp | ast.AugAssign, seen: Seen) -> Iterator[Change]:
    right = node.right if isinstance(node, ast.BinOp) else node.value
    if isinstance(node.op, ast.Mult):
        yield 1, "operator", but(node, op=ast.MatMult())
    if isinstance(node.op, ast.Div):
        yield 1, "operator", but(node, op=ast.Mult())
    # A power of whole numbers that are not known to be small could take for ever.
    if isinstance(node.op, ast.Mult | ast.BitXor) and getattr(right, "value", None) in (0.5, 2, 3, 4):
        yield 1, "operator", but(node, op=ast.Pow())
    elif (
        isinstance(node.op, ast.Mult)
        and seen.sort(right) == WHOLE
        and seen.sort(node).family in ("real", "array")
    ):
        yield 2, "operator", but(node, op=ast.Pow())
    yield from ((2, "operator", but(node, op=other())) for other in _ARITHMETIC)


def _swaps(items: list[ast.expr]) -> Iterator[list[ast.expr]]:
    for first, second in combinations(range(min(len(items), 6)), 2):
        swapped = list(items)
        swapped[first], swapped[second] = items[second], items[first]
        yield swapped


def _subject(call: ast.AST, seen: Seen) -> ast.expr | None:
    """What a call works on: the `x` of `np.sum(x)` and of `x.sum()`."""
    if not isinstance(call, ast.Call):
        return None
    if isinstance(call.func, ast.Attribute) and seen.sort(call.func.value).family in (
        "array",
        "mask",
        "items",
    ):
        return call.func.value
    return call.args[0] if call.args else None


def _on(call: ast.expr, subject: ast.expr, seen: Seen) -> ast.Call:
    assert isinstance(call, ast.Call)
    if call.args and _subject(call, seen) is call.args[0]:
        return but(call, args=[subject, *call.args[1:]])
    return but(call, func=but(call.func, value=subject))


def _regrouped(node: ast.BinOp, seen: Seen) -> Iterator[ast.expr]:
    left, right = node.left, node.right
    if isinstance(left, ast.BinOp) and (not isinstance(left.op, ast.Pow) or isinstance(right, ast.Constant)):
        yield but(left, right=but(node, left=left.right))
        if isinstance(first := left.left, ast.BinOp) and not isinstance(first.op, ast.Pow):
            yield but(first, right=but(node, left=but(left, left=first.right)))
    if isinstance(right, ast.BinOp):
        yield but(right, left=but(node, right=right.left))
        if isinstance(first := right.left, ast.BinOp):
            yield but(right, left=but(first, left=but(node, right=first.left)))
        yield but(right, right=but(node, right=right.right))
    match left, right:
        case ast.BinOp(_, ast.Pow()), ast.BinOp(base, ast.Pow()):
            yield but(right, left=but(node, left=left.left, right=base))
        case ast.Call(), ast.Call() if (one := _subject(left, seen)) and (other := _subject(right, seen)):
            yield _on(left, but(node, left=one, right=other), seen)
    if isinstance(left, ast.UnaryOp):
        yield but(left, operand=but(node, left=left.operand))
    for side, call in (("left", left), ("right", right)):
        if subject := _subject(call, seen):
            yield _on(call, but(node, **{side: subject}), seen)


def _bracketed(node: ast.BinOp) -> Iterator[str]:
    """With one more pair of brackets, around a run of operands that only the whole of `node` holds."""
    left, right = _chain(node.left, node, "left"), _chain(node.right, node, "right")
    pieces = [*left, _SIGNS.get(type(node.op), ""), *right]
    for start in range(0, len(left), 2) if all(pieces) and 5 < len(pieces) < 16 else ():
        for end in range(len(left) + 2, len(pieces) + 1, 2):
            if end - start < len(pieces):
                yield " ".join([*pieces[:start], "(", *pieces[start:end], ")", *pieces[end:]])


def _chain(node: ast.expr, parent: ast.BinOp, side: str) -> list[str]:
    """Its operands and the signs between them, as far as it is written without brackets."""
    if isinstance(node, ast.BinOp) and type(node.op) in _SIGNS:
        is_sum, in_sum = (isinstance(each.op, ast.Add | ast.Sub) for each in (node, parent))
        if in_sum > is_sum or (in_sum == is_sum and side == "left"):
            return [
                *_chain(node.left, node, "left"),
                _SIGNS[type(node.op)],
                *_chain(node.right, node, "right"),
            ]
    return [f"({ast.unparse(node)})"]


def _slices(node: ast.Slice) -> Iterator[Change]:
    yield 1, "index", but(node, lower=node.upper, upper=node.lower)
    for field in ("lower", "upper", "step"):
        if getattr(node, field):
            yield 2, "index", but(node, **{field: None})
        else:
            yield 2, "index", but(node, **{field: ast.Constant(1 if field == "lower" else -1)})
    match node.lower, node.upper:
        case (None, ast.expr() as count):
            yield 2, "index", but(node, lower=ast.UnaryOp(ast.USub(), count), upper=None)
        case (ast.UnaryOp(ast.USub(), count), None):
            yield 2, "index", but(node, lower=None, upper=count)
        case (ast.expr() as start, ast.expr() as count):
            yield 2, "index", but(node, upper=ast.BinOp(start, ast.Add(), count))


def _subscripts(node: ast.Subscript, seen: Seen) -> Iterator[Change]:
    others: list[ast.expr] = [ast.Tuple([ast.Slice(), node.slice], ast.Load())]
    if isinstance(node.slice, ast.Tuple):
        others = node.slice.elts
    if len(seen.sort(node.value).shape) > 1:
        whole = ast.unparse(node.value)
        for how in ("mean", "sum") if isinstance(node.ctx, ast.Load) else ():
            yield from ((4, "missing", f"({whole}).{how}(axis={axis})") for axis in (0, -1))
        for index in others:
            yield 2, "index", but(node, slice=index)
            if isinstance(node.ctx, ast.Load):
                yield 3, "index", ast.Attribute(but(node, slice=index), "T", ast.Load())
    yield 2, "index", but(node.value, ctx=node.ctx) if hasattr(node.value, "ctx") else node.value


def _relatives(name: str) -> list[str]:
    return [other for family in _FAMILIES if name in family for other in family if other != name]


def _calls(call: ast.Call, seen: Seen) -> Iterator[Change]:
    name = called_name(call)
    own = seen.functions if isinstance(call.func, ast.Name) and name in seen.functions else ()
    yield from ((2, "function", calling(call, other)) for other in (*_relatives(name), *own))
    yield from ((1, "order", but(call, args=swapped)) for swapped in _swaps(call.args))
    given = {keyword.arg for keyword in call.keywords}
    for names, topic, options in _KEYWORDS:
        for option in options if name in names.split() else ():
            added = ast.parse(f"f({option})", mode="eval").body.keywords  # type: ignore[attr-defined]
            if added[0].arg not in given and not given & {added[-1].arg}:
                yield 1, topic, but(call, keywords=[*call.keywords, *added])
    if name in ("range", "arange") and len(call.args) == 1:
        yield 1, "index", but(call, args=[ast.Constant(1), *call.args])
    if name == "len" and call.args and len(seen.sort(call.args[0]).shape) > 1:
        for size in ("shape[1]", "size"):
            yield 1, "axis", f"({ast.unparse(call.args[0])}).{size}"
    if subject := _subject(call, seen):
        yield 2, "surplus", subject
        if name in ("sum", "norm"):
            yield 3, "function", f"_np.{'linalg.norm' if name == 'sum' else 'sum'}({ast.unparse(subject)})"
        for squares in ("mean", "sum") if name in ("var", "std", "norm") else ():
            kept = "".join(f", {ast.unparse(keyword)}" for keyword in call.keywords)
            yield 3, "function", f"_np.{squares}(({ast.unparse(subject)}) ** 2{kept})"
        if isinstance(subject, ast.BinOp):
            yield 2, "brackets", but(subject, left=_on(call, subject.left, seen))
            yield 2, "brackets", but(subject, right=_on(call, subject.right, seen))
            both = (_on(call, side, seen) for side in (subject.left, subject.right))
            yield 3, "brackets", ast.BinOp(next(both), subject.op, next(both))
        if isinstance(subject, ast.UnaryOp):
            yield 2, "brackets", but(subject, operand=_on(call, subject.operand, seen))
        if inner := _subject(subject, seen):
            yield 2, "order", _on(subject, _on(call, inner, seen), seen)
    for index in range(1, len(call.args)):
        yield 3, "arguments", but(call, args=[*call.args[:index], *call.args[index + 1 :]])
