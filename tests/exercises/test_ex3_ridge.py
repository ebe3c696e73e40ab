"""The reference of ex3_ridge, against scikit-learn and finite differences."""

import runpy
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn.linear_model import Ridge

from tests.conftest import ROOT

reference = SimpleNamespace(**runpy.run_path(str(ROOT / "solutions/ex3_ridge.py")))


@pytest.mark.parametrize(("N", "d", "lam"), [(20, 3, 0.3), (4, 6, 1.5), (5, 1, 0.1)])
def test_both_solvers_reach_the_ridge_solution(N, d, lam):
    rng = np.random.default_rng(N)
    X, y = rng.normal(size=(N, d)), rng.normal(size=N)
    expected = Ridge(alpha=N * lam, fit_intercept=False).fit(X, y).coef_
    assert reference.fit_ridge(X, y, lam) == pytest.approx(expected)
    assert reference.ridge_descent(X, y, lam, 0.05, 1000) == pytest.approx(expected)


def test_the_gradient_is_the_objectives():
    rng = np.random.default_rng(0)
    X, y, theta = rng.normal(size=(7, 3)), rng.normal(size=7), rng.normal(size=3)
    slope = approx_fprime(theta, lambda point: reference.ridge_objective(X, y, point, 0.7))
    assert reference.ridge_gradient(X, y, theta, 0.7) == pytest.approx(slope, abs=1e-5)
