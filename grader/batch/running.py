"""Grading what has changed in a class, and saving each result as it arrives."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from grader.batch import worker
from grader.batch.pools import Pool, WorkerDiedError, run_all, run_alone
from grader.batch.variants import Variants
from grader.batch.worker import Job
from grader.gradebook.records import Assignment, ResultEntry, Student
from grader.gradebook.store import Gradebook
from grader.lms.downloads import HandIn
from grader.lms.student_files import Contents, read_contents
from grader.records import values
from grader.records.notes import Note
from grader.records.plan import Plan
from grader.records.theme import Theme
from grader.support.errors import InputError


class BatchOptions(Struct, frozen=True):
    """What to grade, and how."""

    theme: Theme
    plans: tuple[Plan, ...]  # the class's own, one for each exercise
    variants: dict[str, list[Plan]] = {}  # by exercise, where each student has their own data
    lang: str | None = None  # None keeps the gradebook's
    roster: list[Student] | None = None  # likewise
    swapped: tuple[str, ...] = ()  # the data sets that --data replaced
    regrade: bool = False
    disposable: bool = False


class BatchTally(Struct):
    graded: int = 0
    unchanged: int = 0


class Batch:
    def __init__(self, book: Gradebook, options: BatchOptions, hand_ins: Sequence[HandIn]) -> None:
        self._book, self._options, self._hand_ins = book, options, hand_ins
        self._exercises = tuple(plan.exercise for plan in options.plans)
        self._sent: Counter[str] = Counter()
        self._plans = {plan.exercise: plan for plan in options.plans}
        self._under_way: dict[tuple[str, str], tuple[Plan, list[Note]]] = {}
        roster = book.roster() if options.roster is None else options.roster
        self._variants = {
            name: Variants(plans, roster, self._exercises) for name, plans in options.variants.items()
        }
        self.tally = BatchTally()
        present = {hand_in.student.id for hand_in in hand_ins}
        self._gone = [replace(each, in_source=False) for each in book.students() if each.id not in present]

    @property
    def size(self) -> int:
        return (len(self._hand_ins) + len(self._gone)) * len(self._exercises)

    def run(self, pool: Pool, advance: Callable[[], None]) -> BatchTally:
        self._begin()
        for job, outcome in run_all(pool, worker.run, self._jobs(pool.window, advance), _size):
            plan, notes = self._under_way.pop((job.student, job.exercise))
            if outcome is None:
                self._sent[plan.digest] = 0  # a new worker has joined
                outcome = run_alone(pool, worker.run, replace(job, plan=values.encode(plan)))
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

    def _begin(self) -> None:
        book, options = self._book, self._options
        with book.transaction():
            before = book.assignment()
            if dropped := [exercise for exercise in before.plans if exercise not in self._exercises]:
                raise InputError(
                    f"{book.folder} holds the grades of {', '.join(dropped)}. Give another --out, or make "
                    f"them one assignment: {','.join([*dropped, *self._exercises])}."
                )
            if not options.regrade and (forgotten := sorted(set(before.swapped) - set(options.swapped))):
                raise InputError(
                    f"{book.folder} was graded with --data {forgotten[0]}=FILE. Give it again, or pass "
                    "--regrade to grade everyone on the exercise's own data."
                )
            stored = book.plans() if before.plans else {}
            for plan in options.plans:
                if plan.public and plan.exercise in stored and not stored[plan.exercise].public:
                    raise InputError(
                        f"{book.folder} was graded with the hidden checks, and only the public ones are at "
                        "hand here. Give --course the course's folder."
                    )
                book.add_plan(plan)
            book.add_students([*(hand_in.student for hand_in in self._hand_ins), *self._gone])
            if options.roster is not None:
                book.set_roster(options.roster)
            digests = {plan.exercise: plan.digest for plan in options.plans}
            book.set_assignment(
                Assignment(
                    digests,
                    options.lang or before.lang,
                    options.theme,
                    True,
                    before.reported,
                    options.swapped,
                )
            )

    def _jobs(self, window: int, advance: Callable[[], None]) -> Iterator[Job]:
        for student, contents in self._work():
            files = contents and contents.digest
            for exercise in self._exercises:
                plan, notes = self._plan_for(exercise, student, contents)
                stored = self._book.entry(student.id, exercise)
                files_digest = files or (stored.files_digest if stored else "")
                work = None
                if self._options.regrade or not _is_current(stored, files_digest, plan):
                    work = contents or self._book.submission(student.id, exercise)
                    work = work or Contents({}, stored.problems if stored else ())
                if work is None:
                    self.tally.unchanged += 1
                    advance()
                    continue
                if plan.digest not in self._sent:
                    self._book.add_plan(plan)
                self._sent[plan.digest] += 1
                self._under_way[student.id, exercise] = plan, notes
                sent = values.encode(plan) if self._sent[plan.digest] <= window else b""
                yield Job(
                    student.id,
                    exercise,
                    self._exercises,
                    work,
                    files_digest,
                    plan.digest,
                    self._options.disposable,
                    sent,
                )

    def _plan_for(
        self, exercise: str, student: Student, contents: Contents | None
    ) -> tuple[Plan, list[Note]]:
        if exercise not in self._variants:
            return self._plans[exercise], []
        return self._variants[exercise].choose(
            student, contents or self._book.submission(student.id, exercise)
        )

    def _work(self) -> Iterator[tuple[Student, Contents | None]]:
        for hand_in in self._hand_ins:
            yield hand_in.student, read_contents(hand_in.files(), self._exercises)
        for student in self._gone:
            yield student, None


def _size(job: Job) -> int:
    return sum(map(len, job.work.files.values())) if isinstance(job.work, Contents) else 0


def _is_current(stored: ResultEntry | None, files_digest: str, plan: Plan) -> bool:
    if stored is None or stored.result.has_grader_error:
        return False
    return (stored.files_digest, stored.plan_digest) == (files_digest, plan.digest)
