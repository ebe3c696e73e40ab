"""What the gradebook keeps.

Old gradebooks must still open. So a new field needs a default, and a class with `tag=True` keeps its name,
which is stored with each record.
"""

import getpass
import hashlib
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Literal, TypeVar

from msgspec import Struct

from grader.records.notes import Note
from grader.records.plan import Criterion
from grader.records.results import QuestionResult, Result
from grader.records.theme import Theme

T = TypeVar("T")


class Student(Struct, frozen=True):
    id: str  # text, with its leading zeros
    name: str = ""
    origin: Literal["folder", "moodle", "canvas", "roster"] = "folder"  # who issued the id
    aliases: tuple[str, ...] = ()  # other ids on the roster: a student number, an e-mail address
    group: str = ""  # on the roster, where groups submit together
    folder: str = ""  # in Moodle's download, and so in the feedback that goes back
    submitted: str = ""  # the time on the roster: in ISO form, or as it stood where that is not certain
    flagged_late: bool = False  # by Canvas, which does not say how late
    in_source: bool = True  # False once a later batch no longer finds their files
    last_seen: int = 0  # the number of the attempt that a source held last
    extended: str = ""  # their own deadline on the roster, in the same form as `submitted`

    @property
    def ids(self) -> tuple[str, ...]:
        return self.id, *self.aliases

    @property
    def has_lms_id(self) -> bool:
        """Moodle and Canvas number their users themselves, so such an id is no student number."""
        return self.origin in ("moodle", "canvas")

    @property
    def has_time(self) -> bool:
        """A roster's column `submitted` may also hold a word, such as "no"."""
        return any(map(str.isdigit, self.submitted))


class AttemptRecord(Struct, frozen=True):
    """All that a student handed in at one time. It may hold work on some of the exercises only."""

    student: str
    number: int  # from 1, in the order in which the gradebook got them
    digest: str  # of the files, which no two attempts of a student share
    files: dict[str, str] | None  # the digest of each, by path; None where format 1 kept only the code
    skipped: tuple[Note, ...] = ()  # the files that could not be read
    submitted: str = ""  # as in `Student`; empty where no time is known to be this attempt's
    flagged_late: bool = False
    withdrawn: bool = False  # by `grade adjust DIR remove`


class ResultEntry(Struct, frozen=True):
    """The automatic result of one attempt at one exercise."""

    student: str
    result: Result
    plan_digest: str
    files_digest: str  # says which attempt it is
    code_digest: str = ""  # of the code that was graded; empty where none could be
    declared: tuple[str, str] = ("", "")  # `student1_id` and `student2_id`
    problems: tuple[Note, ...] = ()  # why the work, or a part of it, could not be read or graded
    lacks_lines: bool = False  # graded with --no-feedback, so the wrong lines were not looked for

    @property
    def was_read(self) -> bool:
        return bool(self.code_digest) or self.result.has_grader_error

    def question(self, name: str) -> QuestionResult | None:
        return next((question for question in self.result.questions if question.id == name), None)

    def answer_digest(self, name: str) -> str:
        """Changes with the answer. Where the result does not hold the answer, all the code stands for it."""
        question = self.question(name)
        return digest(question.answer.encode()) if question and question.answer else self.code_digest


class Mark(Struct, frozen=True, tag=True):
    """A person's mark for a question, open or already marked. Without a `score` it is only a comment."""

    score: float | None
    comment: str = ""  # shown to the student
    reason: str = ""  # for the staff only
    criteria: tuple[int, ...] = ()  # the places in `rubric` of the lines that were met
    # What the marker had before them:
    answer_digest: str = ""
    max_score: float = 0
    rubric: tuple[Criterion, ...] = ()
    automatic: float | None = None  # None where the automatic mark was open
    code_digest: str = ""
    is_doubtful: bool = False  # from format 1, which did not keep enough to tell whether it still holds


class Renamed(Struct, frozen=True, tag=True):
    """The marks given so far to the event's question belong to the question `to`, or to none if it is empty."""

    to: str


class LatePolicy(Struct, frozen=True, tag=True):
    due: datetime | None = None  # None: nothing is late
    percent_per_day: float = 0  # of the marks earned, for each day begun
    grace_minutes: int = 0
    max_days: int | None = None  # later than this earns nothing


class Extension(Struct, frozen=True, tag=True):
    until: datetime | None


class HandedIn(Struct, frozen=True, tag=True):
    """A person's word on when work was submitted, which overrules the roster's."""

    at: datetime | None
    attempt: int = 1
    files_digest: str = ""  # empty for the first attempt, which may be yet to come


class Chosen(Struct, frozen=True, tag=True):
    """The attempt that counts for the event's exercise. An `attempt` of None leaves it to the usual rule."""

    attempt: int | None
    files_digest: str = ""
    among: int = 0  # how many attempts there were to choose from


class Received(Struct, frozen=True, tag=True):
    """A further attempt came, or the roster corrected the time of one."""

    attempt: int
    submitted: str = ""
    is_new: bool = True


class NewerTime(Struct, frozen=True, tag=True):
    """The roster gave a time later than that of every attempt, and no new files came with it."""

    submitted: str
    has_same_files: bool  # the source held the latest attempt again


class Graded(Struct, frozen=True, tag=True):
    score: float
    before: float | None = None
    cause: Literal["first", "submission", "exercise", "retry"] = "first"
    moved: tuple[str, ...] = ()  # the questions whose marks changed


class Removed(Struct, frozen=True, tag=True):
    """The student's attempts so far were withdrawn, and no longer count."""


Change = Mark | Renamed | LatePolicy | Extension | HandedIn | Chosen | Received | NewerTime | Graded | Removed


class Event(Struct, frozen=True):
    """One line of the history. The last event of a kind for a student and a question is in force."""

    revision: int
    student: str
    exercise: str
    question: str
    change: Change
    author: str
    time: datetime


class Assignment(Struct, frozen=True):
    plans: dict[str, str] = {}  # each exercise, in order, with the digest of its plan
    lang: str = "both"
    theme: Theme = Theme()
    unfinished: bool = False  # a batch is running, or was cut short
    reported: int = 0  # the last revision that a batch's summary has covered
    swapped: tuple[str, ...] = ()  # the data sets that --data replaced
    lacks_files: bool = False  # a batch of format 1 was cut short, before it had stored all of its source


def by_revision(*histories: Iterable[Event]) -> list[Event]:
    return sorted((event for history in histories for event in history), key=lambda event: event.revision)


def last_change(history: Sequence[Event], kind: type[T]) -> T | None:
    return next((event.change for event in reversed(history) if isinstance(event.change, kind)), None)


def author() -> str:
    """Who is making a change, unless they say otherwise."""
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "unknown"


def digest(*parts: bytes) -> str:
    total = hashlib.sha256()
    for part in parts:
        total.update(len(part).to_bytes(8, "big"))
        total.update(part)
    return total.hexdigest()[:32]
