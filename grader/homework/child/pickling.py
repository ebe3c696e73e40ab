"""The solution's values, on their way to a student's child. Nothing ever travels as a pickle the other way."""

import io
import marshal
import pickle
import sys
from collections.abc import Callable, Container
from importlib import import_module
from types import CellType, FunctionType, ModuleType
from typing import Any

Names = dict[str, Any]


def notebook_names() -> Names:
    """The notebook's own globals. A probe gets only a copy of them."""
    return vars(sys.modules["submission"])


def owner_of(module: str, function: str) -> tuple[Any, str]:
    """The module or class that holds `function`, and its name there."""
    owner: Any = import_module(module) if module else sys.modules["submission"]
    *classes, name = function.split(".")
    for each in classes:
        owner = member(owner, each)
    return owner, name


def member(owner: Any, name: str) -> Any:
    if not hasattr(owner, name):
        raise NameError(f"name {name!r} is not defined", name=name)
    return getattr(owner, name)


def is_own(thing: object) -> bool:
    """Whether a class or a function was written in the notebook, or in a module beside it."""
    module = sys.modules.get(getattr(thing, "__module__", None) or "")
    loader = getattr(getattr(module, "__spec__", None), "loader", None)
    return module is sys.modules["submission"] or type(loader).__module__.startswith("grader.")


class _Bounded(io.BytesIO):
    room = 0

    def write(self, data: Any) -> int:
        if self.tell() + memoryview(data).nbytes > self.room:
            raise pickle.PicklingError("too large")
        return super().write(data)


class _Pickler(pickle.Pickler):
    given_files: Container[str] = ()

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, ModuleType) or type(thing).__module__.startswith("matplotlib"):
            raise pickle.PicklingError("not data")
        # Any other function goes by its name alone, so no code of the solution's is ever sent.
        is_lambda = isinstance(thing, FunctionType) and thing.__name__ == "<lambda>"
        if is_lambda and thing.__code__.co_filename in self.given_files:
            closure = [cell.cell_contents for cell in thing.__closure__ or ()]
            return _given_lambda, (marshal.dumps(thing.__code__), thing.__defaults__, closure)
        return NotImplemented


class _ReferringPickler(_Pickler):
    refer: Callable[[Any], Any]

    def persistent_id(self, thing: Any) -> Any:
        return self.refer(thing)


class _Unpickler(pickle.Unpickler):
    find: Callable[[Any], Any]

    def persistent_load(self, reference: Any) -> Any:
        return self.find(reference)


def _given_lambda(code: bytes, defaults: Any, closure: list[Any]) -> Callable[..., Any]:
    return FunctionType(marshal.loads(code), notebook_names(), None, defaults, tuple(map(CellType, closure)))


def dumps(
    value: object,
    most_bytes: int,
    given_files: Container[str] = (),
    refer: Callable[[Any], Any] | None = None,
) -> bytes | None:
    """None for what cannot be sent. `refer` may name an object that is to stay where it is."""
    file = _Bounded()
    file.room = most_bytes
    pickler = (_ReferringPickler if refer else _Pickler)(file, pickle.HIGHEST_PROTOCOL)
    vars(pickler).update(given_files=given_files, refer=refer)
    try:
        pickler.dump(value)
    except Exception:
        return None
    return file.getvalue()


def loads(content: bytes, find: Callable[[Any], Any] = lambda _: None) -> Any:
    unpickler = _Unpickler(io.BytesIO(content))
    unpickler.find = find
    return unpickler.load()
