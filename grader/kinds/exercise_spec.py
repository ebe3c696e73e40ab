"""An exercise whose questions are each read as their own kind."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Discriminator, Field, Tag

from grader.kinds.registry import specs
from grader.spec.exercise import ExerciseFields
from grader.spec.fields import Name
from grader.spec.question import QuestionSpec

# The brackets keep a tag from being taken for a key of the file.
_SPECS = {f"<{spec.__name__}>": spec for spec in specs()}


def _tag_of(question: Any) -> str:
    keys = question if isinstance(question, dict) else {}
    return next(tag for tag, spec in _SPECS.items() if spec.claims(keys))


if TYPE_CHECKING:
    AnyQuestion = QuestionSpec
else:
    _tagged = (Annotated[spec, Tag(tag)] for tag, spec in _SPECS.items())
    AnyQuestion = Annotated[reduce(or_, _tagged), Discriminator(_tag_of)]


class ExerciseSpec(ExerciseFields):
    questions: dict[Name, AnyQuestion] = Field(min_length=1)
    """By the name that the student defines."""
