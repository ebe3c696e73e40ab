"""Writing a file so that a reader, or a crash, never meets half of it."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

DRAFTS = ".*.draft"  # what a writer that was killed leaves behind


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` if the block ends well."""
    draft = path.with_name(DRAFTS.replace("*", os.urandom(6).hex()))
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
        os.replace(draft, path)
    except OSError as error:
        is_locked = sys.platform == "win32" and isinstance(error, PermissionError) and path.is_file()
        reason = "Close this file in the program that has it open, such as Excel, and try again"
        raise OSError(error.errno, reason if is_locked else error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, content: bytes | bytearray, mode: int = 0o666) -> None:
    with replacing(path, mode) as file:
        file.write(content)


def set_aside(path: Path, wanted: bytes) -> Path | None:
    """Rename a file that does not hold `wanted`, and give its new path. Nothing is lost, and no copies pile up."""
    if not path.is_file() or (content := path.read_bytes()) == wanted:
        return None
    from hashlib import sha256

    return path.replace(path.with_stem(f"{path.stem}-old-{sha256(content).hexdigest()[:8]}"))
