"""Turns a plain value back into what it was, for student code to use."""

import datetime
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

import numpy as np

from grader.records.values import (
    Column,
    FrozenSet,
    LargeInt,
    Set,
    Spelled,
    Table,
    Tensor,
    Tuple,
    Value,
    encode,
    objects,
)
from grader.sandbox.child.flattening import Flattener, TooLarge

_COLLECTIONS: dict[type, Callable[..., Any]] = {list: list, Tuple: tuple, Set: set, FrozenSet: frozenset}


def writable(value: Value) -> Any:
    """A deep copy, made of real tuples, sets, dates, DataFrames, Series and tensors."""
    if isinstance(value, Tensor):
        return import_module("torch").from_numpy(np.array(value)).requires_grad_(value.requires_grad)
    if isinstance(value, np.ndarray):
        if value.dtype.kind == "O":
            return objects([writable(item) for item in value.flat]).reshape(value.shape)
        return value.copy()
    if type(value) in _COLLECTIONS:
        return _COLLECTIONS[type(value)](map(writable, value))
    if isinstance(value, dict):
        return {writable(key): writable(item) for key, item in value.items()}
    if isinstance(value, Table):
        return _table(value)
    if isinstance(value, LargeInt):
        return value.exact
    return _spelled(value) if isinstance(value, Spelled) else value


def _spelled(value: Spelled) -> Any:
    kind, text, detail = value.type_name, value.text, value.detail
    if kind.lower().startswith("timedelta"):
        duration = np.timedelta64(int(text.removesuffix("ns")), "ns")
        if kind == "Timedelta":
            return import_module("pandas").Timedelta(duration)
        return duration.astype("m8[us]").item() if kind == "timedelta" else duration
    if kind == "time":
        return datetime.time.fromisoformat(text)
    if kind == "Period":
        return import_module("pandas").Period(text, detail)
    if kind == "Interval":
        return _interval(text)
    moment = np.datetime64(text.removesuffix("Z"))
    if kind == "datetime64":
        return moment
    if kind == "date":
        return moment.item()
    naive = (
        import_module("pandas").Timestamp(moment) if kind == "Timestamp" else moment.astype("M8[us]").item()
    )
    return naive.replace(tzinfo=datetime.UTC).astimezone(_zone(detail)) if detail else naive


def _zone(name: str) -> datetime.tzinfo:
    with suppress(ValueError):
        return datetime.datetime.strptime(name, "UTC%z").tzinfo or datetime.UTC
    with suppress(LookupError, ValueError):
        return import_module("zoneinfo").ZoneInfo(name)  # type: ignore[no-any-return]
    return datetime.UTC


def _interval(text: str) -> Any:
    pandas, ends = import_module("pandas"), text[1:-1].split(", ")
    try:
        left, right = pandas.to_numeric(ends).tolist()
    except ValueError:
        left, right = pandas.to_datetime(ends, format="ISO8601")
    closed = {"(]": "right", "[)": "left", "[]": "both", "()": "neither"}[text[0] + text[-1]]
    return pandas.Interval(left, right, closed)


def _cells(column: Column) -> Any:
    """A Series, or a RangeIndex."""
    pandas, values = import_module("pandas"), writable(column.values)
    name = writable(column.name)
    if column.dtype == "range":
        start, step = (values[0] if len(values) else 0), (values[1] - values[0] if len(values) > 1 else 1)
        return pandas.RangeIndex(start, start + step * len(values), step, name=name)
    if column.dtype.endswith("category"):
        categories = pandas.Index(list(values) if values.dtype == object else values, tupleize_cols=False)
        cells = pandas.Categorical.from_codes(column.codes.copy(), categories, column.dtype != "category")
    elif column.zone:
        cells = pandas.DatetimeIndex(values, tz="UTC").tz_convert(_zone(column.zone)).array
    else:
        cells = pandas.Series(values, dtype=column.dtype or None).array
        if column.codes is not None:
            cells = cells.take(column.codes, allow_fill=True)
    return pandas.Series(cells, dtype=object if column.dtype == "object" else None, name=name)


def _table(table: Table) -> Any:
    pandas = import_module("pandas")
    levels = [
        level if isinstance(level, pandas.Index) else pandas.Index(level, dtype=level.dtype)
        for level in map(_cells, table.index)
    ]
    index = pandas.MultiIndex.from_arrays(levels) if levels[1:] else levels[0]
    if table.is_series:
        return _cells(table.columns[0]).set_axis(index)
    frame = pandas.DataFrame(dict(enumerate(map(_cells, table.columns))), pandas.RangeIndex(len(index)))
    names, header = [writable(column.name) for column in table.columns], writable(table.header or [None])
    if header[1:]:
        frame.columns = pandas.MultiIndex.from_tuples(names, names=header)
    else:
        frame.columns = pandas.Index(names, name=header[0], tupleize_cols=False)
    return frame.set_axis(index)


def is_unchanged(now: Any, before: Value) -> bool:
    """`now` began as `writable(before)`."""
    if now is before:
        return True
    if type(before) is np.ndarray and before.dtype.kind != "O":
        return bool((now.shape, now.dtype, now.tobytes()) == (before.shape, before.dtype, before.tobytes()))
    try:
        first, last = (encode(Flattener().plain(value)) for value in (writable(before), now))
    except TooLarge:
        return True
    return first == last
