"""Taking turns between processes."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from grader.support.errors import InputError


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
