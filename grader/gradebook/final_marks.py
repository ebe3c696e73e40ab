"""Final marks: automatic results with partners, people's marks and the late policy applied."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from datetime import datetime
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from grader.gradebook.attempts import AttemptSeries
from grader.gradebook.lateness import days_late, deadline, is_same_time, percent_lost, read_time
from grader.gradebook.marked_answer import MarkedAnswer
from grader.gradebook.marks import ExerciseMarks
from grader.gradebook.people import Directory, Person, class_of
from grader.gradebook.records import (
    Chosen,
    Event,
    Extension,
    HandedIn,
    LatePolicy,
    NewerTime,
    ResultEntry,
    Student,
    by_revision,
    last_change,
)
from grader.gradebook.store import Gradebook
from grader.records.notes import Note, Param
from grader.records.results import OPEN, Result, unanswered
from grader.support.errors import InputError

# Only "final" is a grade. An assignment has the first of these that one of its exercises has.
State = Literal["grader_error", "unreadable", "pending", "final", "absent"]
_STATES: tuple[State, ...] = ("grader_error", "unreadable", "pending", "final", "absent")


class ExerciseGrade(Struct, frozen=True):
    """One exercise of one student's assignment."""

    result: Result  # as the student is to see it
    state: State
    plan_digest: str
    owner: str = ""  # whose submission it is; empty without one
    days_late: int = 0
    penalty: float = 0  # in points, already taken off the result's score
    series: AttemptSeries = AttemptSeries()  # the owner's
    answers: tuple[MarkedAnswer, ...] = ()  # those that a person has marked, now or before
    attention: tuple[Note, ...] = ()

    def doubting(self, *notes: Note) -> "ExerciseGrade":
        """The grade waits for a person, for these reasons."""
        state = min(self.state, "pending", key=_STATES.index) if notes else self.state
        return replace(self, state=state, attention=(*self.attention, *notes))


class StudentGrade(Struct, frozen=True):
    student: Student
    parts: tuple[ExerciseGrade, ...]
    attention: tuple[Note, ...]  # for the instructor

    @property
    def state(self) -> State:
        return min((part.state for part in self.parts), key=_STATES.index)

    @property
    def score(self) -> float:
        """The marks so far, which are the grade only where the state is "final"."""
        return round(sum(part.result.score for part in self.parts), 6)

    @property
    def max_score(self) -> float:
        return round(sum(part.result.max_score for part in self.parts), 6)

    @property
    def open_points(self) -> float:
        questions = (question for part in self.parts for question in part.result.questions)
        return round(sum(question.max_score for question in questions if question.status in OPEN), 6)


