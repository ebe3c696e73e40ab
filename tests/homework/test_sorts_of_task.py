from types import SimpleNamespace

import pytest

from grader.course import notebooks
from grader.engine import grade
from grader.homework.choosing import on_stored_values
from grader.homework.placing import PlacedNotebook
from grader.homework.recording import record
from grader.homework.stage import solution_of
from grader.submission import read_submission
from tests.homework.notebooks import Imported, keys

pytestmark = pytest.mark.slow

TABLES = """
import pandas as pd, numpy as np
import matplotlib.pyplot as plt
from sklearn.neighbors import KNeighborsRegressor
rides = pd.read_csv("https://example.org/data/rides.csv")
---
columns = «["hour", "km", "minutes"]»
---
by_town = «rides.groupby("town")["km"].mean()»
---
md: Draw minutes against km.
---
«plt.scatter(rides["km"], rides["minutes"])»
---
md: Draw the means as bars.
---
«by_town.plot.bar()»
---
model = «KNeighborsRegressor(3).fit(rides[["km"]], rides["minutes"])»
print(model.predict(rides[["km"]])[:2])
---
md: Estimate the chance of a six from 5000 throws.
---
chance = «np.mean(np.random.randint(1, 7, 5000) == 6)»
---
md: Your answer:
"""
RIDES = "town,hour,km,minutes\n" + "".join(
    f"{'abc'[n % 3]},{n % 24},{n * 0.37:.2f},{n * n % 41}\n" for n in range(40)
)


@pytest.fixture(scope="module")
def tables(tmp_path_factory, sandbox):
    return Imported(tmp_path_factory.mktemp("tables"), TABLES, sandbox, files={"rides.csv": RIDES})


@pytest.mark.parametrize(
    ("old", "new", "lost"),
    [
        ('"hour", "km", "minutes"', '"km", "minutes", "hour"', {}),
        ('"hour", "km", "minutes"', '"km", "minutes", "town"', {"columns": "failed"}),
        (".mean()\n", ".sum()\n", {"by_town": "failed"}),
        ('plt.scatter(rides["km"], rides["minutes"])', 'rides[::-1].plot("km", "minutes", style="r.")', {}),
        (
            'plt.scatter(rides["km"], rides["minutes"])',
            'plt.scatter(rides["minutes"], rides["km"])',
            {"plot_5": "failed"},
        ),
        ('plt.scatter(rides["km"], rides["minutes"])', "plt.figure()", {"plot_5": "failed"}),
        ("by_town.plot.bar()", "plt.barh(by_town.index, by_town.values); plt.show(); plt.close()", {}),
        ("by_town.plot.bar()", "(2 * by_town).plot.bar()", {"plot_7": "failed"}),
        ("Regressor(3)", "Regressor(n_neighbors=3, n_jobs=1)", {}),
        ("Regressor(3)", "Regressor(4)", {"model": "failed"}),
        ("np.random.randint(1, 7, 5000) == 6", "np.random.default_rng(8).random(5000) < 1 / 6", {}),
        ("randint(1, 7, 5000)", "randint(5, 7, 5000)", {"chance": "failed"}),
    ],
)
def test_lists_tables_plots_models_and_chance(tables, old, new, lost):
    cells = [f"{cell}\n" for cell in tables.solved]
    assert tables.losses(old, new, cells=cells) == lost | {"written_11": "missing"}


def test_a_written_answer_waits_for_a_person(tables):
    result = tables.grade("Your answer:", "Your answer: it is $1/6$.")["written_11"]
    assert (result.status, result.answer) == ("manual", "Your answer: it is $1/6$.")


NETWORKS = """
import torch
from torch import nn
x = torch.randn(40, 6).cuda()
y = (x[:, 0] > 0).long()

def train(model, eta, epochs):
    steps = torch.optim.SGD(model.parameters(), lr=eta)
    for _ in range(epochs):
        steps.zero_grad()
        loss = nn.functional.cross_entropy(model(x), y)
        loss.backward()
        steps.step()
    return loss.item()
---
class Net(nn.Module):
    def __init__(self, width):
        super().__init__()
        «self.first = nn.Linear(6, width)
        self.second = nn.Linear(width, 2)»

    def forward(self, x):
        return «self.second(torch.relu(self.first(x)))»

print(Net(5)(x).shape)
---
md: Train a new network of width 8 for 30 epochs. Choose the rate yourself.
---
«model = Net(8).cuda()»
loss = «train(model, 0.25, 30)»
---
share = «(model(x).argmax(1) == y).float().mean().item()»
"""


