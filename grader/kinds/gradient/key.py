"""What a plan holds for a gradient question."""

from msgspec import Struct

from grader.compare.cases import Case
from grader.formulas.tree import Symbol
from grader.kinds.function import judge as function
from grader.records.values import Value


class Slopes(Struct, frozen=True):
    """What the loss does on one case. These are numbers alone, so a pack may hold them."""

    leeway: Value  # as `kinks.leeway_at` gives it
    terms: list[Value] = []  # the gradient of each term of the loss, on a public case that is off any kink
    unsigned: list[Value] = []  # the same, were every residual positive


class Key(function.Key, frozen=True):
    symbols: tuple[Symbol, ...] = ()
    slopes: list[Slopes] = []  # one for each case

    def decisive(self) -> list[Case]:
        """At a kink many results are right, and only `judge` can tell which."""
        kinks = {id(case) for case, at in zip(self.cases, self.slopes, strict=True) if at.leeway.size}
        return [case for case in super().decisive() if id(case) not in kinks]
