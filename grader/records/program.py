"""The part of a submission that runs, as it is sent to the child."""

from msgspec import Struct


class Statement(Struct, frozen=True):
    """One top-level statement, as Python that compiles on its own."""

    source: str
    line: int  # of its first line, counted from 1 in its cell or file
    cell: int | None = None  # counted from 1 over all of a notebook's cells; None in a .py file
    binds: tuple[str, ...] = ()  # the global names that it may bind
    echoes: bool = False  # the expression that ends a cell, whose value becomes `_`


class Program(Struct, frozen=True):
    """Statements run in order. One that fails stops no other."""

    filename: str
    statements: tuple[Statement, ...]
    modules: dict[str, str] = {}  # source of the sibling modules that it imports, by module name
    imports: tuple[str, ...] = ()  # the installed modules that its statements import
    as_main: bool = False  # whether `__name__` is `__main__`
    runs_on_load: bool = True  # otherwise each statement runs when a probe names it
