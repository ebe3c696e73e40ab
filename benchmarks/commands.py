"""The commands that the other sections leave out, warm and cold."""

import shutil
import sys
from pathlib import Path

from benchmarks import peers
from benchmarks.measure import GRADE, ROOT, Bench, Command, compare, table

BARE = "`python -c 'import click'`"


def every_command(bench: Bench) -> None:
    def grade(line: str, cwd: Path = ROOT) -> Command:
        return Command([GRADE, *line.split()], cwd, before=bench.emptying("out"))

    out, course, tests = bench.folder("out"), bench.scratch / "course", bench.folder("plugin")
    Command([GRADE, "init", course]).seconds()
    shutil.copy(ROOT / "solutions/ex2_2.py", tests)
    peers.write_pytest_file(tests)
    pytest = [GRADE.with_name("pytest"), "-q"]
    commands = {
        BARE: Command([sys.executable, "-c", "import click"]),
        "`grade --help`": grade("--help"),
        "`grade list`": grade("list"),
        "`grade start ex2_2`": grade("start ex2_2", out),
        "`grade start ex2_2 --notebook`": grade("start ex2_2 --notebook", out),
        "`grade schema`": grade("schema"),
        "`grade init`": grade("init", out),
        "`grade new`": Command(
            [GRADE, "new", "fresh"],
            course,
            before=lambda: [path.unlink() for path in course.glob("*/fresh.*")],
        ),
        "`grade verify ex2_2 --no-mutants`": grade("verify ex2_2 --no-mutants"),
        "`grade verify ex2_2`": grade("verify ex2_2"),
        "`grade release ex2_2`": grade(f"release ex2_2 --out {out}"),
        "`grade release`, every exercise": grade(f"release {bench.sized('', tiny='ex2_3')} --out {out}"),
        "`grade ci gradescope ex2_2`": grade(f"ci gradescope ex2_2 --out {out}/autograder.zip"),
        "`pytest --grade`": Command([*pytest, "--grade", "ex2_2.py"], tests, "passed"),
        "`pytest`, with the plugin idle": Command([*pytest, "test_ex2_2.py"], tests, "5 passed"),
        "`pytest -p no:grader`": Command([*pytest, "-p", "no:grader", "test_ex2_2.py"], tests, "5 passed"),
    }
    slow = [name for name in commands if "verify" in name or "release" in name]
    warm = compare({name: each for name, each in commands.items() if name not in slow}, bench.rounds)
    warm |= compare({name: commands[name] for name in slow}, 1)
    table(
        "Other commands",
        ["Command", "Warm seconds", "Times the bare start", "Cold seconds", "Peak MB"],
        (
            [name, seconds, seconds / warm[BARE].seconds, bench.cold(each).seconds(), megabytes]
            for name, each in commands.items()
            for seconds, megabytes in [warm[name]]
        ),
    )
