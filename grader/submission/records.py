"""A student's code as it was read, and what can be said of a name in it without running anything."""

from msgspec import Struct

from grader.records.notes import Note, Param
from grader.support.errors import InputError

MAX_FILE_BYTES = 200_000_000  # outputs and images included
MAX_CODE_CHARACTERS = 1_000_000  # of all cells and sibling modules together
MAX_CELLS = 10_000


class Cell(Struct, frozen=True):
    number: int | None  # counted from 1 over all of a notebook's cells; None for a .py file
    source: str


class Submission(Struct, frozen=True):
    name: str
    cells: tuple[Cell, ...]
    modules: dict[str, str]  # source of the sibling modules that it imports, by dotted name
    digest: str  # of the code alone: not of the file's name, outputs, prose or line endings


class Location(Struct, frozen=True):
    cell: int | None
    line: int


class Definition(Struct, frozen=True):
    """A top-level name. Indices are into the statements of the analysis's program."""

    statements: tuple[int, ...]  # all that its value, or a call of it, is computed from
    last: int  # the statement that last binds it
    location: Location
    is_stub: bool = False  # an untouched starter
    syntax_fault: Note | None = None  # in its last definition, or in one that it needs
    parameters: tuple[str, ...] | None = None  # of a def or a lambda; `*args` and `**kwargs` keep their stars
    uses: tuple[str, ...] = ()  # the other top-level names that it reads, also through helpers
    global_data: tuple[str, ...] = ()  # those that a call of it reads, functions and modules aside
    unused_parameters: tuple[str, ...] = ()
    earlier: tuple[Location, ...] = ()  # definitions that the last one replaced, stubs aside
    rebound: tuple[tuple[str, Location], ...] = ()  # what a call of it reads, and is replaced further down
    left_out: Location | None = None  # another definition, in a `__main__` block that does not run
    has_return: bool = True  # False for a def that never returns a value


# For the command line and the logs, which must not wait for a catalogue. A test holds the two equal.
REASONS = {
    "absent": "No submission for {exercise} in {folder}: looked for {exercise}.py and {exercise}.ipynb."
    " To get a starter, run grade start {exercise}.",
    "none": "No .py or .ipynb file for {exercise} among the files handed in: {files}.",
    "nothing": "No file was handed in.",
    "ambiguous": "More than one file could be the submission: {files}. Keep one, or name the one to grade.",
    "system": "{file} cannot be read: {reason}.",
    "not_file": "{file} is not a regular file. Name the .py or .ipynb file itself.",
    "link": "{file} is reached through a symbolic link. Hand in the file itself.",
    "empty": "{file} is empty.",
    "no_code": "{file} has no code in any cell.",
    "format": "{file} is a {format} file, not Python code or a notebook. Hand in the .py or .ipynb file.",
    "binary": "{file} is not UTF-8 text. Hand in the .py or .ipynb file, saved as UTF-8.",
    "cut_short": "{file} is cut short: the notebook ends in the middle. Download it again.",
    "damaged": "{file} is a damaged notebook ({reason}). Save it again from Jupyter or Colab.",
    "not_notebook": "{file} is not a Jupyter notebook. Download it again as .ipynb.",
    "too_large": "{file} is larger than the limit of {limit} MB. Clear its outputs and save it again.",
    "too_much_code": "{file} has more than {limit} characters of code.",
    "too_many_cells": "{file} has more than {limit} cells.",
    "too_deep": "{file} is nested too deeply to be a notebook.",
}


class UnreadableSubmission(InputError):
    """There is no code to grade. `note` says why in either language."""

    def __init__(self, reason: str, params: dict[str, Param]) -> None:
        super().__init__(reason, params)
        self.note = Note("unreadable", params, reason)

    def __str__(self) -> str:
        return REASONS[self.note.variant].format_map(self.note.params)
