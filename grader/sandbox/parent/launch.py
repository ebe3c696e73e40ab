"""Starting and ending children: forked from a clean server, or spawned where fork is absent or unsafe."""

import os
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from subprocess import Popen

_GRADER_PARENT = os.path.abspath(os.path.join(__file__, *[os.pardir] * 4))
# The package's parent is on the path only while the package is found: it may be a checkout, with solutions.
_BOOT = """\
import gc, os, sys
gc.disable()
sys.path.append(sys.argv.pop())
import grader
sys.path[-1:] = filter(None, sys.argv.pop().split(os.pathsep))
from grader.sandbox.child.{} import main
main(*sys.argv[1:])
"""
# Where libraries are found. On Windows that is PATH: conda's numpy needs it to load MKL.
_INHERITED = ("PYTHONHOME", *(("PATH", "SYSTEMROOT") if sys.platform == "win32" else ("LD_LIBRARY_PATH",)))
NUMBER_WIDTH = 12  # of a process number or a status, as the server sends it
_ONE_THREAD = ("OMP_NUM", "OPENBLAS_NUM", "MKL_NUM", "NUMEXPR_NUM", "VECLIB_MAXIMUM")
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONBREAKPOINT": "0",
    "MPLBACKEND": "Agg",
    "CUDA_VISIBLE_DEVICES": "",  # a mark must not depend on whether the machine has a GPU
    "JOBLIB_MULTIPROCESSING": "0",  # n_jobs=-1 then runs in turn, instead of failing to start processes
    "LOKY_MAX_CPU_COUNT": "1",
    "MALLOC_ARENA_MAX": "1",  # else each thread takes 64 MB of the address space
    **{f"{library}_THREADS": "1" for library in _ONE_THREAD},
}


class SandboxError(RuntimeError):
    """A fault of the grader or the machine, never of a submission."""


class Process(NamedTuple):
    pid: int
    channel: socket.socket
    scratch: str
    pausable: bool  # only a forked child dies with its parent even while stopped
    status: Callable[[], int]  # kills it; its exit status, or minus the signal that ended it
    discard: Callable[[], None]  # kills it and removes its folder


def _holds_packages(folder: str) -> bool:
    """Not every entry of `sys.path` does: one may be the course itself."""
    named = os.path.basename(folder) in ("site-packages", "dist-packages")
    marks = (os.path.join(folder, package, "__init__.py") for package in ("numpy", "msgspec", "landlock"))
    return os.path.isabs(folder) and (named or any(map(os.path.isfile, marks)))


def _interpreter(module: str, arguments: Sequence[str], **options: Any) -> "Popen[bytes]":
    import subprocess  # here, since the server imports this module too and its start-up is waited for

    # In a virtual environment on Windows, `sys.executable` is a launcher with a process number of its own.
    python = vars(sys)["_base_executable"] if sys.platform == "win32" else sys.executable
    packages = os.pathsep.join(filter(_holds_packages, sys.path))
    return subprocess.Popen(
        [python, "-S", "-P", "-c", _BOOT.format(module), *arguments, packages, _GRADER_PARENT],
        env=_ENVIRONMENT | {name: os.environ[name] for name in _INHERITED if name in os.environ},
        stdout=subprocess.DEVNULL,
        start_new_session=True,  # no terminal to type into, and Ctrl-C reaches the parent alone
        **options,
    )


