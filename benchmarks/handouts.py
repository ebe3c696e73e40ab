"""The handouts of tutorial 2, beside nbconvert on their notebooks."""

import shutil

from benchmarks import peers
from benchmarks.measure import GRADE, ROOT, Bench, Command, compare, table

TUTORIAL = ["ex2_1", "ex2_2", "ex2_3", "ex2_4", "ex2_taxi"]
NBCONVERT = "`nbconvert --to html` on their notebooks"


def tutorial_2(bench: Bench) -> None:
    out, notebooks, tenfold = bench.folder("sheets"), bench.folder("notebooks"), bench.folder("tenfold")
    Command([GRADE, "handout", *TUTORIAL, "--to", "ipynb", "--lang", "both", "--out", notebooks]).seconds()
    for folder, ending in (("exercises", "yaml"), ("solutions", "py")):
        for name in TUTORIAL:
            for copy in range(bench.sized(10, tiny=1)):
                shutil.copy(
                    ROOT / folder / f"{name}.{ending}",
                    bench.folder(f"tenfold/{folder}") / f"{name}_{copy}.{ending}",
                )
    shutil.copy(ROOT / "exercises/course.yaml", tenfold / "exercises")
    options = ["--to", "html", "--to", "pdf", "--lang", "both", "--out", out]
    ours = Command([GRADE, "handout", *TUTORIAL, *options])
    nbconvert = peers.program(bench.peers, "nbgrader", "jupyter-nbconvert")
    commands = {
        "`grade handout`, HTML and PDF, both languages": ours,
        "the same, cold": bench.cold(ours),
        "the same, ten times the exercises": Command([GRADE, "handout", *options], tenfold),
        NBCONVERT: Command([nbconvert, "--to", "html", "--output-dir", out, *notebooks.glob("*.ipynb")]),
    }
    found = compare(commands, max(1, bench.rounds // 2))
    table(
        "The five handouts of tutorial 2",
        ["Command", "Seconds", "Times nbconvert's speed", "Peak MB"],
        ([name, t.seconds, found[NBCONVERT].seconds / t.seconds, t.megabytes] for name, t in found.items()),
    )
