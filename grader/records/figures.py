"""Figures as plain data, drawn later by the templates."""

from typing import Literal

from msgspec import Struct

from grader.records.notes import Text

# "bars" takes one more x than y: the edges of the bins.
SeriesKind = Literal["points", "line", "dashed", "bars"]


class Series(Struct, frozen=True):
    """A line breaks where a coordinate is not finite, so one series can draw several strokes."""

    kind: SeriesKind
    x: list[float]
    y: list[float]
    label: Text = Text()


class Figure(Struct, frozen=True):
    caption: Text
    series: tuple[Series, ...]
    x_label: Text = Text()
    y_label: Text = Text()
    y_range: tuple[float, float] | None = None
    equal_axes: bool = False
