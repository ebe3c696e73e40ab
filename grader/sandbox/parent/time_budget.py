"""How long each top-level statement may take, given how the earlier ones went."""

import re
from collections import Counter
from functools import cached_property

from grader.records.program import Program
from grader.sandbox.protocol import Failure

_CALLED = re.compile(r"\b(\w+)\(")
_DEFINED = re.compile(r"\bdef\s+(\w+)")
_MOST_HALVINGS = 5
_SHORTEST = 0.05
# Of a whole load, in limits of one statement. Past these, in turn: only quick statements run, no new one
# does, and not even one that ran in an earlier child.
_HURRY, _GIVE_UP, _GIVE_UP_REPLAYS = 10, 20, 60


class TimeBudget:
    """Each time a function hangs, the statements that may call it get half as long. Others lose nothing."""

    def __init__(self, program: Program, seconds: float) -> None:
        self._program = program
        self._seconds = seconds
        self._hangs: Counter[str] = Counter()
        self._spent = 0.0

    def allowance(self, index: int, is_replay: bool) -> float:
        """Zero for a statement that is not to run."""
        if self._spent > (_GIVE_UP_REPLAYS if is_replay else _GIVE_UP) * max(self._seconds, 1):
            return 0.0
        if is_replay:  # what only just made it the first time must not fail now
            return 2 * self._seconds
        halvings = max((self._hangs[name] for name in self._reach(index)), default=0) if self._hangs else 0
        if self._spent > _HURRY * self._seconds:
            halvings = _MOST_HALVINGS
        return max(self._seconds / (1 << min(halvings, _MOST_HALVINGS)), min(self._seconds, _SHORTEST))

    def spend(self, seconds: float) -> None:
        self._spent += seconds

    def hung(self, index: int, failure: Failure) -> None:
        reach = self._reach(index)
        self._hangs.update(reach & {frame.function for frame in failure.frames} or reach)

    @cached_property
    def _calls(self) -> dict[str, set[str]]:
        """For each of the student's functions, the names that are called between it and the next."""
        calls: dict[str, set[str]] = {}
        for source in (*(each.source for each in self._program.statements), *self._program.modules.values()):
            _, *parts = _DEFINED.split(source)
            for name, body in zip(parts[::2], parts[1::2], strict=True):
                calls.setdefault(name, set()).update(_CALLED.findall(body))
        return calls

    def _reach(self, index: int) -> set[str]:
        reached: set[str] = set()
        new = set(_CALLED.findall(self._program.statements[index].source))
        while new := (new & self._calls.keys()) - reached:
            reached |= new
            new = set().union(*(self._calls[name] for name in new))
        return reached
