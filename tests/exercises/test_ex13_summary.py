"""The reference of ex13_summary, against scikit-learn's naive Bayes, which is exact for one feature."""

import runpy
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.naive_bayes import CategoricalNB

from tests.conftest import ROOT

reference = SimpleNamespace(**runpy.run_path(str(ROOT / "solutions/ex13_summary.py")))


def fitted(x, y, **options):
    return CategoricalNB(alpha=1e-12, **options).fit(np.c_[x], y)


def test_the_model_and_its_posterior():
    rng = np.random.default_rng(0)
    x, y = rng.integers(0, 4, 40), rng.integers(0, 3, 40)
    model = fitted(x, y)
    prior, likelihood = reference.fit_generative(x, y, 4, 3)
    assert prior == pytest.approx(np.exp(model.class_log_prior_))
    assert likelihood == pytest.approx(np.exp(model.feature_log_prob_[0]))
    assert reference.posterior(prior, likelihood, x) == pytest.approx(model.predict_proba(np.c_[x]))


def test_the_sample():
    x, y = [0, 1, 0, 1, 0, 1, 0, 0, 1, 0], [0, 1, 0, 0, 1, 1, 0, 0, 1, 0]
    model, shifted = fitted(x, y), fitted(x, y, class_prior=[0.9, 0.1])
    logs = [model.class_log_prior_[1], *model.feature_log_prob_[0][:, 1]]
    assert reference.spam_model == pytest.approx(np.exp(logs))
    assert reference.shifted_posterior == pytest.approx(shifted.predict_proba([[1]])[0, 1])
