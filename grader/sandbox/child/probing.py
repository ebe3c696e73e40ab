"""Runs probes beside a student's names, in a child or in the student's own notebook."""

from __future__ import annotations

import ast
import builtins
import functools
import os
import re
from collections.abc import Callable
from contextlib import suppress
from types import CodeType
from typing import Any

from grader.records.values import Value
from grader.sandbox import limits
from grader.sandbox.child import seeding
from grader.sandbox.child.endless_loops import EndlessLoops
from grader.sandbox.child.flattening import Flattener, TooLarge, text
from grader.sandbox.child.restoring import is_unchanged, writable
from grader.sandbox.child.stopwatch import Stopwatch, TimeIsUp
from grader.sandbox.child.student_code import StudentCode
from grader.sandbox.protocol import Failure, Outcome, Probe

_STUDENT_CODE = "__student_code__"
_NAME = re.compile(r"\w+")
_ADDRESS = re.compile(" at 0x[0-9A-Fa-f]{6,16}")


@functools.cache
def _builtins_in(source: str) -> frozenset[str]:
    """A probe that is one name asks for the student's value of it, even if the name is `sum`."""
    if source.strip().isidentifier():
        return frozenset()
    return frozenset(name for name in _NAME.findall(source) if name in vars(builtins) and name[0] != "_")


@functools.cache
def _compile_probe(source: str) -> tuple[CodeType | None, CodeType]:
    body = ast.parse(source).body
    last = body[-1] if body else None
    if not isinstance(last, ast.Expr):
        return compile(source, "<probe>", "exec"), compile("None", "<probe>", "eval")
    steps = compile(ast.Module(body[:-1], []), "<probe>", "exec") if body[:-1] else None
    return steps, compile(ast.Expression(last.value), "<probe>", "eval")


def evaluate(probe: Probe, inputs: dict[str, Any], names: dict[str, Any], flattener: Flattener) -> Outcome:
    """`inputs` are a writable copy of the probe's."""
    steps, result = _compile_probe(probe.source)
    scope = names.copy()
    for name in _builtins_in(probe.source):
        if not callable(scope.get(name)):  # a global `sum = 0` must not break the probe's `sum(…)`
            scope.pop(name, None)
    scope |= inputs
    if probe.seed is not None:
        seeding.seed(probe.seed)
    if steps:
        exec(steps, scope)
    value = flattener.plain(eval(result, scope))
    return Outcome(value, None, tuple(n for n in inputs if not is_unchanged(inputs[n], probe.inputs[n])))


def student_code(names: dict[str, Any]) -> StudentCode:
    """For a tool, from the names that its probe gives it."""
    sources: StudentCode = names[_STUDENT_CODE]
    return sources


class Prober:
    def __init__(self, names: dict[str, Any], sources: StudentCode, stopwatch: Stopwatch) -> None:
        self._globals, self._sources, self._stopwatch = names, sources, stopwatch
        self._loops = EndlessLoops(sources, stopwatch)
        self._folder = os.getcwd()
        self._reserve = bytes(16 * limits.MB)  # untouched; given up to report that memory ran out

    def answer(self, probe: Probe, seconds: float, flattener: Flattener) -> Outcome:
        def run() -> Outcome:
            # Here, where importing pandas for a table costs no time.
            inputs = {name: writable(value) for name, value in probe.inputs.items()}
            return evaluate(probe, inputs, self._globals | {_STUDENT_CODE: self._sources}, flattener)

        outcome, failure = self.attempt(run, seconds)
        return Outcome(failure=failure) if failure else outcome

    def attempt(self, action: Callable[[], Value], seconds: float) -> tuple[Value, Failure | None]:
        stopwatch = self._stopwatch
        value = failure = stopwatch.expired = None
        try:
            try:
                self._loops.watch()
                stopwatch.start(seconds)
                value = action()
            finally:
                stopwatch.stop()
        except TimeIsUp:
            stopwatch.stop()  # it may have struck inside the first call
        except BaseException as error:
            failure = self._describe(error)
        self._loops.rest()
        if stopwatch.expired:
            return None, Failure("timeout", frames=self._sources.frames_to_loop(stopwatch.expired))
        return value, failure

    def _describe(self, error: BaseException) -> Failure:
        if isinstance(error, TooLarge):
            return Failure("too_large", message=str(error))
        if isinstance(error, MemoryError):
            self._reserve = b""
            return Failure("memory", "MemoryError", frames=self._sources.frames(error))
        message = name = ""
        with suppress(BaseException):  # these run the student's code
            said = str(error.msg if isinstance(error, SyntaxError) else error)
            # The folder's name and addresses are random, and the same file must get the same result.
            message = _ADDRESS.sub("", text(said).replace(self._folder, "."))
            if isinstance(error, NameError | ImportError):
                name = text(error.name or "")[: limits.MESSAGE]
        kind = text(type(error).__name__)[: limits.MESSAGE]
        return Failure("exception", kind, message[: limits.MESSAGE], name, self._sources.frames(error))
