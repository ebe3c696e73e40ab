"""Data sets: from a file, as a file, and as the starter's first lines."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from grader.checks.showing import assignment
from grader.errors import InputError
from grader.plan import Dataset
from grader.tables import Dialect, parse_table, table_bytes
from grader.values import Array

_MOST_INLINE_ENTRIES = 120


def columns_from(data: bytes | None, file: str, wanted: Sequence[str]) -> dict[str, Array]:
    if data is None:
        raise InputError(f"there is no file {file}.")
    table = parse_table(data, file, wanted)
    if not table.rows:
        raise InputError(f"{file} has no rows of data.")
    return {name: np.array(table.numbers(name)) for name in wanted or [t.strip() for t in table.header]}


def refuse_unknown(swapped: Iterable[str], exercise: str, known: Iterable[str]) -> None:
    if unknown := sorted(set(swapped) - set(known)):
        raise InputError(f"{exercise} has no data set `{unknown[0]}`. It has: {', '.join(known) or 'none'}.")


def files_of(datasets: Mapping[str, Dataset]) -> dict[str, bytes]:
    return {dataset.file: _as_csv(dataset.columns) for dataset in datasets.values() if dataset.file}


def _as_csv(columns: Mapping[str, Array]) -> bytes:
    rows = zip(*(map(repr, column.tolist()) for column in columns.values()), strict=True)
    return table_bytes([list(columns), *rows], Dialect(",", "\n", False))


def is_small(dataset: Dataset) -> bool:
    return all(column.size <= _MOST_INLINE_ENTRIES for column in dataset.columns.values())


def setup_code(datasets: Mapping[str, Dataset]) -> str:
    lines = []
    inline = [column for dataset in datasets.values() if not dataset.file for column in dataset.columns]
    for name, dataset in datasets.items():
        if dataset.file:
            lines.append(f'{name} = np.genfromtxt("{dataset.file}", delimiter=",", names=True)')
        elif is_small(dataset):
            prefix = f"{name}_" if len(set(inline)) < len(inline) else ""
            lines += [assignment(prefix + column, values) for column, values in dataset.columns.items()]
    return "\n".join(["import numpy as np", "", *lines]).strip()
