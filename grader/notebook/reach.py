"""What a live answer can get at, read from its compiled code."""

import builtins
import dis
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import partial
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

_MOST_ITEMS = 100  # a longer container holds data, not functions


class Reach(NamedTuple):
    names: set[str]  # globals, the answer's own among them
    files: set[tuple[str, str]]  # where the code was compiled from, each with the sibling module that it is
    absent: set[str]  # globals that its code reads, and that are not defined


def reach(name: str, namespace: dict[str, Any], siblings: Collection[str]) -> Reach:
    found = Reach({name}, set(), set())
    own_modules = {namespace.get("__name__"), *siblings}
    pending, seen = [namespace.get(name)], set()
    for thing in pending:
        if id(thing) in seen:
            continue
        seen.add(id(thing))
        pending += _parts(thing, own_modules)
        if not isinstance(thing, FunctionType):
            continue
        if thing.__globals__ is namespace:
            found.files.add((thing.__code__.co_filename, ""))
            wanted = set(_globals_in(thing.__code__))
            read = namespace.keys() & wanted
            found.absent.update(wanted - read - vars(builtins).keys())
            found.names.update(read)
            pending += [namespace[each] for each in read]
        elif (module := thing.__globals__.get("__name__", "")) in siblings:
            found.files.add((thing.__code__.co_filename, module))
    return found


def _globals_in(code: CodeType) -> Iterator[str]:
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield step.argval
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _globals_in(constant)


def _parts(thing: object, own_modules: Collection[object]) -> Iterator[object]:
    if isinstance(thing, FunctionType):
        yield thing.__defaults__
        yield thing.__kwdefaults__
        for cell in thing.__closure__ or ():
            with suppress(ValueError):  # not yet bound
                yield cell.cell_contents
    elif isinstance(thing, list | tuple | dict):
        if len(thing) <= _MOST_ITEMS:
            yield from thing.values() if isinstance(thing, dict) else thing
    elif isinstance(thing, MethodType):
        yield from (thing.__func__, thing.__self__)
    elif isinstance(thing, partial):
        yield from (thing.func, thing.args, thing.keywords)
    elif isinstance(thing, property):
        yield thing.fget
    elif isinstance(thing, type):
        if thing.__module__ in own_modules:
            yield from (*vars(thing).values(), *thing.__bases__)
    elif isinstance(thing, ModuleType):
        if thing.__name__ in own_modules and thing is not sys.modules.get("__main__"):
            yield from (value for value in vars(thing).values() if callable(value))
    else:
        yield type(thing)
        with suppress(TypeError):  # it has no attributes of its own
            yield from (value for value in vars(thing).values() if callable(value))  # a decorator's function
