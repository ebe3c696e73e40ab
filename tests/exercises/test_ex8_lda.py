"""The reference of ex8_lda, against scikit-learn."""

import runpy
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from tests.conftest import ROOT

reference = SimpleNamespace(**runpy.run_path(str(ROOT / "solutions/ex8_lda.py")))


@pytest.mark.parametrize(("labels", "counts", "d"), [([-1, 1], [9, 4], 1), ([7, 2, 5], [12, 3, 6], 3)])
def test_the_classifier_is_scikit_learns(labels, counts, d):
    rng = np.random.default_rng(d)
    y = rng.permutation(np.repeat(labels, counts))
    X, T = rng.normal(size=(len(y), d)) + np.sin(y)[:, None], rng.normal(size=(50, d))
    other = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y)
    estimates = reference.lda_estimates(X, y)
    assert estimates == tuple(map(pytest.approx, (other.priors_, other.means_, other.covariance_)))
    assert reference.lda_posterior(T, *estimates) == pytest.approx(other.predict_proba(T))
    model = reference.LDA()
    model.fit(X, y)
    assert list(model.predict(T)) == list(other.predict(T))


def test_the_boundary_is_scikit_learns():
    other = LinearDiscriminantAnalysis(solver="lsqr").fit(reference.X, reference.y)
    assert reference.boundary == pytest.approx([*other.coef_[0], *other.intercept_])
