"""The gradebook: one SQLite file, in which every change is a transaction."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, Self, TypeVar

from msgspec import msgpack
from msgspec.structs import replace

from grader.gradebook.outline import outline_bytes, read_outline
from grader.gradebook.records import (
    Assignment,
    Change,
    Event,
    Extension,
    Graded,
    HandedIn,
    LatePolicy,
    Mark,
    Removed,
    ResultEntry,
    Student,
)
from grader.records.plan import Plan
from grader.submission import Submission
from grader.support.errors import InputError

FILE_NAME = "gradebook.sqlite"
FORMAT = 1
T = TypeVar("T")

# Records are MessagePack maps. The other columns are there to look them up.
_TABLES = (
    "settings (name TEXT PRIMARY KEY, record BLOB NOT NULL)",
    "plans (digest TEXT PRIMARY KEY, record BLOB NOT NULL)",
    "students (id TEXT PRIMARY KEY, record BLOB NOT NULL)",
    """entries (student TEXT, exercise TEXT, score REAL,
        record BLOB NOT NULL, submission BLOB, PRIMARY KEY (student, exercise))""",
    """history (revision INTEGER PRIMARY KEY AUTOINCREMENT, student TEXT, exercise TEXT, question TEXT,
        kind TEXT, record BLOB NOT NULL, author TEXT, time TEXT)""",
    "pages (path TEXT PRIMARY KEY, digest TEXT)",
)
_EVENTS = "SELECT revision, student, exercise, question, record, author, time FROM history"
_read_change = msgpack.Decoder(Change).decode


class Gradebook:
    """Use one for each thread. Any number of them may have the file open, beside a running batch."""

    def __init__(self, folder: Path, *, create: bool = False) -> None:
        self.folder, self.path = folder, folder / FILE_NAME
        if not (create or self.path.is_file()):
            raise InputError(f"{folder} has no {FILE_NAME}. Give the folder that `grade batch --out` wrote.")
        with self._explained():
            self._db = sqlite3.connect(self.path, timeout=60, isolation_level=None)
        try:
            self._prepare(create)
        except BaseException:
            self._db.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._db.close()

    def _prepare(self, create: bool) -> None:
        [(found,)] = self._run("PRAGMA user_version")
        if found > FORMAT:
            raise InputError(f"{self.path} has format {found}, from a later release. Upgrade the grader.")
        if found == 0:
            if not create:
                raise self._no_grades()
            self._run("PRAGMA journal_mode = WAL")
            with self.transaction():
                for table in _TABLES:
                    self._run(f"CREATE TABLE {table}")
                self._run("CREATE INDEX history_of ON history (student, exercise, question)")
                self._run(f"PRAGMA user_version = {FORMAT}")
        # A person's marks wait for the disk. A batch need not: what a power cut takes, a rerun gives back.
        self._run(f"PRAGMA synchronous = {'NORMAL' if create else 'FULL'}")

    def _no_grades(self) -> InputError:
        return InputError(f"{self.path} holds no grades yet. Run `grade batch` again.")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if type(error) not in (sqlite3.OperationalError, sqlite3.DatabaseError):
                raise
            full = error.sqlite_errorname.startswith(("SQLITE_FULL", "SQLITE_IOERR"))
            advice = " Is the disk full? What was saved is safe: make room and run this again." * full
            raise InputError(f"Cannot use {self.path}: {error}.{advice}") from error

    def _run(self, sql: str, *values: object) -> list[Any]:
        with self._explained():
            return self._db.execute(sql, values).fetchall()

    def _record(self, kind: type[T], sql: str, *values: object) -> T | None:
        rows = self._run(sql, *values)
        return msgpack.decode(rows[0][0], type=kind) if rows and rows[0][0] else None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All the changes made inside are stored, or none."""
        if self._db.in_transaction:
            yield
            return
        self._run("BEGIN IMMEDIATE")
        try:
            yield
            self._run("COMMIT")
        finally:
            self._db.rollback()

    # The assignment and the class

    def setting(self, name: str, kind: type[T]) -> T | None:
        return self._record(kind, "SELECT record FROM settings WHERE name = ?", name)

    def set_setting(self, name: str, value: object) -> None:
        self._run("REPLACE INTO settings VALUES (?, ?)", name, msgpack.encode(value))

    def assignment(self) -> Assignment:
        return self.setting("assignment", Assignment) or Assignment()

    def set_assignment(self, assignment: Assignment) -> None:
        self.set_setting("assignment", assignment)

    def roster(self) -> list[Student]:
        return self.setting("roster", list[Student]) or []

    def set_roster(self, members: list[Student]) -> None:
        self.set_setting("roster", members)

    def students(self) -> list[Student]:
        """Those who handed something in themselves."""
        rows = self._run("SELECT record FROM students ORDER BY id")
        return [msgpack.decode(record, type=Student) for (record,) in rows]

    def add_students(self, students: Iterable[Student]) -> None:
        with self.transaction():
            for student in students:
                self._run("REPLACE INTO students VALUES (?, ?)", student.id, msgpack.encode(student))

    def remove_student(self, student: str, *, author: str) -> None:
        """People's marks stay in the history, and count again if the student's files come back."""
        with self.transaction():
            if not self._run("SELECT 1 FROM students WHERE id = ?", student):
                raise InputError(f"{student} has no submission of their own to remove.")
            self._run("DELETE FROM students WHERE id = ?", student)
            self._run("DELETE FROM entries WHERE student = ?", student)
            self._append(student, "", "", Removed(), author)

    def plan(self, digest: str) -> Plan:
        """A plan's texts, points and rubrics. Its keys, data and reference are not kept."""
        rows = self._run("SELECT record FROM plans WHERE digest = ?", digest)
        if not rows:
            raise InputError(f"{self.path} lacks an exercise that it names. Run `grade batch` again.")
        return read_outline(rows[0][0])

    def plans(self) -> dict[str, Plan]:
        if not (digests := self.assignment().plans):
            raise self._no_grades()
        return {exercise: self.plan(digest) for exercise, digest in digests.items()}

    def add_plan(self, plan: Plan) -> None:
        self._run("REPLACE INTO plans VALUES (?, ?)", plan.digest, outline_bytes(plan))

    # Automatic results

    def entry(self, student: str, exercise: str) -> ResultEntry | None:
        sql = "SELECT record FROM entries WHERE student = ? AND exercise = ?"
        return self._record(ResultEntry, sql, student, exercise)

    def entries(self, exercise: str) -> Iterator[ResultEntry]:
        """In the order of the students' ids, a few at a time."""
        sql = "SELECT student, record FROM entries WHERE student > ? AND exercise = ? ORDER BY 1 LIMIT 200"
        last = ""
        while rows := self._run(sql, last, exercise):
            yield from (msgpack.decode(record, type=ResultEntry) for _, record in rows)
            last = rows[-1][0]

    def submission(self, student: str, exercise: str) -> Submission | None:
        sql = "SELECT submission FROM entries WHERE student = ? AND exercise = ?"
        return self._record(Submission, sql, student, exercise)

    def save(self, entry: ResultEntry, submission: Submission | None) -> None:
        exercise, score = entry.result.exercise, entry.result.score
        row = (entry.student, exercise, score, msgpack.encode(entry))
        with self.transaction():
            graded = _graded(self.entry(entry.student, exercise), entry)
            code = submission and msgpack.encode(submission)
            self._run("REPLACE INTO entries VALUES (?, ?, ?, ?, ?)", *row, code)
            if graded.moved or graded.cause in ("first", "submission"):
                self._append(entry.student, exercise, "", graded, "grade batch")

    # What people decide

    def mark(self, student: str, exercise: str, question: str) -> Event | None:
        """The last change to this mark."""
        where = "student = ? AND exercise = ? AND question = ? ORDER BY revision DESC LIMIT 1"
        return next(iter(self._events(where, student, exercise, question)), None)

    def marks(self, exercise: str, question: str) -> dict[str, Event]:
        """The same for a whole class, by student."""
        events = self._events("exercise = ? AND question = ? ORDER BY revision", exercise, question)
        return {event.student: event for event in events}

    def set_mark(self, student: str, exercise: str, question: str, mark: Mark, *, author: str) -> int:
        """Returns the revision. Call it through `give_mark`, which checks the mark first."""
        return self._append(student, exercise, question, mark, author)

    def adjust(self, student: str, change: LatePolicy | Extension | HandedIn, *, author: str) -> None:
        """The late policy is the whole class's, so its `student` is empty."""
        self._append(student, "", "", change, author)

    def history(self, student: str | None = None) -> list[Event]:
        """One student's, or everything."""
        if student is None:
            return self._events("1 ORDER BY revision")
        return self._events("student = ? ORDER BY revision", student)

    def regrades(self, after: int) -> Iterator[tuple[Event, Graded]]:
        for event in self._events("revision > ? AND kind = 'Graded' ORDER BY revision", after):
            if isinstance(event.change, Graded) and event.change.moved:
                yield event, event.change

    def revision(self) -> int:
        """Grows with every change to a mark, automatic or not."""
        return int(self._run("SELECT coalesce(max(revision), 0) FROM history")[0][0])

    def last_regrade(self) -> int:
        """The revision of the last change that was not a person's mark."""
        rows = self._run("SELECT revision FROM history WHERE kind != 'Mark' ORDER BY revision DESC LIMIT 1")
        return int(rows[0][0]) if rows else 0

    def _events(self, where: str, *values: object) -> list[Event]:
        return [
            Event(
                revision, student, exercise, question, _read_change(record), by, datetime.fromisoformat(time)
            )
            for revision, student, exercise, question, record, by, time in self._run(
                f"{_EVENTS} WHERE {where}", *values
            )
        ]

    def _append(self, student: str, exercise: str, question: str, change: Change, author: str) -> int:
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        row = (student, exercise, question, type(change).__name__, msgpack.encode(change), author, now)
        with self.transaction():
            self._run("INSERT INTO history VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", *row)
            return self.revision()

    # Feedback pages, by their path under the gradebook's folder, with a digest of what each shows

    def pages(self) -> dict[str, str]:
        return dict(self._run("SELECT path, digest FROM pages"))

    def set_page(self, path: str, digest: str) -> None:
        self._run("REPLACE INTO pages VALUES (?, ?)", path, digest)

    def drop_page(self, path: str) -> None:
        self._run("DELETE FROM pages WHERE path = ?", path)


def _graded(old: ResultEntry | None, new: ResultEntry) -> Graded:
    if old is None:
        return Graded(new.result.score)
    before, after = ({q.id: (q.score, q.max_score) for q in each.result.questions} for each in (old, new))
    moved = tuple(name for name in after | before if before.get(name) != after.get(name))
    graded = Graded(new.result.score, old.result.score, "retry", moved)
    if old.files_digest != new.files_digest:
        return replace(graded, cause="submission")
    return replace(graded, cause="exercise") if old.plan_digest != new.plan_digest else graded
