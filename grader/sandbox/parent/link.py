"""The parent's end of one child: no call here waits, or reads, without bound."""

import os
import signal
import sys
import time
from collections.abc import Mapping
from contextlib import suppress

from grader.records.values import decode
from grader.sandbox import wire
from grader.sandbox.parent.launch import Process, SandboxError
from grader.sandbox.parent.meter import INTERVAL, Meter
from grader.sandbox.parent.replies import Broken, Replies, malformed
from grader.sandbox.protocol import Failure, StandIn


class Link:
    """Methods raise `Broken` when the child must be given up."""

    def __init__(self, process: Process, import_credit: float) -> None:
        self._process = process
        self._received = bytearray()
        self._replies = Replies()
        self._paused = False
        self.meter = Meter(process.pid, process.scratch, import_credit)
        process.channel.settimeout(INTERVAL)
        try:
            self.missing_protections = decode(self._read(), wire.Hello).missing_protections
        except BaseException as error:
            self.close()
            if isinstance(error, Broken):
                raise SandboxError(f"a child could not start: {error.failure}") from error
            raise

    def request(self, message: wire.Message, seconds: float) -> None:
        if self._received:  # nothing was asked
            raise malformed()
        self.begin_round(seconds)
        self._set_paused(False)
        self._write(message)

    def begin_round(self, seconds: float) -> None:
        """The replies from here on share new limits."""
        self._replies = Replies()
        self.meter.allow(seconds)

    def reply(self, stand_ins: Mapping[str, StandIn]) -> wire.Done:
        while True:
            match self._replies.read(self._read()):
                case wire.Done() as done:
                    return done
                case wire.Importing(None):
                    self.meter.begin_import()
                case wire.Importing(float(took)):
                    self.meter.end_import(took)
                case wire.Call(name, args, kwargs) if name in stand_ins:
                    began = time.monotonic()
                    try:
                        answer = wire.StandInResult(stand_ins[name](args, kwargs))
                    except LookupError:
                        answer = wire.StandInResult(known=False)
                    self.meter.kept_waiting(time.monotonic() - began)
                    self._write(answer)
                case _:
                    raise malformed()

    def pause(self) -> None:
        """Between requests nobody watches the child, so none of its threads may run."""
        self._set_paused(True)

    def close(self) -> None:
        self._process.discard()
        self._process.channel.close()

    def _set_paused(self, paused: bool) -> None:
        if sys.platform == "linux" and self._process.pausable and paused != self._paused:
            with suppress(ProcessLookupError):
                os.kill(self._process.pid, signal.SIGSTOP if paused else signal.SIGCONT)
            self._paused = paused

    def _write(self, message: wire.Message) -> None:
        unsent = memoryview(wire.frame(message))
        while unsent:
            self._watch()
            try:
                unsent = unsent[self._process.channel.send(unsent) :]
            except TimeoutError:
                continue
            except OSError:
                raise self._death() from None

    def _read(self) -> bytes:
        self._fill(wire.HEADER)
        size = int.from_bytes(self._received[: wire.HEADER])
        self._replies.expect(size)
        self._fill(wire.HEADER + size)
        body = bytes(memoryview(self._received)[wire.HEADER : wire.HEADER + size])
        del self._received[: wire.HEADER + size]
        return body

    def _fill(self, size: int) -> None:
        while len(self._received) < size:
            self._watch()
            try:
                piece = self._process.channel.recv(1 << 16)
            except TimeoutError:
                continue
            except OSError:
                piece = b""
            if not piece:
                raise self._death()
            self._received += piece

    def _watch(self) -> None:
        if failure := self.meter.excess():
            raise Broken(failure)

    def _death(self) -> Broken:
        status = self._process.status()
        if -status in set(signal.Signals):
            return Broken(Failure("crash", signal.Signals(-status).name))
        return Broken(Failure("crash", message=f"the interpreter exited with status {status}"))
