"""Data sets: from a file, as a file, and as the starter's first lines."""

import csv
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain, compress, islice
from pathlib import Path

import numpy as np
from msgspec import structs

from grader.compare.literals import assignment
from grader.course.cache import Sources
from grader.records.plan import Dataset
from grader.records.values import Array, Value, objects
from grader.sandbox import limits
from grader.spec.faults import BuildError, suggest
from grader.support.csv_tables import Dialect, Table, is_number, refuse_large_table, table_bytes, table_pieces
from grader.support.errors import InputError

_PLAIN = Dialect(",", "\n", bom=False)
_MISSING = ("", "na", "n/a", "nan", "null", "?")


def read_csv(
    path: Path, shown: str, sources: Sources, wanted: Sequence[str], file: str = ""
) -> tuple[Dataset, bytes]:
    """The wanted columns, or all of them, and the file's own bytes. `file` is its name for student code."""
    if path.is_file():
        refuse_large_table(path.stat().st_size, shown)
        limits.refuse_data_files({shown: path.stat().st_size} if file else {})
    data = sources.read(path)
    if data is None:
        raise InputError(f"there is no file {shown}.")
    pieces = table_pieces(data, shown, wanted)
    first = next(pieces)
    if not first.rows:
        raise InputError(f"{shown} has no rows of data.")
    places = {name: first.column(name) for name in wanted or first.header}
    numeric = {name: place for name, place in places.items() if not _is_text(first, place)}
    # Where student code reads the file, gaps and words in a column that nobody named are theirs to handle.
    columns = _number_columns(first, pieces, numeric, is_lenient=bool(file) and not wanted)
    options = _csv_options(first, [places[name] for name in columns])
    words: dict[str, list[str]] = {name: [] for name in places if name not in columns}
    for piece in table_pieces(data, shown, wanted) if words else ():
        for name, cells in words.items():
            cells += map(sys.intern, piece.texts(places[name]))
    columns = {name: objects(words[name]) if name in words else columns[name] for name in places}
    return Dataset(columns, file=file, csv_options=options), data


