from typing import Annotated

from pydantic import Field

from grader.compare.comparers.scripted_spec import ScriptedSpec
from grader.records.notes import Text
from grader.spec.fields import Number, OneOrMore, Python, Record, Words


class Statistic(Record):
    of: Python
    """From the result, a number or an array for each independent repeat."""
    mean: Python
    """Its exact expectation for a right answer."""
    between: tuple[Python, Python] = ("0", "1")
    """Bounds that it never leaves."""
    hint: Words = Text()


class Statistical(ScriptedSpec):
    """A random procedure, repeated."""

    statistics: Annotated[list[Statistic], OneOrMore, Field(min_length=1)]
    false_failure: Annotated[Number, Field(gt=0, le=1e-6)] = 1e-9
    """A bound on the chance that a right answer fails one case."""

    def sources(self) -> list[str]:
        return [*super().sources(), *(each for s in self.statistics for each in (s.of, s.mean, *s.between))]


SPEC = Statistical
