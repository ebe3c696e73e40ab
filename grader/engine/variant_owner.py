"""Whose data to check against, in an exercise where each student has their own."""

from collections.abc import Mapping

from grader.records.plan import Plan
from grader.submission import Submission, declared_ids
from grader.support.errors import InputError

_ID_NAMES = ("student_id", "student1_id")


def declared_id(example: Plan, work: Submission | Mapping[str, object]) -> str:
    """Empty where all have the same data. `work` is a submission, or a notebook's live names."""
    if not example.variants:
        return ""
    for value in declared_ids(work)[:1] if isinstance(work, Submission) else map(work.get, _ID_NAMES):
        if isinstance(value, str | int) and str(value).strip():
            return str(value).strip()
    raise InputError(
        f"in {example.exercise} each student has their own data, so it needs your id. Add the line "
        f'student_id = "YOUR ID", in quotes, or start from `grade start {example.exercise} --student ID`.'
    )
