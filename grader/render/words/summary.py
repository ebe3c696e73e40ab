"""What every format says of a result or a question, decided once."""

from msgspec import Raw
from msgspec.structs import replace

from grader.records.notes import Note, Text
from grader.records.plan import Plan, Question
from grader.records.results import BUNDLED, OPEN, QuestionResult, Result
from grader.render.words.messages import short

MARKS = {
    "passed": "✓",
    "partial": "◐",
    "failed": "✗",
    "error": "✗",
    "timeout": "✗",
    "missing": "○",
    "manual": "…",
    "unchecked": "…",
    "grader_error": "!",
}


def score_of(question: QuestionResult) -> str:
    """A mark that is still open is no zero."""
    return f"{'–' if question.status in OPEN else short(question.score)}/{short(question.max_score)}"


def in_reading_order(feedback: tuple[Note, ...]) -> tuple[Note, ...]:
    """The verdict, then the instructor's hints, and only then the long evidence."""
    return (*feedback[:1], *sorted(feedback[1:], key=lambda note: not note.hint))


def closing_notes(result: Result) -> list[Note]:
    """Why the score is not final, or not the whole story."""
    notes = []
    for status in ("manual", "unchecked", "grader_error"):
        if points := round(sum(q.max_score for q in result.questions if q.status == status), 6):
            notes.append(Note("report.open", {"count": points}, status))
    if bonus := [question.id for question in result.questions if question.bonus]:
        notes.append(Note("report.bonus", {"questions": ", ".join(bonus)}))
    if result.public:
        notes.append(Note("report.public"))
    if not result.confined:
        notes.append(Note("report.unconfined"))
    if result.course:
        is_bundled = result.course == BUNDLED
        notes.append(Note("report.course", {"path": result.course}, "bundled" if is_bundled else ""))
    return notes


def whose_data(plan: Plan) -> Note | None:
    """None where the whole class has the same."""
    if plan.student:
        return Note("handout.own_data", {"student": plan.student})
    return Note("handout.example_data", {"exercise": plan.exercise}) if plan.variants else None


def how_to_start(plan: Plan) -> Note:
    variant = "own" if plan.student else "example" if plan.variants else ""
    return Note("handout.how", {"exercise": plan.exercise, "student": plan.student}, variant)


def ground_rules(plan: Plan) -> list[Note]:
    """What costs marks in any question of a kind, and so is said once."""
    return [Note("handout.in_place")] if any(question.signature for question in plan.questions) else []


def instructions(question: Question) -> list[Note]:
    """The rules that go with a prompt."""
    notes = []
    if question.decimals is not None:
        notes.append(Note("handout.decimals", {"count": question.decimals}))
    if question.forbid:
        notes.append(Note("handout.forbidden", {"names": ", ".join(question.forbid)}))
    return notes


def excerpt(output: str, lines: int, width: int = 200) -> str:
    """The first and last of `lines` lines, each cut at `width`."""
    kept = output.strip("\n").split("\n")
    if len(kept) > lines:
        kept = [*kept[: lines // 2], "…", *kept[-(lines // 2) :]]
    return "\n".join(line if len(line) <= width else line[:width] + "…" for line in kept)


def without_answers(plan: Plan) -> Plan:
    """What templates are given, so that not even a course's own can show a student more."""
    questions = tuple(
        replace(question, key=Raw(), hint=Text(), rubric=(), solution=Text(), solution_figures=())
        for question in plan.questions
    )
    return replace(
        plan, questions=questions, reference="", recorded={}, homework=plan.homework and plan.homework.blank
    )
