"""A student's file, without running it: finding it, reading it, and choosing the statements to run."""

from grader.records.homework import Cell
from grader.submission.analysis import Analysis, analyse, whole_program
from grader.submission.finding import (
    IsBlank,
    choose_submission,
    find_submission,
    is_clutter,
    is_code,
    is_named_for,
    read_submission,
)
from grader.submission.identity import declared_ids
from grader.submission.reading import from_source
from grader.submission.records import MAX_FILE_BYTES, Definition, Location, Submission, UnreadableSubmission

__all__ = [
    "MAX_FILE_BYTES",
    "Analysis",
    "Cell",
    "Definition",
    "IsBlank",
    "Location",
    "Submission",
    "UnreadableSubmission",
    "analyse",
    "choose_submission",
    "declared_ids",
    "find_submission",
    "from_source",
    "is_clutter",
    "is_code",
    "is_named_for",
    "read_submission",
    "whole_program",
]
