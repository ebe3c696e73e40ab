"""Which statements each statement needs, by their effects. The guess only ever saves time."""

import ast
import builtins
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from grader.submission import syntax
from grader.submission.effects import SELF, Effects, effects
from grader.submission.parsing import Unit

_RANDOM = "#random"
_RESULTS = {"_", "__", "___"}
_MOST_WORK = 2_000_000  # names looked up; past it, every statement is taken to need the one before
_MOST_SHARED = 8
_MOST_REORDERINGS = 5
_HIDE_BUILTINS = ("numpy", "pylab", "math")

# The names that `from … import *` binds, where the module is the student's own.
Starred = Callable[[ast.ImportFrom], Collection[str] | None]


class _Object:
    """Whatever several names may share. Each statement that changes it needs the one that did so before."""

    changed_by: int | None = None


class _Variable(NamedTuple):
    bound_by: tuple[int, ...]  # the last statement that may have bound it, then those whose value may remain
    objects: tuple[_Object, ...]
    code: tuple[Effects, ...]  # what calling it, or a method of it, does


class Step(NamedTuple):
    needs: set[int]
    reads: set[str]  # also through the functions that it may call
    binds: set[str]
    unbound: set[str]  # read before anything has bound them


class Dependencies:
    def __init__(self, units: Sequence[Unit], starred: Starred = lambda _: None) -> None:
        self.units, self._starred = units, starred
        self.effects: list[Effects] = []
        self.steps: list[Step] = []
        self.binders: dict[str, list[int]] = {}
        self.imported: set[str] = set()
        self.stars: dict[int, str] = {}  # star imports of other people's modules
        self._variables: dict[str, _Variable] = {}
        self._libraries: dict[str, _Object] = {}  # so that an option set through one name reaches the others
        self._work = 0
        for index, unit in enumerate(units):
            self._add(index, unit)

    def use(self, name: str) -> Step:
        """Of reading or calling `name` after the last statement. A check seeds the generators itself."""
        return self._step({name}, self._reached({name}), len(self.units))

    def upstream(self, indices: Iterable[int]) -> set[int]:
        found = set(indices)
        pending = list(found)
        while pending:
            new = self.steps[pending.pop()].needs - found
            found |= new
            pending += new
        return found

    def is_code(self, name: str) -> bool:
        return name in self.imported or (name in self._variables and bool(self._variables[name].code))

    def _reached(self, names: Iterable[str]) -> list[Effects]:
        pending, seen, reached = list(names), set(names), {}
        while pending and self._work < _MOST_WORK:
            variable = self._variables.get(pending.pop())
            for code in variable.code if variable else ():
                reached[id(code)] = code
                pending += code.reads - seen
                seen |= code.reads
                self._work += 1 + len(code.reads)
        return list(reached.values())

    def _step(self, reads: set[str], reached: Sequence[Effects], index: int) -> Step:
        reads = reads.union(*(code.reads for code in reached))
        unbound = reads - self._variables.keys()
        needs = {index - 1} if index and self._work >= _MOST_WORK else set()
        for name in reads - unbound:
            variable = self._variables[name]
            needs.update(variable.bound_by)
            needs.update(each.changed_by for each in variable.objects if each.changed_by is not None)
        is_unknown = not unbound <= vars(builtins).keys() | {_RANDOM}
        needs.update(
            at for at, module in self.stars.items() if is_unknown or (unbound and module in _HIDE_BUILTINS)
        )
        self._work += len(self.stars)
        return Step(needs, reads, set(), unbound)

    def _add(self, index: int, unit: Unit) -> None:
        own = self._effects_of(index, unit)
        self.effects.append(own)
        # A loop may call the function that it defines, and a decorator the one that it wraps.
        is_only_defined = isinstance(unit.node, syntax.Def | ast.ClassDef) or _is_lambda(unit.node)
        here = [own.when_called] if own.when_called and not is_only_defined else []
        reached = [*here, *self._reached(own.reads.union(*(code.reads for code in here)))]
        done = [own, *reached]
        draws = any(each.draws for each in done) and _RANDOM in self._variables
        seeds = any(each.seeds for each in done)
        binds = set().union(*(each.binds for each in done))
        changes = set().union(*(self._changes(each) for each in done))
        is_import = isinstance(unit.node, ast.Import | ast.ImportFrom)
        step = self._step(own.reads | ({_RANDOM} if draws else set()), reached, index)
        self.steps.append(step._replace(reads=step.reads - {_RANDOM}, binds=binds))

        for name in changes & self._variables.keys():
            for changed in self._variables[name].objects:
                changed.changed_by = index
        code = (*([own.when_called] if own.when_called else []), *self._carried(unit.node, own))
        bound = {name: self._variable(name, index, own, code) for name in binds}
        self._variables |= bound
        if seeds or draws:
            self._variables[_RANDOM] = _Variable((index,), (), ())
        for name in binds:
            self.binders.setdefault(name, []).append(index)
        self.imported -= own.replaces
        if is_import or (isinstance(unit.node, ast.Try) and "import" in unit.source):
            self._import(unit.node)

    def _effects_of(self, index: int, unit: Unit) -> Effects:
        if unit.fault:
            return Effects(binds=set(unit.binds), replaces=set(unit.binds))
        own = effects(unit, self.imported)
        if unit.echoes:
            own.binds |= _RESULTS
        for node in syntax.statements_in(unit.node) if "import *" in unit.source else ():
            if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
                if (names := self._starred(node)) is None:
                    self.stars[index] = node.module or ""
                own.binds.update(names or ())
        return own

    def _changes(self, found: Effects) -> set[str]:
        """Also the arguments that one of the student's functions changes."""
        changes = set(found.changes)
        self._work += len(found.calls)
        for call in found.calls:
            for code in self._variables[call.name].code if call.name in self._variables else ():
                changes.update(*(roots for n, roots in enumerate(call.arguments) if f"#{n}" in code.changes))
                if call.is_method and SELF in code.changes:
                    changes.add(call.name)
        return changes

    def _carried(self, node: ast.stmt, own: Effects) -> list[Effects]:
        """The code that a new value may hold: all that is read, but for a function that is only called."""
        called = (
            {call.name for call in own.calls} if not isinstance(node, syntax.Def | ast.ClassDef) else set()
        )
        carried: list[Effects] = []
        for name in sorted(own.reads & self._variables.keys()):
            variable = self._variables[name]
            if variable.code and (name not in called or _makes_code(self.units[variable.bound_by[0]].node)):
                carried += variable.code
        return carried[:_MOST_SHARED]

    def _variable(self, name: str, index: int, own: Effects, code: tuple[Effects, ...]) -> _Variable:
        kept = [] if name in own.replaces else [name]
        sources = [
            self._variables[root] for root in (*kept, *own.shares.get(name, ())) if root in self._variables
        ]
        objects = dict.fromkeys(each for source in sources for each in source.objects)
        earlier: tuple[int, ...] = ()
        if kept and name in self._variables:
            code = (*code, *self._variables[name].code)[:_MOST_SHARED]
            earlier = self._variables[name].bound_by
        if len(earlier) > _MOST_SHARED and name not in _RESULTS:
            self.steps[index].needs.update(earlier)
        return _Variable((index, *earlier[:_MOST_SHARED]), (*list(objects)[:_MOST_SHARED], _Object()), code)

    def _import(self, statement: ast.stmt) -> None:
        for node in syntax.statements_in(statement):
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = node.module or "" if isinstance(node, ast.ImportFrom) else node.names[0].name
                library = self._libraries.setdefault(module.partition(".")[0], _Object())
                for name in self._variables.keys() & syntax.bound_names(node):
                    self._variables[name] = self._variables[name]._replace(objects=(library,))
                    self.imported.add(name)


