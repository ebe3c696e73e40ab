"""`grader.check` on homework that is a notebook."""

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.course.pack import write_pack
from grader.notebook.history import latest_runs
from grader.records.homework import Blank, Cell
from tests.conftest import ROOT
from tests.notebook.test_live import started

pytestmark = pytest.mark.slow

BLANK = [
    "x = load()",
    "# Your code\nmean = ...",
    "# Your code\nlow = ...\nhigh = ...",
    "...",
    "print(mean, low)",
]
SOLVED = [BLANK[0], "# Your code\nmean = x.mean()", "low = x.min()\nhigh = x.max()", "plt.plot(x)", BLANK[4]]
BLANKS = [Blank(2, ("mean",)), Blank(3, ("low", "high")), Blank(4, shows=True)]


def rebuilt(history):
    runs, blank = (tuple(Cell(*each) for each in enumerate(cells, 1)) for cells in (history, BLANK))
    return [cell.source for cell in latest_runs(runs, blank, BLANKS)]


@pytest.mark.parametrize(
    ("history", "changes"),
    [
        (SOLVED, {}),
        ([*BLANK, *SOLVED], {}),
        ([*SOLVED, "mean", "print(high)", "y = x * 2", "import grader\ngrader.check('hw')"], {}),
        ([*SOLVED, "mean = x.sum()"], {1: ["mean = x.sum()"]}),
        ([*SOLVED, "# Your code\nmean = x.mean("], {1: ["# Your code\nmean = x.mean("]}),
        ([*SOLVED, "# Your code\nmean = x.mean(", SOLVED[1]], {}),
        ([*SOLVED, "plt.plot(x, x)"], {3: ["plt.plot(x, x)"]}),
        ([*SOLVED, "low = 1", "high = 2"], {2: ["low = 1", "high = 2"]}),
        ([*SOLVED, "n = 1", "mean = x.sum() / n", "n = len(x)"], {1: ["n = len(x)", "mean = x.sum() / n"]}),
        (SOLVED[:2], {2: [BLANK[2]], 3: [BLANK[3]]}),
    ],
)
def test_each_cell_is_its_latest_run(history, changes):
    assert rebuilt(history) == [each for at, cell in enumerate(SOLVED) for each in changes.get(at, [cell])]


@given(
    st.lists(st.sampled_from([*BLANK[:3], "mean = 0", "low, high = 1, 2", "x"])), st.permutations(SOLVED[:3])
)
def test_earlier_runs_and_the_order_do_not_count(earlier, latest):
    assert rebuilt([*earlier, *latest])[:3] == SOLVED[:3]


def test_a_kernel_checks_the_bundled_homework(course, sandbox, tmp_path):
    write_pack(course, ["hw_bicycles"], tmp_path / "course.gradepack", sandbox)
    cells = nbformat.read(ROOT / "solutions/hw_bicycles/hw_bicycles.ipynb", 4).cells
    given, table, fit, peak, plot = (cell.source for cell in cells if cell.cell_type == "code")

    with started(tmp_path) as kernel:

        def check(*cells):
            kernel.run(*cells, "import grader\nresult = grader.check('hw_bicycles')")
            return kernel.value("[each.status for each in result.questions]")

        kernel.run("from grader.notebook import write_data\nwrite_data('hw_bicycles')")
        wrong = peak.replace("-theta", "theta")
        assert check(given, fit, wrong, table) == ["passed", "passed", "failed", "missing", "manual"]
        assert check(plot, peak, "summary.T", fit, given) == [*["passed"] * 4, "manual"]
