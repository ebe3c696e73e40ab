"""The student's fit, drawn over the data."""

import numpy as np

from grader.figures import Figure, Series
from grader.notes import Text
from grader.values import Array

_MOST_POINTS = 300
_CURVE_POINTS = 60


def grid_for(samples: Array) -> Array:
    margin = float(np.ptp(samples)) / 8 or 1.0
    return np.linspace(samples.min() - margin, samples.max() + margin, _CURVE_POINTS)


def fit_figure(
    name: str, axes: tuple[str, str], x: Array, y: Array, curve_x: Array, curve_y: Array
) -> Figure:
    step = -(-len(x) // _MOST_POINTS)
    low, high = float(y[::step].min()), float(y[::step].max())
    margin = (high - low) or 1.0
    # A wild fit may leave the picture, but must not flatten the data.
    curve = np.clip(np.nan_to_num(curve_y), low - 10 * margin, high + 10 * margin)
    bottom, top = (
        max(min(curve.min(), low), low - 1.5 * margin),
        min(max(curve.max(), high), high + 1.5 * margin),
    )
    series = (
        Series("points", x[::step].tolist(), y[::step].tolist()),
        Series("line", curve_x.round(5).tolist(), curve.round(5).tolist(), _code(name)),
    )
    return Figure(
        Text(), series, _code(axes[0]), _code(axes[1]), (float(bottom - margin / 8), float(top + margin / 8))
    )


def _code(name: str) -> Text:
    text = f"${name}$" if len(name) == 1 else f"`{name}`"
    return Text(text, text)
