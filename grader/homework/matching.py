"""Which of a notebook's cells is which of the blank's: by id where there is one, else by content and order."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from grader.records.homework import Cell

_ALIKE, _SURELY_ALIKE, _NEAR_THE_BEST = 0.3, 0.6, 0.75
_MOST_CHARACTERS = 4000  # of a cell, that are compared


@lru_cache(maxsize=4096)
def _words(source: str) -> frozenset[str]:
    words = re.findall(r"\w+", source.lstrip()[:_MOST_CHARACTERS])
    return frozenset([*words, *map(" ".join, pairwise(words))])


class Likeness:
    """A word counts for more the fewer of the blank's cells have it, so the markers in every blank say little."""

    def __init__(self, blank: Sequence[Cell]) -> None:
        self.blank = blank
        counts = Counter(word for cell in blank for word in _words(cell.source))
        self._weights = {word: 1 / math.sqrt(count) for word, count in counts.items()}
        self._totals = {cell.source: self._weight(_words(cell.source)) for cell in blank}

    def _weight(self, words: frozenset[str]) -> float:
        return sum(map(self._weights.__getitem__, words))

    def kept(self, blank: Cell, cell: Cell) -> float:
        """The share of the blank's cell that is in `cell`."""
        shared = _words(blank.source) & _words(cell.source)
        return self._weight(shared) / self._totals[blank.source] if shared else 0

    def of(self, blank: Cell, cell: Cell) -> float:
        if blank.is_prose != cell.is_prose:
            return 0
        if blank.source == cell.source:
            return 1
        shared = len(_words(blank.source) & _words(cell.source))
        return 0.7 * self.kept(blank, cell) + 0.3 * shared / len(_words(cell.source)) if shared else 0


@lru_cache(maxsize=16)
def likeness_to(blank: tuple[Cell, ...]) -> Likeness:
    return Likeness(blank)


@lru_cache(maxsize=1024)  # most cells are the same for a whole class
def _likeness_to_each(likeness: Likeness, cell: Cell) -> list[float]:
    return [likeness.of(each, cell) for each in likeness.blank]


def match_cells(blank: tuple[Cell, ...], cells: Sequence[Cell]) -> dict[int, int]:
    """For each position in `blank` that was found, its position in `cells`. Merged cells share one."""
    likeness = likeness_to(blank)
    columns = [_likeness_to_each(likeness, Cell(None, cell.source, is_prose=cell.is_prose)) for cell in cells]
    scores = [[column[row] for column in columns] for row in range(len(blank))]
    found = _by_id(blank, cells, scores)
    found |= _in_order(scores, found)
    lost = [row for row in range(len(blank)) if row not in found]
    unused = set(range(len(cells))) - set(found.values())
    moved = ((scores[row][at], row, at) for row in lost for at in unused if scores[row][at] >= _SURELY_ALIKE)
    for _, row, at in sorted(moved, reverse=True):
        if row not in found and at in unused:
            found[row] = at
            unused.remove(at)
    for row in (row for row in lost if row not in found):
        before = max((each for each in found if each < row), default=None)
        after = min((each for each in found if each > row), default=None)
        gap = range(0 if before is None else found[before] + 1, len(cells) if after is None else found[after])
        rewritten = [at for at in gap if at in unused and cells[at].is_prose == blank[row].is_prose]
        if rewritten:
            found[row] = max(rewritten, key=lambda at: (scores[row][at], -at))
            unused.remove(found[row])
        elif not blank[row].is_prose:
            code = [at for at, cell in enumerate(cells) if not cell.is_prose]
            holder = max(code, key=lambda at: likeness.kept(blank[row], cells[at]), default=None)
            if holder is not None and (len(code) == 1 or _holds(likeness, blank, row, cells, holder, found)):
                found[row] = holder
    return found


def _holds(
    likeness: Likeness, blank: Sequence[Cell], row: int, cells: Sequence[Cell], at: int, found: dict[int, int]
) -> bool:
    """Whether a cell that is another of the blank's has this one's own words too, as after a merge."""
    others = (_words(blank[other].source) for other, place in found.items() if place == at)
    own = _words(blank[row].source).difference(*others)
    return (
        likeness.kept(blank[row], cells[at]) >= _ALIKE and len(own & _words(cells[at].source)) > len(own) / 2
    )


def _by_id(blank: Sequence[Cell], cells: Sequence[Cell], scores: list[list[float]]) -> dict[int, int]:
    """Some tools number the cells afresh, so ids count only if they agree with the content on the whole."""
    counts = Counter(cell.id for cell in (*blank, *cells))
    places = {cell.id: at for at, cell in enumerate(cells) if cell.id and counts[cell.id] == 2}
    found = {
        row: places[cell.id]
        for row, cell in enumerate(blank)
        if cell.id in places and cells[places[cell.id]].is_prose == cell.is_prose
    }
    misled = [
        row for row, at in found.items() if scores[row][at] < _ALIKE and max(scores[row]) >= _SURELY_ALIKE
    ]
    return (
        {} if len(misled) > len(found) / 10 else {row: at for row, at in found.items() if row not in misled}
    )


def _in_order(scores: list[list[float]], taken: dict[int, int]) -> dict[int, int]:
    """The pairs in rising order whose scores add up to the most."""
    rows = [row for row in range(len(scores)) if row not in taken]
    columns = sorted(set(range(len(scores[0]) if scores else 0)) - set(taken.values()))
    best = [[0.0] * (len(columns) + 1)]
    for row in rows:
        above, here = best[-1], [0.0]
        # Else a moved cell loses its place to a look-alike.
        least = max(_ALIKE, _NEAR_THE_BEST * max(scores[row], default=0))
        for n, column in enumerate(columns):
            score = scores[row][column]
            here.append(max(here[n], above[n + 1], above[n] + score if score >= least else 0))
        best.append(here)
    found, i, j = {}, len(rows), len(columns)
    while i and j:
        if best[i][j] == best[i][j - 1]:
            j -= 1
        elif best[i][j] == best[i - 1][j]:
            i -= 1
        else:
            i, j = i - 1, j - 1
            found[rows[i]] = columns[j]
    return found
