"""Questions whose answers are formulas."""

from typing import Annotated

from pydantic import Field, model_validator

from grader.spec.fields import OneOrMore, Record, Typed
from grader.spec.question import QuestionSpec


class GradientOf(Record):
    of: Typed
    """The loss: a formula, or the name of an earlier formula question."""
    wrt: str
    """The symbol to differentiate by."""


class _OverSymbols(QuestionSpec):
    symbols: dict[str, str] = {}
    """Names that this question may use beyond the exercise's `symbols`."""


class FormulaSpec(_OverSymbols):
    kind = "formula"

    formula: Typed = ""
    """The right answer. It may use the names of earlier formula questions, whose mistakes then cost once."""
    gradient: GradientOf | None = None

    @model_validator(mode="after")
    def _has_one_key(self) -> "FormulaSpec":
        if bool(self.formula) == bool(self.gradient):
            raise ValueError("give the right answer either as `formula` or as `gradient`.")
        return self


class Route(Record):
    start: Typed = Field(alias="from")
    """The equation or expression that the derivation opens with."""
    through: Annotated[list[Typed], OneOrMore] = []
    """Steps that it may not skip. An equation may be rearranged or scaled."""
    to: Typed
    """The result: `unknown = formula` if the steps are equations."""


class DerivationSpec(_OverSymbols):
    kind = "derivation"

    derivation: Route
