"""Notes the calls that the solution makes of its own functions, with variations of each."""

import copy
import dis
import inspect
import zlib
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field
from functools import wraps
from types import FunctionType
from typing import Any

import numpy as np

from grader.homework.child.describing import as_numpy, is_network
from grader.homework.child.pickling import Names, dumps, member, notebook_names, owner_of
from grader.homework.child.varying import variations, without_zeros
from grader.records.values import Value
from grader.sandbox.limits import MB

_MOST_CASE_BYTES = MB
_MOST_CALLS, _MOST_EARLIER_STEPS = 4, 3
# Only a call with new shapes is noted, and these too: a loop's first call often has nothing but zeros.
_LATER_CALLS = (2, 32)
_SIZES = (8, 14, 22, 36)  # of the variations of a function's first call. Later calls get the last alone


@dataclass
class CallLog:
    cell: int = 0
    given_files: set[str] = field(default_factory=set)  # of the statements that students are given
    calls: list[dict[str, Value]] = field(default_factory=list)
    shapes: dict[str, set[str]] = field(default_factory=dict)  # of the calls that each function has had
    returned: dict[str, int] = field(default_factory=dict)  # the order in which functions first returned
    histories: dict[int, tuple[Any, list[Any]]] = field(default_factory=dict)  # each object, with its calls
    busy: set[int] = field(default_factory=set)  # the objects that are inside one of their methods


log = CallLog()


def record(_names: Names, label: str, module: str, name: str) -> None:
    """From now on, notes the calls of a function, or of each method of a class, under `label`."""
    owner, _ = owner_of(module, name)
    target = member(owner, name)
    if not isinstance(target, type):
        setattr(owner, name, _recording(label, target, ""))
        return
    for method, function in list(vars(target).items()):
        if isinstance(function, FunctionType):
            setattr(target, method, _recording(label, function, method))


def _recording(label: str, function: Callable[..., Any], method: str) -> Callable[..., Any]:
    key = f"{label}.{method}" if method else label
    names = _globals_of(function)
    seen, tries = log.shapes.setdefault(key, set()), [0]
    changes_object = (
        method == "__init__" or "STORE_ATTR" in _operations(function) or "fit" in method or "train" in method
    )

    @wraps(function)
    def recording(*args: Any, **keywords: Any) -> Any:
        step = (method, list(args[bool(method) :]), keywords)
        if len(seen) < _MOST_CALLS and tries[0] < 200:
            tries[0] += 1
            with suppress(Exception):
                _note(key, function, step, args[0] if method else None, names, tries[0])
        is_outermost = bool(method) and _enter(args[0], method)
        try:
            return function(*args, **keywords)
        finally:
            log.returned.setdefault(key, len(log.returned))
            if is_outermost:
                log.busy.discard(id(args[0]))
                if changes_object and id(args[0]) in log.histories:
                    log.histories[id(args[0])][1].append(step)

    return recording


def _enter(thing: Any, method: str) -> bool:
    """Gives whether this call comes from outside the object."""
    if id(thing) in log.busy:
        return False
    log.busy.add(id(thing))
    if method == "__init__" or "__init__" not in vars(type(thing)):
        if len(log.histories) > 100:  # a search may make thousands
            del log.histories[list(log.histories)[50]]
        log.histories.setdefault(id(thing), (thing, [] if method == "__init__" else [("__init__", [], {})]))
    return True


def _operations(function: Any) -> set[str]:
    return {step.opname for step in dis.get_instructions(function)}


def _source_of(function: Any) -> str:
    try:
        return inspect.getsource(function)
    except (OSError, TypeError):
        return ""


def _globals_of(function: Any) -> tuple[str, ...]:
    return getattr(getattr(function, "__code__", None), "co_names", ())


def _note(key: str, function: Any, step: Any, thing: Any, read: Collection[str], number: int) -> None:
    method, args, keywords = step
    arguments = [*args, *keywords.values()]
    likeness = [
        getattr(each, "shape", each if np.isscalar(each) else getattr(each, "__code__", type(each)))
        for each in arguments
    ]
    if repr(likeness) in (seen := log.shapes[key]) and number not in _LATER_CALLS:
        return
    is_first = not seen
    seen.add(repr(likeness))
    names = notebook_names()
    wanted = {*read, *(name for each in arguments for name in _globals_of(each))} & names.keys()
    lent = {
        name: names[name]
        for name in wanted
        if not callable(names[name]) and dumps(names[name], _MOST_CASE_BYTES)
    }
    forms: list[tuple[list[Any], Any]] = []
    if not method or method == "__init__":
        forms.append(([step], None))
    else:
        if not is_network(thing):
            forms.append(([step], vars(thing)))
        if id(thing) in log.histories and id(thing) not in log.busy:
            made, *earlier = log.histories[id(thing)][1]
            forms.append(([made, *earlier[-_MOST_EARLIER_STEPS:], step], None))
    parameters = list(inspect.signature(function).parameters)[bool(method) :]
    for steps, state in forms:
        found = [(steps, state, False)]
        for size in _SIZES if is_first else _SIZES[-1:]:
            seed = zlib.crc32(f"{key} {len(seen)}".encode()) + size
            small = (
                each
                for each in variations(steps, state, size, seed)
                if dumps(each, _MOST_CASE_BYTES, log.given_files)
            )
            found += [(*each, True) for each in list(small)[:1]]
        (*before, last), held, _ = found[-1]
        if is_first and (filled := without_zeros(last, parameters, _source_of(function))):
            found.append(([*before, filled], held, True))
        for its_steps, its_state, is_varied in found:
            case = {"steps": its_steps, "state": its_state, "globals": lent}
            if content := dumps(case, _MOST_CASE_BYTES, log.given_files):
                is_plain = is_varied and is_first and its_state is None and _is_plain(its_steps)
                log.calls.append(
                    {
                        "key": key,
                        "cell": log.cell,
                        "content": content,
                        "has_state": its_state is not None,
                        "reads_data": bool(lent),
                        "is_varied": is_varied,
                        "plain": copy.deepcopy(its_steps) if is_plain else None,
                        "parameters": parameters,
                    }
                )


def _is_plain(value: Any) -> bool:
    if type(value) in (list, tuple, set, dict):
        return all(map(_is_plain, value.values() if type(value) is dict else value))
    is_array = isinstance(as_numpy(value), np.ndarray) and as_numpy(value).dtype != object
    return value is None or np.isscalar(value) or is_array or type(value).__name__ in ("DataFrame", "Series")
