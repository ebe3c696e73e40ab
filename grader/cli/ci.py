"""`grade ci`."""

import sys
from copy import copy
from pathlib import Path
from typing import TextIO

import click

from grader.cli.check import exit_status, find_work, save_report
from grader.cli.exits import EXIT_BAD_INPUT
from grader.cli.options import NEW_FILE, NEW_FOLDER, batch_argument, course_option, language_option
from grader.cli.printing import say, warn
from grader.render.formats.gradescope import VISIBILITIES
from grader.support.errors import InputError


@click.group()
def command() -> None:
    """Write a workflow or a Gradescope autograder. The workflows run `check` and `summary`."""


@command.command("github", short_help="Write a workflow for GitHub Actions.")
@click.argument("exercises", nargs=-1, metavar="[EXERCISE]...")
@click.option(
    "--student", type=NEW_FOLDER, metavar="DIR", help="Write a student's repository in DIR instead."
)
@click.option(
    "--install", default="", metavar="URL", help="Where pip finds the grader. Default: a copy of it."
)
@course_option
@click.pass_context
def _workflow(
    context: click.Context,
    exercises: tuple[str, ...],
    student: Path | None,
    install: str,
    course_path: Path | None,
) -> None:
    """Write the workflow of the course's repository, which tests the exercises and grades the class.

    A student's repository gets the pack, of the exercises named or of all, and runs the public checks.
    """
    from grader.course import find_course
    from grader.publish.workflows import write_course_ci, write_student_ci

    course, host = find_course(course_path), str(context.command.name)
    if student:
        written = write_student_ci(host, student, course, exercises, install)
    elif exercises:
        raise click.UsageError("Exercises go with --student. The course's workflow is for all of them.")
    else:
        plans = [course.plan(name) for name in course.names()]
        if course.path.is_file() or any(plan.public for plan in plans):
            raise InputError(
                "there is no course folder here. Give --course, or --student DIR for a student's workflow."
            )
        libraries = [library for plan in plans for library in plan.libraries]
        written = write_course_ci(host, course.path, install, libraries)
    warn(written.warnings)
    say(*written.paths)


_gitlab = copy(_workflow)
_gitlab.name, _gitlab.short_help = "gitlab", "Write a workflow for GitLab CI."
command.add_command(_gitlab)


@command.command()
@click.argument("exercises", nargs=-1, required=True, metavar="EXERCISE...")
@click.option("--out", type=NEW_FILE, default="autograder.zip", show_default=True)
@click.option(
    "--visibility",
    type=click.Choice(VISIBILITIES),
    help="When students see the full verdicts. Default: after_published, or visible in a practice course.",
)
@click.option(
    "--minutes",
    type=click.IntRange(1, 600),
    default=10,
    show_default=True,
    help="The timeout that is set on Gradescope. A run stops just before it, so that the student does not get 0.",
)
@language_option
@course_option
def gradescope(
    exercises: tuple[str, ...],
    out: Path,
    visibility: str | None,
    minutes: int,
    lang: str | None,
    course_path: Path | None,
) -> None:
    """Write the autograder of one Gradescope assignment. It holds the answers."""
    from grader.course import find_course
    from grader.kinds.registry import KINDS
    from grader.publish.autograder import make_autograder
    from grader.render.words.messages import short
    from grader.support.files import write_whole

    course = find_course(course_path)
    autograder = make_autograder(course, exercises, lang or course.theme.language, visibility, 60 * minutes)
    out.parent.mkdir(parents=True, exist_ok=True)
    write_whole(out, autograder)
    plans = [course.plan(name) for name in course.resolve_all(exercises)]
    asked = [(plan.exercise, question) for plan in plans for question in plan.questions]
    manual = [(exercise, each) for exercise, each in asked if KINDS[each.kind].is_prose]
    automatic = sum(each.points for _, each in asked if not (KINDS[each.kind].is_prose or each.bonus))
    lines = [
        f"Wrote {out}. Set the assignment's Autograder Points to {short(automatic)}.",
        f"Set its timeout to {minutes} minutes, and choose a container with 3 GB of memory or more. "
        "Gradescope's default is less than the 2 GB that a student's code may use at home.",
    ]
    if any(each.bonus for _, each in asked):
        lines.append("There are bonus questions, so let scores go above the maximum in its grading settings.")
    if manual:
        lines.append(
            "Turn on manual grading, and add these to the outline, as the autograder gives them no score:"
        )
    for exercise, each in manual:
        worth = f"0, with a bonus of {short(each.points)}" if each.bonus else short(each.points)
        lines.append(f"  {exercise}: {each.id}, worth {worth}")
    say(*lines)


@command.command()
@click.option(
    "--out",
    type=NEW_FOLDER,
    default="reports",
    show_default=True,
    help="The folder for the JUnit XML and HTML reports.",
)
@click.option(
    "--summary", type=click.File("a", encoding="utf-8"), help="Add a Markdown summary to this file."
)
@language_option
@course_option
def check(out: Path, summary: TextIO | None, lang: str | None, course_path: Path | None) -> None:
    """Check every exercise that has a file in this folder."""
    from grader.course import find_course
    from grader.engine.files import GradedFile, grade_file
    from grader.render.formats.job_summary import to_markdown
    from grader.render.formats.terminal import to_terminal
    from grader.render.words.plain_text import TextWriter
    from grader.sandbox import Sandbox
    from grader.submission import read_submission

    course, statuses = find_course(course_path), []

    def graded(name: str) -> GradedFile:
        return grade_file(
            lambda owner: course.plan(name, sandbox=sandbox, student=owner),
            lambda: read_submission(find_work(course.plan(name, sandbox=sandbox), Path.cwd())),
            sandbox,
            course=course.origin,
        )

    with Sandbox() as sandbox:
        for name in course.names():
            try:
                plan, result, _, _, refusal = graded(name)
            except InputError as error:  # it must not cost the other exercises their check
                say(f"grade: {error}", err=True)
                statuses.append(EXIT_BAD_INPUT)
                continue
            if refusal and refusal.is_absent:
                continue
            statuses.append(exit_status(result))
            click.echo(to_terminal(result, plan, lang or "en", course.theme) + "\n")
            for ending in ("xml", "html"):
                save_report(result, plan, lang, course, out / f"{name}.{ending}")
            if summary:
                summary.write(to_markdown(result, plan, lang or "en", course.theme) + "\n")
    if not statuses:
        example = next(iter(course.names()), "EXERCISE")
        say(TextWriter(lang or "en", course.theme).label("publish.not_started", exercise=example))
    sys.exit(max(statuses, default=0))


@command.command()
@batch_argument
def summary(folder: Path) -> None:
    """Print the Markdown summary of the batch in DIR."""
    from grader.gradebook.store import Gradebook
    from grader.publish.class_page import class_page

    with Gradebook(folder) as book:
        click.echo(class_page(book), nl=False)
