"""Stops an endless loop in a kernel, on any system, the way that the notebook's stop button does."""

import _thread
import signal
import sys
import threading
from time import monotonic, process_time
from types import FrameType
from typing import Self

from grader.sandbox import limits
from grader.sandbox.child.stopwatch import Stopwatch

_TICK = 0.02


class Alarm(Stopwatch):
    """Only the main thread can be interrupted, and only while it runs Python."""

    def __init__(self) -> None:
        super().__init__()
        self.was_interrupted = False  # by the student
        self._began = monotonic(), process_time()
        self._allowed = 0.0
        self._is_ours = False
        self._done = threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._previous = signal.getsignal(signal.SIGINT)

    def __enter__(self) -> Self:
        if threading.current_thread() is threading.main_thread() and self._previous is not None:
            signal.signal(signal.SIGINT, self._on_signal)
            self._watcher.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._watcher.ident:
            self._done.set()
            self._watcher.join()
            signal.signal(signal.SIGINT, self._previous)

    def start(self, seconds: float) -> None:
        self._began, self._allowed = (monotonic(), process_time()), seconds
        super().start(seconds)

    def _used(self) -> float:
        """A kernel's numpy has many threads, whose processor times add up to more than has passed."""
        return min(monotonic() - self._began[0], process_time() - self._began[1])

    def _is_due(self) -> bool:
        waited = monotonic() - self._began[0]
        return self.is_running and (
            self._used() > self._allowed or waited > limits.wall_seconds(self._allowed)
        )

    def _watch(self) -> None:
        last = monotonic(), process_time()
        while not self._done.wait(_TICK):
            now = monotonic(), process_time()
            if _is_importing():  # that is free, and half an import would break the module for good
                self._began = self._began[0] + now[0] - last[0], self._began[1] + now[1] - last[1]
            elif self._is_due() and not self._is_ours:
                self._is_ours = True
                _thread.interrupt_main()
            last = now

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        if not self._is_ours:
            self.was_interrupted = True
            raise KeyboardInterrupt
        self._is_ours = False
        self._ring(number, frame)


def _is_importing() -> bool:
    """Whether the probe is; an import further out may be of the module that asked for the check."""
    frame: FrameType | None = sys._current_frames()[threading.main_thread().ident or 0]
    while frame and frame.f_code.co_filename != "<probe>":
        if frame.f_code.co_filename == "<frozen importlib._bootstrap>":
            return True
        frame = frame.f_back
    return False
