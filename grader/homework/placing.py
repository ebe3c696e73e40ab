"""A notebook's statements, each at the cell of the blank that it belongs to."""

import ast
from collections.abc import Mapping

from grader.homework.grouping import Group, grouped
from grader.homework.source_text import definitions, mended, new_lines
from grader.records.homework import Blank, Cell
from grader.records.program import Program
from grader.submission import Submission
from grader.submission.dependencies import Dependencies
from grader.submission.parsing import Unit, parse_cells
from grader.submission.siblings import imported_modules
from grader.submission.syntax import Def


def is_definition(unit: Unit) -> bool:
    return isinstance(unit.node, Def | ast.ClassDef | ast.Import | ast.ImportFrom)


class PlacedNotebook:
    """Each question stands among the statements too, as one that reads its answers."""

    def __init__(
        self,
        blank_cells: tuple[Cell, ...],
        blank_modules: Mapping[str, str],
        submission: Submission,
        blanks: Mapping[str, Blank] = {},
    ) -> None:
        self.blanks, self.submission = blanks, submission
        self._given = {cell.number: cell.source for cell in blank_cells}
        self.blank_cells, self._blank_modules = blank_cells, blank_modules
        self.groups = grouped(blank_cells, submission, blanks)
        self.units: list[Unit] = []
        self.group_of: list[int] = []
        self.asked_at: dict[str, int] = {}
        self.filled: set[int] = set()  # the statements that the blank does not have
        waiting = dict(sorted(blanks.items(), key=lambda pair: pair[1].rank))
        for number, group in enumerate(self.groups):
            units = parse_cells(tuple(Cell(cell.number, mended(cell.source)) for cell in group.cells))
            here = [name for name, blank in waiting.items() if self._is_at(blank, group)]
            first = [name for name in here if blanks[name].is_definition]
            # A function is judged before its cell goes on to use it.
            defined = max((n + 1 for n, unit in enumerate(units) if is_definition(unit)), default=0)
            for part, names in (
                (units[:defined], first),
                (units[defined:], [n for n in here if n not in first]),
            ):
                for unit in part:
                    self._add(unit, number, bool(new_lines(_as_written(unit, group), self.given(group))))
                for name in names:
                    self.asked_at[name] = len(self.units)
                    self._add(_reading(waiting.pop(name)), number, False)
        self.dependencies = Dependencies(self.units)

    @staticmethod
    def _is_at(blank: Blank, group: Group) -> bool:
        return not group.is_aside and (
            blank.cell <= group.place if blank.module else blank.cell == group.place
        )

    def _add(self, unit: Unit, group: int, is_filled: bool) -> None:
        if is_filled:
            self.filled.add(len(self.units))
        self.units.append(unit)
        self.group_of.append(group)

    def given(self, group: Group) -> str:
        return self._given.get(group.place, "")

    def group(self, index: int) -> Group:
        return self.groups[self.group_of[index]]

    def members(self, index: int) -> list[int]:
        """The student's statements in the group of this one."""
        asks, group = set(self.asked_at.values()), self.group_of[index]
        return [each for each, its in enumerate(self.group_of) if its == group and each not in asks]

    def touched(self, index: int) -> set[str]:
        """The names that a statement binds, or may change."""
        found = self.dependencies.effects[index]
        passed = {
            name for call in found.calls if not call.is_method for roots in call.arguments for name in roots
        }
        is_bare_call = isinstance(self.units[index].node, ast.Expr)
        return {*self.units[index].binds, *found.changes, *(passed if is_bare_call else ())}

    def own(self, name: str) -> list[int]:
        """The statements that the student wrote for a question."""
        blank = self.blanks[name]
        members = [] if blank.module else self.members(self.asked_at[name])
        if blank.is_definition:
            return [index for index in members if blank.defines in self.units[index].binds]
        filled = [index for index in members if index in self.filled]
        return (
            [index for index in members if filled and filled[0] <= index <= filled[-1]]
            if blank.shows
            else filled
        )

    def source_of(self, name: str) -> str:
        """As the student wrote it."""
        blank = self.blanks[name]
        if blank.module:
            source = self.submission.modules.get(blank.module, "")
        else:
            source = "\n".join(cell.source for cell in self.group(self.asked_at[name]).cells)
        found = definitions(source).get(blank.function) if blank.is_definition else None
        return found.text if found else source

    def cell_numbers(self, name: str) -> tuple[int, ...]:
        """The numbers of the student's cells of code for a question."""
        is_here = name in self.asked_at and not self.blanks[name].module
        cells = self.group(self.asked_at[name]).cells if is_here else []
        return tuple(cell.number for cell in cells if cell.number)

    def given_of(self, name: str) -> str:
        blank = self.blanks[name]
        given = self._blank_modules.get(blank.module, "") if blank.module else self._given[blank.cell]
        found = definitions(given).get(blank.function) if blank.is_definition else None
        return found.text if found else given

    def is_untouched(self, name: str) -> bool:
        return not new_lines(self.source_of(name), self.given_of(name))

    def program(self, modules: Mapping[str, str] | None = None) -> Program:
        modules = {name: mended(text) for name, text in self.submission.modules.items()} | dict(modules or {})
        statements = tuple(unit.statement for unit in self.units)
        imports = imported_modules(self.units, modules)[1]
        return Program(self.submission.name, statements, modules, imports, as_main=True, runs_on_load=False)


def _reading(blank: Blank) -> Unit:
    names = [*blank.names, blank.defines] if blank.function and not blank.module else blank.names
    source = f"[{', '.join(names)}]"
    return Unit(ast.parse(source).body[0], source, 1, None, ())


def _as_written(unit: Unit, group: Group) -> str:
    """A statement's `source` has lost its magics, and an import has been split."""
    parts = (cell.source.split("\n") for cell in group.cells if cell.number == unit.cell)
    return "\n".join(
        line for lines in parts for line in lines[unit.line - 1 : unit.line + unit.source.count("\n")]
    )
