"""Questions whose answers are values, choices, functions, classes or free text."""

import ast
from typing import Annotated, Any

from pydantic import AfterValidator, ConfigDict, Field, WithJsonSchema, model_validator

from grader.records.notes import Text
from grader.spec.faults import suggest
from grader.spec.fields import (
    Count,
    Definition,
    Fraction,
    Name,
    Number,
    Numbers,
    OneOrMore,
    Python,
    Record,
    Words,
    declared_in,
)
from grader.spec.question import QuestionSpec

Tolerance = Annotated[Number, Field(gt=0, lt=1)]


def _signature(text: str) -> str:
    try:
        ast.parse(f"def {text}: pass")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise ValueError(f"`{text}` is not a signature. Write it like `fit(X, y)`.") from None
    return text


Signature = Annotated[str, AfterValidator(_signature)]


class FitSpec(Record):
    """A least-squares problem."""

    features: Annotated[str, declared_in("features")]
    data: Annotated[str, declared_in("datasets")]
    target: str = "y"
    zero: Annotated[list[Count], OneOrMore] = []
    """The coefficients that are held at 0, counted from 1."""


class ValueSpec(QuestionSpec):
    """A number, a vector or a matrix. With no `expect`, `fits`, `risk_of` or `from`, it is the reference's."""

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


class ChoiceSpec(QuestionSpec):
    """True or false, one of the `options`, or, where `expect` is a list, all of them that apply."""

    kind = "choice"

    options: dict[str, Words] = {}
    expect: Annotated[str | list[str], WithJsonSchema({"type": ["string", "number", "array", "boolean"]})]

    @model_validator(mode="after")
    def _expects_an_option(self) -> "ChoiceSpec":
        if len({label.lower() for label in self.options}) < len(self.options):
            raise ValueError("two options differ only in letter case. Rename one.")
        for label in self.expect if isinstance(self.expect, list) else [self.expect]:
            if self.options and label not in self.options:
                raise ValueError(
                    f"`expect` names `{label}`, which is not an option. {suggest(label, self.options)}"
                )
        return self


class CriterionSpec(Record):
    points: Annotated[Number, Field(ge=0)]
    text: Words


class TextSpec(QuestionSpec):
    """Free text, marked by a person."""

    kind = "text"

    rubric: list[CriterionSpec]

    @model_validator(mode="after")
    def _rubric_adds_up(self) -> "TextSpec":
        total = sum(criterion.points for criterion in self.rubric)
        if self.rubric and abs(total - self.points) > 1e-9:
            raise ValueError(
                f"the rubric adds up to {total:g}, but `points` is {self.points:g}. Make them equal."
            )
        return self


class CaseSpec(Record):
    """A given case. Its other keys replace the question's `inputs` of those names; the rest are drawn."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Definition]

    hidden: bool = False
    edge: bool = False
    """An answer that fails only edge cases earns `edge_credit`."""
    hint: Words = Text()
    """Shown when this public case fails."""


class DrawsSpec(Record):
    public: Count = 4
    hidden: Count = 6


class CompareSpec(Record):
    """A comparer's name, with its options as further keys."""

    model_config = ConfigDict(extra="allow")

    by: str = "close"

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, data: Any) -> Any:
        return {"by": data} if isinstance(data, str) else data


class CalledSpec(QuestionSpec):
    """An answer that is run on cases."""

    inputs: dict[Name, Definition] = {}
    """For each name: typed numbers, a range such as `5..20`, or Python such as `matrix(N, d)`."""
    where: Python = ""
    """A condition on the inputs. A case is drawn again until it holds."""
    cases: list[CaseSpec] = []
    draws: DrawsSpec = DrawsSpec.model_construct()
    run: Python = ""
    """The lines that use the answer; the last gives the result. By default, the plain call."""
    compare: CompareSpec = CompareSpec.model_construct()
    tolerance: Tolerance = 1e-5
    edge_credit: Fraction = 0.5
    may_change: Annotated[list[Name], OneOrMore] = []
    """The inputs that the answer may change in place."""


class FunctionSpec(CalledSpec):
    kind = "function"

    function: Signature


class ClassSpec(CalledSpec):
    kind = "function"

    methods: list[Signature] = Field(min_length=1)
    """Their signatures, without `self`."""
    run: Python


class FeatureMapSpec(CalledSpec):
    """A function from the samples to their features, one row for each."""

    kind = "feature_map"

    feature_map: Annotated[str, declared_in("features")]
    function: Signature = ""
