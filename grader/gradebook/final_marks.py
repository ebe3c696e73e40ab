"""Final marks: automatic results with partners, people's marks and the late policy applied."""

from collections.abc import Iterator, Sequence
from copy import copy
from datetime import datetime
from typing import Literal, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from grader.gradebook.lateness import days_late, percent_lost, read_time
from grader.gradebook.marked_answer import MarkedAnswer, mark_of
from grader.gradebook.people import Directory, Person, class_of
from grader.gradebook.records import Event, Extension, HandedIn, LatePolicy, Mark, ResultEntry, Student
from grader.gradebook.store import Gradebook
from grader.records.notes import Note
from grader.records.plan import Plan
from grader.records.results import OPEN, Result, unanswered
from grader.support.errors import InputError

# Only "final" is a grade. An assignment has the first of these that one of its exercises has.
State = Literal["grader_error", "unreadable", "pending", "final", "absent"]
_STATES: tuple[State, ...] = ("grader_error", "unreadable", "pending", "final", "absent")
T = TypeVar("T")


class ExerciseGrade(Struct, frozen=True):
    """One exercise of one student's assignment."""

    result: Result  # as the student is to see it
    state: State
    plan_digest: str
    owner: str = ""  # whose submission it is; empty without one
    days_late: int = 0
    penalty: float = 0  # in points, already taken off the result's score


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
        self._book, self._plans = book, book.plans()
        self.policy = _last(book.history(""), LatePolicy) or LatePolicy()
        people = class_of(book, book.roster() if roster is None else roster)
        self._people = {person.student.id: person for person in people}

    def reading(self, book: Gradebook) -> Self:
        """The same class, through another connection."""
        other = copy(self)
        other._book = book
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
        parts = tuple(self._part(person, history, plan, attention) for plan in self._plans.values())
        if all(part.state == "absent" for part in parts):
            attention.append(
                Note("classroom.not_downloaded" if person.student.has_time else "classroom.absent")
            )
        distinct = {repr(note): note for note in attention}
        return StudentGrade(person.student, parts, tuple(distinct.values()))

    def history(self, student: str) -> list[Event]:
        """Also under the ids that the student went by before a roster tied them together."""
        aliases = [alias for alias in self._people[student].student.aliases if alias not in self._people]
        events = [event for each in (student, *aliases) for event in self._book.history(each)]
        return sorted(events, key=lambda event: event.revision)

    def _part(self, person: Person, history: list[Event], plan: Plan, attention: list[Note]) -> ExerciseGrade:
        student, exercise = person.student.id, plan.exercise
        own = self._book.entry(student, exercise)
        owner = person.shares.get(exercise, student if person.submitted else "")
        entry, marks, histories = own, _marks(history, exercise, own), [history]
        if owner not in ("", student):
            entry, histories = self._book.entry(owner, exercise), [self.history(owner), history]
            marks = _marks(histories[0], exercise, entry) | marks
            if own and own.problems:
                attention.append(Note("classroom.partner_counts", {"student": owner}))
        # Without an entry, a submitter is still waiting for a batch that was cut short.
        automatic = entry.result if entry else unanswered(plan, "grader_error" if owner else "missing")
        result, stale = _with_marks(automatic, marks, plan)
        attention += [Note("classroom.stale", {"exercise": exercise, "question": name}) for name in stale]
        state = _state(result, entry, marks, bool(stale))
        attention += _troubles(result, entry, state)
        part = ExerciseGrade(result, state, entry.plan_digest if entry else plan.digest, owner)
        if not (entry and entry.code_digest):
            return part
        return self._with_lateness(part, self._people[owner].student, histories, attention)

    def _with_lateness(
        self, part: ExerciseGrade, owner: Student, histories: list[list[Event]], attention: list[Note]
    ) -> ExerciseGrade:
        if self.policy.due is None:
            if owner.flagged_late:
                attention.append(Note("classroom.flagged_late"))
            return part
        said = _last([event for history in histories for event in history], HandedIn)
        submitted = (said and said.at) or read_time(owner.submitted)
        if submitted is None:
            if not (owner.submitted or owner.flagged_late):
                return part
            attention.append(Note("classroom.time_unknown", {"time": owner.submitted or "LATE"}))
            return replace(part, state=min(part.state, "pending", key=_STATES.index))
        extensions = (_last(history, Extension) for history in histories)
        deadlines: list[datetime] = [each.until for each in extensions if each and each.until]
        days = days_late(self.policy, max([self.policy.due, *deadlines]), submitted)
        if not days:
            return part
        percent = percent_lost(self.policy, days)
        penalty = round(part.result.score * percent / 100, 6)
        note = Note("classroom.late", {"count": days, "percent": percent, "score": part.result.score})
        score = round(part.result.score - penalty, 6)
        result = replace(part.result, score=score, notes=(*part.result.notes, note))
        return replace(part, result=result, days_late=days, penalty=penalty)


_Marks = dict[
    str, tuple[Event, ResultEntry | None]
]  # by question, with the entry that each was given against


def _last(history: Sequence[Event], kind: type[T]) -> T | None:
    return next((event.change for event in reversed(history) if isinstance(event.change, kind)), None)


def _marks(history: Sequence[Event], exercise: str, entry: ResultEntry | None) -> _Marks:
    last = {e.question: e for e in history if e.exercise == exercise and isinstance(e.change, Mark)}
    return {question: (event, entry) for question, event in last.items() if mark_of(event).score is not None}


def _with_marks(result: Result, marks: _Marks, plan: Plan) -> tuple[Result, list[str]]:
    """Also gives the questions whose marks are stale."""
    if not marks:
        return result, []
    rubrics = {question.id: question.rubric for question in plan.questions}
    questions, stale = {question.id: question for question in result.questions}, []
    for name in [name for name in questions if name in marks]:
        event, entry = marks[name]
        answer = MarkedAnswer(event.student, entry, questions[name], event)
        questions[name] = answer.result(rubrics.get(name, ()))
        stale += [name] * answer.is_stale
    score = round(sum(question.score for question in questions.values()), 6)
    return replace(result, questions=tuple(questions.values()), score=score), stale


def _state(result: Result, entry: ResultEntry | None, marks: _Marks, stale: bool) -> State:
    if result.has_grader_error:
        return "grader_error"
    if stale or any(question.status in OPEN for question in result.questions):
        return "pending"
    if marks or (entry and entry.code_digest):
        return "final"
    return "unreadable" if entry and entry.problems else "absent"


def _troubles(result: Result, entry: ResultEntry | None, state: State) -> Iterator[Note]:
    exercise = result.exercise
    if entry and entry.problems and (entry.code_digest or state != "final"):
        yield from entry.problems
    elif state == "grader_error":
        yield Note("classroom.fault" if entry else "classroom.ungraded", {"exercise": exercise})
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
