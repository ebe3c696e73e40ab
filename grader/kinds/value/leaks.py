"""The places where students could read a value."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec import structs

from grader.compare.values import is_numbers, leaves
from grader.kinds.building import Published
from grader.kinds.value.key import Key
from grader.records.values import Table, Value
from grader.spec.faults import Place

_TELLING_DIGITS = 3  # fewer turn up in any text by chance
_DECIMAL = r"\d+(?:\.\d+)?(?:e-?\d+)?"
_NUMBER = re.compile(rf"(?<![\d.])([-−]\s*)?({_DECIMAL})(?:\s*/\s*({_DECIMAL}))?")
_FRACTION = re.compile(rf"\\[dt]?frac\{{([-−]?{_DECIMAL})\}}\{{({_DECIMAL})\}}")


class _Number(NamedTuple):
    value: float
    digits: int  # that tell something: 0 and 1 have none


def leaks(name: str, key: Key, published: Published) -> Iterator[Place]:
    for place, text in published.written.items():
        if re.search(rf"<<{name}\s*(>>|,)", text.en + text.he):
            yield place
    if key.rules:
        # A question may state the bound that any answer must meet, or list the words to choose from.
        if key.rules.comparer != "close" or not (numbers := _numbers_of(key.rules.cases[0].expected)):
            return
        key = structs.replace(key, expected=np.array(numbers))
    for place, text in published.texts.items():
        if any(_states(_numbers_in(words), key) for words in (text.en, text.he)):
            yield place
    answer = key.expected.ravel()
    if sum(_digits(f"{abs(entry):.6g}") for entry in answer) > _TELLING_DIGITS:
        for place, results in published.results.items():
            alike = (each for each in leaves(results) if is_numbers(each) and each.size == answer.size)
            if any(np.allclose(each.ravel(), answer, 0, 2e-5 * np.abs(answer).max()) for each in alike):
                yield place


def _numbers_of(value: Value) -> list[float]:
    parts = (
        part
        for leaf in leaves(value)
        for part in ([c.cells() for c in leaf.columns] if isinstance(leaf, Table) else [leaf])
    )
    return [float(x) for part in filter(is_numbers, parts) for x in part.real.ravel() if np.isfinite(x)]


def _digits(written: str) -> int:
    digits = written.partition("e")[0].replace(".", "").strip("0")
    return 0 if digits == "1" else len(digits)


@lru_cache(1024)
def _numbers_in(text: str) -> list[_Number]:
    return [
        _Number(
            (-1 if sign else 1) * float(top) / (float(bottom or 1) or np.nan), _digits(top) + _digits(bottom)
        )
        for sign, top, bottom in _NUMBER.findall(_FRACTION.sub(r"\1/\2 ", text))
    ]


def _states(numbers: list[_Number], key: Key) -> bool:
    """Numbers in a row, perhaps behind a common factor, that would pass as the answer."""
    expected = key.expected.ravel()
    for start in range(len(numbers) - expected.size + 1):
        run = numbers[start : start + expected.size]
        factors = [_Number(1, 0), *(numbers[start - 1 : start] if start and expected.size > 1 else [])]
        for factor in factors if sum(number.digits for number in run) >= _TELLING_DIGITS else ():
            if key.precision.agrees(factor.value * np.array([number.value for number in run]), expected):
                return True
    return False
