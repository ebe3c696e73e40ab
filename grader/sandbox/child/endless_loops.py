"""Stops a `while` loop early, once it is plain that it will never end.

Only a loop that has already used up a whole time limit is looked at. It is stopped when all that decides its end
is exactly as in an earlier round. A loop that is merely slow never meets that test.
"""

import ast
import builtins
import pickle
import random
import sys
import traceback
from collections.abc import Iterable, Iterator, Mapping
from time import process_time
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

import numpy as np

from grader.sandbox.child.stopwatch import Stopwatch
from grader.sandbox.child.student_code import StudentCode

_FIRST_LOOK, _LONGEST_LOOK, _MOST_ROUNDS = 0.02, 0.05, 16
_PLAIN = (int, float, complex, str, type(None), np.ndarray, np.generic, list, tuple, dict, set, range)
_WITHOUT_HIDDEN_STATE = ("builtins", "math", "numpy", "random", "scipy")
_EXITS = (ast.Break, ast.Return, ast.Raise)
_Loop = tuple[str, int]  # a file's name and a line


class EndlessLoops:
    def __init__(self, sources: StudentCode, stopwatch: Stopwatch) -> None:
        self._sources, self._stopwatch = sources, stopwatch
        self._hung: dict[_Loop, ast.While] = {}
        self._traced: FrameType | None = None
        self._looks = 0

    def remember(self, interruption: BaseException) -> None:
        steps = traceback.walk_tb(interruption.__traceback__)
        for filename, line in dict.fromkeys((frame.f_code.co_filename, line) for frame, line in steps):
            for node in ast.walk(ast.parse(self._sources.source_of(filename))):
                if isinstance(node, ast.While) and _holds(node, line):
                    self._hung[filename, node.lineno] = node

    def watch(self) -> None:
        if self._hung:
            self._looks = 0
            self._stopwatch.look_in(_FIRST_LOOK, self._look)

    def rest(self) -> None:
        if self._traced:
            self._traced.f_trace = None
            self._traced = None
            sys.settrace(None)

    def _look(self, innermost: FrameType | None) -> None:
        """Tracing slows the code, so each look is short, and the pauses between them grow."""
        if self._traced:
            self.rest()
        elif innermost and not ("threading" in sys.modules and sys.modules["threading"].active_count() > 1):
            frames = [frame for frame, _ in traceback.walk_stack(innermost)]
            running = (
                (frame, loop)
                for frame in frames
                for (filename, _), loop in self._hung.items()
                if filename == frame.f_code.co_filename and _holds(loop, frame.f_lineno)
            )
            may_catch = any("except" in self._sources.source_of(frame.f_code.co_filename) for frame in frames)
            # Each look takes the next of the running loops, from the outermost.
            if loops := list(running):
                self._trace(*loops[-1 - self._looks % len(loops)], may_catch)
            self._looks += 1
        pause = _LONGEST_LOOK if self._traced else _FIRST_LOOK * 2**self._looks
        self._stopwatch.look_in(pause, self._look)

    def _trace(self, frame: FrameType, loop: ast.While, may_catch: bool) -> None:
        deciding = _names_in(loop) if may_catch else _deciding(loop, frame)
        if any(isinstance(node, ast.Yield | ast.YieldFrom | ast.Await) for node in ast.walk(loop)):
            return
        if not deciding:
            self._stopwatch.start(0)
            return
        seen: list[bytes] = []
        first = loop.body[0]
        # The line of a round's start must not come up again within the round.
        start = loop.lineno if loop.test.end_lineno == loop.lineno != first.lineno else None
        if start is None and isinstance(first, ast.Pass | ast.Assign | ast.AugAssign | ast.Expr):
            start = first.lineno if first.lineno == first.end_lineno and not _has_inner_loop(first) else None

        def on_line(frame: FrameType, event: str, _: object) -> Any:
            if event == "line" and frame.f_lineno == start:
                left, began = self._stopwatch.stop(), process_time()
                state = _state(deciding, frame.f_globals | frame.f_locals, self._sources)
                self._stopwatch.start(0 if state in seen else left)
                if (
                    state is None
                    or state in seen
                    or len(seen) > _MOST_ROUNDS
                    or process_time() > began + 0.005
                ):
                    return self.rest()
                seen.append(state)
            elif event != "line" or not _holds(loop, frame.f_lineno):
                return self.rest()
            return on_line

        self._traced, frame.f_trace = frame, on_line
        sys.settrace(lambda *_: None)


