"""What to run for the names that an exercise asks for, and what is known of them beforehand."""

import ast
import builtins
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Literal

from msgspec.structs import replace

from grader.records.notes import Note
from grader.records.program import Program
from grader.submission import syntax
from grader.submission.certainty import Certainty
from grader.submission.dependencies import Dependencies, in_working_order
from grader.submission.drawing import without_drawing
from grader.submission.libraries import PACKAGES
from grader.submission.parsing import Unit, located, parse_cells
from grader.submission.records import Definition, Location, Submission
from grader.submission.siblings import imported_modules
from grader.submission.trimming import Siblings, module_source

_MAX_NOTES = 5
_LIKENESS = 0.75  # difflib's ratio, from which one name is taken for a slip of another

# What runs: the statements that the answers seem to need; all, with moved cells put right; all, as they stand.
Extent = Literal["needed", "whole", "as_written"]


def analyse(submission: Submission, names: Iterable[str]) -> "Analysis":
    return Analysis(submission, tuple(names), "needed")


def whole_program(submission: Submission) -> Program:
    """Every statement, as an import of the file would run them."""
    units = [unit for unit in parse_cells(submission.cells) if not unit.in_main]
    return _program(submission.name, submission.modules, units)


def _program(name: str, modules: Mapping[str, str], units: Sequence[Unit]) -> Program:
    siblings, installed = imported_modules(units, modules)
    return Program(name, tuple(unit.statement for unit in units), siblings, installed)


