"""Follows the student's code statement by statement, to tell where a case goes wrong."""

import ast
from collections import Counter, deque
from collections.abc import Iterable
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any, NamedTuple

import numpy as np
from msgspec import to_builtins

from grader.locating.child.counting import OutOfSteps, run_counted
from grader.locating.child.functions import Definition, definition_of, listings, place_in
from grader.locating.listing import Place, cut
from grader.locating.story import MOST_ROWS, Event, Happening, Row, Story, Symptom
from grader.records.values import Value, decode
from grader.sandbox.child.probing import student_code
from grader.sandbox.child.restoring import is_unchanged, writable
from grader.sandbox.child.student_code import Origin, StudentCode
from grader.sandbox.protocol import Probe

_MOST_STEPS, _LAST_ROWS, _MOST_ITEMS, _LONGEST_VALUE, _MANY_ROUNDS = 6000, 4, 8, 70, 50
_UNBOUND = object()


class _Statement(NamedTuple):
    node: ast.stmt
    reads: list[str]
    writes: list[str]
    asks_for_infinity: bool


def _names(nodes: Iterable[ast.AST], context: type) -> list[str]:
    found = []
    for part in (part for node in nodes for part in ast.walk(node)):
        if isinstance(getattr(part, "ctx", None), context):
            while isinstance(part, ast.Subscript):
                part = part.value
            if isinstance(part, ast.Name) or (isinstance(part, ast.Attribute) and _is_self(part.value)):
                found.append(ast.unparse(part))
    return [name for name in dict.fromkeys(found) if name != "self"]


