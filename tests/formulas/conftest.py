import pytest

from grader.formulas.declarations import declare


@pytest.fixture(scope="session")
def symbols():
    declared = {
        "X": "matrix(N, d)",
        "y": "vector(N)",
        "theta": "vector(d)",
        "eta": "positive",
        "lam": "positive",
    }
    return tuple(declare(name, text) for name, text in declared.items())
