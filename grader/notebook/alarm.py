"""Stops an endless loop in a kernel, on any system, the way that the notebook's stop button does."""

import sys
import threading
from time import monotonic, process_time
from types import FrameType

from grader.sandbox import limits
from grader.sandbox.child.stopwatch import ThreadStopwatch

_LAST_LOOK = 0.1


class Alarm(ThreadStopwatch):
    def __init__(self) -> None:
        super().__init__()
        self.was_interrupted = False  # by the student
        self._began = self._last_tick = monotonic(), process_time()
        self._allowed = 0.0

    def start(self, seconds: float) -> None:
        self._began, self._allowed = (monotonic(), process_time()), seconds
        super().start(seconds)

    def _used(self) -> float:
        """A kernel's numpy has many threads, whose processor times add up to more than has passed."""
        return min(monotonic() - self._began[0], process_time() - self._began[1])

    def _is_over(self) -> bool:
        waited = monotonic() - self._began[0]
        return self._used() > self._allowed or waited > limits.wall_seconds(self._allowed)

    def _is_due(self) -> bool:
        """Also for a look at a running loop, unless processor time is so late that it would count as the end."""
        may_look = super()._is_due() and process_time() < (self._deadline or 0) - _LAST_LOOK
        return self.is_running and (self._is_over() or may_look)

    def _ring(self, number: int, frame: FrameType | None) -> None:
        if self._is_over():
            self._look = None
        super()._ring(number, frame)

    def _tick(self) -> None:
        last, now = self._last_tick, (monotonic(), process_time())
        self._last_tick = now
        if _is_importing():  # that is free, and half an import would break the module for good
            self._began = self._began[0] + now[0] - last[0], self._began[1] + now[1] - last[1]
        else:
            super()._tick()

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        if not self._is_ours:
            self.was_interrupted = True
            raise KeyboardInterrupt
        super()._on_signal(number, frame)


def _is_importing() -> bool:
    """Whether the probe is; an import further out may be of the module that asked for the check."""
    frame: FrameType | None = sys._current_frames()[threading.main_thread().ident or 0]
    while frame and frame.f_code.co_filename != "<probe>":
        if frame.f_code.co_filename == "<frozen importlib._bootstrap>":
            return True
        frame = frame.f_back
    return False
