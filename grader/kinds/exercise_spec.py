"""An exercise whose questions are each read as their own kind."""

from typing import Annotated, Any

from pydantic import Field, PlainValidator, ValidationInfo

from grader.kinds.registry import specs
from grader.spec.exercise import ExerciseFields
from grader.spec.fields import Name
from grader.spec.question import QuestionSpec

_SPECS = specs()


def _question(written: Any, info: ValidationInfo) -> QuestionSpec:
    """A union would have pydantic build every kind's validator, also for the kinds that are not used."""
    keys = written if isinstance(written, dict) else {}
    return next(spec for spec in _SPECS if spec.claims(keys)).model_validate(written, context=info.context)


class ExerciseSpec(ExerciseFields):
    questions: dict[Name, Annotated[Any, PlainValidator(_question)]] = Field(min_length=1)
    """By the name that the student defines."""
