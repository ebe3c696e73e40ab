"""Why a formula is not the right one, in terms that do not give the right one away."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from grader.formulas.compare.scaling import Pair, Scaling, scalings
from grader.formulas.declarations import size_names
from grader.formulas.evaluate.numeric import evaluate, near_kink
from grader.formulas.evaluate.sampling import Point, points
from grader.formulas.tree import Formula, Symbol, apply, call, minus, names_in, number, rewrite
from grader.records.notes import Note
from grader.records.values import Array

_POINTS = 6


def _is_close(a: Array | float, b: Array | float, tolerance: float = 1e-6) -> bool:
    return bool(np.max(np.abs(a - b)) <= tolerance * np.max(np.abs(b)))


def scalars_at(point: Point, symbols: Sequence[Symbol]) -> dict[str, float]:
    """The value of each size, and then of each scalar symbol."""
    arrays = {size: next(s for s in symbols if size in s.shape) for size in size_names(symbols)}
    sizes = {size: point[array.name].shape[array.shape.index(size)] for size, array in arrays.items()}
    return sizes | {symbol.name: point[symbol.name] for symbol in symbols if not symbol.shape}


class Samples:
    """A few points at which both formulas have a value, in doubles."""

    def __init__(self, answer: Formula, key: Formula, symbols: Sequence[Symbol]) -> None:
        self.symbols = symbols
        fair = (
            point
            for point in islice(points(symbols), 5 * _POINTS)
            if not near_kink(key, point) and np.isfinite(evaluate(key, point)).all()
        )
        tried = list(islice(fair, _POINTS))
        self.points: list[Point] = [point for point in tried if np.isfinite(evaluate(answer, point)).all()]
        self.answer_is_undefined = bool(tried) and not self.points
        self._values: dict[Formula, list[Array]] = {}

    def of(self, formula: Formula) -> list[Array]:
        if formula not in self._values:
            self._values[formula] = [evaluate(formula, point).ravel() for point in self.points]
        return self._values[formula]

    def pairs(self, answer: Formula, key: Formula) -> list[Pair]:
        scalars = (scalars_at(point, self.symbols) for point in self.points)
        return list(map(Pair, self.of(answer), self.of(key), scalars))

    def _depends(self, formula: Formula, name: str) -> bool:
        """A small move would leave a `sign` as it is."""
        return name in names_in(formula) and not all(
            _is_close(evaluate(formula, point | {name: point[name] * factor}).ravel(), value)
            for factor in (1.1, -9)
            for point, value in zip(self.points, self.of(formula), strict=True)
        )

    def ignored(self, formula: Formula, other: Formula) -> str | None:
        """A symbol whose value matters to the other formula only."""
        names = (symbol.name for symbol in self.symbols)
        return next((n for n in names if not self._depends(formula, n) and self._depends(other, n)), None)

    def is_partly_right(self, answer: Formula, key: Formula) -> bool:
        """At some point, or in some entry, where the key is not 0. It must also use all of the key's symbols."""
        pairs = zip(self.of(answer), self.of(key), strict=True)
        agrees = any((np.isclose(got, right, rtol=1e-6, atol=0) & (right != 0)).any() for got, right in pairs)
        return agrees and self.ignored(answer, key) is None


def _fitting(pairs: Sequence[Pair], tolerance: float = 1e-6) -> Iterator[Scaling]:
    """The scalings that take the right value to the student's at every point."""
    usable = all(got.shape == right.shape and 0 < right @ right < np.inf for got, right, _ in pairs)
    for scaling in scalings(pairs) if usable and len(pairs) > 1 else ():
        fits = all(_is_close(pair.got, scaling.predict(pair), tolerance) for pair in pairs)
        if fits and 1e-6 < abs(scaling.factor) < 1e6:
            yield scaling


class Part(NamedTuple):
    """The whole key, or one of its terms against what the other terms leave of the answer."""

    name: str  # "whole", "gradient", "step" or "term"
    signed: Sequence[Pair]
    unsigned: Sequence[Pair] = ()  # against the part as `without_signs` gives it
    dropped: Sequence[Pair] = ()  # the whole answer, against the key without this term


