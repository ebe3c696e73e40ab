"""The staff's word on attempts and on renamed questions, checked before it is stored."""

from datetime import datetime

from grader.gradebook.final_marks import ClassGrades, StudentGrade
from grader.gradebook.records import Chosen, HandedIn, Renamed
from grader.gradebook.store import Gradebook
from grader.support.errors import InputError


def _no_such_attempt(grade: StudentGrade, number: int, exercise: str | None = None) -> InputError:
    student, where = grade.student.id, f" at {exercise}" * bool(exercise)
    return InputError(f"{student} has no attempt {number}{where}. See `grade adjust DIR attempts {student}`.")


def choose(
    book: Gradebook, grade: StudentGrade, number: int | None, exercise: str | None, author: str
) -> None:
    """For one exercise, or for each that the attempt has a file for. None takes the choice back."""
    parts = {part.result.exercise: part for part in grade.parts}
    if exercise not in (None, *parts):
        raise InputError(f"There is no exercise {exercise!r} here. There are: {', '.join(parts)}.")
    parts = {name: part for name, part in parts.items() if exercise in (None, name)}
    choices = dict.fromkeys(parts, Chosen(None))
    if number is not None:
        found = {
            name: each
            for name, part in parts.items()
            for each in part.series.graded
            if each.attempt.number == number and each.has_file
        }
        # A file for one exercise is also tried on the others, where it answers nothing.
        meant = {name: each for name, each in found.items() if each.answered} or found
        if not meant:
            raise _no_such_attempt(grade, number, exercise)
        choices = {
            name: Chosen(
                number, each.attempt.digest, max(e.attempt.number for e in parts[name].series.graded)
            )
            for name, each in meant.items()
        }
    with book.transaction():
        for name, choice in choices.items():
            book.append(grade.student.id, name, "", choice, author)


def handed_in(grade: StudentGrade, time: datetime | None, number: int | None) -> HandedIn:
    """Without a `number`, it is the time of the latest attempt that counts."""
    if number is None:
        meant = [
            part.series.timed.attempt
            for part in grade.parts
            if part.series.timed and part.series.timed.has_file
        ]
    else:
        meant = [e.attempt for part in grade.parts for e in part.series.graded if e.attempt.number == number]
        if not meant:
            raise _no_such_attempt(grade, number)
    attempt = max(meant, key=lambda each: each.number, default=None)
    return HandedIn(time, attempt.number, attempt.digest) if attempt else HandedIn(time)


def remove(book: Gradebook, grade: StudentGrade, author: str) -> None:
    """Also lets go of someone whom only an earlier attempt named as a partner."""
    student = grade.student.id
    if student not in {each.id for each in book.students()} and not ClassGrades(book).was_partner(student):
        raise InputError(f"{student} has no submission of their own to remove.")
    book.remove_student(student, author=author)


def rename(book: Gradebook, old: str, new: str, author: str) -> None:
    """`old` is QUESTION or EXERCISE.QUESTION. An empty `new` drops the marks, which stay in the history."""
    history, readers = book.history(), ClassGrades(book).marks
    gone = {
        f"{exercise}.{name}": (exercise, name)
        for exercise, marks in readers.items()
        for name in marks.by_question(history)
        if name and name not in {question.id for question in marks.plan.questions}
    }
    found = [place for full, place in gone.items() if old in (full, place[1])]
    if len(found) != 1:
        advice = (
            f"Choose from: {', '.join(gone)}."
            if gone
            else "There is none. Run `grade regrade` after a rename."
        )
        raise InputError(
            f"{old!r} must name one question that has marks but is no longer in its exercise. {advice}"
        )
    exercise, name = found[0]
    new = new.removeprefix(f"{exercise}.")
    names = [question.id for question in readers[exercise].plan.questions]
    if new and new not in names:
        raise InputError(f"{exercise} has no question {new!r}. It has: {', '.join(names)}.")
    book.append("", exercise, name, Renamed(new), author)
