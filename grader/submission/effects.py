"""What one statement reads, binds and may change, as far as its own syntax shows.

This is a quick guess that leans towards "nothing". No mark may be lost on its word alone.
"""

import ast
import re
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct

from grader.submission import syntax
from grader.submission.parsing import Unit

_RANDOM_METHODS = "choice|integers|normal|permutation|rand[a-z]*|sample|shuffle|standard_normal|uniform"
_ALWAYS_CHANGES = re.compile(rf"(?:partial_)?fit\w*|pop\w*|setdefault|read\w*|{_RANDOM_METHODS}")
_ONLY_LOOKS = re.compile(
    r"\w*(?:plot|hist|show|print|predict|score)\w*|to_\w+|head|tail|info|describe|corr|count|value_counts|"
    r"n?unique|mean|std|var|sum|min|max|all|any|round|keys|values|items|isna|isnull|summary|evaluate|bar|scatter"
)
_SETS_AN_OPTION = re.compile(r"set(?!_printoptions)\w*|use\w*|enable\w*")
_DRAWS = re.compile(r"train_test_split|rvs|sample|shuffle|rand|randn|randint|randperm")
_CHANGES_ITS_FIRST = re.compile(r"shuffle|fill_diagonal|put|copyto|at|next|setattr|heap(?:push|pop|ify)")
_GIVES_A_VIEW = re.compile(r"reshape|ravel|view|squeeze|transpose|asarray|items|values|enumerate|zip")
_ALWAYS_BINDS = ast.Assign | ast.AnnAssign | ast.Delete | syntax.Def | ast.ClassDef
_COMPREHENSION = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_PART = ast.Attribute | ast.Subscript
SELF = "#self"  # in a function's `changes`, as are "#0", "#1", … for its other parameters

_Roots = tuple[str, ...]  # the names whose objects a value may share


class Call(NamedTuple):
    name: str  # of the function, or of the object whose method is called
    is_method: bool
    arguments: tuple[_Roots, ...]


class Effects(Struct):
    """All the names are global ones."""

    reads: set[str] = set()
    binds: set[str] = set()
    changes: set[str] = set()  # their objects, in place
    replaces: set[str] = set()  # those of `binds` whose earlier value is gone for sure
    shares: dict[str, _Roots] = {}  # after `row = X[0]`, `row` shares with `X`
    calls: list[Call] = []
    seeds: bool = False  # a global random generator
    draws: bool = False
    when_called: "Effects | None" = None  # of the functions and methods that it defines


