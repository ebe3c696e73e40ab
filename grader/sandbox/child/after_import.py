"""Adapting a library once it is imported, so that code which does not use it never pays for the import."""

import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any, NamedTuple

Action = Callable[[Any], None]


def when_imported(name: str, action: Action) -> None:
    """Calls `action` with the module, at once if it is imported already."""
    if name in sys.modules:
        action(sys.modules[name])
    else:
        sys.meta_path.insert(0, _Watcher(name, action))


class _Watcher(NamedTuple):
    name: str
    action: Action

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target) if name == self.name else None
        if spec and spec.loader:
            run = spec.loader.exec_module

            def run_and_adapt(module: ModuleType) -> None:
                run(module)
                self.action(module)

            vars(spec.loader)["exec_module"] = run_and_adapt
        return spec
