"""Points at which relations may differ: on their borders, beside them, and far away.

One entry of one symbol is moved at a time. Several equations at once are solved by Newton's method.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import islice, pairwise
from random import Random
from typing import Any, NamedTuple

import numpy as np

from grader.formulas.compare.regions import merged
from grader.formulas.evaluate.numeric import UNDEFINED, evaluate
from grader.formulas.evaluate.precise import Precise, each_entry
from grader.formulas.evaluate.sampling import Point, is_in_domain, points, small_sizes
from grader.formulas.tree import Formula, Symbol, apply, minus, names_in, walk
from grader.records.values import Array

DIGITS = 100
_ROUNDS, _MOST_ROOTS, _BISECTIONS, _ZOOMS, _NEWTON_STEPS = 4, 5, 22, 4, 25
_DESCENT_STEPS, _MOST_STALLS = 100, 8
_HALF_LINE = np.concatenate([[1.1e-9, 1.3e-4], np.geomspace(0.013, 1.7e3, 14), [1.1e5, 1.3e8, 1.7e12]])
_LINE = np.concatenate([-_HALF_LINE[::-1], _HALF_LINE])


class Witness(NamedTuple):
    point: Point  # in many digits
    nearby: tuple[Point, ...] = ()  # for a point on a border: others, a hair's breadth away


def gap_of(comparison: Formula) -> Formula:
    return minus(*comparison.args)


def _exactly(point: Point) -> Point:
    mp = Precise(DIGITS).mp
    return {name: each_entry(mp.mpf, np.asarray(value).astype(object)[()]) for name, value in point.items()}


def _precise_gaps(gap: Formula, point: Point) -> Any:
    return np.ravel(Precise(DIGITS).value(gap, _exactly(point)))


class _Line:
    """The points that differ from one point in one entry."""

    def __init__(self, point: Point, symbol: Symbol, random: Random) -> None:
        self.point, self.symbol = point, symbol
        self.place = tuple(int(random.random() * size) for size in np.shape(point[symbol.name]))

    def at(self, value: Any) -> Point:
        array = np.array(self.point[self.symbol.name], dtype=float if isinstance(value, float) else object)
        for place in (self.place, self.place[::-1])[: 1 + self.symbol.definite]:
            array[place] = value
        return self.point | {self.symbol.name: array[()]}

    def allows(self, value: Any) -> bool:
        return is_in_domain(self.at(float(value)), [self.symbol])

    def grid(self) -> list[float]:
        low, high = self.symbol.low, self.symbol.high
        ends = [end + _LINE for end in (low, high) if end] + [_LINE]
        middle = [np.linspace(low, high, 14) + 1e-4] if low is not None and high is not None else []
        return [value for value in merged(*ends, *middle).tolist() if self.allows(value)]

    def witnesses(self, gaps: Sequence[Formula]) -> Iterator[Witness]:
        if self.symbol.among:
            yield from (Witness(_exactly(self.at(value))) for value in self.symbol.among)
            return
        grid, mp = self.grid(), Precise(DIGITS).mp
        marks = []
        for gap in gaps:
            for entry, start, end in self._crossings(gap, grid):
                marks += [start, end]
                root = None if self.symbol.integer else self._root(gap, entry, start, end)
                if root is not None and self.allows(root):
                    hair = [self.at(root + side * mp.mpf("1e-20") * (1 + abs(root))) for side in (-1, 1)]
                    yield Witness(_exactly(self.at(root)), tuple(map(_exactly, hair)))
                    marks += [root + side * 1e-14 * (1 + abs(root)) for side in (-1, 1)]
        marks += [*grid[:: 1 if len(self.point) == 1 else 5], *grid[-1:]]
        if self.symbol.integer:
            marks = sorted({float(np.floor(mark) + up) for mark in marks for up in (0, 1) if abs(mark) < 1e9})
        yield from (Witness(_exactly(self.at(mark))) for mark in marks if self.allows(mark))

    def _crossings(self, gap: Formula, grid: list[float]) -> list[tuple[int, float, float]]:
        """Short stretches in which an entry of the gap changes its sign, gets a value, or just touches 0."""
        found = {value: evaluate(gap, self.at(value)).ravel().tolist() for value in grid}
        width = max(map(len, found.values()), default=0)

        def gap_at(entry: int, value: float) -> float:
            if value not in found:
                found[value] = evaluate(gap, self.at(value)).ravel().tolist()
            return float(found[value][entry % len(found[value])])  # a gap with no value is one NaN

        def sign_at(entry: int) -> Callable[[float], float]:
            return lambda value: 2 if math.isnan(here := gap_at(entry, value)) else (here > 0) - (here < 0)

        stretches = []
        for entry in range(width):
            line, sign = grid, sign_at(entry)
            for zoom in range(_ZOOMS + 1):  # it may cross twice between two points
                sizes = np.abs([gap_at(entry, value) for value in line])
                is_dip = (sizes[1:-1] < sizes[:-2] * (1 - 1e-9)) & (sizes[1:-1] <= sizes[2:])
                dips = [n for n in np.flatnonzero(is_dip) if sign(line[n]) == sign(line[n + 2])][:3]
                finer = (np.linspace(line[n], line[n + 2], 10).tolist() for n in dips if zoom < _ZOOMS)
                line = sorted({*line, *(value for stretch in finer for value in stretch)})
            stretches += [(entry, line[n + 1], line[n + 1]) for n in dips]
            stretches += [(entry, a, b) for a, b in pairwise(line) if sign(a) != sign(b)]
        nearest = sorted(stretches, key=lambda stretch: abs(stretch[1]))[:_MOST_ROOTS]
        return [(entry, *_bisected(sign_at(entry), start, end)) for entry, start, end in nearest]

    def _root(self, gap: Formula, entry: int, start: float, end: float) -> Any:
        """By the secant method on gap/slope, for which a double root or a kink is a simple root."""
        mp = Precise(DIGITS).mp
        nudge = mp.mpf("1e-48")

        def distance(value: Any) -> Any:
            here, there = (_precise_gaps(gap, self.at(value + step))[entry] for step in (0, nudge))
            return here and here * nudge / (there - here)

        for first in (start, end):
            with suppress(*UNDEFINED):
                value, steps = mp.mpf(first), 1
                away = distance(value)
                for _ in range(12 * bool(away)):
                    step = away * steps
                    value -= step
                    before, away = away, distance(value)
                    if abs(away) < 1e-34 * (1 + abs(value)) and not value.imag:
                        return value if abs(value) > 1e-32 else mp.zero
                    steps = step / (before - away)
        return None


def _bisected(sign: Callable[[float], float], start: float, end: float) -> tuple[float, float]:
    for _ in range(_BISECTIONS * (start != end)):
        middle = (start + end) / 2
        start, end = (middle, end) if sign(middle) == sign(start) else (start, middle)
    return start, end


def _flat(point: Point, moved: Sequence[Symbol]) -> Array:
    return np.concatenate([np.ravel(point[symbol.name]) for symbol in moved])


def _moved(point: Point, moved: Sequence[Symbol], flat: Any) -> Point:
    point, start = dict(point), 0
    for symbol in moved:
        shape = np.shape(point[symbol.name])
        array = flat[start : (start := start + math.prod(shape))].reshape(shape)
        point[symbol.name] = ((array + array.T) / 2 if symbol.definite else array)[()]
    return point


def _zero_of_factor(key: Formula, answer: Formula, point: Point, moved: Sequence[Symbol]) -> Witness | None:
    """Where the answer's gap vanishes and the key's does not. No line meets the one zero of a factor x² + y²."""
    at = partial(_moved, point, moved)

    def size(gap: Formula, there: Point) -> Any:
        return np.linalg.norm(evaluate(gap, there).ravel())

    def factor(flat: Array) -> Any:
        return size(answer, there := at(flat)) / size(key, there)

    value, least, stalls = _flat(point, moved), np.inf, 0
    for _ in range(_DESCENT_STEPS):
        here = factor(value)
        least, stalls = (here, 0) if here < 0.9 * least else (least, stalls + 1)
        slope = np.array([factor(value + nudge) - here for nudge in 1e-8 * np.eye(value.size)]) / 1e-8
        step = here * slope / (slope @ slope) if here else 0 * value
        value = value - step
        if stalls > _MOST_STALLS or not np.abs(value).max() < 1e3:
            return None
        if np.linalg.norm(step) < 1e-6:
            break
    # The search is rough. A written factor vanishes at simple numbers, and the witness is then judged exactly.
    simple = [Fraction(entry).limit_denominator(200) for entry in value]
    exact = at(np.array([Precise(DIGITS).number(str(entry)) for entry in simple]))
    is_fair = is_in_domain(exact, moved) and 1e-6 < size(key, exact) < np.inf
    return Witness(_exactly(exact)) if is_fair else None


def _solved(gaps: Sequence[Formula], point: Point, moved: Sequence[Symbol]) -> Witness | None:
    """A point near this one at which every entry of every gap is 0."""
    start, at = _flat(point, moved), partial(_moved, point, moved)

    def residuals(flat: Array) -> Array:
        return np.concatenate([evaluate(gap, at(flat)).ravel() for gap in gaps])

    value, current = start, residuals(start)
    for _ in range(_NEWTON_STEPS):
        slopes = np.column_stack(
            [(residuals(value + nudge) - current) / 1e-6 for nudge in 1e-6 * np.eye(start.size)]
        )
        if not np.isfinite(slopes).all():
            return None
        inverse = np.linalg.pinv(slopes, rcond=1e-7)
        step = inverse @ current
        value, before = value - step, current
        current = residuals(value)
        if np.linalg.norm(step) < 1e-7:
            break
    if not np.linalg.norm(current) <= 1e-7 * np.linalg.norm(slopes) or before.shape != current.shape:
        return None
    mp = Precise(DIGITS).mp
    exact = each_entry(mp.mpf, value.astype(object))
    for _ in range(12):  # each step gains some digits
        left = np.concatenate([_precise_gaps(gap, at(exact)) for gap in gaps])
        if max(map(abs, left)) <= 1e-32 * np.linalg.norm(slopes):
            exact = np.where(np.abs(exact) < 1e-28, mp.zero, exact)
            hair = np.cos(np.arange(1, start.size + 1)) * 1e-20
            others = {name: value * (1 + mp.mpf("1e-20")) for name, value in _exactly(at(exact)).items()}
            nearby = (_exactly(at(exact + hair)), others)
            return Witness(_exactly(at(exact)), nearby) if is_in_domain(at(exact), moved) else None
        exact = exact - inverse @ left
    return None


def comparisons_in(relation: Formula) -> list[Formula]:
    return [node for node in walk(relation) if node.op == "relation" and node.text not in ("and", "or")]


def _systems(relation: Formula) -> list[list[Formula]]:
    """The gaps of equations that are to hold together."""
    groups = (node.args for node in walk(relation) if node.op == "relation" and node.text == "and")
    systems = ([gap_of(part) for part in group if part.text == "="] for group in groups)
    return [system for system in systems if len(system) > 1]


def witnesses(relations: Formula, symbols: Sequence[Symbol], inside: list[Witness]) -> Iterator[Witness]:
    """The caller adds to `inside` those that are in its set. The search goes on from there, to reach every border."""
    comparisons = list(dict.fromkeys(comparisons_in(relations)))
    gaps, random = [gap_of(comparison) for comparison in comparisons], Random(0)
    used = [s for s in symbols if s.name in names_in(apply("list", *gaps)) and not (s.one_hot or s.classes)]
    free = [symbol for symbol in used if not (symbol.integer or symbol.among)]
    equations = [gap for gap, comparison in zip(gaps, comparisons, strict=True) if comparison.text in "=≠"]
    is_one_line = len(used) == 1 and not used[0].shape
    rounds = _ROUNDS if any(symbol.shape for symbol in used) else _ROUNDS * len(gaps)
    small = small_sizes(symbols)
    sizes = [small, {name: size + 1 for name, size in small.items()}]
    for point in islice(points(symbols, sizes), 1 if is_one_line else rounds):
        yield Witness(_exactly(point))
        several = [gap for gap in equations if evaluate(gap, point).size > 1]
        systems = [[gap] for gap in several] + _systems(relations)
        for system, moved in ((s, m) for s in systems for m in [*([symbol] for symbol in free), free] if m):
            with suppress(*UNDEFINED):
                if witness := _solved(system, point, moved):
                    yield witness
        for symbol in used:
            inside.clear()
            moving = [gap for gap in gaps if gap not in several and symbol.name in names_in(gap)]
            yield from _Line(point, symbol, random).witnesses(moving)
            near = [w.point for w in inside if not w.nearby and np.all(np.abs(w.point[symbol.name]) < 20)]
            if near and len(gaps) > 2:
                point = {
                    name: np.asarray(value, float)[()]
                    for name, value in near[int(random.random() * len(near))].items()
                }
    is_pair = len(comparisons) == 2 and list(relations.args) == comparisons
    for point in islice(points(symbols, sizes), 2 if is_pair and free else 0):
        with np.errstate(all="ignore"):
            witness = _zero_of_factor(gaps[0], gaps[1], point, free)
        yield from filter(None, [witness])
