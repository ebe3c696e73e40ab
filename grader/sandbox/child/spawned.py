"""A child that starts as a fresh interpreter, and needs neither fork nor timer signals."""

import os
import socket
import sys
from typing import NoReturn

from grader.sandbox import scratch
from grader.sandbox.child import serving
from grader.sandbox.child.stopwatch import SpawnedStopwatch


def main(folder: str, *preload: str) -> NoReturn:
    def leave() -> NoReturn:
        os.chdir(os.sep)
        scratch.remove(folder)  # in case the parent was killed
        os._exit(1)

    if sys.platform == "win32":
        channel = socket.fromshare(sys.stdin.buffer.read())
    else:
        channel = socket.socket(fileno=os.dup(0))
    serving.prepare(preload, home=folder)
    serving.silence()
    missing: tuple[str, ...] = ("file isolation", "network and process isolation", "a memory limit")
    if sys.platform == "linux":
        from grader.sandbox.linux.confine import Confinement

        # The kernel's signal at a parent's death follows the thread that spawned us, which may end early.
        missing = Confinement(folder).apply(folder, parent=None, keep=channel.fileno())
    try:
        with SpawnedStopwatch(channel, leave) as stopwatch:
            serving.serve(channel, folder, missing, stopwatch)
    finally:
        leave()
