"""What a plan holds about a value."""

from msgspec import Struct

from grader.compare.case_set import CaseSet
from grader.compare.precision import Precision
from grader.kinds.features import Fit
from grader.kinds.judging import Mistake
from grader.records.values import Value


class Key(Struct, frozen=True):
    shape: tuple[int, ...]
    precision: Precision
    zero: tuple[int, ...] = ()  # the places of zeros that may be written or left out
    expected: Value = None  # None where the plan may not reveal it
    fit: Fit | None = None
    is_risk: bool = False  # of the fit, rather than its minimiser
    recipe: tuple[str, ...] = ()
    each_entry: bool = False
    mistakes: list[Mistake] = []
    # For an answer that is not one array of numbers, or that has a `compare`. It has no `expected`:
    is_compared: bool = False
    rules: CaseSet | None = None  # with one case; None where the plan may not reveal it
