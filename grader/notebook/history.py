"""A homework notebook, put together again from the cells that a kernel has run.

The history has no Markdown and no cell ids, and its cells were run many times and in any order.
"""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from grader.homework.grouping import is_added_by_release
from grader.homework.matching import likeness_to
from grader.homework.source_text import identifiers, mended, new_lines
from grader.records.homework import Blank, Cell
from grader.submission.effects import effects
from grader.submission.parsing import parse_cells

_ALIKE, _SAME_CELL, _AS_GOOD = 0.45, 0.7, 0.02
_SHOWS = re.compile(r"\b(?:print|plot|scatter|hist|barh?|imshow)\(")


class _Run(NamedTuple):
    cell: Cell
    sets: set[str]  # the names that it gives a value without reading them
    touches: set[str]  # those, and the names that it changes
    is_broken: bool


def _run(cell: Cell) -> _Run:
    units = parse_cells((Cell(cell.number, mended(cell.source)),))
    sets, touches, read = set[str](), set[str](), set[str]()
    for unit in units:
        found = effects(unit)
        read |= found.reads
        sets |= {*unit.binds} - read
        touches |= {*unit.binds, *found.changes}
    return _Run(cell, sets, touches, any(unit.fault for unit in units))


def latest_runs(
    history: Sequence[Cell], cells: tuple[Cell, ...], blanks: Sequence[Blank]
) -> tuple[Cell, ...]:
    """The latest run of each of the blank's `cells`, in their order. One that never ran stays as it was given."""
    placing = _Placing(cells, blanks)
    for cell in history:
        if not is_added_by_release(cell):
            placing.add(_run(cell))
    ordered = [
        each
        for place, given in placing.given.items()
        for each in [run.cell for run in placing.runs[place]] or [Cell(None, given.cell.source)]
    ]
    return tuple(_with_helpers(ordered, placing.others))


class _Placing:
    def __init__(self, cells: tuple[Cell, ...], blanks: Sequence[Blank]) -> None:
        self._likeness = likeness_to(cells)
        self.given = {cell.number or 0: _run(cell) for cell in cells if not cell.is_prose}
        self._answers: dict[int, set[str]] = {place: set() for place in self.given}
        for blank in (blank for blank in blanks if not blank.module and blank.cell in self.given):
            self._answers[blank.cell] |= {*blank.names, blank.defines} - {""}
        self._showing = {blank.cell for blank in blanks if blank.shows}
        self.runs: dict[int, list[_Run]] = {place: [] for place in self.given}  # several, if it was split
        self.others: list[_Run] = []
        self._last = 0

    def add(self, run: _Run) -> None:
        place = self._place_of(run)
        if place is None:
            self.others.append(run)
            return
        kept = [each for each in self.runs[place] if not self._replaces(run, each, place)]
        self.runs[place], self._last = [*kept, run], place

    def _score(self, run: _Run, place: int) -> float:
        given, answers = self.given[place], self._answers[place]
        likeness = self._likeness.of(given.cell, run.cell)
        expected = answers | given.sets
        if expected and not (run.is_broken or expected & run.touches):
            return 0  # it only looks at the cell's names, as `print(theta)` does
        return likeness + _ALIKE * bool(answers & run.sets and likeness < 1)

    def _place_of(self, run: _Run) -> int | None:
        unchanged = [place for place, given in self.given.items() if given.cell.source == run.cell.source]
        scores = {place: self._score(run, place) for place in unchanged or self.given}
        best = max(scores.values(), default=0)
        ties = [place for place, score in scores.items() if score >= max(best - _AS_GOOD, _ALIKE)]
        # Where no word tells the cells apart, it is a cell that ran before, or else the next one down.
        again = [
            p for p in ties or self._showing if any(_is_edit(run, each) for each in self.runs.get(p, ()))
        ]
        if again or ties:
            return next(iter(again or [place for place in ties if place > self._last] or ties))
        following = next((place for place in self.given if place > self._last), 0)
        wordless = [p for p in sorted(self.given) if not re.search(r"\w", self.given[p].cell.source)]
        empty = (
            place
            for place in (following, *wordless)
            if place in self._showing and all(self._is_untouched(each, place) for each in self.runs[place])
        )
        return next(empty, None) if _SHOWS.search(run.cell.source) else None

    def _is_untouched(self, run: _Run, place: int) -> bool:
        return not new_lines(run.cell.source, self.given[place].cell.source)

    def _replaces(self, run: _Run, earlier: _Run, place: int) -> bool:
        given = self.given[place].cell
        is_whole = self._likeness.kept(given, run.cell) > _SAME_CELL
        is_untouched = self._is_untouched(earlier, place)
        is_anew = bool(run.sets & earlier.sets & self._answers[place]) or not self._answers[place]
        return is_whole or is_untouched or is_anew or earlier.is_broken or _is_edit(run, earlier)


def _is_edit(run: _Run, earlier: _Run) -> bool:
    one, other = (re.findall(r"\w+", each.cell.source[:4000]) for each in (run, earlier))
    return run.sets == earlier.sets and SequenceMatcher(None, one, other).ratio() > _SAME_CELL


def _with_helpers(ordered: list[Cell], others: Sequence[_Run]) -> list[Cell]:
    """An added cell goes above the first cell that uses a name which only it sets. The rest were experiments."""
    latest = {name: run for run in others if not run.is_broken for name in run.sets}
    placed: list[Cell] = []
    known: set[str] = set()

    def place(run: _Run) -> None:
        used = identifiers(run.cell.source) - run.sets - known
        known.update(run.sets)
        for name in sorted(used & latest.keys()):
            if name not in known:
                place(latest[name])
        placed.append(run.cell)

    for cell in ordered:
        place(_run(cell))
    return placed
