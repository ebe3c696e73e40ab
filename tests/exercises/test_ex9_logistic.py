"""The reference of ex9_logistic, against scipy, scikit-learn and finite differences."""

import runpy
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from tests.conftest import ROOT

reference = SimpleNamespace(**runpy.run_path(str(ROOT / "solutions/ex9_logistic.py")))
rng = np.random.default_rng(0)
X, y, Theta = rng.normal(size=(12, 2)), np.arange(12) % 3, rng.normal(size=(3, 2))


@pytest.mark.parametrize("scale", [1, 1000])
def test_softmax_is_scipys(scale):
    assert reference.softmax(scale * X) == pytest.approx(softmax(scale * X, axis=1))


def test_the_loss_is_scikit_learns():
    assert reference.cross_entropy(X @ Theta.T, y) == pytest.approx(log_loss(y, softmax(X @ Theta.T, axis=1)))


def test_the_gradient_is_the_objectives():
    def objective(flat):
        return reference.cross_entropy(X @ flat.reshape(3, 2).T, y) + 0.3 * flat @ flat

    slope = approx_fprime(Theta.ravel(), objective)
    assert reference.logistic_gradient(X, y, Theta, 0.3).ravel() == pytest.approx(slope, abs=1e-6)


def test_descent_reaches_scikit_learns_fit():
    other = LogisticRegression(C=1 / (2 * 0.1 * len(y)), fit_intercept=False, tol=1e-10).fit(X, y)
    assert reference.fit_logistic(X, y, 3, 0.1, 0.5, 200) == pytest.approx(other.coef_, abs=1e-6)
