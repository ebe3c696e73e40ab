"""Bringing a gradebook of format 1 up to date. It kept one attempt, without its files, and ticks by place."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from msgspec import msgpack
from msgspec.structs import replace

from grader.gradebook.attempts import series_of
from grader.gradebook.outline import read_outline
from grader.gradebook.people import as_listed, class_of
from grader.gradebook.records import Assignment, AttemptRecord, Graded, Mark, ResultEntry, Student
from grader.gradebook.rubrics import is_from_ticks
from grader.records.plan import Criterion, Plan
from grader.records.results import OPEN

Run = Callable[..., list[Any]]  # runs one SQL statement
_Entries = dict[str, dict[str, ResultEntry]]  # by student and exercise


def migrate(run: Run) -> None:
    """Runs inside one transaction, once the new tables are there."""
    settings = dict(run("SELECT name, record FROM settings"))
    assignment = (
        msgpack.decode(settings["assignment"], type=Assignment) if "assignment" in settings else Assignment()
    )
    roster = msgpack.decode(settings["roster"], type=list[Student]) if "roster" in settings else []
    students = [
        msgpack.decode(record, type=Student) for (record,) in run("SELECT record FROM students ORDER BY id")
    ]
    entries, attempts = _move_results(run, as_listed(students, roster))
    run("DROP TABLE entries")
    if assignment.unfinished:
        run("INSERT INTO outdated SELECT student, exercise, files FROM results")
        cut_short = msgpack.encode(replace(assignment, lacks_files=True))
        run("UPDATE settings SET record = ? WHERE name = 'assignment'", cut_short)
    work = {
        exercise: [
            series_of(exercise, [attempts[student]], {attempts[student].digest: own[exercise]}, ())
            for student, own in entries.items()
            if exercise in own
        ]
        for exercise in assignment.plans
    }
    for person in class_of(students, roster, work):  # a mark on a partner's row is for the pair's answer
        for exercise, owners in person.shares.items():
            shared = (entries[owner][exercise] for owner in owners if exercise in entries[owner])
            if best := max(shared, key=lambda entry: entry.result.score, default=None):
                for name in {
                    person.student.id,
                    *(set(person.student.aliases) - {each.id for each in students}),
                }:
                    entries[name][exercise] = best
    _complete_marks(run, entries, assignment)


def _move_results(run: Run, students: Sequence[Student]) -> tuple[_Entries, dict[str, AttemptRecord]]:
    entries: _Entries = defaultdict(dict)
    attempts = {}
    for student in students:
        rows = run("SELECT record, submission FROM entries WHERE student = ?", student.id)
        own = [(msgpack.decode(record, type=ResultEntry), submission) for record, submission in rows]
        if not own:
            continue
        digests = {entry.files_digest for entry, _ in own}
        files = digests.pop() if len(digests) == 1 else "mixed"  # by a batch that was cut short
        attempt = AttemptRecord(student.id, 1, files, None, (), student.submitted, student.flagged_late)
        attempts[student.id] = attempt
        run("INSERT INTO attempts VALUES (?, ?, ?)", student.id, 1, msgpack.encode(attempt))
        for entry, submission in own:
            result = entry.result
            moved = entries[student.id][result.exercise] = replace(entry, files_digest=files)
            row = (student.id, result.exercise, files, result.score, msgpack.encode(moved), submission)
            run("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?)", *row)
    return entries, attempts


def _complete_marks(run: Run, entries: _Entries, assignment: Assignment) -> None:
    """Adds to each mark what its marker had before them, as far as the history tells."""
    plans = [read_outline(record) for (record,) in run("SELECT record FROM plans")]
    plans.sort(key=lambda plan: plan.digest not in assignment.plans.values())
    sql = "SELECT revision, student, exercise, question, record FROM history WHERE kind = 'Mark'"
    for revision, student, exercise, question, record in run(sql):
        mark = _with_rubric(msgpack.decode(record, type=Mark), _rubrics(plans, exercise, question))
        if entry := entries[student].get(exercise):
            later = "SELECT record FROM history WHERE student = ? AND exercise = ? AND kind = 'Graded' AND revision > ?"
            since = [
                msgpack.decode(each, type=Graded) for (each,) in run(later, entry.student, exercise, revision)
            ]
            mark = _with_answer(mark, entry, question, since, is_shared=entry.student != student)
        run("UPDATE history SET record = ? WHERE revision = ?", msgpack.encode(mark), revision)


def _rubrics(plans: Sequence[Plan], exercise: str, name: str) -> list[tuple[Criterion, ...]]:
    """Every version that the gradebook has seen, today's first."""
    questions = (question for plan in plans if plan.exercise == exercise for question in plan.questions)
    return list(dict.fromkeys(question.rubric for question in questions if question.id == name))


def _with_rubric(mark: Mark, rubrics: Sequence[tuple[Criterion, ...]]) -> Mark:
    versions = [replace(mark, rubric=rubric) for rubric in rubrics] or [mark]
    if not mark.criteria or len(versions) == 1:
        return versions[0]
    fitting = list(filter(is_from_ticks, versions))
    meanings = {tuple(each.rubric[place] for place in mark.criteria) for each in fitting}
    return replace((fitting or versions)[0], is_doubtful=len(meanings) != 1)


def _with_answer(mark: Mark, entry: ResultEntry, name: str, since: Sequence[Graded], is_shared: bool) -> Mark:
    if (
        is_shared
        and not mark.answer_digest
        and all(each.cause not in ("first", "submission") for each in since)
    ):
        mark = replace(mark, answer_digest=entry.answer_digest(name))
    result = entry.question(name)
    if result is None:  # its question was renamed
        return replace(
            mark, code_digest=entry.code_digest * all(each.cause != "submission" for each in since)
        )
    if mark.answer_digest != entry.answer_digest(name):
        return replace(mark, is_doubtful=result.status not in OPEN)
    if result.status in OPEN:
        return replace(mark, code_digest=entry.code_digest)
    # Below an automatic mark that has moved since, it may be a deduction, or an appeal that is now too low.
    is_unclear = (
        mark.score is not None and mark.score < result.score and any(name in each.moved for each in since)
    )
    return replace(
        mark,
        automatic=result.score,
        code_digest=entry.code_digest,
        is_doubtful=mark.is_doubtful or is_unclear,
    )
