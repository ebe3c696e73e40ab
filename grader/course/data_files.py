"""The files that an exercise gives to student code, byte for byte."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from grader.course.cache import Sources
from grader.sandbox import limits
from grader.support.errors import InputError


def found_at(path: Path, name: str, sources: Sources) -> Iterator[tuple[str, Path]]:
    """A file, or each file beneath a folder, with its name in the working folder. Hidden ones are left out."""
    if path.is_dir():
        if name.count("/") >= limits.NESTING // 2:
            raise InputError(f"{name} is nested deeper than the limit of {limits.NESTING // 2} folders.")
        for entry in sources.listing(path):
            yield from found_at(path / entry, f"{name}/{entry}", sources)
    elif path.is_file():
        yield name, path
    else:
        raise InputError(
            f"there is no file or folder {os.path.relpath(path)}. Paths start from the spec's folder."
        )


def refuse_too_large(paths: Mapping[str, Path]) -> None:
    """Before any is read."""
    limits.refuse_data_files({name: path.stat().st_size for name, path in paths.items() if path.is_file()})
