"""The parent's own measure of a child, which the child can neither switch off nor forge."""

import os
import sys
import time
from contextlib import suppress

from grader.sandbox import limits, scratch
from grader.sandbox.protocol import Failure

INTERVAL = 0.05
_LINUX = sys.platform == "linux"


class Meter:
    def __init__(self, pid: int, folder: str, import_credit: float) -> None:
        self.import_credit = import_credit  # the seconds of importing that are still free
        self._pid = pid
        self._folder = folder
        self._looked = time.monotonic()
        self._used = 0.0
        self.allow(limits.IMPORT_SECONDS)

    def allow(self, seconds: float) -> None:
        """The limits lie beyond the child's own stopwatch, which ends a hang more cheaply."""
        self._seconds = seconds
        self._began = self._processor_time()
        self._started = time.monotonic()
        self._asleep = self._kept_waiting = self._imported = 0.0
        self._importing = self._was_late = False

    def begin_import(self) -> None:
        self._importing = True

    def end_import(self, seconds: float) -> None:
        """The child's word for how long it took is good up to its credit."""
        granted = min(seconds, self.import_credit) if seconds > 0 else 0.0
        self.import_credit -= granted
        self._imported += granted
        self._importing = False

    def kept_waiting(self, seconds: float) -> None:
        """The parent took this long to answer a stand-in, which is not the child's sleep."""
        self._kept_waiting = min(self._kept_waiting + seconds, 10 * self._seconds + 5)

    def spent(self) -> float:
        """Seconds of work and of sleep since `allow`."""
        if not _LINUX:
            return max(0, time.monotonic() - self._started - self._imported)
        work = self._processor_time() - self._began - self._imported
        return max(0, work) + max(0, self._asleep - self._kept_waiting)

    def excess(self) -> Failure | None:
        """The limit that the child has passed, if any. Cheap to call often."""
        now = time.monotonic()
        if now - self._looked < INTERVAL:
            return None
        elapsed, self._looked = now - max(self._looked, self._started), now
        before, self._used = self._used, self._processor_time()
        threads = self._threads()
        if len(threads) > limits.THREADS:
            return Failure("memory", message="too many threads")
        if self._written() > limits.DISK or scratch.is_overfull(self._folder):
            return Failure("crash", "disk", "too much was written to files")
        if threads and all(map(self._is_asleep, threads)):
            self._asleep += max(0, min(elapsed, 2 * INTERVAL) - (self._used - before))
        # Twice in a row: a parent that was itself held up must first read what has come meanwhile.
        was_late, self._was_late = self._was_late, self._is_late(now)
        if not (was_late and self._was_late):
            return None
        if self._importing:
            self.import_credit = 0.0
        return Failure("timeout")

    def _is_late(self, now: float) -> bool:
        seconds = self._seconds + self._imported + (self.import_credit if self._importing else 0)
        if not _LINUX:  # where we cannot tell a child that sleeps from one that waits its turn
            return now - self._started > limits.wall_seconds(seconds)
        return (
            self._used - self._began > seconds + self._seconds / 4 + 0.05
            or self._asleep - self._kept_waiting > 3 * self._seconds + 0.25
            or now - self._started > 6 * limits.wall_seconds(seconds)
        )

    def _processor_time(self) -> float:
        if sys.platform != "linux":
            return 0.0
        try:
            return time.clock_gettime(~self._pid << 3 | 2)  # what clock_getcpuclockid(3) gives
        except OSError:
            return 0.0

    def _threads(self) -> list[str]:
        if _LINUX:
            with suppress(OSError):
                return os.listdir(f"/proc/{self._pid}/task")
        return []

    def _is_asleep(self, thread: str) -> bool:
        return not self._proc(f"task/{thread}/stat").rpartition(") ")[2].startswith(("R", "D"))

    def _written(self) -> int:
        """This also counts files that were deleted but are still held open or mapped."""
        counts = dict(line.split(": ") for line in self._proc("io").splitlines())
        return max(int(counts.get(name, 0)) for name in ("wchar", "write_bytes"))

    def _proc(self, name: str) -> str:
        if _LINUX:
            with suppress(OSError), open(f"/proc/{self._pid}/{name}", encoding="latin-1") as file:
                return file.read()
        return ""
