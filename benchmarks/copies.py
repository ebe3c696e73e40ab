"""How many of the pairs that `grade similar` lists are planted copies, in generated classes of three sizes."""

import json
from collections import Counter

from benchmarks.measure import GRADE, Bench, Command, table
from benchmarks.planted_class import DISGUISES, write_class

CLASSES = {30: 6, 100: 2, 1000: 1}  # how many of each size
_KINDS = (*DISGUISES, "same source")


def planted_copies(bench: Bench) -> None:
    rows = []
    for students, count in bench.sized(CLASSES, tiny={30: 1}).items():
        planted: Counter[str] = Counter()
        listed: Counter[str] = Counter()
        for seed in range(bench.seed, bench.seed + count):
            source, out = (bench.scratch / f"{name}-{students}-{seed}" for name in ("copies", "compared"))
            copies = write_class(source, students, seed).copies
            Command([GRADE, "batch", "ex2_2", source, "--out", out, "--no-feedback"]).output()
            pairs = json.loads(Command([GRADE, "similar", out, "--format", "json"]).output())["pairs"]
            planted.update(copies.values())
            listed.update(copies.get(frozenset(pair["students"]), "honest") for pair in pairs)
        found = [f"{listed[how]} of {planted[how]}" for how in _KINDS]
        share = f"{1 - listed['honest'] / max(listed.total(), 1):.1%}"
        rows.append([f"{count} of {students:,}", *found, listed["honest"], share])
    table(
        "`grade similar` on generated classes",
        ["Classes", *_KINDS, "honest", "Listed pairs that are planted"],
        rows,
    )
