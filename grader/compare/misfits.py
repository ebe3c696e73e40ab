"""Values that cannot be read in the form of the right one."""

from grader.records.notes import Note


class Misfit(Exception):
    """The value cannot be read as an answer of the expected form."""

    def __init__(self, note: Note) -> None:
        self.note = note


class Unusable(Misfit):
    """It is nothing, or not finite numbers."""
