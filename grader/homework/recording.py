"""One run of the solved notebook, and all that grading needs from it. It does not depend on the spec."""

import ast
import re
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress

from msgspec import Struct, convert

from grader.homework.child import call_log, cells, recorder
from grader.homework.placing import PlacedNotebook, is_definition
from grader.homework.source_text import definitions, identifiers, new_lines
from grader.homework.stage import is_alive
from grader.records.homework import Cell, Stored
from grader.records.values import Value
from grader.sandbox.limits import MB
from grader.sandbox.protocol import Failure, Probe, Runner, Session, importing, tool_probe
from grader.submission import Submission
from grader.submission.libraries import PACKAGES, is_absent
from grader.support.errors import InputError

_NEEDED_SECONDS, _SPARE_SECONDS, _TOOL_SECONDS = 3600.0, 5.0, 120.0
_MOST_STORED_BYTES = 96 * MB


class RecordedCall(Struct, frozen=True):
    key: str  # see `label`; a method's name follows a dot
    cell: int
    content: bytes
    has_state: bool  # it starts from one of the solution's objects, and not from a new one
    reads_data: bool  # from the notebook's globals
    is_varied: bool
    plain: Value  # its steps, if they are plain data that can be shown
    parameters: list[str]


class Variable(Struct, frozen=True):
    parts: dict[str, Value]
    sample: Value
    is_function: bool


class Spied(Struct, frozen=True, array_like=True):
    """The calls that a task makes of one of the notebook's functions."""

    parts: dict[str, Value]
    results: list[bytes | None]
    seconds: float


class RecordedTask(Struct):
    shown: dict[str, Value]
    spied: dict[str, Spied]
    draws: bool  # random numbers
    variables: dict[str, Variable] = {}


class Trouble(Struct, frozen=True):
    cell: int  # of the blank
    solved_cell: int
    line: int
    is_filled: bool
    failure: Failure


class Recording(Struct):
    before: dict[int, dict[str, str]] = {}
    stored: dict[str, Stored] = {}
    seconds: dict[int, float] = {}
    tasks: dict[int, RecordedTask] = {}
    calls: list[RecordedCall] = []
    returned: dict[str, int] = {}
    troubles: list[Trouble] = []


def label(cell: int, module: str, function: str) -> str:
    """A name may be defined in several cells, and each definition has its own calls."""
    return f"{module or cell}:{function}"


def named_attributes(blank: tuple[Cell, ...], modules: Mapping[str, str]) -> list[str]:
    code = [*(cell.source for cell in blank), *modules.values()]
    return sorted({name for source in code for name in re.findall(r"\bself\.(\w+)", source)})


def known_names(blank: tuple[Cell, ...]) -> set[str]:
    """Those that the blank's code uses or its text quotes. Any other name is the solution's own affair."""
    quoted = (" ".join(re.findall(r"[`*]([^`*\n]+)[`*]", cell.source)) for cell in blank if cell.is_prose)
    return set().union(*map(identifiers, (*quoted, *(cell.source for cell in blank if not cell.is_prose))))


def filled_definitions(solved: str, blank: str) -> Iterator[str]:
    """The functions and methods in which the two differ."""
    own, given = definitions(solved), definitions(blank)
    for name, definition in own.items():
        is_class = any(other.startswith(f"{name}.") for other in own)
        if not is_class and new_lines(definition.text, given[name].text if name in given else ""):
            yield name


def record(
    blank: tuple[Cell, ...],
    blank_modules: Mapping[str, str],
    solved: Submission,
    files: Mapping[str, bytes],
    runner: Runner,
) -> Recording:
    notebook = PlacedNotebook(blank, blank_modules, solved)
    modules = {
        module: source + "\n" + "".join(_recording_lines(module, source, blank_modules.get(module, "")))
        for module, source in solved.modules.items()
    }
    known, attributes = known_names(blank), named_attributes(blank, blank_modules)
    skipped: set[int] = set()
    while True:
        opened = runner.session(notebook.program(modules), seconds=_TOOL_SECONDS, files=files)
        with closing(opened) as session, suppress(_ChildLost):
            return _Run(notebook, session, known, attributes, skipped).recording()


class _ChildLost(Exception):
    """A slow statement that no answer needs could not be interrupted. The run starts again without it."""


def _recording_lines(module: str, source: str, blank: str) -> Iterator[str]:
    """A module records its own functions as it ends, before any `from … import` can copy them."""
    for name in dict.fromkeys(each.partition(".")[0] for each in filled_definitions(source, blank)):
        yield (
            importing(call_log.record, "_record")
            + f"_record({{}}, {label(0, module, name)!r}, {module!r}, {name!r})\n"
        )


