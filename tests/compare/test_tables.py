import numpy as np
import pandas as pd
import pytest
from msgspec import structs

from grader.compare.values import Misfit, conform, difference, same, settled, within
from grader.sandbox.child.flattening import Flattener

RIDES = pd.DataFrame(
    {
        "city": ["Acre", "Haifa", None, "Acre"],
        "km": [2.5, np.nan, 1e-3, 0.5],
        "fare": [10**6, 7, 8, 9],
        "day": pd.to_datetime(["2020-01-02", None, "2020-01-03", "2020-01-04"]),
    }
)


def plain(source):
    return Flattener().plain(eval(source, {"d": RIDES.copy(), "pd": pd, "np": np}))


def verdict(got, right, row_order="auto"):
    expected = structs.replace(plain(right), row_order=row_order)
    try:
        note = difference(conform(plain(got), expected), expected, within(1e-5))
    except Misfit as misfit:
        note = misfit.note
    return " ".join([note.variant, *(str(v) for k, v in note.params.items() if k != "count")]) if note else ""


@pytest.mark.parametrize(
    ("got", "right", "said"),
    [
        ("d.iloc[::-1, ::-1]", "d", ""),
        ("d.astype({'city': 'category', 'km': 'float32', 'fare': 'Int64', 'day': 'M8[s]'})", "d", ""),
        ("d.astype(object)", "d", ""),
        ("d.assign(day=d.day.dt.date)", "d", ""),
        ("d.rename(columns={'km': 'fare', 'fare': 'km'})", "d", "cell 0 'km'"),
        ("d.assign(fare=d.fare + [1, 0, 0, 0])", "d", "cell 0 'fare'"),
        ("d.fillna({'km': 0})", "d", "cell 1 'km'"),
        ("d.fillna({'city': 'nan'})", "d", "cell 2 'city'"),
        ("d.assign(day=d.day + pd.Timedelta('1s'))", "d", "cell 0 'day'"),
        ("d.assign(day=d.day.dt.tz_localize('UTC'))", "d", "cell 0 'day'"),
        ("d.assign(fare=d.fare.astype(str))", "d", "cell 0 'fare'"),
        ("d.drop(columns='km')", "d", "missing_column 'km'"),
        ("d.assign(tip=1)", "d", "surplus_column 'tip'"),
        ("d[:3]", "d", "length"),
        ("d.to_numpy()", "d", "frame"),
        ("d.set_index(['city', 'fare'], drop=False)", "d", "levels"),
        ("d[d.fare > 7].reset_index(drop=True)", "d[d.fare > 7]", ""),
        ("d[d.fare > 7]", "d[d.fare > 7].reset_index(drop=True)", ""),
        ("d[d.fare < 1]", "d[d.fare < 0]", ""),
        ("d", "d.sort_values('fare')", "order"),
        ("d.fare", "d.fare.sort_values()", "order"),
        ("d.sort_values('fare', ignore_index=True)", "d.sort_values('fare')", ""),
        ("d.sort_values('fare')", "d.sort_values('fare', ignore_index=True)", ""),
        ("d", "d.sort_values('fare', ignore_index=True)", "cell 0 'city'"),
        ("d.set_index('city')[::-1]", "d.set_index('city')", ""),
        ("d.groupby('city').fare.sum().reset_index(drop=True)", "d.groupby('city').fare.sum()", "label 0"),
        ("d.groupby('city')[['fare']].sum()", "d.groupby('city').fare.sum()", ""),
        ("d.groupby(['city', 'fare']).size().to_dict()", "d.groupby(['city', 'fare']).size()", ""),
        ("pd.cut(d.km, [0.0, 1.0, 3.0]).value_counts()", "pd.cut(d.km, [0, 1, 3]).value_counts()", ""),
        ("pd.Series({3: 3, 1: 5})", "pd.Series({1: 5, 3: 3})", ""),
        ("pd.Series({1: 5, 3: 3})", "pd.Series({3: 3, 1: 5})", ""),
        ("pd.Series({1: 5, 0: 3})", "pd.Series({0: 5, 1: 3})", "entry 0"),
        ("pd.Series({0.1 + 0.2: 1})", "pd.Series({0.3: 1})", ""),
        ("d.km.to_numpy()", "d.km", ""),
    ],
)
def test_tables_are_compared_by_label(got, right, said):
    assert verdict(got, right) == said


@pytest.mark.parametrize(
    ("got", "right", "row_order", "said"),
    [
        ("d.sort_values('km', ignore_index=True)", "d", "free", ""),
        ("d", "d.sort_values('fare')", "free", ""),
        ("d.assign(km=d.km.values[::-1])", "d", "free", "cell"),
        ("d[::-1]", "d", "fixed", "order"),
        ("d.set_index('day')[::-1]", "d.set_index('day')", "fixed", "order"),
        ("d.set_index('day')", "d.set_index('day')", "fixed", ""),
    ],
)
def test_the_spec_says_whether_the_order_of_rows_matters(got, right, row_order, said):
    assert verdict(got, right, row_order).partition(" ")[0] == said


@pytest.mark.parametrize(
    ("got", "stored"),
    [
        ("d.fare", np.array([10**6, 7, 8, 9])),
        ("d[['fare']].astype('Int64')[1:]", np.array([[7], [8], [9]])),
        ("d.city[:2]", ["Acre", "Haifa"]),
        ("d[['city', 'fare']][1:2]", [["Haifa", 7]]),
        ("np.array(['a', 'b'])", ["a", "b"]),
        ("{(9, 'a'), (10, 'b')}", [[10, "b"], [9, "a"]]),
        ("d.day[:1].astype('M8[ns]')", [1_577_923_200 * 10**9]),
        ("{(1, 'a'): 3}", {"[1, 'a']": 3}),
    ],
)
def test_what_a_pack_of_format_1_expects_is_still_met(got, stored):
    """Such a pack holds a table as its cells, a set as a sorted list, and a tuple key as text."""
    assert same(plain(got), settled(stored), 1e-5)
