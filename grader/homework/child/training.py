"""A slow or random function that a task only has to call rightly, such as `train(model, eta, epochs, data)`."""

import inspect
import time
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import numpy as np

from grader.homework.child.describing import Described, as_numpy, described, is_estimator, is_network, part
from grader.homework.child.pickling import Names, is_own, loads, notebook_names
from grader.records.values import Value

CALLS = ":calls"  # the label of their number. An argument's label is like `train 1:eta`
_MOST_CALLS = 50


class Stopped(Exception):
    """There is no recorded result to go on with."""


class Spy:
    def __init__(self, name: str, answer: Callable[["Spy", Any, Any], Any]) -> None:
        self.name, self.function = name, notebook_names()[name]
        self.calls: list[dict[str, Value]] = []
        self.results: list[Any] = []
        self.seconds = 0.0
        self._known = list(notebook_names().values())

        @wraps(self.function)
        def spying(*args: Any, **keywords: Any) -> Any:
            if len(self.calls) <= _MOST_CALLS:
                bound = inspect.signature(self.function).bind(*args, **keywords)
                bound.apply_defaults()
                self.calls.append({name: self._argument(value) for name, value in bound.arguments.items()})
            began = time.process_time()
            try:
                return answer(self, args, keywords)
            finally:
                self.seconds += time.process_time() - began

        notebook_names()[name] = self._spying = spying

    def _argument(self, value: Any) -> Value:
        if is_network(value) or is_estimator(value) or isinstance(value, Described) or is_own(type(value)):
            is_new = not any(value is each for each in self._known)
            self._known.append(value)
            return f"{described(value)}, {'new' if is_new else 'used before'}"
        if type(value).__name__ == "DataLoader":
            return f"batches of {value.batch_size} from {len(value.dataset)} samples"
        if isinstance(as_numpy(value), np.ndarray):
            return [f"{type(value).__name__} of {value.dtype}", described(value)]
        is_data = value is None or isinstance(value, str | list | tuple | dict) or np.isscalar(value)
        return described(value) if is_data or hasattr(value, "iloc") else type(value).__name__

    def remove(self) -> dict[str, Value]:
        if notebook_names().get(self.name) is self._spying:
            notebook_names()[self.name] = self.function
        return {CALLS: len(self.calls)} | {
            part(f"{self.name} {number}", name): value
            for number, call in enumerate(self.calls, 1)
            for name, value in call.items()
        }


_spies: list[Spy] = []


def replay(_names: Names, function: str, results: Sequence[bytes]) -> None:
    def answer(spy: Spy, _args: Any, _keywords: Any) -> Any:
        if len(spy.calls) > len(results):
            raise Stopped
        return loads(results[len(spy.calls) - 1])

    _spies.append(Spy(function, answer))


def restore() -> dict[str, Value]:
    """Gives the arguments of the calls since `replay`, if it was called."""
    return _spies.pop().remove() if _spies else {}
