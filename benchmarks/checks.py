"""One student's self-check."""

from benchmarks import peers
from benchmarks.generated_class import WRONG, generate
from benchmarks.measure import GRADE, ROOT, Bench, Command, compare, table
from grader.course import find_course

OTTER, PYTEST = "`otter check`", "`pytest`"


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


def _pytest(bench: Bench) -> Command:
    program = peers.program(bench.peers, "pytest", "pytest")
    return Command([program, "-q", "test_ex2_2.py"], bench.folder("check"), "5 passed")


def self_check(bench: Bench) -> None:
    otter, folder = _otter(bench), bench.folder("check")

    def ours(*args: str, status: int = 0) -> Command:
        return Command([GRADE, "ex2_2", *args, "--course", ROOT], folder, "Score", status)

    ours("ex2_2.py").output()  # compiles it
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
        PYTEST: _pytest(bench),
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
                found[PYTEST].seconds / t.seconds,
                t.megabytes,
            ]
            for name, t in found.items()
        ),
    )


def every_exercise(bench: Bench) -> None:
    course, warm = find_course(ROOT), {}
    for name in course.names()[:: bench.sized(1, tiny=10)]:
        student = ["--student", str(bench.seed)] if course.plan(name).variants else []
        solution = course.solved_path(name) if course.plan(name).homework else f"solutions/{name}.py"
        warm[name] = Command([GRADE, name, solution, *student], ROOT, "Score")
    found = compare({OTTER: _otter(bench), PYTEST: _pytest(bench)} | warm, max(1, bench.rounds // 2))
    otter, pytest = found[OTTER].seconds, found[PYTEST].seconds
    table(
        f"Every exercise, beside Otter's {otter:.2f} s and pytest's {pytest:.2f} s on ex2_2",
        [
            "Exercise",
            "Warm seconds",
            "Times Otter",
            "Times pytest",
            "Cold seconds",
            "Times Otter",
            "Warm peak MB",
        ],
        (
            [f"`{name}`", seconds, otter / seconds, pytest / seconds, cold, otter / cold, megabytes]
            for name, command in warm.items()
            for (seconds, megabytes), cold in [
                (found[name], bench.cold(command).typical_seconds(bench.rounds))
            ]
        ),
    )
