"""`grade list`."""

import re
from pathlib import Path

import click

from grader.cli.options import course_option, language_option
from grader.cli.printing import say
from grader.course import find_course
from grader.records.notes import LANGUAGES


@click.command()
@language_option
@course_option
def command(lang: str | None, course_path: Path | None) -> None:
    """Show the exercises, with their points and titles."""
    entries = find_course(course_path).entries()
    width = max((len(entry.name) for entry in entries), default=0)
    for entry in entries:
        titles = dict.fromkeys(
            entry.title.get(language) for language in LANGUAGES if (lang or "en") in (language, "both")
        )
        title = re.sub(r"[`$]", "", " · ".join(titles))
        say(f"{entry.name:<{width}}  {entry.points:>4g}  {title}")
