"""The parent's own measure of a child, which the child can neither switch off nor forge."""

import sys
import time
from contextlib import suppress

from grader.sandbox import limits, scratch
from grader.sandbox.protocol import Failure

INTERVAL = 0.05
_LINUX = sys.platform == "linux"


class Meter:
    def __init__(self, pid: int, folder: str) -> None:
        self._pid = pid
        self._folder = folder
        self._looked = time.monotonic()
        self._used = 0.0
        self.allow(0)

    def allow(self, seconds: float) -> None:
        """Each limit lies beyond the child's own stopwatch, which ends a hang more cheaply."""
        self._began = self.processor_time()
        self._processor_limit = self._began + 1.25 * seconds + 0.25
        self._asleep = 0.0
        self._sleep_limit = 2 * seconds + 1
        self._started = time.monotonic()
        # Only Linux tells us whether a child sleeps or waits its turn; elsewhere the wall clock must do.
        self._wall_limit = 60 * seconds + 60 if _LINUX else 10 * seconds + 10

    def spent(self) -> float:
        """Seconds of work and of sleep since `allow`."""
        return (
            self.processor_time() - self._began + self._asleep if _LINUX else time.monotonic() - self._started
        )

    def processor_time(self) -> float:
        if sys.platform == "linux":
            with suppress(OSError):
                return time.clock_gettime(~self._pid << 3 | 2)  # what clock_getcpuclockid(3) gives
        return 0.0

    def excess(self) -> Failure | None:
        """The limit that the child has passed, if any. Cheap to call often."""
        now = time.monotonic()
        if now - self._looked < INTERVAL:
            return None
        elapsed, self._looked = now - max(self._looked, self._started), now
        before, self._used = self._used, self.processor_time()
        state = self._proc("stat").rpartition(")")[2].split()
        if state and state[0] in "STt":
            self._asleep += max(0, min(elapsed, 2 * INTERVAL) - (self._used - before))
        if (
            self._used > self._processor_limit
            or self._asleep > self._sleep_limit
            or now - self._started > self._wall_limit
        ):
            return Failure("timeout")
        if state and int(state[17]) > limits.THREADS:
            return Failure("memory", message="too many threads")
        if self._written() > limits.DISK or scratch.is_overfull(self._folder):
            return Failure("crash", "disk", "too much was written to files")
        return None

    def _written(self) -> int:
        """This also counts files that were deleted but are still held open or mapped."""
        counts = dict(line.split(": ") for line in self._proc("io").splitlines())
        return max(int(counts.get(name, 0)) for name in ("wchar", "write_bytes"))

    def _proc(self, name: str) -> str:
        if _LINUX:
            with suppress(OSError), open(f"/proc/{self._pid}/{name}", encoding="latin-1") as file:
                return file.read()
        return ""
