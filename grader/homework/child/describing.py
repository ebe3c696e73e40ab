"""Objects as plain values that can be compared: a model by what it predicts, a large array by a sample of it."""

import sys
from collections.abc import Collection
from typing import Any

import numpy as np

from grader.homework.child.pickling import is_own
from grader.records.values import Value

MODEL, SETTINGS = "<model>", "<settings>"  # the parts of a model's description, beside its predictions
SHAPE, SAMPLE, TOTAL = "<shape>", "<sample>", "<total>"  # the keys that describe a large array
_MOST_ENTRIES, _DEEPEST = 20_000, 8
_DRAWING_MODELS = ("tree", "ensemble", "neural_network", "cluster", "mixture", "_stochastic_gradient")
_FREE_SETTINGS = ("random_state", "n_jobs", "verbose")


class Described:
    """An object that knows its own description."""

    def description(self) -> Value:
        raise NotImplementedError


def part(name: str, aspect: str) -> str:
    return f"{name}:{aspect}"


def is_network(value: object) -> bool:
    return "torch" in sys.modules and isinstance(value, sys.modules["torch"].nn.Module)


def is_estimator(value: object) -> bool:
    return "sklearn.base" in sys.modules and isinstance(value, sys.modules["sklearn.base"].BaseEstimator)


def as_numpy(value: Any) -> Any:
    is_tensor = "torch" in sys.modules and isinstance(value, sys.modules["torch"].Tensor)
    return value.detach().cpu().numpy() if is_tensor else value


def described(value: Any, attributes: Collection[str] = (), depth: int = 0) -> Value:
    """Of an object of the notebook's own class, only the `attributes` that the blank names count."""
    value = as_numpy(value)
    if depth > _DEEPEST:
        return None
    if isinstance(value, Described):
        return value.description()
    if type(value) in (list, tuple):
        items = [described(item, attributes, depth + 1) for item in value]
        return (
            _sampled(np.array(items))
            if len(items) > _MOST_ENTRIES and np.isscalar(items[0])
            else type(value)(items)
        )
    if isinstance(value, dict):
        return {key: described(item, attributes, depth + 1) for key, item in value.items()}
    if is_network(value):
        shapes = sorted(tuple(parameter.shape) for parameter in value.parameters())
        return f"{type(value).__name__} with parameters of shapes {shapes}"
    if is_estimator(value):
        return " + ".join(type(step).__name__ for step in _steps(value))
    if is_own(type(value)) and hasattr(value, "__dict__"):
        return {
            name: described(item, attributes, depth + 1)
            for name, item in vars(value).items()
            if name in attributes
        }
    return _sampled(value) if isinstance(value, np.ndarray) else value


def _sampled(array: Any) -> Value:
    is_few_rows = array.ndim == 2 and len(array) <= 64 and array.size <= 4 * _MOST_ENTRIES
    if array.size <= _MOST_ENTRIES or is_few_rows or array.dtype.kind not in "biuf":
        return array
    array = np.asarray(array).squeeze()
    count = max(8, _MOST_ENTRIES * len(array) // array.size)
    sample = array[np.random.default_rng(0).permutation(len(array))[:count]]
    sample = (
        sample if sample.size <= 10 * _MOST_ENTRIES else sample.ravel()[:: sample.size // _MOST_ENTRIES | 1]
    )
    # The sum takes in every entry, and the weights make their order count.
    weights = 1.5 + np.cos(np.arange(array.size))
    sizes = np.nan_to_num(np.abs(array.ravel().astype(float)), posinf=0)
    return {SHAPE: str(array.shape), SAMPLE: sample, TOTAL: float(sizes @ weights)}


def _steps(model: Any) -> list[Any]:
    return [step for _, step in model.steps] if hasattr(model, "steps") else [model]


def described_variable(name: str, value: Any, sample: Value, attributes: Collection[str]) -> dict[str, Value]:
    if sample is None or not (is_estimator(value) or is_network(value)):
        return {name: described(value, attributes)}
    parts = {part(name, MODEL): described(value)}
    if is_network(value):
        return parts | {name: described(outputs_of(value, sample))}
    last = _steps(value)[-1]
    if set(type(last).__module__.split(".")) & set(_DRAWING_MODELS):
        settings = {
            key: each for key, each in last.get_params(deep=False).items() if key not in _FREE_SETTINGS
        }
        parts[part(name, SETTINGS)] = repr(settings)
    use = value.predict if hasattr(value, "predict") else value.transform
    return parts | {name: described(np.asarray(use(sample)))}


def outputs_of(network: Any, *inputs: Any, **named: Any) -> Any:
    was_training = network.training
    try:
        with sys.modules["torch"].no_grad():
            return network.eval()(*inputs, **named)
    finally:
        network.train(was_training)
