"""The small changes that people make by mistake. Most of them also undo a mistake."""

import ast
from collections.abc import Iterator

from grader.locating.edits.sites import Topic, but, called_name, calling

_OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div, ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
_PAIRS = (
    "min:max argmin:argmax minimum:maximum sum:mean mean:median std:var log:log2 any:all zeros:ones "
    "zeros_like:ones_like floor:ceil sin:cos"
)
_CONFUSED = [(a, b) for pair in _PAIRS.split() for a, b in (pair.split(":"), pair.split(":")[::-1])]
# Calls that can be forgotten while their argument stays.
_WRAPPERS = {
    "abs", "sqrt", "square", "exp", "log", "log2", "sign", "tanh", "sort", "sorted", "clip", "copy", "flip",
}  # fmt: skip
_CHOOSERS = {"min", "max", "minimum", "maximum"}


def slips(node: ast.AST, tree: ast.AST) -> Iterator[tuple[Topic, ast.AST]]:
    """What may stand in the place of `node`, which is part of `tree`."""
    if isinstance(node, ast.BinOp | ast.AugAssign | ast.BoolOp):
        yield from (("operator", but(node, op=other())) for other in _OPERATORS.get(type(node.op), []))
    match node:
        case ast.BinOp(left, op, right):
            yield "surplus", left
            if not isinstance(op, ast.Pow | ast.Div | ast.FloorDiv | ast.Mod):
                yield "surplus", right
        case ast.BoolOp(_, values):
            yield from (("condition", value) for value in values)
        case ast.UnaryOp(op, operand):
            yield "sign" if isinstance(op, ast.USub) else "condition", operand
        case ast.IfExp(_, body, otherwise):
            yield from (("condition", body), ("condition", otherwise))
        case ast.Compare(_, ops):
            for n, relation in enumerate(ops):
                for other in _OPERATORS[type(relation)]:
                    yield "comparison", but(node, ops=[*ops[:n], other(), *ops[n + 1 :]])
        case ast.Constant(bool() as truth):
            yield "constant", ast.Constant(not truth)
        case ast.Constant(int() as number):
            yield "constant", ast.Constant(number + 1)
            yield "constant", ast.Constant(number - 1) if number else ast.UnaryOp(ast.USub(), ast.Constant(1))
        case ast.Constant(float() as number):
            yield from (
                ("constant", ast.Constant(new)) for new in ([number * 2, number / 2] if number else [1.0])
            )
        case ast.Attribute(matrix, "T", ast.Load()):
            yield "shape", matrix
        case ast.Call():
            yield from _call_slips(node)
        case ast.AugAssign() | ast.Break() | ast.Continue() | ast.If(orelse=[]) | ast.Expr(ast.Call()):
            yield "surplus", ast.Pass()
        case ast.Assign([target]) if _is_optional(target, node, tree):
            yield "surplus", ast.Pass()


def _call_slips(call: ast.Call) -> Iterator[tuple[Topic, ast.AST]]:
    name, is_attribute = called_name(call), isinstance(call.func, ast.Attribute)
    is_numpy = ast.unparse(call.func).startswith(("np.", "numpy."))
    for known, other in _CONFUSED:
        # Only what exists: `mean(x)` and `x.median()` would merely raise.
        if name == known and (
            is_numpy or other in ("min", "max", "any", "all") or (is_attribute and other != "median")
        ):
            yield "function", calling(call, other)
    if name in _WRAPPERS:
        is_method = is_attribute and not is_numpy and name in ("copy", "clip")
        kept = [call.func.value] if is_method else call.args[:1]  # type: ignore[attr-defined]
        yield from (("surplus", argument) for argument in kept)
    if name in _CHOOSERS and len(call.args) == 2:
        yield from (("surplus", argument) for argument in call.args)
    for keyword in call.keywords:
        others = [other for other in call.keywords if other is not keyword]
        yield "axis" if keyword.arg in ("axis", "dim") else "arguments", but(call, keywords=others)


def _is_optional(target: ast.expr, assignment: ast.Assign, tree: ast.AST) -> bool:
    """Dropping the only binding of a name merely raises, and says nothing of the cases."""
    if isinstance(target, ast.Subscript | ast.Attribute):
        return True
    earlier = {
        node.arg if isinstance(node, ast.arg) else node.id
        for node in ast.walk(tree)
        if (isinstance(node, ast.arg) or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)))
        and node.lineno < assignment.lineno
    }
    return all(node.id in earlier for node in ast.walk(target) if isinstance(node, ast.Name))
