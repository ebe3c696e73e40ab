"""Whether one equation follows from another: each solution found for the first must solve the second."""

from functools import lru_cache
from itertools import islice

import numpy as np
from msgspec import Struct

from grader.formulas.evaluate.numeric import evaluate
from grader.formulas.evaluate.sampling import Point, points
from grader.formulas.tree import Formula, Symbol, minus
from grader.records.values import Array

Equation = tuple[Formula, Formula]
_NEWTON_STEPS = 15


class Problem(Struct, frozen=True, cache_hash=True):
    """Equations in one unknown. The other symbols are data."""

    symbols: tuple[Symbol, ...]
    unknown: str
    solution: Formula


def _length(values: Array) -> float:
    return float(np.linalg.norm(np.ravel(values)))


def _unit(value: Array) -> float:
    """What counts as a step of 1 near this value of the unknown."""
    return max(1, _length(value) / 100)


@lru_cache(64)
def trial_points(problem: Problem) -> list[tuple[Point, Array]]:
    """Data with an arbitrary value of the unknown, each with the solution for that data."""
    wanted = 3 if any(symbol.shape for symbol in problem.symbols) else 12
    drawn = ((point, evaluate(problem.solution, point)) for point in islice(points(problem.symbols), 100))
    defined = ((point, solution) for point, solution in drawn if np.isfinite(solution).all())
    return [
        (point | {problem.unknown: point[problem.unknown] * _unit(solution)}, solution)
        for point, solution in islice(defined, wanted)
    ]


def _holds(problem: Problem, equation: Equation, point: Point, value: Array, tolerance: float) -> bool:
    """The gap between the sides is measured against the gap a little way off, as a side may be just 0."""
    nearby = value + 0.1 * _unit(value) * np.cos(np.arange(1, value.size + 1)).reshape(value.shape)
    left, right = (evaluate(side, point | {problem.unknown: value}) for side in equation)
    off = evaluate(minus(*equation), point | {problem.unknown: nearby})
    return _length(left - right) <= tolerance * float(np.nanmax([0, _length(off), _length(left)]))


@lru_cache(4096)
def is_identity(problem: Problem, equation: Equation) -> bool:
    """True whatever the unknown is."""
    pairs = ([evaluate(side, point) for side in equation] for point, _ in trial_points(problem))
    defined = [(left, right) for left, right in pairs if np.isfinite(left - right).all()]
    return bool(defined) and all(_length(left - right) <= 1e-8 * _length(left) for left, right in defined)


def _newton(problem: Problem, equation: Equation, point: Point, unit: float) -> Array | None:
    """A solution near the point's own value of the unknown."""
    shape, difference = np.shape(point[problem.unknown]), minus(*equation)

    def gap(flat: Array) -> Array:
        return evaluate(difference, point | {problem.unknown: flat.reshape(shape)}).ravel()

    value = np.ravel(point[problem.unknown])
    current = first = gap(value)
    for _ in range(_NEWTON_STEPS):
        slopes = np.column_stack(
            [(gap(value + nudge) - current) / 1e-3 for nudge in 1e-3 * unit * np.eye(value.size)]
        )
        if not np.isfinite(slopes).all():
            return None
        step = np.linalg.lstsq(slopes, current, rcond=1e-7)[0]
        value = value - unit * step
        current = gap(value)
        if _length(current) <= 1e-8 * min(_length(first), _length(slopes)):
            return np.reshape(value, shape)
    return None


@lru_cache(4096)
def _other_solutions(problem: Problem, equation: Equation) -> list[tuple[Point, Array]]:
    unknown = next(symbol for symbol in problem.symbols if symbol.name == problem.unknown)
    low = -np.inf if unknown.low is None else unknown.low
    high = np.inf if unknown.high is None else unknown.high
    found = (
        (point, solution, _newton(problem, equation, point, _unit(solution)))
        for point, solution in trial_points(problem)
    )
    return [
        (point, value)
        for point, solution, value in found
        if value is not None
        and np.all((low < value) & (value < high))
        and 0.02 < _length(value - solution) / _unit(solution) < 1e4
    ]


@lru_cache(4096)
def is_solved(problem: Problem, equation: Equation) -> bool:
    return all(_holds(problem, equation, point, solution, 1e-7) for point, solution in trial_points(problem))


def follows(problem: Problem, premise: Equation, conclusion: Equation) -> bool:
    """`premise` holds at the problem's solution, and elsewhere too if it has lost something."""
    return is_solved(problem, conclusion) and all(
        _holds(problem, conclusion, point, value, 1e-4) for point, value in _other_solutions(problem, premise)
    )


def _in_proportion(problem: Problem, ones: tuple[Formula, ...], others: tuple[Formula, ...]) -> bool:
    """By a factor that does not depend on the unknown."""

    def values(formulas: tuple[Formula, ...], point: Point) -> Array:
        moved = point | {problem.unknown: point[problem.unknown] * 0.7}
        sides = (np.broadcast_arrays(*(evaluate(f, at) for f in formulas)) for at in (point, moved))
        return np.ravel(list(sides))

    pairs = ((values(ones, point), values(others, point)) for point, _ in trial_points(problem))
    return all(
        a.shape == b.shape and _length(a * (b @ b) - b * (a @ b)) <= 1e-7 * _length(a) * (b @ b)
        for a, b in pairs
        if np.isfinite(b).all()
    )


@lru_cache(4096)
def is_rearranged(problem: Problem, one: Equation, other: Equation) -> bool:
    """The same but for terms moved across and a factor on both sides."""
    return _in_proportion(problem, (minus(*one),), (minus(*other),))


@lru_cache(4096)
def is_scaled(problem: Problem, one: Equation, other: Equation) -> bool:
    """The same, side for side, but for a factor."""
    return _in_proportion(problem, one, other) or _in_proportion(problem, one[::-1], other)
