"""Interrupts student code that has used its processor time, so that the child survives a hang.

This is a courtesy. Code that swallows the interruption, or never returns to Python, is killed by the parent.
"""

import _thread
import os
import select
import signal
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

_TICK = 0.01


class TimeIsUp(BaseException):
    pass


class Stopwatch:
    def __init__(self) -> None:
        self.expired: TimeIsUp | None = None  # the first interruption, even if the code swallowed it
        self._deadline: float | None = None
        self._held = False

    def start(self, seconds: float) -> None:
        self.expired = None
        self._deadline = time.process_time() + seconds

    def stop(self) -> None:
        self._deadline = None

    @contextmanager
    def held(self) -> Iterator[None]:
        """No interruption in the middle of a message."""
        self._held = True
        try:
            yield
        finally:
            self._held = False
        self._ring(0, None)

    def _is_due(self) -> bool:
        deadline = self._deadline
        return deadline is not None and time.process_time() >= deadline

    def _ring(self, _signal: int, _frame: FrameType | None) -> None:
        if self._is_due() and not self._held:
            self._deadline = time.process_time() + _TICK
            interruption = TimeIsUp()
            self.expired = self.expired or interruption
            raise interruption


class SignalStopwatch(Stopwatch):
    def __init__(self) -> None:
        super().__init__()
        signal.signal(signal.SIGPROF, self._ring)
        signal.setitimer(signal.ITIMER_PROF, _TICK, _TICK)


class ThreadStopwatch(Stopwatch):
    """Also ends the child when the parent's end of `channel` closes."""

    def __init__(self, channel: socket.socket) -> None:
        super().__init__()
        signal.signal(signal.SIGINT, self._ring)
        _thread.start_new_thread(self._watch, (channel,))

    def _watch(self, channel: socket.socket) -> None:
        while True:
            time.sleep(_TICK)
            if self._is_due():
                _thread.interrupt_main()
            # While student code runs, the parent speaks only to answer a stand-in.
            running = self._deadline
            if running and not self._held and select.select([channel], [], [], 0)[0]:
                try:
                    closed = not channel.recv(1, socket.MSG_PEEK)
                except OSError:
                    closed = True
                if closed:
                    os._exit(1)
