"""Generated assignments. Each has a usual size, and `times` makes it that many times as large."""

import random
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple


class Assignment(NamedTuple):
    title: str
    cells: Sequence[str]  # of the solution
    mistake: tuple[str, str]  # a piece of the solution, and what a student has in its place
    lost: set[str]  # the questions that this mistake costs
    spec: dict[str, Any] | None = None  # None for a notebook that is imported
    files: Mapping[str, str] = {}

    def answers(self, is_wrong: bool) -> list[str]:
        return [cell.replace(*self.mistake) for cell in self.cells] if is_wrong else list(self.cells)


def _parts(draw: random.Random, count: int, *templates: str) -> list[str]:
    """`$n` is the number of the part, and `$c` a constant of its own. Students fill in what is between « and »."""
    parts = [(number, f"{draw.uniform(0.5, 2):.3f}") for number in range(1, count + 1)]
    cells = (
        each.replace("$n", str(n)).replace("$c", constant) for n, constant in parts for each in templates
    )
    return [
        re.sub(r"( *)«(.*?)»", r"\1# BEGIN SOLUTION\n\1\2\n\1# END SOLUTION", c, flags=re.S) for c in cells
    ]


def _samples(draw: random.Random, rows: int) -> dict[str, str]:
    points = (
        (draw.choice(["Acre", "Haifa", "Eilat"]), draw.gauss(0, 1), draw.gauss(0, 1)) for _ in range(rows)
    )
    lines = (f"{city},{a:.4f},{b:.4f},{a - 2 * b + draw.gauss(0, 1):.4f}\n" for city, a, b in points)
    return {"samples.csv": "city,a,b,y\n" + "".join(lines)}


_LOAD = 'data = np.loadtxt("samples.csv", delimiter=",", skiprows=1, usecols=(1, 2, 3))'


def numpy_homework(draw: random.Random, times: int) -> Assignment:
    """The given cell calls the function a thousand times, so a stand-in for a wrong one has much to do."""
    cells = _parts(
        draw,
        2 * times,
        "def gradient_$n(X, y, w):\n    «ridge_$n = $c * w\n    return X.T @ (X @ w - y) / len(y) + ridge_$n»",
        "def descend_$n(X, y, steps):\n    w = np.zeros(X.shape[1])\n    «for _ in range(steps):\n"
        "        w = w - 0.01 * gradient_$n(X, y, w)»\n    return w",
        "«w_$n = descend_$n(X[:200], y[:200], 1000)»\nprint(w_$n)",
        "«risk_$n = np.mean((X @ w_$n - y) ** 2)»\nprint(risk_$n)",
    )
    start = f"import numpy as np\n\n{_LOAD}\nX, y = data[:, :2], data[:, 2]"
    mistake = ("+ ridge_1\n", "- ridge_1\n")
    return Assignment("numpy", [start, *cells], mistake, {"gradient_1"}, files=_samples(draw, 1000 * times))


def pandas_homework(draw: random.Random, times: int) -> Assignment:
    cells = _parts(
        draw,
        2 * times,
        "«near_$n = table[table.a.abs() < $c]»\nprint(near_$n.shape)",
        'def summary_$n(rows):\n    «means_$n = rows.groupby("city").y.mean()\n    return means_$n * $c»',
        "«by_city_$n = summary_$n(near_$n).sort_values()»\nprint(by_city_$n)",
        "«plt.scatter(near_$n.a[:300], near_$n.y[:300])»\nplt.show()",
    )
    start = 'import matplotlib.pyplot as plt\nimport pandas as pd\n\ntable = pd.read_csv("samples.csv")'
    mistake = ("return means_1 *", "return means_1 +")
    title = "pandas and plots"
    return Assignment(title, [start, *cells], mistake, {"summary_1"}, files=_samples(draw, 1000 * times))


