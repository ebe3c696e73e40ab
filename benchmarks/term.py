"""What follows a first batch: grading again after a change, a backup, and the term's grade."""

import shutil

from benchmarks.generated_class import generate, write_class
from benchmarks.grades import confirm
from benchmarks.measure import GRADE, ROOT, Bench, Command, Timing, growth_table

WEEKS = 6


def regrade_and_term(bench: Bench) -> None:
    columns = {students: _one_class(bench, students) for students in bench.sized((100, 1000), tiny=(4, 8))}
    growth_table("Regrade and term", columns)


def _one_class(bench: Bench, count: int) -> dict[str, Timing]:
    course, students = bench.folder(f"term{count}"), list(generate(count, bench.seed))
    for name in ("exercises/course.yaml", "exercises/ex2_2.yaml", "solutions/ex2_2.py"):
        (course / name).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / name, course / name)
    write_class(course / "class", students)

    def timed(*line: str) -> Timing:
        return Command([GRADE, *line], course).watched(pause=0.02 if line[0] != "regrade" else 0.1)

    Command([GRADE, "batch", "ex2_2", "class", "--out", "week0", "--no-feedback"], course).output()
    found = {"`grade regrade`, nothing changed": timed("regrade", "week0", "--no-feedback")}
    spec = course / "exercises/ex2_2.yaml"
    spec.write_text(spec.read_text("utf-8").replace("points: 3", "points: 4"), "utf-8")
    found["`grade regrade`, after a change of points"] = timed("regrade", "week0", "--no-feedback")
    confirm(course / "week0", course, "ex2_2", {each.student: each.lost for each in students})
    found["`grade backup`"] = timed("backup", "week0", "copy")
    for week in range(1, WEEKS):
        shutil.copytree(course / "week0", course / f"week{week}")
    weights = (f"week{week}={week + 1}" for week in range(WEEKS))
    found[f"`grade term`, {WEEKS} batches"] = timed("term", *weights, "--drop-lowest", "1", "--out", "term")
    found["`grade export` of the term"] = timed("export", "term")
    return found
