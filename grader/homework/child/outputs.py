"""What a cell prints, and the data that it draws."""

import builtins
import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack, redirect_stdout
from typing import Any

import numpy as np

from grader.homework.child.describing import described
from grader.homework.child.pickling import Names
from grader.records.values import Value

PRINTED, DRAWN = ":printed", ":drawn"  # the labels of these parts of an answer
_MOST_CHARACTERS, _MOST_SERIES = 100_000, 200


class _Watch(ExitStack):
    def __init__(self) -> None:
        super().__init__()
        self.printed = self.enter_context(redirect_stdout(io.StringIO()))
        self.earlier = list(_artists())
        self.shell = vars(builtins)["get_ipython"]()
        self.shell.last_value = None
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            self.callback(setattr, pyplot, "close", pyplot.close)
            vars(pyplot)["close"] = lambda *_: pyplot.figure()


_watches: list[_Watch] = []


def watch(_names: Names) -> None:
    _watches.append(_Watch())


def clear() -> None:
    """Each cell starts with no figure, as it does in a notebook."""
    while _watches:
        _watches.pop().close()
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


def seen() -> dict[str, Value]:
    """Since `watch`, if it was called."""
    if not _watches:
        return {}
    with _watches.pop() as watched:
        earlier = set(map(id, watched.earlier))
        drawn = [series for each in _artists() if id(each) not in earlier for series in _series(each)]
        last = "" if drawn or watched.shell.last_value is None else str(watched.shell.last_value)
        return {
            PRINTED: f"{watched.printed.getvalue()}\n{last}"[:_MOST_CHARACTERS],
            DRAWN: drawn[:_MOST_SERIES],
        }


def _artists() -> Iterator[Any]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    managers = sys.modules["matplotlib._pylab_helpers"].Gcf.get_all_fig_managers() if pyplot else []
    for axes in (axes for manager in managers for axes in manager.canvas.figure.axes):
        if axes.get_label() != "<colorbar>":
            yield from (*axes.lines, *axes.collections, *axes.images, *axes.containers, *axes.patches)


def _series(artist: Any) -> Iterator[dict[str, Value]]:
    """Points as `x` and `y`. Bars, slices and images have a `y` alone. Colours, labels and styles are left out."""
    kind = type(artist).__name__
    if kind == "Line2D":
        if artist.get_transform() == artist.axes.transData:  # not a guide line across the axes
            yield _points(artist.get_xydata())
    elif kind == "PathCollection":
        yield _points(artist.get_offsets())
    elif kind == "BarContainer":
        yield {"y": np.asarray(artist.datavalues, float)}
    elif kind == "Wedge":
        yield {"y": np.array([(artist.theta2 - artist.theta1) / 360])}
    elif kind in ("AxesImage", "QuadMesh"):
        yield {"image": described(np.ma.filled(artist.get_array().astype(float), np.nan))}


def _points(pairs: Any) -> dict[str, Value]:
    points: Any = np.ma.filled(np.ma.asarray(pairs, float), np.nan).reshape(-1, 2)
    points = points[np.isfinite(points).all(axis=1)]
    return {"x": points[:, 0], "y": points[:, 1]}
