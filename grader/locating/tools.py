"""The functions that run in the child. A probe only needs their names, so this side does not import them."""

from types import SimpleNamespace
from typing import TYPE_CHECKING

__all__ = ["MODULES", "trying", "watching"]

MODULES = ("grader.locating.child.trying", "grader.locating.child.watching")


class _Names:
    def __init__(self, module: str) -> None:
        self._module = module

    def __getattr__(self, name: str) -> SimpleNamespace:
        return SimpleNamespace(__module__=self._module, __name__=name)


if TYPE_CHECKING:
    from grader.locating.child import trying, watching
else:
    trying, watching = map(_Names, MODULES)
