"""A live check, from the exercise's name to the report."""

from collections.abc import Collection
from functools import cache, partial
from pathlib import Path
from typing import Any

from msgspec import structs

from grader.course import find_course
from grader.engine.files import grade_file
from grader.engine.variant_owner import declared_id
from grader.notebook.output import running_shell, show
from grader.notebook.work import LiveWork, submission_of
from grader.records.notes import Note
from grader.records.plan import Plan
from grader.records.results import Result
from grader.render.formats.terminal import to_terminal
from grader.render.words.messages import languages_of, short
from grader.sandbox import Sandbox
from grader.support.errors import InputError


class Shown(Result, frozen=True):
    """A result whose report is on the screen, and which so adds nothing as a cell's last value."""

    def _ipython_display_(self) -> None:
        pass

    def __repr__(self) -> str:
        return f"<{self.exercise}: {short(self.score)}/{short(self.max_score)}>"


def _with_markdown_unseen(result: Result, plan: Plan) -> Result:
    """A kernel never sees a Markdown cell, so it cannot say that a written answer is missing."""
    prose = {cell.number for cell in plan.homework.cells if cell.is_prose} if plan.homework else set()
    unseen = {q.id for q in plan.questions if q.blank and not q.blank.module and q.blank.cell in prose}
    questions = (
        structs.replace(each, status="manual", feedback=(Note("manual"),)) if each.id in unseen else each
        for each in result.questions
    )
    return structs.replace(result, questions=tuple(questions))


def check_and_show(
    exercise: str, names: dict[str, Any], lang: str, only: Collection[str], course_path: Path | None
) -> Result:
    languages_of(lang)
    course = find_course(course_path)
    shell = running_shell()
    plan_for = cache(lambda student: course.plan(exercise, public=True, student=student))
    history = []
    if shell and shell.user_global_ns is names:  # a blank notebook has its magics as they were typed
        runs = shell.history_manager
        history = runs.input_hist_raw if plan_for("").homework else runs.input_hist_parsed
    elif plan_for("").homework:
        raise InputError(
            f"{exercise} is a notebook. Check it from one of its cells, or run `grade {exercise}`."
        )
    with Sandbox(on_demand=True) as sandbox:
        plan, result, *_ = grade_file(
            plan_for,
            lambda: submission_of(history, plan_for("")),
            sandbox,
            whose=lambda plan, _: declared_id(plan, names),
            work_of=partial(LiveWork, names, history=history),
            only=only,
            course=course.origin,
        ).or_raise()
    result = _with_markdown_unseen(result, plan)

    def page() -> str:
        from grader.render.report import Reports

        return Reports(lang, course.theme).fragment(result, plan)

    show(page, to_terminal(result, plan, lang, course.theme))
    return Shown(**structs.asdict(result))
