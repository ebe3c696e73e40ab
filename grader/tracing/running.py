"""Calls a student's function on symbols. This runs in the child."""

import builtins
import math
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial, reduce
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from grader.tracing.arrays import (
    NAMED,
    Term,
    Untraceable,
    adopted,
    as_numbers,
    entries_of,
    holds_terms,
    unknowns,
    written,
)

Namespace = dict[str, Any]
_Variant = Callable[..., Any]  # takes the usual function, and then its arguments


def trace(scope: Namespace, call: str, fixed: Namespace, shapes: Mapping[str, Sequence[int]]) -> str | None:
    """None for code that needs real numbers, as a branch on a value does."""
    try:
        with _taking_symbols(_own_namespaces(scope)):
            result = eval(call, scope | fixed | unknowns(shapes))
        return written(result)
    except (Untraceable, Exception):
        return None


def _is_own(namespace: Namespace) -> bool:
    package = str(namespace.get("__name__")).partition(".")[0]
    is_installed = "-packages" in str(namespace.get("__file__"))
    return not is_installed and package not in ("grader", "numpy") and package not in sys.stdlib_module_names


def _own_namespaces(scope: Namespace) -> list[Namespace]:
    """The submission's globals, and those of the sibling modules that it imports."""
    found: dict[int, Namespace] = {}
    pending = [scope]
    while pending:
        for value in list(pending.pop().values()):
            if isinstance(value, FunctionType | ModuleType):
                namespace = value.__globals__ if isinstance(value, FunctionType) else vars(value)
                if id(namespace) not in found and _is_own(namespace):
                    found[id(namespace)] = namespace
                    pending.append(namespace)
    return list(found.values())


def _made(usual: Callable[..., Any], *args: Any, **options: Any) -> Any:
    return adopted(usual(*as_numbers(args), **options))


def _converted(usual: Callable[..., Any], value: Any, dtype: Any = None, **options: Any) -> Any:
    if not holds_terms(value):
        return _made(usual, value, dtype, **options)
    if dtype is not None and np.dtype(dtype).kind not in "fO":
        raise Untraceable
    return adopted(usual(value, object, **options))


def _identity(usual: Callable[..., Any], size: int, *args: Any, **options: Any) -> Any:
    """Kept by its name, so that ridge regression is shown with an I."""
    if args or options:
        return _made(usual, size, *args, **options)
    return entries_of(Term("call", "identity", size), (size, size))


def _entrywise(ufunc: np.ufunc, usual: Callable[..., Any], *args: Any) -> Any:
    return ufunc(*args) if holds_terms(args) and len(args) == ufunc.nin else usual(*args)


def _extreme(ufunc: np.ufunc, usual: Callable[..., Any], *args: Any, **options: Any) -> Any:
    if options or not holds_terms(args):
        return usual(*args, **options)
    return reduce(ufunc, args if args[1:] else args[0])


class _LikeFloat(type):
    def __instancecheck__(cls, value: object) -> bool:
        return isinstance(value, float | Term)


class _Float(float, metaclass=_LikeFloat):
    """`float`, which lets a symbol through, and still names a dtype."""

    dtype = np.dtype(float)

    def __new__(cls, value: Any = 0.0) -> Any:
        return np.asarray(value).item() if holds_terms(value) else float(value)


# What numpy's own hooks do not reach: these see no array, or turn it into floats.
_VARIANTS: dict[ModuleType, dict[str, _Variant]] = {
    np: {
        **dict.fromkeys(("zeros", "ones", "empty", "full"), _made),
        **dict.fromkeys(("array", "asarray", "asanyarray", "ascontiguousarray"), _converted),
        **dict.fromkeys(("eye", "identity"), _identity),
    },
    math: {
        **{name: partial(_entrywise, getattr(np, name)) for name in NAMED if name != "sign"},
        **{name: partial(_entrywise, getattr(np, name)) for name in ("fabs", "copysign", "log2", "hypot")},
        "pow": partial(_entrywise, np.power),
    },
}
_BUILT_IN = {
    "float": _Float,
    "max": partial(_extreme, np.maximum, builtins.max),
    "min": partial(_extreme, np.minimum, builtins.min),
}


def _for_own_code(usual: Callable[..., Any], variant: _Variant) -> Callable[..., Any]:
    """Libraries go on getting the usual function, even one that binds this while it is imported."""

    def either(*args: Any, **options: Any) -> Any:
        is_own = _is_own(sys._getframe(1).f_globals)
        return variant(usual, *args, **options) if is_own else usual(*args, **options)

    return either


@contextmanager
def _taking_symbols(namespaces: Sequence[Namespace]) -> Iterator[None]:
    swaps = {
        id(getattr(module, name)): _for_own_code(getattr(module, name), variant)
        for module, variants in _VARIANTS.items()
        for name, variant in variants.items()
    }
    rebound = [
        (namespace, name, value)
        for namespace in (*map(vars, _VARIANTS), *namespaces)
        for name, value in namespace.items()
        if id(value) in swaps
    ]
    added = [(namespace, name) for namespace in namespaces for name in _BUILT_IN if name not in namespace]
    try:
        for namespace, name, value in rebound:
            namespace[name] = swaps[id(value)]
        for namespace, name in added:
            namespace[name] = _BUILT_IN[name]
        yield
    finally:
        for namespace, name, value in rebound:
            namespace[name] = value
        for namespace, name in added:
            namespace.pop(name, None)
