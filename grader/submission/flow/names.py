"""Looking names up and binding them, by Python's rules of scope."""

import ast
import builtins
from collections.abc import Iterable
from functools import cache
from importlib import import_module

from grader.submission.flow.heap import NOTHING, Heap, Kind, Scope, Thing, Things, Variable, union

_MAX_DOTS = 8  # ends `node = node.parent` in a loop
# Modules that cost nothing to import here, so that what a star brings from them is known exactly.
_AT_HAND = frozenset(
    {"numpy", "numpy.linalg", "numpy.random", "math", "cmath", "random", "itertools", "functools", "typing"}
    | {"collections", "operator", "statistics", "fractions", "copy", "time"}
)


@cache
def _exports(module: str) -> frozenset[str] | None:
    if module not in _AT_HAND:
        return None
    imported = import_module(module)
    return frozenset(getattr(imported, "__all__", None) or dir(imported))


class Names(Heap):
    def __init__(self) -> None:
        super().__init__()
        self.main = self.scope = self.home = Scope("")  # `home` has the statement at hand
        self.author = self.step  # the step whose text is being followed
        self.may_have_returned = False  # so the code at hand may never be reached
        self.unknown_names = Thing(Kind.DATA)  # changed by `exec` and through `globals()`
        self.bound: dict[str, None] = {}  # by the statement at hand, also through functions

    def settings(self, dotted: str) -> Thing:
        """A library's own state. That of the interpreter bears on all code."""
        root = dotted.partition(".")[0]
        return self.named(Kind.OBJECT, "sys" if root in ("os", "site", "builtins") else root)

    def library(self, dotted: str) -> Thing:
        dotted = ".".join(dotted.removeprefix("builtins.").split(".")[:_MAX_DOTS])
        return self.named(Kind.LIBRARY, dotted)

    def used(self, things: Things, node: ast.AST) -> Things:
        for thing in things:
            if thing.kind is Kind.LIBRARY and thing.name not in self.step.library:
                self.step.library[thing.name] = node, self.author
                self.rely_on(thing)  # the import that loaded a submodule
                self.rely_on(self.settings(thing.name))
        return things

    def _owner(self, name: str) -> tuple[Scope, bool]:
        """The scope that has the name, and whether a function's boundary lies on the way there."""
        scope, is_outer = self.scope, False
        while scope.scope and name not in scope.local_names:
            is_outer = is_outer or isinstance(scope.node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
            scope = scope.module if name in scope.global_names else scope.scope
        return scope, is_outer

    def look_up(self, name: str) -> Things:
        scope, is_outer = self._owner(name)
        if scope is scope.module or (isinstance(scope.node, ast.ClassDef) and name not in scope.variables):
            return self.look_up_global(scope.module, name)
        if not is_outer:
            return scope.variables[name].things if name in scope.variables else NOTHING
        things = frozenset(scope.fields.get(name, ()))
        self.read([scope, *things])
        return things

    def look_up_global(self, module: Scope, name: str) -> Things:
        variable = module.variables.get(name)
        things = NOTHING
        if variable:
            things = variable.things
            self.spend(len(variable.bound_by) >> 2)
            self.step.needs |= variable.bound_by
            if module is self.main:
                self.step.reads.add(name)
        if module.stars:
            things |= self._from_stars(module, name, variable)
        if not variable and not things and (hasattr(builtins, name) or name == "display"):
            things = frozenset([self.library(name)])
        if self.unknown_names.changed_by:
            self.step.needs.add(self.unknown_names.changed_by)
            things = things if variable else things | union(self.unknown_names.fields.values())
        elif not (variable or things or self.branches or self.may_have_returned) and module is self.main:
            self.step.unbound.add(name)
        self.read(things)
        return things

    def _from_stars(self, module: Scope, name: str, variable: Variable | None) -> Things:
        self.spend(len(module.stars))
        bound_at = min((step.index or 0 for step in variable.bound_by), default=0) if variable else -1
        unknown = []
        for dotted, step in reversed(module.stars.items()):
            if (step.index or 0) < bound_at:
                break
            if (exports := _exports(dotted)) is None:
                self.step.after.add(step)
                unknown.append(dotted)
            elif name in exports:
                self.step.needs.add(step)
                return frozenset([self.library(f"{dotted}.{name}")])
        if variable or hasattr(builtins, name):
            return NOTHING
        self.step.needs.update(module.stars[dotted] for dotted in unknown)
        return frozenset(self.library(f"{dotted}.{name}") for dotted in unknown)

    def bind(self, name: str, things: Things) -> None:
        scope, is_outer = self._owner(name)
        if scope is scope.module:
            self.bind_global(scope, name, things, keeping=is_outer)
        elif is_outer:
            self.change([scope])
            self.set_variable(scope, name, Variable(things).either(scope.variables.get(name, Variable())))
        else:
            self.set_variable(scope, name, Variable(things))

    def bind_global(self, module: Scope, name: str, things: Things, *, keeping: bool) -> None:
        """With `keeping`, the name may also stay as it was."""
        if self.step.index is None:
            return
        variable = Variable(things, frozenset([self.step]))
        if keeping and name in module.variables:
            variable = variable.either(module.variables[name])
        self.set_variable(module, name, variable)
        if module is self.home:
            self.bound[name] = None

    def read_every_global(self, module: Scope) -> Things:
        self.spend(len(module.variables))
        return union(self.look_up_global(module, name) for name in list(module.variables))

    def read_modules(self, things: Iterable[Thing]) -> Things:
        """For sibling modules that are used in a way that does not say which of their names."""
        return union(
            self.read_every_global(t) for t in list(things) if isinstance(t, Scope) and t is t.module
        )
