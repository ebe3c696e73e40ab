"""A child that starts as a fresh interpreter, and needs neither fork nor timer signals."""

import os
import socket
import sys

from grader.sandbox import child
from grader.sandbox.stopwatch import ThreadStopwatch


def main(parent: str, folder: str, *preload: str) -> None:
    if sys.platform == "win32":
        channel = socket.fromshare(sys.stdin.buffer.read())
    else:
        channel = socket.socket(fileno=os.dup(0))
    child.prepare(preload, home=folder)
    child.silence()
    missing: tuple[str, ...] = ("file isolation", "network and process isolation", "memory limit")
    if sys.platform == "linux":
        from grader.sandbox.confine import Confinement

        # The kernel's signal at a parent's death follows the thread that spawned us, which may end early.
        missing = Confinement(folder).apply(folder, parent=None, keep=channel.fileno())
    child.serve(channel, folder, missing, ThreadStopwatch(channel))
