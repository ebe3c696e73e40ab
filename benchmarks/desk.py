"""Times of the marking page, `grade stats` and `grade similar` on a generated class, and the copies found.

python benchmarks/desk.py [--students 1000] [--large 10000] [--seed 7]

The large class is not graded. It has code of its own, and the results of the graded class over and over.
"""

import argparse
import html
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from msgspec.structs import replace
from planted_class import Planted, generate, write_class

from grader.classroom.gradebook import Gradebook
from grader.classroom.records import Student
from grader.submission import from_source

ROOT = Path(__file__).resolve().parent.parent
GRADE = [sys.executable, "-m", "grader"]
_open = build_opener(ProxyHandler({})).open


def timed(label: str, *args: object) -> str:
    started = time.perf_counter()
    process = subprocess.Popen([*GRADE, *map(str, args)], cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8")
    assert process.stdout
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{label} failed")
    seconds, processor = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    print(f"{label:34} {seconds:7.1f} s, {processor:7.1f} s of CPU, {usage.ru_maxrss // 1024:5} MB")
    return output


def time_pages(folder: Path) -> None:
    def median(label: str, ask: Callable[[], object]) -> None:
        times = []
        for _ in range(15):
            started = time.perf_counter()
            ask()
            times.append(1000 * (time.perf_counter() - started))
        print(f"page: {label:28} {statistics.median(times):7.0f} ms, the first {times[0]:.0f} ms")

    with subprocess.Popen([*GRADE, "mark", folder], stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            assert server.stdout
            home = server.stdout.readline().split()[-1]
            for path in ("", "students", "questions/ex2_2/discussion", "questions/ex2_2/fit_lls"):
                median(path or "overview", lambda path=path: _open(home + path).read())
            for label, query in (("save a group", ""), ("save one answer", "?apart=1")):
                page = _open(f"{home}questions/ex2_2/discussion{query}").read().decode()
                mark = {
                    "score": 1,
                    "seen": json.loads(html.unescape(re.findall('data-seen="(.*?)"', page)[0])),
                }

                def save(mark: dict[str, object] = mark) -> None:
                    address, headers = (
                        f"{home}questions/ex2_2/discussion/mark",
                        {"Content-Type": "application/json"},
                    )
                    headers["Origin"] = home.rsplit("/", 2)[0]
                    mark.update(json.load(_open(Request(address, json.dumps(mark).encode(), headers))))

                median(f"{label} ({len(mark['seen'])})", save)
            median("one student", lambda: _open(f"{home}students/{mark['seen'][0]['student']}").read())
        finally:
            server.terminate()


def fill(graded: Path, folder: Path, planted: Planted) -> None:
    folder.mkdir()
    with Gradebook(graded) as small, Gradebook(folder, create=True) as large, large.transaction():
        large.add_plan(small.plans()["ex2_2"])
        large.set_assignment(small.assignment())
        large.add_students(map(Student, planted.sources))
        entries = cycle(list(small.entries("ex2_2")))
        for (student, source), entry in zip(planted.sources.items(), entries, strict=False):
            large.save(replace(entry, student=student, declared=(student, "")), from_source(source))


def report_copies(planted: Planted, pairs: list[dict[str, list[str]]]) -> None:
    kinds = [planted.copies.get(frozenset(pair["students"]), "honest") for pair in pairs]
    found = Counter(kinds)
    for how, count in sorted(Counter(planted.copies.values()).items()):
        print(f"copies, {how}: {found[how]} of {count} listed")
    terse = sum(set(pair["students"]) <= planted.terse for pair in pairs)
    first = f", the first at place {kinds.index('honest') + 1} of {len(kinds)}" if found["honest"] else ""
    print(f"honest pairs listed: {found['honest']}{first}; pairs of one-line solutions: {terse}")


def main(students: int, large: int, seed: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        source, out, filled = (Path(scratch, name) for name in ("class", "out", "large"))
        planted = write_class(source, students, seed)
        timed(f"batch, {students}, no feedback", "batch", "ex2_2", source, "--out", out, "--no-feedback")
        timed(f"stats, {students}", "stats", out)
        report_copies(
            planted, json.loads(timed(f"similar, {students}", "similar", out, "--format", "json"))["pairs"]
        )
        time_pages(out)
        if large:  # filled by a child, since a command's peak memory starts from that of its parent
            subprocess.run(
                [sys.executable, __file__, "--fill", out, filled, "--large", str(large)], check=True
            )
            timed(f"stats, {large}", "stats", filled)
            timed(f"similar, {large}", "similar", filled)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=1000)
    parser.add_argument("--large", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=7)
    parser.add_argument("--fill", type=Path, nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.fill:
        fill(*options.fill, generate(options.large, options.seed))
    else:
        main(options.students, options.large, options.seed)
