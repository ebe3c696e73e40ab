"""The reference of ex5_adaboost, against scikit-learn."""

import runpy

import numpy as np
import pytest

from tests.conftest import ROOT

REFERENCE = runpy.run_path(str(ROOT / "solutions/ex5_adaboost.py"))


def test_coefficients_and_votes_are_scikit_learns():
    from sklearn.ensemble import AdaBoostClassifier

    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(40, 3)), rng.choice([-1, 1], 40)
    model = AdaBoostClassifier(n_estimators=7, random_state=0).fit(X, y)
    w, stumps, alphas = np.ones(40) / 40, [], []
    # Its trees split by impurity, so their error only bounds the best stump's.
    for tree, error in zip(model.estimators_, model.estimator_errors_, strict=True):
        assert w @ (REFERENCE["stump_predict"](X, REFERENCE["best_stump"](X, y, w)) != y) <= error + 1e-12
        j, predicted = tree.tree_.feature[0], tree.predict(X)
        threshold = tree.tree_.threshold[0] if np.ptp(predicted) else X.min() - 1
        stumps.append((j, threshold, predicted[X[:, j].argmax()]))
        alpha, w = REFERENCE["reweight"](w, y, predicted)
        alphas.append(alpha)
    assert alphas == pytest.approx(model.estimator_weights_ / 2)  # it leaves out the half
    assert np.array_equal(REFERENCE["boosted_predict"](X, stumps, alphas), model.predict(X))


def test_three_rounds_fit_the_sample_as_the_worked_solution_says():
    X, y = np.arange(1, 7)[:, None], np.array([1, 1, -1, -1, -1, 1])
    stumps, alphas = REFERENCE["adaboost"](X, y, 3)
    assert alphas[:2] == pytest.approx(REFERENCE["first_alphas"])
    _, weights = REFERENCE["reweight"](np.ones(6) / 6, y, REFERENCE["stump_predict"](X, stumps[0]))
    assert weights == pytest.approx(REFERENCE["second_weights"])
    assert np.all(REFERENCE["stump_predict"](X, stumps[2]) == 1)
    assert np.array_equal(REFERENCE["boosted_predict"](X, stumps, alphas), y)
