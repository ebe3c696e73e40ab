"""Which of a student's cells stand for each cell of the blank."""

import re
from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from grader.homework.matching import likeness_to, match_cells
from grader.homework.source_text import identifiers, mended, new_lines, without_comments
from grader.records.homework import Blank, Cell
from grader.submission import Submission
from grader.submission.effects import effects
from grader.submission.parsing import Unit, parse_cells

# Colab writes Markdown as a string at the margin; Jupyter and editors write a comment.
_BETWEEN_CELLS = re.compile(r'^(?<=\n\n)"""(?s:.*?)"""$|^# (?:In\[.*|%%.*)', re.MULTILINE)

_MOST_SCRIPT_CELLS = 500
# The lines of the two cells that a release adds.
_RELEASED = re.compile(
    r"^(?:import importlib\.util, os, sys|if not importlib\.util\.find_spec\(.grader.\):(?:\n[ \t].*)*"
    r"|import grader|from grader\.notebook import write_data|(?:write_data|grader\.check)\([^()\n]*\)|#.*)$",
    re.MULTILINE,
)


class Group(NamedTuple):
    """The cells that stand for one cell of the blank: a student may have split it, or added to it."""

    place: int  # that cell's number
    cells: list[Cell]
    is_aside: bool = False  # an experiment that belongs to no blank. Its place is that of the next cell


def is_added_by_release(cell: Cell) -> bool:
    """Whether it only sets the grader up, or only calls `grader.check`."""
    return (
        not cell.is_prose
        and "grader" in without_comments(cell.source)
        and not _RELEASED.sub("", cell.source).strip()
    )


def grouped(blank: tuple[Cell, ...], submission: Submission, blanks: Mapping[str, Blank]) -> list[Group]:
    every = cells_of(submission)
    given = {cell.source.strip() for cell in blank}  # Otter's cells call a `grader.check` too
    added = [cell for cell in every if is_added_by_release(cell) and cell.source.strip() not in given]
    cells = [cell for cell in every if cell not in added]
    matched: dict[int, list[Cell]] = {}
    for row, at in sorted(match_cells(blank, cells).items()):
        matched.setdefault(at, []).append(blank[row])
    answers: dict[int, set[str]] = {}
    for each in blanks.values():
        answers.setdefault(each.cell, set()).update(each.names, [each.defines])
    likeness, end = likeness_to(blank), len(blank) + 1
    found = sorted(matched)
    groups = [Group(_next_code(blank, 0, end), added, is_aside=True)] if added else []
    leading: list[Cell] = []
    above: Cell | None = None  # the blank's cell of code that is right above, with no given text between
    for at, cell in enumerate(cells):
        if at in matched:
            above = None if cell.is_prose else matched[at][-1]
            if not cell.is_prose:
                for place, piece in _pieces(cell, matched[at]):
                    groups.append(Group(place, [*leading, piece]))
                    leading = []
        elif not cell.is_prose:
            following = bisect(found, at)
            below = matched[found[following]][0] if following < len(found) else None
            is_nearer_below = (
                above
                and below
                and not below.is_prose
                and (
                    likeness.kept(below, cell) > max(likeness.kept(above, cell), 0.2)
                    or (
                        below.number in answers
                        and above.number not in answers
                        and likeness.kept(above, cell) < 0.2
                    )
                )
            )
            if above is None or leading or is_nearer_below:
                leading.append(cell)
            elif groups[-1].is_aside or _undoes(
                cell, groups[-1], answers.get(above.number or 0, set()), above
            ):
                groups.append(Group(_next_code(blank, above.number or 0, end), [cell], is_aside=True))
            else:
                groups[-1].cells.append(cell)
    return [*groups, Group(end, leading)]


def _next_code(blank: Sequence[Cell], number: int, end: int) -> int:
    return next((cell.number or 0 for cell in blank[number:] if not cell.is_prose), end)


def _undoes(cell: Cell, group: Group, answers: set[str], blank: Cell) -> bool:
    """Whether an added cell sets afresh an answer that the cells above it have given."""
    read: set[str] = set()
    afresh: set[str] = set()
    for unit in parse_cells((cell,)) if answers else ():
        found = effects(unit)
        read |= found.reads
        afresh |= (found.replaces - read) & answers
    above = (
        parse_cells(tuple(Cell(each.number, mended(each.source)) for each in group.cells)) if afresh else ()
    )
    return any(afresh.intersection(unit.binds) and new_lines(unit.source, blank.source) for unit in above)


def cells_of(submission: Submission) -> list[Cell]:
    """A notebook that was saved as a script is cut up again. Empty lines above each part keep its line numbers."""
    if len(submission.cells) != 1 or submission.cells[0].number is not None:
        if not submission.prose:  # a kernel's cells have the numbers of their runs, which are in no order
            return list(submission.cells)
        return sorted((*submission.cells, *submission.prose), key=lambda cell: cell.number or 0)
    source, cells, start = submission.cells[0].source, [], 0
    for found in islice(_BETWEEN_CELLS.finditer(source), _MOST_SCRIPT_CELLS):
        cells += [
            (start, found.start(), False),
            *[(found.start() + 3, found.end() - 3, True)] * (found[0][0] == '"'),
        ]
        start = found.end()
    return [
        Cell(
            None,
            ("" if is_prose else "\n" * source.count("\n", 0, first)) + source[first:end],
            is_prose=is_prose,
        )
        for first, end, is_prose in (*cells, (start, len(source), False))
        if source[first:end].strip()
    ]


def _pieces(cell: Cell, merged: Sequence[Cell]) -> Iterator[tuple[int, Cell]]:
    """A cell that holds several of the blank's is cut where a statement looks like the start of the next."""
    lines, start = cell.source.split("\n"), 0
    units = list(parse_cells((Cell(None, mended(cell.source)),))) if merged[1:] else []
    for one, following in pairwise(merged):
        openings = (
            unit
            for unit in units
            if unit.line > start + 1 and _likeness(unit, following) > _likeness(unit, one)
        )
        end = next((unit.line - 1 for unit in openings), len(lines))
        yield one.number or 0, Cell(cell.number, "\n" * start + "\n".join(lines[start:end]))
        start = end
    yield merged[-1].number or 0, Cell(cell.number, "\n" * start + "\n".join(lines[start:]))


def _likeness(unit: Unit, blank: Cell) -> tuple[bool, bool]:
    is_given = not new_lines(unit.source.partition("\n")[0], blank.source)
    return is_given, not identifiers(blank.source).isdisjoint(unit.binds)
