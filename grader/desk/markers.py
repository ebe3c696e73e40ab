"""Who is marking which answer right now. It is kept in the gradebook, so every `grade mark` sees it."""

import time
from collections.abc import Sequence

from msgspec import Struct

from grader.desk.questions import QuestionRef
from grader.gradebook.store import Gradebook

MAX_NAME = 60
_SILENT_SECONDS = 180  # an open page reports more often than this


class Marker(Struct, frozen=True):
    server: str
    browser: str
    name: str


class Seat(Struct, frozen=True):
    """The answers that one marker has before them."""

    marker: Marker
    exercise: str
    question: str
    students: tuple[str, ...]
    until: float


def _occupied(book: Gradebook) -> list[Seat]:
    return [seat for seat in book.setting("seats", list[Seat]) or () if seat.until > time.time()]


def free_seats(book: Gradebook, server: str) -> None:
    with book.transaction():
        book.set_setting("seats", [seat for seat in _occupied(book) if seat.marker.server != server])


class Seats:
    """As one marker sees them."""

    def __init__(self, book: Gradebook, marker: Marker) -> None:
        self._book, self._marker = book, marker

    def others(self) -> list[Seat]:
        me = self._marker.server, self._marker.browser
        return [seat for seat in _occupied(self._book) if (seat.marker.server, seat.marker.browser) != me]

    def is_name_taken(self) -> bool:
        return any(seat.marker.name == self._marker.name for seat in self.others())

    def taken(self, ref: QuestionRef) -> dict[str, str]:
        """The students whose answer another marker has, each with that marker's name."""
        seats = (seat for seat in self.others() if (seat.exercise, seat.question) == ref)
        return {student: seat.marker.name for seat in seats for student in seat.students}

    def take(self, ref: QuestionRef, students: Sequence[str]) -> str:
        """Returns the name of another marker who has one of these answers too, if there is one."""
        with self._book.transaction():
            seat = Seat(self._marker, *ref, tuple(students), time.time() + _SILENT_SECONDS)
            self._book.set_setting("seats", [*self.others(), seat])
            taken = self.taken(ref)
        return next((taken[student] for student in students if student in taken), "")

    def leave(self) -> None:
        with self._book.transaction():
            self._book.set_setting("seats", self.others())
