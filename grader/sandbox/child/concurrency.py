"""Pools and asyncio in a child, which may open no socket, start no process and share no memory."""

import os
import selectors
import socket
import sys
from collections.abc import Coroutine
from functools import cache
from importlib import import_module
from typing import Any


class _PipeEnd:
    """As much of a socket as an event loop needs in order to wake itself."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor

    def fileno(self) -> int:
        return self._descriptor

    def setblocking(self, flag: bool) -> None:
        os.set_blocking(self._descriptor, flag)

    def recv(self, size: int) -> bytes:
        return os.read(self._descriptor, size)

    def send(self, data: bytes) -> int:
        return os.write(self._descriptor, data)

    def close(self) -> None:
        os.close(self._descriptor)


@cache
def allow_event_loops() -> None:
    if sys.platform != "linux":
        return
    real_pair = socket.socketpair

    def pair(*args: Any) -> Any:
        is_for_a_loop = sys._getframe(1).f_globals.get("__name__", "").startswith("asyncio.")
        return tuple(map(_PipeEnd, os.pipe())) if is_for_a_loop else real_pair(*args)

    vars(socket)["socketpair"] = pair
    vars(selectors)["DefaultSelector"] = selectors.PollSelector


@cache
def _event_loop() -> Any:
    import asyncio

    allow_event_loops()
    asyncio.set_event_loop(loop := asyncio.new_event_loop())
    return loop


def wait_for(statement: Coroutine[Any, Any, Any]) -> Any:
    """All statements share one loop, as a notebook's cells do, so a task may be awaited in a later cell."""
    return _event_loop().run_until_complete(statement)


@cache
def allow_pools() -> None:
    """A pool of processes becomes one thread, so that its tasks cannot disturb each other's random numbers."""
    import multiprocessing
    import threading
    from concurrent import futures
    from multiprocessing.pool import ThreadPool

    def pool(processes: Any = None, initializer: Any = None, initargs: Any = (), *_: Any, **__: Any) -> Any:
        return ThreadPool(1, initializer, initargs)

    def executor(max_workers: Any = None, mp_context: Any = None, *args: Any, **options: Any) -> Any:
        options.pop("max_tasks_per_child", None)
        return futures.ThreadPoolExecutor(1, "", *args, **options)

    context = import_module("multiprocessing.context").BaseContext
    for name, replacement in (("Lock", threading.Lock), ("Pool", pool)):  # ThreadPool needs that lock too
        setattr(context, name, staticmethod(replacement))
        setattr(multiprocessing, name, replacement)
    vars(futures)["ProcessPoolExecutor"] = executor
