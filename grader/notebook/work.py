"""What is live in a kernel, as the engine's `Work`.

Values and functions come from the kernel. The cells that have run say only what the values cannot: which
modules an answer uses, and what it would have been with a right helper.
"""

import linecache
from collections.abc import Collection, Mapping, Sequence
from contextlib import closing
from pathlib import Path, PurePosixPath
from typing import Any

from msgspec import structs

from grader.engine.work import missing, untouched
from grader.kinds.judging import Verdict
from grader.notebook.reach import reach
from grader.notebook.session import LiveSession
from grader.records.notes import Note
from grader.records.plan import Plan, Question
from grader.records.program import Program
from grader.records.values import Value
from grader.reference.scripts import mentions
from grader.sandbox.child.student_code import StudentCode
from grader.sandbox.protocol import Probe, Runner, Session, StandIn
from grader.submission import Cell, Definition, Submission, analyse
from grader.submission.parsing import parse_cells
from grader.submission.reading import read_text
from grader.submission.records import MAX_CODE_CHARACTERS
from grader.submission.siblings import find_modules
from grader.submission.syntax import parse


class LiveWork:
    name = ""
    notes: tuple[Note, ...] = ()

    def __init__(
        self,
        names: dict[str, Any],
        plan: Plan,
        submission: Submission,
        runner: Runner,
        history: Sequence[str] = (),
    ) -> None:
        self._history = history
        self._plan, self._names, self._runner = plan, names, runner
        self._asked = [question.id for question in plan.questions]
        self._submission = submission
        self._analysis = analyse(self._submission, self._asked)
        self._reach = {name: reach(name, names, self._submission.modules) for name in self._asked}

    def definition(self, name: str) -> Definition | None:
        """To run a cell again is not to define its names twice."""
        definition = self._analysis.definitions.get(name)
        return definition and structs.replace(definition, earlier=(), rebound=())

    def uses(self, name: str) -> Collection[str]:
        definition = self.definition(name)
        return self._reach[name].names - {name} | set(definition.uses if definition else ())

    def refusal(self, question: Question) -> Verdict | None:
        name, analysis, definition = question.id, self._analysis, self.definition(question.id)
        if fault := self._unreadable_cell(name, definition):
            return Verdict("error", notes=(fault,))
        if name not in self._names:
            if (similar := analysis.similar(name)) in self._names:
                return missing(name, similar)
            # Where a cell that defines it has run, that cell failed on the way.
            note = Note("missing", {"name": name}, "cell_failed") if definition else analysis.misplaced(name)
            return Verdict("missing", notes=(note,)) if note else missing(name, None)
        value = self._names[name]
        is_blank = value.strip() in ("", "...") if isinstance(value, str) else value is None or value is ...
        if is_blank or (callable(value) and definition and definition.is_stub):
            return untouched(name)
        return None

    def _unreadable_cell(self, name: str, definition: Definition | None) -> Note | None:
        """No line of a cell with a syntax error runs, so the names that it was to define are missing."""
        absent = {name} - self._names.keys() | self._reach[name].absent
        for number, source in reversed(list(enumerate(self._history))):
            if len(source) <= MAX_CODE_CHARACTERS and absent & mentions(source):
                if not isinstance(parse(source), SyntaxError):
                    if definition and number == definition.location.cell and name in absent:
                        return None  # it was corrected, and then failed in another way
                    continue
                units = parse_cells((Cell(number, source),))
                if any(absent.intersection(unit.binds) for unit in units):
                    return next((unit.fault for unit in units if unit.fault), None)
        return None

    def fuller(self) -> None:
        return None

    def is_settled(self, name: str) -> bool:
        return True

    def open(self, stand_ins: Mapping[str, StandIn]) -> tuple[Program, Session]:
        read = {name for found in self._reach.values() for name in found.names}
        session = LiveSession(self._names, read, self._sources(), stand_ins, self._recomputed(stand_ins))
        return self._analysis.program, session

    def _sources(self) -> StudentCode:
        numbers = {cell.source.strip(): cell.number for cell in self._submission.cells}
        sources = StudentCode(self._analysis.program)
        for filename, module in {place for found in self._reach.values() for place in found.files}:
            source = "".join(linecache.getlines(filename))
            sources.know(filename, source, numbers.get(source.strip()), module)
        return sources

    def _recomputed(self, stand_ins: Mapping[str, StandIn]) -> dict[str, Value]:
        """Values that came from a wrong helper, had it been right. In a child, where no side effect matters."""
        plan = self._plan
        values = [
            question.id
            for question in plan.questions
            if not question.signature
            and self.definition(question.id)
            and stand_ins.keys() & self.uses(question.id)
        ]
        if not values:
            return {}
        program = analyse(self._submission, values).program
        with closing(
            self._runner.session(program, seconds=plan.load_seconds, files=plan.files, stand_ins=stand_ins)
        ) as session:
            outcomes = session.ask([Probe(name) for name in values], plan.load_seconds)
        return {
            name: outcome.value for name, outcome in zip(values, outcomes, strict=True) if not outcome.failure
        }


def submission_of(history: Sequence[str], plan: Plan) -> Submission:
    """The latest cells that have run, up to a file's limit, each at the number that the notebook shows."""
    cells: list[Cell] = []
    room = MAX_CODE_CHARACTERS
    for number, source in reversed(list(enumerate(history))):
        if (
            len(source) <= room
            and source.strip()
            and (plan.homework or not isinstance(parse(source), SyntaxError))
        ):
            cells.append(Cell(number, source))
            room -= len(source)
    ordered = tuple(reversed(cells))
    if plan.homework:
        from grader.notebook.history import latest_runs

        ordered = latest_runs(ordered, plan.homework.cells, [q.blank for q in plan.questions if q.blank])
    return Submission("notebook.ipynb", ordered, find_modules(ordered, _sibling), digest="")


def _sibling(path: PurePosixPath) -> str | None:
    return read_text(Path(path).read_bytes(), str(path)) if Path(path).is_file() else None
