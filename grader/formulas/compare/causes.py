"""Why a formula is not the right one, in terms that do not give the right one away."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

import numpy as np

from grader.formulas.declarations import size_names
from grader.formulas.evaluate.numeric import evaluate, near_kink
from grader.formulas.evaluate.sampling import Point, points
from grader.formulas.tree import Formula, Symbol, apply, call, names_in, number, rewrite
from grader.records.notes import Note
from grader.records.values import Array

_POINTS = 6


def _is_close(a: Array, b: Array | float, tolerance: float = 1e-6) -> bool:
    return bool(np.max(np.abs(a - b)) <= tolerance * np.max(np.abs(b)))


def _is_constant(ratios: Array, tolerance: float = 1e-6) -> bool:
    return bool(1e-6 < abs(ratios[0]) < 1e6) and _is_close(ratios, ratios[0], tolerance)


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

    @cached_property
    def _values(self) -> dict[Formula, list[Array]]:
        return {}

    def of(self, formula: Formula) -> list[Array]:
        if formula not in self._values:
            self._values[formula] = [evaluate(formula, point).ravel() for point in self.points]
        return self._values[formula]

    def ratios(self, answer: Formula, key: Formula) -> Array | None:
        """At each point, the number that the key must be multiplied by to give the answer."""
        found = []
        for got, right in zip(self.of(answer), self.of(key), strict=True):
            if got.shape != right.shape or not 0 < right @ right < np.inf:
                return None
            found.append(got @ right / (right @ right))
            if not _is_close(got, found[-1] * right):
                return None
        return np.array(found) if len(found) > 1 else None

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

    def scalars(self) -> Iterator[tuple[str, Array]]:
        """The values of each size and each scalar symbol."""
        for size in size_names(self.symbols):
            array = next(symbol for symbol in self.symbols if size in symbol.shape)
            yield size, np.array([point[array.name].shape[array.shape.index(size)] for point in self.points])
        for symbol in self.symbols:
            if not symbol.shape:
                yield symbol.name, np.array([point[symbol.name] for point in self.points])


def _factor(samples: Samples, ratios: Array, part: str) -> list[Note]:
    """`part` is "whole", "gradient", "step" or "term". A numeric factor is never told: it is the answer."""
    if _is_constant(ratios):
        notes = [Note("negated", variant=f"formula_{part}")] * bool(ratios[0] < 0)
        return notes + [Note("scaled", variant=f"formula_{part}")] * (not _is_close(np.abs(ratios), 1))
    sizes = size_names(samples.symbols)
    for name, values in samples.scalars():
        for variant, rest in (("times", ratios / values), ("over", ratios * values)):
            if _is_constant(rest):
                variant += "_size" if name in sizes else ""
                variant += "" if _is_close(np.abs(rest), 1) else "_and_factor"
                signs = _factor(samples, np.sign(rest), part)
                return [Note("scaled", {"name": name}, f"formula_{variant}"), *signs]
    return []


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


def _compared(samples: Samples, answer: Formula, key: Formula, part: str) -> list[Note]:
    if (ratios := samples.ratios(answer, key)) is not None and (notes := _factor(samples, ratios, part)):
        return notes
    if (unsigned := without_signs(key)) != key:
        ratios = samples.ratios(answer, unsigned)
        if ratios is not None and ((notes := _factor(samples, ratios, part)) or _is_constant(ratios)):
            return [Note("lost_sign", variant="formula"), *notes]
    return []


def _in_one_term(samples: Samples, answer: Formula, key: Formula) -> list[Note]:
    terms = terms_of(key)
    for place, term in enumerate(terms if len(terms) > 1 else ()):
        others = apply("add", *terms[:place], *terms[place + 1 :])
        ratios = samples.ratios(answer, others)
        if ratios is not None and _is_close(ratios, 1):
            return [Note("lost_term", variant="formula")]
        is_step = others.args[0].op == "name" and len(terms) == 2 and term.op == "neg"
        is_step &= any(symbol.shape for symbol in samples.symbols if symbol.name == others.args[0].text)
        remainder = apply("add", answer, apply("neg", others))
        if notes := _compared(samples, remainder, term, "step" if is_step else "term"):
            return notes
    return []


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
    with np.errstate(all="ignore"):
        return (
            _compared(samples, answer, key, "gradient" if key.op == "gradient" else "whole")
            or _in_one_term(samples, answer, key)
            or _in_names(answer, key, samples)
            or _in_components(answer, key, samples)
        )


def is_positive_multiple(answer: Formula, key: Formula, symbols: Sequence[Symbol]) -> bool:
    """By a number or a size, which leaves an argmin where it is."""
    samples = Samples(answer, key, symbols)
    with np.errstate(all="ignore"):
        ratios = samples.ratios(answer, key)
        if ratios is None or ratios[0] <= 0:
            return False
        sizes = [values for name, values in samples.scalars() if name in size_names(symbols)]
        scales = (1, *sizes, *(1 / values for values in sizes))
        return any(_is_constant(ratios * scale, tolerance=1e-11) for scale in scales)
