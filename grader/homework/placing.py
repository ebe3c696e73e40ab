"""A notebook's statements, each at the cell of the blank that it belongs to."""

import ast
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import structs

from grader.homework.matching import likeness_to, match_cells
from grader.homework.source_text import definitions, mended, new_lines
from grader.records.homework import Blank, Cell
from grader.records.program import Program
from grader.submission import Submission
from grader.submission.dependencies import Dependencies
from grader.submission.effects import effects
from grader.submission.parsing import Unit, parse_cells
from grader.submission.siblings import imported_modules
from grader.submission.syntax import Def


class Group(NamedTuple):
    """The cells that stand for one cell of the blank: a student may have split it, or added to it."""

    places: tuple[int, ...]  # that cell's number; several where cells were merged
    cells: list[Cell]
    is_aside: bool = False  # an experiment that belongs to no blank. Its place is that of the next cell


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
        self._blank_cells, self._blank_modules = blank_cells, blank_modules
        self.groups = _grouped(blank_cells, submission, blanks)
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
            blank.cell <= max(group.places) if blank.module else blank.cell in group.places
        )

    def _add(self, unit: Unit, group: int, is_filled: bool) -> None:
        if is_filled:
            self.filled.add(len(self.units))
        self.units.append(unit)
        self.group_of.append(group)

    def given(self, group: Group) -> str:
        return "\n".join(self._given.get(place, "") for place in group.places)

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
            return [index for index in members if blank.function.partition(".")[0] in self.units[index].binds]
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

    def written_answer(self, name: str) -> str:
        """What a person should read: the student's text or code. Empty if the blank is untouched."""
        if name in self.asked_at:
            return "" if self.is_untouched(name) else self.source_of(name)
        cells = sorted((*self.submission.cells, *self.submission.prose), key=lambda cell: cell.number or 0)
        place = self.blanks[name].cell
        at = match_cells(self._blank_cells, cells).get(place - 1)
        return (
            "" if at is None or cells[at].source.split() == self._given[place].split() else cells[at].source
        )

    def is_untouched(self, name: str) -> bool:
        blank = self.blanks[name]
        given = self._blank_modules.get(blank.module, "") if blank.module else self._given[blank.cell]
        found = definitions(given).get(blank.function) if blank.is_definition else None
        return not new_lines(self.source_of(name), found.text if found else given)

    def program(self, modules: Mapping[str, str] | None = None) -> Program:
        modules = {name: mended(text) for name, text in self.submission.modules.items()} | dict(modules or {})
        statements = tuple(unit.statement for unit in self.units)
        imports = imported_modules(self.units, modules)[1]
        return Program(self.submission.name, statements, modules, imports, as_main=True, runs_on_load=False)


def _reading(blank: Blank) -> Unit:
    names = [
        *blank.names,
        *([blank.function.partition(".")[0]] if blank.function and not blank.module else []),
    ]
    source = f"[{', '.join(names)}]"
    return Unit(ast.parse(source).body[0], source, 1, None, ())


def _grouped(blank: tuple[Cell, ...], submission: Submission, blanks: Mapping[str, Blank]) -> list[Group]:
    cells = sorted((*submission.cells, *submission.prose), key=lambda cell: cell.number or 0)
    matched: dict[int, list[Cell]] = {}
    for row, at in sorted(match_cells(blank, cells).items()):
        matched.setdefault(at, []).append(blank[row])
    answers: dict[int, set[str]] = {}
    for each in blanks.values():
        answers.setdefault(each.cell, set()).update(each.names, [each.function.partition(".")[0]])
    likeness, end = likeness_to(blank), len(blank) + 1
    groups: list[Group] = []
    leading: list[Cell] = []
    above: Cell | None = None  # the blank's cell of code that is right above, with no given text between
    for at, cell in enumerate(cells):
        if at in matched:
            above = None if cell.is_prose else matched[at][-1]
            if not cell.is_prose:
                groups.append(Group(tuple(each.number or 0 for each in matched[at]), [*leading, cell]))
                leading = []
        elif not cell.is_prose:
            below = next((matched[later][0] for later in range(at, len(cells)) if later in matched), None)
            is_nearer_below = (
                above
                and below
                and not below.is_prose
                and (
                    likeness.kept(below, cell) > max(likeness.kept(above, cell), 0.2)
                    or (
                        below.number in answers
                        and above.number not in answers
                        and likeness.kept(above, cell) < 0.2
                    )
                )
            )
            if above is None or leading or is_nearer_below:
                leading.append(cell)
            elif groups[-1].is_aside or _undoes(
                cell, groups[-1], answers.get(above.number or 0, set()), above
            ):
                groups.append(Group((_next_code(blank, above.number or 0, end),), [cell], is_aside=True))
            else:
                groups[-1].cells.append(cell)
    return [*groups, Group((end,), leading)]


def _next_code(blank: Sequence[Cell], number: int, end: int) -> int:
    return next((cell.number or 0 for cell in blank[number:] if not cell.is_prose), end)


def _undoes(cell: Cell, group: Group, answers: set[str], blank: Cell) -> bool:
    """Whether an added cell sets afresh an answer that the cells above it have given."""
    above = parse_cells(tuple(structs.replace(each, source=mended(each.source)) for each in group.cells))
    given = {name for unit in above if new_lines(unit.source, blank.source) for name in unit.binds}
    read: set[str] = set()
    for unit in parse_cells((cell,)):
        found = effects(unit.node)
        read |= found.reads
        if (found.replaces - read) & answers & given:
            return True
    return False


def _as_written(unit: Unit, group: Group) -> str:
    """A statement's `source` has lost its magics, and an import has been split."""
    lines = next(cell.source for cell in group.cells if cell.number == unit.cell).split("\n")
    return "\n".join(lines[unit.line - 1 : unit.line + unit.source.count("\n")])
