"""Watches the solution as it runs: its values before each cell, and its answers."""

import hashlib
import inspect
import sys
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from types import FunctionType
from typing import Any

import numpy as np

from grader.homework.child import call_log, outputs
from grader.homework.child.call_log import log
from grader.homework.child.cells import RANDOM_STATE, random_state
from grader.homework.child.describing import as_numpy, described_variable, is_estimator, is_network
from grader.homework.child.pickling import Names, dumps, is_own, member, notebook_names
from grader.homework.child.training import Spy
from grader.records.values import Value
from grader.sandbox.child import seeding
from grader.sandbox.limits import MB

_MOST_VALUE_BYTES, _MOST_RESULT_BYTES = 8 * MB, MB
_SAMPLE_ROWS = 120


@dataclass
class _Recorder:
    sent: set[str] = field(default_factory=set)
    inputs: dict[int, Any] = field(default_factory=dict)  # the last that each network was given
    spies: list[Spy] = field(default_factory=list)
    randomness: bytes = b""


_recorder = _Recorder()


def start(_names: Names, given_statements: Sequence[int]) -> None:
    log.given_files = {f"<statement {index}>" for index in given_statements}


def begin_cell(_names: Names, cell: int, known: Collection[str]) -> dict[str, Value]:
    """Gives the digest of each variable that the blank names, and the values that were not sent before."""
    outputs.clear()
    log.cell = cell
    if "torch" in sys.modules:
        _note_inputs()
    values = {name: value for name, value in notebook_names().items() if name in known and name[0] != "_"}
    digests, stored, room = {}, {}, 56 * MB
    for name, value in (values | {RANDOM_STATE: random_state()}).items():
        is_code = inspect.isroutine(value) or isinstance(value, type)
        if not is_code and (content := dumps(value, min(room, _MOST_VALUE_BYTES))):
            digest = digests[name] = hashlib.sha256(content).hexdigest()[:20]
            if digest not in _recorder.sent:
                _recorder.sent.add(digest)
                stored[digest] = [content, type(value).__name__ if is_own(type(value)) else ""]
                room -= len(content)
    return {"digests": digests, "stored": stored, "clock": time.process_time()}


@cache
def _note_inputs() -> None:
    def note(network: Any, inputs: Any) -> None:
        if len(inputs) == 1:
            _recorder.inputs[id(network)] = inputs[0]

    sys.modules["torch"].nn.modules.module.register_module_forward_pre_hook(note)


def _randomness() -> bytes:
    return dumps((random_state(), seeding.unseeded), MB) or b""


def begin_task(_names: Names, functions: Sequence[str]) -> None:
    """`functions` are the names that the filled-in statements call."""

    def answer(spy: Spy, args: Any, keywords: Any) -> Any:
        result = spy.function(*args, **keywords)
        spy.results.append(dumps(result, _MOST_RESULT_BYTES) if len(spy.results) < 50 else None)
        return result

    names = notebook_names()
    own = [name for name in functions if isinstance(names.get(name), FunctionType) and is_own(names[name])]
    _recorder.spies = [Spy(name, answer) for name in own]
    _recorder.randomness = _randomness()
    outputs.watch(names)


def end_task(_names: Names) -> dict[str, Value]:
    spied = {spy.name: [spy.remove(), spy.results, spy.seconds] for spy in _recorder.spies}
    return {"shown": outputs.seen(), "spied": spied, "draws": _randomness() != _recorder.randomness}


def variable(_names: Names, name: str, attributes: Sequence[str]) -> dict[str, Value]:
    value = member(sys.modules["submission"], name)
    sample = _sample_for(value)
    is_function = _is_function(value)
    parts = {} if is_function else described_variable(name, value, sample, attributes)
    return {"parts": parts, "sample": sample, "is_function": is_function}


def _sample_for(model: Any) -> Any:
    """Rows of the notebook's data, and points between them, where models that both fit the data still differ."""
    if is_network(model):
        last: Any = _recorder.inputs.get(id(model))
        return last[:_SAMPLE_ROWS].detach() if isinstance(as_numpy(last), np.ndarray) else None
    width = getattr(model, "n_features_in_", None) if is_estimator(model) else None
    if not width or not (hasattr(model, "predict") or hasattr(model, "transform")):
        return None
    rng, candidates = np.random.default_rng(0), list(notebook_names().values())
    if (columns := getattr(model, "feature_names_in_", None)) is not None:
        tables = [each for each in candidates if type(each).__name__ == "DataFrame" and {*columns} <= {*each}]
        if tables:
            table = max(tables, key=len)[list(columns)].dropna()
            return table.iloc[rng.permutation(len(table))[:_SAMPLE_ROWS]]
    arrays = [
        each for each in candidates if isinstance(each, np.ndarray) and each.dtype.kind in "iuf" and each.ndim
    ]
    fitting = [each for each in arrays if len(each) and each[0].size == width and np.isfinite(each).all()]
    if not fitting:
        return rng.standard_normal((_SAMPLE_ROWS, width))
    rows = max(fitting, key=len).reshape(-1, width)
    first, second = rows[rng.integers(len(rows), size=(2, _SAMPLE_ROWS))]
    share = rng.uniform(0, 0.5, (_SAMPLE_ROWS, 1)) * (np.arange(_SAMPLE_ROWS) % 2)[:, None]
    return first + share * (second - first)


def end_cell(_names: Names) -> dict[str, Value]:
    calls, log.calls = log.calls, []
    return {"calls": calls, "returned": log.returned, "clock": time.process_time()}


def record_if_function(_names: Names, label: str, name: str) -> None:
    if _is_function(notebook_names().get(name)):
        call_log.record(_names, label, "", name)


def _is_function(value: Any) -> bool:
    return inspect.isroutine(value) or isinstance(value, partial)
