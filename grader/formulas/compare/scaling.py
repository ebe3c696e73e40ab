"""The factor by which wrong values differ from the right ones, be they a function's or a formula's."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from grader.records.values import Array


class Pair(NamedTuple):
    """The student's value and the right one, on one case or at one point."""

    got: Array
    expected: Array
    scalars: Mapping[str, float] = {}  # that a factor may be made of, such as N and d


class Scaling(NamedTuple):
    """A constant factor, perhaps times or over one of the scalars."""

    factor: float
    name: str = ""
    divides: bool = False

    def predict(self, pair: Pair) -> Array:
        scalar = pair.scalars[self.name] if self.name else 1
        return pair.expected * self.factor / scalar if self.divides else pair.expected * self.factor * scalar

    @property
    def word(self) -> str:
        return "over" if self.divides else "times"


def largest(pairs: Sequence[Pair]) -> Pair:
    return max(pairs, key=lambda pair: np.abs(pair.expected).max())


def scalings(pairs: Sequence[Pair]) -> Iterator[Scaling]:
    """Those that best fit the largest pair, the constant one first. The caller tries them on all pairs."""
    got, expected, scalars = largest(pairs)
    factor = float(np.sum(got * expected) / np.sum(expected**2))
    yield Scaling(factor)
    for name, value in scalars.items():
        if all(pair.scalars.get(name) for pair in pairs):
            yield Scaling(factor / value, name)
            yield Scaling(factor * value, name, divides=True)