@pytest.fixture(scope="module")
def networks(tmp_path_factory, sandbox):
    pytest.importorskip("torch")
    return Imported(tmp_path_factory.mktemp("networks"), NETWORKS, sandbox)


@pytest.mark.parametrize(
    ("changes", "lost"),
    [
        (
            (
                *("self.first = nn.Linear(6, width)", "self.top = nn.Linear(width, 2)"),
                *(
                    "self.second = nn.Linear(width, 2)",
                    "self.body = nn.Sequential(nn.Linear(6, width), nn.ReLU())",
                ),
                *("self.second(torch.relu(self.first(x)))", "self.top(self.body(x))"),
            ),
            {},
        ),
        (("torch.relu", "torch.tanh"), {"Net": "failed"}),
        (("self.second(torch.relu(self.first(x)))", "self.third(x)"), {"Net": "error"}),
        (("0.25, 30", "0.25, 3"), {"train_4": "failed"}),
        (("0.25, 30", "0.1, 30"), {"train_4": "manual"}),
        (("Net(8)", "Net(4)"), {"train_4": "failed"}),
        (("== y", "!= y"), {"share": "failed"}),
    ],
)
def test_networks_and_their_training(networks, changes, lost):
    assert networks.losses(*changes) == lost


PACKAGE = {
    "tools/__init__.py": "from tools.steps import *",
    "tools/steps.py": """
    import numpy as np

    def centre(x):
        return «x - x.mean(axis=0)»

    def spread(x):
        return «np.sqrt((centre(x) ** 2).mean(axis=0))»

    def next_week(x):
        return «x + 1»
    """,
}
DRIVER = """
import numpy as np
from tools import centre, spread
x = np.random.default_rng(1).normal(size=(50, 3))
---
print(spread(x))
---
scores = «centre(x) / spread(x)»
"""


def test_blanks_in_the_modules_of_a_package(tmp_path, sandbox):
    hw = Imported(tmp_path, DRIVER, sandbox, modules=PACKAGE)
    assert "next_week" in hw.remarks[0]
    assert hw.losses() == {}
    assert hw.losses("x - x.mean(axis=0)", "x - x.mean()") == {"centre": "failed"}
    assert hw.losses("x - x.mean(axis=0)", "x - x.mean(") == {"centre": "error"}
    assert hw.losses(side=1) == {"centre": "missing", "spread": "missing"}
    assert "mean" not in (hw.course.path / "exercises/hw/tools/steps.py").read_text()


def test_a_library_that_the_machine_lacks_leaves_the_mark_open(tables):
    result = tables.grade("model = KNeighborsRegressor(3)", "import catboost\nmodel = catboost.Model()")[
        "model"
    ]
    assert (result.status, keys(result)) == ("grader_error", ["missing_library"])


SLOW = """
class Grower:
    size = 1
    def grow(self):
        print("growing")
        self.size *= 3
tree = Grower()
---
for level in range(4):
    print(level, tree.grow())
---
«print(len(range(tree.size)) + 0.5)»
"""


def test_a_given_cell_above_a_task_does_not_run_again(tmp_path, sandbox):
    hw = Imported(tmp_path, SLOW, sandbox)
    result = grade(hw.plan, read_submission(tmp_path / "solved/hw.ipynb"), sandbox)
    notebook = PlacedNotebook(
        hw.plan.homework.cells, {}, solution_of(hw.plan.homework), {"q": hw.plan.questions[0].blank}
    )
    chosen, _ = on_stored_values(notebook, hw.plan.homework, ["q"])
    assert result.score == 1 and 2 not in {notebook.units[index].cell for index in chosen}


PRODUCTS = """
import numpy as np
x = np.random.default_rng(0).normal(size=(60, 3))
weights = np.array([0.3, -1.7, 2.1])
---
def products(x):
    return «np.stack([x[:, i] * x[:, j] for i in range(3) for j in range(3)], axis=1)»
products(x)
---
class Model:
    def __init__(self, weights):
        self.weights = weights
    def predict(self, x):
        return «x @ self.weights»
def use(model): return model.predict(x)
use(Model(weights))
"""


