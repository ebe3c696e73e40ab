"""Otter, nbgrader and plain pytest, each in an environment of its own, checking five functions of ex2_2."""

import json
import subprocess
import textwrap
import venv
from collections.abc import Mapping
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from benchmarks.generated_class import RIGHT, SETUP

_PACKAGES = {"otter-grader": ["ipykernel"], "nbgrader": ["ipykernel", "matplotlib", "pandas"], "pytest": []}
_SAMPLE = "x = np.array([-1.0, 0.5, 2.0, 4.0])\n"
_PROBLEM = "X, y = np.vander(np.arange(5.0), 2, increasing=True), np.array([1.0, 3, 2, 5, 4])\n"
# One fixed case for each function, which is less than `grade` does.
CHECKS = {
    "phi_linear": _SAMPLE + "assert np.allclose(phi_linear(x), np.c_[x**0, x])",
    "phi_quadratic": _SAMPLE + "assert np.allclose(phi_quadratic(x), np.c_[x**0, x, x**2])",
    "phi_gauss": _SAMPLE
    + "assert np.allclose(phi_gauss(x), np.exp(-((x[:, None] - [-1, 2, 4]) ** 2) / [4.5, 2, 2]))",
    "fit_lls": _PROBLEM + "assert np.allclose(fit_lls(X, y), [1.4, 0.8])",
    "empirical_risk": _PROBLEM + "assert np.isclose(empirical_risk(X, y, np.array([1.4, 0.8])), 0.72)",
}
_KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}


def program(peers: Path, package: str, name: str) -> Path:
    """Installs the package on first use. In one shared environment, Otter is twice as slow."""
    scripts = peers / package / "bin"
    if not (scripts / "python").exists():
        venv.create(peers / package, with_pip=True, symlinks=True)
    wanted = ["numpy", package, *_PACKAGES[package]]
    if not all(_records(peers, package, each) for each in wanted):
        subprocess.run([scripts / "python", "-m", "pip", "install", "-q", *wanted], check=True)
    return scripts / name


def _records(peers: Path, environment: str, package: str) -> list[Path]:
    return list(peers.glob(f"{environment}/lib/*/site-packages/{package.replace('-', '_')}-*.dist-info"))


def version(peers: Path, package: str) -> str:
    return _records(peers, package, package)[0].stem.split("-")[1]


def script(answers: Mapping[str, str]) -> str:
    return "\n\n".join([SETUP, *answers.values()]) + "\n"


def write_pytest_file(folder: Path) -> None:
    tests = (f"def test_{name}():\n{textwrap.indent(check, '    ')}\n" for name, check in CHECKS.items())
    (folder / "test_ex2_2.py").write_text("import numpy as np\nfrom ex2_2 import *\n" + "".join(tests))


def write_otter_tests(folder: Path) -> None:
    (folder / "tests").mkdir(exist_ok=True)
    for name, check in CHECKS.items():
        case = {"code": textwrap.indent(check, ">>> "), "hidden": False, "locked": False}
        test = {"name": name, "points": 1, "suites": [{"cases": [case], "type": "doctest"}]}
        (folder / "tests" / f"{name}.py").write_text(f"OK_FORMAT = True\ntest = {test!r}\n")
    (folder / "otter_config.json").write_text(json.dumps({"token": None, "pdf": False}))


def write_nbgrader_notebook(path: Path, answers: Mapping[str, str]) -> None:
    def cell(source: str, name: str, **role: object) -> nbformat.NotebookNode:
        flags = {"grade": False, "solution": False, "locked": False, "task": False, "schema_version": 3}
        return new_code_cell(source, metadata={"nbgrader": flags | {"grade_id": name} | role})

    cells = [new_code_cell(SETUP)]
    cells += [
        cell(code, name, solution=True) if name in RIGHT else new_code_cell(code)
        for name, code in answers.items()
    ]
    cells += [
        cell(check, f"test_{name}", grade=True, locked=True, points=1) for name, check in CHECKS.items()
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=cells, metadata=_KERNEL), path)
