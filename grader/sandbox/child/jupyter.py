"""What code may take for granted in Jupyter or Colab, without IPython's cost of starting."""

from __future__ import annotations

import builtins
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from types import CodeType, ModuleType
from typing import Any, Self

from grader.sandbox.child import concurrency, own_folders, progress_bars

_COROUTINE = 0x80  # `inspect.CO_COROUTINE`; that module is slow to import
_RESULTS = ("_", "__", "___")
_AFTER_IMPORT: dict[str, Callable[[], None]] = {
    "asyncio": concurrency.allow_event_loops,
    "concurrent": concurrency.allow_pools,
    "multiprocessing": concurrency.allow_pools,
}


class _Shown:
    """Anything that only a person would look at. It takes every call, and does nothing."""

    def __getattr__(self, name: str) -> Self:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_: object, **__: object) -> Self:
        return self

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass


class ZMQInteractiveShell:
    """Code tells by this class's name and module that it is in a notebook."""

    __module__ = "ipykernel.zmqshell"
    kernel = events = run_line_magic = run_cell_magic = magic = system = _Shown()

    def __init__(self, names: dict[str, Any]) -> None:
        self.user_ns = self.user_global_ns = names
        self.last_value: object = None
        self.config: dict[str, Any] = {"IPKernelApp": {}}
        self._results: tuple[object, ...] = ("", "", "")

    def getoutput(self, *_: object, **__: object) -> list[str]:
        return []

    def run(self, code: CodeType) -> None:
        """A cell's last expression is compiled to give its value, which becomes `_`."""
        result = eval(code, self.user_ns)
        if code.co_flags & _COROUTINE:
            result = concurrency.wait_for(result)
        self.last_value = result
        # As in IPython, a `_` that the student has set is theirs from then on.
        kept = zip(_RESULTS, self._results, strict=True)
        if result is not None and all(self.user_ns.get(name, old) is old for name, old in kept):
            self._results = (result, *self._results[:2])
            self.user_ns.update(zip(_RESULTS, self._results, strict=True))


@cache
def _stand_in(library: str) -> ModuleType:
    """One module serves as the library and as each of its submodules."""
    module = ModuleType(library)
    if library == "tqdm":
        members, submodules = progress_bars.MEMBERS, list(progress_bars.SUBMODULES)
    elif library == "nose":
        from grader.sandbox.child.nose_tools import nose_tools

        members, submodules = nose_tools(), ["tools"]
    else:  # Otter's checks are shown to a person too
        shown = ["HTML", "Image", "Latex", "Markdown", "Math", "clear_output"]
        members = dict.fromkeys(shown, _Shown()) | {"get_ipython": vars(builtins)["get_ipython"]}
        members["display"], submodules = _Shown(), []  # both a function and a module
        vars(module)["__getattr__"] = _Shown().__getattr__
    vars(module).update(dict.fromkeys(submodules, module), **members, __all__=list(members))
    return module


def start(names: dict[str, Any], siblings: Collection[str]) -> ZMQInteractiveShell:
    """Only the student's own imports get stand-ins. A library that imports IPython gets the real one."""
    shell, real_import = ZMQInteractiveShell(names), builtins.__import__

    def import_(
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        if level or not globals or not (globals is names or globals.get("__name__") in siblings):
            return real_import(name, globals, locals, fromlist, level)
        library = name.partition(".")[0]
        if library in ("tqdm", "IPython", "otter", "nose") and library not in siblings:
            return _stand_in(library)
        module = real_import(name, globals, locals, fromlist, level)
        if library in _AFTER_IMPORT and library in sys.modules and library not in siblings:
            _AFTER_IMPORT[library]()
        return module

    vars(builtins).update(__import__=import_, get_ipython=lambda: shell)
    own_folders.provide()
    return shell
