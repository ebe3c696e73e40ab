"""What happened when the student's code ran on one public case, as the child tells it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from grader.locating.listing import Line, Listing, Place

MOST_ROWS = 12
# What is wrong with a result, in a way that can also be seen in the values on the way to it.
Symptom = Literal["", "none", "not_finite", "wrong_shape"]
Happening = Literal[
    "raised", "endless", "ended", "none", "not_finite", "wrong_shape", "changed_input", "returned"
]


class Row(Struct, frozen=True):
    """A statement, and the values that it gave."""

    place: Place
    values: Line


class Event(Struct, frozen=True):
    what: Happening
    place: Place
    detail: Line = ""  # the class of an exception, or the name of an input
    values: Annotated[list[Line], Meta(max_length=MOST_ROWS)] = []  # of the names that the statement reads


class Story(Struct, frozen=True):
    listings: list[Listing]
    event: Event | None
    rows: Annotated[list[Row], Meta(max_length=MOST_ROWS)]  # the first and the last
    skipped: int  # the rows between those
