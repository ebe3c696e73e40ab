"""Stops a `while` loop early, once it is plain that it will never end.

A loop is stopped when all that decides its end is exactly as in an earlier round. A loop that is merely slow
never meets that test.
"""

import ast
import os
import pickle
import random
import sys
import traceback
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import takewhile
from time import process_time
from types import CodeType, FrameType, FunctionType
from typing import Any

import numpy as np

import grader
from grader.sandbox.child import seeding
from grader.sandbox.child.loop_exits import deciding_names, is_library, names_in
from grader.sandbox.child.stopwatch import Stopwatch
from grader.sandbox.child.student_code import StudentCode

_FIRST_LOOK, _MOST_ROUNDS, _SLOW_STATE = 0.02, 16, 0.005
_PLAIN = (int, float, complex, str, type(None), np.ndarray, np.generic, list, tuple, dict, set, range)
_READS_UNSEEN = {"eval", "exec", "globals", "locals", "vars", "open", "SystemRandom", "Random"}
_GRADER = os.path.dirname(grader.__file__) + os.sep


class EndlessLoops:
    def __init__(self, sources: StudentCode, stopwatch: Stopwatch) -> None:
        self._sources, self._stopwatch = sources, stopwatch
        self._too_large: set[ast.While] = set()  # their state takes long to write down
        self._traced: FrameType | None = None
        self._looks = 0
        self._threads = _count_threads()  # a notebook's kernel has some of its own

    def watch(self) -> None:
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
        elif innermost and not (sys.gettrace() or _count_threads() > self._threads):
            with suppress(Exception):  # such as a RecursionError, which must not reach the student's code
                self._look_at(_inside_probe(innermost))
            self._looks += 1
        pause = _FIRST_LOOK * 2**self._looks
        self._stopwatch.look_in(max(_FIRST_LOOK, pause / 4) if self._traced else pause, self._look)

    def _look_at(self, frames: list[FrameType]) -> None:
        """Each look takes the next of the running loops, from the innermost."""
        running = [
            (depth, loop)
            for depth, frame in enumerate(frames)
            for loop in _loops_in(self._sources.source_of(frame.f_code.co_filename))
            if _holds(loop, frame.f_lineno) and loop not in self._too_large
        ]
        if not running:
            return
        depth, loop = running[self._looks % len(running)]
        frame = frames[depth]
        pauses = any(isinstance(node, ast.Yield | ast.YieldFrom | ast.Await) for node in ast.walk(loop))
        # A function that is defined inside a loop has the loop's lines, but does not run it.
        is_its_own = frame.f_code.co_name == "<module>" or frame.f_code.co_firstlineno < loop.lineno
        if is_its_own and not (pauses or _reads_unseen(frame.f_code)):
            # At the top level, what a loop has computed stays after an error.
            may_end_by_error = frame.f_code.co_name == "<module>" or any(map(_may_catch, frames[depth:]))
            self._trace(frame, loop, names_in(loop) if may_end_by_error else deciding_names(loop, frame))

    def _trace(self, frame: FrameType, loop: ast.While, deciding: set[str]) -> None:
        if not deciding and not any(
            isinstance(node, ast.Break | ast.Return | ast.Raise) for node in ast.walk(loop)
        ):
            self._stopwatch.start(0)
            return
        seen: list[bytes] = []
        start = _start_of_round(loop)

        def on_line(frame: FrameType, event: str, _: object) -> Any:
            if event == "line" and frame.f_lineno == start:
                left, began = self._stopwatch.stop(), process_time()
                state = _state(deciding, frame.f_globals | frame.f_locals, self._sources)
                self._stopwatch.start(0 if state in seen else left)
                if process_time() > began + _SLOW_STATE and len(state or b"") > 100_000:
                    self._too_large.add(loop)
                if state is None or state in seen or len(seen) > _MOST_ROUNDS or loop in self._too_large:
                    return self.rest()
                seen.append(state)
            elif event != "line" or not _holds(loop, frame.f_lineno):
                return self.rest()
            return on_line

        self._traced, frame.f_trace = frame, on_line
        sys.settrace(lambda *_: None)


def _start_of_round(loop: ast.While) -> int | None:
    """A line that runs just once in each round. From Python 3.12, a comprehension repeats its line."""
    first = loop.body[0]
    parts = [
        loop.test,
        *([first] if isinstance(first, ast.Pass | ast.Assign | ast.AugAssign | ast.Expr) else []),
    ]
    repeated = {
        line
        for node in ast.walk(loop)
        if isinstance(node, ast.ListComp | ast.SetComp | ast.DictComp)
        for line in range(node.lineno, (node.end_lineno or 0) + 1)
    }
    lines = (part.lineno for part in parts if part.lineno == part.end_lineno)
    return next((line for line in lines if line not in repeated), None)


def _holds(loop: ast.While, line: int | None) -> bool:
    return loop.lineno <= (line or 0) <= (loop.end_lineno or 0)


def _count_threads() -> int:
    return sys.modules["threading"].active_count() if "threading" in sys.modules else 1


def _inside_probe(innermost: FrameType) -> list[FrameType]:
    """Further out, in a notebook, is the kernel."""
    frames = (frame for frame, _ in traceback.walk_stack(innermost))
    return list(takewhile(lambda frame: frame.f_code.co_qualname != "Prober.attempt", frames))


@lru_cache(maxsize=64)
def _loops_in(source: str) -> list[ast.While]:
    """Inner ones come first."""
    nodes = ast.walk(ast.parse(source)) if "while" in source else ()
    return [node for node in nodes if isinstance(node, ast.While)][::-1]


def _may_catch(frame: FrameType) -> bool:
    """Python itself catches the errors of methods such as `__next__`. The grader's frames only report them."""
    code = frame.f_code
    is_special = code.co_name.startswith("__") and code.co_name not in ("__init__", "__call__")
    return is_special or (bool(code.co_exceptiontable) and not code.co_filename.startswith(_GRADER))


def _reads_unseen(code: CodeType) -> bool:
    return not _READS_UNSEEN.isdisjoint(_globals_of(code))


def _state(names: set[str], scope: Mapping[str, Any], sources: StudentCode) -> bytes | None:
    """None where something, such as a clock or a file, may change unseen."""
    pending, values, functions = [scope[name] for name in sorted(names & scope.keys())], [], set()
    try:
        for value in pending:
            if isinstance(value, _PLAIN):
                values.append(value)
            elif isinstance(value, FunctionType) and sources.source_of(value.__code__.co_filename):
                if _reads_unseen(value.__code__):
                    return None
                if value not in functions:
                    functions.add(value)
                    pending += [value.__defaults__, value.__kwdefaults__, vars(value)]
                    pending += [cell.cell_contents for cell in value.__closure__ or ()]
                    read = sorted(_globals_of(value.__code__) & value.__globals__.keys())
                    pending += [value.__globals__[name] for name in read]
            elif not is_library(value):
                return None
        return pickle.dumps([values, random.getstate(), np.random.get_state(legacy=False), seeding.unseeded])
    except Exception:
        return None


def _globals_of(code: CodeType) -> set[str]:
    return set(code.co_names).union(
        *(_globals_of(each) for each in code.co_consts if isinstance(each, CodeType))
    )
