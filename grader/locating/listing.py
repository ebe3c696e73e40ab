"""The student's code, with one line marked."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from grader.records.notes import LINE_MARK, Block, Param

_LONGEST_LINE, _MOST_LINES, _AROUND = 200, 400, 3
Line = Annotated[str, Meta(max_length=_LONGEST_LINE)]


def cut(line: str) -> str:
    return line if len(line) <= _LONGEST_LINE else f"{line[: _LONGEST_LINE - 1]}…"


class Place(Struct, frozen=True):
    line: int  # counted from 1 in its file or cell
    cell: int | None = None
    module: Line = ""  # a sibling module's name; empty for the submission itself

    @property
    def params(self) -> dict[str, Param]:
        known = {"line": self.line, "cell": self.cell, "module": self.module or None}
        return {name: value for name, value in known.items() if value is not None}


class Listing(Struct, frozen=True):
    """One function."""

    start: Place
    lines: Annotated[list[Line], Meta(max_length=_MOST_LINES)]

    @classmethod
    def of(cls, start: Place, lines: Sequence[str]) -> "Listing":
        return cls(start, [cut(line.expandtabs(4).rstrip()) for line in lines[:_MOST_LINES]])


def marked_line(place: Place, listings: Iterable[Listing]) -> Block | None:
    """None for a place that is in none of the functions."""
    for listing in listings:
        start, row = listing.start, place.line - listing.start.line
        if (start.cell, start.module) == (place.cell, place.module) and 0 <= row < len(listing.lines):
            first = max(0, row - _AROUND)
            lines = textwrap.dedent("\n".join(listing.lines[first : row + _AROUND + 1])).split("\n")
            width = len(str(start.line + first + len(lines) - 1))
            rows = [
                f"{LINE_MARK if number == place.line else ' '} {number:{width}} | {line}".rstrip()
                for number, line in enumerate(lines, start.line + first)
            ]
            heading = [f"# {place.module}.py"] if place.module else []
            heading += [] if place.cell is None else [f"# cell {place.cell}"]
            return Block("code", "\n".join([*heading, *rows]), marked_row=len(heading) + row - first + 1)
    return None
