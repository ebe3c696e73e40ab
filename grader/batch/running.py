"""Grading what has changed in a class, and saving each result as it arrives."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from grader.batch import worker
from grader.batch.pools import Pool, WorkerDiedError, run_all, run_alone
from grader.batch.variants import Variants
from grader.batch.worker import Job
from grader.gradebook.intake import Delivery, receive
from grader.gradebook.records import AttemptRecord, ResultEntry, Student
from grader.gradebook.store import Gradebook
from grader.lms.downloads import HandIn
from grader.lms.student_files import Contents, read_contents
from grader.records import values
from grader.records.notes import Note
from grader.records.plan import Plan
from grader.records.theme import Theme
from grader.submission import Submission
from grader.support.errors import InputError

_STUDENTS_AT_ONCE, _BYTES_AT_ONCE = 50, 10_000_000


class BatchOptions(Struct, frozen=True):
    """What to grade, and how."""

    theme: Theme
    plans: tuple[Plan, ...]  # the class's own, one for each exercise
    variants: dict[str, list[Plan]] = {}  # by exercise, where each student has their own data
    lang: str | None = None  # None keeps the gradebook's, until the course's changes
    roster: list[Student] | None = None  # likewise
    swapped: tuple[str, ...] = ()  # the data sets that --data replaced
    regrade: bool = False
    disposable: bool = False
    feedback: bool = True


class BatchTally(Struct):
    graded: int = 0
    unchanged: int = 0


class Batch:
    """First every file is stored, and then all that is not current is graded from the gradebook."""

    def __init__(self, book: Gradebook, options: BatchOptions) -> None:
        self._book, self._options = book, options
        self._exercises = tuple(plan.exercise for plan in options.plans)
        self._sent: Counter[str] = Counter()
        self._plan_bytes: dict[str, bytes] = {}
        self._plans = {plan.exercise: plan for plan in options.plans}
        self._under_way: dict[tuple[str, str, str], tuple[Plan, list[Note]]] = {}
        roster = book.roster() if options.roster is None else options.roster
        self._variants = {
            name: Variants(plans, roster, self._exercises, book.students, partial(self._attempts_of, name))
            for name, plans in options.variants.items()
        }
        self._attempts: list[AttemptRecord] = []
        self.tally = BatchTally()

    @property
    def size(self) -> int:
        return len(self._attempts) * len(self._exercises)

    def begin(self, hand_ins: Sequence[HandIn] | None) -> None:
        """Without `hand_ins` it is a regrade. A crash leaves the gradebook with all of a source, or none."""
        book, options = self._book, self._options
        self._check(has_source=hand_ins is not None)
        deliveries = list(self._store_files(hand_ins or ()))
        with book.transaction():
            before = book.assignment()
            has_new_roster = options.roster not in (None, book.roster())
            for plan in options.plans:
                book.add_plan(plan)
                if before.plans.get(plan.exercise) != plan.digest or (plan.variants and has_new_roster):
                    book.set_outdated(plan.exercise)
            if hand_ins is not None:
                present = {each.student.id for each in hand_ins}
                book.add_students(
                    [replace(e, in_source=False) for e in book.students() if e.id not in present]
                )
                receive(book, deliveries, options.roster)
                before = replace(before, lacks_files=False)
            digests = {plan.exercise: plan.digest for plan in options.plans}
            lang = options.lang or (
                before.lang if before.theme.lang == options.theme.lang else options.theme.lang
            )
            book.set_assignment(
                replace(
                    before,
                    plans=digests,
                    lang=lang,
                    theme=options.theme,
                    unfinished=True,
                    swapped=options.swapped,
                )
            )
        attempts = (attempt for student in book.students() for attempt in book.attempts(student.id))
        self._attempts = [attempt for attempt in attempts if not attempt.withdrawn]

    def run(self, pool: Pool, advance: Callable[[], None]) -> BatchTally:
        for job, outcome in run_all(
            pool, worker.run, self._jobs(pool.window, advance), lambda job: _size(job.work)
        ):
            plan, notes = self._under_way.pop((job.student, job.exercise, job.files_digest))
            if outcome is None:
                self._sent[plan.digest] = 0  # a new worker has joined
                outcome = run_alone(pool, worker.run, replace(job, plan=self._encoded(plan)))
            if outcome is None or isinstance(outcome, WorkerDiedError):
                outcome = worker.faulted(job, plan, str(outcome)), None
            entry, submission = outcome
            if submission and job.exercise in self._variants:
                notes += self._variants[job.exercise].fitting_others(entry.result)
                entry = replace(entry, problems=(*entry.problems, *notes))
            self._book.save(entry, submission or (None if isinstance(job.work, Contents) else job.work))
            self.tally.graded += 1
            advance()
        self._book.set_assignment(replace(self._book.assignment(), unfinished=False))
        return self.tally

    def _check(self, has_source: bool) -> None:
        book, options, before = self._book, self._options, self._book.assignment()
        if dropped := [exercise for exercise in before.plans if exercise not in self._exercises]:
            raise InputError(
                f"{book.folder} holds the grades of {', '.join(dropped)}. Give another --out, or make "
                f"them one assignment: {','.join([*dropped, *self._exercises])}."
            )
        if not options.regrade and (forgotten := sorted(set(before.swapped) - set(options.swapped))):
            raise InputError(
                f"{book.folder} was graded with --data {forgotten[0]}=FILE. Give it again, or pass "
                f"{'--regrade' if has_source else '--all'} to grade everyone on the exercise's own data."
            )
        stored = book.plans() if before.plans else {}
        for plan in options.plans:
            if plan.public and plan.exercise in stored and not stored[plan.exercise].public:
                raise InputError(
                    f"{book.folder} was graded with the hidden checks, and only the public ones are "
                    "available here. Give --course the course's folder."
                )
        if before.lacks_files and not has_source:
            raise InputError(
                f"An earlier release stopped in the middle of a batch in {book.folder}, before it had "
                "stored all the work. Run that `grade batch` again."
            )

    def _store_files(self, hand_ins: Sequence[HandIn]) -> Iterator[Delivery]:
        """A few students at a time, read beforehand, so that a marker never waits long for the gradebook."""
        read: list[tuple[Delivery, Contents]] = []
        for place, hand_in in enumerate(hand_ins, 1):
            contents = read_contents(hand_in.files(), self._exercises)
            stored = {each.digest: each.files for each in self._book.attempts(hand_in.student.id)}
            if files := stored.get(digest := contents.digest):
                yield Delivery(hand_in.student, digest, files, contents.skipped)
            else:
                read.append((Delivery(hand_in.student, digest, {}, contents.skipped), contents))
            size = sum(_size(contents) for _, contents in read)
            if place == len(hand_ins) or len(read) == _STUDENTS_AT_ONCE or size > _BYTES_AT_ONCE:
                with self._book.transaction():
                    kept = [
                        replace(each, files=self._book.keep_files(contents.files)) for each, contents in read
                    ]
                yield from kept
                read.clear()

    def _jobs(self, window: int, advance: Callable[[], None]) -> Iterator[Job]:
        students = {student.id: student for student in self._book.students()}
        for attempt, exercise in product(self._attempts, self._exercises):
            student, files = attempt.student, attempt.digest
            stored = self._book.results(student, exercise).get(files)
            work, plan, notes = None, self._plans[exercise], list[Note]()
            if student not in students:  # removed meanwhile
                continue
            if exercise in self._variants:
                work = self._work(attempt, exercise, stored)
                has_files = not isinstance(work, Contents) or work.files
                plan, notes = self._variants[exercise].choose(students[student], work if has_files else None)
            if not self._options.regrade and _is_current(stored, plan, self._options.feedback):
                if files in self._book.outdated(student, exercise):
                    self._book.set_current(student, exercise, files)
                self.tally.unchanged += 1
                advance()
                continue
            if plan.digest not in self._sent:
                self._book.add_plan(plan)
            self._sent[plan.digest] += 1
            self._under_way[student, exercise, files] = plan, notes
            sent = self._encoded(plan) if self._sent[plan.digest] <= window else b""
            work = work or self._work(attempt, exercise, stored)
            yield Job(
                student,
                exercise,
                self._exercises,
                work,
                files,
                plan.digest,
                self._options.disposable,
                sent,
                feedback=self._options.feedback,
            )

    def _encoded(self, plan: Plan) -> bytes:
        """Once for all the workers: a notebook's plan may be tens of megabytes."""
        if plan.digest not in self._plan_bytes:
            self._plan_bytes[plan.digest] = values.encode(plan)
        return self._plan_bytes[plan.digest]

    def _attempts_of(self, exercise: str, student: str) -> list[Contents | Submission]:
        attempts = self._book.attempts(student)
        return [self._work(attempt, exercise, None) for attempt in attempts if not attempt.withdrawn]

    def _work(
        self, attempt: AttemptRecord, exercise: str, stored: ResultEntry | None
    ) -> Contents | Submission:
        if attempt.files is not None:
            return Contents(self._book.files(attempt), attempt.skipped)
        code = self._book.submission(attempt.student, exercise, attempt.digest)
        return code or Contents({}, stored.problems if stored else ())


def _size(work: Contents | Submission) -> int:
    return sum(map(len, work.files.values())) if isinstance(work, Contents) else 0


def _is_current(stored: ResultEntry | None, plan: Plan, feedback: bool) -> bool:
    if stored is None or stored.result.has_grader_error or (feedback and stored.lacks_lines):
        return False
    return stored.plan_digest == plan.digest
