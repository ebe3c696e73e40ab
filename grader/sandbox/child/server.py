"""The clean process that children fork from. It hands each its channel and never reads from one."""

import gc
import importlib
import os
import signal
import socket
import warnings
from contextlib import suppress
from typing import NoReturn

from grader.sandbox import scratch
from grader.sandbox.child import serving
from grader.sandbox.child.stopwatch import SignalStopwatch
from grader.sandbox.linux.confine import Confinement
from grader.sandbox.parent.launch import NUMBER_WIDTH


def main(parent: str, root: str, *preload: str) -> NoReturn:
    control = socket.socket(fileno=os.dup(0))
    control.settimeout(1)  # a copy of the parent's end may outlive it in a fork, so look for the parent too
    os.mkdir(root, 0o711)
    children: dict[str, int] = {}
    try:
        os.chmod(root, 0o711)
        serving.prepare(preload, home=root)
        confinement = Confinement(root)
        serving.silence()
        while os.getppid() == int(parent):
            gc.freeze()  # so that no child's collector writes to, and so copies, the shared pages
            try:
                message, descriptors, _, _ = socket.recv_fds(control, 1 << 16, 1)
            except TimeoutError:
                continue
            match message.decode().split():
                case ["fork", name]:
                    children[name] = _fork(descriptors[0], os.path.join(root, name), confinement)
                case ["status", name]:
                    control.send(b"%d" % _kill(children[name]))
                case ["discard", name]:
                    _discard(children.pop(name), os.path.join(root, name))
                case ["warm", *modules]:
                    _warm(modules)
                case _:
                    break
    finally:
        for name, pid in children.items():
            _discard(pid, os.path.join(root, name))
        scratch.remove(root)
    os._exit(0)


def _fork(channel: int, folder: str, confinement: Confinement) -> int:
    os.mkdir(folder, 0o700)
    server = os.getpid()
    pid = os.fork()
    if pid == 0:
        try:
            os.write(channel, (b"%d" % os.getpid()).ljust(NUMBER_WIDTH))
            missing = confinement.apply(folder, parent=server, keep=channel)
            serving.serve(socket.socket(fileno=channel), folder, missing, SignalStopwatch())
        finally:
            os._exit(1)
    os.close(channel)
    return pid


def _kill(pid: int) -> int:
    """The child is left unreaped, so that its number stays its own for as long as the parent may use it."""
    os.kill(pid, signal.SIGKILL)
    ended = os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
    assert ended
    return ended.si_status if ended.si_code == os.CLD_EXITED else -ended.si_status


def _discard(pid: int, folder: str) -> None:
    os.kill(pid, signal.SIGKILL)
    os.waitpid(pid, 0)
    scratch.remove(folder)


def _warm(modules: list[str]) -> None:
    for module in modules:
        with suppress(Exception):  # the child that needs it will meet the same error, and report it
            importlib.import_module(module)
    warnings.simplefilter("ignore")
