"""Building the wheel, which compiles every bundled exercise."""

import sys

from benchmarks.measure import Bench, Command, table


def build(bench: Bench) -> None:
    """Through the build backend itself, so that no time goes on installing what it needs."""
    out = bench.folder("wheel")
    call = f"import hatch_build; hatch_build.build_wheel({str(out)!r})"
    timing = bench.cold(Command([sys.executable, "-c", call])).watched()
    size = next(out.glob("*.whl")).stat().st_size / 1e6
    table("Building the wheel, cold", ["Seconds", "Peak MB", "Its size, MB"], [[*timing, size]])
