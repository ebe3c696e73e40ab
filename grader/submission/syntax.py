"""Facts that one syntax tree shows by itself."""

import ast
import warnings
from collections.abc import Iterable, Iterator

Def = ast.FunctionDef | ast.AsyncFunctionDef
Function = Def | ast.Lambda
_NOT_ENTERED = {ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef, ast.Name, ast.Constant}
_MARKS = {"ctx", "op", "ops"}
_BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")


def parse(source: str) -> list[ast.stmt] | SyntaxError:
    try:
        with warnings.catch_warnings(action="ignore"):  # "\sum" in a string is the student's affair
            return ast.parse(source).body
    except SyntaxError as error:
        return error
    except (RecursionError, MemoryError):
        return SyntaxError("too deeply nested")
    except ValueError as error:
        return SyntaxError(str(error))


def children(node: ast.AST) -> list[ast.AST]:
    """`ast.iter_child_nodes` without operators and contexts, and quicker."""
    found: list[ast.AST] = []
    for field in node._fields:
        part = None if field in _MARKS else getattr(node, field, None)
        if type(part) is list:
            found += [each for each in part if isinstance(each, ast.AST)]
        elif isinstance(part, ast.AST):
            found.append(part)
    return found


def in_scope(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """Every node but those inside a nested function or class, and a comprehension's own variables."""
    pending = list(nodes)[::-1]
    while pending:
        yield (node := pending.pop())
        if type(node) in _NOT_ENTERED:
            continue
        if isinstance(node, ast.comprehension):
            pending += [node.iter, *node.ifs]
        elif not (isinstance(node, ast.AnnAssign) and node.value is None):
            pending += children(node)[::-1]


def statements_in(node: ast.AST) -> Iterator[ast.AST]:
    """The statement and all nested in it, without the cost of visiting expressions."""
    pending = [node]
    while pending:
        yield (node := pending.pop())
        for block in _BLOCKS:
            pending += getattr(node, block, ())


def declared_global(body: Iterable[ast.AST]) -> set[str]:
    names, pending = set(), list(body)
    while pending:
        if isinstance(node := pending.pop(), ast.Global):
            names.update(node.names)
        elif type(node) not in _NOT_ENTERED:
            pending += (inner for block in _BLOCKS for inner in getattr(node, block, ()))
    return names


def bound_names(*nodes: ast.AST) -> tuple[str, ...]:
    names: dict[str, None] = {}
    for node in in_scope(nodes):
        if isinstance(node, ast.Name):
            if not isinstance(node.ctx, ast.Load):
                names[node.id] = None
        elif isinstance(node, ast.expr):
            continue
        elif isinstance(node, ast.alias):
            if node.name != "*":
                names[node.asname or node.name.partition(".")[0]] = None
        elif isinstance(
            name := getattr(node, "rest" if isinstance(node, ast.MatchMapping) else "name", None), str
        ):
            names[name] = None
    return tuple(names)


def is_main_guard(test: ast.expr) -> bool:
    match test:
        case ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]):
            return True
        case ast.Compare(ast.Constant("__main__"), [ast.Eq()], [ast.Name("__name__")]):
            return True
    return False


def assigned_value(node: ast.stmt, name: str) -> ast.expr | None:
    """The expression of `name = …`, also as one of `a, b = …, …`."""
    if not isinstance(node, ast.Assign | ast.AnnAssign):
        return None
    for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
        pairs: Iterable[tuple[ast.expr, ast.expr | None]] = [(target, node.value)]
        if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
            pairs = zip(target.elts, node.value.elts, strict=False)
        for variable, value in pairs:
            if isinstance(variable, ast.Name) and variable.id == name:
                return value
    return None


def is_blank(value: ast.expr | None) -> bool:
    if not isinstance(value, ast.Constant):
        return False
    return value.value.strip() in ("", "...") if isinstance(value.value, str) else value.value in (None, ...)


def is_stub(node: ast.stmt, name: str) -> bool:
    if isinstance(node, Def | ast.ClassDef):
        return _does_nothing(node)
    return is_blank(assigned_value(node, name))


def _does_nothing(node: ast.stmt) -> bool:
    match node:
        case ast.ClassDef(bases=[_, *_]) if not any(isinstance(member, Def) for member in node.body):
            return False  # it inherits its work
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return all(map(_does_nothing, node.body))
        case ast.Pass() | ast.Expr(ast.Constant()) | ast.Return(None):
            return True
        case ast.Return(value):
            return is_blank(value)
        case ast.Raise(ast.Name("NotImplementedError") | ast.Call(ast.Name("NotImplementedError"))):
            return True
    return False


def parameters(function: Function) -> tuple[str, ...]:
    arguments = function.args
    return (
        *(argument.arg for argument in arguments.posonlyargs + arguments.args),
        *([f"*{arguments.vararg.arg}"] if arguments.vararg else []),
        *(argument.arg for argument in arguments.kwonlyargs),
        *([f"**{arguments.kwarg.arg}"] if arguments.kwarg else []),
    )


def unused_parameters(function: Function) -> tuple[str, ...]:
    read = set()
    for node in ast.walk(function):
        match node:
            case ast.Name(name, ast.Load()) | ast.AugAssign(ast.Name(name)):
                read.add(name)
    return tuple(name for name in parameters(function) if name.lstrip("*") not in read)


def has_return(function: Function) -> bool:
    return isinstance(function, ast.Lambda) or any(
        isinstance(node, ast.Yield | ast.YieldFrom) or (isinstance(node, ast.Return) and node.value)
        for node in in_scope(function.body)
    )
