"""The way in. Importing this and making a `Sandbox` are light, so that the server starts early."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Self

from grader.sandbox.parent.launch import ForkServer, Process, Spawner

if TYPE_CHECKING:
    from grader.records.program import Program
    from grader.sandbox.protocol import Session, StandIn

_SUBMODULES = {
    "matplotlib": "animation cm colors patches pyplot",
    "pandas": "",
    "scipy": "integrate interpolate io linalg ndimage optimize signal sparse spatial special stats",
    "seaborn": "",
    "sklearn": "base cluster datasets decomposition ensemble linear_model metrics model_selection neighbors "
    "neural_network pipeline preprocessing svm tree utils",
    "sympy": "",
    "torch": "",
}
# The server is not confined, so it imports only these, whatever a submission asks for.
_LIBRARIES = {*_SUBMODULES, *(f"{top}.{sub}" for top, subs in _SUBMODULES.items() for sub in subs.split())}


def _libraries_among(modules: Iterable[str]) -> list[str]:
    paths = [module.split(".") for module in modules]
    found = {".".join(path[:length]) for path in paths for length in (1, 2)} & _LIBRARIES
    # The first optimiser imports this, which takes as long as torch itself.
    return sorted(found | {"torch._dynamo"} if "torch" in found else found)


class Sandbox:
    """A `Runner` for one thread at a time. `preload` names trusted modules that every child will need.

    The server starts at once, unless `on_demand` says that no child may be needed at all.
    """

    def __init__(
        self, preload: Iterable[str] = (), spawn: bool | None = None, on_demand: bool = False
    ) -> None:
        self._preload = tuple(preload)
        spawn = sys.platform != "linux" if spawn is None else spawn
        self._spawner = Spawner(self._preload) if spawn else None
        # Forking is slower with heavy libraries loaded, so programs that use none get a server of their own.
        self._lean = None if spawn or on_demand else ForkServer(self._preload)
        self._heavy: ForkServer | None = None
        self._closed = False

    def session(
        self,
        program: Program,
        *,
        seconds: float,
        files: Mapping[str, bytes] | None = None,
        stand_ins: Mapping[str, StandIn] | None = None,
    ) -> Session:
        from grader.sandbox.parent.session import ChildSession

        return ChildSession(
            lambda: self._start(program.imports), program, seconds, files or {}, stand_ins or {}
        )

    def warm(self, modules: Iterable[str]) -> None:
        """Start importing the well-known libraries among `modules`, once for all later children.

        A session does this for its program's imports; calling it earlier only overlaps the wait.
        """
        libraries = _libraries_among(modules)
        if libraries and not self._spawner and not self._closed:
            self._heavy_server().warm(libraries)

    @cached_property
    def missing_protections(self) -> tuple[str, ...]:
        """What a real child could not apply here, as short English phrases; empty when fully confined."""
        from grader.sandbox.parent.link import Link

        link = Link(self._start(()), import_credit=0)
        link.close()
        return link.missing_protections

    def close(self) -> None:
        self._closed = True
        for launcher in (self._spawner, self._lean, self._heavy):
            if launcher:
                launcher.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _start(self, imports: Iterable[str]) -> Process:
        if self._closed:
            raise RuntimeError("the sandbox is closed")
        if self._spawner:
            return self._spawner.start()
        if _libraries_among(imports):
            self.warm(imports)
            return self._heavy_server().start()
        return self._lean_server().start()

    def _lean_server(self) -> ForkServer:
        if not (self._lean and self._lean.alive):
            self._lean = ForkServer(self._preload)
        return self._lean

    def _heavy_server(self) -> ForkServer:
        if not (self._heavy and self._heavy.alive):
            self._heavy, self._lean = self._lean_server(), None
        return self._heavy
