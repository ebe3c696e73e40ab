"""What a plan holds for an instructor's tests."""

from msgspec import Struct

from grader.records.notes import Text


class Comparison(Struct, frozen=True):
    """An assertion that is decided outside the student's process."""

    source: str  # a statement that raises if it fails. The values that were sent are `_0`, `_1` and so on
    written: str  # as the instructor has it
    is_certain: bool  # it is in no loop or branch, so a test that does not send its values has failed


class Trial(Struct, frozen=True):
    """One test."""

    statements: list[str]  # for the student's child
    written: list[str]  # each of them as the instructor has it
    comparisons: dict[int, Comparison]
    imports: list[str]  # that the comparisons need
    echoes: bool  # the last statement is an expression
    shows: str = ""
    gives_points: bool = False  # its last line is a number: the points that were earned
    weight: float = 1
    hint: Text = Text()
    weakness: str = ""  # why a student could fool it


class Key(Struct, frozen=True):
    public: list[Trial]
    marking: list[Trial]  # all the tests; in a public plan, the public ones again
    replaces_cell: bool
    all_or_nothing: bool
    has_hidden: bool = False
