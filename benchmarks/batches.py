"""A whole class of distinct generated notebooks, with no earlier result to reuse."""

import os
import re
import statistics
from collections.abc import Sequence
from pathlib import Path

from benchmarks import peers
from benchmarks.generated_class import Generated, generate, generate_realistic, write_class
from benchmarks.grades import confirm
from benchmarks.measure import GRADE, ROOT, Bench, Command, Timing, table

_WAYS = {"`grade batch --no-feedback`": ["--no-feedback"], "`grade batch`, with HTML feedback": []}


def _ours(bench: Bench, students: Sequence[Generated], options: Sequence[str], rounds: int = 1) -> Timing:
    """The seconds are for each submission."""
    bench.emptying("class")()
    write_class(bench.folder("class"), students)
    out = bench.folder("graded")
    line = [GRADE, "batch", "ex2_2", bench.folder("class"), "--out", out, *options]
    Command([GRADE, "ex2_2", "solutions/ex2_2.py"]).output()  # compiles it
    runs = [Command(line, before=bench.emptying(out.name)).watched() for _ in range(rounds)]
    confirm(out, ROOT, "ex2_2", {each.student: each.lost for each in students})
    seconds = statistics.median(run.seconds for run in runs)
    return Timing(seconds / len(students), max(run.megabytes for run in runs))


def _nbgrader(bench: Bench, name: str, students: Sequence[Generated]) -> Path:
    """A course of nbgrader's to which these students have submitted."""
    folder = bench.folder(name)
    peers.write_nbgrader_notebook(folder / "source/ps/ex2_2.ipynb", next(generate(1)).answers)
    program = peers.program(bench.peers, "nbgrader", "nbgrader")
    lenient = "--ClearSolutions.enforce_metadata=False"
    Command([program, "generate_assignment", "ps", "--force", lenient], folder).output()
    for each in students:
        peers.write_nbgrader_notebook(folder / "submitted" / each.student / "ps/ex2_2.ipynb", each.answers)
    return folder


def _autograde(bench: Bench, folder: Path, *options: str) -> float:
    program = peers.program(bench.peers, "nbgrader", "nbgrader")
    return Command([program, "autograde", "ps", "--force", *options], folder).seconds()


def _nbgrader_rate(bench: Bench, name: str, students: Sequence[Generated]) -> tuple[float, float]:
    """The seconds for each submission, and those of its start-up, which are not counted against it."""
    folder = _nbgrader(bench, name, students)
    one = _autograde(bench, folder, "--student", students[0].student)
    rate = (_autograde(bench, folder) - one) / (len(students) - 1)
    return rate, one - rate


def _other_peers(bench: Bench, students: Sequence[Generated]) -> dict[str, float]:
    folder = bench.folder("peers")
    otter = peers.program(bench.peers, "otter-grader", "otter")
    pytest = peers.program(bench.peers, "pytest", "pytest")
    peers.write_otter_tests(folder)
    Command([otter, "generate"], folder).output()
    seconds = {"Otter": 0.0, "pytest": 0.0}
    for each in students:
        own = bench.folder(f"peers/own/{each.student}")
        (own / "ex2_2.py").write_text(peers.script(each.answers), encoding="utf-8")
        (own / "ex2_2.ipynb").write_text(each.notebook(), encoding="utf-8")
        peers.write_pytest_file(own)
        seconds["pytest"] += Command(
            [pytest, "-q"], own, "passed", int(each.mistake in peers.CHECKS)
        ).seconds()
        run = [otter, "run", "-a", folder / "autograder.zip", "ex2_2.ipynb"]
        seconds["Otter"] += Command(run, own, "Total").seconds()
    return {name: total / len(students) for name, total in seconds.items()}


def plain_class(bench: Bench) -> None:
    """The peers work serially, so a few submissions show their rate."""
    students = list(generate(bench.sized(400, tiny=8), bench.seed))
    few = students[: bench.sized(12, tiny=2)]
    rates = {"nbgrader": _nbgrader_rate(bench, "nbgrader", few)[0]} | _other_peers(bench, few[:4])
    rows = {
        name: _ours(bench, students, options, max(1, bench.rounds // 2)) for name, options in _WAYS.items()
    }
    rows["`grade batch --no-feedback --jobs 1`"] = _ours(bench, students, ["--no-feedback", "--jobs", "1"])
    table(
        f"A class of {len(students)} on {os.cpu_count()} cores, start-up included",
        ["Tool", "ms a submission", *(f"Times {peer}" for peer in rates), "Peak MB"],
        (
            [name, 1000 * rate, *(theirs / rate for theirs in rates.values()), megabytes]
            for name, (rate, megabytes) in (rows | {name: (rate, "") for name, rate in rates.items()}).items()
        ),
    )


def _calls_of_mistake(student: Generated) -> int:
    return sum(bool(re.search(rf"\b{student.mistake}\b", code)) for code in student.answers.values())


def realistic_class(bench: Bench) -> None:
    students = list(generate_realistic(bench.sized(400, tiny=30), bench.seed))
    endless = [each for each in students if each.is_endless]
    ending = [each for each in students if not each.is_endless]
    rate, start_up = _nbgrader_rate(bench, "nbgrader-real", ending[: bench.sized(16, tiny=2)])
    # It waits in each cell that calls the loop, so the notebook with the fewest such cells favours it.
    quickest = min(endless, key=_calls_of_mistake)
    waiting = _autograde(bench, _nbgrader(bench, "nbgrader-endless", [quickest])) - start_up
    whole_rate = (rate * len(ending) + waiting * len(endless)) / len(students)
    rows = [
        [name, 1000 * ours, whole_rate / ours, rate / ours, 1000 * alone, rate / alone, megabytes]
        for name, options in _WAYS.items()
        for (ours, megabytes), (alone, _) in [[_ours(bench, group, options) for group in (students, ending)]]
    ]
    table(
        f"A realistic class of {len(students)} on {os.cpu_count()} cores, {len(endless)} with an endless loop",
        [
            "Tool",
            "ms a submission",
            "Times nbgrader",
            "Times nbgrader, if its loops cost nothing",
            "ms, without those students",
            "Times nbgrader, without them",
            "Peak MB",
        ],
        [*rows, ["nbgrader", 1000 * whole_rate, 1, "", 1000 * rate, 1, ""]],
    )
    print(
        f"\nnbgrader keeps its default limit of 30 s for a cell. It took {waiting:.0f} s for the endless notebook that "
        "calls its loop in the fewest cells, and each endless notebook is counted at that."
    )