class ClassGrades:
    """The class's final marks. Who is in it and who is whose partner is read once; marks, on each look."""

    def __init__(self, book: Gradebook, roster: Sequence[Student] | None = None) -> None:
        self.book, plans, history = book, book.plans(), book.history("")
        self.policy = last_change(history, LatePolicy) or LatePolicy()
        self.marks = {exercise: ExerciseMarks(plan, history) for exercise, plan in plans.items()}
        work = {exercise: book.all_series(exercise) for exercise in plans}
        people = class_of(book.students(), book.roster() if roster is None else roster, work, book.removed())
        self._people = {person.student.id: person for person in people}

    @classmethod
    def finished(cls, book: Gradebook, roster: Sequence[Student] | None = None) -> Self:
        """For grades that leave the gradebook."""
        if book.assignment().unfinished:
            raise InputError(f"The batch in {book.folder} has not finished. Wait for it, or run it again.")
        return cls(book, roster)

    def reading(self, book: Gradebook) -> Self:
        """The same class, through another connection."""
        other = copy(self)
        other.book = book
        return other

    @property
    def students(self) -> list[Student]:
        return [person.student for person in self._people.values()]

    def find(self, named: str) -> str:
        """The id of the student who is meant by an id, a student number, an e-mail address or a name."""
        if named in self._people:
            return named
        if found := Directory(self.students).find(Student(named)):
            return found.id
        raise InputError(
            f"No single student is called {named!r}. Use an id from the first column of grades.csv."
        )

    def __iter__(self) -> Iterator[StudentGrade]:
        return map(self.of, self._people)

    def of(self, student: str) -> StudentGrade:
        person = self._people[student]
        attention = list(person.notes)
        if not person.student.in_source:
            attention.append(Note("classroom.not_in_source"))
        history = self.history(student)
        parts = tuple(self._part(person, history, exercise) for exercise in self.marks)
        attention += [note for part in parts for note in part.attention]
        if all(part.state == "absent" for part in parts):
            attention.append(
                Note("classroom.not_downloaded" if person.student.has_time else "classroom.absent")
            )
        distinct = {repr(note): note for note in attention}
        return StudentGrade(person.student, parts, tuple(distinct.values()))

    def entry(self, student: str, exercise: str) -> ResultEntry | None:
        """What the student is graded on, which may be a partner's."""
        return self.part(student, exercise).series.entry

    def part(self, student: str, exercise: str) -> ExerciseGrade:
        return self._part(self._people[student], self.history(student), exercise)

    def answer(self, student: str, exercise: str, question: str) -> MarkedAnswer:
        part = self.part(student, exercise)
        unmarked = self.marks[exercise].answer(self.book, student, part.series.entry, question, ())
        return next((each for each in part.answers if each.automatic.id == question), unmarked)

    def answers(self, exercise: str, question: str, entries: Mapping[str, ResultEntry]) -> list[MarkedAnswer]:
        """One question across the class, for the students in `entries`, which has what each is graded on."""
        marks, by_id = self.marks[exercise], defaultdict(list)
        for event in self.book.marks(exercise, marks.names_of(question)):
            if marks.name_now(event) == question:
                by_id[event.student].append(event)

        def events(student: str) -> list[Event]:
            return by_revision(*(by_id.get(each, ()) for each in self._ids(student)))

        return [
            marks.answer(self.book, student, entry, question, events(student), events(entry.student))
            for student, entry in entries.items()
            if student in self._people  # a batch may have added them since
        ]

    def partners(self, exercise: str) -> list[str]:
        """Those who are graded on someone else's submission."""
        return [name for name, each in self._people.items() if exercise in each.shares | each.shared_before]

    def is_group(self, student: str) -> bool:
        """Whether this is a Moodle group, whose members have rows of their own."""
        return self._people[student].is_group

    def was_partner(self, student: str) -> bool:
        return bool(self._people[student].shared_before)

    def history(self, *students: str) -> list[Event]:
        return by_revision(
            *(self.book.history(each) for student in set(students) for each in self._ids(student))
        )

    def _ids(self, student: str) -> list[str]:
        """With those that the student went by before a roster tied them together."""
        return [
            student,
            *(each for each in self._people[student].student.aliases if each not in self._people),
        ]

    def _part(self, person: Person, history: list[Event], exercise: str) -> ExerciseGrade:
        student, before = person.student.id, person.shared_before.get(exercise)
        owners = person.shares.get(exercise) or [before[0] if before else student if person.submitted else ""]
        if len(owners) == 1:
            part = self._graded_on(owners[0], student, history, exercise)
        else:
            # The best counts, so that naming someone can never cost them marks.
            own = [event for event in history if not event.question]  # a mark of their own moves nobody
            rivals = [self._graded_on(owner, student, own, exercise) for owner in owners]
            best = max(rivals, key=lambda each: each.result.score)
            part = self._graded_on(best.owner, student, history, exercise)
            if waiting := [each.owner for each in rivals if each is not best and each.state != "final"]:
                part = part.doubting(Note("classroom.rival_open", {"student": waiting[0]}))
        if before and not part.series.is_chosen:
            params: dict[str, Param] = {"exercise": exercise, "student": before[0], "other": before[1]}
            part = part.doubting(Note("classroom.no_longer_named", params))
        if person.unclear_group and not part.owner and part.state == "absent":
            part = part.doubting(person.unclear_group)
        if person.submitted and part.owner != student:
            own_series = self.book.series(student, exercise)
            if not own_series.is_complete:
                ungraded = Note("classroom.ungraded", {"exercise": exercise})
                return replace(part, state="grader_error", attention=(*part.attention, ungraded))
            if own_series.entry and own_series.entry.problems:
                note = Note("classroom.partner_counts", {"student": part.owner})
                return replace(part, attention=(note, *part.attention))
        return part

    def _graded_on(self, owner: str, student: str, history: list[Event], exercise: str) -> ExerciseGrade:
        marks = self.marks[exercise]
        theirs = self.history(owner) if owner not in ("", student) else []
        both = by_revision(theirs, history)
        if before := self._people[student].shared_before.get(exercise):
            # They had no part in the owner's later attempts, nor in a choice among those.
            heeded = [e for e in both if not (e.student == owner and isinstance(e.change, Chosen))]
            series = self.book.series(owner, exercise, heeded, last=before[1])
        else:
            series = self.book.series(owner, exercise, both) if owner else AttemptSeries()
        entry, own, shared = series.entry, marks.by_question(history), marks.by_question(theirs)
        answers = tuple(
            marks.answer(self.book, student, entry, each.id, own.get(each.id, ()), shared.get(each.id, ()))
            for each in marks.plan.questions
            if each.id in own or each.id in shared
        )
        outdated = self.book.outdated(owner, exercise) & {each.attempt.digest for each in series.graded}
        if outdated or (owner and not series.is_complete):  # a batch was cut short
            result = unanswered(marks.plan, "grader_error")
            ungraded = Note("classroom.ungraded", {"exercise": exercise})
            return ExerciseGrade(
                result, "grader_error", marks.plan.digest, owner, 0, 0, series, answers, (ungraded,)
            )
        result = entry.result if entry else unanswered(marks.plan, "missing")
        if marked := {answer.automatic.id: answer.result() for answer in answers}:
            questions = tuple(marked.get(each.id, each) for each in result.questions)
            result = replace(result, questions=questions, score=round(sum(q.score for q in questions), 6))
        state = _state(result, entry, any(each.deciding.mark.score is not None for each in answers))
        notes = (*series.remarks, *self._older_source(owner, series), *_troubles(result, entry, state))
        digest = entry.plan_digest if entry else marks.plan.digest
        part = ExerciseGrade(result, state, digest, owner, 0, 0, series, answers, notes)
        stale: list[tuple[str, str]] = [
            (each.deciding.staleness, each.automatic.id) for each in answers if each.is_stale
        ]
        stale += [("question", name) for name in (*marks.orphans(own), *marks.orphans(shared))]
        part = part.doubting(
            *series.doubts,
            *(Note("classroom.stale", {"exercise": exercise, "question": name}, why) for why, name in stale),
        )
        if not (entry and entry.code_digest):
            return part
        given = [e.until for each in (theirs, history) if (e := last_change(each, Extension)) and e.until]
        listed = [text for each in (owner, student) if (text := self._people[each].student.extended)]
        due = deadline(self.policy, [*given, *map(read_time, listed)])
        part = self._with_lateness(part.doubting(*self._newer_work(series, both, due)), due)
        if part.days_late and not given and (unread := [text for text in listed if not read_time(text)]):
            return part.doubting(Note("classroom.extension_unknown", {"time": unread[0]}))
        return part

    def _older_source(self, owner: str, series: AttemptSeries) -> Iterator[Note]:
        if series.counted and not series.is_chosen and len(series.graded) > 1:
            seen = self._people[owner].student.last_seen
            if any(e.attempt.number == seen and not e.is_same_work(series.counted) for e in series.replaced):
                params = {"counted": series.counted.attempt.number, "other": seen}
                yield Note(
                    "classroom.attempt", {"exercise": series.counted.entry.result.exercise, **params}, "older"
                )

    def _newer_work(
        self, series: AttemptSeries, history: list[Event], due: datetime | None
    ) -> Iterator[Note]:
        """The roster tells of a submission that the gradebook may lack, and no person has answered that."""
        said = (e.change for e in reversed(history) if isinstance(e.change, NewerTime | HandedIn | Chosen))
        newer = next(said, None)
        if not isinstance(newer, NewerTime) or not (time := read_time(newer.submitted)):
            return
        if any(
            is_same_time(e.attempt.submitted, newer.submitted) or (e.time or time) > time
            for e in series.graded
        ):
            return
        if not newer.has_same_files or (due and days_late(self.policy, due, time)):
            yield Note("classroom.newer_time", {"time": f"{time:%Y-%m-%d %H:%M}"})

    def _with_lateness(self, part: ExerciseGrade, due: datetime | None) -> ExerciseGrade:
        assert part.series.timed
        attempt, submitted = part.series.timed.attempt, part.series.timed.time
        if due is None:
            return replace(
                part, attention=part.attention + (Note("classroom.flagged_late"),) * attempt.flagged_late
            )
        if submitted is None:
            if attempt.submitted or attempt.flagged_late:
                return part.doubting(Note("classroom.time_unknown", {"time": attempt.submitted or "LATE"}))
            if part.series.is_resubmission:
                return part.doubting(Note("classroom.attempt", {"counted": attempt.number}, "no_time"))
            return part
        days = days_late(self.policy, due, submitted)
        if not days:
            return part
        percent = percent_lost(self.policy, days)
        penalty = round(part.result.score * percent / 100, 6)
        note = Note("classroom.late", {"count": days, "percent": percent, "score": part.result.score})
        score = round(part.result.score - penalty, 6)
        result = replace(part.result, score=score, notes=(*part.result.notes, note))
        return replace(part, result=result, days_late=days, penalty=penalty)


