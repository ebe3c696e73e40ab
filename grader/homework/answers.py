"""What sort of answer a recorded value or printout is."""

import re
from collections.abc import Collection, Sequence

import numpy as np

from grader.records.values import Array, Opaque, Value

_NUMBER = re.compile(r"(?<![\w.])-?\d+(?:,\d{3})*(?:\.(\d*))?(?:e([-+]?\d{1,3}))?(?![\w])(%?)", re.IGNORECASE)


def printed_numbers(text: str, typed: Collection[str] = ()) -> Array:
    """A row for each number: its value, and the last place that is printed. Those in `typed` are mere words."""
    rows = []
    for found in _NUMBER.finditer(re.sub(r"<[^<>\n]* at 0x\w+>", "", text)):
        if found[0] not in typed:
            scale = 0.01 if found[3] else 1
            unit = 10.0 ** (min(int(found[2] or 0), 300) - len(found[1] or ""))
            rows.append([float(found[0].rstrip("%").replace(",", "")) * scale, unit * scale])
    return np.array(rows).reshape(-1, 2)


def typed_numbers(source: str) -> set[str]:
    """The numbers that stand in the strings of some code, as in `"runners in 2014"`."""
    strings = " ".join(re.sub(r"\{.*?\}", "", each[1]) for each in re.findall(r"""(["'])(.*?)\1""", source))
    return {found[0] for found in _NUMBER.finditer(strings)}


def is_split(arrays: Sequence[Value]) -> bool:
    """Whether these are shuffled indices, of which no two are the same."""
    if len(arrays) < 2 or not all(
        isinstance(each, np.ndarray) and each.ndim == 1 and each.dtype.kind == "i" for each in arrays
    ):
        return False
    joined = np.concatenate(arrays)
    return len(joined) >= 20 and len(np.unique(joined)) == len(joined) and not is_sorted(joined)


def is_sorted(numbers: Array) -> bool:
    return bool(np.all(np.diff(numbers) >= 0))


def is_comparable(value: Value) -> bool:
    if isinstance(value, list | dict):
        return all(map(is_comparable, value.values() if isinstance(value, dict) else value))
    return not isinstance(value, Opaque)
