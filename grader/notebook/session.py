"""The sandbox's `Session`, in the student's own process. It confines nothing, and leaves all as it was."""

import builtins
import copy
import io
import random
import sys
import warnings
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from types import MethodType
from typing import Any, NoReturn

import numpy as np

from grader.notebook.alarm import Alarm
from grader.records.values import Value
from grader.sandbox import limits
from grader.sandbox.child import seeding
from grader.sandbox.child.flattening import Flattener
from grader.sandbox.child.probing import Prober
from grader.sandbox.child.restoring import writable
from grader.sandbox.child.student_code import StudentCode
from grader.sandbox.protocol import Failure, Outcome, Probe, Round, StandIn, constants_in, padded


class _Excerpt(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, limits.OUTPUT - self.tell())])
        return len(text)

    def close(self) -> None:
        """Closing stdout must not lose what was printed."""


class LiveSession:
    failures: Mapping[int, Failure] = {}  # the kernel has shown each cell's own
    confined = True  # as much as it need be: the code is the student's, and has run here already

    def __init__(
        self,
        names: dict[str, Any],
        read: Collection[str],
        sources: StudentCode,
        stand_ins: Mapping[str, StandIn],
        values: Mapping[str, Value],
    ) -> None:
        """Probes get copies of the globals in `read`, and `stand_ins` and `values` in place of the student's."""
        self._names, self._sources, self._printed = names, sources, _Excerpt()
        self._view = names | _copies(names, read) | dict(values)
        self._view |= {name: _as_function(stand_in) for name, stand_in in stand_ins.items()}
        self._view |= writable(constants_in(stand_ins))

    @property
    def output(self) -> str:
        return self._printed.getvalue()

    def ask(self, probes: Sequence[Probe], seconds: float) -> list[Outcome]:
        return self.ask_each([(probes, seconds)])[0]

    def ask_each(self, rounds: Sequence[Round]) -> list[list[Outcome]]:
        with self._in_view(), _quiet(self._printed), seeding.kept(), Alarm() as alarm:
            prober = Prober(self._names, self._sources, alarm)
            return [_answers(prober, alarm, *each) for each in rounds]

    def close(self) -> None:
        self._view = {}

    @contextmanager
    def _in_view(self) -> Iterator[None]:
        """A function reads the very dict that it was defined in, so that dict's contents are swapped."""
        own = self._names.copy()
        states = [(generator, generator.__getstate__()) for generator in _generators(own)]
        try:
            _fill(self._names, self._view)
            yield
        finally:
            self._view = self._names.copy()
            _fill(self._names, own)
            for generator, state in states:
                generator.__setstate__(state)


def _answers(prober: Prober, alarm: Alarm, probes: Sequence[Probe], seconds: float) -> list[Outcome]:
    outcomes, flattener = [], Flattener()
    for probe in probes:
        outcomes.append(prober.answer(probe, seconds, flattener))
        if alarm.was_interrupted:
            raise KeyboardInterrupt
        if alarm.expired:
            break
    return padded(outcomes, len(probes))


def _generators(names: Mapping[str, Any]) -> Iterator[Any]:
    """A default argument or a closure may hold the student's own generator, and not its copy."""
    for value in names.values():
        if type(value) in (np.random.Generator, np.random.RandomState, random.Random):
            yield getattr(value, "bit_generator", value)


def _fill(names: dict[str, Any], contents: Mapping[str, Any]) -> None:
    names.update(contents)
    for name in names.keys() - contents.keys():
        del names[name]


def _copies(names: Mapping[str, Any], read: Collection[str]) -> dict[str, Any]:
    copies: dict[str, Any] = {}
    shared: dict[int, Any] = {}  # so that two names for one array stay so
    for name in names.keys() & read:
        # A bare object is only ever compared by identity, and a method may be the kernel's own.
        if type(names[name]) not in (object, MethodType):
            with suppress(Exception):  # a module, an open file
                copies[name] = copy.deepcopy(names[name], shared)
    return copies


def _as_function(stand_in: StandIn) -> Callable[..., Value]:
    return lambda *args, **kwargs: writable(stand_in(*Flattener().plain([list(args), kwargs])))


def _no_input(*_: object) -> NoReturn:
    raise EOFError("EOF when reading a line")


@contextmanager
def _quiet(printed: _Excerpt) -> Iterator[None]:
    """A function that prints, plots or asks would otherwise do so once for each case."""
    with ExitStack() as stack:
        if "IPython" in sys.modules:
            from IPython.utils import capture

            stack.enter_context(vars(capture)["capture_output"](stdout=False, stderr=False))
        stack.enter_context(redirect_stdout(printed))
        stack.enter_context(redirect_stderr(printed))
        stack.enter_context(warnings.catch_warnings(action="ignore"))
        stack.callback(setattr, builtins, "input", builtins.input)
        vars(builtins)["input"] = _no_input
        stack.callback(_close_figures, keep=_figures())
        yield


def _figures() -> set[int]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return set(pyplot.get_fignums()) if pyplot else set()


def _close_figures(keep: set[int]) -> None:
    for number in _figures() - keep:
        sys.modules["matplotlib.pyplot"].close(number)
