"""Generated classes: distinct notebooks for exercise 2.2.

In the plain class every fourth notebook has a mistake. In the realistic class the code is varied, outputs are
saved, 40% have a mistake, and another 2% have an endless loop.

python benchmarks/generated_class.py FOLDER [--realistic] [--students 400] [--seed 0]
"""

import argparse
import base64
import json
import random
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks import realistic_answers
from benchmarks.planted_class import SETUP

WRONG_SHARE, ENDLESS_SHARE = 0.4, 0.02
_POWERS = (
    "np.vander(x, {count}, increasing=True)",
    "np.column_stack([x**VAR for VAR in range({count})])",
    "np.asarray(x, dtype=float)[:, None] ** np.arange({count})",
)


def _function(signature: str, *bodies: str) -> list[str]:
    return [f"def {signature}:\n    {body if 'return' in body else f'return {body}'}" for body in bodies]


def _value(name: str, *values: str) -> list[str]:
    return [f"{name} = {value}" for value in values]


def _powers(name: str, count: int) -> list[str]:
    return _function(f"{name}(x)", *(body.format(count=count) for body in _POWERS))


_BUMPS = "VAR = (x[:, None] - np.array([-1, 2, 4])) / np.array([1.5, 1, 1])\n    return np.exp(-{}VAR**2)"
# Ways to answer each question rightly. VAR becomes a name of the student's own.
RIGHT = {
    "phi_linear": _powers("phi_linear", 2),
    "phi_quadratic": _powers("phi_quadratic", 3),
    "phi_cubic": _powers("phi_cubic", 4),
    "phi_gauss": _function("phi_gauss(x)", _BUMPS.format("0.5 * ")),
    "fit_lls": _function(
        "fit_lls(X, y)",
        "np.linalg.lstsq(X, y, rcond=None)[0]",
        "VAR = X.T @ X\n    return np.linalg.inv(VAR) @ X.T @ y",
        "np.linalg.solve(X.T @ X, X.T @ y)",
        "np.linalg.pinv(X) @ y",
    ),
    "empirical_risk": _function(
        "empirical_risk(X, y, theta)",
        "np.mean((X @ theta - y) ** 2)",
        "VAR = X @ theta - y\n    return VAR @ VAR / len(y)",
    ),
    "theta_linear": _value(
        "theta_linear", "np.array([88, -11]) / 38", "[2.316, -0.289]", "fit_lls(phi_linear(x_train), y_train)"
    ),
    "theta_quadratic": _value("theta_quadratic", "np.array([74, -3, -2]) / 30", "[2.467, -0.1, -0.067]"),
    "cubic_is_unique": _value("cubic_is_unique", "False"),
    "theta_cubic": _value(
        "theta_cubic", "np.array([74, -3, -2, 0]) / 30", "np.linalg.pinv(phi_cubic(x_train)) @ y_train"
    ),
    "theta_cubic_no_bias": _value("theta_cubic_no_bias", "np.array([-86, 177, -37]) / 120"),
    "theta_cubic_no_square": _value("theta_cubic_no_square", "np.array([354, -19, -2]) / 150"),
    "theta_gauss": _value("theta_gauss", "[2.483, 1.559, 0.779]", "fit_lls(phi_gauss(x_train), y_train)"),
    "risks": _value("risks", "[2 / 57, 0, 0, 0, 0]", "[0.035, 0, 0, 0, 0]"),
    "lower_risk_generalizes": _value("lower_risk_generalizes", "False"),
    "discussion": _value(
        "discussion",
        '"A model that passes through three points may still miss the next one."',
        '"סיכון אמפירי אפס על שלוש דגימות אינו מעיד על דגימות חדשות."',
    ),
}
WRONG = {
    "empirical_risk": _function(
        "empirical_risk(X, y, theta)", "np.mean((X @ theta - y) ** 2) / 2", "np.sum((X @ theta - y) ** 2)"
    ),
    "fit_lls": _function("fit_lls(X, y)", "X.T @ y / len(y)", "np.linalg.inv(X.T @ X) @ X @ y"),
    "phi_quadratic": _function("phi_quadratic(x)", "np.vander(x, 3)"),
    "phi_gauss": _function("phi_gauss(x)", _BUMPS.format("")),
    "theta_cubic_no_bias": _value("theta_cubic_no_bias", "np.array([-86, 177, 37]) / 120"),
    "cubic_is_unique": _value("cubic_is_unique", "True"),
}


