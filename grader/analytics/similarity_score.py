"""How unlikely it is, in this class, that two students share what they do.

Short solutions are put together from a few common pieces, so no single fingerprint gives a copy away. What
does is the whole run of choices. Each statement is therefore worth the bits of surprise that another student
has all that the two share of it, as counted in the class itself.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import chain
from operator import and_
from typing import NamedTuple

import numpy as np

from grader.records.values import Array

Pieces = Sequence[tuple[int, ...]]  # the fingerprints of each of a student's statements and wrong answers

_LEAST_SHARE = 0.6
_AMPLE_SHARE = 0.7  # a smaller one needs more bits, in proportion
_WHOLE_SHARE = 0.95  # from here on, one submission is all there in the other
_WHOLE_MARGIN = 4  # bits, beyond what the likeliest of one student's classmates would reach by chance
_MARGIN = 4  # bits, beyond what the likeliest of the class's pairs would reach by chance
_LEAST_BITS = 22  # in a small class, a common idiom can look rare
_COMMON = 1  # bits taken off each piece, so that what half of the class has is worth nothing
_LENGTH = 0.3  # bits for each fingerprint that hardly anyone else has
_HARDLY_ANYONE = 4  # students, the pair included
_LONG = 40  # such fingerprints in one statement are a match, whatever else was written
_LARGEST_RING = 50
# These bound the work for each student.
_POSTINGS, _MISSES, _CANDIDATES, _PIECES = 4000, 3, 50, 30


class Prints(NamedTuple):
    """One student's."""

    answers: Pieces
    rest: Pieces  # trials, plots and known mistakes, which honest students take from the same sources

    @property
    def whole(self) -> Pieces:
        return [*self.answers, *self.rest]


class Likeness(NamedTuple):
    first: int
    second: int
    bits: float
    share: float  # of what is unusual in the one that has less of its own