def _is_lambda(node: ast.stmt) -> bool:
    return isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda)


def _makes_code(node: ast.stmt) -> bool:
    """A class, or a function that gives a function."""
    parts = list(syntax.statements_in(node))[1:]
    return any(
        isinstance(part, syntax.Def) or (isinstance(part, ast.Return) and isinstance(part.value, ast.Lambda))
        for part in parts
    )


def in_working_order(units: Sequence[Unit], starred: Starred) -> Dependencies:
    """A notebook's cells may have been moved since they were run."""
    found = Dependencies(units, starred)
    for _ in range(_MOST_REORDERINGS):
        if not (places := _later_places(found)):
            break
        order = sorted(range(len(units)), key=lambda index: (places.get(index, index), index in places))
        found = Dependencies([found.units[index] for index in order], starred)
    return found


def _later_places(found: Dependencies) -> dict[int, int]:
    """A statement that reads a name too early waits for the cell that binds it, and so does what needs it.

    It stays where it is if it would then undo a later definition.
    """
    units = found.units
    cell_ends = {unit.cell: index for index, unit in enumerate(units)}
    defined = {name: index for index, own in enumerate(found.effects) for name in own.replaces - own.reads}
    places: dict[int, int] = {}
    for index, (unit, step) in enumerate(zip(units, found.steps, strict=True)):
        early = () if isinstance(unit.node, ast.Try) else step.unbound - vars(builtins).keys() - {"_"}
        cells = {units[found.binders[name][0]].cell for name in early if name in found.binders} - {unit.cell}
        place = max(
            [index, *(cell_ends[cell] for cell in cells), *(places.get(need, 0) for need in step.needs)]
        )
        if place > index and not any(index < defined.get(name, 0) <= place for name in step.binds):
            places[index] = place
    return places