def _is_self(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and node.id == "self"


@lru_cache(maxsize=64)
def _statements(function: Definition) -> dict[int, _Statement]:
    """By line. Of an `if` or a loop, only the heading counts."""
    by_line: dict[int, _Statement] = {}
    for node in ast.walk(function):  # outer ones come first
        if isinstance(node, ast.stmt) and node is not function:
            heading = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
            writes = _names(heading, ast.Store)
            match node:
                case ast.Expr(ast.Call(ast.Attribute(receiver))):
                    writes = _names([receiver], ast.Load)[:1]
            words = {getattr(p, "attr", getattr(p, "value", None)) for h in heading for p in ast.walk(h)}
            statement = _Statement(
                node, _names(heading, ast.Load), writes, bool(words & {"inf", "-inf", "nan"})
            )
            last = max((part.end_lineno or 0 for part in heading), default=node.lineno)
            by_line |= dict.fromkeys(range(node.lineno, last + 1), statement)
    return by_line


def _brief(value: Any, depth: int = 2) -> str:
    """Short, and the same in every run."""
    if isinstance(value, np.ndarray | np.generic) and value.size <= _MOST_ITEMS:
        return _brief(value.tolist(), 3)
    if isinstance(shape := getattr(value, "shape", None), tuple):
        return f"<shape {tuple(shape)}>"
    if isinstance(value, float):
        return f"{value:.4g}"
    if isinstance(value, list | tuple | set | dict):
        if not depth or (isinstance(value, set | dict) and len(value) > _MOST_ITEMS):
            return "…"
        some = list(value) if isinstance(value, set | dict) else value[:_MOST_ITEMS]
        items = [
            _brief(item, depth - 1)
            + (f": {_brief(value[item], depth - 1)}" if isinstance(value, dict) else "")
            for item in some
        ]
        inner = ", ".join(
            [*(sorted(items) if isinstance(value, set) else items), *["…"] * (len(value) > len(some))]
        )
        if isinstance(value, tuple):
            return f"({inner}{',' * (len(value) == 1)})"
        return f"[{inner}]" if isinstance(value, list) else f"{{{inner}}}"
    if (
        value is None
        or isinstance(value, str | range | bool)
        or (isinstance(value, int) and abs(value) < 1e30)
    ):
        return repr(value[:_LONGEST_VALUE] if isinstance(value, str) else value)
    return f"<{type(value).__name__}>"


class _Call:
    """One running function."""

    def __init__(self, frame: FrameType, origin: Origin, statements: dict[int, _Statement]) -> None:
        self.frame, self.origin, self.statements = frame, origin, statements
        self.statement: _Statement | None = None
        self.line = frame.f_lineno
        self.rounds: Counter[ast.stmt] = Counter()
        self.causes: dict[str, Event] = {}  # where each name that has the symptom got it from
        self.returned: Event | None = None  # the same, for the function that this statement called
        self.is_raising = False

    def value(self, name: str) -> Any:
        owner, _, attribute = name.partition(".")
        value = self.frame.f_locals.get(owner, _UNBOUND)
        return getattr(value, "__dict__", {}).get(attribute, _UNBOUND) if attribute else value

    def values(self, names: Iterable[str]) -> list[str]:
        known = ((name, self.value(name)) for name in names)
        shown = [
            f"{name} = {_brief(value)}" for name, value in known if not (value is _UNBOUND or callable(value))
        ]
        return [cut(text) for text in shown[:MOST_ROWS]]

    def event(self, what: Happening, detail: str = "") -> Event:
        reads = self.statement.reads if self.statement else []
        return Event(what, self.place, cut(detail), self.values(reads))

    @property
    def place(self) -> Place:
        return place_in(self.origin, self.line)

    def inherited(self) -> Event | None:
        reads = self.statement.reads if self.statement else []
        return next((self.causes[name] for name in reads if name in self.causes), self.returned)


class _Watcher:
    def __init__(self, sources: StudentCode, symptom: Symptom, shape: tuple[int, ...]) -> None:
        self._sources, self._symptom, self._shape = sources, symptom, shape
        self.codes: dict[int, CodeType] = {}
        self._functions: dict[int, Definition | None] = {}
        self.calls: list[_Call] = []
        self.first_rows: list[Row] = []
        self.last_rows: deque[Row] = deque(maxlen=_LAST_ROWS)
        self.row_count = 0
        self.kept_inputs: dict[str, tuple[Any, Value]] = {}  # the live one, and what it must stay
        self.cause: Event | None = None
        self.changed: Event | None = None
        self.returned: Event | None = None  # which of several `return` statements gave the result
        self.raised: tuple[BaseException, Event] | None = None

    def __call__(self, frame: FrameType, event: str, argument: Any) -> None:
        if event == "call":
            self._enter(frame)
        elif self.calls and (call := self.calls[-1]).frame is frame:
            if event == "line":
                self._step(call)
            elif event == "return":
                self._leave(call, argument)
            elif argument[0] is not StopIteration:
                call.is_raising = True
                if not self.raised or self.raised[0] is not argument[1]:
                    self.raised = argument[1], call.event("raised", argument[0].__name__)

    def _enter(self, frame: FrameType) -> None:
        code, origin = frame.f_code, self._sources.origins[frame.f_code.co_filename]
        if id(code) not in self.codes:
            self.codes[id(code)], self._functions[id(code)] = code, definition_of(code, origin)
        if isinstance(function := self._functions[id(code)], ast.FunctionDef):
            call = _Call(frame, origin, _statements(function))
            if (
                self.calls
                and self._symptom
                and (given := [n for n, v in frame.f_locals.items() if self._shows(v)])
            ):
                caller = self.calls[-1]
                call.causes = dict.fromkeys(given, caller.inherited() or caller.event(self._symptom))
            self.calls.append(call)

    def _step(self, call: _Call) -> None:
        line = call.frame.f_lineno
        statement, before = call.statements.get(line), call.statement
        if statement and statement is before and line != call.line:
            return  # another line of a long statement
        if before and not call.is_raising:
            is_over = isinstance(before.node, ast.For) and not before.node.lineno <= line <= (
                before.node.end_lineno or 0
            )
            self._finish(call, [] if is_over else before.writes)
            if isinstance(before.node, ast.If) and before.node.body[0].lineno > before.node.lineno:
                is_taken = before.node.body[0].lineno <= line <= (before.node.body[-1].end_lineno or 0)
                self._add_row(call, f"if {is_taken}")
        if statement and isinstance(statement.node, ast.For | ast.While):
            is_again = statement.node.lineno <= call.line <= (statement.node.end_lineno or 0)
            call.rounds[statement.node] = call.rounds[statement.node] * is_again + 1
        call.statement, call.returned, call.is_raising = statement, None, False
        call.line = statement.node.lineno if statement else line

    def _finish(self, call: _Call, writes: list[str]) -> None:
        self._add_row(call, ", ".join(call.values(writes)))
        for name in writes if self._symptom else ():
            if cause := self._cause_of(call.value(name), call):
                call.causes[name] = cause
            else:
                call.causes.pop(name, None)
        for name, (live, original) in self.kept_inputs.items():
            if not self.changed and not is_unchanged(live, original):
                self.changed = Event("changed_input", call.place, cut(name))

    def _leave(self, call: _Call, result: Any) -> None:
        self.calls.pop()
        if call.is_raising or not call.statement:
            return
        has_return = isinstance(call.statement.node, ast.Return)
        self._finish(
            call, [] if has_return or isinstance(call.statement.node, ast.For) else call.statement.writes
        )
        if has_return:
            self._add_row(call, f"return {_brief(result)}")
        cause = self._cause_of(result, call)
        if cause and not has_return and result is None:
            cause = Event("ended", call.place)
        if self.calls:
            self.calls[-1].returned = cause
        else:
            self.cause = cause
            returns = {
                id(each.node) for each in call.statements.values() if isinstance(each.node, ast.Return)
            }
            # The last `return` of a long computation says nothing of where it went wrong.
            is_last = call.line == max(each.node.lineno for each in call.statements.values())
            is_decided = not is_last or isinstance(result, bool | int)
            self.returned = call.event("returned") if has_return and len(returns) > 1 and is_decided else None

    def _add_row(self, call: _Call, values: str) -> None:
        if values:
            self.row_count += 1
            rows = self.first_rows if len(self.first_rows) < MOST_ROWS - _LAST_ROWS else self.last_rows
            rows.append(Row(call.place, cut(values)))

    def _cause_of(self, value: Any, call: _Call) -> Event | None:
        if not self._symptom or not call.statement or not self._shows(value):
            return None
        if self._symptom == "not_finite" and call.statement.asks_for_infinity:
            return call.inherited()
        return call.inherited() or call.event(self._symptom)

    def _shows(self, value: Any, depth: int = 2) -> bool:
        if self._symptom == "none":
            return value is None
        if isinstance(value, list | tuple):
            return bool(depth) and any(self._shows(item, depth - 1) for item in value[:100])
        if self._symptom == "wrong_shape":
            return getattr(value, "shape", None) == self._shape
        is_real = isinstance(value, float) or (isinstance(value, np.ndarray) and value.dtype.kind == "f")
        return is_real and not np.isfinite(value).all()

    def endless_loop(self) -> Event | None:
        """Of the loops that are running, the one that has gone round most. A `for` usually ends by itself."""
        running = [
            (isinstance(loop, ast.While), rounds, loop, call)
            for call in self.calls
            for loop, rounds in call.rounds.items()
            if rounds > _MANY_ROUNDS and loop.lineno <= call.line <= (loop.end_lineno or 0)
        ]
        if not running:
            return None
        *_, loop, call = max(running, key=lambda found: found[:2])
        values = call.values(call.statements[loop.lineno].reads)
        return Event("endless", place_in(call.origin, loop.lineno), values=values)


def watch(
    names: dict[str, Any], encoded: bytes, symptom: Symptom, shape: list[int], kept: list[str]
) -> Value:
    """The `Story` of a probe. `shape` is the wrong one, and `kept` are the inputs that must not change."""
    probe, sources = decode(encoded, Probe), student_code(names)
    inputs = writable(probe.inputs)
    watcher = _Watcher(sources, symptom, tuple(shape))
    watcher.kept_inputs = {name: (inputs[name], probe.inputs[name]) for name in kept}
    run = run_counted(names, probe, _MOST_STEPS, watcher, inputs)
    if isinstance(run.error, OutOfSteps):
        event = watcher.changed or watcher.endless_loop()
    elif run.error:
        event = watcher.raised[1] if watcher.raised and watcher.raised[0] is run.error else None
    else:
        event = watcher.cause or watcher.changed or watcher.returned
    rows = [*watcher.first_rows, *watcher.last_rows]
    return to_builtins(
        Story(listings(watcher.codes.values(), sources), event, rows, watcher.row_count - len(rows))
    )
