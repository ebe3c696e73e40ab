"""Writing a set of files over an earlier set, in a folder that may also hold the user's own."""

import hashlib
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from grader.support.errors import InputError
from grader.support.files import write_whole

MANIFEST = ".release.json"
_LISTED = 5
_Hashes = dict[str, list[str]]  # by path: each content that we may have left there


def replace_files(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    """Gives the other files in `folder`. Only a file with the very bytes that we wrote is replaced or removed."""
    earlier = _read_manifest(folder / MANIFEST)
    fresh = {name: [_hash(content)] for name, content in files.items()}
    either = {name: earlier.get(name, []) + fresh.get(name, []) for name in earlier | fresh}
    if in_the_way := [name for name in files if _is_in_the_way(folder, name, either[name])]:
        raise InputError(
            f"in {folder}, these were changed since the last release or are not from one: {listed(in_the_way)}. "
            "Move them away, or give another --out. Nothing was written."
        )
    folder.mkdir(parents=True, exist_ok=True)
    _write_manifest(folder, either)  # first, so that a release that is cut short can be run again
    for name in earlier.keys() - files.keys():
        if (folder / name).is_file() and not _is_in_the_way(folder, name, earlier[name]):
            (folder / name).unlink()
            with suppress(OSError):  # it holds more
                (folder / name).parent.rmdir()
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(folder / name, content)
    _write_manifest(folder, fresh)
    found = []
    for parent, subfolders, names in os.walk(folder):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        found += [Path(parent, name).relative_to(folder).as_posix() for name in names if name[0] != "."]
    return sorted(set(found) - files.keys())


def listed(names: list[str]) -> str:
    return ", ".join(names[:_LISTED]) + f" and {len(names) - _LISTED} more" * (len(names) > _LISTED)


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _is_in_the_way(folder: Path, name: str, ours: list[str]) -> bool:
    path = folder.resolve() / name
    if path.resolve() != path or not path.is_relative_to(folder.resolve()) or path.parent.is_file():
        return True
    return path.exists() and not (path.is_file() and _hash(path.read_bytes()) in ours)


def _read_manifest(path: Path) -> _Hashes:
    try:
        return msgspec.json.decode(path.read_text("utf-8-sig"), type=_Hashes)
    except FileNotFoundError:
        return {}
    except ValueError:
        raise InputError(
            f"{path} is damaged, so the last release cannot be told from your own files. Give another --out."
        ) from None


def _write_manifest(folder: Path, hashes: _Hashes) -> None:
    write_whole(folder / MANIFEST, msgspec.json.format(msgspec.json.encode(hashes)))
