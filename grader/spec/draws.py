"""Seeded inputs for cases and data sets. This runs in the reference's child, beside the reference's names."""

import importlib
import re
from collections.abc import Callable, Mapping
from types import SimpleNamespace
from typing import Any

import numpy as np
from msgspec import Struct, convert, structs

from grader.records.values import Array, Value

RANGE = re.compile(r"\s*(-?\d+(?:\.\d+)?|\w+)\s*\.\.\s*(-?\d+(?:\.\d+)?|\w+)\s*")
_SHAPED = re.compile(r"\s*(vector|labels|integers|matrix|spd|array)\(([^()]*)\)\s*")
_RANKS = {"vector": 1, "labels": 1, "integers": 1, "spd": 1, "matrix": 2, "array": None}
_ATTEMPTS = 2000
_LIBRARIES = {"pd": "pandas", "torch": "torch"}


class Generators:
    """Entries have two decimals, so that a failing case is short enough to paste."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.rng = rng

    def array(self, *shape: int, low: float = -3, high: float = 3) -> Array:
        return np.round(self.rng.uniform(low, high, shape), 2) + 0.0

    def number(self, low: float = -3, high: float = 3) -> float:
        return float(f"{self.rng.uniform(low, high):.3g}")

    def vector(self, n: int, low: float = -3, high: float = 3) -> Array:
        return self.array(n, low=low, high=high)

    def matrix(self, n: int, d: int, low: float = -3, high: float = 3) -> Array:
        """Well conditioned, so that inverting XᵀX is as good as any other method."""
        for _ in range(_ATTEMPTS):
            drawn = self.array(n, d, low=low, high=high)
            if drawn.size == 0 or np.linalg.cond(drawn) < 10 * max(3, d):
                return drawn
        raise ValueError(f"no well-conditioned matrix has entries from {low} to {high}; use array(n, d, …)")

    def spd(self, d: int) -> Array:
        """Symmetric and positive definite."""
        root = np.round(self.rng.uniform(-1, 1, (d, d)), 1)
        return np.round(root @ root.T + np.eye(d) / 2, 2)

    def integers(self, n: int, low: int, high: int) -> Array:
        return self.rng.integers(low, high, n, endpoint=True)

    def labels(self, n: int, classes: int) -> Array:
        """From 0 to `classes` − 1, each at least once."""
        return self.rng.permutation(np.append(np.arange(classes), self.integers(n, 0, classes - 1))[:n])

    def choice(self, *options: Value) -> Value:
        return options[self.rng.integers(len(options))]


class _Case:
    """Evaluates each definition once, after those that it mentions."""

    def __init__(self, definitions: Mapping[str, Value], scope: dict[str, Any], reach: float | None) -> None:
        self.definitions, self.scope, self.reach = definitions, scope, reach
        self.values: dict[str, Value] = {}
        self.pending: list[str] = []

    def get(self, name: str) -> Value:
        if name in self.pending:
            raise ValueError(f"{' and '.join(self.pending)} depend on each other, so none can be drawn first")
        if name not in self.values:
            self.pending.append(name)
            self.put(name, self.evaluate(self.definitions[name]))
            self.pending.pop()
        return self.values[name]

    def put(self, name: str, value: Value) -> None:
        self.values[name] = self.scope[name] = value

    def evaluate(self, definition: Value) -> Value:
        if not isinstance(definition, str):
            return definition.copy() if definition.ndim else float(definition)
        if bounds := RANGE.fullmatch(definition):
            return self._within(*map(self.evaluate, bounds.groups()))
        for name in re.findall(r"(?<![\w.])[A-Za-z_]\w*", definition):
            if name in self.definitions and name != (self.pending or [""])[-1]:
                self.get(name)
            elif name in _LIBRARIES and name not in self.scope and f"{name}." in definition:
                self.scope[name] = importlib.import_module(_LIBRARIES[name])
        return eval(definition, self.scope)

    def _within(self, low: float, high: float) -> float:
        if not (isinstance(low, int) and isinstance(high, int)):
            return float(self.scope["number"](low, high))
        if self.reach is None:
            return int(self.scope["rng"].integers(low, high, endpoint=True))
        return low + round(self.reach * (high - low))

    def follow(self, name: str, usual: Value) -> None:
        """A given `X` in place of `matrix(N, d)` sets N and d, and one in place of labels is whole numbers."""
        value, shaped = self.get(name), _SHAPED.fullmatch(usual) if isinstance(usual, str) else None
        if shaped is None or not isinstance(value, np.ndarray):
            return
        if shaped[1] in ("labels", "integers") and np.array_equal(value, value.round()):
            self.put(name, value.astype(int))
        sizes = [size.strip() for size in shaped[2].split(",")][: _RANKS[shaped[1]]]
        for size, length in zip(sizes, value.shape, strict=False):
            if size in self.definitions and size not in self.values:
                self.put(size, length)


class Draw(Struct, frozen=True):
    inputs: dict[str, Value]
    given: dict[str, Value]
    where: str
    seed: int
    reach: float | None  # from 0 to 1 puts every whole-number range at that point; None draws each
    datasets: dict[str, dict[str, Value]]
    own_generators: str


def draw(
    names: dict[str, Any], sent: Draw, wish: Callable[[dict[str, Value]], bool] = lambda drawn: True
) -> dict[str, Value]:
    """One case. Unlike `where`, a `wish` is now and then passed over, so that it cannot make drawing fail."""
    inputs, given, where, seed, reach, datasets, own_generators = structs.astuple(convert(sent, Draw))
    names = names | {name: SimpleNamespace(**columns) for name, columns in datasets.items()}
    rng = np.random.default_rng(seed)
    generators = Generators(rng)
    scope = {name: getattr(generators, name) for name in dir(generators) if not name.startswith("_")}
    scope["np"] = np
    exec(own_generators, scope)
    for attempt in range(_ATTEMPTS):
        case = _Case({**inputs, **given}, names | scope, reach if attempt < _ATTEMPTS // 10 else None)
        for name in given:
            case.follow(name, inputs.get(name))
        drawn = {name: case.get(name) for name in case.definitions}
        if (not where or case.evaluate(where)) and (wish(drawn) or rng.random() < 0.01):
            return drawn
    raise ValueError(f"`where` held in none of {_ATTEMPTS} draws. Use a weaker condition")
