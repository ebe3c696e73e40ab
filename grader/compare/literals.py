"""Values as the Python that would make them."""

import math
import re
from collections.abc import Iterable, Iterator

import numpy as np

from grader.records.values import (
    Array,
    Column,
    FrozenSet,
    LargeInt,
    Set,
    Spelled,
    Table,
    Tensor,
    Tuple,
    Value,
    listed,
)

_LONGEST = 1500  # characters
_MOST_ENTRIES = 300
_DEEPEST = 6
_NUMBER = re.compile(r"(?<![\w.])(?:-?(?:\d[\d.]*(?:e[-+]\d+)?|np\.inf)|np\.nan|(?<!=)(?:True|False))")
_USUAL_DTYPES = ("bool", "int64", "float64", "complex128", "object", "str", "range", "")


def is_shortened(code: str) -> bool:
    """Whether a value in this code was too long to write out, so that the code cannot run."""
    return re.search(r"<an? \w+ of shape|…", code) is not None


def literal(value: Value, digits: int | None = None, indent: int = 0) -> str:
    """Exact unless `digits` is given. A value that is too long to read is cut, and then says so."""
    return _cut(_literal(value, digits, indent, _DEEPEST), _LONGEST)


def marked_literal(value: Value, marks: Array) -> str:
    """With stars around the numbers that `marks` picks. `value` has as many numbers, in the same order."""
    text, chosen = literal(value, digits=6), iter(marks.flat)
    if len(_NUMBER.findall(text)) != marks.size:  # it was cut
        return text
    return _NUMBER.sub(lambda found: f"*{found[0]}*" if next(chosen) else found[0], text)


def label(value: Value, longest: int = 80) -> str:
    """A key, or the label of a row or a column, for a sentence of feedback."""
    return _cut(repr(value) if isinstance(value, Spelled) else literal(value, 9), longest)


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[:longest]} …"


def _shown(texts: Iterable[str]) -> Iterator[str]:
    """Reads no more of them than can be shown."""
    room = _LONGEST
    for text in texts:
        yield text
        if (room := room - len(text) - 2) < -2:
            return


def _items(items: Iterable[tuple[str, Value]], digits: int | None, indent: int, depth: int) -> str:
    """Where there are arrays, each item starts a line, so that a matrix's rows stand under one another."""
    texts = list(
        _shown(key + _literal(item, digits, indent + 1 + len(key), depth - 1) for key, item in items)
    )
    has_rows = any("np.array(" in text or "\n" in text for text in texts)
    return (",\n" + " " * (indent + 1) if has_rows else ", ").join(texts)


def _literal(value: Value, digits: int | None, indent: int, depth: int) -> str:
    def inner(item: Value) -> str:
        return _literal(item, digits, 0, depth - 1)

    if depth == 0:
        return "…"
    if isinstance(value, Table):
        return _table(value, digits, indent, depth)
    if isinstance(value, np.ndarray) and (value.ndim or isinstance(value, Tensor)):
        return _array(value, digits, indent, depth)
    if isinstance(value, np.ndarray | np.generic):
        return (
            inner(listed(np.asarray(value)))
            if value.dtype == object
            else _scalar(listed(np.asarray(value)), digits)
        )
    if isinstance(value, dict):
        return (
            f"{{{_items(((f'{inner(key)}: ', item) for key, item in value.items()), digits, indent, depth)}}}"
        )
    if not isinstance(value, list):
        return _scalar(value, digits)
    items = _items((("", item) for item in value), digits, indent, depth)
    if isinstance(value, Tuple):
        return f"({items},)" if len(value) == 1 else f"({items})"
    if isinstance(value, FrozenSet):
        return f"frozenset({{{items}}})" if value else "frozenset()"
    if isinstance(value, Set):
        return f"{{{items}}}" if value else "set()"
    return f"[{items}]"


def _scalar(value: Value, digits: int | None) -> str:
    if isinstance(value, LargeInt) and value.exact.bit_length() < 14_000:  # Python prints no longer number
        return str(value.exact)
    if isinstance(value, float):
        if not math.isfinite(value):
            return repr(value).replace("nan", "np.nan").replace("inf", "np.inf")
        return repr(value if digits is None else float(f"{value:.{digits}g}") + 0.0)
    if isinstance(value, Spelled):
        return _spelled(value)
    return repr(value[: _LONGEST + 1] if isinstance(value, str | bytes) else value)


