"""The instructor's two notebooks, and the recording of the solved one."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property

from grader.homework.placing import PlacedNotebook
from grader.homework.recording import RecordedCall, Recording, label, named_attributes
from grader.homework.stage import Setting, Stage, Visit, solution_of
from grader.records.homework import Blank, Homework
from grader.sandbox.protocol import Runner


@dataclass
class Solved:
    homework: Homework
    recording: Recording
    files: Mapping[str, bytes]
    runner: Runner

    @cached_property
    def attributes(self) -> list[str]:
        return named_attributes(self.homework.cells, self.homework.modules)

    @cached_property
    def notebook(self) -> PlacedNotebook:
        return self.placed({})

    def placed(self, blanks: Mapping[str, Blank]) -> PlacedNotebook:
        return PlacedNotebook(self.homework.cells, self.homework.modules, solution_of(self.homework), blanks)

    def calls(self, cell: int, module: str, function: str) -> list[RecordedCall]:
        """Of a function or a method; for a class, those of its methods that start from a new object."""
        key = label(cell, module, function)
        return [
            call
            for call in self.recording.calls
            if call.key == key or (call.key.startswith(f"{key}.") and not call.has_state)
        ]

    @contextmanager
    def visit(self, blank: Blank, seed: int | None = None) -> Iterator[Visit | None]:
        """Runs the solution as a student's notebook will be run. None if it lacks that cell."""
        notebook, setting = self.placed({"": blank}), Setting(self.homework, self.files, self.runner)
        with (
            closing(Stage(setting, notebook, on_stored_values=True, seed=seed)) as stage,
            closing(stage.visits(notebook.asked_at)) as visits,
        ):
            yield next(visits, None)