class _Run:
    def __init__(
        self,
        notebook: PlacedNotebook,
        session: Session,
        known: set[str],
        attributes: list[str],
        skipped: set[int],
    ) -> None:
        self.skipped = skipped
        self.notebook, self.session, self.known, self.attributes = notebook, session, known, attributes
        self.needed = notebook.dependencies.upstream(notebook.filled)
        self.found = Recording()
        self.room = _MOST_STORED_BYTES
        self.unfinished: set[str] = set()  # names that a statement was setting when it was cut short
        self.failed: set[str] = set()  # those of them that an error stopped, as it does in plain Python

    def recording(self) -> Recording:
        notebook = self.notebook
        self._ask(tool_probe(cells.prepare))
        self._ask(tool_probe(recorder.start, sorted({*range(len(notebook.units))} - notebook.filled)))
        for number, group in enumerate(notebook.groups):
            self._cell(group.place, [index for index, its in enumerate(notebook.group_of) if its == number])
        return self.found

    def _ask(self, probe: Probe) -> Value:
        (outcome,) = self.session.ask([probe], _TOOL_SECONDS)
        if outcome.failure:
            raise RuntimeError(f"the solution could not be recorded: {outcome.failure}")
        return outcome.value

    def _cell(self, place: int, members: list[int]) -> None:
        notebook, found = self.notebook, self.found
        begun = self._ask(tool_probe(recorder.begin_cell, place, sorted(self.known - self.unfinished)))
        for digest, (content, class_name) in begun["stored"].items():
            if len(content) <= self.room:
                self.room -= len(content)
                found.stored[digest] = Stored(content, class_name)
        found.before[place] = {name: each for name, each in begun["digests"].items() if each in found.stored}
        filled = [
            each for each in members if each in notebook.filled and not is_definition(notebook.units[each])
        ]
        touched = {name for index in filled for name in self.notebook.touched(index)}
        for index in members:
            if index in filled[:1]:
                calls = (call.name for each in filled for call in notebook.dependencies.effects[each].calls)
                self._ask(tool_probe(recorder.begin_task, list(dict.fromkeys(calls))))
            self._statement(index, place)
            if index in filled[-1:]:
                found.tasks[place] = convert(self._ask(tool_probe(recorder.end_task)), RecordedTask)
                for name in sorted(touched):
                    self._ask(tool_probe(recorder.record_if_function, label(place, "", name), name))
        for name in sorted(touched):
            # A name that was never set, or a model that was never fitted, is no answer.
            (outcome,) = self.session.ask([tool_probe(recorder.variable, name, self.attributes)], 30)
            if outcome.value:
                found.tasks[place].variables[name] = convert(outcome.value, Variable)
        ended = self._ask(tool_probe(recorder.end_cell))
        found.seconds[place] = round(ended["clock"] - begun["clock"], 2)
        found.calls += convert(ended["calls"], list[RecordedCall])
        found.returned = ended["returned"]

    def _statement(self, index: int, place: int) -> None:
        unit, is_filled = self.notebook.units[index], index in self.notebook.filled
        if index in self.skipped:
            self.unfinished |= self.notebook.touched(index)
            return
        seconds = _NEEDED_SECONDS if index in self.needed else _SPARE_SECONDS
        failure = self.session.ask([Probe("", statement=index)], seconds)[0].failure
        self.unfinished -= {*unit.binds}
        self.failed -= {*unit.binds}
        if (
            failure
            and failure.type == "ModuleNotFoundError"
            and index in self.needed
            and is_absent(failure.name)
        ):
            package = PACKAGES[failure.name]
            raise InputError(
                f"the solution needs {package}, which is not installed. Run: pip install {package}"
            )
        if failure and not is_alive(self.session):
            if index in self.needed:
                what = {"memory": "ran out of memory", "timeout": "ran for too long"}.get(
                    failure.kind, "crashed Python"
                )
                raise InputError(f"cell {unit.cell} of the solved notebook {what}, on line {unit.line}.")
            self.skipped.add(index)
            raise _ChildLost
        causes = set() if is_filled else self.notebook.dependencies.steps[index].reads & self.unfinished
        if failure and ((failure.kind == "timeout" and index not in self.needed) or causes - self.failed):
            self.unfinished |= self.notebook.touched(index)
        elif failure:
            self.unfinished.update(unit.binds)
            self.failed.update(unit.binds)
            if not causes:
                self.found.troubles.append(Trouble(place, unit.cell or 0, unit.line, is_filled, failure))
        elif is_filled and isinstance(unit.node, ast.FunctionDef | ast.ClassDef):
            self._ask(tool_probe(call_log.record, label(place, "", unit.node.name), "", unit.node.name))
