"""The system calls that a child may make, compiled by libseccomp. Any other fails with ENOSYS."""

import ctypes
import errno
import os
import sys
from collections.abc import Iterator

_ALLOW, _ERRNO = 0x7FFF0000, 0x00050000
_MASKED_EQUAL = 7
_OPTIMISE, _AS_A_TREE = 8, 2
_INT = 0xFFFFFFFF
_OWN_PID = 0x7A5E11ED  # no process has this number; each child puts its own in its place
_CLONE_THREAD, _CLONE_FILES, _CLONE_NAMESPACES = 0x10000, 0x400, 0x7E020000
_MAP_SHARED = 1

_FREE = """
    read readv pread64 preadv write writev pwrite64 pwritev lseek _llseek close close_range dup dup2 dup3
    pipe pipe2 recv recvfrom send sendto getsockname getsockopt
    poll ppoll ppoll_time64 select _newselect pselect6 pselect6_time64
    stat stat64 lstat lstat64 fstat fstat64 newfstatat fstatat64 statx access faccessat faccessat2
    readlink readlinkat getdents getdents64 getcwd chdir fchdir umask
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 ftruncate ftruncate64
    brk munmap mremap mprotect madvise membarrier
    futex futex_time64 set_robust_list set_tid_address rseq sched_yield sched_getaffinity getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack
    restart_syscall pause alarm getitimer setitimer nanosleep clock_nanosleep clock_nanosleep_time64
    clock_gettime clock_gettime64 clock_getres gettimeofday time times getrusage getrlimit ugetrlimit
    getpid getppid gettid getuid geteuid getgid getegid getuid32 geteuid32 getgid32 getegid32 getgroups
    uname sysinfo getrandom exit exit_group
"""
# Landlock does not govern modes and times. `shutil.copy` sets them, so these succeed and do nothing.
_IGNORED = "chmod fchmod fchmodat fchmodat2 utime utimes futimesat utimensat fsync fdatasync"
# `shutil.copy2` carries on after "not supported".
_UNSUPPORTED = "listxattr llistxattr flistxattr"
# Only for the clearer message, "Operation not permitted".
_REFUSED = "socket socketpair fork vfork execve execveat"

_Condition = tuple[int, int, int]  # argument & mask == value


def _rules() -> Iterator[tuple[str, int, tuple[_Condition, ...]]]:
    for names, action in (
        (_FREE, _ALLOW),
        (_IGNORED, _ERRNO),
        (_UNSUPPORTED, _ERRNO | errno.ENOTSUP),
        (_REFUSED, _ERRNO | errno.EPERM),
    ):
        for name in names.split():
            yield name, action, ()
    # Threads, but no processes. clone3 hides its flags in memory; on ENOSYS libc falls back to clone.
    thread = _CLONE_THREAD | _CLONE_FILES
    yield "clone", _ALLOW, ((0, thread | _CLONE_NAMESPACES, thread),)
    yield "clone", _ERRNO | errno.EPERM, ((0, thread | _CLONE_NAMESPACES, 0),)
    for name in ("kill", "tgkill"):
        yield name, _ALLOW, ((0, _INT, _OWN_PID),)
    yield "prlimit64", _ALLOW, ((0, _INT, 0),)
    # Shared pages outlive their mapping, and reach files with no write: a way round two limits.
    for name in ("mmap", "mmap2"):
        yield name, _ALLOW, ((3, _MAP_SHARED, 0),)
    # Before ABI 3, Landlock lets O_TRUNC empty a file that is not opened for writing.
    for name, flags in (("open", 1), ("openat", 2)):
        yield name, _ALLOW, ((flags, os.O_TRUNC, 0),)
        for mode in (os.O_WRONLY, os.O_RDWR):
            yield name, _ALLOW, ((flags, os.O_TRUNC | os.O_ACCMODE, os.O_TRUNC | mode),)
    # Duplicating and flags; not F_SETOWN, which signals others, nor locks and leases, which block them.
    for command in (0, 1, 2, 3, 4, 1030):
        yield "fcntl", _ALLOW, ((1, _INT, command),)
        yield "fcntl64", _ALLOW, ((1, _INT, command),)
    for command in (0x5401, 0x5413, 0x5421, 0x5450, 0x5451):  # TCGETS TIOCGWINSZ FIONBIO FIONCLEX FIOCLEX
        yield "ioctl", _ALLOW, ((1, _INT, command),)


class _Comparison(ctypes.Structure):
    _fields_ = (
        ("argument", ctypes.c_uint),
        ("operator", ctypes.c_int),
        ("mask", ctypes.c_uint64),
        ("value", ctypes.c_uint64),
    )


class FilterProgram(ctypes.Structure):
    """The kernel's `sock_fprog`."""

    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


def compile_filter() -> bytes:
    """Raises OSError without libseccomp. A call in another architecture's convention kills its thread."""
    library = ctypes.CDLL("libseccomp.so.2")
    library.seccomp_init.restype = ctypes.c_void_p
    context = ctypes.c_void_p(library.seccomp_init(_ERRNO | errno.ENOSYS))
    try:
        # The kernel takes a third of the time to load a tree. libseccomp before 2.5 refuses, and makes a list.
        library.seccomp_attr_set(context, _OPTIMISE, _AS_A_TREE)
        for name, action, conditions in _rules():
            number = library.seccomp_syscall_resolve_name(name.encode())
            if number != -1:  # newer than the library, so it stays refused
                each = [_Comparison(argument, _MASKED_EQUAL, *rest) for argument, *rest in conditions]
                tests = (_Comparison * len(each))(*each)
                _check(library.seccomp_rule_add_array(context, action, number, len(tests), tests))
        reader, writer = os.pipe()
        with open(reader, "rb") as exported:
            with open(writer, "wb"):
                _check(library.seccomp_export_bpf(context, writer))
            return exported.read()
    finally:
        library.seccomp_release(context)


def for_this_process(compiled: bytes) -> FilterProgram:
    own = compiled.replace(_OWN_PID.to_bytes(4, sys.byteorder), os.getpid().to_bytes(4, sys.byteorder))
    return FilterProgram(len(own) // 8, own)


def _check(result: int) -> None:
    if result < 0:
        raise OSError(-result, "libseccomp refused the filter")
