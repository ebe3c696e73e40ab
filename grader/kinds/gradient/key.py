"""What a plan holds for a gradient question."""

from msgspec import Struct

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

    def is_checkable(self, index: int) -> bool:
        """At a kink, many results are right, and only `judge` can tell which."""
        return not self.slopes[index].leeway.size
