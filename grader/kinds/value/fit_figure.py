"""The student's fit, drawn over the data."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from grader.kinds.features import Fit, feature_matrix
from grader.records.figures import Figure, Series
from grader.records.notes import Text
from grader.records.plan import Dataset
from grader.records.values import Array

_MOST_POINTS = 300
_CURVE_POINTS = 60


def fit_figure(name: str, fit: Fit, datasets: Mapping[str, Dataset], theta: Array) -> Figure | None:
    """Against x where a sample is one number, or against the feature where there is only one."""
    samples, target = fit.sample(datasets)
    if samples.ndim > 1 and (theta.size > 1 or len(fit.of) == 1):
        return None
    step = -(-len(target) // _MOST_POINTS)
    shown = np.column_stack([samples[::step], target[::step]])
    return _drawn(name, fit, tuple(map(tuple, shown.tolist())), tuple(float(f"{t:.7g}") for t in theta.flat))


@lru_cache(maxsize=64)  # most of a class has the same fit
def _drawn(name: str, fit: Fit, rows: tuple[tuple[float, ...], ...], theta: tuple[float, ...]) -> Figure:
    samples, y = np.array(rows)[:, :-1], np.array(rows)[:, -1]
    with np.errstate(all="ignore"):
        if len(fit.of) == 1:
            x, x_name = samples[:, 0], fit.of[0]
            beyond = float(np.ptp(x)) / 8 or 1.0
            curve_x = np.linspace(x.min() - beyond, x.max() + beyond, _CURVE_POINTS)
            curve = fit.kept(feature_matrix(fit.formula, curve_x)) @ theta
        else:
            x, x_name = fit.kept(feature_matrix(fit.formula, samples))[:, 0], fit.question or "x"
            curve_x = np.array([min(0, x.min()), x.max()])
            curve = curve_x * theta
    low, high = float(y.min()), float(y.max())
    margin = (high - low) or 1.0
    # A wild fit may leave the picture, but must not flatten the data.
    curve = np.clip(np.nan_to_num(curve), low - 10 * margin, high + 10 * margin)
    bottom = float(np.clip(curve.min(), low - 1.5 * margin, low)) - margin / 8
    top = float(np.clip(curve.max(), high, high + 1.5 * margin)) + margin / 8
    series = (
        Series("points", x.tolist(), y.tolist()),
        Series("line", curve_x.round(5).tolist(), curve.round(5).tolist(), _code(name)),
    )
    return Figure(Text(), series, _code(x_name), _code(fit.target), (bottom, top))


def _code(name: str) -> Text:
    text = f"${name}$" if len(name) == 1 else f"`{name}`"
    return Text(text, text)
