"""What student code prints: the beginning is kept, and the rest costs next to nothing."""

from __future__ import annotations

import builtins
import io
import sys
from contextlib import suppress
from typing import Any

from grader.sandbox import limits


class _Sink(io.RawIOBase):
    def __init__(self) -> None:
        self.kept = b""
        self.room = limits.OUTPUT + 1  # the extra byte tells the parent that there was more

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """Closing stdout must not break every later print."""

    def write(self, data: Any) -> int:
        piece = bytes(data[: self.room])
        self.kept += piece
        self.room -= len(piece)
        return len(data)


class Console:
    def __init__(self) -> None:
        self._sink = sink = _Sink()
        self._stream = stream = io.TextIOWrapper(sink, "utf-8", "backslashreplace", newline="\n")  # type: ignore[type-var]
        sys.stdout = sys.stderr = stream
        real_print = print

        def quick_print(*values: object, file: Any = None, **options: Any) -> None:
            # Formatting an array takes far longer than a step of the loop that prints it.
            if sink.room or (sys.stdout if file is None else file) is not stream:
                real_print(*values, file=file, **options)

        def display(*values: object, **_: object) -> None:
            """Notebooks have this without an import."""
            quick_print(*values, sep="\n")

        quick_print.__name__ = quick_print.__qualname__ = "print"
        vars(builtins).update(print=quick_print, display=display)

    def take(self) -> bytes:
        """What was printed since the last call."""
        with suppress(ValueError):  # the stream was detached
            self._stream.flush()
        printed, self._sink.kept = self._sink.kept, b""
        return printed
