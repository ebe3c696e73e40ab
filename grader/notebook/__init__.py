"""What a notebook calls. This module stays light: a notebook that is being graded imports it too."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Sequence

    from grader.records.results import Result


def check(
    exercise: str,
    *,
    lang: str = "en",
    only: str | Sequence[str] = (),
    course: str | Path | None = None,
    namespace: dict[str, Any] | None = None,
) -> Result | None:
    """Run the public checks on what is defined now, show the report, and give the result.

    `lang` is "en", "he" or "both". `only` names the questions to check, `course` is a pack or a course
    folder, and `namespace` stands in for the caller's globals. While the notebook is being graded, this
    does nothing and gives None.
    """
    if _is_being_graded():
        return None
    from grader.notebook.live_check import check_and_show

    names = sys._getframe(1).f_globals if namespace is None else namespace
    questions = [only] if isinstance(only, str) else only
    return check_and_show(exercise, names, lang, questions, None if course is None else Path(course))


def write_data(exercise: str, student: str = "") -> None:
    """Put the exercise's data and modules in the working folder. Another student's data are renamed."""
    if _is_being_graded():
        return
    from grader.course import find_course
    from grader.support.files import set_aside

    for name, content in (
        find_course().plan_to_read(exercise, public=True, student=student).given_files.items()
    ):
        if student:
            set_aside(Path(name), content)
        if not Path(name).exists():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content)


def write_own(exercise: str, student: str | int, *, lang: str = "en", url: str = "") -> None:
    """Write the notebook that has this student's own data. Colab also downloads it."""
    if not _is_being_graded():
        from grader.notebook.personal_notebook import write_notebook

        write_notebook(exercise, str(student).strip(), lang, url)


def _is_being_graded() -> bool:
    return "grader.sandbox.child.server" in sys.modules or "grader.sandbox.child.spawned" in sys.modules