class FingerprintIndex:
    """An inverted index. A set of students is an integer, with a bit for each."""

    def __init__(self, students: Sequence[Prints]) -> None:
        self._students, self.size = students, len(students)
        own = [np.unique(np.fromiter(chain.from_iterable(each.whole), np.int64)) for each in students]
        everything = np.concatenate([np.empty(0, np.int64), *own])
        self._prints, self._counts = np.unique(everything, return_counts=True)
        owners = np.repeat(np.arange(self.size), [prints.size for prints in own])
        self._postings = owners[np.argsort(everything, kind="stable")]
        self._starts = np.cumsum(self._counts) - self._counts
        self._places = [np.searchsorted(self._prints, prints) for prints in own]
        self._holders = lru_cache(1 << 14)(self._find_holders)
        self._scarce = set(self._prints[(self._counts > 1) & (self._counts <= _HARDLY_ANYONE)].tolist())
        self.largest_ring = min(max(_HARDLY_ANYONE, self.size // 10), _LARGEST_RING)
        self.threshold = max(math.log2(max(math.comb(self.size, 2), 1)) + _MARGIN, _LEAST_BITS)
        self.whole_threshold = math.log2(max(self.size, 100)) + _WHOLE_MARGIN

    def _find_holders(self, fingerprint: int) -> int:
        place = np.searchsorted(self._prints, fingerprint)
        if place == self._prints.size or self._prints[place] != fingerprint:
            return 0
        members = np.zeros(self.size, bool)
        members[self._postings[self._starts[place] : self._starts[place] + self._counts[place]]] = True
        return int.from_bytes(np.packbits(members, bitorder="little").tobytes(), "little")

    def _holding(self, prints: Iterable[int]) -> int:
        return reduce(and_, map(self._holders, prints))

    def count(self, prints: Iterable[int]) -> int:
        """How many students have all of these."""
        return self._holding(prints).bit_count()

    def alike(self, count: int) -> Iterator[Likeness]:
        """The pairs that have one of the first `count` students in them."""
        judged: dict[tuple[int, int], bool] = {}
        for me in range(count):
            misses = 0
            for other in self._candidates(me):
                pair = min(me, other), max(me, other)
                if pair not in judged:
                    likeness = self._judge(*pair)
                    judged[pair] = likeness is not None
                    yield from filter(None, [likeness])
                misses += not judged[pair]
                if misses == _MISSES:
                    break

    def _candidates(self, me: int) -> list[int]:
        """Who has most of this student's rarest fingerprints."""
        places = self._places[me]
        places = places[np.argsort(self._counts[places], kind="stable")]
        places = places[np.cumsum(self._counts[places]) <= _POSTINGS]
        counts = self._counts[places]
        within = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
        others, which = np.unique(
            self._postings[np.repeat(self._starts[places], counts) + within], return_inverse=True
        )
        weights: Array = np.bincount(which, np.repeat(np.log((self.size + 1) / counts), counts), others.size)
        return [
            other
            for other in others[np.argsort(-weights, kind="stable")[:_CANDIDATES]].tolist()
            if other != me
        ]

    def _judge(self, first: int, second: int) -> Likeness | None:
        sides = [side for pair in ((first, second), (second, first)) if (side := self._seen_from(*pair))]
        if not sides:
            return None
        share, bits = max(sides)
        return Likeness(first, second, bits, share)

    def _seen_from(self, me: int, other: int) -> tuple[float, float] | None:
        """The share of one student's work that the other has, and its bits; None unless they are alike."""
        mine, theirs = self._students[me], set(chain.from_iterable(self._students[other].whole))
        is_long = any(
            len(self._scarce.intersection(theirs.intersection(each))) >= _LONG for each in mine.whole
        )
        pair = 1 << me | 1 << other
        whole = self._measure(mine.whole, theirs, pair, 0 if is_long else self.whole_threshold)
        if whole is None or is_long or (whole[0] >= _WHOLE_SHARE and whole[1] >= self.whole_threshold):
            return whole
        answers = self._measure(mine.answers, theirs, pair, self.threshold)
        if answers is None or answers[0] < _LEAST_SHARE:
            return None
        return answers if answers[1] * min(answers[0] / _AMPLE_SHARE, 1) >= self.threshold else None

    def _measure(self, mine: Pieces, theirs: set[int], pair: int, least: float) -> tuple[float, float] | None:
        """None where it is soon clear that the bits are fewer than `least`."""
        shared = [
            (common, novelty * len(common) / len(piece))
            for piece, novelty in zip(mine, _novelties(mine), strict=True)
            if (common := theirs.intersection(piece))
        ]
        if not shared:
            return None
        holders = [self._holding(common) for common, _ in shared]
        # A few who all have everything may be copies too, and then do not make it common.
        ring = reduce(and_, holders)
        if ring.bit_count() > self.largest_ring:
            ring = pair
        rest, outside = self.size - ring.bit_count(), ~ring
        pieces = [(each & outside, weight) for each, (_, weight) in zip(holders, shared, strict=True)]
        length = _LENGTH * len(set[int]().union(*(common & self._scarce for common, _ in shared)))
        plain = sum(weight * _bits(_chance(each, rest)) for each, weight in pieces)
        if plain + length < least:
            return None
        whole = sum(
            novelty * _bits(_chance(self._holding(piece) & outside, rest))
            for piece, novelty in zip(mine, _novelties(mine), strict=True)
        )
        if not whole:  # a class of two or three
            plain, whole = sum(len(common) for common, _ in shared), sum(map(len, mine))
        return plain / whole, _joint_bits(pieces, rest) + length


def _novelties(pieces: Pieces) -> Iterator[float]:
    """How much of each piece the student has not written before."""
    written: set[int] = set()
    for piece in pieces:
        before = len(written)
        written.update(piece)
        yield (len(written) - before) / len(piece)


def _chance(holders: int, students: int) -> float:
    return (holders.bit_count() + 0.5) / (students + 1)


def _bits(chance: float) -> float:
    return max(-math.log2(chance) - _COMMON, 0)


def _joint_bits(pieces: Sequence[tuple[int, float]], students: int) -> float:
    """Pieces that go together in the class, as a tutorial's lines do, count about once."""
    ordered = sorted(pieces, key=lambda piece: -piece[1] * _bits(_chance(piece[0], students)))[:_PIECES]
    total = 0.0
    for place, (holders, weight) in enumerate(ordered):
        # One student who has both is no sign that they go together.
        given = (((holders & each).bit_count() - 1) / (each.bit_count() + 1) for each, _ in ordered[:place])
        total += weight * _bits(max([_chance(holders, students), *given]))
    return total
