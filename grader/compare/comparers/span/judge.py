from itertools import combinations_with_replacement, islice

import numpy as np

from grader.compare.cases import Case
from grader.compare.comparers.judging import Comparer, Options
from grader.compare.misfits import Unusable
from grader.compare.values import as_array, conform
from grader.records.notes import Note
from grader.records.values import Array, Value

_RANK_FLOOR = 1e-11
_HIGHEST_DEGREE, _MOST_MONOMIALS = 6, 300


def compare(got: Value, case: Case, options: Options, tolerance: float) -> Note | None:
    expected = np.asarray(case.expected).reshape(case.expected.shape[0], -1)
    got = as_array(got)
    if got.ndim != 2 or len(got) != len(expected):
        got = conform(got, expected)
    if not np.isfinite(got).all():
        raise Unusable(Note("not_finite"))
    samples = next((v for v in case.inputs.values() if isinstance(v, np.ndarray) and v.ndim), expected[:, :0])
    if got.shape[1] <= 10 * expected.shape[1]:
        for column in _outside(expected, got, tolerance):
            term = options["terms"][column] if options["terms"] else _monomial(expected[:, column], samples)
            return (
                Note("span", {"term": term}, "missing") if term else Note("span", variant="missing_unnamed")
            )
        for column in _outside(got, expected, tolerance):
            term = _monomial(got[:, column], samples)
            return Note(
                "span", {"column": column + 1, "term": term}, "surplus" if term else "surplus_unnamed"
            )
    if got.shape != expected.shape:
        return Note("span", {"got": got.shape[1], "expected": expected.shape[1]}, "count")
    return None


def _unit_columns(matrix: Array) -> Array:
    scaled = matrix / np.maximum(np.abs(matrix).max(axis=0, initial=0), 1e-300)
    return np.asarray(scaled / np.maximum(np.linalg.norm(scaled, axis=0), 1e-300))


def _outside(columns: Array, spanning: Array, tolerance: float) -> list[int]:
    """The places of the `columns` that no combination of `spanning` gives."""
    basis, strengths, _ = np.linalg.svd(_unit_columns(spanning), full_matrices=False)
    basis, units = basis[:, strengths > _RANK_FLOOR], _unit_columns(columns)
    return np.flatnonzero(np.linalg.norm(units - basis @ (basis.T @ units), axis=0) > tolerance).tolist()


def _monomial(column: Array, samples: Array) -> str:
    """The product of the samples' coordinates that `column` is a multiple of, if there is one."""
    if len(samples) != len(column):
        return ""
    points, unit = samples.reshape(len(column), -1), _unit_columns(column[:, None])[:, 0]
    coordinates = range(points.shape[1])
    products = (p for n in range(_HIGHEST_DEGREE + 1) for p in combinations_with_replacement(coordinates, n))
    for product in islice(products, _MOST_MONOMIALS):
        if abs(unit @ _unit_columns(points[:, list(product)].prod(axis=1, keepdims=True))[:, 0]) > 1 - 1e-12:
            names = {j: f"x_{j + 1}" if samples.ndim > 1 else "x" for j in product}
            return (
                "·".join(f"{name}^{product.count(j)}".removesuffix("^1") for j, name in names.items()) or "1"
            )
    return ""


COMPARER = Comparer(compare, is_relative=True)
