"""The parts of a spec that questions of every kind share."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, StringConstraints, model_validator

from grader.records.notes import Text
from grader.spec.fields import Count, Fraction, Name, Number, OneOrMore, Python, Record, Typed, Words

DottedName = Annotated[str, StringConstraints(pattern=r"^[A-Za-z_]\w*(\.[A-Za-z_]\w*)*$")]


class SeriesSpec(Record):
    kind: Literal["points", "line", "dashed", "bars", "histogram"] = "line"
    x: Python
    y: Python = ""
    """Left out for a histogram, which counts the values of `x`."""
    bins: Annotated[Count, Field(ge=1)] = 30
    label: Words = Text()


class FigureSpec(Record):
    caption: Words
    code: Python = ""
    """Lines that run before each series' `x` and `y`, with the data sets and the reference's names."""
    series: list[SeriesSpec] = Field(min_length=1)
    x_label: Words = Text()
    y_label: Words = Text()
    y_range: tuple[Number, Number] | None = None
    equal_axes: bool = False


class MistakeSpec(Record):
    """A wrong answer that students really give."""

    hint: Words
    answer: Typed = ""
    """As a student would type it: for a value, a choice or a formula."""
    code: Python = ""
    """Python that computes it, with the reference's names: the body of the wrong function, or an expression."""
    credit: Fraction = 0
    """The share of the points that it still earns."""

    @model_validator(mode="after")
    def _has_one_form(self) -> "MistakeSpec":
        if bool(self.answer) == bool(self.code):
            raise ValueError("give the mistake either as `answer` or as `code`.")
        return self


class QuestionSpec(Record):
    kind: ClassVar[str]  # the package of `grader.kinds` that builds and judges it
    selected_by: ClassVar[tuple[str, ...]] = ()  # a question with all these keys is of this kind

    points: Annotated[Number, Field(ge=0, le=1000)] = 1
    bonus: bool = False
    """Its points add to the score, but not to the total that the score is out of."""
    prompt: Words = Text()
    section: Words = Text()
    """Markdown that opens a new part of the exercise before this question."""
    figures: list[FigureSpec] = []
    solution: Words = Text()
    """The worked solution. Students never get it."""
    solution_figures: list[FigureSpec] = []
    hint: Words = Text()
    """Shown with a wrong answer that is no known mistake."""
    mistakes: dict[Name, MistakeSpec] = {}
    forbid: Annotated[list[DottedName], OneOrMore] = []
    """Modules and functions that the answer may not use, such as `sklearn` or `numpy.linalg.lstsq`."""
    seconds: Annotated[Number, Field(gt=0, le=3600)] | None = None
    """The time limit. By default it follows the reference's own time."""

    @classmethod
    def claims(cls, keys: Mapping[str, Any]) -> bool:
        return all(key in keys for key in cls.selected_by)

    def may_read(self, other: "QuestionSpec") -> bool:
        """Whether this question may need `other` in order to be compiled."""
        return False

    def computes(self, features: str) -> bool:
        """Whether the answer is a function that gives these of the exercise's `features`."""
        return False


class SymbolicSpec(QuestionSpec):
    symbols: dict[str, str] = {}
    """Names that this question may use beyond the exercise's `symbols`."""


class PlacedSpec(QuestionSpec):
    cell: Annotated[int, Field(ge=0)] = 0
    """Where the exercise has a `notebook`: the number of the cell that holds the answer, counted from 1."""
    function: Annotated[str, StringConstraints(pattern=r"^(\w+(\.\w+)?)?$")] = ""
    """The function, method or class there, such as `fit` or `Stump.fit`."""
    module: Annotated[str, StringConstraints(pattern=r"^[\w.]*$")] = ""
    """In place of `cell`: the module beside the notebook that holds `function`."""
