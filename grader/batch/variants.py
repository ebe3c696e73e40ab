"""Where each student has their own data: whose data a submission is held against, and what looks odd."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from grader.engine.tasks import task_for
from grader.gradebook.people import Directory, loose
from grader.gradebook.records import Student
from grader.lms.student_files import Contents, choose
from grader.records.notes import Note
from grader.records.plan import Plan
from grader.records.results import Result
from grader.submission import Submission, UnreadableSubmission, declared_ids


class Variants:
    def __init__(
        self,
        plans: Sequence[Plan],
        roster: Sequence[Student],
        assignment: tuple[str, ...],
        students: Callable[[], Iterable[Student]],
        attempts_of: Callable[[str], Iterable[Contents | Submission]],
    ) -> None:
        self._students, self._attempts_of = students, attempts_of
        self._plans, self._roster, self._assignment = plans, Directory(roster), assignment
        self._exercise = plans[0].exercise
        self._users: dict[str, str] = {}  # of each id that only a file vouches for, the first to declare it

    def choose(self, student: Student, work: Contents | Submission | None) -> tuple[Plan, list[Note]]:
        """A file may say which of its owner's ids it used, but a copied file does not bring its id along."""
        first, second = self._declared(work) or ("", "")
        known = self._known_ids(student)
        own = set(map(loose, known))
        is_own = bool(first) and (
            loose(first) in own or (loose(second) in own and self._may_share(first, own))
        )
        used = first if is_own else next(filter(str.isdigit, known), first or student.id)
        params = {"exercise": self._exercise, "used": used}
        notes = []
        if first and first != used:
            notes.append(Note("classroom.variant_id", {**params, "declared": first}))
        elif not first and not known:
            notes.append(Note("classroom.variant_no_id", {**params}))
        elif (other := self._users.setdefault(loose(used), student.id)) != student.id:
            notes.append(Note("classroom.variant_shared", {**params, "student": other}))
        return self._plans[self._plans[0].variant_of(used)], notes

    def _known_ids(self, student: Student) -> list[str]:
        member = self._roster.find(student)
        return [
            *([student.id] if student.origin == "folder" else []),
            *([member.id] if member and not member.has_lms_id else []),
            *(member.aliases if member else ()),
        ]

    @cached_property
    def _submitters(self) -> dict[str, str]:
        return {loose(each): student.id for student in self._students() for each in self._known_ids(student)}

    def _may_share(self, partner: str, own: set[str]) -> bool:
        """Not if the partner handed in work of their own that does not name this student."""
        submitter = self._submitters.get(loose(partner))
        named = [
            ids
            for work in (self._attempts_of(submitter) if submitter else ())
            if (ids := self._declared(work))
        ]
        return not named or any(loose(each) in own for ids in named for each in ids)

    def _declared(self, work: Contents | Submission | None) -> tuple[str, str] | None:
        with suppress(UnreadableSubmission):
            submission = (
                choose(self._plans[0], self._assignment, work) if isinstance(work, Contents) else work
            )
            if submission:
                return declared_ids(submission)
        return None

    def fitting_others(self, result: Result) -> Iterator[Note]:
        wrong = {question.id: question.numbers for question in result.questions if question.numbers}
        for plan in self._plans if wrong else ():
            tasks = {question.id: task_for(question) for question in plan.questions if question.id in wrong}
            fitting = [
                name
                for name, task in tasks.items()
                if task.judge.accepts(task.key, wrong[name], plan.datasets)
            ]
            if fitting:
                params = {
                    "exercise": self._exercise,
                    "questions": ", ".join(fitting),
                    "variant": str(plan.variant),
                }
                yield Note("classroom.variant_other", {**params})
