"""Points that chance would miss: |x − 10⁵| changes its mind far away, and asin(x − 50) is real on a short stretch."""

from collections.abc import Iterator, Sequence
from itertools import islice, product

import numpy as np

from grader.formulas.evaluate.numeric import evaluate
from grader.formulas.evaluate.sampling import Point, points
from grader.formulas.functions import SWITCHES
from grader.formulas.tree import Formula, Symbol, apply, names_in, number, walk
from grader.records.values import Array

_MOST_BORDERS, _MOST_NODES, _MOST_SYMBOLS, _MOST_DIPS, _MOST_REGIONS = 8, 100, 4, 6, 8
_ZOOMS = 5
_HALF_LINE = np.geomspace(1.1e-9, 1.3e15, 200)  # no point of it is round, and so none is on a kink
_LINE = np.concatenate([-_HALF_LINE[::-1], _HALF_LINE])
_ENDING_AT_ONE = ("asin", "acos", "atanh", "acosh", "asec", "acsc", "acoth", "asech", "floor", "ceil")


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
    if node.text in (*SWITCHES, "sqrt", "log"):
        return [apply("add", first, *(apply("neg", other) for other in rest))]
    return []


def _is_plain(border: Formula) -> bool:
    """Short, and such that it can be evaluated along a whole line at once."""
    nodes = list(walk(border))
    return len(nodes) <= _MOST_NODES and not any(node.op in ("list", "sum", "gradient") for node in nodes)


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
        line = np.union1d(line, np.linspace(line[dips], line[dips + 2], 24))
    return line


def _inside_regions(borders: Sequence[Formula], point: Point, symbol: Symbol) -> Iterator[float]:
    """Two values of the symbol for each way in which the borders' signs combine."""
    line = np.unique(np.concatenate([_refined(border, point, symbol.name) for border in borders]))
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
        if abs(near) < 1e12:
            yield from (float(near + share * reach) for share in (0.377, 0.719))


def in_each_region(formula: Formula, symbols: Sequence[Symbol]) -> Iterator[Point]:
    """One scalar symbol is moved at a time."""
    if any(symbol.shape for symbol in symbols):
        return
    found = dict.fromkeys(border for node in walk(formula) for border in _borders_of(node))
    point = next(points(symbols))
    usable = (border for border in found if _is_plain(border) and set() < names_in(border) <= point.keys())
    borders = list(islice(usable, _MOST_BORDERS))
    for symbol in [symbol for symbol in symbols if not (symbol.integer or symbol.among)][:_MOST_SYMBOLS]:
        if own := [border for border in borders if symbol.name in names_in(border)]:
            yield from (point | {symbol.name: value} for value in _inside_regions(own, point, symbol))


def at_round_exponents(formula: Formula, symbols: Sequence[Symbol]) -> Iterator[Point]:
    """(aᵇ)ᶜ and aᵇᶜ differ for a negative a, but are both real there only for such exponents as 2 and ½."""
    towers = [node for node in walk(formula) if node.op == "pow" and node.args[0].op == "pow"]
    exponents = apply("list", *(power.args[1] for tower in towers for power in (tower, tower.args[0])))
    if names := sorted(names_in(exponents))[:2]:
        for point, values in product(islice(points(symbols), 8), product((2.0, 0.5), repeat=len(names))):
            yield point | dict(zip(names, values, strict=True))