class ForkServer:
    """The parent's end of `server`. Orders are words; none carries anything of a submission."""

    def __init__(self, preload: Sequence[str]) -> None:
        import subprocess

        temporary = os.path.abspath(os.environ.get("TMPDIR") or "/tmp")
        self._root = os.path.join(
            temporary if os.path.isdir(temporary) else "/tmp", f"grader-{os.urandom(8).hex()}"
        )
        self._warmed: set[str] = set()
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._control.settimeout(None)
        with theirs:
            self._process = _interpreter(
                "server",
                [str(os.getpid()), self._root, *preload],
                stdin=theirs,
                stderr=subprocess.PIPE,
                cwd="/",
            )
        self._spare = self._order_child()

    @property
    def alive(self) -> bool:
        if self._process.poll() is not None:
            self.close()
        return self._control.fileno() >= 0

    def warm(self, modules: Sequence[str]) -> None:
        if new := [module for module in modules if module not in self._warmed]:
            self._warmed.update(new)
            self._tell(f"warm {' '.join(new)}")
            name, channel = self._take_spare()  # it would have to import them for itself
            self._tell(f"discard {name}")
            channel.close()

    def start(self) -> Process:
        name, channel = self._take_spare()
        try:
            pid = self._hear(channel)
        except BaseException:
            channel.close()
            raise
        scratch = os.path.join(self._root, name)
        return Process(
            pid, channel, scratch, True, lambda: self._status(name), lambda: self._tell(f"discard {name}")
        )

    def close(self) -> None:
        """The server ends its children and clears up by itself; nobody waits for that."""
        if self._control.fileno() < 0:
            return
        self._spare[1].close()
        with self._control, suppress(OSError):
            self._control.shutdown(socket.SHUT_RDWR)
        if self._process.stderr:
            self._process.stderr.close()
        if self._process.poll() is None:
            import threading

            with suppress(RuntimeError):  # no thread starts while the interpreter exits
                threading.Thread(target=self._process.wait, daemon=True).start()
        else:
            from grader.sandbox.scratch import remove

            remove(self._root)

    def _order_child(self) -> tuple[str, socket.socket]:
        name = os.urandom(8).hex()
        ours, theirs = socket.socketpair()
        ours.settimeout(None)
        with theirs:
            self._tell(f"fork {name}", theirs.fileno())
        return name, ours

    def _take_spare(self) -> tuple[str, socket.socket]:
        """The next child is forked, and confines itself, while this one works."""
        taken, self._spare = self._spare, self._order_child()
        return taken

    def _status(self, name: str) -> int:
        self._tell(f"status {name}")
        return self._hear(self._control)

    def _tell(self, order: str, *descriptors: int) -> None:
        with suppress(OSError):
            socket.send_fds(self._control, [order.encode()], descriptors)

    def _hear(self, speaker: socket.socket) -> int:
        try:
            return int(speaker.recv(NUMBER_WIDTH))
        except (OSError, ValueError) as error:
            with suppress(OSError):
                self._control.shutdown(
                    socket.SHUT_RDWR
                )  # so that it ends, if it was only its child that died
            errors = self._process.stderr
            said = errors.read().decode(errors="replace") if errors and not errors.closed else ""
            self.close()
            raise SandboxError(f"the sandbox's server stopped\n{said}".strip()) from error
        except BaseException:  # such as Ctrl-C: the late answer must not be taken for the next one
            self.close()
            raise


class Spawner:
    """The first interpreter starts up ahead of need."""

    def __init__(self, preload: Sequence[str]) -> None:
        self._preload = preload
        self._running: dict[str, Process] = {}
        self._spare: Process | None = self._spawn()

    def start(self) -> Process:
        process, self._spare = self._spare or self._spawn(), None
        return process

    def close(self) -> None:
        for process in list(self._running.values()):
            process.channel.close()
            process.discard()

    def _spawn(self) -> Process:
        import subprocess
        import tempfile

        from grader.sandbox.scratch import remove

        scratch = tempfile.mkdtemp(prefix="grader-")
        ours, theirs = socket.socketpair()
        arguments = [scratch, *self._preload]
        with theirs:
            if sys.platform == "win32":
                child = _interpreter("spawned", arguments, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL)
                assert child.stdin
                with child.stdin:
                    child.stdin.write(theirs.share(child.pid))
            else:
                child = _interpreter("spawned", arguments, stdin=theirs, stderr=subprocess.DEVNULL)

        def status() -> int:
            child.kill()
            return child.wait()

        def discard() -> None:
            status()
            remove(scratch)
            self._running.pop(scratch, None)

        self._running[scratch] = Process(child.pid, ours, scratch, False, status, discard)
        return self._running[scratch]
