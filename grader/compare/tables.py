"""Comparing DataFrames and Series by label. A missing value equals a missing value, and dtypes do not count."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from msgspec import structs

from grader.compare.literals import label
from grader.compare.misfits import Misfit
from grader.records.notes import Note, Param
from grader.records.values import Array, Column, LargeInt, Set, Spelled, Table, Value, listed, objects

# Which entries of the first array are near enough to those of the second, the right one.
Agreeing = Callable[[Array, Array], Array]
_DIGITS = 9  # to which numbers count when they are labels, or are sorted


def sort_key(value: Value) -> tuple[Any, ...]:
    """Orders any plain values, and is equal for those that are equal but for their types and rounding."""
    if isinstance(value, np.ndarray | np.generic):
        value = listed(np.asarray(value))
    if isinstance(value, LargeInt):
        return 0, value.exact
    if isinstance(value, int | float) and value == value:
        return 0, value if isinstance(value, int) or value.is_integer() else float(f"{value:.{_DIGITS}g}")
    if value is None or isinstance(value, float):
        return (1,)
    if isinstance(value, str):
        return 2, value
    if isinstance(value, list):
        return 3, *(sorted if isinstance(value, Set) else list)(map(sort_key, value))
    if isinstance(value, dict):
        return 4, *sorted((sort_key(key), sort_key(item)) for key, item in value.items())
    return 5, repr(value) if isinstance(value, Spelled | complex | bytes) else str(id(value))


def _numbers(column: Column) -> Array | None:
    """The cells, if all are numbers or missing."""
    values = column.values
    if values.dtype == object and all(item is None or isinstance(item, int | float) for item in values):
        values = np.array([np.nan if item is None else item for item in values])
    if values.dtype.kind not in "biufc":
        return None
    return structs.replace(column, values=values).cells()


def _ranks(*pair: Column) -> list[Array]:
    """For each column, whole numbers that are equal where the cells are."""
    first, second = map(_numbers, pair)
    if first is not None and second is not None:
        joined = np.concatenate([first, second])
        if joined.dtype.kind == "f":
            fractions, powers = np.frexp(joined.astype(float))
            joined = np.where(joined % 1 == 0, joined, np.ldexp(fractions.round(_DIGITS), powers))
        return np.split(np.unique(joined, return_inverse=True)[1], [len(first)])
    known = {sort_key(None): 0}
    ranks = []
    for column in pair:
        distinct = structs.replace(column, codes=None).cells().tolist()
        found = np.array([*(known.setdefault(sort_key(item), len(known)) for item in distinct), 0])
        ranks.append(found[:-1] if column.codes is None else found[column.codes])
    return ranks


def _is_numbered(table: Table) -> bool:
    """Its rows have only the numbers that pandas gave them, perhaps before a filter or a sort."""
    level = table.index[0]
    return (
        len(table.index) == 1
        and level.name is None
        and level.values.dtype.kind == "i"
        and level.codes is None
    )


def _is_counted(table: Table) -> bool:
    return _is_numbered(table) and np.array_equal(table.index[0].values, np.arange(table.shape[0]))


def _was_sorted(table: Table) -> bool:
    """Its row numbers are out of order. In a Series they may be keys, so its values must be in order too."""
    if not (_is_numbered(table) and np.any(np.diff(table.index[0].values) < 0)):
        return False
    if not table.is_series:
        return True
    keys = [key for key in map(sort_key, table.columns[0].cells().tolist()) if key != sort_key(None)]
    return len(keys) > 2 and sorted(keys) in (keys, keys[::-1])


def _misfit(variant: str, **params: Param) -> Misfit:
    return Misfit(Note("table", params, variant))


def with_columns_of(got: Value, expected: Table, any_length: bool = False) -> Table:
    """`got` with its columns where `expected` has them. Raises `Misfit`."""
    table = _as_table(got, expected)
    table = structs.replace(table, columns=_matching_columns(table, expected), is_series=expected.is_series)
    if table.shape != expected.shape and not any_length:
        raise _misfit("length", count=table.shape[0])
    return table


def aligned(got: Value, expected: Table) -> Table:
    """`got` with its columns and rows where `expected` has them. Raises `Misfit`."""
    table = with_columns_of(got, expected)
    with np.errstate(all="ignore"):
        return table.taken(_matching_rows(table, expected)) if table.shape[0] else table


def _as_table(got: Value, expected: Table) -> Table:
    """A dict has labels too, and an array will do where the labels say nothing."""
    if isinstance(got, Table) and (len(got.columns) == 1 or not expected.is_series):
        return got
    if isinstance(got, dict) and expected.is_series:
        keys, depth = list(got), len(expected.index)
        is_split = depth > 1 and all(isinstance(key, list) and len(key) == depth for key in keys)
        levels = [[key[n] for key in keys] for n in range(depth)] if is_split else [keys]
        return Table([_column(list(got.values()))], list(map(_column, levels)), is_series=True)
    names = [column.name for column in expected.columns]
    has_names = not expected.is_series and names != list(range(len(names)))
    if isinstance(got, list | np.ndarray) and _is_numbered(expected) and not has_names:
        cells = got if isinstance(got, np.ndarray) else objects(got)
        if cells.ndim and cells.size == len(cells) * len(names) and len(cells) == expected.shape[0]:
            lines = np.asarray(cells).reshape(len(cells), len(names)).T
            columns = [Column(name, "", line) for name, line in zip(names, lines, strict=True)]
            return Table(columns, expected.index, expected.is_series)
    raise _misfit("series" if expected.is_series else "frame")


def _column(cells: list[Value]) -> Column:
    return Column(None, "object", objects(cells))


def _matching_columns(got: Table, expected: Table) -> list[Column]:
    if expected.is_series:
        return got.columns
    unused: dict[tuple[Any, ...], list[Column]] = {}
    for column in reversed(got.columns):
        unused.setdefault(sort_key(column.name), []).append(column)
    matching = []
    for column in expected.columns:
        if not (alike := unused.get(sort_key(column.name))):
            raise _misfit("missing_column", column=label(column.name))
        matching.append(alike.pop())
    for alike in filter(None, unused.values()):
        raise _misfit("surplus_column", column=label(alike[0].name))
    return matching


def _keys(got: Sequence[Column], expected: Sequence[Column]) -> Array:
    """For `got` and then `expected`, a row of ranks for each column."""
    ranks = [_ranks(*pair) for pair in zip(got, expected, strict=True)]
    return np.stack(ranks, axis=1) if ranks else np.zeros((2, 0))


def _matching_rows(got: Table, expected: Table) -> Array:
    """For each row of `expected`, the place of the row that it is compared with."""
    places = np.arange(expected.shape[0])
    if len(got.index) != len(expected.index):
        raise _misfit("levels", count=len(got.index))
    labels = _keys(got.index, expected.index)
    rows = np.unique(np.concatenate(list(labels), axis=1), axis=1, return_inverse=True)[1].reshape(2, -1)
    has_same_labels = np.array_equal(*np.sort(rows))
    # Whether `reset_index` was called is no part of the answer.
    is_renumbered = _is_counted(expected) or (_is_counted(got) and not expected.is_series)
    is_by_place = _is_numbered(got) and _is_numbered(expected) and is_renumbered
    if not has_same_labels and not is_by_place:
        surplus = np.bincount(rows[0], minlength=rows.size) > np.bincount(rows[1], minlength=rows.size)
        raise _misfit("label", row=_label_at(got, int(np.argmax(surplus[rows[0]]))))
    if is_by_place and not expected.is_series and np.array_equal(*_keys(got.columns, expected.columns)):
        return places
    order = "fixed" if expected.row_order == "auto" and _was_sorted(expected) else expected.row_order
    if order == "free" and is_by_place:
        rows = np.zeros_like(rows)
    elif not has_same_labels or (order == "fixed" and np.array_equal(*rows)):
        return places
    elif order == "fixed":
        raise _misfit("order")
    keys = rows[:, None]
    if expected.columns and len(np.unique(rows[1])) < len(
        places
    ):  # rows that share a label pair by their cells
        keys = np.concatenate([_keys(got.columns, expected.columns)[:, ::-1], keys], axis=1)
    places[np.lexsort(keys[1])] = np.lexsort(keys[0])
    return places


def _label_at(table: Table, row: int) -> str:
    return label(table.taken(slice(row, row + 1)).labels()[0])


def cell_difference(got: Table, expected: Table, agree: Agreeing) -> Note | None:
    """For a `got` that is `aligned`."""
    for column, right in zip(got.columns, expected.columns, strict=True):
        with np.errstate(all="ignore"):
            wrong = np.flatnonzero(~_agreeing_cells(column, right, agree))
        if wrong.size:
            place: dict[str, Param] = {"row": _label_at(got, int(wrong[0])), "count": wrong.size}
            if expected.is_series:
                return Note("table", place, "entry")
            return Note("table", place | {"column": label(right.name)}, "cell")
    return None


def _agreeing_cells(got: Column, expected: Column, agree: Agreeing) -> Array:
    numbers, right = _numbers(got), _numbers(expected)
    if numbers is None or right is None:
        return np.asarray(np.equal(*_ranks(got, expected)))
    agreeing = np.asarray((numbers == right) | (np.isnan(numbers) & np.isnan(right)))
    finite = np.isfinite(right)
    agreeing[finite] |= agree(numbers[finite].astype(np.result_type(numbers, float)), right[finite])
    return agreeing
