"""A live check, from the exercise's name to the report."""

from collections.abc import Collection
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import structs

from grader.course import find_course
from grader.engine.files import grade_file
from grader.engine.variant_owner import declared_id
from grader.notebook.output import running_shell, show
from grader.notebook.work import LiveWork, submission_of
from grader.records.results import Result
from grader.render.formats.terminal import to_terminal
from grader.render.words.messages import languages_of, short
from grader.sandbox import Sandbox


class Shown(Result, frozen=True):
    """A result whose report is on the screen, and which so adds nothing as a cell's last value."""

    def _ipython_display_(self) -> None:
        pass

    def __repr__(self) -> str:
        return f"<{self.exercise}: {short(self.score)}/{short(self.max_score)}>"


def check_and_show(
    exercise: str, names: dict[str, Any], lang: str, only: Collection[str], course_path: Path | None
) -> Result:
    languages_of(lang)
    course = find_course(course_path)
    shell = running_shell()
    history = shell.history_manager.input_hist_parsed if shell and shell.user_global_ns is names else []
    with Sandbox(on_demand=True) as sandbox:
        plan, result, *_ = grade_file(
            lambda student: course.plan(exercise, public=True, student=student),
            lambda: submission_of(history),
            sandbox,
            whose=lambda plan, _: declared_id(plan, names),
            work_of=partial(LiveWork, names, history=history),
            only=only,
            course=course.origin,
        ).or_raise()

    def page() -> str:
        from grader.render.report import Reports

        return Reports(lang, course.theme).fragment(result, plan)

    show(page, to_terminal(result, plan, lang, course.theme))
    return Shown(**structs.asdict(result))
