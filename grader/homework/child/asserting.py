"""Runs an instructor's test beside the student's code. The values that it compares are sent out."""

import io
from collections import deque
from collections.abc import Iterator, KeysView, MappingView, Sequence
from contextlib import redirect_stdout, suppress
from time import process_time
from typing import Any

import numpy as np

from grader.homework.child.pickling import Names, notebook_names
from grader.records.values import Opaque, Value, decode, encode
from grader.sandbox.child.flattening import Flattener
from grader.sandbox.child.restoring import writable

SEND = "_send_compared"  # stands in a test where a comparison was
_LONGEST_TEXT = 100_000
_LONGEST_SHOWN = 600
_report: dict[str, Any] = {}


class _Faithful(Flattener):
    """Keeps apart what `==` keeps apart, and notes whether anything was changed on the way."""

    def __init__(self, is_equality: bool) -> None:
        super().__init__()
        self.is_equality, self.is_exact = is_equality, True

    def _plain(self, value: Any, depth: int) -> Value:
        if isinstance(value, np.generic) and (not depth or isinstance(value, np.float32)):
            value = np.asarray(value)  # its type decides how it compares
        elif isinstance(value, KeysView) and self.is_equality:
            value = set(value)
        elif isinstance(value, range | deque | MappingView | Iterator):
            self.is_exact = False
            if self.is_equality or isinstance(value, Iterator):
                return Opaque(type(value).__name__)
        elif isinstance(value, int) and value.bit_length() > 63:
            self.is_exact = False
        return super()._plain(value, depth)

    def _foreign(self, value: Any, depth: int) -> Value:
        self.is_exact &= type(value).__name__ in ("Series", "DataFrame", "Tensor")
        return super()._foreign(value, depth)


def _send(number: int, is_equality: bool, *values: object) -> None:
    flattener = _Faithful(is_equality)
    content = encode([flattener.plain(value) for value in values])
    _report["sent"].append([number, content, flattener.is_exact])


def run(_names: Names, statements: Sequence[str], echoes: bool, on_a_copy: bool) -> None:
    """With `echoes`, the last statement is an expression whose value is shown."""
    names = notebook_names().copy() if on_a_copy else notebook_names()
    names[SEND] = _send
    _report.clear()
    _report["sent"] = []
    began = process_time()
    with redirect_stdout(io.StringIO()) as printed:
        for number, source in enumerate(statements):
            _report["reached"] = number
            mode = "eval" if echoes and number == len(statements) - 1 else "exec"
            if (value := eval(compile(source, "<test>", mode, dont_inherit=True), names)) is not None:
                _report["value"] = repr(value)[:_LONGEST_TEXT]
    _report.update(printed=printed.getvalue()[:_LONGEST_TEXT], seconds=process_time() - began)


def report(_names: Names) -> dict[str, Any]:
    """A probe of its own, so that it also tells how far a test got before it raised."""
    return _report


def seed(_names: Names, source: str) -> None:
    exec(source, notebook_names())


def compare(
    _names: Names, imports: Sequence[str], comparisons: Sequence[tuple[str, bytes]]
) -> list[str | None]:
    """Runs in a child with no student code. Gives None for a comparison that holds, or else its values as text."""
    scope = notebook_names()
    for line in imports:
        exec(line, scope)
    found: list[str | None] = []
    for source, content in comparisons:
        values: list[Any] = []
        with suppress(Exception):
            values = writable(decode(content, list[Any]))
            values = [each[()] if isinstance(each, np.ndarray) and not each.ndim else each for each in values]
            exec(source, scope | {f"_{number}": each for number, each in enumerate(values)})
            found.append(None)
            continue
        found.append("\n".join(repr(each)[:_LONGEST_SHOWN] for each in values))
    return found
