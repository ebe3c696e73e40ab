"""What each marking page shows."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from typing import Any

from markupsafe import Markup
from msgspec import Struct, json
from msgspec.structs import replace

from grader.desk import listing
from grader.desk.answers import ClassSnapshot
from grader.desk.marking import SeenAnswer, seen
from grader.desk.notebook_view import NotebookView
from grader.desk.privacy import Mask
from grader.desk.questions import KeptComments, QuestionRef
from grader.desk.saved import saved_in
from grader.gradebook.answer_code import statements_of
from grader.gradebook.final_marks import ExerciseGrade
from grader.gradebook.marked_answer import MarkedAnswer, mark_of
from grader.gradebook.records import Mark, ResultEntry
from grader.gradebook.store import Gradebook
from grader.kinds.registry import KINDS
from grader.records.notes import Note
from grader.records.results import NOT_FOUND, OPEN
from grader.render.report import Reports
from grader.render.words.summary import in_reading_order, score_of
from grader.submission import Submission

Context = dict[str, Any]
_STUDENTS_A_PAGE = 100
_MEMBERS_LISTED = 12
_QUOTES = "'\"`׳״‘’‚‛“”„′″ʼʻʹ"
_STYLES = re.compile("<style>.*?</style>", re.DOTALL)


class StudentLabel(Struct, frozen=True):
    pseudonym: str  # all that an address ever holds
    label: str


class View:
    """One request's look at the class."""

    def __init__(self, book: Gradebook, snapshot: ClassSnapshot, hide_names: bool) -> None:
        self.book, self.snapshot, self.hide_names = book, snapshot, hide_names
        self.grades = snapshot.grades.reading(book)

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
        first = self.grades.answer(members[0].student, *ref)
        assert first.entry
        mask = self._mask(first.student, first.entry)
        shown = mask.question(first.automatic)
        submission = self._submission(first) or Submission("", (), {}, "")
        notebook, cells = self._notebook(first, submission, mask), shown.cells
        is_written = KINDS[question.kind].is_prose and shown.status == "manual"
        code = [] if is_written else notebook.code(cells)
        if not (cells or (shown.answer and not is_written)):
            statements = statements_of(submission, ref.question)
            code = [listing.listing(mask.text(source), cell, first=line) for source, cell, line in statements]
            cells = tuple(cell for _, cell, _ in statements[-1:] if cell)
        cut = next((note for note in shown.feedback if note.code == "too_long"), None)
        own = self.book.plan(first.entry.plan_digest).questions
        waiting = [len(group) for group in groups if group[0].score is None]
        total = sum(map(len, groups))
        return {
            "question": next((each for each in own if each.id == question.id), question),
            "shown": replace(
                shown, feedback=() if shown.status == "manual" else in_reading_order(shown.feedback)
            ),
            "statements": code,
            "written": notebook.written(first.automatic.answer) if is_written else [],
            "lacking": Note("desk.lost") if NOT_FOUND in shown.feedback else cut,
            "around": notebook.around(cells),
            "members": [self.who(member.student) for member in members[:_MEMBERS_LISTED]],
            "size": len(members),
            "place": place + 1,
            "groups": len(groups),
            "total": total,
            "decided": total - sum(waiting),
            "waiting": len(waiting),
            "form": self._form(ref, [first, *members[1:]]),
        }

    def _submission(self, answer: MarkedAnswer) -> Submission | None:
        entry = answer.entry
        return (
            self.book.submission(entry.student, entry.result.exercise, entry.files_digest) if entry else None
        )

    def _notebook(self, answer: MarkedAnswer, submission: Submission, mask: Mask) -> NotebookView:
        entry = answer.entry
        attempts = self.book.attempts(entry.student) if entry else []
        attempt = next((each for each in attempts if entry and each.digest == entry.files_digest), None)
        return NotebookView(
            submission, saved_in(self.book.files(attempt) if attempt else {}, submission), mask
        )

    def _form(self, ref: QuestionRef, members: Sequence[MarkedAnswer]) -> Context:
        first = members[0]
        is_open = first.automatic.status in OPEN
        return {
            "ref": ref,
            "rubric": first.rubric,
            "points": first.automatic.max_score,
            "automatic": None if is_open or not first.entry else first.automatic.score,
            "overrides": not is_open or first.pair is not None,
            "mark": Mark(None) if first.is_overtaken else first.mark,
            "event": first.event,
            "stale": first.staleness,
            "overtaken": first.mark.score if first.is_overtaken else None,
            "pair": first.pair,
            "seen": json.encode(self.as_shown(map(seen, members))).decode(),
            "comments": KeptComments(self.book, ref).by_key(),
        }

    def as_shown(self, saw: Iterable[SeenAnswer]) -> list[SeenAnswer]:
        return [replace(each, student=self.snapshot.pseudonyms[each.student]) for each in saw]

    def replaced(self, answers: Iterable[MarkedAnswer]) -> Context:
        """Every mark that overwriting would replace. Equal ones are listed together."""
        alike = defaultdict(list)
        for each in answers:
            mark, mask = each.mark, self._mask(each.student, each.entry)
            words = mask.text(mark.comment), mask.text(mark.reason)
            alike[each.event.author if each.event else "", mark.score, each.ticked, *words].append(
                self.who(each.student)
            )
        return {"replaced": alike}

    def students(self, search: str, page: int) -> Context:
        order = sorted(
            self.snapshot.students, key=self.snapshot.pseudonyms.__getitem__ if self.hide_names else None
        )
        found = (
            [each for each in order if self._matches(each, _searched(search).split())] if search else order
        )
        pages = max(1, -(-len(found) // _STUDENTS_A_PAGE))
        page = min(max(page, 1), pages)
        rows = []
        for student in found[(page - 1) * _STUDENTS_A_PAGE : page * _STUDENTS_A_PAGE]:
            grade = self.grades.of(student)
            notes = () if self.hide_names else grade.attention
            rows.append({"who": self.who(student), "grade": grade, "notes": notes})
        return {"rows": rows, "search": search, "page": page, "pages": pages}

    def _matches(self, student: str, words: Sequence[str]) -> bool:
        aliases = () if self.hide_names else self.snapshot.students[student].aliases
        known = " ".join(
            _searched(word).replace(" ", "") for word in " ".join((self.who(student).label, *aliases)).split()
        )
        return all(word in known for word in words)

    def student(self, student: str, ref: QuestionRef | None, reports: Reports) -> Context:
        grade = self.grades.of(student)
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
        answer = self.grades.answer(student, *ref)
        owner = part.owner or student
        mask = self._mask(student, *(each.entry for each in part.series.graded))
        submission = self._submission(answer)
        cells = self._notebook(answer, submission, mask).whole(answer.automatic.cells) if submission else []
        events = [event for event in self.grades.history(student, owner) if isinstance(event.change, Mark)]
        return {
            "who": self.who(student),
            "owner": self.who(owner) if owner != student else None,
            "grade": grade,
            "notes": list(map(mask.note, grade.attention)),
            "results": [(each, result, score_of(result)) for each, result in results.items()],
            "several": len(parts) > 1,
            "file": mask.file_name(submission.name) if submission else "",
            "cells": cells,
            "report": self._report(part, mask, reports),
            "history": [(event, mask.text(mark_of(event).reason)) for event in reversed(events)],
            "attempts": [
                (each, mask.file_name(each.entry.result.submission))
                for each in part.series.graded
                if each.has_file
            ],
            "series": part.series,
            "form": self._form(ref, [answer]),
        }

    def _report(self, part: ExerciseGrade, mask: Mask, reports: Reports) -> Markup:
        """The student's own feedback, without the styles that the page has already."""
        fragment = reports.fragment(mask.result(part.result), self.book.plan(part.plan_digest))
        return Markup(_STYLES.sub("", fragment, count=1))


def _searched(text: str) -> str:
    """Without a geresh, an apostrophe, a quotation mark, vowel points or accents. Any hyphen is a space."""
    kept = (
        each
        for each in unicodedata.normalize("NFKD", text.casefold().replace("´", ""))
        if each not in _QUOTES
    )
    kinds = ((each, unicodedata.category(each)) for each in kept)
    return "".join(
        " " if kind == "Pd" or each == "−" else each for each, kind in kinds if kind not in ("Mn", "Cf")
    )


def place_after(
    groups: Sequence[list[MarkedAnswer]], student: str | None, move: str, taken: Container[str] = ()
) -> int | None:
    """Where a move from the student's group leads; without a student, to the first that is open.

    No move ends at a student who is `taken` by another marker. None where there is nothing else to go to.
    """
    places = (place for place, group in enumerate(groups) if any(each.student == student for each in group))
    here = next(places, None)
    free = [place for place, group in enumerate(groups) if not any(each.student in taken for each in group)]
    later = [place for place in free if here is None or place > here]
    if here is None or move == "open":
        waiting = [place for place in (*later, *free) if groups[place][0].score is None]
        if not waiting and any(group[0].score is None for group in groups):
            return None
        return next(iter(waiting or later), here)
    if move == "previous":
        return max((place for place in free if place < here), default=here)
    return later[0] if move == "next" and later else here
