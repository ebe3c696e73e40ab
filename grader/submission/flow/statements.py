"""What each kind of statement binds and changes."""

import ast
from abc import abstractmethod
from collections.abc import Iterable, Mapping
from functools import partial

from grader.submission import syntax
from grader.submission.flow.calls import BASES, RETURNED
from grader.submission.flow.expressions import Expressions
from grader.submission.flow.heap import (
    CODE,
    NOTHING,
    Kind,
    Scope,
    Step,
    Thing,
    Things,
    elements,
    items,
)
from grader.submission.flow.library import Arguments
from grader.submission.parsing import Unit, parse_module
from grader.submission.siblings import absolute_module, package_of, with_parents

_DESCRIPTORS = {"staticmethod": "staticmethod", "classmethod": "classmethod"} | dict.fromkeys(
    ("property", "cached_property", "setter", "getter", "deleter"), "property"
)


def _kinds(things: Things) -> set[Kind]:
    return {thing.kind for thing in things}


class Statements(Expressions):
    def __init__(self, siblings: Mapping[str, str]) -> None:
        super().__init__()
        self.places: dict[Step, tuple[str, Unit]] = {}  # each step's module and statement
        self._siblings = siblings
        self._modules: dict[str, Scope] = {}

    @abstractmethod
    def follow_module(self, module: Scope, units: Iterable[Unit]) -> None: ...

    def follow_unit(self, unit: Unit) -> None:
        self.places[self.step] = self.scope.name, unit
        if unit.fault:
            for name in unit.binds:
                self.bind(name, NOTHING)
        else:
            self._statement(unit.node)

    def follow(self, body: list[ast.stmt] | ast.expr) -> Things:
        if isinstance(body, ast.expr):
            return self.value(body)
        for node in body:
            self._statement(node)
        return NOTHING

    def _statement(self, node: ast.stmt) -> None:
        self.spend(1)
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(
                values
            ) and not any(isinstance(part, ast.Starred) for part in targets + values):
                for target, things in zip(targets, [self.value(value) for value in values], strict=True):
                    self.assign(target, things)
            case ast.Assign():
                things = self.value(node.value)
                for target in node.targets:
                    self.assign(target, things)
            case ast.Expr():
                self.value(node.value)
            case ast.Return():
                self.hold(self.scope, self.value(node.value), RETURNED)
                self.may_have_returned = True
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                self.bind(node.name, self._decorated(node, self.function(node)))
            case ast.AugAssign():
                self._augment(node)
            case ast.AnnAssign():
                self.annotation(node.annotation)
                if node.value:
                    self.assign(node.target, self.value(node.value))
            case ast.If():
                self.value(node.test)
                self.one_of(partial(self.follow, node.body), partial(self.follow, node.orelse))
            case ast.For() | ast.AsyncFor() | ast.While():
                self._loop(node)
            case ast.Import():
                self._import(node)
            case ast.ImportFrom():
                self._import_from(node)
            case ast.With() | ast.AsyncWith():
                for item in node.items:
                    things = self.value(item.context_expr)
                    if item.optional_vars:
                        self.assign(item.optional_vars, things | items(things))
                with self.perhaps():  # the manager may swallow an exception
                    self.follow(node.body)
            case ast.Try() | ast.TryStar():
                self._try(node)
            case ast.ClassDef():
                self._class(node)
            case ast.Match():
                self._match_cases(node)
            case ast.Delete():
                for target in node.targets:
                    self.value(target)
                    self.assign(target, NOTHING)
            case _:
                self.values(child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr))

    def _augment(self, node: ast.AugAssign) -> None:
        before, operand = self.value(node.target), self.value(node.value)
        self.change(before)
        if isinstance(node.op, ast.Add | ast.BitOr):
            for thing in before:
                self.hold(thing, items(operand))
        self.assign(node.target, before | self.computed(node, before | operand))

    def _loop(self, node: ast.For | ast.AsyncFor | ast.While) -> None:
        source = NOTHING if isinstance(node, ast.While) else self.value(node.iter)

        def one_round() -> None:
            if isinstance(node, ast.While):
                self.value(node.test)
            else:
                self.assign(node.target, elements(source))
            self.follow(node.body)

        self.repeatedly(one_round)
        if node.orelse:
            with self.perhaps():
                self.follow(node.orelse)

    def _try(self, node: ast.Try | ast.TryStar) -> None:
        with self.perhaps():
            self.follow(node.body + node.orelse)
        for handler in node.handlers:
            with self.perhaps():
                self.value(handler.type)
                if handler.name:
                    self.bind(handler.name, NOTHING)
                self.follow(handler.body)
        self.follow(node.finalbody)

    def _match_cases(self, node: ast.Match) -> None:
        subject = self.value(node.subject)
        for case in node.cases:
            with self.perhaps():
                self.values(part for part in ast.walk(case.pattern) if isinstance(part, ast.Name))
                for name in syntax.bound_names(case.pattern):
                    self.bind(name, subject | elements(subject))
                self.value(case.guard)
                self.follow(case.body)

    def _class(self, node: ast.ClassDef) -> None:
        cls = self.new(Kind.CLASS, (node, self.scope))
        cls.node = node
        self.hold(cls, self.values([*node.bases, *(keyword.value for keyword in node.keywords)]), BASES)
        scope = self.scope_for(node, self.scope, None)
        scope.local_names = frozenset(syntax.bound_names(*node.body))
        with self.inside(scope):
            self.follow(node.body)
        for name, things in scope.fields.items():
            self.hold(cls, things, name)
        self.bind(node.name, self._decorated(node, frozenset([cls])))

    def _decorated(self, node: syntax.Def | ast.ClassDef, things: Things) -> Things:
        for decorator in reversed(node.decorator_list):
            applied = self.value(decorator)
            if role := _DESCRIPTORS.get(getattr(decorator, "id", None) or getattr(decorator, "attr", "")):
                for function in things:
                    if function.kind is Kind.FUNCTION:
                        function.name = role
                continue
            own = frozenset(thing for thing in applied if thing.kind in CODE)
            wrapped = self.call(own, Arguments(decorator, (things,)))
            things = (
                wrapped if own and own == applied else wrapped | things
            )  # a library's wrapper calls through
        return things

    def _import(self, node: ast.Import) -> None:
        for alias in node.names:
            module = self.import_module(alias.name)
            root = alias.name.partition(".")[0]
            self._bind_import(
                alias.asname or root, frozenset([module if alias.asname else self.import_module(root)])
            )

    def _import_from(self, node: ast.ImportFrom) -> None:
        dotted = absolute_module(node, package_of(self.scope.module.name, self._siblings))
        if dotted in ("__future__", "sklearn.experimental"):
            self.alter(self.settings("sys" if dotted == "__future__" else dotted))
        module = self.import_module(dotted)
        for alias in node.names:
            if alias.name == "*":
                self._import_star(module)
            elif isinstance(module, Scope) and f"{dotted}.{alias.name}" not in self._siblings:
                self.bind(alias.asname or alias.name, self.look_up_global(module, alias.name))
            else:
                member = self.import_module(f"{dotted}.{alias.name}".lstrip("."))
                self._bind_import(alias.asname or alias.name, frozenset([member]))

    def _bind_import(self, name: str, things: Things) -> None:
        earlier = self.scope.variables.get(name)
        if self.scope is self.scope.module and earlier and _kinds(earlier.things) == _kinds(things):
            self.step.after |= earlier.bound_by  # `import cupy as np` may fail, and leave `np` as it was
        self.bind(name, things)

    def _import_star(self, module: Thing) -> None:
        here = self.scope.module
        stars = module.stars if isinstance(module, Scope) else [module.name]
        for dotted in list(stars):
            here.stars.pop(dotted, None)
            here.stars[dotted] = self.step
        if isinstance(module, Scope):
            self.look_up_global(module, "__all__")
            for name, variable in list(module.variables.items()):
                if "__all__" in module.variables or not name.startswith("_"):
                    self.bind_global(here, name, variable.things, keeping="__all__" in module.variables)
                    self.set_variable(here, name, variable.either(here.variables.get(name, variable)))

    def import_module(self, dotted: str) -> Thing:
        module = self.library(dotted)
        for name in with_parents(dotted):
            if name in self._siblings:
                parent, module = module, self._sibling(name)
                if isinstance(parent, Scope):
                    self.bind_global(parent, name.rpartition(".")[2], frozenset([module]), keeping=True)
            else:
                module = self.library(name)
                if "." in name and not module.changed_by:
                    self.alter(module)
                self.rely_on(self.settings(name))
        return module

    def _sibling(self, name: str) -> Scope:
        if name not in self._modules:
            self._modules[name] = Scope(name)
            self.follow_module(self._modules[name], parse_module(self._siblings[name]))
        return self._modules[name]
