"""Points that chance would miss: |x − 10⁵| changes its mind far away, and asin(x − 50) is real on a short stretch."""

from collections.abc import Iterator, Sequence
from itertools import islice, product

import numpy as np

from grader.formulas.evaluate.numeric import evaluate, kink_gaps
from grader.formulas.evaluate.sampling import Point, is_in_domain, points
from grader.formulas.functions import COMPARISONS, SWITCHES
from grader.formulas.tree import OVER_INDEX, Formula, Symbol, apply, minus, names_in, number, rewrite, walk
from grader.records.values import Array

_MOST_BORDERS, _MOST_NODES, _MOST_SYMBOLS, _MOST_DIPS, _MOST_REGIONS = 8, 100, 4, 6, 8
_ZOOMS, _MOST_KINKS, _SECANT_STEPS = 5, 4, 10
_HALF_LINE = np.geomspace(1.1e-9, 1.3e15, 200)  # no point of it is round, and so none is on a kink
_LINE = np.concatenate([-_HALF_LINE[::-1], _HALF_LINE])
_ENDING_AT_ONE = ("asin", "acos", "atanh", "acosh", "asec", "acsc", "acoth", "asech", "floor", "ceil")


def merged(*lines: Array) -> Array:
    """In order, and each point once. `np.unique` would import `numpy.ma`, which takes longer than a comparison."""
    return np.array(sorted({point for line in lines for point in line.ravel().tolist()}))


def _borders_of(node: Formula) -> list[Formula]:
    """What is 0 where this node switches, or starts to have a real value."""
    if node.op == "pow" and not node.args[1].text.isdigit():
        return [node.args[0].args[0] if node.args[0].op == "pow" else node.args[0]]
    if node.op != "call":
        return []
    first, *rest = node.args
    if node.text in _ENDING_AT_ONE:
        return [apply("add", first, number(end)) for end in (-1, 1)]
    if node.text == "sqrt" and first.op == "pow":  # √u² is |u|
        return [first.args[0]]
    if node.text in (*SWITCHES, *COMPARISONS, "sqrt", "log"):
        return [minus(first, rest[0]) if rest else first]
    return []


def _is_plain(border: Formula) -> bool:
    """Short, and such that it can be evaluated along a whole line at once."""
    nodes = list(walk(border))
    return len(nodes) <= _MOST_NODES and not any(
        node.op in ("list", "gradient", *OVER_INDEX) for node in nodes
    )


def _along(border: Formula, point: Point, name: str, line: Array) -> Array:
    return np.broadcast_to(evaluate(border, point | {name: line}), line.shape)


def _refined(border: Formula, point: Point, name: str) -> Array:
    """The line, made ever finer wherever the border dips towards 0: it may cross twice between two points."""
    line = _LINE
    for _ in range(_ZOOMS):
        size = np.abs(_along(border, point, name, line))
        dips = np.flatnonzero((size[1:-1] < size[:-2] * (1 - 1e-12)) & (size[1:-1] <= size[2:]))
        if not dips.size:
            break
        dips = dips[np.argsort(np.abs(line[dips]), kind="stable")[:_MOST_DIPS]]
        line = merged(line, np.linspace(line[dips], line[dips + 2], 24))
    return line


def _inside_regions(borders: Sequence[Formula], point: Point, symbol: Symbol) -> Iterator[float]:
    """Two values of the symbol for each way in which the borders' signs combine."""
    line = merged(*(_refined(border, point, symbol.name) for border in borders))
    low, high = -np.inf if symbol.low is None else symbol.low, np.inf if symbol.high is None else symbol.high
    line = line[(low < line) & (line < high)]
    values = np.column_stack([_along(border, point, symbol.name, line) for border in borders])
    patterns = (values > 0) @ 2 ** np.arange(len(borders))
    runs = np.split(np.arange(line.size), np.flatnonzero(np.diff(patterns)) + 1)
    regions: dict[int, list[float]] = {}
    for run in sorted((run for run in runs if run.size > 1), key=lambda run: np.abs(line[run]).min()):
        regions.setdefault(patterns[run[0]], sorted(line[run[[0, -1]]].tolist(), key=abs))
    for near, far in islice(regions.values(), _MOST_REGIONS):
        reach = np.clip(far - near, -1 - abs(near), 1 + abs(near))
        if symbol.integer:
            whole = (np.floor(end) + step for end in (near, far) for step in (0, 1) if abs(end) < 1e3)
            yield from (float(value) for value in whole if low <= value <= high)
        elif abs(near) < 1e12:
            yield from (float(near + share * reach) for share in (0.377, 0.719))


