"""What a class found hard, and how it went wrong."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import TypeVar

import numpy as np
from msgspec import Struct

from grader.analytics import item_analysis, mistake_entries
from grader.desk.answers import shows_its_fault
from grader.desk.questions import QuestionRef, questions_of
from grader.gradebook.final_marks import ClassGrades
from grader.gradebook.marked_answer import MarkedAnswer
from grader.gradebook.store import Gradebook
from grader.kinds.registry import KINDS
from grader.records.notes import Note
from grader.records.plan import Question
from grader.records.results import OPEN, QuestionResult

K = TypeVar("K")
BINS = 10
_DIAGNOSES, _CLUSTERS = 5, 10  # for each question
_EXAMPLES_TRIED = 8
_STUDENTS_AT_ONCE = 250  # a result with its figures takes about 50 kB of memory
# These say that an answer is wrong or how it was marked, but not why.
_NO_DIAGNOSIS = {
    "wrong",
    "computes",
    "agreed",
    "proved",
    "case",
    "line",
    "steps",
    "second_mistake",
    "shared_mistake",
    "hint",
    "follow_through",
    "redefined",
    "failed_statement",
}


class Example(Struct, frozen=True):
    student: str
    result: QuestionResult
    right: list[str]  # the student's answers that are right
    plan_digest: str


class Diagnosis(Struct, frozen=True):
    name: str  # of a known mistake, or the code of the grader's own diagnosis
    known: bool
    count: int
    note: Note
    example: Example


class Cluster(Struct, frozen=True):
    """Wrong answers that behave alike, and match no known mistake."""

    students: list[str]
    strongest: int  # how many of them are among the strongest students
    example: Example
    entry: str  # YAML for the spec; empty where no example can stand alone

    @property
    def is_diagnosed(self) -> bool:
        return _diagnosis(self.example.result) is not None


class QuestionStats(Struct, frozen=True):
    ref: QuestionRef
    question: Question
    item: item_analysis.Item
    open: int
    unanswered: int
    diagnoses: list[Diagnosis]
    clusters: list[Cluster]


class Distribution(Struct, frozen=True):
    """In percent of the points that are decided for each student, before any late penalty."""

    mean: float
    deviation: float
    quartiles: list[float]  # from the least to the greatest: five numbers
    counts: list[int]


class ClassStats(Struct, frozen=True):
    submissions: int
    left_out: int  # as nothing of theirs could be read
    with_open_marks: int
    distribution: Distribution | None
    questions: list[QuestionStats]


class _Tally:
    """One question's answers, by student."""

    def __init__(self) -> None:
        self.scores: dict[str, float | None] = {}
        self.unanswered: set[str] = set()
        self.diagnosed: defaultdict[tuple[str, bool], list[str]] = defaultdict(list)
        self.alike: defaultdict[str, list[str]] = defaultdict(list)

    @property
    def waiting(self) -> int:
        return sum(score is None for score in self.scores.values())

    def add(self, answer: MarkedAnswer) -> None:
        result, student = answer.automatic, answer.student
        self.scores[student] = answer.score
        if result.status == "missing" and not answer.score:
            self.unanswered.add(student)
        if result.status in ("passed", *OPEN):
            return
        note = _diagnosis(result)
        if note:
            self.diagnosed[_name_of(note)].append(student)
        if shows_its_fault(result) and not (note and note.code == "known_mistake"):
            self.alike[result.behaviour].append(student)


def _diagnosis(result: QuestionResult) -> Note | None:
    notes = [note for note in result.feedback if note.code not in _NO_DIAGNOSIS]
    notes = [note for note in notes if not note.key.startswith("task.about")]  # it only says where to look
    if result.status == "missing":  # a blank is counted by itself; a misspelt name is a mistake
        notes = [
            note for note in notes if note.variant not in ("", "untouched", "empty") or note.code == "syntax"
        ]
    return min(notes, key=lambda note: note.code != "known_mistake", default=None)


def _name_of(note: Note) -> tuple[str, bool]:
    if note.code == "known_mistake":
        return str(note.params["mistake"]), True
    return f"{note.key}.{note.params['type']}" if note.key == "error" else note.key, False