def _number_columns(
    first: Table, rest: Iterable[Table], places: Mapping[str, int], is_lenient: bool
) -> dict[str, Array]:
    """If `is_lenient`, a missing value is NaN, and a column that holds any other text is left out."""
    columns = {name: bytearray() for name in places}
    for piece in chain([first], rest):
        # Other rows help to tell the decimal mark, where a short last piece could not.
        context = first.rows[: len(first.rows) // 10] if piece is not first else []
        table = structs.replace(piece, rows=piece.rows + context, lines=piece.lines + first.lines)
        for name in list(columns):
            try:
                numbers = _with_gaps(table, places[name]) if is_lenient else table.numbers(places[name])
                columns[name] += np.array(numbers[: len(piece.rows)]).tobytes()
            except InputError:
                if not is_lenient:
                    raise
                del columns[name]
    return {name: np.frombuffer(numbers) for name, numbers in columns.items()}


def _is_text(table: Table, place: int) -> bool:
    """By most of its first cells, so that a typing error does not turn a column of numbers into text."""
    cells = [cell for cell in table.texts(place)[:200] if cell.lower() not in _MISSING]
    return 2 * sum(map(is_number, cells)) < len(cells)


def _with_gaps(table: Table, place: int) -> list[float]:
    with suppress(InputError):
        return table.numbers(place)
    present = [cell.lower() not in _MISSING for cell in table.texts(place)]
    filled = structs.replace(
        table, rows=list(compress(table.rows, present)), lines=list(compress(table.lines, present))
    )
    numbers = iter(filled.numbers(place))
    return [next(numbers) if is_present else np.nan for is_present in present]


def _csv_options(table: Table, numeric: Sequence[int]) -> str:
    options: dict[str, object] = {"encoding": "utf-8-sig"} if table.dialect.bom else {}
    if table.dialect.delimiter != ",":
        options["sep"] = table.dialect.delimiter
    if table.header_line > 1:
        options["skiprows"] = table.header_line - 1
    with_commas = ((n, place) for place in numeric for n, row in enumerate(table.rows) if "," in row[place])
    for index, place in islice(with_commas, 1):
        # The comma groups thousands if the number is the same without it.
        digits = re.sub(r"[^\d.]", "", table.rows[index][place])
        is_grouping = digits.count(".") < 2 and float(digits) == abs(_with_gaps(table, place)[index]) > 0
        options["thousands" if is_grouping else "decimal"] = ","
    return "".join(f", {name}={value!r}" for name, value in options.items())


def swapped(
    own: Dataset, wanted: Sequence[str], path: Path, shown: str, sources: Sources
) -> tuple[Dataset, bytes]:
    """Another file in place of `own`. Code was written for that, so a file that is laid out otherwise is tidied."""
    dataset, data = read_csv(path, shown, sources, wanted, own.file)
    if not own.file:
        return dataset, b""
    pieces = table_pieces(data, shown, wanted)
    first = next(pieces)
    names = {first.column(name): name for name in dataset.columns}
    opening = data[: 1 << 16].decode("utf-8-sig", "ignore").splitlines()[first.header_line - 1 :]
    titles = next(csv.reader(opening, delimiter=first.dialect.delimiter), [])
    if dataset.csv_options == own.csv_options and set(names.values()) <= set(titles):
        return dataset, data
    lines = [table_bytes([[names.get(place, title) for place, title in enumerate(first.header)]], _PLAIN)]
    for piece in chain([first], pieces):
        cells = (_tidy_cells(piece, place) for place in range(len(first.header)))
        lines.append(table_bytes(zip(*cells, strict=True), _PLAIN))
    return structs.replace(dataset, csv_options=""), b"".join(lines)


def _tidy_cells(table: Table, place: int) -> list[str]:
    try:
        return _written(table.numbers(place), may_be_whole=True)
    except InputError:
        return table.texts(place)


def _written(cells: Sequence[Value], may_be_whole: bool) -> list[str]:
    texts = list(map(str, cells))
    is_whole = may_be_whole and all(text.endswith(".0") for text in texts)
    return [text[:-2] for text in texts] if is_whole else texts


def own_csv(columns: Mapping[str, Array], is_typed: bool) -> bytes:
    """Of columns that the spec types or draws."""
    cells = (_written(column.tolist(), is_typed) for column in columns.values())
    return table_bytes([list(columns), *zip(*cells, strict=True)], _PLAIN)


def checked(columns: Mapping[str, Value], kept: Sequence[str], is_a_file: bool) -> dict[str, Array]:
    for title in kept:
        if title not in columns:
            raise BuildError(f"there is no column `{title}`. {suggest(title, columns)}", "columns")
    arrays = {title: np.atleast_1d(columns[title]) for title in kept or columns}
    if len({len(array) for array in arrays.values()} or {0, 1}) > 1:
        lengths = (
            ", ".join(f"`{title}` has {len(array)}" for title, array in arrays.items()) or "there is none"
        )
        raise BuildError(f"each column needs one entry for each sample, but {lengths}.")
    if is_a_file and any(array.ndim > 1 for array in arrays.values()):
        raise BuildError(
            "a CSV file holds one number in each cell. Give each coordinate its own column.", "file"
        )
    return arrays


def refuse_unknown(swapped: Iterable[str], exercise: str, known: Iterable[str]) -> None:
    if unknown := sorted(set(swapped) - set(known)):
        raise InputError(
            f"--data {unknown[0]}: {exercise} has no data set `{unknown[0]}`. It has: {', '.join(known) or 'none'}."
        )


def _typed(column: Array) -> Array:
    """Class labels are whole, so that they can index and be counted. Other numbers stay safe to divide."""
    classes = sorted(set(column.ravel().tolist()))
    is_numbered = any(classes == list(range(first, first + len(classes))) for first in (0, 1))
    return column.astype(int) if column.ndim == 1 and is_numbered and len(classes) < len(column) else column


def setup_code(datasets: Mapping[str, Dataset]) -> str:
    # A student's own small data is typed in, so that a copied file carries its owner's numbers.
    typed = {name: d for name, d in datasets.items() if not d.is_large and (d.per_student or not d.file)}
    titles = [title for dataset in typed.values() for title in dataset.columns]
    lines = []
    for name, dataset in datasets.items():
        if name in typed:
            prefix = f"{name}_" if len(set(titles)) < len(titles) else ""
            lines += [assignment(prefix + title, _typed(values)) for title, values in dataset.columns.items()]
        elif dataset.file:
            lines.append(f"{name} = {_reading(dataset)}")
    imports = ["import numpy as np", *["import pandas as pd"] * any("pd.read_csv" in line for line in lines)]
    return "\n".join([*imports, "", *lines]).strip()


def _reading(dataset: Dataset) -> str:
    has_text = any(column.dtype.kind in "OU" for column in dataset.columns.values())
    if has_text or dataset.csv_options not in ("", ", encoding='utf-8-sig'"):
        return f'pd.read_csv("{dataset.file}"{dataset.csv_options})'
    return f'np.genfromtxt("{dataset.file}", delimiter=",", names=True{dataset.csv_options})'
