"""The functions that reach names through strings."""

import ast
import re
from abc import abstractmethod

from grader.submission import syntax
from grader.submission.flow.calls import CLASS, Calls
from grader.submission.flow.heap import CODE, ITEMS, NOTHING, Kind, Thing, Things, elements, texts, union
from grader.submission.flow.library import Arguments


def _names_in(strings: Things, prefix: str = "") -> list[str]:
    return re.findall(prefix + r"([^\W\d]\w*)", " ".join(texts(strings)))


class Reflection(Calls):
    @abstractmethod
    def import_module(self, dotted: str) -> Thing: ...

    def call_library(self, dotted: str, arguments: Arguments) -> Things:
        first, site = arguments.at(0), arguments.site
        match dotted:
            case "getattr":
                names = texts(arguments.at(1)) or [name for t in first for name in self.member_names(t)]
                unnamed = (
                    NOTHING
                    if texts(arguments.at(1))
                    else first.union(*(union(t.fields.values()) for t in first))
                )
                self.read(unnamed)
                self.read_modules(() if texts(arguments.at(1)) else first)
                return unnamed.union(arguments.at(2), *(self.attribute(first, name, site) for name in names))
            case "setattr":
                for name in texts(arguments.at(1)) or [ITEMS]:
                    self.set_attribute(first, name, arguments.at(2), site)
                return NOTHING
            case "importlib.import_module" | "__import__" if names := texts(first):
                modules = [self.import_module(name) for name in names]
                if dotted == "__import__":
                    modules += [self.import_module(name.partition(".")[0]) for name in names]
                return self.used(frozenset(modules), site)
            case "importlib.reload":
                return first
            case "vars" if first:
                return self.attribute(first, "__dict__", site)
            case "type":
                return union(thing.fields.get(CLASS, ()) for thing in first)
            case "super":
                node = self.scope.node
                names = list(syntax.parameters(node)) if isinstance(node, syntax.Function) else []
                return self.look_up(names[0]) if names else NOTHING
            case "locals" | "vars" if self.scope is not self.scope.module:
                return frozenset([self.new(Kind.DATA, site, union(self.scope.fields.values()))])
            case "globals" | "locals" | "vars":
                self.hold(self.unknown_names, self.read_every_global(self.scope.module))
                return frozenset([self.unknown_names])
            case "sympy.var":
                for name in _names_in(first):
                    self.bind_global(self.scope.module, name, NOTHING, keeping=False)
            case "pandas.eval":
                self._look_up_all(_names_in(first))
            case "eval" | "exec":
                return self._evaluate(first, changes=dotted == "exec", site=site)
        return super().call_library(dotted, arguments)

    def call_method(self, receivers: Things, name: str, arguments: Arguments) -> Things:
        if name in ("query", "eval"):  # pandas reads `@name` from the caller
            self._look_up_all(_names_in(arguments.at(0), "@"))
        return super().call_method(receivers, name, arguments)

    def _look_up_all(self, names: list[str]) -> None:
        with self.perhaps():
            for name in names:
                self.look_up(name)

    def _evaluate(self, code: Things, *, changes: bool, site: ast.AST) -> Things:
        if len(code) == 1 and texts(code):
            self.spend(len(source := texts(code)[0]))
            if not isinstance(body := syntax.parse(source.strip()), SyntaxError):
                for node in (node for statement in body for node in ast.walk(statement)):
                    ast.copy_location(node, site)
                with self.perhaps():
                    return self.follow(
                        body[0].value if len(body) == 1 and isinstance(body[0], ast.Expr) else body
                    )
        everything = self.read_every_global(self.scope.module)
        with self.perhaps():
            self.exercise(frozenset(t for t in everything if t.kind in CODE), Arguments(site))
        if changes:
            self.change([self.unknown_names])
        return elements(everything)
