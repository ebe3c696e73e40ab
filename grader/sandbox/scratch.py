"""Measuring and removing a folder that hostile code has written in."""

import itertools
import os
import stat
from contextlib import suppress

from grader.sandbox import limits


def is_overfull(folder: str) -> bool:
    """A folder that is unreadable, or too deep to measure quickly, counts as overfull."""
    size = count = 0
    pending = [(folder, 0)]
    while pending:
        current, depth = pending.pop()
        try:
            with os.scandir(current) as entries:
                for entry in entries:
                    count += 1
                    size += entry.stat(follow_symlinks=False).st_size
                    if count > limits.DISK_ENTRIES or size > limits.DISK or depth >= limits.NESTING:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        pending.append((entry.path, depth + 1))
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            return True
    return False


def remove(folder: str) -> None:
    """Unlike `shutil.rmtree`, this copes with any depth and mode: subfolders move to the top first."""
    names = (os.path.join(folder, f"{os.getpid()}-{os.urandom(4).hex()}-{n}") for n in itertools.count())
    pending = [folder]
    while pending:
        current = pending.pop()
        with suppress(OSError):
            for entry in list(os.scandir(current)):
                if entry.is_dir(follow_symlinks=False):
                    os.chmod(entry.path, stat.S_IRWXU)
                    pending.append(next(names))
                    os.rename(entry.path, pending[-1])
                else:
                    os.unlink(entry.path)
            os.rmdir(current)
    with suppress(OSError):
        os.rmdir(folder)
