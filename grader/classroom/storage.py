"""Writing so that a crash leaves the old file or the new one, and taking turns between processes."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import BinaryIO

from grader.errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    draft = path.with_name(f".{path.name}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                yield file
            os.replace(draft, path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. No grade is lost: mend that and run this again."
        ) from error


@contextmanager
def turn(lock: Path, on_wait: Callable[[], None] = lambda: None) -> Iterator[None]:
    """SQLite's file lock works on every system, and ends with its holder."""
    try:
        connection = sqlite3.connect(lock, timeout=0.2, isolation_level=None)
    except sqlite3.OperationalError as error:
        raise InputError(f"Cannot write in {lock.parent}: {error}.") from error
    with closing(connection):
        if not _take(connection, lock):
            on_wait()
            while not _take(connection, lock):
                pass
        yield


def _take(connection: sqlite3.Connection, lock: Path) -> bool:
    try:
        connection.execute("PRAGMA journal_mode = OFF")
        connection.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname != "SQLITE_BUSY":
            raise InputError(f"Cannot write in {lock.parent}: {error}.") from error
        return False
    return True
