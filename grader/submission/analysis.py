"""What to run for the names that an exercise asks for, and what is known of them beforehand."""

import ast
from collections.abc import Iterable

from grader.notes import Note
from grader.program import Program, Statement
from grader.submission import syntax
from grader.submission.parsing import parse_cells
from grader.submission.records import Definition, Submission
from grader.submission.siblings import imported_names


def whole_program(submission: Submission) -> Program:
    units = [unit for unit in parse_cells(submission.cells) if not unit.in_main]
    statements = tuple(Statement(unit.source, unit.line, unit.cell, unit.binds) for unit in units)
    return Program(submission.name, statements, submission.modules, tuple(imported_names(units)))


class Analysis:
    def __init__(self, submission: Submission, names: Iterable[str]) -> None:
        self._units = [unit for unit in parse_cells(submission.cells) if not unit.in_main]
        self.program = whole_program(submission)
        self.notes = tuple(unit.fault for unit in self._units if unit.fault)
        self.definitions = {
            name: Definition((index,), index, unit.location, syntax.is_stub(unit.node, name), unit.fault)
            for index, unit in enumerate(self._units)
            for name in unit.binds
        }

    def similar(self, name: str) -> str | None:
        return None

    def misplaced(self, name: str) -> Note | None:
        return None

    def forbidden(self, name: str, rules: Iterable[str]) -> Note | None:
        return None

    def constant(self, name: str) -> object:
        found = self.definitions.get(name)
        value = found and syntax.assigned_value(self._units[found.last].node, name)
        return value.value if isinstance(value, ast.Constant) else None


def analyse(submission: Submission, names: Iterable[str]) -> Analysis:
    return Analysis(submission, names)
