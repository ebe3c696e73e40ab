"""Timing whole commands side by side, and printing what was found."""

import os
import shutil
import statistics
import subprocess
import sys
import sysconfig
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TypeVar

import psutil

ROOT = Path(__file__).resolve().parent.parent
GRADE = Path(sysconfig.get_path("scripts")) / "grade"
_ENOUGH_SECONDS = 1.5

T = TypeVar("T")


@dataclass(frozen=True)
class Bench:
    scratch: Path
    peers: Path
    seed: int
    rounds: int
    is_tiny: bool = False  # it only shows that the benchmark works

    def sized(self, usual: T, tiny: T) -> T:
        return tiny if self.is_tiny else usual

    def folder(self, name: str) -> Path:
        (self.scratch / name).mkdir(parents=True, exist_ok=True)
        return self.scratch / name

    def emptying(self, name: str) -> Callable[[], object]:
        return lambda: (shutil.rmtree(self.folder(name)), self.folder(name))

    def cold(self, command: "Command") -> "Command":
        """With no compiled plan to start from."""
        empty = self.emptying("cold")
        env = {"GRADER_CACHE": str(self.scratch / "cold")}
        return replace(command, before=lambda: (empty(), command.before()), env=env)


@dataclass(frozen=True)
class Command:
    args: Sequence[object]
    cwd: Path = ROOT
    expect: str = ""  # in its output, to show that it did the work
    status: int = 0
    before: Callable[[], object] = lambda: None  # off the clock
    env: Mapping[str, str] = field(default_factory=dict)
    verify: Callable[[str], None] = lambda output: None

    def start(self, output: int) -> "subprocess.Popen[str]":
        # Without bytecode every tool is several times slower to start.
        env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
        env["PATH"] = f"{Path(str(self.args[0])).parent}{os.pathsep}{env['PATH']}"
        args = list(map(str, self.args))
        return subprocess.Popen(
            args,
            cwd=self.cwd,
            env=env | dict(self.env),
            stdout=output,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def output(self) -> str:
        process = self.start(subprocess.PIPE)
        output = process.communicate()[0]
        if process.returncode != self.status or self.expect not in output:
            sys.exit(f"{self.args} ended with {process.returncode}:\n{output[-3000:]}")
        self.verify(output)
        return output

    def seconds(self) -> float:
        self.before()
        return call_seconds(self.output, 1)

    def typical_seconds(self, rounds: int) -> float:
        """The median. A slow command runs only once."""
        times = [self.seconds()]
        while len(times) < rounds and sum(times) < _ENOUGH_SECONDS:
            times.append(self.seconds())
        return statistics.median(times)

    def megabytes(self) -> float:
        """In a run of its own, as looking this often slows a command down."""
        return self.watched(pause=0.002).megabytes

    def watched(self, pause: float = 0.2) -> "Timing":
        """The peak is over all of its processes together, counting shared pages once."""
        self.before()
        started, process, peak = time.perf_counter(), self.start(subprocess.DEVNULL), 0
        while process.poll() is None:
            with suppress(psutil.Error):
                tree = [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]
                peak = max(peak, sum(_memory(member) for member in tree))
            with suppress(subprocess.TimeoutExpired):
                process.wait(pause)
        if process.returncode != self.status:
            sys.exit(f"{self.args} ended with {process.returncode}.")
        return Timing(time.perf_counter() - started, peak / 1e6)


def _memory(process: psutil.Process) -> int:
    try:
        memory = process.memory_full_info()
    except psutil.Error:
        return 0
    return getattr(memory, "pss", memory.rss)


class Timing(NamedTuple):
    seconds: float
    megabytes: float


def compare(commands: Mapping[str, Command], rounds: int) -> dict[str, Timing]:
    """Medians. The commands take turns, so that a busy moment slows all alike. The memory run warms each up."""
    memory = {name: command.megabytes() for name, command in commands.items()}
    turns = [{name: command.seconds() for name, command in commands.items()} for _ in range(rounds)]
    return {name: Timing(statistics.median(turn[name] for turn in turns), memory[name]) for name in commands}


def call_seconds(call: Callable[[], object], rounds: int) -> float:
    times = []
    for _ in range(rounds):
        started = time.perf_counter()
        call()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n")
    for row in chain([header, ["---"] * len(header)], rows):
        cells = (
            f"{cell:.{0 if cell >= 100 else 3}{'f' if cell >= 100 else 'g'}}"
            if isinstance(cell, float)
            else cell
            for cell in row
        )
        print(f"| {' | '.join(map(str, cells))} |", flush=True)


def growth_table(title: str, columns: Mapping[int, Mapping[str, tuple[float, float | str]]]) -> None:
    """`columns` has the seconds and the memory of each job, for a smaller and a larger class."""
    small, large = columns.values()
    table(
        f"{title}, one run each",
        ["Job", *(f"{size:,}: {unit}" for size in columns for unit in ("seconds", "peak MB")), "Growth"],
        ([name, *small[name], *large[name], large[name][0] / small[name][0]] for name in small),
    )
