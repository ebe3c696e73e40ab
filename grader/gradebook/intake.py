"""Adding a source's files to the gradebook: which are a new attempt, and which time is whose."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from grader.gradebook.lateness import is_same_time, read_time
from grader.gradebook.people import as_listed
from grader.gradebook.records import AttemptRecord, NewerTime, Received, Student
from grader.gradebook.store import Gradebook
from grader.records.notes import Note

_AUTHOR = "grade batch"


class Delivery(Struct, frozen=True):
    """One student's files in a source, which `Gradebook.keep_files` has stored already."""

    student: Student
    digest: str
    files: dict[str, str]
    skipped: tuple[Note, ...] = ()


def receive(book: Gradebook, deliveries: Sequence[Delivery], roster: list[Student] | None = None) -> None:
    """`roster` replaces the gradebook's. Nothing replaces an attempt."""
    with book.transaction():
        if roster is not None:
            book.set_roster(roster)
        delivered = {each.student.id: each for each in deliveries}
        students = {student.id: student for student in book.students()}
        students |= {name: each.student for name, each in delivered.items()}
        for listed in as_listed([students[name] for name in sorted(students)], book.roster()):
            attempts, delivery = book.attempts(listed.id), delivered.get(listed.id)
            if delivery:
                seen = _add(book, attempts, delivery, listed.submitted)
                book.add_students([replace(delivery.student, last_seen=seen.number)])
            elif roster is not None:
                _note_time(book, [each for each in attempts if not each.withdrawn], listed.submitted)


def _add(book: Gradebook, attempts: list[AttemptRecord], delivery: Delivery, time: str) -> AttemptRecord:
    student, is_late = delivery.student.id, delivery.student.flagged_late
    known = next((each for each in attempts if each.digest == delivery.digest), None)
    others = [each for each in attempts if each is not known and not each.withdrawn]
    # A roster has one time for a student. Once that is another attempt's, it says nothing of these files,
    # unless they were all there already: the staff took a stray file out.
    owners = [each for each in others if is_same_time(each.submitted, time)]
    contents = set(delivery.files.values())
    if owners and not any(contents <= set((each.files or {}).values()) for each in owners):
        time = ""
    if known is None:
        new = AttemptRecord(
            student, len(attempts) + 1, delivery.digest, delivery.files, delivery.skipped, time, is_late
        )
        book.set_attempt(new)
        if attempts:
            book.adjust(student, Received(new.number, time), author=_AUTHOR)
        return new
    again = replace(known, files=delivery.files, skipped=delivery.skipped, withdrawn=False)
    again = replace(again, flagged_late=is_late and known.flagged_late)
    before, now = read_time(known.submitted), read_time(time)
    # A new time is the latest attempt's, so it is never given to an older one.
    is_latest = all(each.number < known.number for each in others)
    if time and not owners and not is_same_time(known.submitted, time):
        if is_latest and (not before or (now and now < before)):
            again = replace(again, submitted=time)
        else:
            _note_newer(book, [*others, known], time, has_same_files=is_latest)
    if again != known:
        book.set_attempt(again)
        if known.withdrawn or again.submitted != known.submitted:
            book.adjust(student, Received(known.number, again.submitted, known.withdrawn), author=_AUTHOR)
    return again


def _note_time(book: Gradebook, attempts: list[AttemptRecord], time: str) -> None:
    """For a student who is on a new roster, but not in the source."""
    if not (attempts and time) or any(is_same_time(each.submitted, time) for each in attempts):
        return
    if read_time(attempts[-1].submitted):
        _note_newer(book, attempts, time, has_same_files=False)
    else:
        book.set_attempt(replace(attempts[-1], submitted=time))


def _note_newer(book: Gradebook, attempts: list[AttemptRecord], time: str, has_same_files: bool) -> None:
    student, now, change = attempts[0].student, read_time(time), NewerTime(time, has_same_files)
    times = filter(None, (read_time(each.submitted) for each in attempts))
    if now and now > max(times, default=now):
        told = [event.change for event in book.history(student)]
        if change not in told and NewerTime(time, True) not in told:
            book.adjust(student, change, author=_AUTHOR)
