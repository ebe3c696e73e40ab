"""Runs a whole notebook as it was written, and stops wherever an instructor's tests belong."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from typing import NamedTuple

from grader.homework import choosing
from grader.homework.child import asserting, cells
from grader.homework.placing import PlacedNotebook
from grader.homework.stage import TOOL_SECONDS, Setting, is_alive
from grader.records.homework import Blank
from grader.records.program import Program
from grader.sandbox.protocol import Failure, Outcome, Probe, Session, tool_probe
from grader.submission import Submission
from grader.submission.parsing import Unit

LEAST_SECONDS = 8.0  # such tests were written for tools that allow a cell half a minute
_OTTER_CHECK = re.compile(r"""\w+\.check\(\s*["']([^"']+)["']\s*\)""")


def question_name(name: str) -> str:
    """What another tool's name for a question, such as `q1.2` or `part-a`, is in a spec."""
    return re.sub(r"^(?=\d)|^$", "q", re.sub(r"\W+", "_", name, flags=re.ASCII).strip("_"))


class Asked(NamedTuple):
    probes: Sequence[Probe]  # for each test, one that runs it and one that reports on it
    seconds: float


class WholeRun:
    """A test that hangs or crashes costs only itself: a new child catches up without it."""

    def __init__(self, setting: Setting, submission: Submission, blanks: Mapping[str, Blank]) -> None:
        homework = setting.homework
        self._setting, self._blanks = setting, blanks
        self.notebook = notebook = PlacedNotebook(homework.cells, homework.modules, submission)
        given = {name: text for name, text in homework.modules.items() if name not in submission.modules}
        self.program: Program = notebook.program(given)
        self.failures: dict[int, Failure] = {}
        self.output, self.confined = "", True
        self.positions = {name: self._position(name, blank) for name, blank in blanks.items()}
        self._replaced = {
            index for blank in blanks.values() if blank.replaces_cell for index in self._given(blank.cell)
        }

    def _given(self, cell: int) -> list[int]:
        """The student's copy of a cell's statements."""
        notebook = self.notebook
        return [
            index
            for index in range(len(notebook.units))
            if notebook.group(index).place == cell and index not in notebook.filled
        ]

    def _position(self, name: str, blank: Blank) -> int:
        """The index of the statement that comes after the tests."""
        notebook = self.notebook
        if blank.replaces_cell and (given := self._given(blank.cell)):
            return given[0]
        checks = ((unit, _OTTER_CHECK.fullmatch(unit.source)) for unit in notebook.units)
        own = [unit for unit, found in checks if found and question_name(found[1]) == name]
        if own:  # Otter tests where the student's notebook asks it to
            end = max(map(_written_at, own))
            return max(index for index, unit in enumerate(notebook.units) if _written_at(unit) <= end) + 1
        places = [notebook.group(index).place for index in range(len(notebook.units))]
        here = [index for index, place in enumerate(places) if place == blank.cell]
        above = [index for index, place in enumerate(places) if place <= blank.cell]
        return max(here or above, default=len(places) - 1) + 1

    def outcomes(self, asked: Mapping[str, Asked], seeding: str = "") -> dict[str, list[Outcome]]:
        """`seeding` is Python that runs before each cell."""
        lost: dict[tuple[str, int], list[Outcome]] = {}
        self.failures.clear()  # the child of an earlier run may have seen hidden tests
        while True:
            opened = self._setting.runner.session(
                self.program, seconds=TOOL_SECONDS, files=self._setting.files
            )
            with closing(opened) as session:
                found = self._outcomes(session, asked, seeding, lost)
                self.output, self.confined = session.output, session.confined
            if found is not None:
                return found

    def _outcomes(
        self,
        session: Session,
        asked: Mapping[str, Asked],
        seeding: str,
        lost: dict[tuple[str, int], list[Outcome]],
    ) -> dict[str, list[Outcome]] | None:
        """None if the child was lost. What brought it down is then in `lost` or in `failures`."""
        found: dict[str, list[Outcome]] = {name: [] for name in asked}
        session.ask([tool_probe(cells.prepare)], TOOL_SECONDS)
        cell = None
        for step in self._steps(asked):
            if isinstance(step, int):
                if seeding and self.notebook.units[step].cell != cell:
                    cell = self.notebook.units[step].cell
                    session.ask([tool_probe(asserting.seed, seeding)], TOOL_SECONDS)
                if not self._run(session, step):
                    return None
                continue
            probes, seconds = asked[step]
            if seeding:
                session.ask([tool_probe(asserting.seed, seeding)], TOOL_SECONDS)
            for first in range(0, len(probes), 2):
                pair = lost.get((step, first)) or [
                    session.ask([probe], seconds)[0] for probe in probes[first : first + 2]
                ]
                if (step, first) not in lost and any(_is_grave(each.failure) for each in pair):
                    lost[step, first] = pair
                    if not is_alive(session):
                        return None
                found[step] += pair
        return found

    def _steps(self, asked: Mapping[str, Asked]) -> Iterator[int | str]:
        """Statements by their index, and questions by their name."""
        waiting = sorted(asked, key=lambda name: (self.positions[name], self._blanks[name].cell))
        start = 0
        for name in waiting:
            yield from (each for each in range(start, self.positions[name]) if each not in self._replaced)
            yield name
            start = self.positions[name]

    def _run(self, session: Session, index: int) -> bool:
        """Gives whether the child is still there."""
        if _is_grave(self.failures.get(index)):
            return True
        limit = choosing.statement_limit(self.notebook, self._setting.homework, index, LEAST_SECONDS)
        failure = session.ask([Probe("", statement=index)], limit)[0].failure
        self.failures.pop(index, None)
        if failure:
            self.failures[index] = failure
        return not _is_grave(failure) or is_alive(session)


def _written_at(unit: Unit) -> tuple[int, int]:
    return unit.cell or 0, unit.line


def _is_grave(failure: Failure | None) -> bool:
    return failure is not None and failure.kind != "exception"


class Comparer:
    """The child that compares a test's values. It holds no student code, and starts when first needed."""

    def __init__(self, setting: Setting) -> None:
        self._runner = setting.runner
        self._session: Session | None = None

    def ask(self, probes: Sequence[Probe]) -> list[Outcome]:
        self._session = self._session or self._runner.session(Program("", ()), seconds=TOOL_SECONDS)
        return self._session.ask(probes, LEAST_SECONDS)

    def close(self) -> None:
        if self._session:
            self._session.close()
