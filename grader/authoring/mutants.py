"""Small changes to one statement of Python, of the sorts that people make by mistake."""

import ast
from collections.abc import Iterator
from copy import copy
from typing import Any, NamedTuple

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
    "abs",
    "sqrt",
    "square",
    "exp",
    "log",
    "log2",
    "sign",
    "tanh",
    "sort",
    "sorted",
    "clip",
    "copy",
    "flip",
}
_CHOOSERS = {"min", "max", "minimum", "maximum"}
_UNCHANGED = (ast.Raise, ast.Assert, ast.Import, ast.ImportFrom, ast.JoinedStr)
_UNCHANGED_FIELDS = ("annotation", "returns", "decorator_list")


class Mutant(NamedTuple):
    line: int  # counted from 1 in the statement
    change: str
    source: str
    tripwire: str  # the unchanged statement, but raising on reaching the changed part


class _Site(NamedTuple):
    parent: ast.AST
    field: str
    position: int | None  # where the field is a list


def mutants_of(statement: str) -> list[Mutant]:
    tree = ast.parse(statement)
    found: dict[str, Mutant] = {}
    original = ast.unparse(tree)
    for site, node, enclosing in list(_sites(tree, _Site(tree, "body", 0))):
        changes = list(_changes(node, tree))
        tripwire = _with(tree, enclosing, ast.Raise(ast.Name("RuntimeError"))) if changes else ""
        for new in changes:
            source = _with(tree, site, new)
            change = (
                f"without `{_brief(node)}`"
                if isinstance(new, ast.Pass)
                else _describe(node, new, site.parent)
            )
            if source != original:
                found.setdefault(source, Mutant(node.lineno, change, source, tripwire))
    return list(found.values())


def _sites(parent: ast.AST, enclosing: _Site) -> Iterator[tuple[_Site, ast.stmt | ast.expr, _Site]]:
    """Each statement and expression with its place, and the place of the statement that holds it."""
    for field, held in ast.iter_fields(parent):
        for index, node in enumerate(held) if isinstance(held, list) else [(None, held)]:
            if (
                isinstance(node, ast.AST)
                and not isinstance(node, _UNCHANGED)
                and field not in _UNCHANGED_FIELDS
            ):
                site = _Site(parent, field, index)
                inner = site if isinstance(node, ast.stmt) else enclosing
                if isinstance(node, ast.stmt | ast.expr):
                    yield site, node, inner
                yield from _sites(node, inner)


def _with(tree: ast.AST, site: _Site, new: ast.AST) -> str:
    parent, field, index = site
    held = getattr(parent, field)
    setattr(parent, field, new if index is None else [*held[:index], new, *held[index + 1 :]])
    try:
        return ast.unparse(tree)
    finally:
        setattr(parent, field, held)


def _but(node: Any, **fields: Any) -> Any:
    changed = copy(node)
    vars(changed).update(fields)
    return changed


def _changes(node: ast.AST, tree: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, ast.BinOp | ast.AugAssign | ast.BoolOp):
        yield from (_but(node, op=other()) for other in _OPERATORS.get(type(node.op), []))
    match node:
        case ast.BinOp(left, op, right):
            yield from [left] if isinstance(op, ast.Pow | ast.Div | ast.FloorDiv | ast.Mod) else [left, right]
        case ast.BoolOp(_, values):
            yield from values
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.IfExp(_, body, otherwise):
            yield from (body, otherwise)
        case ast.Compare(_, ops):
            for n, relation in enumerate(ops):
                yield from (
                    _but(node, ops=[*ops[:n], other(), *ops[n + 1 :]]) for other in _OPERATORS[type(relation)]
                )
        case ast.Constant(bool() as truth):
            yield ast.Constant(not truth)
        case ast.Constant(int() as number):
            yield ast.Constant(number + 1)
            yield ast.Constant(number - 1) if number else ast.UnaryOp(ast.USub(), ast.Constant(1))
        case ast.Constant(float() as number):
            yield from (ast.Constant(new) for new in ([number * 2, number / 2] if number else [1.0]))
        case ast.Attribute(matrix, "T", ast.Load()):
            yield matrix
        case ast.Call():
            yield from _call_changes(node)
        case ast.AugAssign() | ast.Break() | ast.Continue() | ast.If(orelse=[]) | ast.Expr(ast.Call()):
            yield ast.Pass()
        case ast.Assign([target]) if _is_optional(target, node, tree):
            yield ast.Pass()


def _call_changes(call: ast.Call) -> Iterator[ast.AST]:
    field = "attr" if isinstance(call.func, ast.Attribute) else "id"
    name = getattr(call.func, field, "")
    is_numpy = ast.unparse(call.func).startswith(("np.", "numpy."))
    for known, other in _CONFUSED:
        # Only what exists: `mean(x)` and `x.median()` would merely raise.
        if name == known and (
            is_numpy or other in ("min", "max", "any", "all") or (field == "attr" and other != "median")
        ):
            yield _but(call, func=_but(call.func, **{field: other}))
    if name in _WRAPPERS:
        is_method = isinstance(call.func, ast.Attribute) and not is_numpy and name in ("copy", "clip")
        yield from [call.func.value] if is_method else call.args[:1]  # type: ignore[attr-defined]
    if name in _CHOOSERS and len(call.args) == 2:
        yield from call.args
    for keyword in call.keywords:
        yield _but(call, keywords=[other for other in call.keywords if other is not keyword])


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


def _describe(old: ast.AST, new: ast.AST, parent: ast.AST) -> str:
    around = f" in `{_brief(parent)}`" if isinstance(old, ast.Constant) and ast.unparse(parent) else ""
    return f"`{_brief(old)}` → `{_brief(new)}`{around}"


def _brief(node: ast.AST) -> str:
    line = ast.unparse(node).strip().partition("\n")[0]
    return line if len(line) <= 100 else f"{line[:99]}…"
