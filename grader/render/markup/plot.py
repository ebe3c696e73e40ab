"""The geometry of a figure. Its words are left to each format, which can typeset Hebrew and formulas."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from grader.records.figures import Figure, Series, SeriesKind
from grader.records.notes import Text

_WIDTH, _HEIGHT = 440, 270
_TOP, _RIGHT, _BOTTOM = 8, 14, 24
_DIGIT_WIDTH = 7
_LARGEST = 1e100  # a value past it is left out, so that no range overflows
_FAR = 1e5  # pixels; drawing programs lose lines that end much further out
_CROWD = 80  # more points than this are drawn small and translucent
# Okabe and Ito's colours, which stay apart with colour blindness. Markers differ in shape too.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
_INK = "#1f2937"
_MARKERS = ("h.01", "m-2-2h4v4h-4z", "m0-3l3 5h-6z", "m0-3l3 3l-3 3l-3-3z")

Scale = Callable[[float], float]


class Tick(Struct, frozen=True):
    at: float
    label: str


class Stroke(Struct, frozen=True):
    kind: SeriesKind
    path: str
    sample: str  # the path of its key in the legend
    colour: str
    width: float
    opacity: float
    label: Text


class Plot(Struct, frozen=True):
    """Ticks and paths are in pixels from the top left corner of the frame, which is `width` by `height`."""

    left: int
    top: int
    width: int
    height: int
    outer_width: int
    outer_height: int
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    strokes: list[Stroke]


def lay_out(figure: Figure) -> Plot:
    xs = [x for series in figure.series for x in series.x if abs(x) < _LARGEST]
    ys = [y for series in figure.series for y in series.y if abs(y) < _LARGEST]
    kinds = {series.kind for series in figure.series}
    x_range, y_range = _padded(xs, 0.03), _padded([*ys, 0] if "bars" in kinds else ys, 0.06)
    if figure.y_range and all(abs(y) < _LARGEST for y in figure.y_range):
        y_range = _padded(figure.y_range, 0)
    elif "bars" in kinds and ys and min(ys) >= 0:
        y_range = (0, y_range[1])
    height = _HEIGHT + 60 * figure.equal_axes - _TOP - _BOTTOM
    left = 10 + _DIGIT_WIDTH * max([4, *(len(label) for _, label in ticks(*y_range))])
    width = _WIDTH - left - _RIGHT
    if figure.equal_axes:
        unit = max((x_range[1] - x_range[0]) / width, (y_range[1] - y_range[0]) / height)
        x_range, y_range = _centred(x_range, unit * width), _centred(y_range, unit * height)
    across, down = _scale(*x_range, width), _scale(y_range[1], y_range[0], height)
    return Plot(
        left,
        _TOP,
        width,
        height,
        _WIDTH,
        height + _TOP + _BOTTOM,
        [Tick(round(across(x), 1), label) for x, label in ticks(*x_range, most=8)],
        [Tick(round(down(y), 1), label) for y, label in ticks(*y_range)],
        list(_strokes(figure.series, across, down)),
    )


def _padded(values: Sequence[float], share: float) -> tuple[float, float]:
    low, high = min(values, default=0), max(values, default=1)
    size = max(abs(low), abs(high))
    if high - low <= max(size * 1e-9, 1 / _LARGEST):
        return _centred((low, high), size if size > 1 / _LARGEST else 2)
    return low - share * (high - low), high + share * (high - low)


def _centred(span: tuple[float, float], length: float) -> tuple[float, float]:
    middle, half = sum(span) / 2, max(length, span[1] - span[0]) / 2
    return middle - half, middle + half


def _scale(start: float, end: float, pixels: int) -> Scale:
    factor = pixels / (end - start)
    return lambda value: max(-_FAR, min(_FAR, (value - start) * factor))


def ticks(low: float, high: float, most: int = 7) -> list[tuple[float, str]]:
    """Round values in a range, 1, 2 or 5 times a power of ten apart."""
    power = math.floor(math.log10((high - low) / most))
    step = next(m * 10.0**power for m in (1, 2, 5, 10, 20) if m * 10.0**power * most >= high - low)
    values = [n * step for n in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]
    leading, last = (math.floor(math.log10(size) + 1e-9) for size in (max(abs(low), abs(high)), step))
    form = f".{max(0, -last)}f" if -5 < leading < 7 else f".{max(1, leading - last + 1)}g"
    return [(value, format(value, form).replace("-", "−")) for value in values]


def _strokes(all_series: Sequence[Series], across: Scale, down: Scale) -> Iterator[Stroke]:
    scatters = sum(series.kind == "points" for series in all_series)
    colours = markers = 0
    for series in all_series:
        # A lone, small set of points is the data, and leaves the colours to the curves through it.
        crowd = len(series.x) > _CROWD
        is_data = series.kind == "points" and scatters == 1 and not crowd
        colour = _INK if is_data else _COLOURS[colours % len(_COLOURS)]
        colours += not is_data
        if series.kind == "bars":
            path, sample, width, opacity = _bars(series, across, down), "M5 1h14v10h-14z", 0.6, 0.75
        elif series.kind == "points":
            marker = _MARKERS[markers % len(_MARKERS)]
            path = "".join(dict.fromkeys(f"M{at}{marker}" for at in _places(series, across, down) if at))
            width = (4 if crowd else 9) if marker == _MARKERS[0] else (0.5 if crowd else 3)
            sample, opacity = f"M12 6{marker}", 0.55 if crowd else 1
            markers += 1
        else:
            places = pairwise(["", *_places(series, across, down)])
            path = "".join(("L" if before else "M") + at for before, at in places if at)
            sample, width, opacity = "M2 6h20", 2.2, 1
        yield Stroke(series.kind, path, sample, colour, width, opacity, series.label)


def _places(series: Series, across: Scale, down: Scale) -> list[str]:
    """Empty for a point that is not finite."""
    return [
        f"{across(x):.1f} {down(y):.1f}" if abs(x) < _LARGEST and abs(y) < _LARGEST else ""
        for x, y in zip(series.x, series.y, strict=False)
    ]


def _bars(series: Series, across: Scale, down: Scale) -> str:
    return "".join(
        f"M{across(start):.1f} {down(0):.1f}V{down(y):.1f}H{across(end):.1f}V{down(0):.1f}z"
        for (start, end), y in zip(pairwise(series.x), series.y, strict=False)
        if all(abs(value) < _LARGEST for value in (start, end, y))
    )
