"""The reference of ex5_bagging, against scikit-learn and scipy."""

import runpy

import numpy as np
import pytest

from tests.conftest import ROOT

REFERENCE = runpy.run_path(str(ROOT / "solutions/ex5_bagging.py"))


def test_predictions_and_out_of_bag_error_are_scikit_learns():
    from sklearn.ensemble import BaggingRegressor
    from sklearn.linear_model import LinearRegression

    rng = np.random.default_rng(0)
    X, y, T = rng.normal(size=(20, 3)), rng.normal(size=20), rng.normal(size=(6, 3))
    model = BaggingRegressor(LinearRegression(), 25, oob_score=True, random_state=0).fit(X, y)
    bags = np.array(model.estimators_samples_)
    predictions = np.array([one.predict(X) for one in model.estimators_])

    def learn(X, y):
        return LinearRegression().fit(X, y).predict

    assert REFERENCE["bagged_predict"](learn, X, y, bags, T) == pytest.approx(model.predict(T))
    assert REFERENCE["oob_error"](predictions, bags, y) == pytest.approx(
        np.mean((model.oob_prediction_ - y) ** 2)
    )


def test_votes_are_scipys():
    from scipy import stats

    votes = np.random.default_rng(0).choice([-2, 3, 7], (6, 40))
    assert np.array_equal(REFERENCE["majority_vote"](votes), stats.mode(votes).mode)
    assert REFERENCE["vote_error"] == pytest.approx(stats.binom.sf(2, 5, 0.3))
