"""The part of a submission that runs, as it is sent to the child."""

from msgspec import Struct


class Statement(Struct, frozen=True):
    """One top-level statement, as Python that compiles on its own."""

    source: str
    line: int  # of its first line, counted from 1 in its cell or file
    cell: int | None = None  # counted from 1 over all of a notebook's cells; None in a .py file
    binds: tuple[str, ...] = ()  # the global names that it may bind


class Program(Struct, frozen=True):
    """Statements run in order under a `__name__` that is not `__main__`. One that fails stops no other."""

    filename: str
    statements: tuple[Statement, ...]
    modules: dict[str, str] = {}  # source of the sibling modules that it imports, by module name
    imports: tuple[str, ...] = ()  # the installed modules that its statements import
