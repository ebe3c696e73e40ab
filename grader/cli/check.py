"""`grade EXERCISE [FILE]`."""

import sys
from pathlib import Path

import click

from grader.cli import EXIT_GRADER_FAULT, EXIT_LOST_MARKS
from grader.cli.options import course_option, data_option, language_option
from grader.sandbox import Sandbox


def _report_path(_ctx: click.Context, _param: click.Parameter, path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in (".html", ".pdf"):
        raise click.BadParameter("its name must end in .html or .pdf")
    return path


@click.command()
@click.argument("exercise")
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option(
    "--format", "output", type=click.Choice(["text", "json", "junit", "gradescope"]), default="text"
)
@language_option(None)
@click.option(
    "--report",
    type=click.Path(dir_okay=False, path_type=Path),
    callback=_report_path,
    help="Also write an .html or .pdf report.",
)
@click.option("--only", multiple=True, metavar="QUESTION", help="Check just this question. May be repeated.")
@click.option("--prove", is_flag=True, help="Also try to prove right functions equal to the mathematics.")
@data_option
@course_option
def command(
    exercise: str,
    file: Path | None,
    output: str,
    lang: str | None,
    report: Path | None,
    only: tuple[str, ...],
    prove: bool,
    data: dict[str, Path],
    course_path: Path | None,
) -> None:
    """Check one submission. FILE defaults to ./EXERCISE.py or ./EXERCISE.ipynb.

    Without --lang, the terminal is in English and an HTML report has both languages.
    """
    # First, so that the children's server imports numpy while this process does.
    with Sandbox() as sandbox:
        from grader.course import find_course
        from grader.engine import grade
        from grader.submission import find_submission, read_submission

        course = find_course(course_path)
        plan = course.plan(exercise, sandbox=sandbox, data=data)
        if file is None and Path(exercise).suffix and Path(exercise).is_file():
            file = Path(exercise)
        if file is None or file.is_dir():
            file = find_submission(plan.exercise, file or Path.cwd())
        result = grade(plan, read_submission(file), sandbox, only=only, prove=prove)

    if output == "text":
        from grader.render.terminal import to_terminal

        click.echo(to_terminal(result, plan, lang or "en", course.theme, sys.stdout.isatty()))
    elif output == "json":
        from grader.render.data import to_json

        click.echo(to_json(result, lang or "en", course.theme))
    if report:
        from grader.render.report import write_report

        write_report(
            result, plan, lang or ("en" if report.suffix.lower() == ".pdf" else "both"), course.theme, report
        )
    sys.exit(EXIT_GRADER_FAULT if result.has_grader_error else EXIT_LOST_MARKS if result.lost_marks else 0)
