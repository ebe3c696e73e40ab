"""Runs a probe for a counted number of steps, so that where it stops does not depend on the machine."""

import builtins
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

from grader.records.values import Value
from grader.sandbox.child.flattening import Flattener
from grader.sandbox.child.probing import evaluate, student_code
from grader.sandbox.child.restoring import writable
from grader.sandbox.protocol import Outcome, Probe

Observer = Callable[[FrameType, str, Any], None]

# An edit may double a value in each round of a loop, and nothing limits the memory of a notebook.
_LARGEST_VALUE, _LONGEST_NUMBER, _LOOK_EVERY = 200_000, 20_000, 11
_SIZED = frozenset({np.ndarray, list, tuple, str})


class OutOfSteps(BaseException):
    pass


class Run(NamedTuple):
    outcome: Outcome | None
    error: BaseException | None
    steps: int  # the lines of the student's code that ran, and their returns
    library_calls: int


def run_counted(
    names: dict[str, Any],
    probe: Probe,
    most_steps: int,
    observe: Observer | None = None,
    inputs: dict[str, Value] | None = None,
) -> Run:
    """`observe` is called as a trace function is, for the student's own frames."""
    files = student_code(names).origins
    steps = calls = 0

    def on_call(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal calls
        if frame.f_code.co_filename not in files:
            calls += 1
            return None
        if observe:
            observe(frame, event, argument)
        return on_step

    def on_step(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal steps
        steps += 1
        if steps > most_steps or (not steps % _LOOK_EVERY and not observe and _is_swollen(frame)):
            raise OutOfSteps
        if observe:
            observe(frame, event, argument)
        return on_step

    inputs = writable(probe.inputs) if inputs is None else inputs
    previous, printing = sys.gettrace(), builtins.print

    def print_only_to_a_file(*values: Any, **options: Any) -> None:
        """Nobody reads the rest, and printing an array costs far more than a counted step."""
        if options.get("file"):
            printing(*values, **options)

    try:
        vars(builtins)["print"] = print_only_to_a_file
        sys.settrace(on_call)
        try:
            outcome = evaluate(probe, inputs, names, Flattener())
        finally:
            sys.settrace(previous)
            vars(builtins)["print"] = printing
    except (Exception, SystemExit, OutOfSteps) as error:
        return Run(None, error, steps, calls)
    return Run(outcome, None, steps, calls)


def _is_swollen(frame: FrameType) -> bool:
    for value in frame.f_locals.values():
        kind = type(value)
        if kind is int:
            if value.bit_length() > _LONGEST_NUMBER:
                return True
        elif kind in _SIZED and (value.size if kind is np.ndarray else len(value)) > _LARGEST_VALUE:
            return True
    return False
