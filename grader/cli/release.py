"""`grade release`."""

from pathlib import Path

import click

from grader.cli.options import NEW_FOLDER, course_option, language_option
from grader.cli.printing import say, warn


@click.command()
@click.argument("exercises", nargs=-1, metavar="[EXERCISE]...")
@click.option("--out", type=NEW_FOLDER, default="release", show_default=True)
@language_option
@click.option("--url", default="", help="Where the folder will be served, so that Colab needs no upload.")
@course_option
def command(
    exercises: tuple[str, ...], out: Path, lang: str | None, url: str, course_path: Path | None
) -> None:
    """Make all that students get, for the exercises named or for all.

    It replaces an earlier release in the same folder, and leaves your own files there alone.
    """
    from grader.course import find_course
    from grader.publish.release import INDEX, write_release

    course = find_course(course_path)
    written = write_release(course, exercises, out, lang or course.theme.lang, url)
    warn(written.warnings)
    say(f"Wrote {len(written.paths)} files in {out}. Students start at {out / INDEX}.")
