"""A student's code as it was read, and what can be said of a name in it without running anything."""

from msgspec import Struct

from grader.records.homework import Cell
from grader.records.notes import Note, Param
from grader.submission import syntax
from grader.support.errors import InputError
from grader.support.message_files import built_in_message

MAX_FILE_BYTES = 200_000_000  # outputs and images included
MAX_CODE_CHARACTERS = 1_000_000  # of all cells and sibling modules together
MAX_CELLS = 10_000


class Submission(Struct, frozen=True):
    name: str
    cells: tuple[Cell, ...]
    modules: dict[str, str]  # source of the sibling modules that it imports, by dotted name
    digest: str  # of the code alone: not of the file's name, outputs, prose or line endings
    prose: tuple[Cell, ...] = ()  # a notebook's Markdown cells

    @property
    def is_only_text(self) -> bool:
        return bool(self.prose) and not self.cells


class Location(Struct, frozen=True):
    cell: int | None
    line: int


class Definition(Struct, frozen=True):
    """A top-level name. Indices are into the statements of the analysis's program."""

    statements: tuple[int, ...]  # all that its value, or a call of it, is computed from
    last: int  # the statement that last binds it
    location: Location
    is_stub: bool = False  # an untouched starter
    is_broken: bool = False  # its last definition does not parse
    syntax_fault: Note | None = None  # in its last definition, or in one that it needs
    function: syntax.Function | None = None  # where it is a def or a lambda
    uses: tuple[str, ...] = ()  # the other top-level names that it reads, also through helpers
    global_data: tuple[str, ...] = ()  # those that a call of it reads, functions and modules aside
    earlier: tuple[Location, ...] = ()  # definitions that the last one replaced, stubs aside
    rebound: tuple[tuple[str, Location], ...] = ()  # what a call of it reads, and is replaced further down

    @property
    def unused_parameters(self) -> tuple[str, ...]:
        return syntax.unused_parameters(self.function) if self.function else ()

    @property
    def has_return(self) -> bool:
        """False for a def that never returns a value."""
        return syntax.has_return(self.function) if self.function else True


class UnreadableSubmission(InputError):
    """There is no code to grade. `note` says why in either language."""

    def __init__(self, reason: str, params: dict[str, Param]) -> None:
        super().__init__(reason, params)
        self.note = Note("unreadable", params, reason)
        self.is_absent = reason == "absent"  # the student has not started this exercise

    def __str__(self) -> str:
        return str(built_in_message("en", self.note.key)).replace("`", "").format_map(self.note.params)
