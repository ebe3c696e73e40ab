"""Time the grader beside Otter, nbgrader, nbconvert and plain pytest. Prints Markdown."""

import argparse
import os
import platform
import random
import tempfile
import time
from pathlib import Path

from benchmarks import (
    batches,
    calls,
    checks,
    commands,
    copies,
    handouts,
    interfaces,
    peers,
    scale,
    term,
    wheel,
    wrong_lines,
)
from benchmarks.measure import Bench

SECTIONS = {
    "check": checks.self_check,
    "exercises": checks.every_exercise,
    "commands": commands.every_command,
    "calls": calls.every_call,
    "lines": wrong_lines.planted_bugs,
    "hang": interfaces.hanging_helper,
    "homework": interfaces.notebook_homework,
    "values": interfaces.tables_and_tensors,
    "handouts": handouts.tutorial_2,
    "batch": batches.plain_class,
    "realistic": batches.realistic_class,
    "term": term.regrade_and_term,
    "similar": copies.planted_copies,
    "scale": scale.large_classes,
    "wheel": wheel.build,
}

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"{', '.join(SECTIONS)}; by default, all")
parser.add_argument("--rounds", type=int, default=7)
parser.add_argument("--tiny", action="store_true", help="only show that the sections work, on tiny inputs")
parser.add_argument(
    "--seed", type=int, default=random.randrange(10**6), help="by default, a new one each run"
)
parser.add_argument(
    "--peers", type=Path, help="a folder in which to keep the peers' environments between runs"
)
options = parser.parse_args()
if unknown := set(options.sections) - SECTIONS.keys():
    parser.error(f"no such section: {', '.join(unknown)}")

failed = []
with tempfile.TemporaryDirectory() as scratch:
    os.environ["GRADER_CACHE"] = f"{scratch}/plans"
    tools = (options.peers or Path(scratch, "tools")).resolve()
    bench = Bench(Path(scratch), tools, options.seed, 1 if options.tiny else options.rounds, options.tiny)
    print(
        f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores, seed {bench.seed}."
    )
    for section in options.sections or SECTIONS:
        started = time.monotonic()
        try:
            SECTIONS[section](bench)
        except SystemExit as stop:  # the other sections are still worth having
            failed.append(section)
            print(f"\n**The section `{section}` failed.** {stop}")
        print(f"\nThe section `{section}` took {time.monotonic() - started:.0f} s.", flush=True)
    print(
        "\nPeers:",
        ", ".join(
            f"{path.name} {peers.version(bench.peers, path.name)}" for path in sorted(bench.peers.glob("*"))
        ),
    )
raise SystemExit(f"Failed: {', '.join(failed)}" if failed else 0)
