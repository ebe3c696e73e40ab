from contextlib import chdir

from click.testing import CliRunner

from grader.cli.group import grade


def run_here(*args, cwd="."):
    """The command without a new interpreter, for all but a batch."""
    with chdir(cwd):
        return CliRunner().invoke(grade, list(map(str, args)), catch_exceptions=False)
