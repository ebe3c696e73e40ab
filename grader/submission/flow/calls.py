"""Attributes, and calls of the student's own functions and classes."""

import ast
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from grader.submission import syntax
from grader.submission.flow import conduct
from grader.submission.flow.heap import (
    CODE,
    ITEMS,
    NOTHING,
    Kind,
    Scope,
    Step,
    Thing,
    Things,
    items,
    union,
)
from grader.submission.flow.library import Arguments, Library

BASES, RETURNED = "<bases>", "<returned>"
CLASS, _RECEIVER, _FUNCTION = "<class>", "<receiver>", "<function>"
_DESCRIBES_AN_ARRAY = frozenset({"shape", "size", "ndim", "dtype", "__name__", "__doc__"})
_NOT_SET_OFF_BY_USE = frozenset({"__init__", "__new__", "__call__", "__init_subclass__"})


class _Body(NamedTuple):
    local_names: frozenset[str]
    global_names: frozenset[str]
    is_lazy: bool  # a generator or a coroutine: it runs when its result is used


class Calls(Library):
    def __init__(self) -> None:
        super().__init__()
        self._bodies: dict[ast.AST, _Body] = {}
        self.under_way: set[object] = set()

    @abstractmethod
    def follow(self, body: list[ast.stmt] | ast.expr) -> Things: ...

    @contextmanager
    def inside(self, scope: Scope, author: Step | None = None) -> Iterator[None]:
        outer = self.scope, self.author
        self.scope, self.author = scope, author or self.author
        yield
        self.scope, self.author = outer

    def scope_for(self, node: ast.AST, parent: Scope, site: object) -> Scope:
        scope = self.step.made.get((node, parent, site))
        if not isinstance(scope, Scope):
            scope = self.step.made[node, parent, site] = Scope("", parent, node)
        return scope

    def attribute(self, things: Things, name: str, site: ast.AST, *, inherited: bool = False) -> Things:
        found, foreign = self._own_attribute(things, name, site, inherited)
        if not foreign or name in _DESCRIBES_AN_ARRAY:
            return found
        if name in conduct.CHANGES_ITS_RECEIVER or name in ("fit", "shuffle"):  # add = xs.append
            method = self.new(Kind.METHOD, (site, name))
            method.name = name
            self.hold(method, foreign, _RECEIVER)
            found |= {method}
        return found | foreign | items(foreign)

    def call_attribute(self, things: Things, name: str, arguments: Arguments, *, inherited: bool) -> Things:
        found, foreign = self._own_attribute(things, name, arguments.site, inherited)
        if not found and any(thing.kind is Kind.ARRAY for thing in foreign):
            self.step.library.setdefault(conduct.ARRAY_METHOD + name, (arguments.site, self.author))
        result = self.call(found, arguments) if found else NOTHING
        return result | self.call_method(foreign, name, arguments) if foreign or not found else result

    def _own_attribute(
        self, things: Things, name: str, site: ast.AST, inherited: bool
    ) -> tuple[Things, Things]:
        """What the attribute is known to be, and the things for which it is a library's affair."""
        found: set[Thing] = set()
        foreign = []
        self.spend(len(things))
        for thing in things:
            if isinstance(thing, Scope):
                found |= (
                    self.read_every_global(thing) if name == "__dict__" else self.look_up_global(thing, name)
                )
                continue
            found.update(union(thing.fields.values()) if name == "__dict__" else thing.fields.get(name, ()))
            if thing.kind is Kind.LIBRARY:
                self.read(thing.fields.get(name, ()))
                found.add(self.library(f"{thing.name}.{name}"))
            elif members := self._members(thing, name, inherited):
                found.update(*(self._bound(member, thing, site) for member in members))
            elif name not in thing.fields or thing.kind is Kind.ARRAY:
                foreign.append(thing)
        return self.used(frozenset(found), site), frozenset(foreign)

    def _classes(self, thing: Thing) -> list[Thing]:
        classes = [thing] if thing.kind is Kind.CLASS else list(thing.fields.get(CLASS, ()))
        for known in classes:
            classes += [base for base in known.fields.get(BASES, ()) if base not in classes]
            self.spend(len(classes))
        return classes

    def _members(self, thing: Thing, name: str, inherited: bool = False) -> Things:
        """Overridden members count too, so that the order of resolution never matters."""
        if thing.kind not in (Kind.INSTANCE, Kind.CLASS):
            return NOTHING
        return union(known.fields.get(name, ()) for known in self._classes(thing)[inherited:])

    def _bound(self, member: Thing, owner: Thing, site: ast.AST) -> Things:
        if member.kind is not Kind.FUNCTION or member.name == "staticmethod":
            return frozenset([member])
        if member.name == "classmethod":
            receivers = frozenset(self._classes(owner)[:1])
        elif owner.kind is Kind.INSTANCE:
            receivers = frozenset([owner])
        else:
            return frozenset([member])
        if member.name == "property":
            return self._call_function(member, Arguments(site, (receivers,)))
        method = self.new(Kind.METHOD, (member, owner))
        self.hold(method, receivers, _RECEIVER)
        self.hold(method, [member], _FUNCTION)
        return frozenset([method])

    def set_attribute(self, things: Things, name: str, value: Things, site: ast.AST) -> None:
        self.change_in_place(things)
        for thing in things:
            if isinstance(thing, Scope):
                self.bind_global(thing, name, value, keeping=True)
                continue
            self.hold(thing, value, name)
            for member in self._members(thing, name):
                if member.name == "property":
                    self._call_function(member, Arguments(site, (frozenset([thing]), value)))

    def change_in_place(self, things: Things) -> None:
        self.change(things)
        if all(thing.kind is Kind.LIBRARY for thing in things):  # os.environ[…] = …, mp.dps = …
            for thing in things:
                self.alter(self.settings(thing.name))

    def call(self, callees: Things, arguments: Arguments) -> Things:
        if len(callees) == 1:
            return self._call(next(iter(callees)), arguments)
        with self.perhaps():
            return union([self._call(callee, arguments) for callee in callees])

    def _call(self, callee: Thing, arguments: Arguments) -> Things:
        self.spend(4 + (len(arguments.all()) >> 1))
        if callee.kind is Kind.FUNCTION:
            return self._call_function(callee, arguments)
        key = callee, arguments.site
        if key in self.under_way and callee.kind is not Kind.METHOD:
            return NOTHING
        self.under_way.add(key)
        result = self._call_other(callee, arguments)
        self.under_way.discard(key)
        return result

    def _call_other(self, callee: Thing, arguments: Arguments) -> Things:
        site, alone = arguments.site, frozenset([callee])
        match callee.kind:
            case Kind.LIBRARY:
                return self.call_library(callee.name, arguments)
            case Kind.METHOD:
                receivers = frozenset(callee.fields[_RECEIVER])
                if callee.name:
                    return self.call_method(receivers, callee.name, arguments)
                with_self = arguments._replace(positional=(receivers, *arguments.positional))
                return self.call(frozenset(callee.fields[_FUNCTION]), with_self)
            case Kind.CLASS:
                return self._construct(callee, arguments)
            case Kind.INSTANCE if self._members(callee, "__call__"):
                return self.call_attribute(alone, "__call__", arguments, inherited=False)
        held = items(alone)
        code = frozenset(thing for thing in held | alone if thing.kind in (*CODE, Kind.LIBRARY))
        with self.perhaps():
            returned = self.exercise(code, Arguments(site, spread=arguments.all() | (held - code)))
        if callee.kind in (Kind.OBJECT, Kind.INSTANCE):
            return returned | {self.new(Kind.OBJECT, site, alone | arguments.all())}
        return returned | {self.new(Kind.ARRAY, site)}

    def _construct(self, cls: Thing, arguments: Arguments) -> Things:
        instance = self.new(Kind.INSTANCE, (arguments.site, cls))
        alone = frozenset([instance])
        self.hold(instance, [cls], CLASS)
        if self._members(instance, "__init__"):
            self.call_attribute(alone, "__init__", arguments, inherited=False)
        else:  # a dataclass or a named tuple
            self.hold(instance, arguments.all())
            for annotated in getattr(cls.node, "body", ()):
                if isinstance(annotated, ast.AnnAssign) and isinstance(annotated.target, ast.Name):
                    self.hold(instance, arguments.all() | alone, annotated.target.id)
        special = [
            name
            for name in self.member_names(instance)
            if name.startswith("__") and name.endswith("__") and name not in _NOT_SET_OFF_BY_USE
        ]
        if special:  # operators, iteration and printing call these unseen
            anything = Arguments(arguments.site, spread=alone)
            instance.on_read = lambda: self.hold(instance, self._call_members(instance, special, anything))
            with self.perhaps():
                instance.on_read()
        return alone

    def member_names(self, thing: Thing) -> list[str]:
        return sorted({name for cls in self._classes(thing) for name in cls.fields} - {BASES, ITEMS})

    def _call_members(self, instance: Thing, names: Iterable[str], arguments: Arguments) -> Things:
        methods = union(
            self._bound(member, instance, arguments.site)
            for name in names
            for member in self._members(instance, name)
            if member.kind is Kind.FUNCTION
        )
        return self.call(frozenset(method for method in methods if method.kind in CODE), arguments)

    def exercise(self, things: Things, arguments: Arguments) -> Things:
        result = self.call(frozenset(thing for thing in things if thing.kind is not Kind.INSTANCE), arguments)
        made = result if any(thing.kind is Kind.CLASS for thing in things) else NOTHING
        for instance in things | made:
            if instance.kind is Kind.INSTANCE and instance not in self.under_way:
                self.under_way.add(instance)
                names = [name for name in self.member_names(instance) if name != "__init__"]
                result |= self._call_members(instance, names, arguments)
                self.under_way.discard(instance)
        return result

    def _call_function(self, function: Thing, arguments: Arguments) -> Things:
        node, parent = function.node, function.scope
        assert isinstance(node, syntax.Function) and parent
        scope = self.scope_for(node, parent, arguments.site if self.surveyed is None else None)
        body = self._body(node)
        scope.local_names, scope.global_names = body.local_names, body.global_names
        given = self._match(function, node.args, arguments)

        def run() -> Things:
            key = function, *given.values()
            if key not in self.under_way and function not in (self.surveyed or ()):
                self.under_way.add(key)
                if self.surveyed is not None:
                    self.surveyed.add(function)
                outer = scope.variables, self.may_have_returned
                scope.variables = {}
                with self.inside(scope, function.step):
                    for name, things in given.items():
                        self.bind(name, things)
                    self.hold(scope, self.follow(node.body), RETURNED)
                scope.variables, self.may_have_returned = outer
                self.under_way.discard(key)
                return frozenset(scope.fields[RETURNED])
            return union(given.values()) | {self.new(Kind.DATA, node)} | scope.fields.get(RETURNED, set())

        if not body.is_lazy:
            return run()
        stream = self.new(Kind.STREAM, scope)
        self.hold(stream, union(given.values()), "sources")
        stream.on_read = lambda: self.hold(stream, run())
        with self.perhaps():
            stream.on_read()
        return frozenset([stream])

    def _match(self, function: Thing, declared: ast.arguments, arguments: Arguments) -> dict[str, Things]:
        given = {}
        ordered = declared.posonlyargs + declared.args
        for position, parameter in enumerate(ordered + declared.kwonlyargs):
            name = parameter.arg
            if position < min(len(ordered), len(arguments.positional)):
                given[name] = arguments.positional[position]
            elif name in arguments.keywords:
                given[name] = arguments.keywords[name]
            else:
                given[name] = arguments.spread.union(function.fields.get(f"<default {name}>", ()))
        if declared.vararg:
            rest = arguments.spread.union(*arguments.positional[len(ordered) :])
            given[declared.vararg.arg] = frozenset(
                [self.new(Kind.DATA, (declared.vararg, arguments.site), rest)]
            )
        if declared.kwarg:
            rest = arguments.spread.union(*arguments.keywords.values())
            given[declared.kwarg.arg] = frozenset(
                [self.new(Kind.DATA, (declared.kwarg, arguments.site), rest)]
            )
        return given

    def _body(self, node: syntax.Function) -> _Body:
        if node not in self._bodies:
            inner = list(syntax.in_scope([node.body] if isinstance(node, ast.Lambda) else node.body))
            declared = [one for one in inner if isinstance(one, ast.Global | ast.Nonlocal)]
            names = {*syntax.names_bound_by(inner), *(name.lstrip("*") for name in syntax.parameters(node))}
            self._bodies[node] = _Body(
                frozenset(names.difference(*(one.names for one in declared))),
                frozenset(name for one in declared if isinstance(one, ast.Global) for name in one.names),
                isinstance(node, ast.AsyncFunctionDef)
                or any(isinstance(one, ast.Yield | ast.YieldFrom) for one in inner),
            )
        return self._bodies[node]