def in_each_region(formula: Formula, symbols: Sequence[Symbol]) -> Iterator[Point]:
    """One scalar symbol is moved at a time."""
    if any(symbol.shape for symbol in symbols):
        return
    found = dict.fromkeys(border for node in walk(formula) for border in _borders_of(node))
    point = next(points(symbols))
    usable = (border for border in found if _is_plain(border) and set() < names_in(border) <= point.keys())
    borders = list(islice(usable, _MOST_BORDERS))
    for symbol in [symbol for symbol in symbols if not symbol.among][:_MOST_SYMBOLS]:
        if own := [border for border in borders if symbol.name in names_in(border)]:
            yield from (point | {symbol.name: value} for value in _inside_regions(own, point, symbol))


def _beside_kink(formula: Formula, kink: int, point: Point, symbol: Symbol) -> list[Point]:
    """The symbol is stretched until the entry that is nearest to the kink lies just on each side of it."""

    def stretched(factor: float) -> Point:
        return point | {symbol.name: point[symbol.name] * factor}

    def gaps_at(factor: float) -> Array:
        return np.array(next(islice(kink_gaps(formula, stretched(factor)), kink, None), []))

    before, factor, gaps = (1.0, gaps_at(1)), 1.1, gaps_at(1.1)
    if gaps.shape != before[1].shape or not np.any(gaps != before[1]):
        return []
    entry = np.argmin(np.nan_to_num(np.abs(gaps / (gaps - before[1])), nan=np.inf))
    for _ in range(_SECANT_STEPS):
        step = gaps[entry] * (factor - before[0]) / (gaps[entry] - before[1][entry])
        before, factor = (factor, gaps), factor - step
        if abs(step) < 1e-10:
            return [stretched(factor + side) for side in (-1e-8, 1e-8)] if 1e-3 < abs(factor) < 50 else []
        if (gaps := gaps_at(factor)).shape != before[1].shape:
            break
    return []


def _has_kinks(formula: Formula) -> bool:
    return any(node.text in SWITCHES for node in walk(formula))


def beside_kinks(formula: Formula, symbols: Sequence[Symbol]) -> Iterator[Point]:
    """With arrays there are few points, and `[m < 1]` and `[m < 1.01]` would agree at all of them."""
    if not any(symbol.shape for symbol in symbols) or not _has_kinks(formula):
        return
    plain = rewrite(formula, lambda node: node.args[0] if node.op == "gradient" else node)
    free = [s for s in symbols if s.name in names_in(plain) and not (s.integer or s.among)]
    tried = list(islice(points(symbols), 1, 3))
    for side in filter(_has_kinks, plain.args):
        for kink in range(min(len(kink_gaps(side, tried[0])), _MOST_KINKS)):
            found = (_beside_kink(side, kink, point, symbol) for point in tried for symbol in free)
            with np.errstate(all="ignore"):
                pair = next((two for two in found if two and all(is_in_domain(p, symbols) for p in two)), [])
            yield from pair


def at_round_exponents(formula: Formula, symbols: Sequence[Symbol]) -> Iterator[Point]:
    """(aᵇ)ᶜ and aᵇᶜ differ for a negative a, but are both real there only for such exponents as 2 and ½."""
    towers = [node for node in walk(formula) if node.op == "pow" and node.args[0].op == "pow"]
    exponents = apply("list", *(power.args[1] for tower in towers for power in (tower, tower.args[0])))
    if names := sorted(names_in(exponents))[:2]:
        for point, values in product(islice(points(symbols), 8), product((2.0, 0.5), repeat=len(names))):
            yield point | dict(zip(names, values, strict=True))
