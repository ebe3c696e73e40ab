"""What to run for the names that an exercise asks for, and what is known of them beforehand."""

import ast
import builtins
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence

from grader.records.notes import Note
from grader.records.program import Program, Statement
from grader.submission import syntax
from grader.submission.drawing import without_drawing
from grader.submission.flow import conduct
from grader.submission.flow.heap import CODE, Kind, items
from grader.submission.parsing import Unit, located, parse_cells
from grader.submission.records import Definition, Location, Submission
from grader.submission.rules import find_forbidden
from grader.submission.siblings import imported_modules
from grader.submission.slicing import choose_statements, indices

_MAX_NOTES = 5
_LIKENESS = 0.75  # difflib's ratio, from which one name is taken for a slip of another


def analyse(submission: Submission, names: Iterable[str]) -> "Analysis":
    return Analysis(submission, tuple(names))


def whole_program(submission: Submission) -> Program:
    """Every statement, as an import of the file would run them."""
    units = [unit for unit in parse_cells(submission.cells) if not unit.in_main]
    return _program(submission.name, submission.modules, units, [unit.binds for unit in units])


def _program(
    name: str, modules: Mapping[str, str], units: Sequence[Unit], binds: Sequence[tuple[str, ...]]
) -> Program:
    statements = (
        Statement(unit.source, unit.line, unit.cell, names, unit.echoes)
        for unit, names in zip(units, binds, strict=True)
    )
    siblings, installed = imported_modules(units, modules)
    return Program(name, tuple(statements), siblings, installed)


class Analysis:
    """`definitions` has each of the names asked for that the submission binds."""

    def __init__(self, submission: Submission, names: tuple[str, ...]) -> None:
        self._submission, self._names = submission, names
        self._all_units = parse_cells(submission.cells)
        self._slice = chosen = choose_statements(self._all_units, submission.modules, names)
        lasts = {name: last for name in names if (last := chosen.last_binder(name)) is not None}
        needed = sorted({*chosen.needed(), *lasts.values()})
        self._positions = {index: position for position, index in enumerate(needed)}
        units = [chosen.units[index] for index in needed]
        modules = chosen.trimmed(submission.modules)
        self.program = _program(
            submission.name, modules, without_drawing(units), [chosen.binds[index] for index in needed]
        )
        self.definitions = {name: self._define(name, last) for name, last in lasts.items()}

        told = [definition.syntax_fault for definition in self.definitions.values()]
        faults = [unit.fault for unit in self._all_units if unit.fault and unit.fault not in told]
        is_garbled = any(
            isinstance(node, ast.Constant) and isinstance(node.value, str) and "\ufffd" in node.value
            for unit in units
            if "\ufffd" in unit.source and not isinstance(unit.node, syntax.Def)
            for node in ast.walk(unit.node)
        )
        self.notes: tuple[Note, ...] = (*faults[:_MAX_NOTES], *([Note("encoding")] if is_garbled else []))

    def _define(self, name: str, last: int) -> Definition:
        chosen = self._slice
        unit, sources = chosen.units[last], chosen.sources[name]
        needed = sorted({*indices(sources), last})
        node = self._origin(name, unit).node
        function = node if isinstance(node, syntax.Def) else syntax.assigned_value(node, name)
        if not isinstance(function, syntax.Function):
            function = None
        faults = [*(chosen.units[index].fault for index in [last, *needed]), *self._sibling_faults(name)]
        earlier = (
            chosen.units[index]
            for index in chosen.binders.get(name, [])[:-1]
            if index not in needed or isinstance(chosen.units[index].node, syntax.Def)  # f = f(x)
        )
        left_out = self._all_units if len(chosen.units) < len(self._all_units) else ()
        return Definition(
            statements=tuple(self._positions[index] for index in needed),
            last=self._positions[last],
            location=unit.location,
            is_stub=syntax.is_stub(node, name),
            syntax_fault=next(filter(None, faults), None),
            parameters=syntax.parameters(function) if function else None,
            uses=tuple(
                sorted(
                    {read for step in sources for read in step.reads | step.unbound.intersection(self._names)}
                    - {name}
                )
            ),
            global_data=tuple(sorted(filter(self._is_data, chosen.uses[name].reads - {name}))),
            unused_parameters=syntax.unused_parameters(function) if function else (),
            earlier=tuple(
                one.location for one in earlier if not (one.fault or syntax.is_stub(one.node, name))
            ),
            rebound=tuple(self._rebound(name, last)) if function else (),
            left_out=next((one.location for one in left_out if one.in_main and name in one.binds), None),
            has_return=syntax.has_return(function) if function else True,
        )

    def _rebound(self, function: str, defined_at: int) -> Iterator[tuple[str, Location]]:
        """A function that worked where it stands may be broken by what a later cell does to its globals."""
        chosen = self._slice
        for name in sorted(chosen.uses[function].reads & chosen.binders.keys()):
            first, last = chosen.binders[name][0], chosen.binders[name][-1]
            is_changed = first < defined_at and chosen.units[first].source != chosen.units[last].source
            if last > defined_at and name not in self._names and (is_changed or hasattr(builtins, name)):
                yield name, chosen.units[last].location

    def _sibling_faults(self, name: str) -> Iterator[Note]:
        if self._submission.modules:
            for step, (module, unit) in self._slice.flow.places.items():
                if module and unit.fault and step in self._slice.sources[name]:
                    yield Note("syntax", unit.fault.params | {"module": module}, "module", unit.fault.blocks)

    def _origin(self, name: str, unit: Unit) -> Unit:
        """The statement that wrote the answer: a sibling module's, if it was imported from one."""
        if isinstance(unit.node, ast.ImportFrom):
            for step in self._slice.sources[name]:
                module, source = self._slice.flow.places.get(step, ("", unit))
                if module == unit.node.module and name in source.binds:
                    return source
        return unit

    def _is_data(self, name: str) -> bool:
        variable = self._slice.flow.main.variables.get(name)
        if variable is None or self._slice.units[self._slice.binders[name][-1]].fault:
            return False
        things = variable.things | {thing for thing in items(variable.things) if thing.kind is Kind.FUNCTION}
        kinds = {thing.kind for thing in things} - {Kind.INSTANCE}
        return not kinds & {*CODE, Kind.SCOPE} and kinds != {Kind.LIBRARY}

    def similar(self, name: str) -> str | None:
        """A top-level name that may be a slip for `name`, and is not itself asked for."""
        from difflib import get_close_matches

        def plain(spelling: str) -> str:
            return spelling.casefold().replace("_", "")

        bound = {other for unit in self._all_units for other in unit.binds} | set(self._slice.binders)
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
        for module in self._slice.flow.main.stars:
            if module.partition(".")[0] not in conduct.WELL_KNOWN | sys.stdlib_module_names:
                return Note("missing", {"name": name, "module": module}, "module")
        return None

    def forbidden(self, name: str, rules: Iterable[str]) -> Note | None:
        """The first use, in working out `name`, of one of these modules or functions."""
        rules = tuple(rules)
        return find_forbidden(self._slice, name, rules) if rules and name in self.definitions else None
