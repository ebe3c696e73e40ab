"""Confinement on Linux: resource limits, no privileges, Landlock for files and seccomp for all else."""

import ctypes
import os
import resource
import signal
import stat
from collections.abc import Callable, Iterable
from contextlib import suppress

from grader.sandbox import limits
from grader.sandbox.linux import readable, syscalls

_NOBODY = 65534
_SET_PDEATHSIG, _SET_KEEPCAPS, _SET_SECCOMP, _SET_NO_NEW_PRIVS = 1, 8, 22, 38
_SECCOMP_FILTER = 2
_CAPABILITIES_V3, _CAP_DAC_READ_SEARCH = 0x20080522, 1 << 2

_libc = ctypes.CDLL(None, use_errno=True)
_libc.prctl.argtypes = (ctypes.c_int, *[ctypes.c_ulong] * 4)
_libc.capset.argtypes = (ctypes.c_void_p, ctypes.c_void_p)
_CapabilityHeader, _CapabilitySets = ctypes.c_uint32 * 2, ctypes.c_uint32 * 6


class Confinement:
    """Prepared once, in the server; applied in each child, whose folder lies in `scratch_root`."""

    def __init__(self, scratch_root: str) -> None:
        self._filter: bytes | None = None
        self._files: _FileRules | None = None
        with suppress(OSError):
            self._filter = syscalls.compile_filter()
        # The binding raises ValueError when it tries to explain a failure on a kernel with an unusual name.
        with suppress(OSError, ValueError):
            self._files = _FileRules(scratch_root)

    def apply(self, folder: str, parent: int | None, keep: int) -> tuple[str, ...]:
        """Gives the protections that are missing. Closes every descriptor above 2 but `keep`."""
        _limit_resources()
        _prctl(_SET_NO_NEW_PRIVS, 1)
        missing = []
        if self._files:
            self._files.apply(folder)
            _keep_only(_CAP_DAC_READ_SEARCH if os.geteuid() == 0 else 0)
        else:
            missing.append("file isolation (Landlock, in Linux 5.13 and later)")
            if os.geteuid() == 0 and not _succeeds(lambda: _become_nobody(folder)):
                missing.append("an unprivileged user who can read the Python installation")
        if parent:
            _prctl(_SET_PDEATHSIG, signal.SIGKILL)  # after the change of user, which would clear it
            if os.getppid() != parent:
                os._exit(1)
        os.closerange(3, keep)
        os.closerange(keep + 1, limits.OPEN_FILES)  # the server holds only a handful
        if not (self._filter and _succeeds(self._load_filter)):
            missing.append("network and process isolation (seccomp, with libseccomp 2)")
        return tuple(missing)

    def _load_filter(self) -> None:
        assert self._filter
        program = syscalls.for_this_process(self._filter)
        _prctl(_SET_SECCOMP, _SECCOMP_FILTER, ctypes.addressof(program))


class _FileRules:
    """Two layers, and a file must pass both. The long one is built once; the short one is a child's own."""

    def __init__(self, scratch_root: str) -> None:
        from landlock import FSAccess, Ruleset

        self._new_ruleset = Ruleset
        self._handled = FSAccess.all()  # as many rights as this kernel's ABI knows
        self._read_file = FSAccess.READ_FILE
        self._read = FSAccess.READ_FILE | FSAccess.READ_DIR
        self._write_file = self._handled & (FSAccess.READ_FILE | FSAccess.WRITE_FILE | FSAccess.TRUNCATE)
        self._own = self._write_file | self._handled & (
            FSAccess.READ_DIR
            | FSAccess.MAKE_REG
            | FSAccess.MAKE_DIR
            | FSAccess.REMOVE_FILE
            | FSAccess.REMOVE_DIR
            | FSAccess.REFER
        )
        roots = readable.roots()
        self._shared = Ruleset(self._handled)
        self._shared.allow(os.devnull, rules=self._write_file)
        self._shared.allow(scratch_root, rules=self._own)
        self._shared.allow("/proc", rules=self._read_file)
        self._shared.allow(*filter(os.path.isdir, roots), rules=FSAccess.READ_DIR)
        self._shared.allow(
            *(part for root in roots for part in readable.without_secret(root)), rules=self._read_file
        )
        self._around = [
            (path, self._read if os.path.isdir(path) else self._read_file)
            for path in _around(roots, scratch_root)
        ]

    def apply(self, folder: str) -> None:
        own = self._new_ruleset(self._handled)
        own.allow(os.devnull, rules=self._write_file)
        own.allow(folder, rules=self._own)
        own.allow("/proc/self/maps", rules=self._read_file)  # scikit-learn finds its thread pools there
        for path, rights in self._around:
            own.allow(path, rules=rights)
        self._shared.apply()
        own.apply()


def _around(paths: Iterable[str], scratch_root: str) -> set[str]:
    """A few folders that hold all of `paths`, but nothing of other processes."""
    avoided = (os.path.realpath(scratch_root), "/proc")
    found = set()
    for path in paths:
        if avoided[0].startswith(path + os.sep):
            raise RuntimeError(f"the temporary folder must not lie in {path}; set TMPDIR")
        while not any(os.path.commonpath([each, path]) == os.path.dirname(path) for each in avoided):
            path = os.path.dirname(path)
        found.add(path)
    return found


def _limit_resources() -> None:
    with open("/proc/self/statm", "rb", buffering=0) as sizes:
        held = int(sizes.read(100).split()[0]) * resource.getpagesize()
    for kind, most in (
        (resource.RLIMIT_AS, held + limits.MEMORY),
        (resource.RLIMIT_FSIZE, limits.FILE_SIZE),
        (resource.RLIMIT_NOFILE, limits.OPEN_FILES),
        (resource.RLIMIT_CORE, 0),
    ):
        with suppress(ValueError):  # the hard limit is lower already
            resource.setrlimit(kind, (most, most))


def _become_nobody(folder: str) -> None:
    """Raises PermissionError, having kept the right to read, if nobody could import anything otherwise."""
    is_open = all(map(_anyone_can_reach, readable.installation()))
    os.chown(folder, _NOBODY, _NOBODY)
    _prctl(_SET_KEEPCAPS, 1)
    os.setgroups([])
    os.setgid(_NOBODY)
    os.setuid(_NOBODY)
    _keep_only(0 if is_open else _CAP_DAC_READ_SEARCH)
    if not is_open:
        raise PermissionError("only root can read the Python installation")


def _anyone_can_reach(path: str) -> bool:
    mode, parent = os.stat(path).st_mode, os.path.dirname(path)
    return bool(mode & (stat.S_IXOTH if stat.S_ISDIR(mode) else stat.S_IROTH)) and (
        parent == path or _anyone_can_reach(parent)
    )


def _keep_only(capabilities: int) -> None:
    """Root keeps the right to read an installation in a user's home, unless a container withheld it."""
    for kept in (capabilities, 0):
        if _libc.capset(_CapabilityHeader(_CAPABILITIES_V3, 0), _CapabilitySets(kept, kept)) == 0:
            ctypes.set_errno(0)
            return
    raise OSError(ctypes.get_errno(), "capset failed")


def _prctl(option: int, first: int, second: int = 0) -> None:
    if _libc.prctl(option, first, second, 0, 0):
        raise OSError(ctypes.get_errno(), "prctl failed")


def _succeeds(action: Callable[[], None]) -> bool:
    try:
        action()
    except OSError:
        return False
    return True
