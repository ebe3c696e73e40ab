"""A class's answers, question by question, and which of them are alike."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import msgpack
from msgspec.structs import replace

from grader.desk.privacy import Mask, pseudonym
from grader.desk.questions import QuestionRef, questions_of, salt_of
from grader.gradebook.final_marks import ClassGrades
from grader.gradebook.marked_answer import MarkedAnswer
from grader.gradebook.people import loose
from grader.gradebook.records import ResultEntry, Student, digest
from grader.gradebook.store import Gradebook
from grader.records.results import OPEN, QuestionResult


class ClassSnapshot:
    """Who is in the class and what they answered. It stays true until a batch runs; marks are read afresh."""

    def __init__(self, book: Gradebook) -> None:
        self._stamp = _stamp(book)
        self.questions = questions_of(book)
        self.grades = ClassGrades(book)
        self.students = {student.id: student for student in self.grades.students}
        salt = salt_of(book)
        self.pseudonyms = {student: pseudonym(salt, student) for student in self.students}
        self.by_pseudonym = {name: student for student, name in self.pseudonyms.items()}
        self._by_id: dict[str, list[Student]] = {}
        for each in self.students.values():
            for name in each.ids:
                self._by_id.setdefault(loose(name), []).append(each)
        self._entries = {
            exercise: {
                entry.student: _outline(entry)
                for entry in book.entries(exercise)
                if entry.student in self.students and entry.was_read
            }
            for exercise in self.grades.marks
        }
        self._partners = {exercise: self._shared(exercise) for exercise in self._entries}

    def _shared(self, exercise: str) -> dict[str, ResultEntry]:
        """What each partner is graded on. One who is held to another attempt than its owner has a row too."""
        entries, shared = self._entries[exercise], {}
        for partner in self.grades.partners(exercise):
            if entry := self.grades.entry(partner, exercise):
                theirs = entries.get(entry.student)
                if theirs and theirs.files_digest == entry.files_digest:
                    shared[partner] = theirs
                else:
                    entries[partner] = _outline(entry)
        return shared

    def is_current(self, book: Gradebook) -> bool:
        return self._stamp == _stamp(book)

    def answers(self, book: Gradebook, ref: QuestionRef) -> list[MarkedAnswer]:
        """Of the work that could be read, and of partners with a mark of their own. They lack feedback."""
        entries, partners = self._entries[ref.exercise], self._partners[ref.exercise]
        grades = self.grades.reading(book)
        return [
            answer if answer.student in entries else _lean(grades.answer(answer.student, *ref))
            for answer in grades.answers(*ref, entries | partners)
            if answer.student in entries or answer.mark.score is not None
        ]

    def groups(self, answers: Iterable[MarkedAnswer], apart: bool = False) -> list[list[MarkedAnswer]]:
        """Answers that are the same and have the same mark. Marking some does not move the others."""
        alike: defaultdict[object, list[MarkedAnswer]] = defaultdict(list)
        for answer in sorted(answers, key=lambda answer: self.pseudonyms[answer.student]):
            result = answer.automatic
            alike[result.behaviour, result.status, result.score].append(answer)
        groups: list[list[MarkedAnswer]] = []
        for members in sorted(alike.values(), key=_urgency):
            marked: defaultdict[object, list[MarkedAnswer]] = defaultdict(list)
            for each in members:
                mark = each.mark
                same = mark.score, mark.comment, mark.reason, mark.criteria, each.score, each.pair is None
                marked[each.student if apart else same].append(each)
            groups += marked.values()
        return groups

    def mask(self, *entries: ResultEntry | None, student: str) -> Mask:
        """For the student, and for everyone whom these submissions name."""
        named = {student, *(each for entry in entries if entry for each in (entry.student, *entry.declared))}
        known = [each for name in named if name for each in self._by_id.get(loose(name), ())]
        return Mask([*known, *map(Student, named)])


def _lean(answer: MarkedAnswer) -> MarkedAnswer:
    result = answer.entry and _outline(answer.entry).question(answer.automatic.id)
    return replace(answer, automatic=result or answer.automatic)


def _stamp(book: Gradebook) -> object:
    return book.last_regrade(), book.assignment(), book.roster(), salt_of(book)


def _urgency(members: list[MarkedAnswer]) -> tuple[bool, bool, int]:
    result = members[0].automatic
    return result.status not in OPEN, result.status == "passed", -len(members)


def _outline(entry: ResultEntry) -> ResultEntry:
    """Small enough to keep for a whole class. Each `behaviour` becomes what an answer is grouped by."""
    questions = tuple(
        replace(result, feedback=(), figure=None, behaviour=_likeness(entry, result))
        for result in entry.result.questions
    )
    return replace(entry, result=replace(entry.result, questions=questions, notes=(), output=""))


def _likeness(entry: ResultEntry, result: QuestionResult) -> str:
    if result.status == "manual":
        return " ".join(result.answer.split())  # letter case tells a matrix from a vector
    if result.answer:
        return f"{entry.plan_digest} {result.answer}"
    if result.status == "missing":
        return digest(msgpack.encode(result.feedback))
    # Code that raises, or fails a hidden case alone, has not been seen to do what anyone else's does.
    is_seen = result.behaviour == "right" or shows_its_fault(result)
    return result.behaviour if is_seen else entry.code_digest or entry.student


def shows_its_fault(result: QuestionResult) -> bool:
    """The answer lost marks, and its `behaviour` holds the wrong results."""
    if result.status not in ("failed", "partial") or result.behaviour in ("", "right"):
        return False
    return not any(
        note.code in ("hidden_case", "error", "timeout") or note.key == "hard_coded.public_only"
        for note in result.feedback
    )
