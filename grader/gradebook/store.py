"""The gradebook: one SQLite file, in which every change is a transaction."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, Self, TypeVar

from msgspec import msgpack
from msgspec.structs import replace

from grader.gradebook import format_1
from grader.gradebook.attempts import AttemptSeries, series_of
from grader.gradebook.outline import outline_bytes, read_outline
from grader.gradebook.records import (
    Assignment,
    AttemptRecord,
    Change,
    Event,
    Graded,
    Removed,
    ResultEntry,
    Student,
    digest,
)
from grader.records.plan import Plan
from grader.submission import Submission
from grader.support.errors import InputError

FILE_NAME = "gradebook.sqlite"
FORMAT = 2
T = TypeVar("T")

# Records are MessagePack maps. The other columns are there to look them up.
_TABLES = (
    "settings (name TEXT PRIMARY KEY, record BLOB NOT NULL)",
    "plans (digest TEXT PRIMARY KEY, record BLOB NOT NULL)",
    "students (id TEXT PRIMARY KEY, record BLOB NOT NULL)",
    "files (digest TEXT PRIMARY KEY, content BLOB NOT NULL)",
    "attempts (student TEXT, number INTEGER, record BLOB NOT NULL, PRIMARY KEY (student, number))",
    """results (student TEXT, exercise TEXT, files TEXT, score REAL,
        record BLOB NOT NULL, submission BLOB, PRIMARY KEY (student, exercise, files))""",
    "outdated (student TEXT, exercise TEXT, files TEXT, PRIMARY KEY (student, exercise, files))",
    """history (revision INTEGER PRIMARY KEY AUTOINCREMENT, student TEXT, exercise TEXT, question TEXT,
        kind TEXT, record BLOB NOT NULL, author TEXT, time TEXT)""",
    "pages (path TEXT PRIMARY KEY, digest TEXT)",
)
_EVENTS = "SELECT revision, student, exercise, question, record, author, time FROM history"
_read_change = msgpack.Decoder(Change).decode
_read_attempt = msgpack.Decoder(AttemptRecord).decode
_read_entry = msgpack.Decoder(ResultEntry).decode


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
        if found < FORMAT:
            with self.transaction():
                [(found,)] = self._run("PRAGMA user_version")  # another command may have been quicker
                for table in _TABLES:
                    self._run(f"CREATE TABLE IF NOT EXISTS {table}")
                self._run("CREATE INDEX IF NOT EXISTS history_of ON history (student, exercise, question)")
                if found == 1:
                    format_1.migrate(self._run)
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
        try:
            return self._db.execute(sql, values).fetchall()
        except sqlite3.DatabaseError:
            with self._explained():  # entered only now, as it takes as long as a look-up
                raise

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

    def back_up(self, path: Path) -> None:
        """Write all that is saved at this moment to a new file, whoever else is writing."""
        with self._explained(), closing(sqlite3.connect(path)) as copy:
            self._db.backup(copy)
        with open(path, "r+b") as file:
            os.fsync(file.fileno())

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
        """Attempts and people's marks are kept, and count again if the student's files come back."""
        with self.transaction():
            self._run("DELETE FROM students WHERE id = ?", student)
            for attempt in self.attempts(student):
                self.set_attempt(replace(attempt, withdrawn=True))
            self.append(student, "", "", Removed(), author)

    def removed(self) -> set[str]:
        return {student for (student,) in self._run("SELECT student FROM history WHERE kind = 'Removed'")}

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

    # Attempts, and their files

    def attempts(self, student: str) -> list[AttemptRecord]:
        rows = self._run("SELECT record FROM attempts WHERE student = ? ORDER BY number", student)
        return [_read_attempt(record) for (record,) in rows]

    def set_attempt(self, attempt: AttemptRecord) -> None:
        """Call it through `intake.receive`, which never replaces one attempt with another."""
        row = (attempt.student, attempt.number, msgpack.encode(attempt))
        self._run("REPLACE INTO attempts VALUES (?, ?, ?)", *row)

    def keep_files(self, files: Mapping[str, bytes]) -> dict[str, str]:
        """Returns the digest of each. Equal files are stored once."""
        digests = {path: digest(content) for path, content in files.items()}
        for path, content in files.items():
            self._run("INSERT OR IGNORE INTO files VALUES (?, ?)", digests[path], content)
        return digests

    def files(self, attempt: AttemptRecord) -> dict[str, bytes]:
        sql = "SELECT content FROM files WHERE digest = ?"
        return {path: self._run(sql, each)[0][0] for path, each in (attempt.files or {}).items()}

    # Automatic results

    def results(self, student: str, exercise: str) -> dict[str, ResultEntry]:
        """Of every attempt, by the digest of its files."""
        rows = self._run(
            "SELECT files, record FROM results WHERE student = ? AND exercise = ?", student, exercise
        )
        return {files: _read_entry(record) for files, record in rows}

    def series(
        self, student: str, exercise: str, history: Sequence[Event] | None = None, last: int | None = None
    ) -> AttemptSeries:
        """`history` stands in for the student's own, and attempts after the number `last` are left out."""
        attempts = self.attempts(student)[:last]
        if history is None:  # it cannot change which of one attempt counts
            history = self.history(student) if len(attempts) > 1 else ()
        return series_of(exercise, attempts, self.results(student, exercise), history)

    def all_series(self, exercise: str) -> Iterator[AttemptSeries]:
        """In the order of the students' ids."""
        return (
            self.series(student, exercise) for (student,) in self._run("SELECT id FROM students ORDER BY id")
        )

    def entry(self, student: str, exercise: str) -> ResultEntry | None:
        """Of the attempt that counts."""
        return self.series(student, exercise).entry

    def entries(self, exercise: str) -> Iterator[ResultEntry]:
        return (series.entry for series in self.all_series(exercise) if series.entry)

    def submission(self, student: str, exercise: str, files: str | None = None) -> Submission | None:
        """What was read of the attempt with these files; by default, of the one that counts."""
        if files is None and (entry := self.entry(student, exercise)):
            files = entry.files_digest
        sql = "SELECT submission FROM results WHERE student = ? AND exercise = ? AND files = ?"
        return self._record(Submission, sql, student, exercise, files)

    def save(self, entry: ResultEntry, submission: Submission | None) -> None:
        student, exercise, files = key = entry.student, entry.result.exercise, entry.files_digest
        row = (*key, entry.result.score, msgpack.encode(entry), submission and msgpack.encode(submission))
        with self.transaction():
            before = after = None
            if results := self.results(student, exercise):
                attempts, history = self.attempts(student), self.history(student)
                before = series_of(exercise, attempts, results, history).entry
                after = series_of(exercise, attempts, results | {files: entry}, history).entry
                self.set_current(*key)
            self._run("REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?)", *row)
            graded = _graded(before, after or entry)
            if graded.moved or graded.cause in ("first", "submission"):
                self.append(student, exercise, "", graded, "grade batch")

    def set_outdated(self, exercise: str) -> None:
        """None of its results gives a final grade until it is saved again, or found to be current."""
        sql = "INSERT OR IGNORE INTO outdated SELECT student, exercise, files FROM results WHERE exercise = ?"
        self._run(sql, exercise)

    def outdated(self, student: str, exercise: str) -> set[str]:
        rows = self._run("SELECT files FROM outdated WHERE student = ? AND exercise = ?", student, exercise)
        return {files for (files,) in rows}

    def set_current(self, student: str, exercise: str, files: str) -> None:
        sql = "DELETE FROM outdated WHERE student = ? AND exercise = ? AND files = ?"
        self._run(sql, student, exercise, files)

    # What people decide

    def marks(self, exercise: str, questions: Iterable[str]) -> list[Event]:
        """Every change to the whole class's marks for these questions."""
        names = list(questions)
        where = f"exercise = ? AND kind = 'Mark' AND question IN ({', '.join('?' * len(names))})"
        return self._events(f"{where} ORDER BY revision", exercise, *names)

    def adjust(self, student: str, change: Change, *, author: str) -> None:
        """A change for all exercises. The late policy is the whole class's, so its `student` is empty."""
        self.append(student, "", "", change, author)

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

    def append(self, student: str, exercise: str, question: str, change: Change, author: str) -> int:
        """Returns the revision. A mark goes through `give_mark`, which checks it first."""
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
