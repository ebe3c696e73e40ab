"""The references of ex7_histogram and ex7_kde, against numpy, scipy and scikit-learn."""

import runpy

import numpy as np
import pytest

from tests.conftest import ROOT

HISTOGRAM, KDE = (runpy.run_path(str(ROOT / f"solutions/ex7_{kind}.py")) for kind in ("histogram", "kde"))
EDGES = np.array([-2, -1.5, 0, 1, 4, 5])


def test_the_histogram_is_numpys_also_on_the_edges():
    from scipy.stats import rv_histogram

    x, t = np.append(np.random.default_rng(0).uniform(-2, 5, 40), EDGES), np.linspace(-3.1, 6, 50)
    heights = HISTOGRAM["fit_histogram"](x, EDGES)
    assert heights == pytest.approx(np.histogram(x, EDGES, density=True)[0])
    density = rv_histogram((heights, EDGES), density=True)
    assert HISTOGRAM["histogram_density"](t, EDGES, heights) == pytest.approx(density.pdf(t))


def test_the_posterior_is_the_mean_label_of_the_bin():
    from scipy.stats import binned_statistic

    rng = np.random.default_rng(0)
    x, y = rng.uniform(-2, 4, 40), rng.integers(0, 2, 40)
    means = np.nan_to_num(binned_statistic(x, y, bins=EDGES).statistic, nan=y.mean())
    assert HISTOGRAM["histogram_posterior"](x, y, EDGES, EDGES[:-1] + 0.1) == pytest.approx(means)


def test_kernel_estimates_are_scikit_learns():
    from sklearn.model_selection import LeaveOneOut, cross_val_score
    from sklearn.neighbors import KernelDensity

    rng = np.random.default_rng(0)
    X, T, model = rng.normal(size=(12, 3)), rng.normal(size=(5, 3)), KernelDensity(bandwidth=0.7)
    assert KDE["gaussian_density"](X, T, 0.7) == pytest.approx(np.exp(model.fit(X).score_samples(T)))
    scores = cross_val_score(model, X[:, :1], cv=LeaveOneOut())
    assert KDE["leave_one_out"](X[:, 0], 0.7) == pytest.approx(scores.mean())
    triangular = KernelDensity(bandwidth=2, kernel="linear").fit(KDE["x"][:, None])
    assert KDE["by_hand"] == pytest.approx(np.exp(triangular.score_samples([[2], [4.5]])))


def test_the_classifier_is_a_weighted_vote_of_all_the_samples():
    from sklearn.neighbors import KNeighborsClassifier

    rng = np.random.default_rng(0)
    X, y, T = rng.normal(size=(30, 2)), rng.choice([-1, 4, 4, 6], 30), rng.normal(size=(50, 2))
    vote = KNeighborsClassifier(30, weights=lambda distance: np.exp(-2 * distance**2), algorithm="kd_tree")
    assert np.array_equal(KDE["kde_classify"](X, y, T, 0.5), vote.fit(X, y).predict(T))
