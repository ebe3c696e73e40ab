"""A master notebook: one file that holds the questions, their solutions and their tests."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from grader.authoring.importing.tasks import Task
from grader.homework.tested import question_name
from grader.support.errors import InputError
from grader.support.notebook_files import new_notebook, notebook_bytes

Json = dict[str, Any]


def source_of(cell: Json) -> str:
    return re.sub(r"\r\n?", "\n", "".join(cell.get("source") or ""))


def without_block(source: str, begin: str, end: str, stub: str = "") -> str:
    """The lines from one marker to the other give way to `stub`, which gets the first marker's indentation."""
    block = re.compile(rf"(?m)^([ \t]*).*{begin}(?s:.*?)(?:{end}.*|\Z)(\n?)")
    return block.sub(lambda m: re.sub(r"(?m)^", m[1], stub) + m[2] if stub else "", source)


def points_of(value: object, owner: str) -> float:
    try:
        points = float(value)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        points = -1
    if not 0 <= points <= 1000:
        raise InputError(f"the points of {owner} must be a number from 0 to 1000, but they are {value!r}.")
    return round(points, 6)


@dataclass
class Master:
    """The blank and the solved notebook that it stands for. They have the same cells, and neither has a hidden test."""

    notebook: Json
    folder: Path
    remarks: list[str] = field(default_factory=list)
    data: list[str] = field(default_factory=list)  # paths from the notebook's folder
    _tasks: list[Task] = field(default_factory=list)
    _prompts: dict[int, str] = field(default_factory=dict)  # by the number of a task's cell
    _cells: list[tuple[Json, str, str]] = field(default_factory=list)

    def add(self, cell: Json, blank: str, solved: str) -> int:
        """Gives the cell's number."""
        self._cells.append((cell, blank, solved))
        return len(self._cells)

    def add_answer_cell(self, blank: str, solved: str = "") -> int:
        return self.add({"cell_type": "markdown"}, blank, solved or blank)

    def add_task(
        self, name: str, cell: int, keys: Json, prompt: str, for_a_person: str = "", solution: str = ""
    ) -> None:
        self._tasks.append(Task(question_name(name), cell, keys, for_a_person, solution))
        self._prompts[cell] = prompt

    def tasks(self) -> list[Task]:
        if not self._tasks:
            raise InputError("no question of this notebook has tests or is marked by hand.")
        return self._tasks

    def text_above(self, cell: int) -> str:
        return self._prompts[cell]

    def data_paths(self) -> Iterator[Path]:
        """Modules are found by their imports."""
        for path in ((self.folder / name).resolve() for name in self.data):
            if not (path.exists() and path.is_relative_to(self.folder)):
                self.remarks.append(f"Your notebook lists the file {path.name}, which is not in its folder.")
            elif path.suffix != ".py":
                yield path

    @property
    def last_code_cell(self) -> int:
        numbered = enumerate(self._cells, 1)
        return max((number for number, (cell, *_) in numbered if cell["cell_type"] == "code"), default=1)

    def written(self, is_solved: bool) -> bytes:
        """Only what is listed here is carried over: outputs and metadata may hold answers and tests."""
        cells = []
        for number, (cell, blank, solved) in enumerate(self._cells, 1):
            source = solved if is_solved else blank
            kept = {"cell_type": cell["cell_type"], "id": cell.get("id") or f"cell-{number}", "metadata": {}}
            if cell["cell_type"] == "code":
                kept |= {"outputs": [], "execution_count": None}
            elif images := {n: each for n, each in (cell.get("attachments") or {}).items() if n in source}:
                kept["attachments"] = images
            cells.append(kept | {"source": source.splitlines(keepends=True)})
        metadata = self.notebook.get("metadata") or {}
        metadata = {key: metadata[key] for key in ("kernelspec", "language_info") if key in metadata}
        return notebook_bytes(new_notebook(cells, metadata))