def _state(result: Result, entry: ResultEntry | None, is_marked: bool) -> State:
    if result.has_grader_error:
        return "grader_error"
    if any(question.status in OPEN for question in result.questions):
        return "pending"
    if is_marked or (entry and entry.code_digest):
        return "final"
    return "unreadable" if entry and entry.problems else "absent"


def _troubles(result: Result, entry: ResultEntry | None, state: State) -> Iterator[Note]:
    exercise = result.exercise
    if entry and entry.problems and (entry.code_digest or state != "final"):
        yield from entry.problems
    elif state == "grader_error":
        yield Note("classroom.fault", {"exercise": exercise})
    elif entry and state == "absent":
        yield Note("classroom.no_file", {"exercise": exercise})
    elif entry and all(question.status == "missing" for question in result.questions):
        yield Note("classroom.no_answers", {"exercise": exercise, "file": result.submission})
    if slow := [question.id for question in result.questions if question.status == "timeout"]:
        yield Note("classroom.timeout", {"exercise": exercise, "questions": ", ".join(slow)})
    if doubtful := [
        question.id
        for question in result.questions
        if any(note.code == "follows_from_wrong" for note in question.feedback)
    ]:
        yield Note("classroom.follows_from_wrong", {"exercise": exercise, "questions": ", ".join(doubtful)})
