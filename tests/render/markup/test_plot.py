import re
from math import inf, nan

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.records.figures import Figure, Series
from grader.records.notes import Text
from grader.render.markup.plot import lay_out, ticks


def plot_of(*series, **options):
    return lay_out(Figure(Text(), series, **options))


def places(stroke):
    return [(float(x), float(y)) for x, y in re.findall(r"[ML](\S+) ([-\d.]+)", stroke.path)]


@pytest.mark.parametrize(
    ("low", "high", "labels"),
    [
        (0, 1, "0.0 0.2 0.4 0.6 0.8 1.0"),
        (-1.2, 4.2, "−1 0 1 2 3 4"),
        (0, 340, "0 50 100 150 200 250 300"),
        (4510.9, 4513.1, "4511.0 4511.5 4512.0 4512.5 4513.0"),
        (0, 3e9, "0 5e+08 1e+09 1.5e+09 2e+09 2.5e+09 3e+09"),
    ],
)
def test_ticks_are_round(low, high, labels):
    assert " ".join(label for _, label in ticks(low, high)) == labels


def test_a_point_lies_at_its_ticks():
    plot = plot_of(Series("points", [0, 2, 4], [10, 30, 50]))
    x, y = ({tick.label: tick.at for tick in axis} for axis in (plot.x_ticks, plot.y_ticks))
    assert places(plot.strokes[0])[1] == (x["2"], y["30"])
    assert y["50"] < y["10"]


def test_a_line_breaks_where_it_is_not_finite():
    (stroke,) = plot_of(Series("line", [0, 1, 2, 3, 4, 5], [0, 1, nan, inf, 1, 0])).strokes
    assert re.sub("[^ML]", "", stroke.path) == "MLML"


def test_equal_axes_keep_a_square_square():
    (left, bottom), (right, top) = places(plot_of(Series("line", [0, 1], [5, 6]), equal_axes=True).strokes[0])
    assert right - left == pytest.approx(bottom - top, abs=0.2)


@given(
    st.sampled_from(["points", "line", "bars"]), st.lists(st.floats()), st.lists(st.floats()), st.booleans()
)
def test_any_numbers_give_a_drawing(kind, x, y, equal_axes):
    plot = plot_of(Series(kind, x, y), equal_axes=equal_axes)
    assert not re.search("nan|inf", plot.strokes[0].path)
    for axis, length in ((plot.x_ticks, plot.width), (plot.y_ticks, plot.height)):
        assert 2 <= len({tick.label for tick in axis}) == len(axis) <= 9
        assert all(0 <= tick.at <= length for tick in axis)
