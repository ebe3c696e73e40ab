"""Interrupts student code that has used its processor time, so that the child survives a hang.

This is a courtesy. Code that swallows the interruption, or never returns to Python, is killed by the parent.
"""

import _thread
import faulthandler
import select
import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import process_time, sleep
from types import FrameType
from typing import Self

from grader.sandbox import limits

_TICK = 0.01


class TimeIsUp(BaseException):
    pass


class Stopwatch:
    def __init__(self) -> None:
        self.expired: TimeIsUp | None = None  # the first interruption, even if the code swallowed it
        self._deadline: float | None = None
        self._held = False
        self._look: tuple[float, Callable[[FrameType | None], None]] | None = None

    @property
    def is_running(self) -> bool:
        return self._deadline is not None

    def start(self, seconds: float) -> None:
        self._deadline = process_time() + seconds

    def stop(self) -> float:
        """Gives the seconds that were left."""
        deadline, self._deadline = self._deadline, None
        return 0.0 if deadline is None else deadline - process_time()

    def look_in(self, seconds: float, onlooker: Callable[[FrameType | None], None]) -> None:
        """Has `onlooker` called once, with the frame that is running then."""
        self._look = (process_time() + seconds, onlooker)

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
        deadline, look = self._deadline, self._look
        return deadline is not None and process_time() >= min(deadline, look[0] if look else deadline)

    def _ring(self, _signal: int, frame: FrameType | None) -> None:
        if self._held or not self._is_due():
            return
        if self._look and process_time() < (self._deadline or 0):
            (_, onlooker), self._look = self._look, None
            onlooker(frame)
        else:
            self._deadline = process_time() + _TICK
            interruption = TimeIsUp()
            self.expired = self.expired or interruption
            raise interruption


class SignalStopwatch(Stopwatch):
    def __init__(self) -> None:
        super().__init__()
        signal.signal(signal.SIGPROF, self._ring)
        signal.setitimer(signal.ITIMER_PROF, _TICK, _TICK)


class ThreadStopwatch(Stopwatch):
    """Needs no timer signal: inside `with`, a thread interrupts the main one while that runs Python."""

    def __init__(self) -> None:
        super().__init__()
        self._is_ours = False  # the SIGINT that is on its way
        self._is_watching = False
        self._ticking = _thread.allocate_lock()
        self._previous = signal.getsignal(signal.SIGINT)

    def __enter__(self) -> Self:
        if self._previous is not None:
            with suppress(ValueError):  # raised outside the main thread, which alone can be interrupted
                signal.signal(signal.SIGINT, self._on_signal)
                self._is_watching = True
                _thread.start_new_thread(self._watch, ())
        return self

    def __exit__(self, *_: object) -> None:
        if self._is_watching:
            with self._ticking:
                self._is_watching = False
            signal.signal(signal.SIGINT, self._previous)

    def _watch(self) -> None:
        while self._is_watching:
            sleep(_TICK)
            with self._ticking:
                if self._is_watching:
                    self._tick()

    def _tick(self) -> None:
        if self._is_due() and not self._is_ours:
            self._is_ours = True
            _thread.interrupt_main()

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        self._is_ours = False
        self._ring(number, frame)


class SpawnedStopwatch(ThreadStopwatch):
    """Also calls `orphaned` when the parent's end of `channel` closes while student code runs."""

    def __init__(self, channel: socket.socket, orphaned: Callable[[], None]) -> None:
        super().__init__()
        self._channel, self._orphaned = channel, orphaned

    def start(self, seconds: float) -> None:
        # Our thread cannot run while a loop in C holds the interpreter. This one can, if the parent is gone.
        faulthandler.dump_traceback_later(limits.wall_seconds(max(seconds, 0)) + 1, exit=True, file=2)
        super().start(seconds)

    def stop(self) -> float:
        left = super().stop()
        faulthandler.cancel_dump_traceback_later()
        return left

    def _tick(self) -> None:
        super()._tick()
        # While student code runs, the parent speaks only to answer a stand-in.
        if self.is_running and not self._held and select.select([self._channel], [], [], 0)[0]:
            with suppress(OSError):
                if self._channel.recv(1, socket.MSG_PEEK):
                    return
            self._orphaned()
