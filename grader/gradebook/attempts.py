"""Which of a student's attempts at an exercise counts, and when a person has to say."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime

from msgspec import Struct

from grader.gradebook.lateness import read_time
from grader.gradebook.records import AttemptRecord, Chosen, Event, HandedIn, ResultEntry, last_change
from grader.records.notes import Note

# Why nothing could be read, where that shows that there was no code to read: a PDF alone, say.
_HOLDS_NO_WORK = {f"unreadable.{reason}" for reason in ("none", "nothing", "format", "empty", "no_code")}


class GradedAttempt(Struct, frozen=True):
    attempt: AttemptRecord
    entry: ResultEntry
    time: datetime | None  # by a person's word, or else the roster's

    @property
    def answered(self) -> set[str]:
        return {question.id for question in self.entry.result.questions if question.status != "missing"}

    @property
    def has_file(self) -> bool:
        """False for an attempt that was at other exercises only."""
        return bool(self.entry.code_digest or self.entry.problems)

    @property
    def may_hide_work(self) -> bool:
        return not self.entry.code_digest and any(
            note.key not in _HOLDS_NO_WORK for note in self.entry.problems
        )

    def is_same_work(self, other: "GradedAttempt") -> bool:
        """Only what is not marked differs, such as a file for another exercise."""
        mine, theirs = self.entry, other.entry
        if not mine.code_digest or mine.code_digest != theirs.code_digest:
            return False
        return (
            mine.result.has_grader_error or theirs.result.has_grader_error or _marked(mine) == _marked(theirs)
        )


def _marked(entry: ResultEntry) -> list[object]:
    return [entry.answer_digest(q.id) if q.status == "manual" else q.score for q in entry.result.questions]


class AttemptSeries(Struct, frozen=True):
    """One student's attempts at one exercise."""

    graded: tuple[GradedAttempt, ...] = ()  # the oldest first
    is_complete: bool = False  # every attempt has a result
    counted: GradedAttempt | None = None
    timed: GradedAttempt | None = None  # the one in which the work that counts came first
    is_chosen: bool = False  # by the staff
    doubts: tuple[Note, ...] = ()  # they keep the grade pending
    remarks: tuple[Note, ...] = ()

    @property
    def entry(self) -> ResultEntry | None:
        return self.counted.entry if self.counted else None

    @property
    def replaced(self) -> tuple[GradedAttempt, ...]:
        """The attempts with answers that came before the one that counts."""
        earlier = self.graded[: self.graded.index(self.counted)] if self.counted else ()
        return tuple(each for each in earlier if each.answered)

    @property
    def is_resubmission(self) -> bool:
        return self.timed is not None and any(
            each.attempt.number < self.timed.attempt.number for each in self.graded
        )


def series_of(
    exercise: str,
    attempts: Sequence[AttemptRecord],
    results: Mapping[str, ResultEntry],
    history: Sequence[Event],
) -> AttemptSeries:
    """The latest attempt that has answers counts, unless the staff chose another."""
    attempts = [attempt for attempt in attempts if not attempt.withdrawn]
    graded = _in_order(
        [
            GradedAttempt(attempt, results[attempt.digest], _time_of(attempt, history))
            for attempt in attempts
            if attempt.digest in results
        ]
    )
    if not graded:
        return AttemptSeries()
    is_complete = len(graded) == len(attempts)
    choice = last_change([event for event in history if event.exercise == exercise], Chosen) or Chosen(None)
    chosen = next((each for each in graded if each.attempt.digest == choice.files_digest), None)
    if len(graded) == 1:
        return AttemptSeries(graded, is_complete, graded[0], graded[0], chosen is not None)
    counted = chosen or max(
        reversed(graded), key=lambda each: (bool(each.answered), bool(each.entry.code_digest), each.has_file)
    )
    place, timed = graded.index(counted), counted
    for each in reversed(graded[:place]):
        if each.is_same_work(counted):
            timed = each
        elif each.answered:
            break

    def about(code: str, other: GradedAttempt) -> Note:
        numbers = {"counted": counted.attempt.number, "other": other.attempt.number}
        return Note("classroom.attempt", {"exercise": exercise, **numbers}, code)

    if chosen:
        unseen = (each for each in graded if each.attempt.number > choice.among)
        doubts = [
            about("after_choice", each)
            for each in unseen
            if (each.answered or each.may_hide_work) and not each.is_same_work(chosen)
        ]
        return AttemptSeries(graded, is_complete, counted, timed, True, tuple(doubts[-1:]))
    later = [each for each in graded[place + 1 :] if each.has_file]
    doubts = [about(*doubt) for doubt in _doubts(graded[: graded.index(timed)], counted, later)]
    remarks = [about("no_answers", each) for each in later if counted.answered and not each.may_hide_work]
    return AttemptSeries(graded, is_complete, counted, timed, False, tuple(doubts[-1:]), tuple(remarks[-1:]))


def _doubts(
    earlier: Sequence[GradedAttempt], counted: GradedAttempt, later: Sequence[GradedAttempt]
) -> Iterator[tuple[str, GradedAttempt]]:
    for each in earlier:
        if each.is_same_work(counted):  # a change of mind, or an old download
            yield "returns", each
        elif 2 * len(each.answered - counted.answered) > len(each.answered):  # perhaps another week's file
            yield "drops_answers", each
    yield from (("unreadable", each) for each in later if each.may_hide_work)


def _time_of(attempt: AttemptRecord, history: Sequence[Event]) -> datetime | None:
    names = (attempt.digest, "") if attempt.number == 1 else (attempt.digest,)
    words = [e.change for e in history if isinstance(e.change, HandedIn) and e.change.files_digest in names]
    if words and words[-1].at:
        return words[-1].at
    return read_time(attempt.submitted) if attempt.submitted else None


def _in_order(graded: Sequence[GradedAttempt]) -> tuple[GradedAttempt, ...]:
    """By time. One without a time comes after all that the gradebook got before it."""
    latest, times = datetime.min, {}
    for each in graded:
        latest = max(latest, each.time or latest)
        times[each.attempt.number] = each.time or latest
    return tuple(sorted(graded, key=lambda each: times[each.attempt.number]))
