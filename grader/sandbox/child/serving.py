"""The process that runs student code. Nothing here is trusted: the parent checks all that comes out."""

from __future__ import annotations

import _thread
import gc
import importlib
import os
import site
import socket
import sys
import warnings
from collections.abc import Callable, Iterable
from time import process_time
from types import ModuleType
from typing import Any, NoReturn

import numpy as np
from msgspec import Raw

from grader.records.values import Value, decode, encode
from grader.sandbox import limits, wire
from grader.sandbox.child import data_files, jupyter, pytorch, seeding
from grader.sandbox.child.after_import import when_imported
from grader.sandbox.child.console import Console
from grader.sandbox.child.flattening import Flattener
from grader.sandbox.child.probing import Prober
from grader.sandbox.child.restoring import writable
from grader.sandbox.child.stopwatch import Stopwatch
from grader.sandbox.child.student_code import StudentCode
from grader.sandbox.protocol import Failure, Outcome, Probe

_Request: Any = wire.Load | wire.RunStatements | wire.Ask


def prepare(preload: Iterable[str], home: str) -> None:
    """All that can be done before it is known whose code will run."""
    _move_home(home)
    warnings.simplefilter("ignore")
    site.setquit()
    site.sethelper()
    sys.argv[:] = [""]
    for module in preload:
        importlib.import_module(module)
    # Each decoder builds its tables on first use.
    decode(encode(wire.RunStatements([])), _Request)
    decode(encode(Probe("", {"array": np.zeros(1)})), Probe)


def silence() -> None:
    null = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(null, descriptor)
    os.close(null)


def serve(channel: socket.socket, folder: str, missing: tuple[str, ...], stopwatch: Stopwatch) -> NoReturn:
    """Ends by raising when the parent has gone; the caller then exits without running any exit handler."""
    channel.sendall(wire.frame(wire.Hello(missing)))
    _move_home(folder)
    sys.dont_write_bytecode = True
    gc.enable()
    child = _Child(channel, stopwatch)
    while True:
        child.obey(child.receive(_Request))


def _move_home(folder: str) -> None:
    os.chdir(folder)
    os.environ.update(dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR"), folder))
    if "tempfile" in sys.modules:
        vars(sys.modules["tempfile"])["tempdir"] = None


class _Child:
    def __init__(self, channel: socket.socket, stopwatch: Stopwatch) -> None:
        self._channel = channel
        self._stopwatch = stopwatch
        self._console = Console()
        self._calling = _thread.RLock()
        module = sys.modules["submission"] = ModuleType("submission")
        self._globals = vars(module)

    def receive(self, expected: Any) -> Any:
        return decode(self._read(int.from_bytes(self._read(wire.HEADER))), expected)

    def _read(self, size: int) -> bytes:
        pieces = []
        while size and (piece := self._channel.recv(min(size, limits.MB))):
            pieces.append(piece)
            size -= len(piece)
        return b"".join(pieces)

    def obey(self, request: wire.Message) -> None:
        match request:
            case wire.Load():
                self._load(request)
                self._report(Outcome())
            case wire.RunStatements(steps):
                for index, seconds in steps:
                    failure = self._run(index, seconds)
                    self._report(Outcome(failure=failure))
                    if failure and failure.kind in ("timeout", "memory"):
                        break
            case wire.Ask(rounds):
                for probes, seconds in rounds:
                    if "memory" in self._answer(probes, seconds):
                        break

    def _answer(self, probes: list[Raw], seconds: float) -> set[str]:
        """Gives the kinds of failure that it met."""
        flattener, failures = Flattener(), set[str]()
        for encoded in probes:
            probe = decode(encoded, Probe)
            if probe.statement is None:
                outcome = self._prober.answer(probe, seconds, flattener)
            else:
                outcome = Outcome(failure=self._run(probe.statement, seconds))
            self._report(outcome)
            if outcome.failure:
                failures.add(outcome.failure.kind)
                if "timeout" in failures:
                    break
        return failures

    def _report(self, outcome: Outcome) -> None:
        self._channel.sendall(wire.frame(wire.Done(outcome, self._console.take())))

    def _load(self, request: wire.Load) -> None:
        self._program = program = request.program
        self._stand_ins = {name: self._stand_in(name) for name in request.stand_ins}
        self._constants = request.constants
        self._bind_stand_ins()
        self._sources = StudentCode(program)
        self._prober = Prober(self._globals, self._sources, self._stopwatch)
        self._globals["__file__"] = os.path.abspath(os.path.basename(program.filename))
        data_files.lay_out(request.files)
        if program.as_main:
            self._globals["__name__"], sys.modules["__main__"] = "__main__", sys.modules["submission"]
        self._shell = jupyter.start(self._globals, program.modules)
        self._make_imports_free()
        if program.modules:
            sys.meta_path.insert(0, self._sources)
        seeding.seed(0)
        sources = [*(statement.source for statement in program.statements), *program.modules.values()]
        if "torch" not in program.modules:
            when_imported("torch", lambda torch: pytorch.adapt(torch, sources))

    def _make_imports_free(self) -> None:
        """Stop the clock for installed modules, also those that a library loads on first use."""
        machinery = vars(sys.modules["_frozen_importlib"])
        find_and_load = machinery["_find_and_load"]  # every first import passes here; there is no public hook
        siblings = {name.partition(".")[0] for name in self._program.modules}
        main_thread = _thread.get_ident()

        def load(name: str, import_: object) -> object:
            is_timed = self._stopwatch.is_running and _thread.get_ident() == main_thread
            if not is_timed or name in sys.modules or name.partition(".")[0] in siblings:
                return find_and_load(name, import_)
            left, began = self._stopwatch.stop(), process_time()
            try:
                with self._calling:
                    self._channel.sendall(wire.frame(wire.Importing()))
                return find_and_load(name, import_)
            finally:
                took = process_time() - began
                with self._calling:
                    self._channel.sendall(wire.frame(wire.Importing(took)))
                self._stopwatch.start(left)

        machinery["_find_and_load"] = load

    def _run(self, index: int, seconds: float) -> Failure | None:
        failure = None
        if seconds:
            _, failure = self._prober.attempt(
                lambda: self._shell.run(self._sources.statement(index)), seconds
            )
        self._bind_stand_ins()
        return failure

    def _bind_stand_ins(self) -> None:
        self._globals.update(self._stand_ins | writable(self._constants))

    def _stand_in(self, name: str) -> Callable[..., Value]:
        def call(*args: object, **kwargs: object) -> Value:
            request = wire.frame(wire.Call(name, *Flattener().plain([list(args), kwargs])))
            with self._calling, self._stopwatch.held():
                self._channel.sendall(request)
                answer = self.receive(wire.StandInResult)
            if not answer.known:
                raise LookupError(f"{name} has no answer for these arguments")
            return writable(answer.value)

        call.__name__ = call.__qualname__ = name
        return call