def _spelled(value: Spelled) -> str:
    kind, text = value.type_name, value.text
    if kind in ("date", "datetime", "time"):
        return f"datetime.{kind}.fromisoformat({text!r})"
    if kind in ("timedelta", "timedelta64", "Timedelta"):
        return f"pd.Timedelta({text!r})"
    if kind == "Interval":
        return f"pd.Interval({text[1:-1]}{', closed=' + repr('left') if text[:1] == '[' else ''})"
    if kind == "Period":
        return f"pd.Period({text!r}, {value.detail!r})"
    zone = f", tz={value.detail!r}" if value.detail else ""
    return f"np.datetime64({text!r})" if kind == "datetime64" else f"pd.Timestamp({text!r}{zone})"


def _array(array: Value, digits: int | None, indent: int, depth: int) -> str:
    if array.size > _MOST_ENTRIES:
        return f"<an array of shape {array.shape}>"
    library, maker, usual = (
        ("torch", "tensor", "float32") if isinstance(array, Tensor) else ("np", "array", "float64")
    )
    is_usual = array.dtype.kind not in "iuf" or array.dtype.name in (usual, "int64")
    dtype = "" if is_usual else f", dtype={library}.{array.dtype.name}"
    dtype += ", requires_grad=True" * getattr(array, "requires_grad", False)
    if array.size == 0:
        return f"{library}.empty({array.shape}{dtype})"
    if array.dtype.kind == "f" and array.itemsize < 8:
        array = array.astype(str).astype(float)  # its own shortest digits
    opening, entries = f"{library}.{maker}(", listed(np.asarray(array))
    if not array.ndim:
        return f"{opening}{_scalar(entries, digits)}{dtype})"
    rows = (_literal(row, digits, 0, depth - 1 if array.dtype == object else _DEEPEST) for row in entries)
    joint = ",\n" + " " * (indent + len(opening) + 1) if array.ndim > 1 and array.shape[1] > 1 else ", "
    return f"{opening}[{joint.join(_shown(rows))}]{dtype})"


def _table(table: Table, digits: int | None, indent: int, depth: int) -> str:
    def inner(value: Value) -> str:
        return _literal(value, digits, 0, depth - 1)

    def cells(column: Column) -> str:
        items = inner(column.cells().tolist())
        is_usual = column.dtype in _USUAL_DTYPES or column.values.dtype.kind in "mM"
        return items if is_usual else f"pd.array({items}, dtype={column.dtype.removeprefix('ordered ')!r})"

    if math.prod(filter(None, table.shape)) > _MOST_ENTRIES or len(table.index) > _DEEPEST:
        titles = "" if table.is_series else f" with the columns {inner([c.name for c in table.columns])}"
        return f"<a {'Series' if table.is_series else 'DataFrame'} of shape {table.shape}{titles}>"
    opening = "pd.Series(" if table.is_series else "pd.DataFrame("
    line = ",\n" + " " * (indent + len(opening))
    if table.is_series:
        name = table.columns[0].name
        parts = [cells(table.columns[0]) + ("" if name is None else f", name={inner(name)}")]
    else:
        columns = _shown(f"{inner(column.name)}: {cells(column)}" for column in table.columns)
        parts = ["{" + f"{line} ".join(columns) + "}"]
    labels, names = table.labels(), [level.name for level in table.index]
    if names[1:]:
        parts.append(f"index=pd.MultiIndex.from_tuples({inner(labels)}, names={inner(names)})")
    elif names[0] is not None:
        parts.append(f"index=pd.Index({inner(labels)}, name={inner(names[0])})")
    elif inner(labels) != inner(list(range(len(labels)))):
        parts.append(f"index={inner(labels)}")
    return f"{opening}{line.join(parts)})"


def assignment(name: str, value: Value) -> str:
    return f"{name} = {literal(value, indent=len(name) + 3)}"
