"""Which names decide whether a `while` loop ends. Where there is any doubt, a name is taken to decide."""

import ast
import builtins
from collections.abc import Iterable, Iterator, Mapping
from types import FrameType, ModuleType
from typing import Any

import numpy as np

_UNCHANGEABLE = (int, float, complex, str, type(None), np.number, np.bool_, range)
_WITHOUT_HIDDEN_STATE = ("builtins", "math", "numpy", "random", "scipy")
_ONLY_READ = {"abs", "bool", "float", "int", "len", "max", "min", "print", "range", "round", "sum"}
# Of numpy's functions. One more argument may be where the result is written.
_ARGUMENTS_READ = dict.fromkeys(("abs", "exp", "log", "mean", "sqrt", "square", "sum"), 1) | {"dot": 2}
_JUMPS = (ast.Break, ast.Continue, ast.Return, ast.Raise)
_PLAIN_STATEMENTS = (ast.Assign, ast.AugAssign, ast.Expr, ast.Pass, ast.If, ast.For, ast.While, *_JUMPS)


def names_in(*nodes: ast.AST) -> set[str]:
    return {part.id for node in nodes for part in ast.walk(node) if isinstance(part, ast.Name)}


def is_library(value: object) -> bool:
    """A module, a function or a class whose results depend only on its arguments and the global generators."""
    module = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
    is_unbound = isinstance(getattr(value, "__self__", builtins), ModuleType)
    is_code = isinstance(value, ModuleType | type) or (callable(value) and is_unbound)
    return is_code and str(module).partition(".")[0] in _WITHOUT_HIDDEN_STATE


def deciding_names(loop: ast.While, frame: FrameType) -> set[str]:
    """The names that the loop's exits read, and all that those are computed from. No error may be an exit."""
    statements = (node for node in ast.walk(loop) if isinstance(node, ast.stmt))
    if not all(isinstance(node, _PLAIN_STATEMENTS) for node in statements):
        return names_in(loop)
    scope, steps = vars(builtins) | frame.f_globals | frame.f_locals, list(_steps(loop, set()))
    # A name that the loop assigns may hold anything later in the round, whatever it holds now.
    assigned = _bound_by(part for parts, _ in steps for part in parts if not isinstance(part, ast.AugAssign))
    scope |= dict.fromkeys(assigned, object())
    own = {*frame.f_code.co_varnames} - {*frame.f_code.co_cellvars}
    jumps = (given for parts, given in steps if any(isinstance(part, _JUMPS) for part in parts))
    deciding = names_in(loop.test).union(*jumps)
    while True:
        # What something other than an assignment in this very loop could change.
        exposed = [
            scope.get(name)
            for name in deciding
            if not (is_library(scope.get(name)) or (name in own and _is_unchangeable(name, scope)))
        ]
        more = (
            names_in(*parts) | given
            for parts, given in steps
            if _bound_by(parts) & deciding or (exposed and _may_change(parts, exposed, scope))
        )
        if (wider := deciding.union(*more)) == deciding:
            return deciding
        deciding = wider


def _steps(node: ast.AST, conditions: set[str]) -> Iterator[tuple[list[ast.AST], set[str]]]:
    """Each simple statement or header, with the names that decide whether it runs."""
    parts = list(ast.iter_child_nodes(node))
    inner = [part for part in parts if isinstance(part, ast.stmt)]
    header = [part for part in parts if part not in inner] if inner else [node]
    yield header, conditions
    for part in inner:
        yield from _steps(part, conditions | names_in(*header))


def _is_unchangeable(name: str, scope: Mapping[str, Any]) -> bool:
    return name in scope and isinstance(scope[name], _UNCHANGEABLE)


def _bound_by(parts: Iterable[ast.AST]) -> set[str]:
    names = (node for part in parts for node in ast.walk(part) if isinstance(node, ast.Name))
    return {name.id for name in names if not isinstance(name.ctx, ast.Load)}


def _may_change(parts: Iterable[ast.AST], exposed: list[Any], scope: Mapping[str, Any]) -> bool:
    for node in (node for part in parts for node in ast.walk(part)):
        match node:
            case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                return True
            case ast.AugAssign(ast.Name(name)) if not _is_unchangeable(name, scope):
                return True
            case ast.Call(ast.Attribute(ast.Name(name), "append")) if type(scope.get(name)) is list:
                if any(_may_hold(value, scope[name]) for value in exposed):
                    return True
            case ast.Call(ast.Name(name)) if name in _ONLY_READ and is_library(scope[name]):
                continue
            case ast.Call(ast.Attribute(ast.Name(name), function), [_] | [_, _] as arguments, []) if (
                scope.get(name) is np and _ARGUMENTS_READ.get(function) == len(arguments)
            ):
                continue
            case ast.Call():
                return True
    return False


def _may_hold(value: Any, wanted: list[Any]) -> bool:
    if isinstance(value, np.ndarray):
        return bool(value.dtype.hasobject)
    items = value if isinstance(value, list | tuple) else [value]
    return value is wanted or not all(isinstance(item, _UNCHANGEABLE) for item in items)
