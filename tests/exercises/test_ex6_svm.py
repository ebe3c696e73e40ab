"""The references of ex6_hard_svm and ex6_soft_svm, against scikit-learn."""

import runpy

import numpy as np
import pytest
import yaml

from tests.conftest import ROOT

HARD, SOFT = (runpy.run_path(str(ROOT / f"solutions/ex6_{kind}_svm.py")) for kind in ("hard", "soft"))


def svc(X, y, **options):
    from sklearn.svm import SVC

    return SVC(**{"kernel": "linear", "tol": 1e-8} | options).fit(X, y)


def clouds(seed, apart):
    y = np.repeat([-1, 1], [7, 11])
    return np.random.default_rng(seed).uniform(0, 2, (18, 3)) + apart * y[:, None], y


@pytest.mark.parametrize("seed", range(3))
def test_hard_svm(seed):
    X, y = clouds(seed, apart=1.1)
    model, (w, b) = svc(X, y, C=1e6), HARD["fit_hard_svm"](X, y)
    assert [*w, b] == pytest.approx([*model.coef_[0], *model.intercept_], abs=1e-3)
    assert HARD["margin_of"](X, y, 3 * w, 3 * b) == pytest.approx(1 / np.linalg.norm(model.coef_), rel=1e-3)


def test_the_answers_worked_by_hand():
    sample = yaml.safe_load((ROOT / "exercises/ex6_hard_svm.yaml").read_bytes())["datasets"]["D"]
    model = svc(sample["X"], sample["y"], C=1e6)
    assert HARD["hyperplane"] == pytest.approx([*model.coef_[0], *model.intercept_])
    assert HARD["multipliers"][model.support_] == pytest.approx(np.abs(model.dual_coef_[0]))
    slopes = [svc([[-2], [2]], [-1, 1], C=C).coef_.item() for C in (0.05, 1)]
    assert SOFT["two_points"] == pytest.approx(slopes)


@pytest.mark.parametrize("C", [0.1, 1, 10])
def test_soft_svm(C):
    from sklearn.metrics import hinge_loss

    X, y = clouds(0, apart=0.2)
    model, (w, b) = svc(X, y, C=C), SOFT["fit_soft_svm"](X, y, C)
    least = np.sum(model.coef_**2) / 2 + C * len(y) * hinge_loss(y, model.decision_function(X))
    assert w @ w / 2 + C * SOFT["slacks"](X, y, w, b).sum() == pytest.approx(least, rel=1e-4)


def test_kernels():
    from sklearn.metrics.pairwise import polynomial_kernel

    (X, y), (T, _) = clouds(0, apart=0.2), clouds(1, apart=0.2)
    model = svc(X, y, kernel="rbf", gamma=1 / (2 * 0.7**2))
    alpha = np.zeros(len(y))
    alpha[model.support_] = np.abs(model.dual_coef_[0])
    scores = SOFT["kernel_scores"](SOFT["gaussian_kernel"](T[:5], X, 0.7), y, alpha, model.intercept_[0])
    assert scores == pytest.approx(model.decision_function(T[:5]))
    features = SOFT["phi_kernel"](X[:, :2])
    assert features @ features.T == pytest.approx(polynomial_kernel(X[:, :2], degree=2, gamma=1))
