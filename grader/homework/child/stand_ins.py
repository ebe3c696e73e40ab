"""The solution's function answers for a student's wrong one, while its code stays in a child of its own.

Data goes to the solution as plain values and comes back pickled. Any other object stays where it is, and the
other side gets a handle by which to use it. A call that may use one runs in a thread, which waits meanwhile.
"""

import sys
import threading
from collections.abc import Callable, Sequence
from functools import partial
from queue import SimpleQueue
from typing import Any

import numpy as np

from grader.homework.child.describing import Described, as_numpy, described
from grader.homework.child.pickling import Names, dumps, loads, member, notebook_names, owner_of
from grader.records.values import Value
from grader.sandbox import limits

LINK = "_reference"  # the student's way to the solution
_STUDENTS, _SOLUTIONS = "<student's>", "<solution's>"
_kept: dict[int, Any] = {}  # this side's objects, by their handles


def _handle(thing: object) -> int:
    _kept[id(thing)] = thing
    return id(thing)


# The student's side.


class _SolutionObject(Described):
    def __init__(self, question: str, handle: int) -> None:
        self._question, self._handle = question, handle

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        is_method, value = _send(self._question, "get", self._handle, name)
        return partial(self._invoke, name) if is_method else value

    def _invoke(self, name: str, /, *args: Any, **keywords: Any) -> Any:
        return _send(self._question, "invoke", self._handle, name, _exported([args, keywords]))

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        return self._invoke("", *args, **keywords)

    def description(self) -> Value:
        return _send(self._question, "describe", self._handle)


def _exported(value: Any) -> Any:
    if type(value) in (list, tuple):
        return type(value)(map(_exported, value))
    if type(value) is dict:
        return {key: _exported(item) for key, item in value.items()}
    if isinstance(value, _SolutionObject):
        return {_SOLUTIONS: value._handle}
    is_data = value is None or np.isscalar(value) or isinstance(as_numpy(value), np.ndarray | set)
    return (
        value if is_data or type(value).__name__ in ("DataFrame", "Series") else {_STUDENTS: _handle(value)}
    )


def _send(question: str, *message: Value) -> Any:
    def find(reference: tuple[str, int]) -> Any:
        return _kept[reference[1]] if reference[0] == _STUDENTS else _SolutionObject(question, reference[1])

    while True:
        match loads(notebook_names()[LINK](question, *message), find):
            case "return", value:
                return value
            case "raise", kind:
                raise kind()
            case "use", action, thing, args, keywords:
                try:
                    message = "resume", True, _exported(action(thing, *args, **keywords))
                except Exception:
                    message = "resume", False, None


def load(question: str, digest: str) -> Any:
    return _send(question, "load", digest)


def replace(_names: Names, question: str, module: str, function: str) -> None:
    owner, name = owner_of(module, function)
    old = getattr(owner, name, None)

    def stand_in(*args: Any, **keywords: Any) -> Any:
        state = _exported(vars(args[0])) if "." in function else None
        result, state = _send(question, "call", _exported([args, keywords]), state)
        if "." in function:
            vars(args[0]).update(state)
        return result

    stand_in.__name__ = name
    setattr(owner, name, stand_in)
    package = module.partition(".")[0]
    importers = [vars(each) for key, each in sys.modules.items() if key.partition(".")[0] == package]
    for names in (notebook_names(), *importers) if module and old else ():
        names.update({key: stand_in for key, value in names.items() if value is old})


# The solution's side.

_outbox: SimpleQueue[tuple[Any, ...]] = SimpleQueue()
_waiting: list[SimpleQueue[Sequence[Value]]] = []


def call(thing: Any, /, *args: Any, **keywords: Any) -> Any:
    return thing(*args, **keywords)


class _StudentObject:
    _exists = False  # until one does, a call needs no thread, which would cost more than most calls

    def __init__(self, handle: int) -> None:
        _StudentObject._exists = True
        vars(self)["_handle"] = handle

    def _use(self, action: Callable[..., Any], /, *args: Any, **keywords: Any) -> Any:
        _waiting.append(inbox := SimpleQueue[Sequence[Value]]())
        _outbox.put(("use", action, self, args, keywords))
        has_worked, value = inbox.get()
        if not has_worked:
            raise AttributeError
        return value

    def __getattr__(self, name: str) -> Any:
        return self._use(getattr, name)

    def __setattr__(self, name: str, value: Any) -> None:
        self._use(setattr, name, value)

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        return self._use(call, *args, **keywords)


def _imported(value: Any) -> Any:
    if type(value) in (list, tuple):
        return type(value)(map(_imported, value))
    if type(value) is not dict:
        return value
    if _STUDENTS in value:
        return _StudentObject(value[_STUDENTS])
    return (
        _kept[value[_SOLUTIONS]]
        if _SOLUTIONS in value
        else {key: _imported(each) for key, each in value.items()}
    )


def _perform(module: str, function: str, message: Sequence[Value]) -> Any:
    owner, name = owner_of(module, function)
    match message:
        case "load", content:
            return loads(content)
        case "describe", handle:
            return described(_kept[handle])
        case "get", handle, attribute if not attribute.startswith("_"):
            value = getattr(_kept[handle], attribute)
            return (True, None) if callable(value) else (False, value)
        case "invoke", handle, method, (args, keywords) if not method.startswith("_"):
            return (getattr(_kept[handle], method) if method else _kept[handle])(*args, **keywords)
        case "call", (args, keywords), state:
            if "." not in function:
                return member(owner, name)(*args, **keywords), None
            twin = owner.__new__(owner)
            vars(twin).update(state)
            result = member(twin, name)(*args[1:], **keywords)
            return args[0] if result is twin else result, vars(twin)
    raise LookupError


def serve(
    _names: Names, module: str, function: str, is_whole_class: bool, message: Sequence[Value]
) -> bytes | None:
    def work() -> None:
        try:
            _outbox.put(("return", _perform(module, function, message)))
        except Exception as error:  # its words might quote the solution
            _outbox.put(
                ("raise", next(kind for kind in type(error).__mro__ if kind.__module__ == "builtins"))
            )

    def refer(thing: Any) -> tuple[str, int] | None:
        if type(thing) is _StudentObject:
            return _STUDENTS, thing._handle
        return (_SOLUTIONS, _handle(thing)) if is_whole_class and type(thing).__name__ == function else None

    message = _imported(message)
    if message[0] == "resume":
        _waiting.pop().put(message[1:])
    elif _StudentObject._exists:
        threading.Thread(target=work, daemon=True).start()
    else:
        work()
    return dumps(_outbox.get(), limits.REPLY_BYTES // 2 - limits.MB, refer=refer)
