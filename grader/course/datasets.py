"""Data sets: from a file, as a file, and as the starter's first lines."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from grader.compare.literals import assignment
from grader.records.plan import Dataset
from grader.records.values import Array, Value
from grader.spec.faults import BuildError, suggest
from grader.support.csv_tables import Dialect, Table, parse_table, table_bytes
from grader.support.errors import InputError


def read_csv(data: bytes | None, file: str, wanted: Sequence[str]) -> tuple[dict[str, Array], bytes]:
    """The wanted columns, or all of them; and the whole table as a clean file, for student code to read."""
    if data is None:
        raise InputError(f"there is no file {file}.")
    table = parse_table(data, file, wanted)
    if not table.rows:
        raise InputError(f"{file} has no rows of data.")
    names = {table.column(name): name for name in wanted or [title.strip() for title in table.header]}
    columns = {name: np.array(table.numbers(place)) for place, name in names.items()}
    whole = {
        names.get(place, title): columns[names[place]].tolist() if place in names else _cells(table, place)
        for place, title in enumerate(table.header)
    }
    return columns, as_csv(whole)


def _cells(table: Table, place: int) -> Sequence[float | str]:
    try:
        return table.numbers(place)
    except InputError:
        return table.texts(place)


def as_csv(columns: Mapping[str, Sequence[float | str]]) -> bytes:
    rows = zip(*(map(str, column) for column in columns.values()), strict=True)
    return table_bytes([list(columns), *rows], Dialect(",", "\n", bom=False))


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
            lines.append(f'{name} = np.genfromtxt("{dataset.file}", delimiter=",", names=True)')
    return "\n".join(["import numpy as np", "", *lines]).strip()