def effects(unit: Unit, modules: Container[str] = ()) -> Effects:
    """`modules` are the names that imports have bound: `np.sort(x)` changes nothing, but `x.sort()` does."""
    statement, found = unit.node, Effects(binds=set(unit.binds))
    scope = _Scope(found, modules, {})
    try:
        found.replaces = (
            set(unit.binds) if isinstance(statement, _ALWAYS_BINDS) else _surely_bound([statement])
        )
        scope.run([statement])
    except RecursionError:
        found.reads |= {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
    found.shares = {name: roots for name, roots in scope.own.items() if roots}
    return found


def _surely_bound(body: Iterable[ast.stmt]) -> set[str]:
    """A loop is taken to run. An import is not taken to succeed."""
    names: set[str] = set()
    for node in body:
        if isinstance(node, ast.If):
            names |= _surely_bound(node.body) & _surely_bound(node.orelse)
        elif isinstance(node, ast.For):
            names |= {*syntax.bound_names(node.target), *_surely_bound(node.body)}
        elif isinstance(node, ast.While | ast.With):
            names |= _surely_bound(node.body)
        elif isinstance(node, _ALWAYS_BINDS):
            names.update(syntax.bound_names(node))
    return names


class _Scope:
    """Walks statements in the order in which they run. `own` has the names that are bound on the way."""

    def __init__(
        self, found: Effects, modules: Container[str], own: dict[str, _Roots], is_function: bool = False
    ) -> None:
        self.found, self.modules, self.own, self.is_function = found, modules, own, is_function

    def run(self, nodes: Iterable[ast.AST], in_class: bool = False) -> None:
        for node in nodes:
            match node:
                case ast.FunctionDef() | ast.AsyncFunctionDef():
                    self._read(*node.decorator_list, node.args, node.returns)
                    self._define(node.args, node.body, in_class)
                    self.own[node.name] = ()
                case ast.ClassDef():
                    self._read(*node.decorator_list, *node.bases, *node.keywords)
                    outside = dict(self.own)
                    self.run(node.body, in_class=True)
                    self.own = outside | {node.name: ()}
                case ast.Assign(targets, value):
                    self._assign(targets, value)
                case ast.AnnAssign(target, annotation, value):
                    self._read(annotation)
                    self._assign([target] if value else [], value)
                case ast.AugAssign(target, _, value):
                    self._read(
                        value, ast.Name(target.id, ast.Load()) if isinstance(target, ast.Name) else target
                    )
                    self.found.changes.update(self._roots(target))
                case ast.For(target, value) | ast.AsyncFor(target, value):
                    self._assign([target], value)
                case ast.withitem(value, target):
                    self._assign([target] if target else [], value)
                case ast.Expr(ast.Call() as call):
                    self._read(call)
                    self._call(call, is_discarded=True)
                case ast.Import() | ast.ImportFrom():
                    self.own |= dict.fromkeys(syntax.bound_names(node), ())
                case _:
                    self._read(*(part for part in syntax.children(node) if isinstance(part, ast.expr)))
            if not isinstance(node, syntax.Def | ast.ClassDef):
                for block in ("items", "body", "handlers", "cases", "orelse", "finalbody"):
                    if inner := getattr(node, block, None):
                        self.run(inner, in_class)

    def _assign(self, targets: Sequence[ast.expr], value: ast.expr | None) -> None:
        self._read(value, *targets)
        self.own |= dict.fromkeys(syntax.bound_names(*targets), self._roots(value))

    def _define(self, arguments: ast.arguments, body: Sequence[ast.stmt], is_method: bool = False) -> None:
        """What a nested function does is counted as done by the function around it."""
        called = self.found if self.is_function else self.found.when_called or Effects()
        if not self.is_function:
            self.found.when_called = called
        declared = syntax.declared_global(body)
        bound = set(syntax.bound_names(*body))
        called.binds |= bound & declared
        own: dict[str, _Roots] = dict.fromkeys(
            {*(self.own if self.is_function else ()), *bound} - declared, ()
        )
        parameters = [node.arg for node in syntax.children(arguments) if isinstance(node, ast.arg)]
        own |= {name: (f"#{n}" if n >= 0 else SELF,) for n, name in enumerate(parameters, -is_method)}
        _Scope(called, self.modules, own, is_function=True).run(body)

    def _read(self, *nodes: ast.AST | None) -> None:
        pending = [node for node in nodes if node]
        while pending:
            node = pending.pop()
            if isinstance(node, ast.Name):
                if node.id not in self.own and not isinstance(node.ctx, ast.Store):
                    self.found.reads.add(node.id)
            elif isinstance(node, ast.Constant):
                continue
            elif isinstance(node, ast.Lambda):
                pending.append(node.args)
                self._define(node.args, [ast.Return(node.body)])
            elif isinstance(node, _COMPREHENSION):
                self._comprehend(node.generators, syntax.children(node))
            else:
                if isinstance(node, ast.Call):
                    self._call(node, is_discarded=False)
                elif isinstance(node, _PART) and not isinstance(node.ctx, ast.Load):
                    self.found.changes.update(self._roots(node.value) or self._meant(head_of(node)))
                pending += syntax.children(node)

    def _comprehend(self, loops: Sequence[ast.comprehension], parts: Iterable[ast.AST]) -> None:
        variables = syntax.bound_names(*(loop.target for loop in loops))
        outside = {name: self.own[name] for name in variables if name in self.own}
        for loop in loops:
            self._assign([loop.target], loop.iter)
            self._read(*loop.ifs)
        self._read(*(part for part in parts if isinstance(part, ast.expr)))
        for name in variables:
            self.own.pop(name, None)
        self.own |= outside

    def _call(self, call: ast.Call, is_discarded: bool) -> None:
        found, function = self.found, call.func
        head, path = _chain(function)
        last = path[0] if path else ""
        keywords = {keyword.arg: keyword.value for keyword in call.keywords}
        is_library = head in self.modules and not self.own.get(head)
        if last in ("seed", "manual_seed") and is_library:
            found.seeds = True
        elif is_library and last[:1].islower() and "random_state" not in keywords:
            found.draws |= last != "default_rng" and ("random" in path or bool(_DRAWS.fullmatch(last)))
        if call.args and _CHANGES_ITS_FIRST.fullmatch(last):
            found.changes.update(self._roots(call.args[0]))
        if "out" in keywords:
            found.changes.update(self._roots(keywords["out"]))
        if is_library:
            if is_discarded and _SETS_AN_OPTION.fullmatch(last):
                found.changes.add(head)
        elif isinstance(function, ast.Attribute) and (
            _ALWAYS_CHANGES.fullmatch(last) or (is_discarded and not _ONLY_LOOKS.fullmatch(last))
        ):
            found.changes.update(self._roots(function.value))
        if head and not (is_library or is_discarded):  # a discarded call comes here twice
            found.calls.append(Call(head, len(path) > 1, tuple(map(self._roots, call.args))))

    def _meant(self, name: str) -> _Roots:
        return self.own.get(name, (name,)) if name else ()

    def _roots(self, value: ast.expr | None) -> _Roots:
        roots: dict[str, None] = {}
        pending = [value]
        while pending:
            match node := pending.pop():
                case ast.Name(name):
                    roots |= dict.fromkeys(self._meant(name))
                case ast.Attribute(_, "shape" | "size" | "ndim"):
                    pass
                case ast.Attribute(inner) | ast.Subscript(inner) | ast.Starred(inner):
                    pending.append(inner)
                case ast.List(parts) | ast.Tuple(parts) | ast.Dict(_, parts):
                    pending += parts
                case ast.Call(ast.Name(name) | ast.Attribute(_, name)) if _GIVES_A_VIEW.fullmatch(name):
                    is_method = isinstance(node.func, ast.Attribute) and head_of(node) not in self.modules
                    pending += [node.func] if is_method else node.args
        return tuple(roots)[:8]


def _chain(node: ast.expr) -> tuple[str, list[str]]:
    """Of `a.b[0].c()`: the name `a` that it starts from, if any, and all its names from the last."""
    path = []
    while isinstance(node, (ast.Attribute, ast.Subscript, ast.Call)):
        if isinstance(node, ast.Attribute):
            path.append(node.attr)
        node = node.func if isinstance(node, ast.Call) else node.value
    return (node.id, [*path, node.id]) if isinstance(node, ast.Name) else ("", path)


def head_of(node: ast.expr) -> str:
    return _chain(node)[0]
