"""The reference of ex8_mle_map, against scipy's distributions and numerical maximisation."""

import runpy
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats
from scipy.optimize import minimize_scalar

from tests.conftest import ROOT

reference = SimpleNamespace(**runpy.run_path(str(ROOT / "solutions/ex8_mle_map.py")))


def peak(log_density, low, high):
    return minimize_scalar(lambda t: -log_density(t), bounds=(low, high), options={"xatol": 1e-8}).x


@pytest.mark.parametrize(("N", "d"), [(12, 3), (5, 1)])
def test_the_gaussian_is_scipys(N, d):
    X = np.random.default_rng(N).normal(size=(N, d))
    mu, Sigma = stats.multivariate_normal.fit(X)
    assert reference.gaussian_mle(X) == (pytest.approx(mu), pytest.approx(Sigma))
    expected = stats.multivariate_normal(mu, Sigma).logpdf(X + 1).sum()
    assert reference.gaussian_log_likelihood(X + 1, mu, Sigma) == pytest.approx(expected)


def test_the_categorical_estimate_is_the_peak_of_the_posterior():
    expected = peak(lambda p: stats.binom.logpmf(1, 4, p) + stats.beta.logpdf(p, 2.5, 2.5), 0, 1)
    assert reference.categorical_map(np.array([0, 1, 0, 0]), 2, 2.5) == pytest.approx(
        [1 - expected, expected]
    )


def test_the_estimate_of_the_mean_is_the_peak_of_the_posterior():
    expected = peak(lambda mu: stats.norm.logpdf(reference.x, mu, 2).sum() + stats.norm.logpdf(mu, 1), 0, 9)
    assert reference.sample_map == pytest.approx(expected)