def class_stats(book: Gradebook) -> ClassStats:
    """A submission counts once, however many partners share it."""
    questions = questions_of(book)
    tallies = {ref: _Tally() for ref in questions}
    grades = ClassGrades(book)
    for exercise, marks in grades.marks.items():
        entries = ((entry.student, entry) for entry in book.entries(exercise) if entry.was_read)
        while some := dict(islice(entries, _STUDENTS_AT_ONCE)):
            for question in marks.plan.questions:
                for answer in grades.answers(exercise, question.id, some):
                    tallies[QuestionRef(exercise, question.id)].add(answer)
    students = sorted({student for tally in tallies.values() for student in tally.scores})
    rows = [[tally.scores.get(student) for tally in tallies.values()] for student in students]
    scores = np.array(rows, dtype=float).reshape(len(students), len(questions))
    points = np.array([question.points for question in questions.values()])
    studied = []
    for column, (ref, tally) in enumerate(tallies.items()):
        answered = np.array([student not in tally.unanswered for student in students], dtype=bool)
        item = item_analysis.analyse_item(scores, points, answered, column, tally.waiting)
        studied.append(
            _study(book, ref, questions[ref], tally, item, {students[row] for row in item.strongest})
        )
    waiting = {
        student for tally in tallies.values() for student, score in tally.scores.items() if score is None
    }
    left_out = len({student.id for student in book.students()} - set(students))
    out_of = np.array([0 if question.bonus else question.points for question in questions.values()])
    distribution = _distribution(100 * item_analysis.shares(scores, out_of))
    return ClassStats(len(students), left_out, len(waiting), distribution, studied)


def _distribution(percents: np.ndarray) -> Distribution | None:
    percents = percents[np.isfinite(percents)].round(6)
    if not percents.size:
        return None
    counts = np.histogram(percents.clip(0, 100), BINS, (0, 100))[0]
    quartiles = np.quantile(percents, np.linspace(0, 1, 5))
    return Distribution(float(percents.mean()), float(percents.std()), quartiles.tolist(), counts.tolist())


def _study(
    book: Gradebook,
    ref: QuestionRef,
    question: Question,
    tally: _Tally,
    item: item_analysis.Item,
    strongest: set[str],
) -> QuestionStats:
    diagnoses = []
    for (name, known), students in _largest(tally.diagnosed, _DIAGNOSES):
        example = _example(book, students[0], ref)
        if note := _diagnosis(example.result):
            diagnoses.append(Diagnosis(name, known, len(students), note, example))
    clusters = [
        Cluster(
            students,
            len(strongest & set(students)),
            *_best_example(book, ref, question, behaviour, students),
        )
        for behaviour, students in _largest(tally.alike, _CLUSTERS)
        if len(students) > 1
    ]
    return QuestionStats(ref, question, item, tally.waiting, len(tally.unanswered), diagnoses, clusters)


def _largest(groups: dict[K, list[str]], count: int) -> list[tuple[K, list[str]]]:
    return sorted(groups.items(), key=lambda pair: -len(pair[1]))[:count]


def _example(book: Gradebook, student: str, ref: QuestionRef) -> Example:
    entry = book.entry(student, ref.exercise)  # a batch may be running
    result = (entry and entry.question(ref.question)) or QuestionResult(ref.question, "missing", 0, 0)
    right = [each.id for each in (entry.result.questions if entry else ()) if each.behaviour == "right"]
    return Example(student, result, right, entry.plan_digest if entry else "")


def _best_example(
    book: Gradebook, ref: QuestionRef, question: Question, behaviour: str, students: Sequence[str]
) -> tuple[Example, str]:
    """The shortest of a few students' code, or the most precise of their typed answers."""
    fields, common_plan = [], book.assignment().plans[ref.exercise]
    is_numeric = KINDS[question.kind].is_numeric
    for student in students[:_EXAMPLES_TRIED]:
        example = _example(book, student, ref)
        if not KINDS[question.kind].takes_mistakes:
            field = ""
        elif is_numeric and example.plan_digest != common_plan:
            field = ""  # one variant's wrong number says nothing of another's
        elif example.result.answer:
            field = mistake_entries.answer_field(example.result, question)
        else:
            submission = book.submission(student, ref.exercise)
            field = mistake_entries.code_field(submission, question, example.right) if submission else ""
        fields.append((not field, -len(field) if is_numeric else len(field), field, example))
    *_, field, example = min(fields, key=lambda each: each[:2])
    return example, field and mistake_entries.mistake_entry(f"cluster_{behaviour[:6]}", field)
