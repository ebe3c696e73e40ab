"""Feature maps that a spec gives as formulas, and the least-squares problems that they make."""

from collections.abc import Mapping

import numpy as np
from msgspec import Struct

from grader.formulas.evaluate.numeric import evaluate
from grader.formulas.tree import Formula
from grader.records.plan import Dataset
from grader.records.values import Array


def feature_matrix(formula: Formula, samples: Array) -> Array:
    """One row for each sample, also where no feature depends on it."""
    columns = [evaluate(feature, {"x": samples.T}) for feature in formula.args]
    return np.column_stack([np.broadcast_to(column, len(samples)) for column in columns])


def least_squares(matrix: Array, target: Array) -> Array:
    # Raw coordinates can make columns that differ in size by 1e7; equal sizes keep the rank honest.
    sizes = np.maximum(np.linalg.norm(matrix, axis=0), 1e-300)
    return np.asarray(np.linalg.lstsq(matrix / sizes, target, rcond=1e-13)[0] / sizes)


class Fit(Struct, frozen=True):
    formula: Formula
    data: str
    of: tuple[str, ...]  # the columns that make a sample
    target: str
    zero: tuple[int, ...] = ()  # the coefficients held at 0, counted from 0
    question: str = ""  # the one that asks for this feature map, if any does

    def sample(self, datasets: Mapping[str, Dataset]) -> tuple[Array, Array]:
        columns = datasets[self.data].columns
        samples = np.column_stack([columns[name] for name in self.of]) if self.of[1:] else columns[self.of[0]]
        return samples, columns[self.target]

    def kept(self, matrix: Array) -> Array:
        return np.delete(matrix, list(self.zero), axis=-1)

    def problem(self, datasets: Mapping[str, Dataset]) -> tuple[Array, Array]:
        samples, target = self.sample(datasets)
        return self.kept(feature_matrix(self.formula, samples)), target