class Generated(NamedTuple):
    student: str
    mistake: str  # the question that is answered wrongly, if any
    answers: dict[str, str]  # the code for each question
    is_endless: bool = False  # the mistake is an endless loop
    outputs: dict[str, list[dict[str, object]]] = {}  # as saved below each cell

    def notebook(self) -> str:
        cells: list[dict[str, object]] = []
        for title, source in {"Set-up": f'student1_id = "{self.student}"\n{SETUP}', **self.answers}.items():
            cells.append({"cell_type": "markdown", "source": f"## {title}"})
            cells.append({"cell_type": "code", "source": source, "outputs": self.outputs.get(title, [])})
        return notebook(cells)

    @property
    def lost(self) -> set[str]:
        return {self.mistake} - {""}


def notebook(cells: Iterable[dict[str, object]]) -> str:
    unrun = {"execution_count": None, "outputs": []}
    numbered = [
        (unrun if cell["cell_type"] == "code" else {}) | cell | {"id": f"cell-{index}", "metadata": {}}
        for index, cell in enumerate(cells)
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    content = {"cells": numbered, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(content, ensure_ascii=False, indent=1)


def generate(students: int, seed: int = 0) -> Iterator[Generated]:
    """No two students share the text of a cell of answers, so that no cache can stand in for the work."""
    draw = random.Random(seed)
    for index in range(students):
        mistake = draw.choice(list(WRONG)) if index % 4 == 3 else ""
        answers = {}
        for name, ways in RIGHT.items():
            way = draw.choice(WRONG[name] if name == mistake else ways)
            answers[name] = (
                f"{way.replace('VAR', f'v{draw.getrandbits(24):x}')}  # try {draw.getrandbits(40)}"
            )
        yield Generated(f"{index + 1:09d}", mistake, answers)


def generate_realistic(students: int, seed: int = 0) -> Iterator[Generated]:
    draw = random.Random(seed)
    unlucky = draw.sample(range(students), round(students * (WRONG_SHARE + ENDLESS_SHARE)))
    endless = set(unlucky[: round(students * ENDLESS_SHARE)])
    for index in range(students):
        kinds = realistic_answers.ENDLESS if index in endless else realistic_answers.MISTAKES
        mistake = draw.choice(list(kinds)) if index in unlucky else ""
        answers = realistic_answers.answers(draw, mistake, index in endless)
        answers = {name: f"{code}  # try {draw.getrandbits(40)}" for name, code in answers.items()}
        outputs = {name: _outputs(draw, code) for name, code in answers.items()}
        yield Generated(f"{index + 1:09d}", mistake, answers, index in endless, outputs)


def _outputs(draw: random.Random, code: str) -> list[dict[str, object]]:
    """They have the size of real ones, and no meaning."""
    if "plt.show" in code:
        picture = {"image/png": base64.b64encode(draw.randbytes(25_000)).decode()}
        return [{"output_type": "display_data", "data": picture, "metadata": {}}]
    text = "".join(f"[{draw.random():.8f} {draw.random():.8f}]\n" for _ in range(3))
    return [{"output_type": "stream", "name": "stdout", "text": text}] if "print(" in code else []


def write_class(folder: Path, students: Iterable[Generated]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for each in students:
        (folder / f"{each.student}.ipynb").write_text(each.notebook(), encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--realistic", action="store_true")
    parser.add_argument("--students", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    students = (generate_realistic if options.realistic else generate)(options.students, options.seed)
    write_class(options.folder, students)
