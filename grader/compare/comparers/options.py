"""Each comparer's options, as a spec gives them. Only compiling imports this."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from grader.records.notes import Text
from grader.spec.fields import Count, Fraction, Name, Number, OneOrMore, Python, Record, Words

NotNegative = Annotated[Number, Field(ge=0)]
Parts = Annotated[list[Annotated[Count, Field(ge=1)]], OneOrMore]


class Close(Record):
    """The reference's result, to within the tolerance."""


class Span(Record):
    """Columns that span what the reference's do."""

    terms: list[str] = []
    """Names for the reference's columns, where they are not monomials."""


class Sign(Record):
    """The reference's result, but that each row or column may be negated."""

    each: Literal["row", "column", "whole"] = "row"
    parts: Parts = []
    """The items of a tuple that this applies to, counted from 1. The others must be close."""


class Order(Record):
    """The reference's rows, columns or items, in any order."""

    each: Literal["row", "column"] = "row"
    parts: Parts = []
    """The items of a tuple that this applies to, counted from 1. The others must be close."""


class AnyOf(Record):
    """Any fair tie-break. The Python runs when the exercise is compiled, beside the reference."""

    results: Python = ""
    """Lists the acceptable results."""
    each: Python = ""
    """Lists, for each entry or row of the result, its acceptable values."""


class Accuracy(Record):
    """Predictions that agree well enough with labels that the answer never sees."""

    labels: Name
    """The input that holds the true labels."""
    at_least: Fraction | None = None
    within: Fraction | None = None
    """How far below the reference's accuracy still passes."""


class Condition(Record):
    that: Python
    hint: Words = Text()


class Scripted(Record):
    """What the comparers that run Python on the result share."""

    result: Annotated[list[Name], OneOrMore] = []
    """A name for the result, or one for each of its items."""
    holds: Annotated[
        list[Annotated[Condition, BeforeValidator(lambda v: v if isinstance(v, dict) else {"that": v})]],
        OneOrMore,
    ] = []
    """Conditions on the result."""
    slack: NotNegative = 1e-6
    """By how much a condition's `==`, `<=` or `>=` may be missed."""
    sizes: Literal["same", "free"] = "same"
    """With `free`, lists and arrays may differ in length from the reference's."""
    public: bool = False
    """Put this Python in the pack of a course that is not practice, where students can read it."""


class Property(Scripted):
    """Any result for which the conditions hold."""


class Objective(Scripted):
    """Any result that keeps the constraints and does about as well as the reference's."""

    minimise: Python = ""
    maximise: Python = ""
    gap: NotNegative = 1e-3
    """How much worse than the reference's the objective may be, relative to it."""
    absolute_gap: NotNegative = 1e-9
    slack: NotNegative = 1e-3


class Statistic(Record):
    of: Python
    """From the result, a number or an array for each independent repeat."""
    mean: Python
    """Its exact expectation for a right answer."""
    between: tuple[Python, Python] = ("0", "1")
    """Bounds that it never leaves."""
    hint: Words = Text()


class Statistical(Scripted):
    """A random procedure, repeated."""

    statistics: Annotated[list[Statistic], OneOrMore, Field(min_length=1)]
    false_failure: Annotated[Number, Field(gt=0, le=1e-6)] = 1e-9
    """A bound on the chance that a right answer fails one case."""


class Own(Scripted):
    """A function of the course's `comparers.py`. Its other options are in `arguments`."""

    arguments: dict[str, Any] = {}


BUILT_IN: dict[str, type[Record]] = {
    "close": Close,
    "span": Span,
    "sign": Sign,
    "order": Order,
    "any_of": AnyOf,
    "accuracy": Accuracy,
    "property": Property,
    "objective": Objective,
    "statistical": Statistical,
}
