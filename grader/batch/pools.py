"""Where jobs run: in processes on this machine, or on a Dask cluster."""

import importlib
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Protocol, TypeVar

from grader.support.errors import InputError

J = TypeVar("J")
R = TypeVar("R")
_BYTES_A_JOB = 10_000_000  # larger jobs are kept under way in smaller numbers
_CONNECT_SECONDS = 30  # for a scheduler and its first worker


class WorkerDiedError(Exception):
    """The job took its worker down, also when it was tried again."""


class Pool(Protocol):
    @property
    def window(self) -> int:
        """How many jobs to keep under way: enough to keep the workers busy, and few enough for memory."""

    def submit(self, function: Callable[[J], R], job: J) -> Future[R]: ...

    def recover(self, error: BaseException) -> bool:
        """Whether `error` is the death of a worker. If so, the pool is ready for more."""

    def close(self) -> None: ...


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def run_all(
    pool: Pool, function: Callable[[J], R], jobs: Iterable[J], size: Callable[[J], int] = lambda job: 0
) -> Iterator[tuple[J, R | WorkerDiedError]]:
    """Each job with its result, as they finish. A worker's death costs only the job that caused it."""
    waiting = iter(jobs)
    running: dict[Future[R], J] = {}
    suspects: deque[J] = deque()

    def has_room() -> bool:
        bytes_under_way = sum(map(size, running.values()))
        return len(running) < pool.window and bytes_under_way < pool.window * _BYTES_A_JOB

    while True:
        while not suspects and has_room() and (job := next(waiting, None)) is not None:
            running[pool.submit(function, job)] = job
        if running:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                job = running.pop(future)
                try:
                    result = future.result()
                except (Exception, CancelledError) as error:
                    if not pool.recover(error):
                        raise
                    suspects.append(job)
                else:
                    yield job, result
        elif suspects:
            job = suspects.popleft()
            yield job, run_alone(pool, function, job)
        else:
            return


def run_alone(pool: Pool, function: Callable[[J], R], job: J) -> R | WorkerDiedError:
    try:
        return pool.submit(function, job).result()
    except (Exception, CancelledError) as error:
        if not pool.recover(error):
            raise
        return WorkerDiedError("the process that was grading it died")


class LocalPool:
    """Workers end as soon as this process closes the pool or dies, however it dies."""

    def __init__(self, workers: int, prepare: Callable[[], None] | None = None) -> None:
        self._workers, self._prepare = workers, prepare
        self.window = 2 * workers + 2
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("fork" if _can_fork() else "spawn")
        self._lifeline = context.Pipe(duplex=False)
        self._executor = ProcessPoolExecutor(
            self._workers, context, _start_worker, (*self._lifeline, self._prepare)
        )

    def submit(self, function: Callable[[J], R], job: J) -> Future[R]:
        try:
            return self._executor.submit(function, job)
        except BrokenProcessPool:
            self.close()
            self._start()
            return self._executor.submit(function, job)

    def recover(self, error: BaseException) -> bool:
        return isinstance(error, BrokenProcessPool)  # the next `submit` starts new workers

    def close(self) -> None:
        for end in self._lifeline:
            end.close()
        self._executor.shutdown(cancel_futures=True)


def _can_fork() -> bool:
    """Once Typst has started its threads, it waits for them for ever in a forked copy."""
    return sys.platform == "linux" and not ("typst" in sys.modules and len(os.listdir("/proc/self/task")) > 1)


def _start_worker(lifeline: Connection, other_end: Connection, prepare: Callable[[], None] | None) -> None:
    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(0)

    other_end.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "linux":
        # A child then answers all its probes in one turn, and does not yield to its parent after each.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    threading.Thread(target=end_with_parent, daemon=True).start()
    if prepare:
        prepare()


class DaskPool:
    """The scheduler itself moves a job whose worker dies, and gives up on one that keeps killing them."""

    def __init__(self, address: str, tidy: Callable[[], None]) -> None:
        try:
            distributed = importlib.import_module("distributed")
        except ImportError as error:
            raise InputError(
                "--scheduler needs Dask. In the grader's checkout, run: pip install '.[dask]'"
            ) from error
        self._address, self._tidy, self._killed = address, tidy, distributed.KilledWorker
        try:
            self._client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"No Dask scheduler answers at {address}: {error}") from error
        try:
            self._client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
        except TimeoutError as error:
            self._client.close()
            raise InputError(
                f"The scheduler at {address} has no workers. Start some with `dask worker`."
            ) from error
        self.window = 2 * sum(self._client.nthreads().values()) + 4
        self._executor = self._client.get_executor(pure=False)

    def submit(self, function: Callable[[J], R], job: J) -> Future[R]:
        future: Future[R] = self._executor.submit(function, job)
        return future

    def recover(self, error: BaseException) -> bool:
        if isinstance(error, CancelledError):
            raise InputError(f"Lost the scheduler at {self._address}. Run this again to continue.") from error
        return isinstance(error, self._killed)

    def close(self) -> None:
        with self._client, suppress(OSError):
            if self._client.status == "running":
                self._client.run(self._tidy, on_error="ignore")
