"""Finding the marks that people gave to an answer: under earlier ids and names, and to a partner."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from grader.gradebook.answer_code import is_same_code
from grader.gradebook.marked_answer import MarkedAnswer, mark_of, with_marks
from grader.gradebook.records import Event, Mark, Renamed, ResultEntry
from grader.gradebook.store import Gradebook
from grader.records.plan import Plan
from grader.records.results import QuestionResult

ByQuestion = Mapping[str, Sequence[Event]]


class ExerciseMarks:
    """Reads the marks of one exercise, under the names that its questions have today."""

    def __init__(self, plan: Plan, class_history: Iterable[Event]) -> None:
        self.plan, self._questions = plan, {question.id: question for question in plan.questions}
        self._renames = [
            (event.revision, event.question, event.change.to)
            for event in class_history
            if isinstance(event.change, Renamed) and event.exercise == plan.exercise
        ]

    def names_of(self, question: str) -> set[str]:
        """All under which its marks may be stored."""
        return {question, *(old for _, old, _ in self._renames)}

    def name_now(self, event: Event) -> str:
        """Empty for a mark that the staff dropped with its question."""
        name = event.question
        for revision, old, new in self._renames:
            if name == old and event.revision < revision and name not in self._questions:
                name = new
        return name

    def by_question(self, history: Iterable[Event]) -> ByQuestion:
        found = defaultdict(list)
        for event in history:
            if event.exercise == self.plan.exercise and isinstance(event.change, Mark):
                found[self.name_now(event)].append(event)
        return found

    def orphans(self, marks: ByQuestion) -> list[str]:
        """The questions that have a mark, and that the exercise no longer has."""
        gone = (name for name in marks if name and name not in self._questions)
        return [name for name in gone if mark_of(marks[name][-1]).score is not None]

    def answer(
        self,
        book: Gradebook,
        student: str,
        entry: ResultEntry | None,
        name: str,
        own: Sequence[Event],
        shared: Sequence[Event] = (),
    ) -> MarkedAnswer:
        """`shared` are the marks of the partner whose `entry` it is."""
        question = self._questions[name]
        automatic = (entry and entry.question(name)) or QuestionResult(
            name, "missing", 0, question.points, bonus=question.bonus
        )
        answer = MarkedAnswer(student, entry, automatic, question.rubric)

        def has_same_code(code_digest: str) -> bool:
            return entry is not None and _has_same_code(book, entry, code_digest, name)

        if entry and entry.student != student:
            pair = with_marks(replace(answer, student=entry.student), shared, has_same_code)
            answer = replace(answer, pair=pair)
        return with_marks(answer, own, has_same_code)


def _has_same_code(book: Gradebook, entry: ResultEntry, code_digest: str, name: str) -> bool:
    place = entry.student, entry.result.exercise
    results = book.results(*place)
    marked = next(
        (each for each in results.values() if code_digest and each.code_digest == code_digest), None
    )
    if marked is None:
        return False
    # The choice of statements may miss one that matters, so the two must also behave alike.
    before, after = marked.question(name), results.get(entry.files_digest, entry).question(name)
    if not (before and after) or (before.behaviour, before.score) != (after.behaviour, after.score):
        return False
    first, second = (book.submission(*place, each.files_digest) for each in (marked, entry))
    return first is not None and second is not None and is_same_code(first, second, name)