def torch_homework(draw: random.Random, times: int) -> Assignment:
    start = (
        f"import numpy as np\nimport torch\nfrom torch import nn\n\n{_LOAD}\n"
        "X, y = torch.tensor(data[:, :2]).float(), torch.tensor(data[:, 2:]).float()\n\n"
        "def train(model, loss, eta, epochs):\n    optimizer = torch.optim.SGD(model.parameters(), lr=eta)\n"
        "    for _ in range(epochs):\n        optimizer.zero_grad()\n"
        "        rows = torch.randint(len(X), (64,))\n        error = loss(model(X[rows]), y[rows])\n"
        "        error.backward()\n        optimizer.step()\n    return error.item()"
    )
    cells = _parts(
        draw,
        2 * times,
        "class Net$n(nn.Module):\n    def __init__(self):\n        super().__init__()\n"
        "        «self.first, self.last = nn.Linear(2, 16), nn.Linear(16, 1)»\n\n"
        "    def forward(self, x):\n        «return $c * self.last(torch.relu(self.first(x)))»",
        "def loss_$n(predicted, y):\n    «errors_$n = predicted - y\n    return $c * (errors_$n**2).mean()»",
        "print(loss_$n(Net$n()(X).detach(), y))",
        "# Train a new Net$n for 100 epochs, at a rate of 0.01.\n"
        "eta, epochs = 0.01, 100\n«train(Net$n(), loss_$n, eta, epochs)»",
    )
    mistake = ("(errors_1**2).mean()", "(errors_1**2).sum()")
    return Assignment("PyTorch", [start, *cells], mistake, {"loss_1"}, files=_samples(draw, 1000 * times))


def _spec(name: str, count: int, argument: str, drawn: str, rows: str, *libraries: str) -> dict[str, Any]:
    """Each function names its argument differently, or a pack would record it on the cases of all the others."""
    questions = {
        f"{name}_{n}": {
            "prompt": "Write it.",
            "function": f"{name}_{n}({argument}{n})",
            "inputs": {"N": rows, f"{argument}{n}": drawn},
        }
        for n in range(1, count + 1)
    }
    return {"title": "Generated", "libraries": list(libraries), "questions": questions}


def table_exercise(draw: random.Random, times: int) -> Assignment:
    code = 'def fares_$n(rides):\n    by_$n = rides.groupby("city").fare\n    return by_$n.agg(["min", "max"]) * $c'
    rides = 'pd.DataFrame({"city": rng.choice(["Acre", "Haifa", "Eilat"], N), "fare": vector(N, 10, 90)})'
    spec = _spec("fares", 4 * times, "rides", rides, f"{20 * times}..{100 * times}", "pandas")
    mistake = ('by_1.agg(["min", "max"]) *', 'by_1.agg(["min", "max"]) /')
    cells = ["import pandas as pd", *_parts(draw, 4 * times, code)]
    return Assignment("Tables", cells, mistake, {"fares_1"}, spec)


def torch_exercise(draw: random.Random, times: int) -> Assignment:
    code = "def soft_$n(x):\n    z_$n = $c * x\n    return torch.softmax(z_$n, dim=1)"
    spec = _spec(
        "soft", 4 * times, "x", "torch.tensor(matrix(N, 5))", f"{20 * times}..{100 * times}", "torch"
    )
    cells = ["import torch", *_parts(draw, 4 * times, code)]
    return Assignment("PyTorch", cells, ("(z_1, dim=1)", "(z_1, dim=0)"), {"soft_1"}, spec)


def long_function(draw: random.Random, times: int) -> Assignment:
    steps = _parts(draw, 3 * times, "    a$n = np.tanh($c * z)", "    z = z + a$n.mean(axis=0)")
    wrong = f"z + a{draw.randint(1, 3 * times)}.mean"
    spec = _spec("smooth", 1, "z", "matrix(N, 3)", "4..9")
    cells = ["import numpy as np", "\n".join(["def smooth_1(z):", *steps, "    return z"])]
    title = f"A function of {len(steps)} steps"
    return Assignment(title, cells, (wrong, wrong.replace("+", "-")), {"smooth_1"}, spec)


def hanging_helper(draw: random.Random, times: int) -> Assignment:
    helper = "def total(x):\n    s, i = 0, 0\n    while i < len(x):\n        s += x[i]\n        i += 1\n    return s"
    names = [f"part_{n + 1}" for n in range(30 * times)]
    spec = _spec("part", len(names), "x", "vector(N)", "3..9")
    cells = [helper, *_parts(draw, len(names), "def part_$n(x):\n    return $c * total(x)")]
    return Assignment("One helper under all", cells, ("i += 1", "i += 0"), set(names), spec)
