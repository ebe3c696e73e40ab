"""Classes of 1,000 and 10,000, generated: grading, and all after it."""

import re
import subprocess
from functools import partial
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from benchmarks.measure import GRADE, Bench, Command, call_seconds, growth_table
from benchmarks.planted_class import write_class


def large_classes(bench: Bench) -> None:
    sizes = bench.sized((1_000, 10_000), tiny=(12, 24))
    growth_table("Large classes", {students: _one_class(bench, students) for students in sizes})


def _one_class(bench: Bench, students: int) -> dict[str, tuple[float, float | str]]:
    source, out = bench.scratch / f"planted{students}", bench.scratch / f"book{students}"
    planted = write_class(source, students, bench.seed)
    first = next(iter(planted.sources))
    batch = ["batch", "ex2_2", source, "--out", out, "--no-feedback"]
    lines = {
        "`grade batch --no-feedback`": batch,
        "the same again, nothing changed": batch,
        "`grade stats`": ["stats", out],
        "`grade similar`": ["similar", out],
        "`grade export`": ["export", out],
        "`grade adjust extend`": ["adjust", out, "extend", first, "2030-01-01"],
        "`grade mark --set`": ["mark", out, "--set", first, "discussion", "1", "--reason", "timing"],
    }
    timings = {name: Command([GRADE, *line]).watched() for name, line in lines.items()}
    return timings | _pages(out, bench.rounds)


def _pages(out: Path, rounds: int) -> dict[str, tuple[float, float | str]]:
    server = Command([GRADE, "mark", out], env={"PYTHONUNBUFFERED": "1"}).start(subprocess.PIPE)
    try:
        address = server.stdout.readline().split()[-1]

        def get(page: str) -> str:
            with build_opener(ProxyHandler({})).open(address + page) as response:
                return response.read().decode()

        pages = {
            "overview": "",
            "students": "students",
            "a question": "questions/ex2_2/discussion",
            "a student": re.search(r"students/[\w-]+", get("students"))[0],
        }
        return {
            f"marking page: {name}": (call_seconds(partial(get, page), rounds), "")
            for name, page in pages.items()
        }
    finally:
        server.terminate()
        server.wait()
