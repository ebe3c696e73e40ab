"""The `grade` command. Each subcommand is a module here with a `command`, imported only when it runs."""

import atexit
import gc
import io
import os
import sys

SUMMARIES = {
    "check": "Check one submission; `grade EXERCISE` is short for this.",
    "list": "Show the exercises, with titles and points.",
    "start": "Write a starter file.",
    "init": "Make a new course.",
    "new": "Add an exercise to the course.",
    "import": "Add an exercise from a solved notebook, with no tests to write.",
    "schema": "Print the JSON Schema of an exercise, for editors.",
    "verify": "Test the exercises themselves.",
    "handout": "Make handouts or worked solutions.",
    "release": "Make all that students get: pack, handouts and starters.",
    "batch": "Grade a class.",
    "regrade": "Grade a class again from its gradebook, after an exercise has changed.",
    "backup": "Copy a whole gradebook, even while it is in use.",
    "term": "Combine the grades of several batches into a term grade.",
    "export": "Write grades and feedback for Moodle, Canvas or a spreadsheet.",
    "adjust": "Set extensions and the late policy, choose an attempt, and show the history.",
    "mark": "Mark open answers and override marks.",
    "stats": "Report on a class.",
    "similar": "Find submissions that are alike.",
    "ci": "Write a CI workflow or a Gradescope autograder.",
}


def is_short_for_check(args: list[str]) -> bool:
    return bool(args) and args[0] not in (*SUMMARIES, "--help", "-h", "--version")


def main() -> None:
    # Most of a check is imports, which make no garbage; and the matrices here are too small for threads.
    gc.set_threshold(100_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # a search of every installed package
    sandbox = None
    if is_short_for_check(sys.argv[1:]) or sys.argv[1:2] == ["check"]:
        from grader.sandbox import Sandbox

        sandbox = Sandbox()  # first of all, so that its server imports numpy while this process does
    from grader.cli.group import grade

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    status: list[int] = []
    atexit.register(_leave, status)  # before any library's, so that it runs after theirs
    try:
        grade(prog_name="grade", obj=sandbox)
    except SystemExit as leaving:
        status += [leaving.code] if isinstance(leaving.code, int) else []
        raise


def _leave(status: list[int]) -> None:
    """Taking every module apart would add a twentieth to a check."""
    if status:
        try:
            sys.stdout.flush()
            sys.stderr.flush()
        except (OSError, AttributeError):  # a stream that is closed or absent is left to Python
            return
        os._exit(status[0])
