"""A compiled exercise: plain data, with everything that grading and handouts need."""

import hashlib

from msgspec import Raw, Struct

from grader.records.figures import Figure
from grader.records.homework import Blank, Homework, module_files
from grader.records.notes import Text
from grader.records.values import Value


def is_inside_folder(name: str) -> bool:
    """Whether a data file can have this path, on any system."""
    return not set(name.split("/")) & {"", ".", ".."} and not set(name) & set("\\:\0")


class Dataset(Struct, frozen=True):
    columns: dict[str, Value]  # arrays with one entry, or one row, for each sample
    caption: Text = Text()
    synthetic: bool = False  # drawn by a generator, and called so wherever it shows
    file: str = ""  # its name in the submission's working folder, if it lies there
    per_student: bool = False
    csv_options: str = ""  # what `pd.read_csv` needs for the file, such as `, sep=';'`

    @property
    def is_large(self) -> bool:
        """Too large to be typed into a starter, or worked by hand."""
        return any(column.size > 120 for column in self.columns.values())


class Criterion(Struct, frozen=True):
    points: float
    text: Text


class Question(Struct, frozen=True):
    id: str  # the name that the student defines
    kind: str  # a package of `grader.kinds`
    points: float
    prompt: Text
    starter: str  # the code that the student fills in
    key: Raw  # what the kind's module needs in order to judge, in that module's own record
    signature: str = ""  # `fit_lls(X, y)`; empty for an answer that is not called
    example: str = ""  # a worked call, as typed at a Python prompt
    options: dict[str, Text] = {}  # of a choice, by the label that the student writes
    section: Text = Text()  # Markdown that opens a new part of the exercise before this question
    figures: tuple[Figure, ...] = ()
    forbid: tuple[str, ...] = ()  # modules and functions, as dotted names
    decimals: int | None = None  # of a typed number: exact, or to this many decimals
    needs: tuple[str, ...] = ()  # the questions whose answers its follow-through reads
    seconds: float = 2.0  # of processor time, for all the calls that one phase makes
    hint: Text = Text()  # for a wrong answer that is no known mistake
    blank: Blank | None = None  # where it is, in homework that is a notebook
    bonus: bool = False  # its points add to the score, and not to the maximum
    # Absent from a public plan:
    rubric: tuple[Criterion, ...] = ()
    solution: Text = Text()
    solution_figures: tuple[Figure, ...] = ()


class Plan(Struct, frozen=True):
    exercise: str
    title: Text
    questions: tuple[Question, ...]
    public: bool  # holds only what students may see: no hidden case, solution or seed
    digest: str = ""  # changes whenever a mark could
    theory: Text = Text()
    statement: Text = Text()
    figures: tuple[Figure, ...] = ()
    datasets: dict[str, Dataset] = {}
    setup: str = ""  # the starter's first lines: imports and data
    files: dict[str, bytes] = {}  # laid in the submission's working folder
    libraries: tuple[str, ...] = ()  # beyond numpy, worth importing once for a whole batch
    variants: int = 0  # how many there are, where each student has their own data
    variant: int | None = None  # which one this is; None for the example, which is nobody's
    student: str = ""  # whose it is, once that is known
    reference: str = ""  # source of the reference solution; empty in a public plan
    # Where the reference is absent, what it answered for each function, as (fingerprint, result):
    recorded: dict[str, list[tuple[list[float], Value]]] = {}
    homework: Homework | None = None  # where the exercise is an instructor's own notebook
    load_seconds: float = 5.0  # of processor time, for each top-level statement of a submission

    def __post_init__(self) -> None:
        if not all(map(is_inside_folder, self.given_files)):  # commands write them on the student's own disk
            raise ValueError("a data file lies outside the working folder")

    @property
    def given_files(self) -> dict[str, bytes]:
        """What students get beside their starter: the data, and a notebook's blank modules."""
        return self.files | module_files(self.homework.modules if self.homework else {})

    @property
    def max_score(self) -> float:
        return round(sum(question.points for question in self.questions if not question.bonus), 6)

    def variant_of(self, student: str) -> int:
        """Letter case and leading zeros, which spreadsheets drop, do not count."""
        key = f"{self.exercise} {student.strip().casefold().lstrip('0')}"
        return int.from_bytes(hashlib.sha256(key.encode(errors="replace")).digest()) % self.variants
