"""Compiled things, kept for as long as every byte that they were made from is the same."""

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec

from grader.support.resources import PACKAGE

# The code that decides what is compiled and how it is marked.
_DECIDING = (
    "compare course engine formulas homework kinds locating records reference sandbox spec submission support "
    "tracing"
)
_CHECKSUM_BYTES = hashlib.sha256().digest_size


def _hash(data: bytes | None) -> str:
    return "" if data is None else hashlib.sha256(data).hexdigest()


def _read(path: str | Path) -> bytes | None:
    """A path that ends in a separator gives the names in that folder, without the hidden ones."""
    try:
        if str(path).endswith(os.sep):
            return os.fsencode("/".join(sorted(name for name in os.listdir(path) if name[0] != ".")))
        with open(path, "rb") as file:
            return file.read()
    except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
        return None


def _python_files(folder: str) -> Iterator[os.DirEntry[str]]:
    for entry in os.scandir(folder):
        if entry.name.endswith(".py"):
            yield entry
        elif entry.name != "__pycache__" and entry.is_dir():
            yield from _python_files(entry.path)


@cache
def _code() -> list[os.DirEntry[str]]:
    return [file for top in _DECIDING.split() for file in _python_files(os.path.join(PACKAGE, top))]


@cache
def _code_hash() -> str:
    return _hash(b"".join(_read(path) or b"" for path in sorted(file.path for file in _code())))


@cache
def _code_stamp() -> str:
    """Changes whenever `_code_hash` does, and takes a fifth of its time."""
    stats = (file.stat() for file in _code())
    return _hash(repr([(each.st_size, each.st_mtime_ns, each.st_ctime_ns) for each in stats]).encode())


class Sources:
    """Hashes the very bytes that it hands out, so an edit in the middle of compiling cannot go unseen."""

    def __init__(self) -> None:
        self.hashes: dict[str, str] = {}
        self._contents: dict[Path, bytes | None] = {}

    def read(self, path: Path) -> bytes | None:
        """None for a file that is absent, which is remembered too."""
        if path not in self._contents:
            self._contents[path] = _read(path)
            self.hashes[str(path)] = _hash(self._contents[path])
        return self._contents[path]

    def listing(self, folder: Path) -> list[str]:
        names = _read(f"{folder}{os.sep}") or b""
        self.hashes[f"{folder}{os.sep}"] = _hash(names)
        return list(filter(None, os.fsdecode(names).split("/")))

    def digest(self, *settings: object) -> str:
        """The same wherever the course lies."""
        return _hash(repr((_code_hash(), list(self.hashes.values()), settings)).encode())[:32]


def _folder() -> Path:
    if chosen := os.environ.get("GRADER_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("grader")


def cached(
    identity: tuple[object, ...], make: Callable[[Sources], bytes], version: str = ""
) -> bytes | memoryview:
    """What `make` gives. An entry that is damaged, or a cache that cannot be written, only costs time."""
    path = _folder() / _hash(repr(identity).encode(errors="replace"))[:32]
    version += _code_stamp()
    with suppress(OSError, msgspec.DecodeError):
        stored = memoryview(path.read_bytes())  # views, because a plan may hold large data files
        checksum, entry = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        if hashlib.sha256(entry).digest() == checksum:
            made_by, hashes, kept = msgspec.msgpack.decode(entry, type=tuple[str, dict[str, str], memoryview])
            if made_by == version and all(_hash(_read(source)) == known for source, known in hashes.items()):
                return kept
    sources = Sources()
    content, hashes = make(sources), sources.hashes
    del sources  # with the bytes that it has read
    with suppress(OSError, UnicodeError):
        written = bytearray(_CHECKSUM_BYTES)
        msgspec.msgpack.Encoder().encode_into((version, hashes, content), written, _CHECKSUM_BYTES)
        written[:_CHECKSUM_BYTES] = hashlib.sha256(memoryview(written)[_CHECKSUM_BYTES:]).digest()
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        from grader.support.files import write_whole

        write_whole(path, written, mode=0o600)
    return content
