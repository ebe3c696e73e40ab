"""`grade EXERCISE [FILE]`."""

from __future__ import annotations

import sys
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.exits import EXIT_GRADER_FAULT, EXIT_LOST_MARKS
from grader.cli.options import course_option, data_option, language_option, student_option
from grader.sandbox import Sandbox

if TYPE_CHECKING:
    from grader.course import Course
    from grader.records.plan import Plan
    from grader.records.results import Result

_TEXT_REPORTS = {".xml": "junit", ".md": "markdown"}


def _report_paths(_ctx: click.Context, _param: click.Parameter, paths: tuple[Path, ...]) -> tuple[Path, ...]:
    if any(path.suffix.lower() not in (".html", ".pdf", *_TEXT_REPORTS) for path in paths):
        raise click.BadParameter(
            "its name must end in .html or .pdf, or in .xml for JUnit or .md for Markdown"
        )
    return paths


@click.command()
@click.argument("exercise")
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option(
    "--format",
    "output",
    type=click.Choice(["text", "json", "junit", "gradescope", "markdown"]),
    default="text",
)
@language_option
@click.option(
    "--report",
    "reports",
    multiple=True,
    type=click.Path(dir_okay=False, path_type=Path),
    callback=_report_paths,
    help="Also write a report: .html, .pdf, .xml (JUnit) or .md. May be repeated.",
)
@click.option("--only", multiple=True, metavar="QUESTION", help="Check just this question. May be repeated.")
@click.option("--prove", is_flag=True, help="Also try to prove right functions equal to the mathematics.")
@student_option
@data_option
@course_option
def command(
    exercise: str,
    file: Path | None,
    output: str,
    lang: str | None,
    reports: tuple[Path, ...],
    only: tuple[str, ...],
    prove: bool,
    student: str,
    data: dict[str, Path],
    course_path: Path | None,
) -> None:
    """Check one submission. FILE defaults to ./EXERCISE.py or ./EXERCISE.ipynb.

    Without --lang, the terminal is in English and a report is in the course's language.
    """
    with click.get_current_context().find_object(Sandbox) or Sandbox() as sandbox:
        from grader.course import find_course
        from grader.engine.files import grade_file
        from grader.engine.variant_owner import declared_id
        from grader.submission import read_submission

        course = find_course(course_path)
        if file is None and Path(exercise).suffix and Path(exercise).is_file():
            file = Path(exercise)
        place = file or Path.cwd()
        plan_for = cache(lambda owner: course.plan(exercise, sandbox=sandbox, data=data, student=owner))
        plan, result, *_ = grade_file(
            plan_for,
            lambda: read_submission(find_work(plan_for(""), place) if place.is_dir() else place),
            sandbox,
            whose=lambda plan, submission: student.strip() or declared_id(plan, submission),
            only=only,
            prove=prove,
            course=course.origin,
        ).or_raise()
    click.echo(_formatted(output, result, plan, lang or "en", course))
    for report in reports:
        save_report(result, plan, lang, course, report)
    sys.exit(exit_status(result))


def find_work(plan: Plan, folder: Path) -> Path:
    """In `folder`, or else in its subfolder for the exercise, as a release has it."""
    from grader.engine.blanks import is_blank
    from grader.submission import UnreadableSubmission, find_submission

    find = partial(find_submission, plan.exercise, is_blank=partial(is_blank, plan))
    try:
        return find(folder)
    except UnreadableSubmission as error:
        if not error.is_absent or not (folder / plan.exercise).is_dir():
            raise
        return find(folder / plan.exercise)


def exit_status(result: Result) -> int:
    return EXIT_GRADER_FAULT if result.has_grader_error else EXIT_LOST_MARKS if result.lost_marks else 0


def save_report(result: Result, plan: Plan, lang: str | None, course: Course, path: Path) -> None:
    ending = path.suffix.lower()
    if ending in _TEXT_REPORTS:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_formatted(_TEXT_REPORTS[ending], result, plan, lang or "en", course).encode())
    else:
        from grader.render.report import write_report

        write_report(
            result,
            plan,
            lang or (course.theme.language if ending == ".pdf" else course.theme.lang),
            course.theme,
            path,
        )


def _formatted(output: str, result: Result, plan: Plan, lang: str, course: Course) -> str:
    match output:
        case "json":
            from grader.render.formats.json_result import to_json

            return to_json(result, lang, course.theme)
        case "junit":
            from grader.render.formats.junit import to_junit

            return to_junit(result, lang, course.theme)
        case "gradescope":
            from grader.render.formats.gradescope import default_visibility, to_gradescope

            visibility = default_visibility(has_secrets=not (plan.public or course.practice))
            return to_gradescope([result], lang, course.theme, visibility)
        case "markdown":
            from grader.render.formats.job_summary import to_markdown

            return to_markdown(result, plan, lang, course.theme)
    from grader.render.formats.terminal import to_terminal

    return to_terminal(result, plan, lang, course.theme, sys.stdout.isatty())
