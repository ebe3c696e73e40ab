"""Marking in a spreadsheet: a sheet of answers goes out, and its scores come back."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from grader.desk.answers import ClassSnapshot
from grader.desk.marking import SeenAnswer, give_mark, tidy, with_score
from grader.desk.privacy import Mask
from grader.desk.questions import QuestionRef, find_question
from grader.gradebook.marked_answer import MarkedAnswer, mark_of
from grader.gradebook.people import Directory, loose
from grader.gradebook.records import Mark, Student
from grader.gradebook.store import Gradebook
from grader.lms.roster import ROUNDED_ID
from grader.lms.spreadsheet import as_text, number, unguarded
from grader.records.results import OPEN
from grader.support.csv_tables import Dialect, Table, read_table, table_bytes
from grader.support.errors import InputError

COLUMNS = (
    "student",
    "name",
    "question",
    "answer",
    "automatic",
    "max_score",
    "score",
    "comment",
    "reason",
    "key",
)
TAKE_BACK = "none"
_LONGEST_CELL = 30_000  # a spreadsheet's cell holds 32,767 characters
_LISTED = 40
# The pseudonym, and what the marker saw: the revision, the answer, its worth and the score.
_KEY = re.compile(r"(S-[A-Z2-7]{8})/(\d{1,12})/([0-9A-F]{0,32})(?:/([0-9A-F]{8})/(\d+\.?\d*)?)?")


def write_sheet(
    book: Gradebook, snapshot: ClassSnapshot, questions: Sequence[QuestionRef], hide_names: bool
) -> tuple[bytes, int]:
    """The file, and how many answers it has. Identical answers lie together."""
    rows = [
        _row(snapshot, ref, answer, hide_names)
        for ref in questions
        for group in snapshot.groups(snapshot.answers(book, ref))
        for answer in group
    ]
    return table_bytes([COLUMNS, *rows], Dialect()), len(rows)


def _row(snapshot: ClassSnapshot, ref: QuestionRef, answer: MarkedAnswer, hide_names: bool) -> list[str]:
    alias, result, mark = snapshot.pseudonyms[answer.student], answer.automatic, answer.mark
    student = Student(alias) if hide_names else snapshot.students[answer.student]
    text = (snapshot.mask(answer.entry, student=answer.student) if hide_names else Mask()).text(result.answer)
    score = "" if answer.given_score is None else number(answer.given_score, 6)
    return [
        as_text(student.id),
        as_text(student.name),
        ref.name,
        _cut(as_text(text)),
        "" if result.status in OPEN else number(result.score),
        number(result.max_score),
        score,
        as_text(mark.comment),
        as_text(mark.reason),
        f"{alias}/{answer.revision}/{answer.digest}/{answer.worth}/{score}",
    ]


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]} … (cut short: see `grade mark`)"


class ImportTally(Struct):
    changed: int = 0
    unchanged: int = 0


def read_sheet(
    book: Gradebook, snapshot: ClassSnapshot, path: Path, author: str, overwrite: bool = False
) -> ImportTally:
    """Store every row, or none."""
    reader = _SheetReader(book, snapshot, read_table(path, COLUMNS), author, overwrite)
    with book.transaction():
        if faults := list(reader.store()):
            more = [f"… and {len(faults) - _LISTED} more"] * (len(faults) > _LISTED)
            head = f"Nothing was imported from {path}. Fix these rows, or remove them:"
            raise InputError("\n  ".join([head, *faults[:_LISTED], *more]))
    return reader.tally


class _SheetReader:
    def __init__(
        self, book: Gradebook, snapshot: ClassSnapshot, table: Table, author: str, overwrite: bool
    ) -> None:
        self._book, self._snapshot, self._table = book, snapshot, table
        self._grades = snapshot.grades.reading(book)
        self._author, self._overwrite = author, overwrite
        self._columns = {name: table.column(name) for name in ("student", "question", "score")}
        for name in ("comment", "reason", "key"):
            if (place := table.find(name)) is not None:
                self._columns[name] = place
        self._directory = Directory(snapshot.students.values())
        self._first: dict[tuple[str, QuestionRef], tuple[int, object]] = {}
        self.tally = ImportTally()

    def store(self) -> Iterator[str]:
        """Yields the faults."""
        for index, (row, line) in enumerate(zip(self._table.rows, self._table.lines, strict=True)):
            cells = {name: row[place].strip() for name, place in self._columns.items()}
            try:
                if [cell.strip() for cell in row] != self._table.header:  # two sheets, one under the other
                    self._store(cells, self._score(index), line)
            except InputError as error:
                who = " ".join(f"{cells['student'][:40]}, {cells['question'][:60]}".split())
                yield f"line {line} ({who}): {error}"

    def _score(self, index: int) -> float | None:
        place = self._columns["score"]
        cell = self._table.rows[index][place].strip()
        if cell.casefold() in ("", TAKE_BACK):
            return None
        try:
            return self._table.number(index, place)
        except InputError as error:
            raise InputError(f"the score {cell[:40]!r} is not a plain number, such as 1.5.") from error

    def _store(self, cells: dict[str, str], score: float | None, line: int) -> None:
        if not cells["question"]:
            raise InputError("it names no question.")
        ref = find_question(self._snapshot.questions, cells["question"])
        student, key = self._identify(cells)
        said = score, cells["score"].casefold() == TAKE_BACK, cells.get("comment"), cells.get("reason")
        first, earlier = self._first.setdefault((student, ref), (line, said))
        if earlier != said:
            raise InputError(f"line {first} marks the same answer differently.")
        answer = self._grades.answer(student, *ref)
        saw, before, shown = SeenAnswer(student, 0, answer.digest), answer.mark, None
        if key:
            saw = SeenAnswer(student, int(key[2]), key[3].lower(), (key[4] or "").lower())
            before, shown = self._exported(saw, ref, answer), float(key[5]) if key[5] else None
            if not key[4] and before.answer_digest == saw.digest:  # a key of format 1 lacks the score
                shown = before.score if before.max_score == answer.automatic.max_score else None
        comment = _text(cells.get("comment"), before.comment)
        reason = _text(cells.get("reason"), before.reason)
        if key is None:  # a sheet made by hand never held the old words, so an empty cell does not erase them
            comment, reason = comment or before.comment, reason or before.reason
        wanted, now = (score, comment, reason), answer.mark
        is_untouched = wanted == (shown, before.comment, before.reason) and not said[1]
        if is_untouched or (
            wanted == (now.score, now.comment, now.reason) and answer.given_score == now.score
        ):
            self.tally.unchanged += 1
            return
        if not cells["score"] and before.score is not None and not answer.is_overtaken:
            raise InputError(f"the score is empty. Give one, or write {TAKE_BACK} to take the mark back.")
        if self._overwrite or (key is None and now.score is None):
            saw = replace(saw, revision=answer.revision)
        elif saw.revision != answer.revision and saw.digest == answer.digest and answer.event:
            held = TAKE_BACK if now.score is None else number(now.score)
            raise InputError(
                f"{answer.event.author} gave it {held} at {answer.event.time:%Y-%m-%d %H:%M}, which this sheet "
                "has not seen. Pass --overwrite to replace that."
            )
        give_mark(self._grades, ref, [saw], with_score(now, *wanted), self._author)
        self.tally.changed += 1

    def _identify(self, cells: dict[str, str]) -> tuple[str, re.Match[str] | None]:
        """The key says who is meant, since a spreadsheet may have turned an id into a number."""
        named = unguarded(cells["student"])
        student = (
            named if named in self._snapshot.students else self._snapshot.by_pseudonym.get(named.upper())
        )
        if student is None and named and (found := self._directory.find(Student(named))):
            student = found.id
        if not cells.get("key"):
            if student is None:
                raise InputError("no single student is called that. Use an id from grades.csv.")
            return student, None
        key = _KEY.fullmatch(cells["key"].upper())
        if not (key and key[1] in self._snapshot.by_pseudonym):
            raise InputError("its key is damaged, or comes from another gradebook.")
        owner = self._snapshot.by_pseudonym[key[1]]
        if student != owner and loose(named) != loose(owner) and not ROUNDED_ID.fullmatch(named):
            raise InputError("its key is another student's. Were some columns sorted without the others?")
        return owner, key

    def _exported(self, saw: SeenAnswer, ref: QuestionRef, answer: MarkedAnswer) -> Mark:
        if (saw.revision, saw.digest) == (answer.revision, answer.digest):
            return answer.mark
        events = self._grades.marks[ref.exercise].by_question(self._grades.history(saw.student))
        marks = [mark_of(event) for event in events.get(ref.question, ()) if event.revision <= saw.revision]
        stale = [mark for mark in marks[-1:] if mark.score is not None]
        return [Mark(None), *stale, *(mark for mark in marks if mark.answer_digest == saw.digest)][-1]


def _text(cell: str | None, before: str) -> str:
    return before if cell is None or tidy(cell) == as_text(before) else tidy(unguarded(cell))
