"""What the instructor reads when a command ends."""

from collections import Counter
from collections.abc import Iterator, Sequence

from grader.batch.common_causes import CommonCauses
from grader.gradebook.final_marks import ClassGrades, ExerciseGrade, StudentGrade
from grader.gradebook.records import (
    Chosen,
    Event,
    Extension,
    Graded,
    HandedIn,
    LatePolicy,
    Mark,
    NewerTime,
    Received,
    Removed,
    Renamed,
    Student,
)
from grader.gradebook.store import Gradebook
from grader.gradebook.term import Term, TermGrade
from grader.lms.row_grades import ExportTally
from grader.lms.spreadsheet import number
from grader.records.notes import Note
from grader.render.words.messages import Catalogue

_LISTED = 40
_COUNTED = ("classroom.absent", "classroom.not_in_source")  # they would bury those who need attention
_STATES = ("final", "pending", "grader_error", "unreadable", "absent")
_say = Catalogue("en").say
_CAUSES = {
    "first": "graded",
    "submission": "the submission changed",
    "exercise": "the exercise changed",
    "retry": "graded again",
}


def who(student: Student) -> str:
    # The mark keeps what follows a Hebrew name from joining its direction.
    name = student.name if student.name.isascii() else f"{student.name}\u200e"
    return f"{student.id} ({name})" if name else student.id


def _section(title: str, lines: Sequence[str], rest: str) -> Iterator[str]:
    if lines:
        yield f"\n{title} ({len(lines)}):"
        yield from (f"  {line}" for line in lines[:_LISTED])
        if len(lines) > _LISTED:
            yield f"  … and {len(lines) - _LISTED} more{rest}"


def class_summary(book: Gradebook, ignored: Sequence[str] = (), since: int | None = None) -> tuple[str, bool]:
    """The text, and whether a fault of the grader left a mark open. `since` is a revision."""
    states: Counter[str] = Counter()
    attention, absent, scores, late, kept, out_of = [], [], [], 0, 0, 0.0
    common = CommonCauses()
    for grade in ClassGrades(book):
        for part in grade.parts:
            if part.state != "absent":
                common.add(part.result)
        states[grade.state] += 1
        late += any(part.days_late for part in grade.parts)
        if grade.state in ("final", "pending"):
            scores.append(grade.score)
            out_of = grade.max_score
        kept += not grade.student.in_source
        if notes := [note for note in grade.attention if note.code not in _COUNTED]:
            attention.append(f"{who(grade.student)}: {' '.join(map(_say, notes))}".replace("\n", " "))
        if Note("classroom.absent") in grade.attention:
            absent.append(who(grade.student))
    lines = [*common.lines(), head_count(states)]
    if scores:
        so_far = " so far" * bool(states["pending"])
        lines.append(
            f"Mean{so_far}: {sum(scores) / len(scores):.1f} of {number(out_of)}."
            + f" Late: {late}." * bool(late)
        )
    if kept:
        lines.append(f"Not in the latest download, so the earlier submission counts: {kept}.")
    moved = sorted(
        f"{event.student}  {event.exercise}  {_graded(change)}"
        for event, change in (() if since is None else book.regrades(since))
        if change.score != change.before
    )
    lines += _section("Automatic marks that moved", moved, "; see `grade adjust DIR history`")
    lines += _section("Need attention", attention, "; see the last column of grades.csv")
    lines += _section("Did not submit", absent, "; see the column `status` of grades.csv")
    lines += _section("Ignored, because they belong to no student", ignored, "")
    if states["pending"]:
        lines.append(f"\nTo mark the open answers: grade mark {book.folder}")
    return "\n".join(lines), bool(states["grader_error"])


def head_count(states: Counter[str]) -> str:
    counts = [
        _say(Note("classroom.state", {"count": states[state]}, state)) for state in _STATES if states[state]
    ]
    return f"{_say('classroom.students', count=states.total())}: {', '.join(counts)}."


