"""A live check, from the exercise's name to the report."""

import sys
from collections.abc import Collection
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import structs

from grader.course import find_course
from grader.engine.files import grade_file
from grader.engine.variant_owner import declared_id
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
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    history = shell.history_manager.input_hist_parsed if shell and shell.user_global_ns is names else []
    with Sandbox(on_demand=True) as sandbox:
        plan, result, *_ = grade_file(
            lambda student: course.plan(exercise, public=True, student=student),
            lambda: submission_of(history),
            sandbox,
            whose=lambda plan, _: declared_id(plan, names),
            work_of=partial(LiveWork, names),
            only=only,
            course=course.origin,
        ).or_raise()
    text = to_terminal(result, plan, lang, course.theme)
    if hasattr(shell, "kernel"):
        from grader.render.report import Reports

        page = Reports(lang, course.theme).fragment(result, plan)
        sys.modules["IPython.display"].display({"text/html": page, "text/plain": text}, raw=True)
    else:
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
        print(text.encode(encoding, "replace").decode(encoding))
    return Shown(**structs.asdict(result))
