"""A spec's texts and figures, with their numbers computed."""

import re
from collections.abc import Iterator

import numpy as np

from grader.compare.misfits import Misfit
from grader.compare.values import as_array
from grader.records.figures import Figure, Series
from grader.records.notes import Text
from grader.records.values import Array, Value
from grader.reference.typeset import latex
from grader.reference.workshop import Workshop
from grader.sandbox.protocol import importing
from grader.spec.faults import BuildError
from grader.spec.question import FigureSpec, SeriesSpec

_COMPUTED = re.compile(r"<<(?!\s)(.+?)>>")
_MOST_POINTS = 1500


def filled(text: Text, workshop: Workshop, *place: str | int) -> Text:
    """Each `<<expression>>` becomes its value in LaTeX, so that a printed number cannot be a slip."""
    values = {
        source: workshop.evaluate(importing(latex, "latex") + f"latex({source})", *place)
        for source in dict.fromkeys(_COMPUTED.findall(f"{text.en}\n{text.he}"))
    }
    return Text(*(_COMPUTED.sub(lambda found: str(values[found[1]]), words) for words in (text.en, text.he)))


def figures(specs: list[FigureSpec], workshop: Workshop, key: str) -> tuple[Figure, ...]:
    return tuple(
        Figure(
            filled(spec.caption, workshop, key, index, "caption"),
            tuple(_all_series(spec, workshop, key, index, "series")),
            spec.x_label,
            spec.y_label,
            spec.y_range,
            spec.equal_axes,
        )
        for index, spec in enumerate(specs)
    )


def _all_series(figure: FigureSpec, workshop: Workshop, *place: str | int) -> Iterator[Series]:
    """The figure's code runs once. If anything fails, each series runs alone, so that the error has its place."""
    pairs = [f"[{series.x}, {series.y or '[]'}]" for series in figure.series]
    try:
        found = workshop.evaluate(f"{figure.code}\n[{', '.join(pairs)}]")
    except BuildError:
        found = [workshop.evaluate(f"{figure.code}\n{pair}", *place, n) for n, pair in enumerate(pairs)]
    return (_series(series, found[n], *place, n) for n, series in enumerate(figure.series))


def _series(spec: SeriesSpec, pair: Value, *place: str | int) -> Series:
    try:
        x, y = (as_array(values).ravel() for values in pair)
    except Misfit:
        raise BuildError("`x` and `y` must give numbers.", *place) from None
    if spec.kind == "histogram":
        counts, edges = np.histogram(x[np.isfinite(x)], spec.bins)
        return Series("bars", _short(edges), _short(counts), spec.label)
    if len(x) != len(y) + (spec.kind == "bars"):
        advice = (
            "For bars, `x` gives their edges, so it needs one more value."
            if spec.kind == "bars"
            else "Give the same number of each."
        )
        raise BuildError(f"`x` has {len(x)} values and `y` has {len(y)}. {advice}", *place)
    step = -(-len(x) // _MOST_POINTS) if spec.kind == "points" and len(x) else 1
    return Series(spec.kind, _short(x[::step]), _short(y[::step]), spec.label)


def _short(values: Array) -> list[float]:
    return [float(f"{value:.8g}") for value in values]