def term_summary(term: Term, grades: Sequence[TermGrade]) -> str:
    total = sum(each.weight for each in term.assignments)
    weights = ", ".join(f"{each.title} {number(100 * each.weight / total, 1)}%" for each in term.assignments)
    dropped = f" Each student's lowest are dropped: {term.drop_lowest}." * bool(term.drop_lowest)
    lines = [f"Weights: {weights}.{dropped}", head_count(Counter(grade.state for grade in grades))]
    if final := [grade.percent for grade in grades if grade.state == "final"]:
        lines.append(f"Mean of the final grades: {sum(final) / len(final):.1f}%.")
    attention, missing = [], []
    for grade in grades:
        if grade.attention:
            attention.append(f"{who(grade.student)}: {' '.join(map(_say, grade.attention))}")
        parts = zip(term.assignments, grade.parts, strict=True)
        if titles := [each.title for each, part in parts if part.state == "absent"]:
            missing.append(f"{who(grade.student)}: {', '.join(titles)}")
    lines += _section("Need attention", attention, "; see the last column of grades.csv")
    lines += _section("Missing work, counted as 0", missing, "")
    return "\n".join(lines)


def export_summary(tally: ExportTally) -> str:
    lines = list(_section("Given 0 for work that is absent or unreadable", list(map(who, tally.zeroed)), ""))
    lines += _section(
        "Given the maximum, as Moodle takes no grade above it", list(map(who, tally.capped)), ""
    )
    for reason, students in sorted(tally.left_out.items()):
        lines += _section(_say(Note("classroom.left_out", variant=reason)), list(map(who, students)), "")
    return "\n".join(lines)


def grade_line(grade: StudentGrade) -> str:
    penalty = sum(part.penalty for part in grade.parts)
    late = f", after {number(penalty)} off for lateness" * bool(penalty)
    score = f"{number(grade.score)}/{number(grade.max_score)}"
    return f"{who(grade.student)}: {score} ({grade.state}){late}"


def attempt_lines(part: ExerciseGrade) -> Iterator[str]:
    series = part.series
    for each in series.graded:
        if each.has_file:
            result, time = each.entry.result, each.time and f"{each.time:%Y-%m-%d %H:%M}"
            score = f"{number(result.score)}/{number(result.max_score)} automatic"
            what = f"{result.submission}  {score}" if each.entry.code_digest else _say(each.entry.problems[0])
            counts = f"  ← counts{', by choice' * series.is_chosen}" * (each is series.counted)
            yield f"  {each.attempt.number}  {time or each.attempt.submitted or 'time unknown':16}  {what}{counts}"


def event_line(event: Event) -> str:
    subject = " ".join(filter(None, (event.student, event.exercise, event.question))) or "class"
    return f"{event.time:%Y-%m-%d %H:%M}  {event.author}  {subject}: {_change(event)}".replace("\n", " ")


def _graded(change: Graded) -> str:
    before = "" if change.before in (None, change.score) else f"{number(change.before)} → "
    moved = f": {', '.join(change.moved)}" * bool(change.moved)
    return f"{before}{number(change.score)} ({_CAUSES[change.cause]}{moved})"


def _change(event: Event) -> str:
    match change := event.change:
        case Graded():
            return _graded(change)
        case Mark():
            unscored = "no score" if change.comment else "mark taken back"
            done = unscored if change.score is None else f"marked {number(change.score)}"
            return (
                done
                + f"; comment: {change.comment}" * bool(change.comment)
                + f"; reason: {change.reason}" * bool(change.reason)
            )
        case Extension():
            return (
                f"extension until {change.until:%Y-%m-%d %H:%M}" if change.until else "extension taken back"
            )
        case HandedIn():
            said = (
                f"submitted at {change.at:%Y-%m-%d %H:%M}" if change.at else "time of submission taken back"
            )
            return said + f" (attempt {change.attempt})" * (change.attempt > 1)
        case Chosen():
            return f"attempt {change.attempt} counts" if change.attempt else "choice of attempt taken back"
        case Received():
            time = (
                f"submitted at {change.submitted.replace('T', ' ')}" if change.submitted else "time unknown"
            )
            return f"attempt {change.attempt}{' received' * change.is_new}, {time}"
        case NewerTime():
            return f"the roster says {change.submitted.replace('T', ' ')}, but no new files came"
        case Renamed():
            return f"marks moved to {change.to}" if change.to else "marks dropped with their question"
        case Removed():
            return "submission removed"
        case LatePolicy():
            if change.due is None:
                return "no late policy"
            grace = f", {change.grace_minutes} minutes of grace" * bool(change.grace_minutes)
            limit = f", nothing after day {change.max_days}" * (change.max_days is not None)
            return f"due {change.due:%Y-%m-%d %H:%M}, {change.percent_per_day:g}% off a day{grace}{limit}"
