"""What each marking page shows."""

import re
from collections.abc import Sequence
from typing import Any

from markupsafe import Markup
from msgspec import Struct, json
from msgspec.structs import replace

from grader.desk import listing
from grader.desk.answers import ClassSnapshot, answer_of
from grader.desk.marking import seen
from grader.desk.privacy import Mask
from grader.desk.questions import KeptComments, QuestionRef
from grader.gradebook.final_marks import ExerciseGrade
from grader.gradebook.marked_answer import MarkedAnswer, mark_of
from grader.gradebook.records import Mark, ResultEntry
from grader.gradebook.store import Gradebook
from grader.records.results import OPEN
from grader.render.report import Reports
from grader.render.words.summary import in_reading_order, score_of

Context = dict[str, Any]
_STUDENTS_A_PAGE = 100
_MEMBERS_LISTED = 12
_STYLES = re.compile("<style>.*?</style>", re.DOTALL)


class StudentLabel(Struct, frozen=True):
    pseudonym: str  # all that an address ever holds
    label: str


class View:
    """One request's look at the class."""

    def __init__(self, book: Gradebook, snapshot: ClassSnapshot, hide_names: bool) -> None:
        self.book, self.snapshot, self.hide_names = book, snapshot, hide_names

    def who(self, student: str) -> StudentLabel:
        alias, known = self.snapshot.pseudonyms[student], self.snapshot.students[student]
        return StudentLabel(
            alias, alias if self.hide_names else " · ".join(filter(None, (known.name, known.id)))
        )

    def _mask(self, student: str, *entries: ResultEntry | None) -> Mask:
        return self.snapshot.mask(*entries, student=student) if self.hide_names else Mask()

    def overview(self) -> Context:
        rows = []
        for ref, question in self.snapshot.questions.items():
            scores = [answer.score for answer in self.snapshot.answers(self.book, ref)]
            decided = [score for score in scores if score is not None]
            rows.append(
                {
                    "ref": ref,
                    "points": question.points,
                    "open": len(scores) - len(decided),
                    "total": len(scores),
                    "mean": round(sum(decided) / len(decided), 2) if decided else None,
                }
            )
        return {"rows": rows, "plans": self.book.plans(), "students": len(self.snapshot.students)}

    def question(self, ref: QuestionRef, groups: Sequence[list[MarkedAnswer]], place: int) -> Context:
        members, question = groups[place], self.snapshot.questions[ref]
        first = answer_of(self.book, members[0].student, ref, question.points)
        assert first.entry
        mask = self._mask(first.student, first.entry)
        shown = mask.question(first.automatic)
        code = []
        if not shown.answer and (submission := self.book.submission(first.student, ref.exercise)):
            statements = listing.statements_of(submission, ref.question)
            code = [listing.listing(mask.text(source), cell, first=line) for source, cell, line in statements]
        own = self.book.plan(first.entry.plan_digest).questions
        waiting = [len(group) for group in groups if group[0].score is None]
        total = sum(map(len, groups))
        return {
            "question": next((each for each in own if each.id == question.id), question),
            "shown": replace(
                shown, feedback=() if shown.status == "manual" else in_reading_order(shown.feedback)
            ),
            "statements": code,
            "members": [self.who(member.student) for member in members[:_MEMBERS_LISTED]],
            "size": len(members),
            "place": place + 1,
            "groups": len(groups),
            "total": total,
            "decided": total - sum(waiting),
            "waiting": len(waiting),
            "form": self._form(ref, members),
        }

    def _form(self, ref: QuestionRef, members: Sequence[MarkedAnswer]) -> Context:
        first = members[0]
        saw = [replace(seen(each), student=self.snapshot.pseudonyms[each.student]) for each in members]
        return {
            "ref": ref,
            "rubric": self.snapshot.questions[ref].rubric,
            "points": first.automatic.max_score,
            "automatic": None if first.automatic.status in OPEN or not first.entry else first.automatic.score,
            "overrides": first.automatic.status not in OPEN,
            "mark": first.mark,
            "event": first.event,
            "stale": first.is_stale,
            "seen": json.encode(saw).decode(),
            "comments": KeptComments(self.book, ref).by_key(),
        }

    def students(self, search: str, page: int) -> Context:
        grades = self.snapshot.grades.reading(self.book)
        order = sorted(
            self.snapshot.students, key=self.snapshot.pseudonyms.__getitem__ if self.hide_names else None
        )
        found = (
            [each for each in order if self._matches(each, search.casefold().split())] if search else order
        )
        pages = max(1, -(-len(found) // _STUDENTS_A_PAGE))
        page = min(max(page, 1), pages)
        rows = []
        for student in found[(page - 1) * _STUDENTS_A_PAGE : page * _STUDENTS_A_PAGE]:
            grade = grades.of(student)
            notes = () if self.hide_names else grade.attention
            rows.append({"who": self.who(student), "grade": grade, "notes": notes})
        return {"rows": rows, "search": search, "page": page, "pages": pages}

    def _matches(self, student: str, words: Sequence[str]) -> bool:
        aliases = () if self.hide_names else self.snapshot.students[student].aliases
        known = " ".join((self.who(student).label, *aliases)).casefold()
        return all(word in known for word in words)

    def student(self, student: str, ref: QuestionRef | None, reports: Reports) -> Context:
        grade = self.snapshot.grades.reading(self.book).of(student)
        parts = {part.result.exercise: part for part in grade.parts}
        results = {QuestionRef(name, q.id): q for name, part in parts.items() for q in part.result.questions}
        results = {each: result for each, result in results.items() if each in self.snapshot.questions}
        ref = ref or min(
            results or self.snapshot.questions,
            key=lambda each: (
                bool(results) and (results[each].status not in OPEN, results[each].status == "passed")
            ),
        )
        part = parts[ref.exercise]
        answer = answer_of(self.book, student, ref, self.snapshot.questions[ref].points)
        owner = part.owner or student
        mask = self._mask(student, answer.entry, self.book.entry(owner, ref.exercise))
        submission = self.book.submission(owner, ref.exercise)
        submission = submission and mask.submission(submission)
        events = [event for event in self.book.history(student) if isinstance(event.change, Mark)]
        return {
            "who": self.who(student),
            "owner": self.who(owner) if owner != student else None,
            "grade": grade,
            "notes": list(map(mask.note, grade.attention)),
            "results": [(each, result, score_of(result)) for each, result in results.items()],
            "several": len(parts) > 1,
            "file": submission.name if submission else "",
            "cells": listing.whole(submission) if submission else [],
            "report": self._report(part, mask, reports),
            "history": [(event, mask.text(mark_of(event).reason)) for event in reversed(events)],
            "form": self._form(ref, [answer]),
        }

    def _report(self, part: ExerciseGrade, mask: Mask, reports: Reports) -> Markup:
        """The student's own feedback, without the styles that the page has already."""
        fragment = reports.fragment(mask.result(part.result), self.book.plan(part.plan_digest))
        return Markup(_STYLES.sub("", fragment, count=1))


def place_after(groups: Sequence[list[MarkedAnswer]], student: str | None, move: str) -> int:
    """Where a move from the student's group leads. Without a student, to the first that is open."""
    places = (place for place, group in enumerate(groups) if any(each.student == student for each in group))
    here = next(places, None)
    if here is None or move == "open":
        start = 0 if here is None else here + 1
        onwards = (*range(start, len(groups)), *range(start))
        following = min(start, len(groups) - 1)
        return next((place for place in onwards if groups[place][0].score is None), following)
    return min(max(here + {"next": 1, "previous": -1}.get(move, 0), 0), len(groups) - 1)
