"""Output that may quote a student or a file's name, and so must not act on the terminal."""

from collections.abc import Iterable

import click

from grader.support.printable import printable


def say(*lines: object, err: bool = False) -> None:
    click.echo(printable("\n".join(map(str, lines))), err=err)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        say(f"grade: warning: {warning}", err=True)
