"""`grade verify`."""

import sys
import textwrap
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.exits import EXIT_LOST_MARKS
from grader.cli.options import course_option, language_option
from grader.support.printable import printable

if TYPE_CHECKING:
    from grader.authoring.subject import Findings
    from grader.spec.faults import Fault


@click.command()
@click.argument("exercises", nargs=-1)
@click.option(
    "--seeds", type=click.IntRange(0), default=6, show_default=True, help="How many other seeds to try."
)
@click.option(
    "--mutants/--no-mutants",
    default=True,
    help="Check that the cases catch small changes (mutants) of your solution.",
)
@click.option(
    "--draws",
    type=click.IntRange(1, 1000),
    default=120,
    show_default=True,
    help="How many more cases to try on a mutant that gets full marks.",
)
@click.option(
    "--equivalent/--no-equivalent", default=True, help="List the mutants that behave as the reference does."
)
@click.option("--jobs", type=click.IntRange(1), help="How many processes to use. Default: one for each core.")
@language_option
@course_option
def command(
    exercises: tuple[str, ...],
    seeds: int,
    mutants: bool,
    draws: int,
    equivalent: bool,
    jobs: int | None,
    lang: str | None,
    course_path: Path | None,
) -> None:
    """Test the exercises themselves: all of them, or those named. The exit status is 1 if it finds a problem.

    --lang names the languages in which every text must be written.
    """
    from grader.authoring.folders import own_course
    from grader.authoring.subject import Findings
    from grader.authoring.verifying import Effort, verify
    from grader.batch.pools import cores
    from grader.support.errors import InputError

    course = own_course(course_path)
    names = course.resolve_all(exercises) or course.names()
    if not names:
        raise InputError(f"{course.path} has no exercise yet. `grade new NAME` adds one.")
    total, width = Findings(), max(map(len, names))
    for name, findings in verify(
        course, names, Effort(seeds, draws * mutants, lang or course.theme.lang), jobs or cores()
    ):
        state = (
            click.style(f"{_count(len(findings.faults), 'problem'):11}", "red")
            if findings.faults
            else f"{'ok':11}"
        )
        click.echo(f"{printable(name):{width}}  {state}  {_tally(findings)}".rstrip())
        _list(findings.faults, "")
        _list(findings.accepted, "accepted: ")
        _list(findings.weak, "weak: ")
        _list(findings.equivalent if equivalent else [], "equivalent: ")
        total += findings
    click.echo(f"\n{_count(len(names), 'exercise')}, {_count(len(total.faults), 'problem')}.")
    if changing := total.caught + total.survived:
        click.echo(
            f"Mutants that change behaviour: {changing}. Caught: {total.caught} "
            f"({1000 * total.caught // changing / 10:g}%; {total.raised} raise, {total.stalled} hang). "
            f"Survived: {total.survived}.\n"
            f"Equivalent on at least {draws} more cases: {len(total.equivalent)}."
        )
    sys.exit(EXIT_LOST_MARKS if total.faults else 0)


def _count(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"


def _tally(findings: "Findings") -> str:
    counts = (findings.caught, findings.survived, len(findings.equivalent))
    return "mutants: {} caught, {} survived, {} equivalent".format(*counts) if any(counts) else ""


def _list(faults: "Iterable[Fault]", label: str) -> None:
    for fault in faults:
        first, *rest = printable(f"{label}{fault}").split("\n", 1)
        click.echo("\n".join([f"  {first}", *(textwrap.indent(lines, " " * 6) for lines in rest)]))
