"""An exercise's blank and solved notebooks, read and recorded."""

import hashlib
import sysconfig
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path, PurePosixPath

import numpy as np
from msgspec import structs

from grader.course.cache import Sources, cached
from grader.course.specs import shown
from grader.homework.recording import Recording, record
from grader.homework.solved import Solved
from grader.homework.stage import solution_of
from grader.records.homework import Blank, Cell, Homework
from grader.records.values import decode, encode
from grader.sandbox.protocol import Runner
from grader.submission.reading import notebook_cells, read_text
from grader.submission.siblings import find_modules, python_files
from grader.support.errors import InputError


def read_notebook(path: Path, sources: Sources) -> tuple[bytes, tuple[Cell, ...], dict[str, str]]:
    """Its bytes, all its cells, and the modules beside it that it imports."""

    def fetch(relative: PurePosixPath) -> str | None:
        content = sources.read(path.parent / relative) if (path.parent / relative).parent.is_dir() else None
        return None if content is None else read_text(content, str(relative))

    content = sources.read(path)
    if content is None:
        raise InputError(f"there is no file {shown(path)}.")
    cells = notebook_cells(content, shown(path))
    return (
        content,
        cells,
        find_modules(
            tuple(cell for cell in cells if not cell.is_prose), fetch, partial(python_files, path.parent)
        ),
    )


def read_homework(blank: Path, solved: Path, sources: Sources) -> Homework:
    content, cells, modules = read_notebook(blank, sources)
    _, solved_cells, solved_modules = read_notebook(solved, sources)
    return Homework(cells, modules, content, solved_cells=solved_cells, solved_modules=solved_modules)


def recorded(homework: Homework, files: Mapping[str, bytes], runner: Runner) -> Solved:
    """The solution may take minutes, so it runs once for as long as the notebooks and their data stay the same."""
    made_from = [[cell.source for cell in cells] for cells in (homework.cells, homework.solved_cells)]
    digest = hashlib.sha256(
        encode([made_from, homework.modules, homework.solved_modules, sorted(files.items())])
    ).hexdigest()

    def make(sources: Sources) -> bytes:
        made = record(homework.cells, homework.modules, solution_of(homework), files, runner)
        if any(each.failure.type == "ModuleNotFoundError" for each in made.troubles):
            # The solution then runs again once something is installed.
            sources.listing(Path(sysconfig.get_path("purelib")))
        return encode(made)

    recording = decode(cached(("recording", digest), make, np.__version__), Recording)
    whole = structs.replace(
        homework, seconds=recording.seconds, before=recording.before, stored=recording.stored
    )
    return Solved(whole, recording, files, runner)


def for_plan(solved: Solved, blanks: Sequence[Blank], public: bool, secret: bool) -> Homework:
    homework = solved.homework
    if secret:
        return homework.blank
    spied = {
        each.cell: solved.recording.tasks[each.cell].spied[each.trains_with]
        for each in blanks
        if each.trains_with
    }
    homework = structs.replace(
        homework, results={cell: [*filter(None, each.results)] for cell, each in spied.items()}
    )
    return structs.replace(homework, solved_cells=(), solved_modules={}) if public else homework
