"""How often the wrong line is found, and what looking for it adds to a check.

Each row of planted_bugs.txt is a model-written bug: an exercise, a question, a piece of the reference, and
what replaces it.
"""

import statistics
import time
from collections import Counter

from benchmarks.assignments import long_function
from benchmarks.interfaces import time_interfaces
from benchmarks.measure import ROOT, Bench, table
from grader.course import find_course
from grader.engine import grade
from grader.sandbox import Sandbox
from grader.submission import from_source


def planted_bugs(bench: Bench) -> None:
    course, added = find_course(ROOT), []
    counts: Counter[str] = Counter()
    with Sandbox() as sandbox:
        for row in (
            (ROOT / "benchmarks/planted_bugs.txt").read_text("utf-8").splitlines()[:: bench.sized(1, tiny=25)]
        ):
            exercise, question, right, wrong = row.split("|")
            plan = course.plan(exercise, sandbox=sandbox)
            line = plan.reference[: plan.reference.index(right)].count("\n") + 1
            work, seconds = from_source(plan.reference.replace(right, wrong, 1)), []
            for locate in (False, True):
                started = time.perf_counter()
                (result,) = grade(plan, work, sandbox, only=[question], locate=locate).questions
                seconds.append(time.perf_counter() - started)
            named = {note.params["line"] for note in result.feedback if note.code == "line"}
            counts["right" if line in named else "wrong" if named else "none"] += 1
            added.append(seconds[1] - seconds[0])
    header = ["Bugs", "Right line", "Wrong line", "No line", "Median added, s", "Worst, s"]
    found = [counts[verdict] for verdict in ("right", "wrong", "none")]
    table("The wrong line", header, [[len(added), *found, statistics.median(added), max(added)]])
    time_interfaces(bench, "One wrong line", long_function)
