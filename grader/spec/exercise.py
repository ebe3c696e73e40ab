"""An exercise and a course, as instructors write them."""

import posixpath
import re
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    StringConstraints,
    model_validator,
)

from grader.formulas.declarations import declare
from grader.formulas.read.answers import parse
from grader.formulas.tree import Formula, FormulaError, Symbol
from grader.records.notes import Text
from grader.records.plan import is_inside_folder
from grader.spec.fields import Count, Definition, Name, Numbers, OneOrMore, Python, Record, Typed, Words
from grader.spec.question import DottedName, FigureSpec, QuestionSpec
from grader.support.errors import InputError

FileName = Annotated[str, StringConstraints(pattern=r"^\w[\w.-]*$")]


class FileSpec(Record):
    """A file or a folder that student code can read."""

    path: str = Field(min_length=1)
    """From the folder of the spec."""
    name: str = Field("", alias="as")
    """Its path in the submission's working folder. By default the same, without any `../` at its start."""

    @model_validator(mode="before")
    @classmethod
    def _from_path(cls, data: Any) -> Any:
        return {"path": data} if isinstance(data, str) else data

    @property
    def source(self) -> str:
        return self.path.replace("\\", "/")

    @property
    def place(self) -> str:
        own = re.sub(r"^(\.\./)+|^(\w:)?/(.*/)?", "", posixpath.normpath(self.source))
        return posixpath.normpath(self.name.replace("\\", "/")) if self.name else own

    @model_validator(mode="after")
    def _lies_in_the_working_folder(self) -> "FileSpec":
        if not is_inside_folder(self.place):
            raise ValueError(
                f"`{self.place}` cannot be the name of a file in the working folder. Give one in `as`."
            )
        return self


class DatasetSpec(Record):
    """Columns that are typed, read from a CSV file or drawn. Typed columns may stand directly under its name."""

    values: dict[Name, Numbers] = {}
    csv: str = ""
    """A path from the folder of the spec."""
    draw: dict[Name, Definition] = {}
    where: Python = ""
    columns: list[Name] = []
    """The columns to keep. By default, all of a CSV file's, or all drawn arrays."""
    caption: Words = Text()
    file: FileName = ""
    """The name under which it lies in the submission's working folder, as a CSV file."""
    per_student: bool = False
    """Drawn anew for each of the exercise's `variants`."""

    @model_validator(mode="before")
    @classmethod
    def _gather_columns(cls, data: Any) -> Any:
        if not isinstance(data, dict) or {"values", "csv", "draw"} & data.keys():
            return data
        own = {key: value for key, value in data.items() if key in cls.model_fields}
        return own | {"values": {key: value for key, value in data.items() if key not in own}}

    @model_validator(mode="after")
    def _has_one_source(self) -> "DatasetSpec":
        if sum(map(bool, (self.values, self.csv, self.draw))) != 1:
            raise ValueError("give the data in one way: typed columns, `csv` or `draw`.")
        if self.per_student and not self.draw:
            raise ValueError("data for each student must be drawn. Add `draw`.")
        return self


class FeaturesSpec(Record):
    """A list of formulas in `x`. With several columns in `of`, they are `x_1`, `x_2` and so on."""

    formula: Typed
    of: Annotated[list[Name], OneOrMore, Field(min_length=1)] = ["x"]
    """The data set's columns that make up a sample."""

    def parsed(self) -> Formula:
        return parse(self.formula, [Symbol("x", (len(self.of),) if len(self.of) > 1 else ())])

    @model_validator(mode="after")
    def _is_a_list_of_formulas(self) -> "FeaturesSpec":
        try:
            formula = self.parsed()
        except FormulaError as error:
            raise ValueError(str(error)) from None
        if formula.op != "list":
            raise ValueError("write the features as a list, such as `[1, x, x^2]`.")
        return self


def _declaration(text: str) -> str:
    try:
        declare("x", text)
    except InputError as error:
        raise ValueError(str(error)) from None
    return text


Declarations = dict[str, Annotated[str, AfterValidator(_declaration)]]
_BareFormula = BeforeValidator(lambda value: value if isinstance(value, dict) else {"formula": value})


class ExerciseFields(Record):
    title: Words
    theory: Words = Text()
    statement: Words = Text()
    notebook: str = ""
    """The blank notebook that students get, by its path from the folder of the spec."""
    datasets: dict[Name, DatasetSpec] = {}
    files: Annotated[list[FileSpec], OneOrMore] = []
    """Files and folders of any kind, which student code gets byte for byte."""
    features: dict[Name, Annotated[FeaturesSpec, _BareFormula]] = {}
    symbols: Declarations = {}
    """The names that formulas may use, such as `X: matrix(N, d)`."""
    figures: list[FigureSpec] = []
    setup: Python = ""
    """The starter's first lines. By default they import numpy and define the data."""
    libraries: Annotated[list[DottedName], OneOrMore] = []
    """Libraries beyond numpy that answers are expected to use; a batch imports them once."""
    variants: Annotated[Count, Field(ge=2)] = 24
    """How many draws there are of the data sets that are `per_student`. A student's id picks one."""
    questions: dict[Name, QuestionSpec]


class CourseSpec(Record):
    name: Words = Text()
    logo: str = ""
    """A PNG, JPEG or SVG file, by its path from this folder."""
    lang: Literal["en", "he", "both"] = "both"
    """The language of handouts, starters and feedback pages."""
    seed: str = ""
    """Draws the hidden cases. Keep it secret."""
    practice: bool = False
    """Packs check values, choices and formulas in full, so a student could read those answers from them."""
