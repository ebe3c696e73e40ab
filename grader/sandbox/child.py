"""The process that runs student code. Nothing here is trusted: the parent checks all that comes out."""

import _thread
import ast
import functools
import gc
import importlib
import os
import random
import site
import socket
import sys
import time
import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress
from types import CodeType, ModuleType
from typing import Any, NoReturn

import numpy as np
import numpy.random.bit_generator

from grader.sandbox import limits, wire
from grader.sandbox.console import Console
from grader.sandbox.plain import Flattener, TooLarge, is_unchanged, text, writable
from grader.sandbox.protocol import Failure, Outcome, Probe
from grader.sandbox.sources import Sources
from grader.sandbox.stopwatch import Stopwatch, TimeIsUp
from grader.values import Value, decode

_Request: Any = wire.Load | wire.Run | wire.Ask
_entropy = random.Random()


def prepare(preload: Iterable[str], home: str) -> None:
    """All that can be done before it is known whose code will run."""
    _move_home(home)
    warnings.simplefilter("ignore")
    site.setquit()
    sys.argv[:] = [""]
    # Where numpy gets the seed of a generator that was given none.
    vars(numpy.random.bit_generator)["randbits"] = _entropy.getrandbits
    for module in preload:
        importlib.import_module(module)
    decode(wire.frame(wire.Run([]))[wire.HEADER :], _Request)  # builds the decoder's tables once


def silence() -> None:
    null = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(null, descriptor)
    os.close(null)


def serve(channel: socket.socket, folder: str, missing: tuple[str, ...], stopwatch: Stopwatch) -> NoReturn:
    try:
        channel.sendall(wire.frame(wire.Hello(missing)))
        _move_home(folder)
        sys.dont_write_bytecode = True
        gc.enable()
        child = _Child(channel, stopwatch)
        while True:
            child.obey(child.receive(_Request))
    finally:
        os._exit(1)  # without waiting for the student's threads or exit handlers


def _move_home(folder: str) -> None:
    os.chdir(folder)
    os.environ.update(dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR"), folder))
    if "tempfile" in sys.modules:
        vars(sys.modules["tempfile"])["tempdir"] = None


def _seed(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed % (1 << 32))
    _entropy.seed(seed)


@functools.cache
def _compile_probe(source: str) -> tuple[CodeType | None, CodeType]:
    body = ast.parse(source).body
    last = body[-1] if body else None
    if not isinstance(last, ast.Expr):
        return compile(source, "<probe>", "exec"), compile("None", "<probe>", "eval")
    steps = compile(ast.Module(body[:-1], []), "<probe>", "exec") if body[:-1] else None
    return steps, compile(ast.Expression(last.value), "<probe>", "eval")


class _Child:
    def __init__(self, channel: socket.socket, stopwatch: Stopwatch) -> None:
        self._channel = channel
        self._incoming = channel.makefile("rb")
        self._stopwatch = stopwatch
        self._console = Console()
        self._flattener = Flattener()
        self._calling = _thread.allocate_lock()
        self._reserve = bytes(16 * limits.MB)  # untouched; given up to report that memory ran out
        module = sys.modules["submission"] = ModuleType("submission")
        self._globals = vars(module)

    def receive(self, expected: Any) -> Any:
        size = int.from_bytes(self._incoming.read(wire.HEADER))
        if not size:
            os._exit(0)
        return decode(self._incoming.read(size), expected)

    def obey(self, request: wire.Message) -> None:
        self._flattener = Flattener()
        match request:
            case wire.Load():
                self._load(request)
                self._report(Outcome())
            case wire.Run(steps):
                for index, seconds in steps:
                    failure = self._run(index, seconds)
                    self._report(Outcome(failure=failure))
                    if failure and failure.kind in ("timeout", "memory"):
                        break
            case wire.Ask(probes, seconds):
                deadline = time.process_time() + seconds
                for probe in probes:
                    outcome = self._answer(probe, deadline - time.process_time())
                    self._report(outcome)
                    if outcome.failure and outcome.failure.kind == "timeout":
                        break

    def _report(self, outcome: Outcome) -> None:
        self._channel.sendall(wire.frame(wire.Done(outcome, self._console.take())))

    def _load(self, request: wire.Load) -> None:
        self._program = program = request.program
        self._stand_ins = {name: self._stand_in(name) for name in request.stand_ins}
        self._sources = Sources(program)
        self._globals["__file__"] = os.path.abspath(os.path.basename(program.filename))
        for name, content in request.files.items():
            os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
            with open(name, "wb") as file:
                file.write(content)
        for module in program.imports:
            if module not in sys.modules and module.partition(".")[0] not in program.modules:
                with suppress(BaseException):  # the statement that imports it will report this
                    importlib.import_module(module)
        if program.modules:
            sys.meta_path.insert(0, self._sources)
        warnings.simplefilter("ignore")
        _seed(0)

    def _run(self, index: int, seconds: float) -> Failure | None:
        failure = None
        if seconds:
            _, failure = self._attempt(lambda: exec(self._sources.statement(index), self._globals), seconds)
        for name in self._stand_ins.keys() & self._program.statements[index].binds:
            self._globals[name] = self._stand_ins[name]
        return failure

    def _answer(self, probe: Probe, seconds: float) -> Outcome:
        inputs = writable(probe.inputs)
        changed: list[str] = []

        def evaluate() -> Value:
            steps, result = _compile_probe(probe.source)
            scope = self._globals | inputs
            _seed(probe.seed)
            if steps:
                exec(steps, scope)
            value = self._flattener.plain(eval(result, scope))
            changed.extend(name for name in inputs if not is_unchanged(inputs[name], probe.inputs[name]))
            return value

        value, failure = self._attempt(evaluate, seconds)
        return Outcome(value, failure, tuple(changed))

    def _attempt(self, action: Callable[[], Value], seconds: float) -> tuple[Value, Failure | None]:
        stopwatch = self._stopwatch
        value = failure = None
        try:
            try:
                stopwatch.start(seconds)
                value = action()
            finally:
                stopwatch.stop()
        except TimeIsUp:
            stopwatch.stop()  # it may have struck inside the first call
        except BaseException as error:
            failure = self._describe(error)
        if stopwatch.expired:
            return None, Failure("timeout", frames=self._sources.frames_to_loop(stopwatch.expired))
        return value, failure

    def _describe(self, error: BaseException) -> Failure:
        if isinstance(error, TooLarge):
            return Failure("too_large", message=str(error))
        if isinstance(error, MemoryError):
            self._reserve = b""
            return Failure("memory", "MemoryError", frames=self._sources.frames(error))
        message = name = ""
        with suppress(BaseException):  # these run the student's code
            message = error.msg if isinstance(error, SyntaxError) else str(error)
            # The folder's name is random, and the same file must get the same result.
            message = text(message).replace(os.environ["HOME"], ".")[: limits.MESSAGE]
            if isinstance(error, NameError | ImportError):
                name = text(error.name or "")[: limits.MESSAGE]
        kind = text(type(error).__name__)[: limits.MESSAGE]
        return Failure("exception", kind, text(message), name, self._sources.frames(error))

    def _stand_in(self, name: str) -> Callable[..., Value]:
        def call(*args: object, **kwargs: object) -> Value:
            request = wire.frame(wire.Call(name, *Flattener().plain([args, kwargs])))
            with self._calling, self._stopwatch.held():
                self._channel.sendall(request)
                answer = self.receive(wire.Answer)
            if not answer.known:
                raise LookupError(f"{name} has no answer for these arguments")
            return writable(answer.value)

        call.__name__ = call.__qualname__ = name
        return call
