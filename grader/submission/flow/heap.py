"""The objects and variables of a program that is followed but not run, and who last changed each."""

import ast
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from typing import NamedTuple

ITEMS = "[]"  # the field for whatever an object holds under no name of its own


class Kind(Enum):
    DATA = auto()  # a built-in container, or something like one
    ARRAY = auto()  # copies what is put in it
    OBJECT = auto()  # a library's, which any unknown method may change
    STREAM = auto()  # used up by reading: an iterator, a file, a random generator
    TEXT = auto()  # a string literal
    LIBRARY = auto()  # reached by a dotted name from an installed module
    FUNCTION = auto()
    METHOD = auto()  # a function, or a library's method, with its receiver
    CLASS = auto()
    INSTANCE = auto()
    SCOPE = auto()  # of a module, a call, a class body or a comprehension


class Step:
    """A top-level statement, one of a sibling module's, or the grader's own use of an answer."""

    __slots__ = ("after", "index", "is_skimmed", "library", "made", "needs", "reads", "seen", "unbound")

    def __init__(self, index: int | None) -> None:
        self.index = index  # of the submission's statement; None for the grader's use
        self.is_skimmed = False  # so nobody knows what it needs
        self.needs: set[Step] = set()  # where its data comes from
        self.after: set[Step] = set()  # what set the scene: seeds, files, the import path
        self.reads: set[str] = set()  # the submission's top-level names
        self.unbound: set[str] = set()  # names that it is sure to read before anything binds them
        self.library: dict[str, tuple[ast.AST, Step]] = {}  # dotted names used: where, and defined by whom
        self.seen: set[Thing] = set()
        self.made: dict[object, Thing] = {}


class Thing:
    __slots__ = ("changed_by", "fields", "kind", "name", "node", "on_read", "scope", "step")

    def __init__(self, kind: Kind, name: str = "", step: Step | None = None) -> None:
        self.kind = kind
        self.name = name
        self.step = step  # that made it
        self.fields: dict[str, set[Thing]] = {}
        self.changed_by: Step | None = None
        self.node: ast.AST | None = None
        self.scope: Scope | None = None
        self.on_read: Callable[[], object] | None = None  # code that using it may set off


Things = frozenset[Thing]
NOTHING: Things = frozenset()  # numbers and other values that cannot change
CODE = (Kind.FUNCTION, Kind.METHOD, Kind.CLASS, Kind.INSTANCE)


class Variable(NamedTuple):
    things: Things = NOTHING
    bound_by: frozenset[Step] = frozenset()

    def either(self, other: "Variable") -> "Variable":
        return Variable(self.things | other.things, self.bound_by | other.bound_by)


class Scope(Thing):
    """`variables` are as they stand now. `fields` hold all that each ever was, which closures see."""

    __slots__ = ("global_names", "local_names", "module", "stars", "variables")

    def __init__(self, name: str, parent: "Scope | None" = None, node: ast.AST | None = None) -> None:
        super().__init__(Kind.SCOPE, name)
        self.scope, self.node = parent, node
        self.module: Scope = parent.module if parent else self
        self.variables: dict[str, Variable] = {}
        self.local_names: frozenset[str] = frozenset()
        self.global_names: frozenset[str] = frozenset()
        self.stars: dict[str, Step] = {}  # installed modules imported with *


class TooIntricate(Exception):
    """Following the code would cost more than its size warrants."""


_Writes = dict[tuple[Scope, str], tuple[Variable | None, Variable]]  # what was there, and all put there since


def union(groups: Iterable[Iterable[Thing]]) -> Things:
    return NOTHING.union(*groups)


def items(things: Iterable[Thing]) -> Things:
    return union(thing.fields.get(ITEMS, ()) for thing in things)


def elements(things: Things) -> Things:
    """What indexing or iterating gives. A row shares its array's memory, so it counts as the array."""
    return items(things).union(t for t in things if t.kind not in (Kind.STREAM, Kind.TEXT, Kind.LIBRARY))


def texts(things: Iterable[Thing]) -> list[str]:
    return sorted(thing.name for thing in things if thing.kind is Kind.TEXT)


