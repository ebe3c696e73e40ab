"""What is wrong with a spec, and where."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass

from grader.support.errors import InputError

Place = tuple[str | int, ...]  # the keys and positions that lead to a part of a YAML document


@dataclass(frozen=True, order=True)
class Fault:
    file: str
    line: int
    problem: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.problem}"


class SpecError(InputError):
    """Every fault that was found, in the order of the file."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = sorted(set(faults))
        super().__init__(self.faults)

    def __str__(self) -> str:
        count = "an error" if len(self.faults) == 1 else f"{len(self.faults)} errors"
        return "\n".join([f"the spec has {count}:", *map(str, self.faults)])


class BuildError(InputError):
    """A fault that shows only when a part of the spec is compiled. `place` leads to it from that part."""

    def __init__(self, problem: str, *place: str | int) -> None:
        super().__init__(problem)
        self.place: Place = place


def suggest(word: str, known: Iterable[str]) -> str:
    choices = sorted(known)
    close = difflib.get_close_matches(word.lower(), choices, n=1) or difflib.get_close_matches(
        word, choices, n=1
    )
    if close:
        return f"Did you mean `{close[0]}`?"
    return f"Choose from: {', '.join(choices)}." if choices else "None is defined yet, so define it first."
