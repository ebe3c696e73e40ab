"""The reference of ex3_lasso, against scikit-learn and scipy."""

import runpy
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from sklearn.linear_model import Lasso

from grader.formulas.evaluate.numeric import evaluate
from grader.formulas.read.answers import parse
from tests.conftest import ROOT

reference = SimpleNamespace(**runpy.run_path(str(ROOT / "solutions/ex3_lasso.py")))


def lasso(X, y, lam):
    return Lasso(alpha=lam / 2, fit_intercept=False, tol=1e-12).fit(X, y).coef_


@pytest.mark.parametrize(("N", "d", "lam"), [(30, 5, 0.3), (12, 3, 1.5), (8, 2, 50)])
def test_the_solver(N, d, lam):
    rng = np.random.default_rng(N)
    X = rng.normal(size=(N, d))
    y = X[:, 0] - 2 * X[:, 1] + rng.normal(size=N)
    assert reference.fit_lasso(X, y, lam) == pytest.approx(lasso(X, y, lam), abs=1e-7)


@pytest.mark.parametrize("z", [-2.0, -0.4, 0.1, 0.9])
def test_one_dimension(z):
    best = minimize_scalar(lambda t: (t - z) ** 2 + abs(t)).x
    assert evaluate(parse(reference.scalar_minimiser), {"z": z, "lam": 1.0}) == pytest.approx(best, abs=1e-6)
    assert reference.soft_threshold(z, 0.5) == pytest.approx(best, abs=1e-6)


def test_the_sample():
    X, y = np.array([[1, 1, 1], [1, -1, 1], [1, 1, -1], [1, -1, -1]]), np.array([0.5, 5, 1, 3.5])
    assert reference.theta_lasso == pytest.approx(lasso(X, y, 1))
    assert lasso(X, y, reference.lam_max - 1e-3).any()
    assert not lasso(X, y, reference.lam_max).any()