class Analysis:
    """`definitions` has each of the names asked for that the submission is seen to bind."""

    def __init__(self, submission: Submission, names: tuple[str, ...], extent: Extent) -> None:
        self._submission, self._names, self.extent = submission, names, extent
        self._all_units = parse_cells(submission.cells)
        self._siblings = Siblings(submission.modules)
        self._certainty = Certainty(self._all_units)
        self._found = found = self._dependencies()
        self._uses = {name: found.use(name) for name in names if name in found.binders}
        self._sources = {name: sorted(found.upstream(use.needs)) for name, use in self._uses.items()}
        futures = (index for index, unit in enumerate(found.units) if "__future__" in unit.source[:16])
        needed = (
            sorted({*futures}.union(*self._sources.values()))
            if extent == "needed"
            else range(len(found.units))
        )
        self._positions = {index: position for position, index in enumerate(needed)}
        units = [replace(found.units[n], binds=tuple(sorted(found.steps[n].binds))) for n in needed]
        self.program = self._program_of(units)
        self.definitions = {name: self._define(name) for name in self._uses}

        told = [definition.syntax_fault for definition in self.definitions.values()]
        faults = [unit.fault for unit in self._all_units if unit.fault and unit.fault not in told]
        is_garbled = any(
            isinstance(node, ast.Constant) and isinstance(node.value, str) and "\ufffd" in node.value
            for unit in units
            if "\ufffd" in unit.source and not isinstance(unit.node, syntax.Def)
            for node in ast.walk(unit.node)
        )
        self.notes: tuple[Note, ...] = (*faults[:_MAX_NOTES], *([Note("encoding")] if is_garbled else []))

    @cached_property
    def fuller(self) -> "Analysis | None":
        """The next run that is nearer to plain Python, if there is one that differs from this one."""
        if self.extent == "as_written":
            return None
        fuller = Analysis(self._submission, self._names, "whole" if self.extent == "needed" else "as_written")
        may_differ = self.extent == "needed" and any(map(self.may_be_bound_unseen, self._names))
        return fuller if may_differ or fuller.program != self.program else fuller.fuller

    def may_be_bound_unseen(self, name: str) -> bool:
        return self._certainty.may_be_bound_unseen([name])

    def is_settled(self, name: str) -> bool:
        """Whether a fuller run could not give another answer."""
        if name not in self.definitions:
            return not self.may_be_bound_unseen(name)
        needed = [self._found.units[index] for index in self._sources[name]]
        if self._submission.modules and imported_modules(needed, self._submission.modules)[0]:
            return False
        is_readable = not any(unit.fault for unit in needed)
        return is_readable and self._certainty.is_settled(needed, {name, *self.definitions[name].uses})

    def _dependencies(self) -> Dependencies:
        """A `__main__` block is not needed, unless it gives an answer something that exists nowhere else."""
        units, starred = self._all_units, self._siblings.starred()
        if self.extent == "as_written":
            return Dependencies(units, starred)
        if self.extent == "needed" and any(unit.in_main for unit in units):
            outside = in_working_order([unit for unit in units if not unit.in_main], starred)
            uses = [outside.use(name) for name in self._names]
            steps = [*uses, *(outside.steps[n] for use in uses for n in outside.upstream(use.needs))]
            lacking = [name for step in steps for name in step.reads if _is_lacking(name, outside)]
            if not self._certainty.may_be_bound_unseen(lacking) or not lacking:
                return outside
        return in_working_order(units, starred)

    def _program_of(self, units: Sequence[Unit]) -> Program:
        is_whole = self.extent != "needed"
        reached = imported_modules(units, self._submission.modules)[0] if self._submission.modules else {}
        self._modules = (
            self._siblings.whole() if is_whole else self._siblings.needed(units, reached, self._names)
        )
        modules = {name: module_source(kept) for name, kept in self._modules.items()}
        program = _program(self._submission.name, modules, without_drawing(units, only_absent=is_whole))
        asks_its_name = any("__name__" in unit.source for unit in units)
        return replace(program, as_main=is_whole and asks_its_name)

    def _define(self, name: str) -> Definition:
        found, needed, use = self._found, self._sources[name], self._uses[name]
        last = found.binders[name][-1]
        module, own_name, origin = self._siblings.origin(name, found.units[last])
        node = origin.node
        function = node if isinstance(node, syntax.Def) else syntax.assigned_value(node, own_name)
        if not isinstance(function, syntax.Function):
            function = None
        earlier = (
            found.units[index]
            for index in found.binders[name][:-1]
            if index not in needed or isinstance(found.units[index].node, syntax.Def)  # f = f(x)
        )
        uses = use.reads.union(*(found.steps[index].reads for index in needed))
        uses &= {*found.binders, *self._names}
        return Definition(
            statements=tuple(self._positions[index] for index in needed),
            last=self._positions[last],
            location=found.units[last].location,
            is_stub=syntax.is_stub(node, own_name),
            is_broken=origin.fault is not None,
            syntax_fault=_fault(module, origin) or next(self._faults(name, needed), None),
            function=function,
            uses=tuple(sorted(uses - {name})),
            global_data=tuple(sorted(filter(self._is_data, use.reads & found.binders.keys() - {name}))),
            earlier=tuple(
                one.location for one in earlier if not (one.fault or syntax.is_stub(one.node, name))
            ),
            rebound=tuple(self._rebound(name, last)) if function else (),
        )

    def _rebound(self, function: str, defined_at: int) -> Iterator[tuple[str, Location]]:
        """A function that worked where it stands may be broken by what a later cell does to its globals."""
        found = self._found
        for name in sorted(self._uses[function].reads & found.binders.keys()):
            first, last = found.binders[name][0], found.binders[name][-1]
            is_changed = first < defined_at and found.units[first].source != found.units[last].source
            if last > defined_at and name not in self._names and (is_changed or hasattr(builtins, name)):
                yield name, found.units[last].location

    def _faults(self, name: str, needed: Sequence[int]) -> Iterator[Note]:
        units = [self._found.units[index] for index in needed]
        yield from filter(None, (unit.fault for unit in units))
        if self._modules:
            reached = imported_modules(units, self._submission.modules)[0]
            for module, kept in self._siblings.needed(units, reached, [name]).items():
                yield from filter(None, (_fault(module, unit) for unit in kept))

    def _is_data(self, name: str) -> bool:
        unit = self._found.units[self._found.binders[name][-1]]
        return not (self._found.is_code(name) or unit.fault or isinstance(unit.node, ast.ImportFrom))

    def similar(self, name: str) -> str | None:
        """A top-level name that may be a slip for `name`, and is not itself asked for."""
        from difflib import get_close_matches

        def plain(spelling: str) -> str:
            return spelling.casefold().replace("_", "")

        bound = {other for unit in self._all_units for other in unit.binds} | set(self._found.binders)
        others = {plain(other): other for other in sorted(bound - {name, *self._names}) if len(other) < 100}
        rivals = [plain(asked) for asked in {name, *self._names}]
        for close in get_close_matches(plain(name), others, cutoff=_LIKENESS):
            if get_close_matches(close, rivals, n=1, cutoff=0) == [plain(name)]:
                return others[close]
        return None

    def misplaced(self, name: str) -> Note | None:
        """Where a name that is not defined at the top level is written instead."""
        for unit in self._all_units:
            if isinstance(unit.node, syntax.Def | ast.ClassDef) and name in unit.source:
                for node in syntax.statements_in(unit.node):
                    if isinstance(
                        node, syntax.Def | ast.ClassDef | ast.Assign
                    ) and name in syntax.bound_names(node):
                        return Note("missing", {"name": name, "owner": unit.node.name}, "inside")
        commented = re.compile(
            rf"^#+ *(?:(?:def|class) +{re.escape(name)}\b|{re.escape(name)} *=)", re.MULTILINE
        )
        for cell in self._submission.cells:
            if found := commented.search(cell.source):
                place = located(Location(cell.number, cell.source.count("\n", 0, found.start()) + 1))
                return Note(
                    "missing", {"name": name} | place, "commented_cell" if cell.number else "commented"
                )
        for module in self._found.stars.values():
            if module.partition(".")[0] not in PACKAGES.keys() | sys.stdlib_module_names:
                return Note("missing", {"name": name, "module": module}, "module")
        return None


def _fault(module: str, unit: Unit) -> Note | None:
    if not (module and unit.fault):
        return unit.fault
    return Note("syntax", unit.fault.params | {"module": module}, "module", unit.fault.blocks)


def _is_lacking(name: str, found: Dependencies) -> bool:
    """Whether the name is unbound, or only holds a place for something to come."""
    return name not in found.binders or syntax.is_stub(found.units[found.binders[name][-1]].node, name)