class Cause(NamedTuple):
    part: str
    scaling: Scaling = Scaling(1)
    lost_sign: bool = False
    lost_term: bool = False

    @property
    def has_factor(self) -> bool:
        return not _is_close(abs(self.scaling.factor), 1)

    def notes(self, symbols: Sequence[Symbol], unsigned: str = "formula", negated: str = "") -> list[Note]:
        """A function has its own variants of two of them. A number is never told: it is the answer."""
        if self.lost_term:
            return [Note("lost_term", variant="formula")]
        notes, of_part = [Note("lost_sign", variant=unsigned)] * self.lost_sign, f"formula_{self.part}"
        minus = [Note("negated", variant=negated or of_part)] * bool(self.scaling.factor < 0)
        if not (name := self.scaling.name):
            return notes + minus + [Note("scaled", variant=of_part)] * self.has_factor
        suffix = "_size" * (name in size_names(symbols)) + "_and_factor" * self.has_factor
        return [*notes, Note("scaled", {"name": name}, f"formula_{self.scaling.word}{suffix}"), *minus]


def _is_identity(scaling: Scaling) -> bool:
    return not scaling.name and _is_close(scaling.factor, 1)


def first_cause(parts: Iterable[Part]) -> Cause | None:
    """From values alone, so it serves a function that computes a gradient as well as a formula."""
    with np.errstate(all="ignore"):
        for part in parts:
            if any(map(_is_identity, _fitting(part.dropped))):
                return Cause(part.name, lost_term=True)
            if (scaling := next(_fitting(part.signed), None)) and not _is_identity(scaling):
                return Cause(part.name, scaling)
            if scaling := next(_fitting(part.unsigned), None):
                return Cause(part.name, scaling, lost_sign=True)
    return None


def terms_of(key: Formula) -> list[Formula]:
    if key.op in ("gradient", "argmin"):
        return [Formula(key.op, (term,), key.text) for term in terms_of(key.args[0])]
    return list(key.args) if key.op == "add" else [key]


def without_signs(key: Formula) -> Formula:
    """The key as it would be if every residual were positive."""

    def unsigned(node: Formula) -> Formula:
        if node.op == "call" and node.text == "norm" and node.args[1] == number(1):
            return call("total", node.args[0])
        if node.op != "call" or node.text not in ("abs", "sign"):
            return node
        return node.args[0] if node.text == "abs" else apply("div", node.args[0], node.args[0])

    return rewrite(key, unsigned)


def _parts(answer: Formula, key: Formula, samples: Samples) -> Iterator[Part]:
    def part(name: str, got: Formula, right: Formula, dropped: Sequence[Pair] = ()) -> Part:
        unsigned = samples.pairs(got, plain) if (plain := without_signs(right)) != right else ()
        return Part(name, samples.pairs(got, right), unsigned, dropped)

    yield part("gradient" if key.op == "gradient" else "whole", answer, key)
    terms = terms_of(key)
    for place, term in enumerate(terms if len(terms) > 1 else ()):
        others = apply("add", *terms[:place], *terms[place + 1 :])
        is_step = others.args[0].op == "name" and len(terms) == 2 and term.op == "neg"
        is_step &= any(symbol.shape for symbol in samples.symbols if symbol.name == others.args[0].text)
        remainder = minus(answer, others)
        yield part("step" if is_step else "term", remainder, term, samples.pairs(answer, others))


def _in_names(answer: Formula, key: Formula, samples: Samples) -> list[Note]:
    if missing := samples.ignored(answer, key):
        return [Note("depends", {"name": missing}, "missing")]
    surplus = samples.ignored(key, answer)
    return [Note("depends", {"name": surplus}, "surplus")] if surplus else []


def _in_components(answer: Formula, key: Formula, samples: Samples) -> list[Note]:
    got, right = samples.of(answer), samples.of(key)
    wrong = {
        int(place) + 1
        for a, b in zip(got, right, strict=True)
        for place in np.flatnonzero(np.abs(a - b) > 1e-6 * np.max(np.abs(b)))
    }
    is_vector = evaluate(key, samples.points[0]).ndim == 1
    if is_vector and 0 < len(wrong) < max(map(len, right)):
        return [Note("component", {"component": min(wrong)}, "formula")]
    return []


def causes(answer: Formula, key: Formula, samples: Samples) -> list[Note]:
    """For two formulas of one shape that are known to differ. Empty if no simple cause shows."""
    if samples.answer_is_undefined:
        return [Note("formula", variant="undefined")]
    if not samples.points or not names_in(key):
        return []
    if cause := first_cause(_parts(answer, key, samples)):
        return cause.notes(samples.symbols)
    with np.errstate(all="ignore"):
        return _in_names(answer, key, samples) or _in_components(answer, key, samples)


def is_positive_multiple(answer: Formula, key: Formula, symbols: Sequence[Symbol]) -> bool:
    """By a number or a size, which leaves an argmin where it is."""
    with np.errstate(all="ignore"):
        fitting = _fitting(Samples(answer, key, symbols).pairs(answer, key), tolerance=1e-11)
        return any(scaling.factor > 0 and scaling.name in ("", *size_names(symbols)) for scaling in fitting)
