"""The files that a child may read: named one by one, since a course may lie anywhere around them."""

import os
import sys
from collections.abc import Iterator

_PACKAGE = os.path.realpath(os.path.join(os.path.realpath(__file__), *[os.pardir] * 3))
_SECRET = os.path.join(_PACKAGE, "bundled")
_SYSTEM = (
    "/dev/urandom",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/mime.types",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
    # joblib counts processors by these.
    "/sys/fs/cgroup/cpu.max",
    "/sys/fs/cgroup/cpu/cpu.cfs_period_us",
    "/sys/fs/cgroup/cpu/cpu.cfs_quota_us",
    "/usr/share/fonts",
    "/usr/share/zoneinfo",
    os.path.join(sys.base_prefix, "share", "zoneinfo"),  # conda keeps its own
)


def installation() -> list[str]:
    """The standard library, the installed packages and this one."""
    return _existing([*sys.path, _PACKAGE])


def roots() -> list[str]:
    return [*installation(), *_existing([*_SYSTEM, *_shared_libraries()])]


def without_secret(path: str) -> Iterator[str]:
    """`path`, or if the bundled pack lies beneath it, all its other parts: Landlock can only allow."""
    if _SECRET.startswith(path + os.sep) and os.path.exists(_SECRET):
        for entry in os.scandir(path):
            if entry.path != _SECRET and not entry.is_symlink():
                yield from without_secret(entry.path)
    else:
        yield path


def _shared_libraries() -> Iterator[str]:
    with open("/proc/self/maps", "rb") as maps:
        mapped = {os.fsdecode(line.split(maxsplit=5)[-1].strip()) for line in maps if b"/libc." in line}
    yield from map(os.path.dirname, mapped)
    folders = [os.path.join(sys.base_prefix, "lib"), *os.environ.get("LD_LIBRARY_PATH", "").split(":")]
    for folder in filter(os.path.isdir, filter(os.path.isabs, folders)):
        for entry in os.scandir(folder):
            if ".so" in entry.name and entry.is_file():
                yield entry.path


def _existing(paths: list[str]) -> list[str]:
    return list(dict.fromkeys(os.path.realpath(path) for path in paths if os.path.exists(path)))
