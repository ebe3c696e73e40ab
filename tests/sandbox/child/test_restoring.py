"""A value that goes to the parent and back is the value that it was."""

import datetime
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from grader.compare.literals import literal
from grader.compare.values import same, settled
from grader.records.values import encode
from grader.sandbox import wire
from grader.sandbox.child.flattening import Flattener
from grader.sandbox.child.restoring import writable
from grader.sandbox.parent.replies import Replies
from grader.sandbox.protocol import Outcome

texts = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=5)
moments = st.datetimes(datetime.datetime(1980, 1, 1), datetime.datetime(2100, 1, 1))
durations = st.timedeltas(datetime.timedelta(-9999), datetime.timedelta(9999))
scalars = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-(2**63), 2**63 - 1),
    st.floats(allow_nan=False),
    st.complex_numbers(allow_nan=False),
    texts,
    st.dates(),
    st.times(),
    moments,
    moments.map(lambda naive: naive.replace(tzinfo=datetime.UTC).astimezone(ZoneInfo("Asia/Jerusalem"))),
    moments.map(pd.Timestamp),
    durations,
    durations.map(pd.Timedelta),
)
keys = st.recursive(scalars, lambda inner: st.lists(inner, max_size=3).map(tuple), max_leaves=4)
shapes = arrays.array_shapes(min_dims=0, min_side=0, max_side=3)
dtypes = st.sampled_from(["?", "u1", "i2", "i8", "f2", "f4", "f8", "c8", "c16", "M8[D]", "m8[s]"])
ndarrays = arrays.arrays(dtypes, shapes) | arrays.arrays("U5", shapes, elements=texts)

CELLS = {
    "int64": st.integers(-(2**63), 2**63 - 1),
    "uint8": st.integers(0, 255),
    "float32": st.floats(width=32),
    "bool": st.booleans(),
    "Int64": st.none() | st.integers(-(2**62), 2**62),
    "boolean": st.none() | st.booleans(),
    "str": st.none() | texts,
    "string": st.none() | texts,
    "category": st.none() | st.sampled_from("abc"),
    pd.CategoricalDtype([3, 1, 2], ordered=True): st.none() | st.integers(1, 3),
    "object": st.integers(0, 3) | texts | st.lists(texts, max_size=2) | st.tuples(texts) | st.dates(),
    "datetime64[us]": st.none() | moments,
    "datetime64[us, Asia/Jerusalem]": st.none() | moments.map(lambda m: m.replace(tzinfo=datetime.UTC)),
    "timedelta64[us]": st.none() | durations,
    "period[M]": st.none() | moments.map(lambda moment: pd.Period(moment, "M")),
    "interval[int64, right]": st.integers(0, 9).map(lambda left: pd.Interval(left, left + 2)),
}


def columns(rows, kinds=tuple(CELLS)):
    def of(dtype):
        cells = st.lists(CELLS[dtype], min_size=rows, max_size=rows)
        return cells.map(lambda cells: pd.Series(cells, dtype=dtype))

    return st.sampled_from(kinds).flatmap(of)


@st.composite
def tables(draw):
    rows = draw(st.integers(0, 4))
    levels = draw(st.lists(columns(rows, ("int64", "str", "category", "datetime64[us]")), max_size=2))
    levels = [pd.Index(level, name=draw(st.none() | texts)) for level in levels] or [pd.RangeIndex(rows)]
    index = pd.MultiIndex.from_arrays(levels) if levels[1:] else levels[0]
    if draw(st.booleans()):
        return draw(columns(rows)).set_axis(index).rename(draw(st.none() | texts))
    names = draw(st.lists(texts | st.integers(0, 3), min_size=1, max_size=3))
    frame = pd.DataFrame({place: draw(columns(rows)) for place in range(len(names))})
    return frame.set_axis(names, axis=1).set_axis(index)


def containers(inner):
    lists = st.lists(inner, max_size=3)
    return lists | lists.map(tuple) | st.dictionaries(keys, inner, max_size=3)


sets = st.sets(keys, max_size=3) | st.frozensets(keys, max_size=3)
values = st.recursive(scalars | sets | ndarrays | tables(), containers, max_leaves=5)


def crossed(value):
    return Replies().read(encode(wire.Done(Outcome(Flattener().plain(value)), b""))).outcome.value


def assert_identical(got, sent):
    assert type(got) is type(sent)
    if isinstance(sent, pd.DataFrame):
        pd.testing.assert_frame_equal(got, sent, check_exact=True, check_categorical=bool(len(sent)))
    elif isinstance(sent, pd.Series):
        pd.testing.assert_series_equal(got, sent, check_exact=True, check_categorical=bool(len(sent)))
    elif isinstance(sent, np.ndarray):
        np.testing.assert_array_equal(got, sent, strict=True)
    elif isinstance(sent, dict):
        assert_identical(list(got.items()), list(sent.items()))
    elif isinstance(sent, list | tuple):
        for pair in zip(got, sent, strict=True):
            assert_identical(*pair)
    else:
        assert got == sent


@given(values)
def test_a_value_keeps_its_type(value):
    assert_identical(writable(crossed(value)), value)


def test_values_come_back_from_a_real_child_as_they_went(load, ask):
    session = load("import pandas")

    @given(values)
    def check(value):
        outcome = ask(session, "x", x=crossed(value))
        assert (outcome.failure, outcome.changed) == (None, ())
        assert_identical(writable(outcome.value), value)

    check()


@given(tables(), st.randoms())
def test_a_table_equals_itself_in_any_order_of_its_columns(table, random):
    other = table
    if table.ndim == 2 and table.columns.is_unique:
        other = table.iloc[:, random.sample(range(table.shape[1]), table.shape[1])]
    assert same(crossed(other), settled(crossed(table)), 1e-9)


@pytest.mark.parametrize(
    "source",
    [
        "[('a', 1), (2.5,), (), {3}, set(), frozenset({1}), {(1, 2): None}]",
        "np.array([1, 2], dtype=np.uint8)",
        "np.array([0.1], dtype=np.float32)",
        "np.array(['a', 'bc'])",
        "pd.Series([1.5, np.nan], name='v',\n          index=['a', 'b'])",
        "pd.DataFrame({'a': [1],\n              'b': [pd.Timestamp('2020-01-02')]},\n"
        "             index=pd.Index(['x'], name='g'))",
    ],
)
def test_a_value_is_shown_as_the_python_that_makes_it(source):
    assert literal(crossed(eval(source))) == source


@pytest.mark.parametrize(
    ("change", "is_changed"),
    [
        ("x[0].loc[0, 'a'] = 5", True),
        ("x[0]['b'] = 1", True),
        ("x[0].sort_values('a', inplace=True)", True),
        ("x[1].add(2)", True),
        ("x[0].sort_values('a')", False),
    ],
)
def test_a_change_in_place_is_seen(load, ask, change, is_changed):
    outcome = ask(load(), change, x=crossed((pd.DataFrame({"a": [2, 1]}), {1})))
    assert (outcome.failure, outcome.changed) == (None, ("x",) * is_changed)
