"""Copies out of the gradebook: a backup of it all, and one student's files."""

import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.gradebook.final_marks import StudentGrade
from grader.gradebook.store import FILE_NAME, Gradebook
from grader.support.errors import InputError


def back_up(book: Gradebook, folder: Path) -> None:
    """`folder` becomes a gradebook's folder like any other. A crash leaves no half copy under that name."""
    if any(folder.glob(f"{FILE_NAME}*")):
        raise InputError(
            f"{folder} has a gradebook already, which a backup never replaces. Give a new folder."
        )
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".", suffix=".draft", dir=folder) as drafts:
        book.back_up(Path(drafts, FILE_NAME))
        os.replace(Path(drafts, FILE_NAME), folder / FILE_NAME)


def save_attempts(book: Gradebook, grade: StudentGrade, folder: Path) -> int:
    """Writes each attempt's files under its number, and returns how many files that is."""
    if folder.exists() and any(folder.iterdir()):
        raise InputError(f"{folder} is not empty. Give a new folder.")
    attempts = {(part.owner, e.attempt.number): e.attempt for part in grade.parts for e in part.series.graded}
    has_one_owner, count = len({owner for owner, _ in attempts}) == 1, 0
    for (owner, number), attempt in attempts.items():
        home = folder / (str(number) if has_one_owner else f"{_plain(owner)}-{number}")
        for name, content in book.files(attempt).items():
            if content:  # of other files than code, only the name is kept
                path = home.joinpath(*map(_plain, name.split("/")))
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
                count += 1
    return count


def _plain(name: str) -> str:
    """A student chose this name, and it must stay one name on every system."""
    return re.sub(r'[<>:"/\\|?*]', "_", name).strip(". ") or "_"
