import subprocess
import sys

AFTER_A_PDF = """
from contextlib import closing
from functools import partial
from grader.batch.pools import LocalPool
from grader.records.theme import Theme
from grader.render.markup.pdf import compile_pdf

typeset, pages = partial(compile_pdf, theme=Theme()), "one #pagebreak() two #pagebreak() three"
typeset(pages)
with closing(LocalPool(1)) as pool:
    print(pool.submit(typeset, pages).result(timeout=120)[0][:4])
"""


def test_a_worker_can_typeset_after_its_parent_has():
    assert subprocess.check_output([sys.executable, "-c", AFTER_A_PDF], text=True).strip() == "b'%PDF'"
