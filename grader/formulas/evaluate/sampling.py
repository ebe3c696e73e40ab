"""The points at which formulas are tried: seeded, of both signs and several scales, within their domains."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Any

import numpy as np
from msgspec.structs import replace

from grader.formulas.declarations import size_names
from grader.formulas.evaluate.numeric import operations
from grader.formulas.tree import Formula, Symbol

Sizes = Mapping[str, int]
Point = dict[str, Any]  # a float or an array for each symbol
FrozenPoint = tuple[tuple[str, tuple[int, ...], tuple[float, ...]], ...]  # as a cache's key

# Unequal, so that no formula passes by mistaking one size for another. The first, N, is the largest.
_SIZES = ((5, 3, 2, 4, 1), (4, 2, 3, 1, 5), (7, 4, 5, 3, 2))
_ARRAY_SCALES = (1.0, 0.3, 1.0, 4.0)
_SCALES = (1.0, 3.0, 0.3, 10.0, 1.0, 0.03, 100.0, 1000.0)
# Operations in one evaluation of an answer, of which judging it takes a hundred or so.
MAX_WORK = 12_000


def frozen(point: Point) -> FrozenPoint:
    return tuple((name, np.shape(value), tuple(np.ravel(value).tolist())) for name, value in point.items())


def thawed(point: FrozenPoint) -> Point:
    return {name: np.reshape(entries, shape) for name, shape, entries in point}


def _largest_first(symbols: Sequence[Symbol]) -> tuple[str, ...]:
    return size_names(sorted(symbols, key=lambda symbol: -len(set(symbol.shape))))


def _usual_sizes(symbols: Sequence[Symbol]) -> list[Sizes]:
    return [dict(zip(_largest_first(symbols), itertools.cycle(sizes), strict=False)) for sizes in _SIZES]


def small_sizes(symbols: Sequence[Symbol]) -> Sizes:
    """Small enough for a proof."""
    return {name: 2 if place else 3 for place, name in enumerate(_largest_first(symbols))}


def shape_in(symbol: Symbol, sizes: Sizes) -> tuple[int, ...]:
    return tuple(sizes[size] if isinstance(size, str) else size for size in symbol.shape)


def _entry(symbol: Symbol, scale: float, random: Random) -> float:
    # Only `random()` is promised to give the same numbers in every version of Python.
    fraction, low, high = 0.01 + 0.98 * random.random(), symbol.low, symbol.high
    if symbol.among:
        return symbol.among[int(fraction * len(symbol.among))]
    if low is not None and high is not None:
        value = low + (high - low + symbol.integer) * random.random()
    else:
        reach = min(4 * scale, 12) + 2 if symbol.integer else 2 * scale
        if low is not None:
            value = low + reach * fraction
        else:
            value = reach * (2 * fraction - 1) if high is None else high - reach * fraction
    return float(math.floor(value)) if symbol.integer else value


def _draw(symbol: Symbol, sizes: Sizes, scale: float, random: Random) -> Any:
    shape = shape_in(symbol, sizes)
    if symbol.classes:
        symbol = replace(symbol, high=sizes[symbol.classes])
    if symbol.one_hot:
        hot = [int(random.random() * shape[-1]) for _ in range(math.prod(shape[:-1]))]
        return np.identity(shape[-1])[hot].reshape(shape)
    if not shape:
        return _entry(symbol, scale, random)
    array = np.array([_entry(symbol, scale, random) for _ in range(math.prod(shape))]).reshape(shape)
    if symbol.definite:  # symmetric, with a dominant diagonal
        array = array + array.T
        array += np.diag(2 * np.abs(array).sum(axis=1))
    return array


def is_in_domain(point: Point, symbols: Sequence[Symbol]) -> bool:
    """For a point that was drawn and then moved."""

    def fits(symbol: Symbol) -> bool:
        value, slack = np.asarray(point[symbol.name], dtype=float), 0.5 * symbol.integer
        low, high = (
            -np.inf if symbol.low is None else symbol.low,
            np.inf if symbol.high is None else symbol.high,
        )
        is_within = bool(np.all((low - slack < value) & (value < high + slack)))
        return is_within and not (symbol.definite and np.linalg.eigvalsh(value)[0] <= 1e-9)

    return all(map(fits, symbols))


def points(symbols: Sequence[Symbol], sizes: Sequence[Sizes] = ()) -> Iterator[Point]:
    """An endless run."""
    random = Random(0)
    sizes = sizes or _usual_sizes(symbols)
    has_arrays = any(symbol.shape for symbol in symbols)
    ladder = _ARRAY_SCALES if has_arrays else _SCALES
    for count in itertools.count():
        # In turn, all symbols share a scale, and each has its own.
        rounds, rung = divmod(count, len(ladder))
        yield {
            symbol.name: _draw(
                symbol,
                sizes[count % len(sizes)],
                ladder[int(random.random() * len(ladder)) if rounds % 3 == 2 else rung],
                random,
            )
            for symbol in symbols
        }


@lru_cache(1024)
def work(formula: Formula, symbols: tuple[Symbol, ...]) -> int:
    """The most operations that the formula takes in any of the usual sizes. It refuses more than `MAX_WORK`."""
    return max(
        operations(formula, point, MAX_WORK) for point in itertools.islice(points(symbols), len(_SIZES))
    )
