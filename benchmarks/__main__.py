"""Time the grader beside Otter, nbgrader, nbconvert and plain pytest. Prints Markdown."""

import argparse
import os
import platform
import random
import tempfile
from pathlib import Path

from benchmarks import batches, calls, checks, commands, copies, handouts, peers, scale, wrong_lines
from benchmarks.measure import Bench

SECTIONS = {
    "check": checks.self_check,
    "exercises": checks.every_exercise,
    "commands": commands.every_command,
    "calls": calls.every_call,
    "lines": wrong_lines.planted_bugs,
    "handouts": handouts.tutorial_2,
    "batch": batches.whole_class,
    "similar": copies.planted_copies,
    "scale": scale.large_classes,
}

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"{', '.join(SECTIONS)}; by default, all")
parser.add_argument("--rounds", type=int, default=7)
parser.add_argument(
    "--seed", type=int, default=random.randrange(10**6), help="by default, a new one each run"
)
parser.add_argument(
    "--peers", type=Path, help="a folder in which to keep the peers' environments between runs"
)
options = parser.parse_args()
if unknown := set(options.sections) - SECTIONS.keys():
    parser.error(f"no such section: {', '.join(unknown)}")

with tempfile.TemporaryDirectory() as scratch:
    os.environ["GRADER_CACHE"] = f"{scratch}/plans"
    bench = Bench(
        Path(scratch), (options.peers or Path(scratch, "tools")).resolve(), options.seed, options.rounds
    )
    print(
        f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores, seed {bench.seed}."
    )
    for section in options.sections or SECTIONS:
        SECTIONS[section](bench)
    print(
        "\nPeers:",
        ", ".join(
            f"{path.name} {peers.version(bench.peers, path.name)}" for path in sorted(bench.peers.glob("*"))
        ),
    )
