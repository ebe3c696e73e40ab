"""How a spec asks for a blank of a notebook. `grade import` writes these."""

from collections.abc import Mapping
from typing import Annotated, Any

from grader.spec.called import Tolerance
from grader.spec.fields import Name, OneOrMore
from grader.spec.question import PlacedSpec

Names = Annotated[list[Name], OneOrMore]


class TaskSpec(PlacedSpec):
    kind = "task"

    answers: Names = []
    """The variables that are compared, as they stand right after the cell."""
    printed: bool = False
    """Compare the numbers that the cell prints."""
    plot: bool = False
    """Compare the data that the cell draws."""
    trains_with: Name = ""
    """A slow or random function. It is not run: the arguments that the cell gives it are compared."""
    any_order: Names = []
    """The answers that are lists whose order is free."""
    choices: Names = []
    """The answers or arguments that the student may choose. Another value sends the task to a person."""
    split: bool = False
    """The answers are indices that split the samples. Any split into parts of these sizes is right."""
    filled_in: Names = []
    """Variables that only need to be filled in, such as the students' ids."""
    tolerance: Tolerance = 1e-4

    @classmethod
    def claims(cls, keys: Mapping[str, Any]) -> bool:
        return "cell" in keys or "module" in keys


SPECS = (TaskSpec,)
