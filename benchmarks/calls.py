"""The calls from Python, and a check of inputs that are ten times the usual size."""

import json
import random
import sys

from benchmarks import peers
from benchmarks.generated_class import generate
from benchmarks.measure import GRADE, ROOT, Bench, Command, compare, table

_TIMED = """
import contextlib, io, json, statistics, time
{setup}
times = []
for case in {cases!r}:
    started = time.perf_counter()
    with contextlib.redirect_stdout(io.StringIO()):
        import grader
        assert {call}
    times.append(time.perf_counter() - started)
print(json.dumps([times[0], statistics.median(times[1:]), max(times[1:])]))
"""
_IDENTITIES = [
    ("({a}x + {b})^2", "{a}^2 x^2 + 2·{a}·{b} x + {b}^2"),
    ("1/(1 + exp(-2·{a}x))", "tanh({a}x)/2 + 1/2"),
    ("cos({a}x + {b}y)", "cos({a}x) cos({b}y) - sin({a}x) sin({b}y)"),
    ("1/(x + {a}) - 1/(x + {a} + {b})", "{b}/((x + {a})(x + {a} + {b}))"),
]


def _pairs(draw: random.Random, terms: int) -> list[tuple[str, ...]]:
    def pair() -> tuple[str, ...]:
        chosen = [(draw.choice(_IDENTITIES), draw.randint(2, 40), draw.randint(2, 40)) for _ in range(terms)]
        return tuple(" + ".join(sides[side].format(a=a, b=b) for sides, a, b in chosen) for side in (0, 1))

    return [pair() for _ in range(21)]


def every_call(bench: Bench) -> None:
    draw = random.Random(bench.seed)
    answers = next(each for each in generate(20, bench.seed) if not each.mistake).answers
    jobs = {
        "`grader.check`": (peers.script(answers), ["ex2_2"] * 21, "not grader.check(case).lost_marks"),
        "`grader.equivalent`, one identity": ("", _pairs(draw, 1), "grader.equivalent(*case)"),
        "`grader.equivalent`, a sum of ten": ("", _pairs(draw, 10), "grader.equivalent(*case)"),
    }
    rows = []
    for name, (setup, cases, call) in jobs.items():
        command = Command([sys.executable, "-c", _TIMED.format(setup=setup, cases=cases, call=call)])
        megabytes = command.megabytes()
        rows.append([name, *(1000 * seconds for seconds in json.loads(command.output())), megabytes])
    table("Calls from Python", ["Call", "First, ms", "Then median, ms", "Then slowest, ms", "Peak MB"], rows)
    _larger_inputs(bench, draw, peers.script(answers))


def _larger_inputs(bench: Bench, draw: random.Random, answers: str) -> None:
    folder, commands = bench.folder("larger"), {}
    for cells in bench.sized((100, 1000), tiny=(20,)):
        picture = {"output_type": "display_data", "data": {"image/png": draw.randbytes(25_000).hex()}}
        plots = (
            f"grid{n} = np.linspace(0, {draw.random()})\nplt.plot(phi_gauss(grid{n}))" for n in range(cells)
        )
        notebook = [
            {"cell_type": "code", "source": source, "outputs": [picture]} for source in (answers, *plots)
        ]
        (folder / f"{cells}.ipynb").write_text(json.dumps({"nbformat": 4, "cells": notebook}))
        check = Command([GRADE, "ex2_2", folder / f"{cells}.ipynb"])
        commands[f"`ex2_2` in a notebook of {cells:,} more cells and {cells // 20} MB"] = check
    for rides in bench.sized((10_000, 100_000), tiny=(1000,)):
        points = ([draw.gauss(centre, 2) for centre in (586, 4511, 586, 4511, 11)] for _ in range(rides))
        header = "pickup_easting,pickup_northing,dropoff_easting,dropoff_northing,duration\n"
        (folder / f"{rides}.csv").write_text(
            header + "".join(f"{','.join(f'{v:.4f}' for v in p)}\n" for p in points)
        )
        check = Command(
            [GRADE, "ex2_taxi", ROOT / "solutions/ex2_taxi.py", "--data", f"rides={folder}/{rides}.csv"]
        )
        commands[f"`ex2_taxi` on {rides:,} rides"] = check
        commands[f"`ex2_taxi` on {rides:,} rides, cold"] = bench.cold(check)
    found = compare(commands, max(1, bench.rounds // 2))
    table(
        "Larger inputs", ["Check", "Seconds", "Peak MB"], ([name, *timing] for name, timing in found.items())
    )