class Heap:
    def __init__(self) -> None:
        self.step = Step(None)
        self.allowance = 0  # of work
        self.growth = 0  # a loop is followed again while this rises
        self.surveyed: set[Thing] | None = None  # the functions read so far, where each is read only once
        self.branches: list[_Writes] = []
        self._named: dict[tuple[Kind, str], Thing] = {}

    def spend(self, work: int) -> None:
        self.allowance -= work
        if self.allowance < 0:
            raise TooIntricate

    def named(self, kind: Kind, name: str) -> Thing:
        if (thing := self._named.get((kind, name))) is None:
            thing = self._named[kind, name] = Thing(kind, name)
        return thing

    def new(self, kind: Kind, site: object, holding: Iterable[Thing] = ()) -> Thing:
        """One thing for all that a place in the code makes during a step."""
        if (thing := self.step.made.get((site, kind))) is None:
            thing = self.step.made[site, kind] = Thing(kind, step=self.step)
        if holding:
            self.hold(thing, holding)
        return thing

    def hold(self, holder: Thing, things: Iterable[Thing], field: str = ITEMS) -> None:
        if holder.kind is Kind.ARRAY:
            things = [thing for thing in things if thing.kind in CODE]
        elif holder.kind is Kind.TEXT or (holder.kind is Kind.LIBRARY and field == ITEMS):
            return
        held = holder.fields.setdefault(field, set())
        count = len(held)
        held.update(things)
        self.growth += len(held) - count
        self.spend(len(held) >> 2)

    def reachable(self, things: Iterable[Thing], seen: set[Thing]) -> Iterator[Thing]:
        pending = list(things)
        while pending:
            if (thing := pending.pop()) not in seen:
                seen.add(thing)
                self.spend(1)
                yield thing
                if thing.kind is not Kind.SCOPE:
                    for held in thing.fields.values():
                        pending += held

    def read(self, things: Iterable[Thing]) -> None:
        """The step may look at these and at all that they hold."""
        for thing in self.reachable(things, self.step.seen):
            if thing.kind is Kind.STREAM:
                self.change([thing])
            elif thing.changed_by and thing.kind is not Kind.LIBRARY:
                self.step.needs.add(thing.changed_by)
            if thing.on_read:
                with self.perhaps():
                    thing.on_read()

    def change(self, things: Iterable[Thing]) -> None:
        for thing in things:
            if thing.kind not in (Kind.TEXT, Kind.LIBRARY):
                if thing.changed_by:
                    self.step.needs.add(thing.changed_by)
                self._mark(thing)

    def rely_on(self, state: Thing) -> None:
        if state.changed_by:
            self.step.after.add(state.changed_by)

    def alter(self, state: Thing) -> None:
        self.rely_on(state)
        self._mark(state)

    def _mark(self, thing: Thing) -> None:
        if self.step.index is not None:  # what the grader does with one answer is no part of another
            thing.changed_by = self.step

    def set_variable(self, scope: Scope, name: str, variable: Variable) -> None:
        self.spend(1 + ((len(variable.bound_by) + len(variable.things)) >> 2))
        if self.branches:
            writes = self.branches[-1]
            before, since = writes.get((scope, name)) or (scope.variables.get(name), Variable())
            writes[scope, name] = before, since.either(variable)
        scope.variables[name] = variable
        self.hold(scope, variable.things, name)

    @contextmanager
    def perhaps(self) -> Iterator[None]:
        """For code that may not run, or may stop anywhere."""
        self.branches.append({})
        yield
        self._join()

    def abandon_branches(self) -> None:
        self.allowance = sys.maxsize
        while self.branches:
            self._join()

    def _join(self) -> None:
        for (scope, name), (before, since) in self._undo().items():
            self.set_variable(scope, name, since.either(before) if before else since)

    def one_of(self, *ways: Callable[[], object]) -> None:
        outcomes = []
        for way in ways:
            self.branches.append({})
            way()
            outcomes.append(self._undo())
        for scope, name in {key: None for writes in outcomes for key in writes}:
            joined = Variable()
            for writes in outcomes:
                written = writes.get((scope, name))
                joined = joined.either(written[1] if written else scope.variables.get(name, Variable()))
            self.set_variable(scope, name, joined)

    def repeatedly(self, body: Callable[[], object]) -> None:
        growth = -1
        while growth != self.growth:
            growth = self.growth
            with self.perhaps():
                body()
            if self.surveyed is not None:
                return

    def _undo(self) -> _Writes:
        writes = self.branches.pop()
        for (scope, name), (before, _) in writes.items():
            if before is None:
                scope.variables.pop(name, None)
            else:
                scope.variables[name] = before
        return writes
