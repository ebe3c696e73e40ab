"""Item analysis of a table of marks: a row for each student, a column for each question, NaN where open."""

import math

import numpy as np
from msgspec import Struct

from grader.records.values import Array

_FEWEST = 5  # students, below which neither a correlation nor "the strongest" means anything
_STRONGEST = 0.27  # of the class, as is usual in item analysis
_BEYOND_CHANCE = 2.5  # Student's t


class Item(Struct, frozen=True):
    decided: int
    facility: float | None  # the mean share of the points
    discrimination: float | None
    strongest: list[int]  # rows: the best on the other questions
    strongest_facility: float | None
    suspect: bool


def shares(scores: Array, points: Array) -> Array:
    """Each student's share of the points that are decided for them."""
    with np.errstate(invalid="ignore", divide="ignore"):
        result: Array = np.nansum(scores, axis=1) / (~np.isnan(scores) @ points)
    return result.round(9)


def analyse_item(scores: Array, points: Array, answered: Array, column: int, waiting: int = 0) -> Item:
    """`answered` says who attempted the question, and `waiting` how many of them await a mark.

    Leaving it blank is no sign of a wrong spec."""
    own = shares(scores[:, [column]], points[[column]])
    rest = shares(np.delete(scores, column, axis=1), np.delete(points, column))
    decided = np.isfinite(own)
    both = np.flatnonzero(decided & np.isfinite(rest))
    discrimination = _correlation(own[both], rest[both])
    strongest = both[rest[both] >= np.quantile(rest[both], 1 - _STRONGEST)] if both.size else both
    strongest = strongest[answered[strongest]]
    strongest_facility = float(own[strongest].mean()) if strongest.size >= _FEWEST else None
    tried = both[answered[both]]
    return Item(
        int((~np.isnan(scores[:, column])).sum()),
        _facility(own[decided], answered[decided], waiting),
        discrimination,
        strongest.tolist(),
        strongest_facility,
        strongest_facility is not None and (strongest_facility < 0.5 or _is_inverse(own[tried], rest[tried])),
    )


def _facility(own: Array, answered: Array, waiting: int) -> float | None:
    """Blanks get their 0 at once, so the answers that are marked must stand for those that still wait."""
    if not answered.any():
        return 0.0 if own.size and not waiting else None
    return float((own.sum() + waiting * own[answered].mean()) / (own.size + waiting))


def _correlation(own: Array, rest: Array) -> float | None:
    if own.size < _FEWEST or not (np.ptp(own) and np.ptp(rest)):
        return None
    return float(np.corrcoef(own, rest)[0, 1])


def _is_inverse(own: Array, rest: Array) -> bool:
    """Weaker students do better, clearly and by more than chance."""
    r = _correlation(own, rest) or 0
    return r < -0.3 and -r * math.sqrt(own.size - 2) > _BEYOND_CHANCE * math.sqrt(max(1 - r * r, 0))
