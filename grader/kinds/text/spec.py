"""How a spec asks a text question."""

from typing import Annotated

from pydantic import Field, model_validator

from grader.spec.fields import Number, Record, Words
from grader.spec.question import PlacedSpec


class CriterionSpec(Record):
    points: Annotated[Number, Field(ge=0)]
    text: Words


class TextSpec(PlacedSpec):
    """Free text, marked by a person."""

    kind = "text"
    selected_by = ("rubric",)

    rubric: list[CriterionSpec]

    @model_validator(mode="after")
    def _rubric_adds_up(self) -> "TextSpec":
        total = sum(criterion.points for criterion in self.rubric)
        if self.rubric and abs(total - self.points) > 1e-9:
            raise ValueError(
                f"the rubric adds up to {total:g}, but `points` is {self.points:g}. Make them equal."
            )
        return self


SPECS = (TextSpec,)
