"""One student's self-check."""

from benchmarks import peers
from benchmarks.generated_class import WRONG, generate
from benchmarks.measure import GRADE, ROOT, Bench, Command, compare, table
from grader.course import find_course

OTTER = "`otter check`"


def _otter(bench: Bench) -> Command:
    folder = bench.folder("check")
    right = next(each for each in generate(20, bench.seed) if not each.mistake)
    (folder / "ex2_2.py").write_text(peers.script(right.answers), encoding="utf-8")
    (folder / "wrong.py").write_text(
        peers.script(right.answers | {"empirical_risk": WRONG["empirical_risk"][0]})
    )
    (folder / "notebook.ipynb").write_text(right.notebook(), encoding="utf-8")
    peers.write_otter_tests(folder)
    peers.write_pytest_file(folder)
    peers.write_nbgrader_notebook(folder / "nbgrader.ipynb", right.answers)
    return Command(
        [peers.program(bench.peers, "otter-grader", "otter"), "check", "ex2_2.py"], folder, "All tests passed"
    )


def self_check(bench: Bench) -> None:
    otter, folder = _otter(bench), bench.folder("check")

    def ours(*args: str, status: int = 0) -> Command:
        return Command([GRADE, "ex2_2", *args, "--course", ROOT], folder, "Score", status)

    commands = {
        "`grade ex2_2`": ours("ex2_2.py"),
        "`grade ex2_2`, a notebook": ours("notebook.ipynb"),
        "`grade ex2_2`, one wrong function": ours("wrong.py", status=1),
        "`grade ex2_2`, with an HTML report": ours("ex2_2.py", "--report", "report.html"),
        "`grade ex2_2`, with a PDF report": ours("ex2_2.py", "--report", "report.pdf"),
        "`grade ex2_2`, cold": bench.cold(ours("ex2_2.py")),
        OTTER: otter,
        "`nbgrader validate`": Command(
            [peers.program(bench.peers, "nbgrader", "nbgrader"), "validate", "nbgrader.ipynb"],
            folder,
            "Success",
        ),
        "`pytest`": Command(
            [peers.program(bench.peers, "pytest", "pytest"), "-q", "test_ex2_2.py"], folder, "5 passed"
        ),
    }
    found = compare(commands, bench.rounds)
    table(
        "A self-check",
        ["Command", "Seconds", "Times Otter's speed", "Times pytest's speed", "Peak MB"],
        (
            [
                name,
                t.seconds,
                found[OTTER].seconds / t.seconds,
                found["`pytest`"].seconds / t.seconds,
                t.megabytes,
            ]
            for name, t in found.items()
        ),
    )


def every_exercise(bench: Bench) -> None:
    course, commands = find_course(ROOT), {OTTER: _otter(bench)}
    for name in course.names():
        student = ["--student", str(bench.seed)] if course.plan(name).variants else []
        commands[name] = Command([GRADE, name, f"solutions/{name}.py", *student], ROOT, "Score")
        commands[f"{name} cold"] = bench.cold(commands[name])
    found = compare(commands, max(1, bench.rounds // 2))
    otter = found[OTTER].seconds
    table(
        f"Every exercise, beside Otter's {otter:.2f} s on ex2_2",
        ["Exercise", "Warm seconds", "Times Otter", "Cold seconds", "Times Otter", "Warm peak MB"],
        (
            [
                f"`{name}`",
                warm.seconds,
                otter / warm.seconds,
                cold.seconds,
                otter / cold.seconds,
                warm.megabytes,
            ]
            for name in course.names()
            for warm, cold in [(found[name], found[f"{name} cold"])]
        ),
    )
