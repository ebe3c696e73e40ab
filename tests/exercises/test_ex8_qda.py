"""The reference of ex8_qda, against scipy's normal distribution."""

import runpy
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.stats import multivariate_normal, norm

from tests.conftest import ROOT

reference = SimpleNamespace(**runpy.run_path(str(ROOT / "solutions/ex8_qda.py")))


@pytest.mark.parametrize(("labels", "counts", "d"), [([-1, 1], [9, 4], 1), ([2, 5, 7], [12, 6, 9], 3)])
def test_the_classifier_is_bayes_rule_on_scipys_fits(labels, counts, d):
    rng = np.random.default_rng(d)
    y = rng.permutation(np.repeat(labels, counts))
    X, T = rng.normal(size=(len(y), d)) + np.sin(y)[:, None], rng.normal(size=(50, d))
    fits = [multivariate_normal(*multivariate_normal.fit(X[y == label])) for label in labels]
    joint = np.column_stack([fit.pdf(T) for fit in fits]) * counts / len(y)
    assert reference.qda_scores(T, *reference.qda_estimates(X, y)) == pytest.approx(np.log(joint))
    model = reference.QDA()
    model.fit(X, y)
    assert list(model.predict(T)) == [labels[place] for place in joint.argmax(axis=1)]


def test_the_classes_are_equally_probable_at_the_crossings():
    narrow, wide = (norm(*norm.fit(reference.x[reference.y == label])) for label in (0, 1))
    assert 2 * narrow.pdf(reference.crossings) == pytest.approx(4 * wide.pdf(reference.crossings))
