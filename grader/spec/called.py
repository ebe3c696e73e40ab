"""The fields of every question whose answer is run on cases."""

import ast
from typing import Annotated, Any

from pydantic import AfterValidator, ConfigDict, Field, model_validator

from grader.records.notes import Text
from grader.spec.fields import (
    Count,
    Definition,
    Fraction,
    Name,
    Number,
    OneOrMore,
    Python,
    Record,
    Words,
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