def _holds(loop: ast.While, line: int | None) -> bool:
    return loop.lineno <= (line or 0) <= (loop.end_lineno or 0)


def _has_inner_loop(node: ast.AST) -> bool:
    return any(isinstance(part, ast.comprehension) for part in ast.walk(node))


def _names_in(*nodes: ast.AST) -> set[str]:
    return {part.id for node in nodes for part in ast.walk(node) if isinstance(part, ast.Name)}


def _steps(node: ast.AST, conditions: set[str]) -> Iterator[tuple[list[ast.AST], set[str]]]:
    """Each simple statement or header, with the names that decide whether it runs."""
    parts = list(ast.iter_child_nodes(node))
    inner = [part for part in parts if isinstance(part, ast.stmt | ast.excepthandler | ast.match_case)]
    header = [part for part in parts if part not in inner] if inner else [node]
    yield header, conditions
    for part in inner:
        yield from _steps(part, conditions | _names_in(*header))


def _deciding(loop: ast.While, frame: FrameType) -> set[str]:
    """The names that the loop's exits read, and all that those are computed from."""
    steps = list(_steps(loop, set()))
    jumps = (given for parts, given in steps if any(isinstance(p, (*_EXITS, ast.Continue)) for p in parts))
    deciding = _names_in(loop.test).union(*jumps)
    own = {*frame.f_code.co_varnames}
    while True:
        shared = {name for name in deciding - own if not _is_library(frame.f_globals.get(name, len))}
        more = (
            _names_in(*parts) | given for parts, given in steps if _may_change(parts, deciding, bool(shared))
        )
        if (wider := deciding.union(*more)) == deciding:
            return deciding
        deciding = wider


def _may_change(parts: Iterable[ast.AST], names: set[str], are_shared: bool) -> bool:
    for node in (node for part in parts for node in ast.walk(part)):
        match node:
            case ast.Name(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store() | ast.Del()):
                touched = _names_in(node)
            case ast.Subscript(owner, _, ast.Store() | ast.Del()) | ast.Call(ast.Attribute(owner)):
                touched = _names_in(owner)
            case ast.Call(ast.Name(name)) if name == "next" or not hasattr(builtins, name):
                touched = (
                    names if are_shared else _names_in(*(a for a in node.args if isinstance(a, ast.Name)))
                )
            case _:
                continue
        if touched & names:
            return True
    return False


def _is_library(value: object) -> bool:
    module = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
    is_code = isinstance(value, ModuleType | type) or (callable(value) and not hasattr(value, "__func__"))
    return is_code and str(module).partition(".")[0] in _WITHOUT_HIDDEN_STATE


def _state(names: set[str], scope: Mapping[str, Any], sources: StudentCode) -> bytes | None:
    """None where something, such as a clock or a file, may change unseen."""
    pending, values, functions = [scope[name] for name in sorted(names & scope.keys())], [], set()
    try:
        for value in pending:
            if isinstance(value, _PLAIN):
                values.append(value)
            elif isinstance(value, FunctionType) and sources.source_of(value.__code__.co_filename):
                if value not in functions:
                    functions.add(value)
                    pending += [value.__defaults__, *(cell.cell_contents for cell in value.__closure__ or ())]
                    read = sorted(_globals_of(value.__code__) & value.__globals__.keys())
                    pending += [value.__globals__[name] for name in read]
            elif not _is_library(value):
                return None
        return pickle.dumps([values, random.getstate(), np.random.get_state(legacy=False)])
    except Exception:
        return None


def _globals_of(code: CodeType) -> set[str]:
    return set(code.co_names).union(
        *(_globals_of(each) for each in code.co_consts if isinstance(each, CodeType))
    )
