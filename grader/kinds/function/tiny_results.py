"""Telling a tiny result, such as a density far from its mean, from a 0 with rounding errors."""

from collections.abc import Callable

import numpy as np
from msgspec import structs

from grader.compare.cases import Case
from grader.compare.values import is_tiny, leaves, settled
from grader.records.values import Value
from grader.spec.faults import BuildError

_NUDGE, _TRIALS = 1e-9, 3
# What a right method may lose by passing through numbers near 1, as `1 - sigmoid(40)` does.
_ROUNDING_OF_ONE = 5e-16
_SMALLEST = 1e-300  # below which doubles lose their digits


def with_floors(cases: list[Case], expected_of: Callable[[Case], Value]) -> list[Case]:
    """Where most results are tiny, that is the function's scale, and no error is small enough to ignore."""
    genuine = [any(map(is_tiny, leaves(case.expected))) and _is_steady(case, expected_of) for case in cases]
    floor = _SMALLEST if 2 * sum(genuine) > len(cases) else _ROUNDING_OF_ONE
    parts = [part for case in cases for part in leaves(case.expected)]
    if not any(genuine) and any(map(is_tiny, parts)) and all(is_tiny(p) or _is_zero(p) for p in parts):
        raise BuildError(
            "every result is too close to 0, so `return 0` would pass. Ask for its logarithm, or "
            "draw other inputs.",
            "inputs",
        )
    return [
        structs.replace(case, floor=floor) if is_genuine else case
        for case, is_genuine in zip(cases, genuine, strict=True)
    ]


def _is_zero(part: Value) -> bool:
    return isinstance(part, np.ndarray) and part.dtype.kind == "f" and not part.any()


def _is_steady(case: Case, expected_of: Callable[[Case], Value]) -> bool:
    """When the inputs move a little, a true result moves a little. A rounding error jumps, or stays as it is."""
    for kinds in ("fi", "f"):  # whole numbers may have to stay whole
        try:
            results = [settled(expected_of(_nudged(case, kinds, trial))) for trial in range(_TRIALS)]
        except BuildError:
            continue
        return all(
            is_tiny(moved)
            and moved.shape == part.shape
            and 0 < np.abs(moved - part).max() < 1e-3 * np.abs(part).max()
            for result in results
            for part, moved in zip(leaves(case.expected), leaves(result), strict=False)
            if is_tiny(part)
        )
    return False


def _nudged(case: Case, kinds: str, trial: int) -> Case:
    random = np.random.default_rng(trial)

    def moved(value: Value) -> Value:
        if not isinstance(value, np.ndarray | float | int) or np.asarray(value).dtype.kind not in kinds:
            return value
        nudged = value + np.where(value, value, 1) * _NUDGE * random.uniform(0.5, 1.5, np.shape(value))
        return nudged if np.ndim(value) else float(nudged)

    return structs.replace(case, inputs={name: moved(value) for name, value in case.inputs.items()})
