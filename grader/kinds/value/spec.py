"""How a spec asks a value question."""

from typing import Annotated

from pydantic import Field

from grader.spec.called import CompareSpec, Tolerance
from grader.spec.fields import Count, Definition, Name, Numbers, OneOrMore, Python, Record, declared_in
from grader.spec.question import QuestionSpec


class FitSpec(Record):
    """A least-squares problem."""

    features: Annotated[str, declared_in("features")]
    data: Annotated[str, declared_in("datasets")]
    target: str = "y"
    zero: Annotated[list[Count], OneOrMore] = []
    """The coefficients that are held at 0, counted from 1."""


class ValueSpec(QuestionSpec):
    """A variable. With no `expect`, `fits`, `risk_of` or `from`, it is the reference's."""

    kind = "value"

    expect: Numbers = None
    fits: FitSpec | None = None
    """The answer is a minimiser of this problem. Where there are many, any of them passes."""
    risk_of: FitSpec | None = None
    """The answer is the least mean squared error of this problem."""
    recipe: Annotated[list[Python], OneOrMore] = Field([], alias="from")
    """How it is computed from earlier answers, for follow-through: one expression, or one for each entry."""
    decimals: Annotated[Count, Field(le=12)] = 3
    tolerance: Tolerance | None = None
    """An error of this share of the answer's size passes too."""
    each_entry: bool = False
    """Each right entry earns its share of the points."""
    compare: CompareSpec = CompareSpec.model_construct()
    inputs: dict[Name, Definition] = {}
    """Values that `compare` needs, such as the true labels. Student code never gets them."""


SPECS = (ValueSpec,)
