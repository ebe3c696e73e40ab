"""A whole class: distinct generated notebooks, a quarter of them wrong, with no earlier result to reuse."""

import os
from itertools import islice

from benchmarks import peers
from benchmarks.generated_class import generate, write_class
from benchmarks.measure import GRADE, ROOT, Bench, Command, compare, table

CLASS, PEERS_CLASS = 400, 12


def _batch(bench: Bench, students: int, *options: str) -> Command:
    source, out = bench.scratch / f"class{students}", bench.scratch / f"graded{students}"
    if not source.exists():
        write_class(source, students, bench.seed)
    return Command(
        [GRADE, "batch", "ex2_2", source, "--out", out, *options], ROOT, before=bench.emptying(out.name)
    )


def _peer_seconds(bench: Bench) -> dict[str, float]:
    """For each submission. The peers work serially, so a few submissions show their rate."""
    students = list(islice(generate(CLASS, bench.seed), PEERS_CLASS))
    folder = bench.folder("peers")
    nbgrader = peers.program(bench.peers, "nbgrader", "nbgrader")
    right = next(each for each in students if not each.mistake)
    peers.write_nbgrader_notebook(folder / "source/ps/ex2_2.ipynb", right.answers)
    lenient = "--ClearSolutions.enforce_metadata=False"
    Command([nbgrader, "generate_assignment", "ps", "--force", lenient], folder).seconds()
    otter = peers.program(bench.peers, "otter-grader", "otter")
    peers.write_otter_tests(folder)
    Command([otter, "generate"], folder).seconds()
    seconds = {"Otter": 0.0, "pytest": 0.0}
    for each in students:
        home = folder / "submitted" / each.student / "ps"
        peers.write_nbgrader_notebook(home / "ex2_2.ipynb", each.answers)
        own = bench.folder(f"peers/own/{each.student}")
        (own / "ex2_2.py").write_text(peers.script(each.answers), encoding="utf-8")
        (own / "ex2_2.ipynb").write_text(each.notebook(), encoding="utf-8")
        peers.write_pytest_file(own)
        pytest = peers.program(bench.peers, "pytest", "pytest")
        seconds["pytest"] += Command(
            [pytest, "-q"], own, "passed", int(each.mistake in peers.CHECKS)
        ).seconds()
        seconds["Otter"] += Command(
            [otter, "run", "-a", folder / "autograder.zip", "ex2_2.ipynb"], own, "Total"
        ).seconds()
    # What nbgrader takes for one student is subtracted, so that its start-up is not counted against it.
    autograde = [nbgrader, "autograde", "ps", "--force"]
    one = Command([*autograde, "--student", students[0].student], folder).seconds()
    rate = (Command(autograde, folder).seconds() - one) / (len(students) - 1)
    return {"nbgrader": rate} | {name: total / len(students) for name, total in seconds.items()}


def whole_class(bench: Bench) -> None:
    rates = _peer_seconds(bench)
    commands = {
        "`grade batch --no-feedback`": _batch(bench, CLASS, "--no-feedback"),
        "`grade batch`, with HTML feedback": _batch(bench, CLASS),
        "`grade batch --no-feedback --jobs 1`": _batch(bench, CLASS, "--no-feedback", "--jobs", "1"),
    }
    found = compare(commands, max(1, bench.rounds // 2))
    rows = {name: (timing.seconds / CLASS, timing.megabytes) for name, timing in found.items()}
    rows |= {name: (rate, "") for name, rate in rates.items()}
    table(
        f"A class of {CLASS} on {os.cpu_count()} cores, start-up included",
        ["Tool", "ms a submission", "Times nbgrader", "Times Otter", "Times pytest", "Peak MB"],
        (
            [name, 1000 * rate, *(rates[peer] / rate for peer in ("nbgrader", "Otter", "pytest")), megabytes]
            for name, (rate, megabytes) in rows.items()
        ),
    )