def test_repeated_features_are_free_and_a_global_cannot_pass_for_an_attribute(tmp_path, sandbox):
    hw = Imported(tmp_path, PRODUCTS, sandbox)
    assert hw.losses("j in range(3)", "j in range(i, 3)") == {}
    assert hw.losses("j in range(3)", "j in range(i + 1, 3)") == {"products": "failed"}
    assert hw.losses("x @ self.weights", "x @ weights") == {"Model_predict": "failed"}


DRAWN_WITH_NO_LIBRARY = """
from a_library_that_draws import draw
def show(tree): draw(tree)
---
tree = [level * 1.5 for level in range(5)]
show(tree)
---
depth = «len(tree)»
"""


def test_a_value_is_stored_though_a_cell_that_shows_it_fails(tmp_path, sandbox):
    homework = Imported(tmp_path, DRAWN_WITH_NO_LIBRARY, sandbox).plan.homework
    assert "tree" in homework.before[3]


def test_a_solution_that_lacked_a_library_runs_again_after_an_install(tmp_path, sandbox, monkeypatch):
    (installed := tmp_path / "site-packages").mkdir()
    homework = Imported(tmp_path, DRAWN_WITH_NO_LIBRARY, sandbox).plan.homework
    runs = []
    monkeypatch.setattr(notebooks, "sysconfig", SimpleNamespace(get_path=lambda _: installed))
    monkeypatch.setattr(notebooks, "record", lambda *args: runs.append(1) or record(*args))
    for new, so_far in (("", 1), ("", 1), ("a_library_that_draws", 2)):
        (installed / new).mkdir(exist_ok=True)
        notebooks.recorded(homework, {"unique.txt": bytes(tmp_path)}, sandbox)
        assert len(runs) == so_far


@pytest.mark.parametrize(("width", "label"), [(3, "block.call"), (400, "block.call_in_short")])
def test_only_a_call_that_runs_is_offered_to_try(tmp_path, sandbox, width, label):
    text = f"import numpy as np\nx = np.random.default_rng(0).normal(size=(9, {width}))\nw = x[0]\n---\n"
    hw = Imported(tmp_path, text + "def scores(x, w):\n    return «x @ w»\nscores(x, w)", sandbox)
    notes = hw.grade("x @ w", "x @ w + 1")["scores"].feedback
    assert label in [block.label for note in notes for block in note.blocks]


def test_otters_check_cells_stay_where_they_are(tmp_path, sandbox):
    text = 'import otter\ngrader = otter.Notebook()\n---\ntotal = «3.5 * 7»\n---\ngrader.check("q1")'
    hw = Imported(tmp_path, text, sandbox)
    assert (list(hw.remarks), hw.losses()) == ([], {})


DESCENT = """
import numpy as np
X, y = np.random.default_rng(0).normal(size=(40, 2)), np.arange(40.0)
---
def gradient(X, y, w):
    return «X.T @ (X @ w - y) / len(y) + 0.5 * w»
---
w = np.zeros(2)
for _ in range(50):
    w = w - 0.001 * gradient(X, y, w)
"""


def test_a_function_is_tried_beyond_the_zeros_that_a_loop_starts_from(tmp_path, sandbox):
    hw = Imported(tmp_path, DESCENT, sandbox)
    assert hw.losses("X.T @ (X @ w - y)", "(X.T @ X @ w - y @ X)") == {}
    assert hw.losses("+ 0.5 * w", "- 0.5 * w") == {"gradient": "failed"}


ZEROS = """
import numpy as np
X = np.arange(6.0).reshape(3, 2) / 7
---
def layer(X, b):
    «return 2 * X + b»
---
def row_sums(X, sums):
    «for i in range(len(X)): sums[i] = X[i].sum()»
    return sums
---
print(layer(X, np.zeros(2)), row_sums(X, np.zeros(3)))
"""


def test_an_argument_of_zeros_hides_no_mistake_unless_it_is_there_to_be_filled(tmp_path, sandbox):
    homework = Imported(tmp_path, ZEROS, sandbox)
    assert homework.losses("2 * X + b", "2 * X") == {"layer": "failed"}
    assert homework.losses("sums[i] = ", "sums[i] += ") == {}
